#include "grading/rubric/script_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "io/charset.hpp"
#include "io/files.hpp"
#include "replays/level_file.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/script_player.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::size_t most_script_bytes = 1 << 20;
constexpr std::size_t most_bytes_in_all = 4 << 20;
// Much longer, and a correct program could run out of CPU time.
constexpr int most_minutes = 10;

bool expects_anything(const std::vector<sim::Script::Command>& commands) {
  return std::ranges::any_of(commands, [](const sim::Script::Command& command) {
    const auto* repeat = std::get_if<sim::Script::Repeat>(&command.action);
    return repeat ? repeat->times > 0 && expects_anything(repeat->body)
                  : std::holds_alternative<sim::Script::Expect>(command.action);
  });
}

OwnScript read_script(const std::string& path, const sim::GameInfo& game,
                      std::vector<std::string>& files, std::size_t& script_bytes) {
  const std::string bytes = io::read_file(path, most_script_bytes);
  script_bytes += bytes.size();
  if (script_bytes > most_bytes_in_all) {
    throw sim::InputError(
        fmt::format("a rubric's scripts may hold {} MiB in all", most_bytes_in_all >> 20));
  }
  files.push_back(path);
  OwnScript own{sim::parse_script(io::decode_text(bytes, path), path, game), game.setup()};
  sim::apply_header(own.script.header, own.setup);
  if (const auto& line = own.script.header.level_file) {
    const replays::LevelFile level = replays::locate_level(*line, path);
    own.setup.level = level.read(game);
    files.push_back(level.path);
  }
  game.make(own.setup);  // What cannot be played throws now, not once for each student.
  if (!expects_anything(own.script.commands)) {
    throw sim::InputError(path + ": has no expect line, so every program would pass");
  }
  if (script_length(own.script, game, own.setup.settings) > game.ticks_in(most_minutes * 60'000)) {
    throw sim::InputError(
        fmt::format("{}: a check may last {} minutes at most", path, most_minutes));
  }
  sim::Hasher content;
  content.add(bytes, own.setup.level ? own.setup.level->text : std::string());
  own.fingerprint = content.value();
  return own;
}

}  // namespace

RubricCheck read_script_check(const Toml& table, const Assignment& assignment,
                              std::vector<std::string>& files, std::size_t& script_bytes) {
  const Toml& script = *table.find("script");
  if (!assignment.scripted_game) {
    script.fail(assignment.name + " is not graded through the protocol, so it takes no scripts");
  }
  const std::string& name = script.text();
  RubricCheck entry{
      assignment.script_check(table.key, fmt::format("Every expect line of {} holds.", name))};
  const std::string path = std::filesystem::path(*script.file).parent_path() / name;
  // So students can be given the same rubric, and all but the hidden scripts.
  if (table.is_set("hidden") && !io::file_exists(path)) {
    entry.has_scenario = false;
    entry.check.judge = [name](const Evidence&, const sim::Settings&) {
      return Finding{
          Finding::Outcome::review,
          fmt::format("This check is hidden, and was not run: its script, {}, is not here.",
                      sim::printable(name))};
    };
    return entry;
  }
  entry.script = std::make_shared<const OwnScript>(script.located(
      [&] { return read_script(path, *assignment.scripted_game, files, script_bytes); }));
  return entry;
}

}  // namespace grading
