#include "grading/assignments/mario/reader/things.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "grading/assignments/mario/reader/pixels.hpp"

namespace grading::mario {
namespace {

constexpr int largest_thing = 260;
constexpr int smallest_brick = 28;
constexpr int moves_of_a_platform = 4;
constexpr int slowest_shot_ms = 120;
constexpr std::size_t most_pasts = 20'000;

// Games keep a box's item behind the box until it is opened. A brick that bounces bares it a
// little.
bool is_hidden_by(const std::vector<Box>& solids, const Box& item, bool has_lain_hidden) {
  return std::ranges::any_of(solids, [&](const Box& solid) {
    if (has_lain_hidden) return solid.overlaps(item);
    return 4 * solid.shared_width(item) >= 3 * std::min(item.width, solid.width) &&
           4 * shared_height(solid, item) >= 3 * item.height;
  });
}

// It has just appeared on a brick that Mario is under.
bool comes_out_of_a_box(const Box& item, const std::vector<Box>& solids, const Box& mario) {
  return std::ranges::any_of(solids, [&](const Box& solid) {
    return grown(solid, 20).overlaps(item) && item.y < solid.y &&
           solid.bottom() <= mario.centre_y() && gap_between(solid, mario) < 100;
  });
}

}  // namespace

std::string_view Things::named(const scene::Look& look) {
  const auto [kind, is_new] = by_number_.try_emplace(look.number);
  if (is_new) kind->second = known_->kind_of(look);
  return kind->second;
}

// It is what it was, unless its new picture says otherwise or it is a brick that has been used up.
std::string_view Things::after_a_change(const scene::Look& look, std::string_view was) {
  const std::string_view now = named(look);
  const bool is_told =
      known_->kinds.contains(sprite_name(look)) || !kind_in_file(look.file, known_->words).empty();
  const bool was_full = was == "box_brick" || was == "normal_brick";
  if (is_told && !(was_full && now == "other_brick")) return now;
  if (!is_told && !now.empty() && now != was) return now;
  return was_full ? "stone_brick" : was;
}

std::string_view Things::by_its_shape(const scene::Node& node, const scene::Scene& screen) const {
  const bool is_backdrop = node.height > largest_thing && node.width > largest_thing;
  const bool is_in_top_bar = node.y + node.height < screen.size.y / 8 && node.y >= 0;
  if (is_backdrop || is_in_top_bar || sprite_name(*node.look).empty() ||
      (node.width < 8 && node.height < 8)) {
    return "scenery";
  }
  const int his_width = known_->player ? known_->player->width : smallest_brick;
  const bool is_a_tile = node.look->is_opaque && node.height >= 16 &&
                         10 * node.width >= 9 * (known_->tile > 0 ? known_->tile : his_width);
  const bool may_be_a_pipe =
      std::min(node.width, node.height) > his_width * 5 / 4 && fills_its_box(*node.look);
  return (is_a_tile || may_be_a_pipe) && !walkers_.contains(node.look->number) ? "other_brick"
                                                                               : "unknown";
}

void Things::note_the_mouse(bool has_clicked, int ms) {
  watches_for_a_shot_ms_ =
      has_clicked && has_met_a_flower_ ? slowest_shot_ms : std::max(watches_for_a_shot_ms_ - ms, 0);
}

// Of a node that is new.
bool Things::has_just_been_fired(const scene::Node& node,
                                 const std::optional<scene::Node>& mario) const {
  return watches_for_a_shot_ms_ > 0 && mario && node.opacity > 0 && node.width <= mario->width &&
         node.height < mario->height &&
         grown(outline_of(*mario), longest_stride / 2).overlaps(outline_of(node));
}

std::string_view Things::kind_of(const scene::Node& node, const scene::Scene& screen,
                                 const std::optional<scene::Node>& mario) {
  if (pasts_.size() > most_pasts) pasts_.clear();
  const scene::Look& look = *node.look;
  const auto [found, is_new] = pasts_.try_emplace(node.id, Past{named(look), look.number});
  Past& past = found->second;
  if (is_new && past.kind.empty() && has_just_been_fired(node, mario))
    past.kind = by_number_[look.number] = "bullet";
  const bool has_changed = std::exchange(past.look, look.number) != look.number;
  if (has_changed) past.kind = past.kind.empty() ? named(look) : after_a_change(look, past.kind);
  const std::string_view kind = past.kind;
  if (kind.empty()) return by_its_shape(node, screen);
  if (kind == "toxic_mushroom") {
    if (is_new || has_changed)
      past.is_dead = tells_of_death(look.file, known_->words) || is_squashed(look);
    if (past.is_dead || 5 * node.height <= 3 * node.width) return "scenery";
  }
  if (kind == "flag" && node.height > 4 * node.width) return "flag_pole";
  if (!is_solid_kind(kind)) return kind;
  if (node.width < smallest_brick && node.height < smallest_brick) return "scenery";
  const bool is_raised =
      known_->floor_top && kind == "floor_brick" && node.y < *known_->floor_top - 5;
  return is_raised ? "other_brick" : kind;
}

std::optional<sim::Entity> Things::entity_of(const scene::Node& node, std::string_view kind,
                                             Box place, const std::vector<Box>& solids,
                                             const Box& mario) {
  Past& past = pasts_[node.id];
  if (!is_solid_kind(kind) && !kind.starts_with("flag")) {
    const bool is_hidden = is_hidden_by(solids, place, past.hidden_at == place.y);
    past.hidden_at = is_hidden ? std::optional(place.y) : std::nullopt;
    if (is_hidden) return std::nullopt;
  }
  const std::optional<sim::Point> before = std::exchange(past.place, sim::Point{place.x, place.y});
  if (kind == "unknown" && !before) {
    const std::string_view item = item_in_name(sprite_name(*node.look), known_->words);
    if (!item.empty() && comes_out_of_a_box(place, solids, mario)) {
      kind = past.kind = by_number_[node.look->number] = item;
    } else if (item == "fire_flower") {
      kind = past.kind = "bonus";
    }
  }
  if (is_solid_kind(kind) && kind != "floor_brick") {
    // A platform that moves by itself is a bonus, whichever brick's picture it has.
    const int way = before ? std::abs(before->x - place.x) + std::abs(before->y - place.y) : 0;
    past.moves += way > 0 && way < 30 && !grown(mario, 200).overlaps(place);
    if (past.moves >= moves_of_a_platform) kind = "other_brick";
    // What is only shaped like a brick, and is too narrow for a platform, is something that walks.
    if (past.moves >= moves_of_a_platform && past.kind.empty() &&
        2 * place.width < 3 * place.height)
      walkers_.insert(node.look->number);
  }
  has_met_a_flower_ |= kind == "fire_flower" && grown(mario, 30).overlaps(place);
  if (kind.ends_with("mushroom")) past.footing.put_on_the_ground(place, solids);
  sim::Entity entity{node.id, std::string(kind), {place.x, place.y}, {place.width, place.height}};
  if (kind == "unknown" || kind == "other_brick")
    entity.attributes.set("sprite", sprite_name(*node.look));
  return entity;
}

}  // namespace grading::mario
