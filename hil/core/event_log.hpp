#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/core/observation.hpp"

namespace hil {

// What firmware sends on USART0. docs/developers/firmware.md lists the lines that are events; any
// others, such as a student's own prints, are only shown.
class EventLog {
 public:
  EventLog();

  void feed(std::string_view bytes);

  // Less their times, which differ from one run to the next: "key left".
  const std::vector<std::string>& events() const { return events_; }
  // How many of the events from `first` on say that the key has triggered.
  int triggers(std::string_view key, std::size_t first) const;
  // What the events have said so far: scene, key, triggers, room, x, y, moves, pushes and wins.
  const sim::Fields& fields() const { return fields_; }
  // The end of all that was sent, as UTF-8.
  std::string text() const;

 private:
  void take_line();

  std::string line_;
  std::string recent_;
  std::vector<std::string> events_;
  sim::Fields fields_;
};

}  // namespace hil
