#include <cstdio>

#include "cli/output.hpp"
#include "grading/hosts/protocol/messages.hpp"
#include "grading/hosts/protocol/server.hpp"
#include "sim/core/error.hpp"
#include "sim/core/games.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

std::optional<std::string> next_line() {
  std::string line;
  for (int byte = 0; (byte = std::getchar()) != '\n'; line += static_cast<char>(byte)) {
    if (byte == EOF) return line.empty() ? std::nullopt : std::optional(line);
    if (line.size() == grading::protocol::longest_line) {
      throw sim::InputError("the line is longer than 1 MiB");
    }
  }
  return line;
}

void say(std::string_view line) {
  print(line);
  flush_output();
}

Exit serve(const Arguments& arguments) {
  grading::protocol::Server server(sim::find_game(arguments["GAME"]));
  say(server.greeting());
  for (int number = 1;; ++number) {
    try {
      const std::optional<std::string> line = next_line();
      if (!line) return Exit::done;
      if (!sim::trimmed(*line).empty()) say(server.answer(*line));
    } catch (const sim::InputError& error) {
      throw sim::InputError("stdin", number, error.what());
    }
  }
}

}  // namespace

Command serve_command() {
  return {.name = "serve",
          .help = "Speak the grading protocol for a reference game, on stdin and stdout",
          .arguments = {{"GAME", "One of 'playgrade games'"}},
          .run = serve};
}

}  // namespace cli
