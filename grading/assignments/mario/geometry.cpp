#include "grading/assignments/mario/geometry.hpp"

#include <algorithm>
#include <cstdlib>

namespace grading::mario {

int bounded_number(const sim::Fields& fields, std::string_view name, int if_missing) {
  return static_cast<int>(
      std::clamp<std::int64_t>(fields.number(name, if_missing), -farthest, farthest));
}

Box area_of(const sim::Entity& entity) {
  return {std::clamp(entity.position.x, -farthest, farthest),
          std::clamp(entity.position.y, -farthest, farthest),
          std::clamp(entity.size.x, 1, farthest), std::clamp(entity.size.y, 1, farthest)};
}

Box grown(const Box& box, int margin) {
  return {box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

Box feet_of(const Box& mario) {
  return {mario.centre_x(), mario.bottom() - 1, 1, 1};
}

Box all_beyond(int x) {
  return {x, -farthest, farthest, 2 * farthest};
}

int shared_height(const Box& one, const Box& other) {
  return std::min(one.bottom(), other.bottom()) - std::max(one.y, other.y);
}

int gap_between(const Box& one, const Box& other) {
  return -one.shared_width(other);
}

int side_of(const Box& thing, const Box& mario) {
  return thing.centre_x() > mario.centre_x() ? 1 : -1;
}

bool overlap_deeply(const Box& one, const Box& other) {
  return 5 * one.shared_width(other) >= 3 * std::min(one.width, other.width) &&
         5 * shared_height(one, other) >= 3 * std::min(one.height, other.height);
}

bool is_a_leap(const Box& before, const Box& now) {
  return std::abs(now.x - before.x) > longest_stride || before.y - now.y > longest_stride;
}

bool is_solid_kind(std::string_view kind) {
  return kind.ends_with("_brick") || kind == "pipe";
}

bool is_solid(const sim::Entity& entity) {
  return is_solid_kind(entity.kind);
}

bool is_item(const sim::Entity& entity) {
  const std::string_view kind = entity.kind;
  return kind == "coin" || kind == "super_mushroom" || kind == "fire_flower";
}

bool is_stranger(const sim::Entity& entity) {
  const std::string_view kind = entity.kind;
  return kind == "bonus" || kind == "unknown";
}

bool is_out_of_sight(const sim::Entity& player) {
  return player.attributes.flag("blinking");
}

std::string spoken(std::string_view kind) {
  std::string words(kind);
  std::ranges::replace(words, '_', ' ');
  return words;
}

const sim::Entity* solid_in(const sim::Observation& seen, const Box& area) {
  for (const sim::Entity& entity : seen.entities) {
    if (area_of(entity).overlaps(area) && is_solid(entity)) return &entity;
  }
  return nullptr;
}

const sim::Entity* solid_at(const sim::Observation& seen, const Box& place) {
  const Box point{place.centre_x(), place.y + place.height / 3, 1, 1};
  // Some games put the used brick over the old one, and the last is in front.
  const auto found =
      std::find_if(seen.entities.rbegin(), seen.entities.rend(), [&](const sim::Entity& entity) {
        return area_of(entity).overlaps(point) && is_solid(entity);
      });
  return found == seen.entities.rend() ? nullptr : &*found;
}

const sim::Entity* thing_at(const sim::Observation& seen, std::string_view kind, const Box& place) {
  for (const sim::Entity& entity : seen.entities) {
    const Box box = area_of(entity);
    if (3 * std::abs(box.centre_x() - place.centre_x()) <= place.width &&
        2 * std::abs(box.y - place.y) <= place.height && entity.kind == kind) {
      return &entity;
    }
  }
  return nullptr;
}

bool has_one_in(const sim::Observation& seen, std::string_view kind, const Box& area) {
  return std::ranges::any_of(seen.entities, [&](const sim::Entity& entity) {
    return area_of(entity).overlaps(area) && entity.kind == kind;
  });
}

bool has_stranger_in(const sim::Observation& seen, const Box& area) {
  return std::ranges::any_of(seen.entities, [&](const sim::Entity& entity) {
    return area_of(entity).overlaps(area) && is_stranger(entity);
  });
}

bool has_a_bullet_in_flight(const sim::Observation& before, const sim::Observation& now) {
  return std::ranges::any_of(now.all("bullet"), [&](const sim::Entity* bullet) {
    return std::ranges::none_of(before.all("bullet"), [&](const sim::Entity* was) {
      return was->position == bullet->position;
    });
  });
}

bool is_open_between(const sim::Observation& seen, const Box& mario, const Box& other) {
  const int left = std::min(mario.centre_x(), other.centre_x());
  const int right = std::max(mario.centre_x(), other.centre_x());
  if (3 * std::abs(mario.bottom() - other.bottom()) > mario.height || right - left > 1'500 ||
      solid_in(seen, {left, mario.y + mario.height / 8, right - left + 1, mario.height * 5 / 8})) {
    return false;
  }
  for (int x = left; x <= right; x += 20) {
    if (!solid_in(seen, {x - 10, mario.bottom(), 20, mario.height / 4})) return false;
  }
  return true;
}

Box view_of(const sim::Observation& seen, int width) {
  return {bounded_number(seen.fields, "camera_x"), -farthest,
          bounded_number(seen.fields, "view_width", width), 2 * farthest};
}

std::optional<int> lowest_floor(const sim::Observation& seen) {
  std::optional<int> lowest;
  for (const sim::Entity& brick : seen.entities) {
    const int top = area_of(brick).y;
    if (top > lowest && std::string_view(brick.kind) == "floor_brick") lowest = top;
  }
  return lowest;
}

bool is_at_the_flag(const Box& mario, const sim::Observation& seen, int within) {
  return std::ranges::any_of(seen.entities, [&](const sim::Entity& thing) {
    return grown(mario, within).overlaps(area_of(thing)) && thing.kind.starts_with("flag");
  });
}

bool is_taller(const Box& one, const Box& other) {
  return one.height * 10 > other.height * 11;
}

}  // namespace grading::mario
