#include "grading/assignments/mario/reader/level_reader.hpp"

#include <algorithm>

#include "sim/core/buttons.hpp"

namespace grading::mario {
namespace {

using scene::Node;
using Role = scene::Look::Role;

constexpr int player_id = 1 << 30;
constexpr int bare_ground_id = player_id + 1;

void add_buttons(const scene::Scene& screen, const Words& words, sim::Observation& now) {
  for (std::size_t index = screen.nodes.size(); index-- > 0;) {
    const Node* const node = &screen.nodes[index];
    const bool is_button = node->look->role == Role::button;
    if (!screen.has_in_sight(*node) || (!is_button && node->width > screen.size.x / 2)) continue;
    const Purpose purpose = purpose_of(*node->look, words);
    if (purpose == Purpose::leave || (purpose == Purpose::none && !is_button)) continue;
    // Only a real button of that name is sure to be meant for a click.
    const sim::Button button{node->id - player_id,
                             is_button && purpose == Purpose::restart ? "restart" : "start",
                             {{node->x, node->y}, {node->width, node->height}}};
    button.add_to(now, node->look->text);
  }
}

// Some games put the used brick over the old one, which is then no more.
void drop_covered_bricks(std::vector<sim::Entity>& entities) {
  std::vector<std::pair<sim::Vector3, int>> stones;
  for (const sim::Entity& entity : entities) {
    if (entity.kind == "stone_brick") stones.emplace_back(entity.position, entity.id);
  }
  std::set<int> covered;
  for (auto entity = entities.begin(); entity != entities.end(); ++entity) {
    if (entity->kind != "box_brick" && entity->kind != "normal_brick") continue;
    for (const auto& [position, id] : stones) {
      if (position != entity->position) continue;
      const bool is_in_front = std::ranges::count(entity, entities.end(), id, &sim::Entity::id) > 0;
      covered.insert(is_in_front ? entity->id : id);
    }
  }
  std::erase_if(entities, [&](const sim::Entity& entity) { return covered.contains(entity.id); });
}

}  // namespace

LevelReader::Cast LevelReader::cast_of(const scene::Scene& screen, const Node* player,
                                       const std::vector<Caption>& captions) {
  Cast cast;
  const auto floor = std::ranges::find_if(screen.nodes, [&](const Node& node) {
    return node.is_art() && things_.named(*node.look) == "floor_brick";
  });
  for (const Node& node : screen.nodes) {
    if (!node.is_art() || &node == player ||
        std::ranges::count(captions, node.id, &Caption::icon) > 0) {
      continue;
    }
    const std::string_view kind = things_.kind_of(node, screen, figure_.last());
    // Hills and clouds are wide, and are drawn before the floor is.
    if (kind == "unknown" && node.look->role == Role::shape && node.width >= 100 &&
        floor != screen.nodes.end() && &node < &*floor)
      continue;
    // What has been used up is often moved out of the window, and not removed.
    const bool is_in_reach =
        node.y < screen.size.y && (is_solid_kind(kind) || node.y + node.height > -node.height * 3);
    if (!is_in_reach || (node.opacity == 0 && kind != "invisible_brick")) continue;
    if (kind == "heart") cast.hearts.push_back(&node);
    // Small bullets along the top are a count of them, and not in flight.
    const bool is_an_icon = kind == "bullet" && node.y + node.height < screen.size.y / 9;
    if (kind == "heart" || kind == "scenery" || kind == "player" || is_an_icon) continue;
    cast.things.emplace_back(&node, kind);
    if (is_solid_kind(kind)) cast.landmarks.push_back({&node, kind == "floor_brick"});
  }
  return cast;
}

void LevelReader::add_entities(const Cast& cast, const scene::Scene& screen, bool with_player,
                               sim::Observation& now) {
  const auto box_of = [&](const Node& node) {
    const sim::Point place = camera_.place_of(node);
    return Box{place.x, place.y, node.width, node.height};
  };
  const auto add = [&](int id, std::string_view kind, const Box& box) -> sim::Entity& {
    return now.add(id, kind, {box.x, box.y}, {box.width, box.height});
  };
  std::vector<Box> solids;
  solids.reserve(cast.landmarks.size() + 1);
  now.entities.reserve(cast.things.size() + 2);
  for (const Camera::Landmark& landmark : cast.landmarks) solids.push_back(box_of(*landmark.node));
  if (known_->bare_ground) {
    solids.push_back({-screen.size.x, *known_->bare_ground, 20 * screen.size.x, 50});
    add(bare_ground_id, "invisible_brick", solids.back());
  }
  const Box mario = figure_.last() ? figure_.body(camera_.corner(), solids) : Box();
  for (const auto& [node, kind] : cast.things) {
    std::optional<sim::Entity> entity =
        things_.entity_of(*node, kind, box_of(*node), solids, mario);
    if (entity) now.entities.push_back(std::move(*entity));
  }
  drop_covered_bricks(now.entities);
  if (!with_player) return;
  sim::Entity& player = add(player_id, "player", mario);
  if (figure_.is_blinking()) player.attributes.set("blinking", true);
}

Reading LevelReader::read(const scene::Scene& screen, int ms, bool has_clicked) {
  things_.note_the_mouse(has_clicked, ms);
  std::vector<std::string_view> names;
  names.reserve(screen.nodes.size());
  for (const Node& node : screen.nodes)
    names.push_back(node.is_art() ? things_.named(*node.look) : "scenery");
  const Node* player = figure_.find(screen, names, ms);
  const std::vector<Caption> captions =
      captions_on(screen, known_->words, [&](const scene::Look& icon) {
        const std::string_view kind = things_.named(icon);
        return kind == "coin" || kind == "heart" || kind == "bullet" ? kind : "";
      });
  const Cast cast = cast_of(screen, player, captions);
  if (figure_.last()) camera_.follow(screen, cast.landmarks, player, !referee_.is_playing());
  // A page that tells the result has no level and no hearts, and may have other numbers.
  const bool shows_the_level = !cast.landmarks.empty() || (player && player->opacity > 0);
  Reading reading;
  sim::Observation& now = reading.seen;
  add_entities(cast, screen, player || (figure_.is_blinking() && shows_the_level), now);
  if (figure_.last() && shows_the_level) counters_.read(screen, captions, cast.hearts);
  now.fields = counters_.fields();
  now.fields.set("camera_x", camera_.corner().x);
  now.fields.set("camera_y", camera_.corner().y);
  now.fields.set("view_width", screen.size.x);
  const bool is_dying = figure_.last() && tells_of_death(figure_.last()->look->file, known_->words);
  referee_.rule_on(reading, screen, captions, is_dying, ms);
  if (!referee_.is_playing() || !figure_.last()) add_buttons(screen, known_->words, now);
  if (referee_.is_playing()) {
    for (const std::string& counter : counters_.stale()) {
      reading.doubts.push_back({"The score or the HP is out of sight.", counter, true});
    }
  }
  if (!known_->obstacle.empty()) reading.doubts.insert(reading.doubts.begin(), {known_->obstacle});
  return reading;
}

}  // namespace grading::mario
