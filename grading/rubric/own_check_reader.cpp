#include "grading/rubric/own_check_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "grading/own/carrier_board.hpp"
#include "grading/own/python_check.hpp"
#include "grading/own/scripts.hpp"
#include "grading/rubric/settings_reader.hpp"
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
constexpr std::size_t most_font_bytes = 1 << 20;
constexpr std::size_t most_python_files_in_a_rubric = 64;
// Much longer, and a correct program could run out of CPU time.
constexpr int most_minutes = 10;

RubricCheck read_required_file(const std::string& id, const Toml& names) {
  std::vector<std::string> patterns;
  for (const Toml* name : names.list()) {
    if (sim::trimmed(name->text()).empty() ||
        name->text().find_first_of("/\\") != std::string::npos) {
      name->fail("give a file's name alone, such as README.md or *.pdf; it may be in any folder");
    }
    patterns.push_back(name->text());
  }
  if (patterns.empty()) names.fail("the list of files is empty");
  const Rule rule = required_file(
      id, fmt::format("{} is handed in.", sim::joined({patterns.begin(), patterns.end()}, " or ")),
      patterns);
  return {.check = check_of(rule),
          .own = std::make_shared<const OwnCheck>(OwnCheck{.inspection = rule.inspection})};
}

Finding withheld(const std::string& name) {
  return {Finding::Outcome::review,
          fmt::format("This check is hidden, and was not run: its file, {}, is not here.",
                      sim::printable(name))};
}

}  // namespace

std::string path_in_rubric(const Toml& place, std::string name) {
  const std::filesystem::path folder = std::filesystem::path(*place.file).parent_path();
  if (!io::file_exists(folder / name)) std::ranges::replace(name, '\\', '/');
  return folder / name;
}

OwnCheckReader::OwnCheckReader(const Toml& root, const Assignment& assignment,
                               std::vector<std::string>& files)
    : assignment_(assignment), files_(files) {
  if (root.find("game")) return;
  OwnContext context{.game = assignment.game,
                     .picture_reader = assignment.picture_reader,
                     .has_reader = root.find("runs_on") == nullptr};
  if (root.find("settings")) {
    context.settings = read_settings(root.entries_of("settings"), context.game->settings, "setting")
                           .changed_values();
    if (!context.has_reader && root.find("settings")->find("board")) {
      context.picture_reader = on_hinted_board;
    }
  }
  if (const Toml* font = root.find("font")) {
    if (!context.game->takes_firmware) font->fail("only the Nano's text is read with a font");
    const std::string path = path_in_rubric(*font, font->text());
    const std::string bytes = font->located([&] { return io::read_file(path, most_font_bytes); });
    context.fonts = std::make_shared<const std::vector<screen::Font>>(screen::fonts_in_file(bytes));
    if (context.fonts->empty()) {
      font->fail(path + ": holds no table of glyphs in ASCII order, and no sheet of them");
    }
    font_fingerprint_ = sim::hash_bytes(bytes);
    files.push_back(path);
  }
  context_ = std::make_shared<const OwnContext>(std::move(context));
}

const Toml* OwnCheckReader::source_in(const Toml& table) {
  for (const char* key : {"script", "python", "file"}) {
    if (const Toml* source = table.find(key)) return source;
  }
  return nullptr;
}

RubricCheck OwnCheckReader::read(const Toml& table) {
  const Toml& source = *source_in(table);
  if (source.key == "file") return read_required_file(table.key, source);
  std::string name = source.text();
  std::string function;
  if (source.key == "python") {
    const std::size_t colon = name.rfind(':');
    if (colon == std::string::npos) source.fail(R"(give a file and a function: "checks.py:NAME")");
    function = sim::trimmed(name.substr(colon + 1));
    if (function.ends_with("()")) function.resize(function.size() - 2);
    name = std::string(sim::trimmed(name.substr(0, name.find_last_not_of(':', colon) + 1)));
  }
  const std::string path = path_in_rubric(source, name);
  // So students can be given the same rubric, and all but the hidden checks' files.
  if (table.is_set("hidden") && !io::file_exists(path)) {
    Check check = played(table.key, "A hidden check passes.", {}).check;
    check.judge = [name](const Evidence&, const sim::Settings&) { return withheld(name); };
    return {.check = std::move(check), .has_scenario = false};
  }
  return source.located([&] {
    return source.key == "python" ? read_python(table.key, path, function)
                                  : read_script(table.key, name, path);
  });
}

