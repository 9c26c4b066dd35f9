#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/core/game_info.hpp"

namespace sim {

// An input script, read for one game. docs/reference/scripts.md describes the language.
struct Script {
  struct Assignment {
    std::string name;
    std::string value;
  };

  struct Header {
    std::optional<std::uint64_t> seed;
    std::optional<int> rules_version;
    std::optional<std::string> level_file;  // FILE[:N], from the script's own folder.
    std::optional<Level> level;             // Written out in the script.
    std::vector<Assignment> settings;       // Each is known to be valid for the game.
  };

  // One tap period for each input in turn: `tap`, `moves`, `click` and `type`.
  struct Taps {
    std::vector<Input> inputs;
    std::int64_t times = 1;
  };
  // `hold`, or `wait` with no keys.
  struct Hold {
    KeySet keys = 0;
    Tick ticks = 0;
  };
  // `press` and `send`, which take no time: they join the next tick that runs.
  struct Send {
    Input input;
  };
  struct Release {
    KeySet keys = 0;
  };
  struct Mark {
    std::string text;
  };
  // `click "LABEL"`
  struct Click {
    std::string label;
  };
  // `begin`
  struct Begin {};
  enum class Comparison { equal, unequal, less, at_most, greater, at_least, contains, lacks };
  static constexpr std::array<std::string_view, 8> comparison_signs{
      "==", "!=", "<", "<=", ">", ">=", "contains", "lacks"};
  // What to look for on the screen, as in `red shape` or `button "Start"`.
  struct Description {
    std::vector<std::string> words;  // In lower case.
    std::string text;

    std::string written() const;
  };
  // `expect` and `await`.
  struct Expect {
    enum class Kind { field, number, count, moved, still, appeared, vanished };

    std::string field;
    Comparison comparison = Comparison::equal;
    std::string value;  // For `moved`, a direction or nothing.
    Kind kind = Kind::field;
    Description things;  // For `number`, its text is the label.
    Tick within = 0;     // It has this long to come true.
    Tick lasting = 0;    // It has to stay true for this long.

    bool is_about_change() const { return kind >= Kind::moved; }
    // As on its line, without the time.
    std::string written() const;
  };
  struct Command;
  struct Repeat {
    std::int64_t times = 0;
    std::vector<Command> body;
  };
  struct Command {
    int line = 0;
    std::variant<Taps, Hold, Send, Release, Mark, Click, Begin, Expect, Repeat> action;
  };

  std::string file;
  Header header;
  std::vector<Command> commands;
};

// Reads a script, in UTF-8. Throws InputError with the file, the line and the cause.
Script parse_script(std::string_view bytes, std::string_view file, const GameInfo& game);

// Whether a line of a script may start with this word.
bool is_script_keyword(std::string_view word);

// Reads words and a quoted text, as in `button "Start"`. Throws InputError.
Script::Description parse_description(std::string_view text);

// Every `expect` and `await` line, but for those that are repeated no times.
std::vector<const Script::Command*> expectations_in(const std::vector<Script::Command>& commands);

// Reads "FIELD OP VALUE", as after `expect`. Throws InputError.
Script::Expect parse_expectation(std::string_view text, const GameInfo& game);

// Copies the header's seed, rules version, settings and written-out level. Reading `level_file`
// is the caller's job, as sim/ opens no files.
void apply_header(const Script::Header& header, Setup& setup);

}  // namespace sim
