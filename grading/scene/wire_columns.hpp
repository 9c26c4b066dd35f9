#pragma once

#include <algorithm>
#include <charconv>
#include <string>
#include <string_view>

#include "grading/subjects/reading.hpp"
#include "sim/core/text.hpp"

namespace grading::scene {

[[noreturn]] inline void garbled() {
  throw Fault::unsure("The program disturbed Playgrade's probe, so it could not be watched.");
}

// The columns of a line from a probe, which are split by tabs, from left to right.
class Columns {
 public:
  explicit Columns(std::string_view line) : left_(line) {}

  bool has_more() const { return !left_.empty(); }
  std::string sentence() { return sim::printable(text().substr(0, 1'000)); }

  std::string_view text() {
    const std::string_view column = left_.substr(0, left_.find('\t'));
    left_.remove_prefix(std::min(column.size() + 1, left_.size()));
    return column;
  }

  int number(int lowest = -1'000'000, int highest = 1'000'000) {
    const std::string_view column = text();
    int value = 0;
    if (std::from_chars(column.begin(), column.end(), value).ec != std::errc()) garbled();
    return std::clamp(value, lowest, highest);
  }

 private:
  std::string_view left_;
};

}  // namespace grading::scene
