#include "viewer/model/verdict.hpp"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "io/files.hpp"
#include "sim/core/error.hpp"

namespace viewer {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_results_bytes = 64 << 20;

std::optional<Verdict> find_in(const nlohmann::json& results, const std::string& replay) {
  for (const auto& submission : results.at("submissions")) {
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
    return find_in(
        nlohmann::json::parse(io::read_file(folder / "results.json", most_results_bytes)),
        path.lexically_relative(folder));
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  } catch (const sim::InputError&) {
    return std::nullopt;
  }
}

}  // namespace viewer
