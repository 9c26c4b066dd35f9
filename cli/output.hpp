#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "cli/command.hpp"
#include "sim/core/error.hpp"

namespace cli {

// Results, to stdout. Both throw if it cannot be written.
void print(std::string_view text);
void flush_output();

// One line on stderr, made safe for a terminal.
void report(std::string_view line);
void warn(std::string_view warning);

// Gives what `work` gives; if it throws, reports the error and gives the status that goes with it.
Exit reporting_errors(const std::function<Exit()>& work);
// Gives Exit::done, unless `work` throws: then reports the error and gives its status.
Exit attempt(const std::function<void()>& work);

// Throws InputError if `output` is one of the files that the command reads.
void refuse_overwriting(const std::string& output, const std::vector<std::string>& inputs);
// Throws InputError if any of the options `outputs` names a file that the command reads.
void refuse_overwriting(const Arguments& arguments, const std::vector<std::string_view>& outputs,
                        const std::vector<std::string>& inputs);

// "150 ticks (1.5 s)"
std::string duration_text(std::int64_t ticks, int tick_ms);

enum class Style { plain, bold, dim, red, green, yellow };

// Whether stdout is a terminal that takes colour, and NO_COLOR is not set.
bool uses_colour();

// For stdout; as it is where colour is not used.
std::string styled(std::string_view text, Style style, bool colour = uses_colour());

}  // namespace cli
