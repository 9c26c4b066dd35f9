// A student's files, and the replays of their checks.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "grading/desk/routes.hpp"
#include "grading/reports/player/film.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/replaced.hpp"
#include "sim/core/text.hpp"

namespace grading::desk {
namespace {

struct AskedFile {
  Student student;
  std::string name;
  std::string path;
};

AskedFile file_asked_for(Shared& shared, const Request& request) {
  Student student = shared.student(request["student"]);
  const auto work = shared.work.work_of(student.result);
  const std::string name = request["file"];
  const HandedInFile& file = file_named(name, *work, student);
  return {std::move(student), file.name, work->safe_path(file)};
}

Reply get_files(Shared& shared, const Request& request) {
  const Student student = shared.student(request["student"]);
  const auto work = shared.work.work_of(student.result);
  json files = json::array();
  for (const auto& [name, path] : work->files) {
    std::error_code gone;
    const std::uintmax_t bytes = std::filesystem::file_size(path, gone);
    files.push_back({{"name", student.disguise.file_name(name)},
                     {"way", way_to_show(name)},
                     {"bytes", gone ? 0 : bytes}});
  }
  return json_reply({{"files", std::move(files)}, {"warning", work->warning}});
}

Reply get_text(Shared& shared, const Request& request) {
  const auto [student, name, path] = file_asked_for(shared, request);
  return json_reply(student.disguise.text(text_of_file(path)));
}

// The page finds a report's pictures by name, so the report must call them what the list does.
std::string with_pictures_renamed(std::string text, const Work& work, const Disguise& disguise) {
  std::vector<std::string> paths;
  for (const HandedInFile& file : work.files) {
    if (way_to_show(file.name) != "picture" || disguise.file_name(file.name) == file.name) continue;
    for (std::string path = file.name;; path.erase(0, path.find('/') + 1)) {
      paths.push_back(path);
      if (path.find('/') == std::string::npos) break;
    }
  }
  std::ranges::sort(paths, std::greater(), &std::string::size);
  for (const std::string& path : paths) {
    const std::string shown = sim::replaced(disguise.file_name(path), " ", "%20");
    text = sim::replaced(sim::replaced(text, path, shown), sim::replaced(path, " ", "%20"), shown);
  }
  return text;
}

Reply get_markdown(Shared& shared, const Request& request) {
  const auto [student, name, path] = file_asked_for(shared, request);
  const std::string text = with_pictures_renamed(
      text_of_file(path), *shared.work.work_of(student.result), student.disguise);
  return json_reply(shared.converter.markdown_html(student.disguise.text(text)));
}

Reply get_pages(Shared& shared, const Request& request) {
  const auto [student, name, path] = file_asked_for(shared, request);
  json pages = json::array();
  for (const std::string& text : shared.converter.page_texts(path)) {
    pages.push_back(student.disguise.text(text));
  }
  return json_reply(pages);
}

Reply get_page(Shared& shared, const Request& request) {
  const std::int64_t number = sim::parse_integer(request["number"]).value_or(1);
  return {"image/jpeg",
          shared.converter.page_jpeg(file_asked_for(shared, request).path,
                                     static_cast<int>(std::clamp<std::int64_t>(number, 1, 9999)))};
}

Reply get_file(Shared& shared, const Request& request) {
  const auto [student, name, path] = file_asked_for(shared, request);
  if (request["converted"].empty()) return {.type = media_type_of(name), .file = path};
  return {.type = "video/webm", .file = shared.converter.playable_video(path)};
}

// Answers once there is a copy that any browser plays.
Reply get_video(Shared& shared, const Request& request) {
  shared.converter.playable_video(file_asked_for(shared, request).path);
  return json_reply({});
}

Reply get_search(Shared& shared, const Request& request) {
  constexpr std::size_t most_hits = 200;
  constexpr std::size_t longest_line = 200;
  const Student student = shared.student(request["student"]);
  const auto work = shared.work.work_of(student.result);
  const std::string wanted = sim::lower_case(request["text"]);
  json hits = json::array();
  for (const HandedInFile& file : work->files) {
    if (!sim::index_of({"source", "text", "markdown"}, way_to_show(file.name))) continue;
    std::string text;
    try {
      text = student.disguise.text(text_of_file(work->safe_path(file)));
    } catch (const std::runtime_error&) {
      continue;  // Opening it says why.
    }
    int number = 0;
    for (const std::string_view line : sim::split_lines(text)) {
      ++number;
      if (hits.size() == most_hits) return json_reply(hits);
      if (!sim::contains(sim::lower_case(line), wanted)) continue;
      hits.push_back({{"file", student.disguise.file_name(file.name)},
                      {"line", number},
                      {"text", sim::cut_to(sim::trimmed(line), longest_line)}});
    }
  }
  return json_reply(hits);
}

Reply get_film(Shared& shared, const Request& request) {
  const Student student = shared.student(request["student"]);
  const CheckResult* check = student.result.find(request["check"]);
  if (!check || !check->replay) throw Refusal(not_found, "This verdict has no replay.");
  const std::optional<std::string> viewer = shared.options.viewer;
  if (!viewer)
    throw sim::InputError("Replays are drawn by playgrade-view, which is not installed.");
  const FilmRequest film{shared.options.folder + '/' + *check->replay, check->tick, {150, 800}};
  const std::string key =
      fmt::format("{} {}", check->tick.value_or(-1), version_of_file(film.replay));
  const std::string drawn =
      shared.films.recall_or(key, [=] { return make_films(*viewer, {film}).at(0); });
  if (drawn.empty())
    throw sim::InputError("The replay is missing or damaged. Grade again to mend it.");
  if (!shared.options.is_anonymous) return {"application/json", drawn};
  json disguised = json::parse(drawn);
  for (const char* list : {"rows", "markers"}) {
    for (json& entry : disguised[list])
      entry["text"] = student.disguise.text(entry.value("text", ""));
  }
  return json_reply(disguised);
}

}  // namespace

const HandedInFile& file_named(const std::string& name, const Work& work, const Student& student) {
  for (const HandedInFile& file : work.files) {
    if (student.disguise.file_name(file.name) == name) return file;
  }
  throw Refusal(not_found, "The submission has no such file.");
}

Routes work_routes() {
  return {{"GET api/files", get_files},       {"GET api/text", get_text},
          {"GET api/markdown", get_markdown}, {"GET api/pages", get_pages},
          {"GET api/page", get_page},         {"GET api/file", get_file},
          {"GET api/search", get_search},     {"GET api/film", get_film},
          {"GET api/video", get_video}};
}

}  // namespace grading::desk
