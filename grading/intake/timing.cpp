#include "grading/intake/timing.hpp"

#include "grading/intake/causes.hpp"
#include "grading/intake/class_list.hpp"
#include "grading/intake/downloads.hpp"
#include "sim/core/text.hpp"

namespace grading {

std::vector<Timing> timings_of(const Sheet& roster) {
  std::vector<Timing> timings(roster.rows().size());
  const std::optional<std::size_t> column = time_column(roster);
  for (std::size_t row = 0; column && row < timings.size(); ++row) {
    const std::string text(roster.rows()[row][*column]);
    timings[row].handed_in = parse_hand_in_time(text);
    if (timings[row].handed_in || text.empty() || text == "-") continue;
    timings[row].holdups.push_back(
        {Cause::no_time, sim::excerpt(text) + " was not read; write a time as 2025-03-09 23:59"});
  }
  return timings;
}

}  // namespace grading
