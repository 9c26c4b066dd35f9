#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/submission.hpp"

// Times as an LMS, a spreadsheet or a person writes them. docs/tas/late.md lists the forms.
namespace grading {

struct TimeReading {
  std::optional<HandInTime> time;
  std::string fault;  // Why there is none, as a phrase that quotes the text.
};

// Reads the times of one column together, since 25/03/2025 shows how 04/03/2025 is meant.
std::vector<TimeReading> read_times(const std::vector<std::string>& texts);

// Nothing if it is no time, or could be two.
std::optional<HandInTime> parse_hand_in_time(const std::string& text);

// A spreadsheet's count of days, as "2025-03-09 23:59:00". Nothing outside the years that are read.
std::optional<std::string> text_of_serial_time(double days);

}  // namespace grading
