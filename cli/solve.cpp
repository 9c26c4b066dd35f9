#include <fmt/core.h>

#include <optional>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "io/charset.hpp"
#include "io/files.hpp"
#include "io/json.hpp"
#include "sim/core/text.hpp"
#include "sim/games/sokoban/reader/level_file.hpp"
#include "sim/games/sokoban/solver/level.hpp"

namespace cli {
namespace {

namespace sokoban = sim::sokoban;
using io::Json;

constexpr std::int64_t most_nodes = 1'000'000'000;

struct Answer {
  int index = 0;
  const sokoban::FileLevel& level;
  sokoban::Solution solution;

  bool is_valid() const { return level.fault.empty(); }
  bool is_solved() const { return solution.result == sokoban::Result::solved; }
  std::string_view result() const { return is_valid() ? name_of(solution.result) : "invalid"; }
  int moves() const { return static_cast<int>(solution.lurd.size()); }
};

std::string as_json(const Answer& answer) {
  const auto if_solved = [&](const Json& value) { return answer.is_solved() ? value : Json(); };
  return Json::object({{"index", answer.index},
                       {"title", answer.level.title},
                       {"result", answer.result()},
                       {"pushes", if_solved(answer.solution.pushes)},
                       {"moves", if_solved(answer.moves())},
                       {"optimal", answer.solution.optimal},
                       {"solution", if_solved(answer.solution.lurd)},
                       {"line", answer.level.line},
                       {"fault", answer.is_valid() ? Json() : Json(answer.level.fault)}})
      .dump_line();
}

std::string as_text(const Answer& answer) {
  const sokoban::Solution& solution = answer.solution;
  std::string text =
      fmt::format("level {} ({}): {}", answer.index, sim::printable(answer.level.title),
                  styled(answer.result(), answer.is_solved() ? Style::green : Style::red));
  if (answer.is_solved()) {
    text += fmt::format(", pushes {}{}, moves {}\n  {}", solution.pushes,
                        solution.optimal ? " (fewest)" : "", answer.moves(), solution.lurd);
  } else if (answer.is_valid() && solution.result == sokoban::Result::unknown) {
    text += fmt::format(" after {} nodes", solution.nodes);
  }
  return text + "\n";
}

Exit solve_levels(const Arguments& arguments) {
  sokoban::SolveOptions options;
  if (arguments.has("--quick")) options.aim = sokoban::Aim::quick;
  options.nodes = arguments.number("--nodes", 1, most_nodes).value_or(options.nodes);
  const bool piped = arguments["LEVELS"] == "-";
  const std::string file = piped ? "standard input" : arguments["LEVELS"];
  const std::string bytes = piped ? io::read_standard_input(sokoban::most_level_file_bytes)
                                  : io::read_file(file, sokoban::most_level_file_bytes);
  const std::vector<sokoban::FileLevel> levels =
      sokoban::read_levels(io::decode_text(bytes, file), file);
  Exit exit = Exit::done;
  for (int index = 1; index <= static_cast<int>(levels.size()); ++index) {
    Answer answer{index, levels[index - 1]};
    if (answer.is_valid()) answer.solution = solve_level(answer.level.puzzle, options);
    print(arguments.has("--json") ? as_json(answer) : as_text(answer));
    flush_output();
    if (!answer.is_valid()) report(fault_message(answer.level, file, index));
    if (!answer.is_solved()) exit = Exit::failed;
  }
  return exit;
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .help = "Solve Sokoban levels, with the fewest pushes where the budget allows",
          .arguments = {{"LEVELS", "An .xsb, .txt, .sok or .slc file, or - for standard input"}},
          .options = {{"--nodes", "N", "Positions to look at for each level (default: 2000000)"},
                      {"--quick", "", "Take the first solution that is found"},
                      json_option},
          .run = solve_levels};
}

}  // namespace cli