RubricCheck OwnCheckReader::played(const std::string& id, std::string rule, OwnCheck own) const {
  const bool has_starts = std::ranges::count(assignment_.checks, "starts", &Check::id) > 0;
  own.fingerprint ^= font_fingerprint_;
  return {.check = own_check(id, std::move(rule), has_starts ? "starts" : "builds"),
          .own = std::make_shared<const OwnCheck>(std::move(own))};
}

RubricCheck OwnCheckReader::read_script(const std::string& id, const std::string& name,
                                        const std::string& path) {
  const sim::GameInfo& game = *context_->game;
  const std::string bytes = io::read_file(path, most_script_bytes);
  script_bytes_ += bytes.size();
  if (script_bytes_ > most_bytes_in_all) {
    throw sim::InputError(
        fmt::format("a rubric's scripts may hold {} MiB in all", most_bytes_in_all >> 20));
  }
  files_.push_back(path);
  sim::Script script = sim::parse_script(io::decode_text(bytes, path), path, game);
  sim::Setup setup = context_->setup();
  sim::apply_header(script.header, setup);
  if (const auto& line = script.header.level_file) {
    const replays::LevelFile level = replays::locate_level(*line, path);
    setup.level = level.read(game);
    files_.push_back(level.path);
  }
  // What cannot be played throws now, not once for each student.
  if (game.make && !game.takes_firmware) game.make(setup);
  require_known_things(script, *context_);
  if (sim::expectations_in(script.commands).empty()) {
    throw sim::InputError(path + ": has no expect line, so every program would pass");
  }
  if (script_length(script, game, setup.settings) > game.ticks_in(most_minutes * 60'000)) {
    throw sim::InputError(
        fmt::format("{}: a check may last {} minutes at most", path, most_minutes));
  }
  sim::Hasher content;
  content.add(bytes, setup.level ? setup.level->text : std::string());
  return played(
      id, fmt::format("Every expect line of {} holds.", name),
      {.scenario = [context = context_, script = std::move(script),
                    setup](Lab& lab) { return play_own_script(lab, *context, script, setup); },
       .fingerprint = content.value()});
}

RubricCheck OwnCheckReader::read_python(const std::string& id, const std::string& path,
                                        const std::string& function) {
  if (!python_files_.contains(path)) {
    if (python_files_.size() == most_python_files_in_a_rubric) {
      throw sim::InputError(fmt::format("a rubric may name {} files of Python at most",
                                        most_python_files_in_a_rubric));
    }
    python_files_[path] = std::make_shared<const PythonFile>(read_python_file(path));
    for (const auto& [module, source] : python_files_[path]->sources) files_.push_back(source.path);
  }
  const std::shared_ptr<const PythonFile> file = python_files_[path];
  const auto found = file->docstrings.find(function);
  if (found == file->docstrings.end()) {
    std::vector<std::string_view> names;
    for (const auto& [name, docstring] : file->docstrings) names.push_back(name);
    throw sim::InputError(path + (names.empty()
                                      ? ": has no function"
                                      : ": " + sim::unknown_name("function", function, names)));
  }
  return played(
      id, found->second.empty() ? fmt::format("The check {} passes.", function) : found->second,
      {.scenario = [context = context_, file, function](
                       Lab& lab) { return play_python_check(lab, *context, *file, function); },
       .fingerprint = file->fingerprint});
}

}  // namespace grading
