#include "grading/goals/entry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grading/goals/solutions.hpp"
#include "grading/goals/unclear.hpp"
#include "io/charset.hpp"
#include "replays/limits.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"
#include "sim/core/script_player.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

// Writes down the inputs that it is given, less their data. No game is behind it.
class Transcriber final : public sim::Playable {
 public:
  Transcriber(const std::string& file, const Course& course)
      : course_(course), entry_{.file = file} {}

  void advance(const sim::Input& input, sim::Tick ticks) override {
    const sim::GameInfo& game = *course_.game;
    if (entry_.inputs.length() + ticks > game.ticks_in(course_.time_limit_seconds * 1000)) {
      refuse(fmt::format("lasts longer than the limit of {} s", course_.time_limit_seconds));
    }
    if (entry_.inputs.changes().size() >= replays::limits::input_changes) {
      refuse(fmt::format("changes its input more than {} times", replays::limits::input_changes));
    }
    if (input.click && (input.click->x < 0 || input.click->x >= game.size.x || input.click->y < 0 ||
                        input.click->y >= game.size.y)) {
      refuse("clicks outside the game");
    }
    has_data_ |= !input.data.empty();
    entry_.inputs.append({input.keys, input.click, input.text}, ticks);
  }
  sim::Observation observe() override { return {}; }
  void mark(std::string_view /*text*/) override {}

  // `wanted` is the setup that the file asks for.
  Entry finish(const sim::Setup& wanted) && {
    if (entry_.inputs.length() == 0) refuse("holds no input");
    const sim::Setup& given = course_.setup;
    compare("seed", std::to_string(wanted.seed), std::to_string(given.seed));
    compare("rules", std::to_string(wanted.rules_version), std::to_string(given.rules_version));
    const sim::Fields settings = given.settings.values();
    for (const auto& [name, value] : wanted.settings.values()) {
      if (name == "tap_ms" || name == "tap_period_ms") continue;
      compare(name, sim::to_text(value), sim::to_text(*settings.find(name)));
    }
    const auto rows = [](const sim::Setup& setup) { return setup.level ? setup.level->text : ""; };
    if (rows(wanted) != rows(given)) entry_.ignored.emplace_back("its own level");
    if (has_data_) entry_.ignored.emplace_back("its data from storage");
    return std::move(entry_);
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const {
    throw sim::InputError(fmt::format("{}: {}", entry_.file, cause));
  }

  void compare(std::string_view name, const std::string& wanted, const std::string& given) {
    if (wanted == given) return;
    entry_.ignored.push_back(fmt::format("its {} {} (the rubric's is {})", name, wanted, given));
  }

  const Course& course_;
  Entry entry_;
  bool has_data_ = false;
};

template <class Read>
auto naming(const std::string& file, Read read) {
  try {
    return read();
  } catch (const sim::InputError& error) {
    if (std::string_view(error.what()).starts_with(file + ':')) throw;
    throw sim::InputError(fmt::format("{}: {}", file, error.what()));
  }
}

// Neither damage on the way nor a Playgrade that is too old is the student's fault, so neither is
// an InputError.
replays::Replay decode(std::string_view bytes, const std::string& file, const sim::GameInfo& game) {
  try {
    replays::unwrap(bytes, file);
  } catch (const replays::DamagedReplay& damaged) {
    throw UnclearRun(damaged.what());
  } catch (const sim::InputError& newer) {
    throw std::runtime_error(newer.what());
  }
  replays::Replay replay = replays::decode_replay(bytes, file);
  if (replay.game == game.name && replay.rules_version > game.rules_version) {
    throw std::runtime_error(file + ": made by a newer Playgrade, with newer rules");
  }
  return replay;
}

// Live play has no lockout, so its keystrokes are put off as far as the rubric's lockout needs.
class Pacer {
 public:
  Pacer(Transcriber& transcriber, sim::Tick lockout)
      : transcriber_(transcriber), lockout_(lockout) {}

  void advance(const sim::Input& input, sim::Tick ticks) {
    if (input.keys == 0) return send(input, ticks);
    for (sim::Tick i = 0; i < ticks; ++i) {
      for (const auto& [keys, free_at] : locked_) {
        if ((keys & input.keys) != 0 && free_at > now_) send({}, free_at - now_);
      }
      locked_[input.keys] = now_ + lockout_;
      send(input, 1);
    }
  }

