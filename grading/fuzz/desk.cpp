// Requests to the desk, which the real program serves on a loopback port. An input is a few lines
// such as `GET api/student?student=ann` and `POST api/split {"markers": []}`.
#include <fmt/core.h>
#include <httplib.h>

#include <cstring>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <thread>

#include "grading/fuzz/outside/outside.hpp"
#include "io/program.hpp"
#include "sim/core/text.hpp"
#include "sim/fuzz/harness/harness.hpp"

namespace fuzz {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::size_t most_requests = 4;

// The others close the desk, open a window, or convert a document or a replay.
const std::vector<std::string_view> routes{
    "GET api/alike",   "GET api/class",    "GET api/file",     "GET api/files",
    "GET api/hints",   "GET api/holdups",  "GET api/matches",  "GET api/search",
    "GET api/student", "GET api/text",     "POST api/comment", "POST api/hints",
    "POST api/marks",  "POST api/regrade", "POST api/settle",  "POST api/split"};

constexpr std::string_view outside_the_work = "not-handed-in";

std::vector<std::string> playgrade(std::vector<std::string> words) {
  words.insert(words.begin(),
               {"env", "TMPDIR=" + scratch_path("class"), release_path("bin/playgrade")});
  return words;
}

void grade_class() {
  fs::remove_all(scratch_path("class"));
  scratch_file("class/level.xsb", "#######\n#@ $ .#\n#######\n");
  scratch_file("class/secret.txt", outside_the_work);
  scratch_file("class/r.toml",
               "assignment = 'a'\ngame = 'sokoban'\nlevel = 'level.xsb'\n[checks]\n"
               "style = { manual = 'Tidy.', points = 30 }\nsolved = { win = true, points = 70 }\n");
  for (const std::string id : {"ann", "bo"}) {
    scratch_file("class/in/" + id + "/run.txt", "rRR");
    scratch_file("class/in/" + id + "/main.c", "int main() {\n  return 0;\n}\n");
  }
  const io::Finished graded =
      io::run_program(playgrade({"grade", "r.toml", "in", "-o", "results"}), scratch_path("class"));
  check(graded.status == 0, "the class is graded: " + graded.output);
  fs::rename(scratch_path("class/results"), scratch_path("class/graded"));
}

// On a fresh copy of the results.
class Desk {
 public:
  Desk() : server_(playgrade({"review", fresh_results(), "--no-browser"}), scratch_path("class")) {
    const std::string address = server_.read_line();
    const std::size_t path = address.find('/', std::string_view("http://").size());
    client_.emplace(address.substr(0, path));
    client_->set_read_timeout(600);
    prefix_ = address.substr(path);
  }

  // Gives whether it may have changed anything.
  bool ask(std::string_view line) {
    const bool is_post = line.starts_with("POST ");
    const std::string_view route = line.substr(0, line.find(is_post ? ' ' : '?', 5));
    if (std::ranges::count(routes, route) == 0) return false;
    if (!is_post) {
      answered(route, client_->Get(prefix_ + std::string(line.substr(4))));
      return false;
    }
    const json before = state();
    const std::string body = with_states(std::string(line.substr(route.size())), before);
    const bool is_done = answered(
        route, client_->Post(prefix_ + std::string(route.substr(5)), body, "application/json"));
    const json after = state();
    check(is_done || after == before, "a refused request changes nothing");
    return is_done;
  }

 private:
  static std::string fresh_results() {
    std::string folder = scratch_path("class/results");
    fs::remove_all(folder);
    fs::copy(scratch_path("class/graded"), folder, fs::copy_options::recursive);
    return folder;
  }

  // A change must quote a hash of what its marker saw, which no mutation would find.
  static std::string with_states(std::string body, const json& state) {
    const json& ann = state["rows"][0]["details"];
    const json comment = state["comments"].empty() ? json("") : state["comments"][0]["id"];
    for (const auto& [word, value] : {std::pair("STYLE", ann["findings"]["style"]["seen"]),
                                      {"BLANK", ann["blank"]},
                                      {"COMMENT", comment}}) {
      const std::size_t at = body.find(word);
      if (at != std::string::npos) body.replace(at, std::strlen(word), value.get<std::string>());
    }
    return body;
  }

