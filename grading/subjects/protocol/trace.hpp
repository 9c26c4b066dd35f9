#pragma once

#include <string_view>

#include "grading/checks/recording.hpp"

namespace grading::protocol {

constexpr std::size_t most_trace_bytes = 32 << 20;

// Whether the bytes start with a greeting, as other programs' .trace files do not.
bool is_trace(std::string_view bytes);

// A trace is one run's conversation, a message a line. A last line that is cut short is left out,
// as the game may have been closed at any moment. `room` is how many bytes the observations may
// take, and is reduced by what they do. Throws InputError with the file and the line.
Recording read_trace(std::string_view bytes, std::string_view file, const sim::GameInfo& game,
                     std::size_t& room);

}  // namespace grading::protocol