 private:
  void send(const sim::Input& input, sim::Tick ticks) {
    transcriber_.advance(input, ticks);
    now_ += ticks;
  }

  Transcriber& transcriber_;
  sim::Tick lockout_;
  sim::Tick now_ = 0;
  std::map<sim::KeySet, sim::Tick> locked_;
};

Entry entry_from(const replays::Replay& replay, const std::string& file, const Course& course) {
  const sim::GameInfo& game = *course.game;
  if (replay.game != game.name) {
    throw sim::InputError(
        fmt::format("a replay of {}, not {}", sim::excerpt(replay.game), game.name));
  }
  const sim::Setup wanted = replays::setup_of(replay, game);
  Transcriber transcriber(file, course);
  const std::int64_t lockout_ms = course.setup.settings.values().number("lockout_ms", 0);
  const bool is_live = lockout_ms > 0 && wanted.settings.values().number("lockout_ms") == 0;
  Pacer pacer(transcriber, game.ticks_in(lockout_ms));
  replay.inputs.play(0, replay.inputs.length(), [&](const sim::Input& input, sim::Tick ticks) {
    is_live ? pacer.advance(input, ticks) : transcriber.advance(input, ticks);
  });
  return std::move(transcriber).finish(wanted);
}

Entry entry_from(const sim::Script& script, const Course& course) {
  sim::Setup wanted = course.setup;
  sim::apply_header(script.header, wanted);
  Transcriber transcriber(script.file, course);
  sim::play_script(script, *course.game, wanted.settings, transcriber);
  Entry entry = std::move(transcriber).finish(wanted);
  if (const auto& level = script.header.level_file) {
    entry.ignored.push_back("its level file " + sim::excerpt(*level));
  }
  return entry;
}

// Names the kinds of file that people hand in where text was wanted.
std::string_view kind_of_document(std::string_view bytes) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> signatures{{
      {"{\\rtf", "rich text (RTF)"},
      {"%PDF", "a PDF"},
      {"PK\x03\x04", "a zip, or a document such as .docx or .odt"},
      {"\xD0\xCF\x11\xE0", "a .doc or another Office document"},
      {"\x89PNG", "a picture"},
      {"\xFF\xD8\xFF", "a picture"},
      {"GIF8", "a picture"},
      {"<", "a web page or XML"},
  }};
  for (const auto& [start, kind] : signatures) {
    if (bytes.starts_with(start)) return kind;
  }
  return {};
}

std::string text_of(std::string_view bytes, const std::string& file) {
  if (const std::string_view kind = kind_of_document(bytes); !kind.empty()) {
    throw UnclearRun(fmt::format("{}: this is {}, not plain text", file, kind));
  }
  try {
    return io::decode_text(bytes, file);
  } catch (const sim::InputError& not_text) {
    throw UnclearRun(not_text.what());
  }
}

// Its first and last lines are commands, so no title or signature is what keeps it from being read.
bool is_plainly_a_script(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::string_view line : sim::split_lines(text)) {
    line = sim::trimmed(line);
    if (line.empty() || line.starts_with('#') || line.starts_with('|')) continue;
    words.push_back(line.substr(0, line.find_first_of(" \t")));
  }
  return words.empty() ||
         (sim::is_script_keyword(words.front()) && sim::is_script_keyword(words.back()));
}

Entry entry_from_text(std::string_view bytes, const std::string& file, const Course& course) {
  const std::string text = text_of(bytes, file);
  if (const auto solution = read_solution(text, file, course)) return entry_from(*solution, course);
  sim::Script script;
  try {
    script = sim::parse_script(text, file, *course.game);
  } catch (const sim::InputError& error) {
    if (is_plainly_a_script(text)) throw;
    throw UnclearRun(error.what());
  }
  if (script.commands.empty() && mentions_moves(text)) {
    throw UnclearRun(file + ": its only moves are in a comment or a title");
  }
  return entry_from(script, course);
}

}  // namespace

Entry read_entry(std::string_view bytes, const std::string& file, const Course& course) {
  return naming(file, [&] {
    return replays::looks_like_replay(bytes)
               ? entry_from(decode(bytes, file, *course.game), file, course)
               : entry_from_text(bytes, file, course);
  });
}

}  // namespace grading
