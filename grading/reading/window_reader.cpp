#include "grading/reading/window_reader.hpp"

#include <algorithm>
#include <utility>

#include "grading/reading/labels.hpp"

namespace grading::reading {

void WindowReader::enter(scene::Stage& stage) const {
  for (const Opening& opening : way_in_) opening.perform(stage);
}

scene::Events WindowReader::act(const sim::Input& input, bool begins_frame) {
  scene::Events events = press(input.keys, begins_frame);
  const std::optional<sim::Point> held = std::exchange(mouse_, std::nullopt);
  if (held) events.insert(events.begin(), scene::Event::mouse(*held, false));
  const auto to_window = [&](int length) {
    return std::clamp(length, 0, 10'000) * window_units_ / whole;
  };
  if (!held) mouse_ = own_click_;
  own_click_.reset();
  if (input.click) mouse_ = {to_window(input.click->x), to_window(input.click->y)};
  given_click_ = input.click ? mouse_ : std::nullopt;
  if (mouse_) events.push_back(scene::Event::mouse(*mouse_, true));
  if (std::exchange(closes_next_, false)) events.push_back({scene::Event::Kind::close});
  if (!input.text.empty()) std::ranges::copy(type(input.text), std::back_inserter(events));
  return events;
}

Reading WindowReader::read(const scene::Scene& scene, const scene::Step& cause) {
  if (!scene.end) {
    last_ = read_window(scene, cause.ms);
    for (sim::Entity& entity : last_.seen.entities) {
      shrink(entity.position, entity.size, entity.kind == "player");
    }
    for (const std::string& why : scene.doubts) last_.doubts.push_back({why});
    draw(scene);
    return last_;
  }
  // Many games close when they are over, and not all of them cleanly.
  const bool has_exited = scene.end->kind == Fault::Kind::exit;
  if ((has_exited || last_.seen.status != sim::Status::playing) && accepts_end(last_)) {
    last_.doubts = {{"The program ended here."}};
  } else {
    // It may have been one of Playgrade's clicks that closed it.
    last_.fault = has_exited ? Fault::unsure(scene.end->detail) : *scene.end;
  }
  return last_;
}

void WindowReader::dismiss_next(const scene::Scene& scene, const Words& words) {
  if (const scene::Node* button = answer_to_dialog(scene, words)) {
    click_next(button->middle());
  } else {
    closes_next_ = true;
  }
}

void WindowReader::fit(sim::Point window) {
  const int needed = std::max(window.x * whole / view_.x, window.y * whole / view_.y);
  window_units_ = needed > whole * 102 / 100 ? needed : whole;
}

int WindowReader::to_view(int length) const {
  const std::int64_t scaled = std::int64_t{length} * whole;
  return static_cast<int>((scaled - (scaled < 0 ? window_units_ - 1 : 0)) / window_units_);
}

// By its edges, so that neighbours still meet.
void WindowReader::shrink(sim::Vector3& position, sim::Vector3& size, bool keeps_size) const {
  const sim::Vector3 start{to_view(position.x), to_view(position.y)};
  const sim::Vector3 end{to_view(position.x + size.x), to_view(position.y + size.y)};
  size = keeps_size ? sim::Vector3{to_view(size.x), to_view(size.y)}
                    : sim::Vector3{end.x - start.x, end.y - start.y};
  position = {start.x, end.y - size.y};
}

void WindowReader::draw(const scene::Scene& scene) {
  const sim::Point offset = corner();
  collage_.begin(view_, {to_view(scene.size.x), to_view(scene.size.y)},
                 {to_view(offset.x), to_view(offset.y)});
  for (const scene::Node& node : scene.nodes) {
    sim::Vector3 position{node.x + offset.x, node.y + offset.y};
    sim::Vector3 size{node.width, node.height};
    shrink(position, size, false);
    collage_.paste(node.look->number, node.look->pixels, node.look->width, {position.x, position.y},
                   {size.x, size.y}, node.opacity, node.angle);
  }
  collage_.finish(last_.seen);
}

}  // namespace grading::reading
