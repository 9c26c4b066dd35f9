#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cli {

enum class Exit {
  done = 0,
  failed = 1,     // What was tested failed.
  bad_input = 2,  // Any sim::InputError also ends the program with this.
  fault = 3,      // Playgrade's or the machine's, as is any other exception.
};

// A word on the command line that is known by its place.
struct Argument {
  enum class Count { one, optional, one_or_more, any };

  std::string_view name;  // "GAME"
  std::string_view help;
  Count count = Count::one;
};

struct Option {
  std::string_view names;       // "--json", or "-o,--output"
  std::string_view value_name;  // "FILE"; empty for a flag.
  std::string_view help;
  bool repeats = false;
};

// What was typed, looked up by an argument's name or by any of an option's ("GAME", "-o"). A name
// that the command did not declare is a logic_error.
class Arguments {
 public:
  void add(std::string_view names, std::vector<std::string> values);

  bool has(std::string_view name) const { return !all(name).empty(); }
  const std::vector<std::string>& all(std::string_view name) const;
  std::optional<std::string> find(std::string_view name) const;
  // For an argument that must be given.
  const std::string& operator[](std::string_view name) const { return all(name).at(0); }

  // Throws InputError unless the value is a whole decimal number in the range.
  std::optional<std::int64_t> number(std::string_view name, std::int64_t lowest,
                                     std::int64_t highest) const;
  // The value's place among `choices`, in any letter case. Throws InputError if it is none of them.
  std::optional<int> choice(std::string_view name,
                            const std::vector<std::string_view>& choices) const;
  // Throws InputError if one of `options` is given and `needed` is not.
  void refuse_without(std::string_view needed, const std::vector<std::string_view>& options) const;

  // As they were typed, after the command's name.
  std::vector<std::string> words;

 private:
  std::vector<std::pair<std::string, std::vector<std::string>>> values_;
};

struct Command {
  std::string_view name;
  std::string_view help;
  std::vector<Argument> arguments;
  std::vector<Option> options;
  Exit (*run)(const Arguments& arguments) = nullptr;  // Null if a subcommand must be named.
  std::vector<Command> subcommands;
};

// Options that mean the same wherever they appear.
constexpr Option json_option{"--json", "", "Print JSON"};
constexpr Option database_option{
    "--db", "FILE", "The scoreboard (default: $PLAYGRADE_DB, else in the XDG data folder)"};
constexpr Option player_option{"--player", "NAME",
                               "The name on the scoreboard (default: your login name)"};

#define COMMAND(name) Command name##_command();
#include "cli/commands.def"
#undef COMMAND

// `playgrade` itself, with all of those.
Command program();

}  // namespace cli
