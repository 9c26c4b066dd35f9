#include "viewer/model/verdict.hpp"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "io/files.hpp"
#include "sim/core/error.hpp"

namespace viewer {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_results_bytes = 1 << 30;

// To parse a large class's results would take far longer than to open the replay. So where they are
// laid out as Playgrade writes them, only the submission that names the replay is parsed.
nlohmann::json submissions_to_search(std::string_view results, const std::string& replay) {
  const std::size_t named = results.find("\"replay\": " + nlohmann::json(replay).dump());
  const std::size_t from = results.rfind("\n    {\n", named);
  const std::size_t to = results.find("\n    }", named);
  if (from == std::string_view::npos || to == std::string_view::npos) {
    return nlohmann::json::parse(results).at("submissions");
  }
  return nlohmann::json::parse('[' + std::string(results.substr(from, to - from)) + "}]");
}

std::optional<Verdict> find_in(std::string_view results, const std::string& replay) {
  for (const auto& submission : submissions_to_search(results, replay)) {
    for (const auto& check : submission.at("checks")) {
      if (check.at("replay") != replay) continue;
      Verdict verdict{submission.at("id"), check.at("id"), check.at("verdict"),
                      check.at("message")};
      if (check.at("tick").is_number_integer()) verdict.tick = check.at("tick").get<sim::Tick>();
      return verdict;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Verdict> find_verdict(const std::string& replay_path) {
  // Evidence is kept as DIR/replays/SUBMISSION/CHECK.replay.
  std::error_code missing;
  const fs::path path = fs::canonical(replay_path, missing);
  const fs::path replays = path.parent_path().parent_path();
  if (replays.filename() != "replays") return std::nullopt;
  const fs::path folder = replays.parent_path();
  // A replay is whole in itself, so results that cannot be read only leave it with no caption.
  try {
    return find_in(io::read_file(folder / "results.json", most_results_bytes),
                   path.lexically_relative(folder));
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  } catch (const sim::InputError&) {
    return std::nullopt;
  }
}

}  // namespace viewer
