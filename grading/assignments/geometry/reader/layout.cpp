#include "grading/assignments/geometry/reader/layout.hpp"

#include <algorithm>

namespace grading::geometry {

const Body* Player::find_in(const World& world) const {
  const Body* found = nullptr;
  for (const auto& [id, body] : world.bodies) {
    // Its own parts, or a part of the screen, may have its name too.
    if (body->name != name || body->has(Body::on_screen)) continue;
    if (!found || is_below(world, *found, id)) found = body.get();
  }
  return found;
}

const Body& Player::turner_of(const World& world, const Body& body) const {
  if (turner == name) return body;
  const Bodies family = family_of(world, body);
  const auto found = std::ranges::find(family, turner, &Body::name);
  return found == family.end() ? body : **found;
}

Block Player::box(const Body& body) const {
  return box_around(body.position + to_world(body, offset), size);
}

bool Part::could_be_picked_up(const Body& body) const {
  if (body.has(Body::on_screen | Body::camera)) return false;
  if (!is_seen(body) && !body.has(Body::solid | Body::trigger)) return false;
  const Block box = box_of(body);
  return std::max(width_of(box), size_of(box).y) <= 4 * player.width();
}

bool Part::is_pickup(const Body& body) const {
  return could_be_picked_up(body) && pickups.contains(kind_of(body));
}

Bodies Part::pickups_in(const World& world) const {
  Bodies found;
  for (const auto& [id, body] : world.bodies) {
    if (is_pickup(*body)) found.push_back(body.get());
  }
  return found;
}

bool Menu::is_shown(const Scene& scene) const {
  if (!levels.contains(scene.world->level)) return false;
  return std::ranges::any_of(buttons_on(scene), [&](const ScreenButton& button) {
    const auto found = buttons.find(button.key);
    // A part may have a Quit button of its own.
    return found != buttons.end() && (found->second != "quit" || buttons.size() == 1);
  });
}

void Layout::begin(scene::Stage& stage, scene::Events more_edits) const {
  more_edits.insert(more_edits.begin(), edits.begin(), edits.end());
  stage.step(std::move(more_edits), 40);
  for (const reading::Opening& opening : way_in) opening.perform(stage);
}

}  // namespace grading::geometry
