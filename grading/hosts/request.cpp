#include "grading/hosts/request.hpp"

#include <fmt/core.h>

#include "sim/core/text.hpp"

namespace grading {
namespace {

std::string words_for(const scene::Event& event) {
  using enum scene::Event::Kind;
  switch (event.kind) {
    case mouse_down:
    case mouse_up:
      return fmt::format("\t{} {} {}", event.kind == mouse_down ? "press" : "release", event.at.x,
                         event.at.y);
    case key_down:
    case key_repeat:
      return "\tdown " + sim::printable(event.text);
    case key_up:
      return "\tup " + sim::printable(event.text);
    case type:
      return "\ttype " + sim::printable(event.text);
    case close:
      return "\tclose";
    case edit:
      return "\tedit " + sim::printable(event.text);
    default:
      return {};
  }
}

}  // namespace

std::string line_for(const scene::Step& step) {
  std::string line = std::to_string(step.ms);
  for (const scene::Event& event : step.events) line += words_for(event);
  return line;
}

}  // namespace grading
