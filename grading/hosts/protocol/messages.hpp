#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/core/game_info.hpp"

// The lines of docs/reference/protocol.md. Writers end theirs with a newline. Readers take any
// bytes, and throw InputError with the cause.
namespace grading::protocol {

constexpr int version = 1;
constexpr std::size_t longest_line = 1 << 20;
constexpr std::size_t most_entities = 5'000;
constexpr sim::Tick longest_step = 1'000'000;

// A program's first line.
struct Greeting {
  std::vector<std::string> takes;  // The settings that can be staged, and `level`.
  bool reusable = false;           // A second start is as good as a new process.
};

struct Start {
  std::string game;
  std::uint64_t seed = 0;
  sim::Fields settings;
  std::optional<std::string> level;
};

struct Step {
  sim::Input input;
  sim::Tick ticks = 1;
};

// What a program has to take to be started so: `level`, and the settings that are changed.
std::vector<std::string> staged_in(const sim::Setup& setup);

sim::Setup setup_of(const Start& start, const sim::GameInfo& game);

// A person presses all sorts of keys while a trace is recorded.
enum class UnknownKeys { refused, ignored };
std::variant<Start, Step> read_request(std::string_view line, const sim::GameInfo& game,
                                       UnknownKeys unknown_keys = UnknownKeys::refused);

std::string start_line(const sim::GameInfo& game, const sim::Setup& setup);
std::string step_line(const sim::GameInfo& game, const Step& step);

// The message in a line of a program's output; nothing if it is only a debug print.
std::optional<std::string_view> message_in(std::string_view line);

std::string greeting_line(const Greeting& greeting);
Greeting read_greeting(std::string_view message);

// An entity that is the same in `before`, the last reply since the start, goes by its id alone.
std::string reply_line(const sim::Observation& observation, const sim::Observation& before);
sim::Observation read_reply(std::string_view message, const sim::Observation& before);

// About how many bytes it takes to keep.
std::size_t weight_of(const sim::Observation& observation);

}  // namespace grading::protocol