  static bool answered(std::string_view route, const httplib::Result& reply) {
    check(static_cast<bool>(reply), "the desk answers");
    check(reply->status < 500, "a request is done or refused: " + reply->body);
    check(reply->body.find(outside_the_work) == std::string::npos, "only the work is shown");
    const bool is_done = reply->status == 200;
    note_outcome(std::string(route) + (is_done ? "" : reply->body.substr(0, 14)));
    return is_done;
  }

  json get(const std::string& path) {
    const httplib::Result reply = client_->Get(prefix_ + path);
    check(reply && reply->status == 200, "the desk can still show " + path);
    return json::parse(reply->body);
  }

  // Once its regrades are over.
  json state() {
    json all = get("api/class");
    while (!all["errands"].empty() && all["errands"].back()["state"] != "done") {
      check(all["errands"].back()["state"] != "failed",
            "a regrade works: " + all["errands"].dump());
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      all = get("api/class");
    }
    if (!all["errands"].empty()) all = get("api/class");  // The class is read before the errands.
    all.erase("visitors");
    for (json& row : all["rows"]) {
      check(row["score"] >= 0 && row["score"] <= row["most"], "a score is in range");
      row["details"] = get("api/student?student=" + row["key"].get<std::string>());
    }
    all["hints"] = get("api/hints?student=ann");
    return all;
  }

  Child server_;
  std::optional<httplib::Client> client_;
  std::string prefix_;
};

std::string marking(std::string_view item, std::string_view mark) {
  return fmt::format(R"(POST api/marks {{"by": "kim", "changes": [{{"key": "ann", "item": "{}", )"
                     R"("seen": "{}", "restores": "", "mark": {}}}]}})"
                     "\n",
                     item, item == "style" ? "STYLE" : "BLANK", mark);
}

}  // namespace

std::vector<std::string> seeds() {
  grade_class();
  const std::string comment =
      R"(POST api/comment {"check": "style", "text": "Long", "points": -200, "by": "kim"})"
      "\n";
  return {
      marking("style", R"({"passes": true, "points": 750, "note": "Neat", "comments": []})"),
      comment +
          marking("style", R"({"passes": true, "start": "comments", "comments": ["COMMENT"]})"),
      marking("=total", R"({"passes": true, "points": -150, "by": "bo"})"),
      marking("@2:main.c", R"({"passes": true, "note": "Why?"})"),
      marking("late", R"({"passes": false, "points": 1000})"),
      marking("style", "null"),
      comment + R"(POST api/comment {"id": "COMMENT", "check": "style", "points": 0, )"
                R"("is_removed": true, "seen": {"text": "Long", "points": -200}})",
      R"(POST api/settle {"cause": "stale-mark", "answer": "accept", "keys": ["ann"]})",
      R"(POST api/split {"markers": ["kim", "lee"]})",
      R"(POST api/hints {"key": "ann", "table": "", "name": "file", "value": "'run.txt'"})",
      R"(POST api/hints {"key": "ann", "text": "file = 'main.c'\n"})",
      R"(POST api/regrade {"key": "bo"})",
      "GET api/class?since=1&by=kim&at=ann\nGET api/alike?student=ann&check=style\n",
      "GET api/holdups\nGET api/matches?a=ann&b=bo\n",
      "GET api/text?student=ann&file=main.c\nGET api/file?student=bo&file=../../secret.txt\n",
      "GET api/search?student=ann&text=main\nGET api/files?student=bo\n",
  };
}

void run(std::string_view input) {
  // It is started anew after a change, so that each input can be run again by itself.
  static std::optional<Desk> desk;
  if (!desk) desk.emplace();
  std::vector<std::string_view> lines = sim::split_lines(input);
  lines.resize(std::min(lines.size(), most_requests));
  bool has_changed = false;
  for (const std::string_view line : lines) has_changed |= desk->ask(line);
  if (has_changed) desk.reset();
  forget_own_coverage();  // How long it waited for a regrade differs from run to run.
}

}  // namespace fuzz
