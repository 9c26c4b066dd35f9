#include "grading/reading/terminal_reader.hpp"

#include <utility>

namespace grading::reading {

scene::Events TerminalReader::act(const sim::Input& input, bool /*begins_frame*/) {
  constexpr std::size_t longest_line = 1024;
  using Kind = scene::Event::Kind;
  const sim::KeySet pressed = input.keys & ~std::exchange(held_, input.keys);
  scene::Events events;
  if (input.data == restart) events.push_back({Kind::start});
  if (input.data == end_of_input) events.push_back({Kind::end_of_input});
  for (const char letter : input.text + ((pressed & enter_) != 0 ? "\n" : "")) {
    if (letter == '\n') {
      events.push_back({Kind::line, std::exchange(typed_, {})});
    } else if (typed_.size() < longest_line && static_cast<unsigned char>(letter) >= ' ') {
      typed_ += letter;
    }
  }
  return events;
}

Reading TerminalReader::read(const scene::Scene& scene, const scene::Step& cause) {
  using Kind = scene::Event::Kind;
  const scene::Event& event = cause.events.at(0);
  const bool was_invited =
      event.kind == Kind::start || (event.kind == Kind::line && invites(event.text));
  Reading now = read_page(scene, event);
  for (const scene::Node& row : scene.nodes) {
    now.seen.text += (&row == scene.nodes.data() ? "" : "\n") + row.look->text;
  }
  now.seen.fields.set("first_new_row", static_cast<std::int64_t>(scene.first_new));
  if (!scene.end) return now;
  now.seen.fields.set("ending", scene.ending);
  now.fault = scene.end;
  if (scene.end->kind == Fault::Kind::breakdown && !was_invited) {
    now.fault = {Fault::Kind::unsure, "off-menu", scene.end->detail};
  }
  return now;
}

}  // namespace grading::reading
