#include "grading/hosts/protocol/trace.hpp"

#include <filesystem>

#include "grading/hosts/protocol/messages.hpp"
#include "io/charset.hpp"
#include "io/descriptor.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/script_values.hpp"
#include "sim/core/text.hpp"

namespace grading::protocol {
namespace {

using sim::InputError;

constexpr std::size_t greeting_bytes = 200;

class TraceReader {
 public:
  TraceReader(const sim::GameInfo& game, std::size_t& room) : game_(game), room_(room) {}

  void read(std::string_view line) {
    if (!is_greeted_) {
      read_greeting(line);
      is_greeted_ = true;
    } else if (!request_) {
      request_ = read_request(line, game_, UnknownKeys::ignored);
      if (std::holds_alternative<Start>(*request_) == recording.has_value()) {
        throw InputError("a trace has one start, and then steps");
      }
    } else {
      add(*request_, read_reply(line, shown_));
      request_.reset();
    }
  }

  std::optional<Recording> recording;

 private:
  void add(const std::variant<Start, Step>& request, sim::Observation reply) {
    const std::size_t weight = weight_of(reply);
    if (weight > room_ && !recording) throw InputError("the traces are too long");
    if (weight > room_) {
      room_ = 0;
      return;
    }
    room_ -= weight;
    if (const auto* step = std::get_if<Step>(&request); step && recording) {
      recording->add_input(step->input, step->ticks);
    } else {
      recording.emplace(game_, setup_of(std::get<Start>(request), game_));
    }
    if (reply.tick != recording->length()) throw InputError("\"tick\" does not follow the steps");
    if (reply.tick > game_.ticks_in(sim::longest_script_ms)) {
      throw InputError("a trace may last 24 hours at the most");
    }
    shown_ = std::move(reply);
    recording->add_frame({shown_});
  }

  const sim::GameInfo& game_;
  std::size_t& room_;
  bool is_greeted_ = false;
  std::optional<std::variant<Start, Step>> request_;
  sim::Observation shown_;
};

}  // namespace

bool is_trace(std::string_view bytes) {
  std::string start(bytes.substr(0, greeting_bytes));
  std::erase(start, '\0');  // UTF-16, as a PowerShell redirection writes it.
  return message_in(start).has_value();
}

TraceFile read_trace_file(const std::string& path) {
  if (!is_trace(io::file_start(path, greeting_bytes))) return {};
  std::error_code unreadable;
  if (std::filesystem::file_size(path, unreadable) <= most_trace_bytes || unreadable) {
    return {io::read_file(path, most_trace_bytes)};
  }
  // Ending with a line keeps the last character whole. In UTF-16 the line's end has a second byte.
  std::string start = io::file_start(path, most_trace_bytes);
  const std::size_t end = start.rfind('\n') + 1;
  start.resize(end + (end % 2 == 1 && start[end] == '\0' ? 1 : 0));
  return {std::move(start), true};
}

Recording read_trace(std::string_view bytes, std::string_view file, const sim::GameInfo& game,
                     std::size_t& room) {
  const std::string text = io::decode_text(bytes, file);
  const std::vector<std::string_view> lines = sim::split_lines(text);
  TraceReader reader(game, room);
  for (int number = 1; number <= std::ssize(lines); ++number) {
    if (room == 0 && reader.recording) break;
    const std::string_view line = sim::trimmed(lines[number - 1]);
    try {
      if (!line.empty()) reader.read(line);
    } catch (const InputError& error) {
      if (number == std::ssize(lines) && !text.ends_with('\n')) break;
      throw InputError(file, number, error.what());
    }
  }
  if (!reader.recording) throw InputError(std::string(file) + ": the trace holds no observation");
  return std::move(*reader.recording);
}

}  // namespace grading::protocol
