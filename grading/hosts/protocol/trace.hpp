#pragma once

#include <string>
#include <string_view>

#include "grading/subjects/recording.hpp"

namespace grading::protocol {

constexpr std::size_t most_trace_bytes = 128 << 20;

// Whether the bytes start with a greeting, as other programs' .trace files do not.
bool is_trace(std::string_view bytes);

struct TraceFile {
  std::string bytes;    // Empty if the file is no trace.
  bool is_cut = false;  // It goes on past `most_trace_bytes`.
};
TraceFile read_trace_file(const std::string& path);

// A trace is one run's conversation, a message a line. A last line that is cut short is left out,
// as the game may have been closed at any moment. `room` is how many bytes the observations may
// take, and is reduced by what they do; where it runs out it becomes 0, and the recording ends.
// Throws InputError with the file and the line.
Recording read_trace(std::string_view bytes, std::string_view file, const sim::GameInfo& game,
                     std::size_t& room);

}  // namespace grading::protocol
