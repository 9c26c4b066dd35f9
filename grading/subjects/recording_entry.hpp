#pragma once

#include <variant>

#include "grading/subjects/recording.hpp"

// What a Recording is made of: for it, and for packing it.
namespace grading {

struct Stretch {
  sim::Input input;
  sim::Tick ticks = 0;
};

// A reading with only those pixels that differ from the frame before, as runs of
// (first pixel, count, colours...). A game that animates would otherwise fill the memory.
struct Frame {
  Reading reading;
  std::vector<std::uint32_t> runs;
};

struct Recording::Entry {
  Entry() = default;
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;
  // Unlinks in a loop, as a long run would overflow the stack if each entry freed the next.
  ~Entry() {
    while (earlier.use_count() == 1) earlier = std::move(earlier->earlier);
  }

  std::shared_ptr<Entry> earlier;
  std::variant<Stretch, Frame, LabelledReading> content;
};

}  // namespace grading
