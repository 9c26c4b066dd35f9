#include "grading/assignments/mario/reader/level_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "grading/assignments/mario/rounds.hpp"
#include "sim/core/buttons.hpp"
#include "sim/core/text.hpp"

namespace grading::mario {
namespace {

using scene::Node;
using Role = scene::Look::Role;

constexpr int player_id = 1 << 30;
constexpr int largest_thing = 260;
constexpr int smallest_brick = 20;

// Its picture may be as high as ever, with the upper part clear.
bool is_squashed(const Node& node) {
  const std::vector<std::uint32_t>& pixels = node.look->pixels;
  const auto clear =
      std::ranges::find_if(pixels, [](auto pixel) { return pixel >> 31; }) - pixels.begin();
  return 5 * clear > 2 * std::ssize(pixels);
}

// Games keep a box's item behind the box until it is opened. A brick that bounces bares it a
// little.
bool is_hidden_by(const std::vector<Box>& solids, const Box& item, bool has_lain_hidden) {
  return std::ranges::any_of(solids, [&](const Box& solid) {
    if (has_lain_hidden) return solid.overlaps(item);
    return 4 * solid.shared_width(item) >= 3 * std::min(item.width, solid.width) &&
           4 * shared_height(solid, item) >= 3 * item.height;
  });
}

// Most games stop a fall wherever it happens to be, some way into the ground. Says whether it
// stands.
bool put_on_the_ground(Box& body, const std::vector<Box>& solids, int fallen, bool was_standing) {
  const Box* ground = nullptr;
  for (const Box& solid : solids) {
    const int depth = body.bottom() - solid.y;
    const int shared = solid.shared_width(body);
    if (shared <= 0 || 20 * depth > 9 * body.height || depth < (fallen == 0 ? -4 : 0)) continue;
    const bool is_over_it = 5 * shared >= 2 * std::min(body.width, solid.width);
    const bool rests = fallen == 0 || (was_standing && fallen < 0);
    const bool is_shallow = 5 * depth <= body.height;
    if ((is_shallow ? is_over_it || rests : is_over_it && rests && was_standing) &&
        (!ground || shared > ground->shared_width(body))) {
      ground = &solid;
    }
  }
  if (ground) body.y = ground->y - body.height;
  return ground != nullptr;
}

// Most games also stop a walk some way into a wall.
void push_out_of_walls(Box& body, const std::vector<Box>& solids) {
  for (const Box& solid : solids) {
    const int shared = solid.shared_width(body);
    if (shared <= 0 || 3 * shared > body.width || 3 * shared_height(solid, body) <= body.height)
      continue;
    body.x += body.centre_x() < solid.centre_x() ? -shared : shared;
  }
}

sim::Entity& add(sim::Observation& now, int id, std::string_view kind, const Box& box) {
  return now.add(id, kind, {box.x, box.y}, {box.width, box.height});
}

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

void doubt_strangers(Reading& now) {
  const sim::Entity* player = now.seen.first("player");
  for (const sim::Entity* thing : now.seen.all("unknown")) {
    if (!player || !grown(area_of(*player), 120).overlaps(area_of(*thing))) continue;
    now.doubts.push_back({fmt::format("It is not known what {} is; a `sprites` hint can say.",
                                      sim::excerpt(thing->attributes.text("sprite")))});
    return;
  }
}

}  // namespace

std::string_view LevelReader::kind_of(const scene::Look& look) {
  if (look.number >= std::ssize(kinds_)) kinds_.resize(look.number + 1);
  std::optional<std::string_view>& kind = kinds_[look.number];
  if (!kind) kind = known_->kind_of(look);
  return *kind;
}

std::string_view LevelReader::kind_of(const Node& node, const scene::Scene& screen) {
  std::string_view kind = kind_of(*node.look);
  const auto [found, is_new] = pasts_.try_emplace(node.id, Past{kind, node.look->number, node.y});
  Past& past = found->second;
  const bool has_changed = std::exchange(past.look, node.look->number) != node.look->number;
  if (!is_new && !has_changed && !past.kind.empty()) kind = past.kind;
  if (has_changed && kind_in_name(node.look->file, known_->words).empty() && !past.kind.empty()) {
    // It is what it was, but for a brick that has been used up.
    const bool was_full = past.kind == "box_brick" || past.kind == "normal_brick";
    if (kind.empty() || kind == past.kind) kind = was_full ? "stone_brick" : past.kind;
  }
  past.kind = kind;
  if (kind == "toxic_mushroom") {
    if (is_new || has_changed)
      past.is_dead = tells_of_death(node.look->file, known_->words) || is_squashed(node);
    if (past.is_dead || 2 * node.height <= node.width) return "scenery";
  }
  if (is_solid_kind(kind) && node.width < smallest_brick && node.height < smallest_brick) {
    return "scenery";
  }
  if (!kind.empty()) return kind;
  const bool is_backdrop = node.height > largest_thing && node.width > largest_thing;
  const bool is_in_top_bar = node.y + node.height < screen.size.y / 8;
  return is_backdrop || is_in_top_bar || node.look->name().empty() ? "scenery" : "unknown";
}

const Node* LevelReader::find_player(const scene::Scene& screen) {
  const std::optional<Node>& last = player_ ? player_ : known_->player;
  const Node* best = nullptr;
  std::tuple<bool, bool, int> best_rank;
  for (const Node& node : screen.nodes) {
    if (!node.is_art() || node.height > largest_thing || doubles_.contains(node.id)) continue;
    const std::string_view kind = kind_of(*node.look);
    const bool is_the_same = player_ && node.id == player_->id;
    const bool is_his_like = last && node.width == last->width && node.height == last->height &&
                             known_->player && node.look->name() == known_->player->look->name();
    if (kind != "player" && !(kind.empty() && (is_the_same || is_his_like))) continue;
    if (node.opacity == 0 && !is_the_same) continue;
    const std::tuple rank(node.opacity > 0, is_the_same,
                          last ? -std::abs(node.x - last->x) - std::abs(node.y - last->y) : node.y);
    if (!best || rank > best_rank) {
      best = &node;
      best_rank = rank;
    }
  }
  if (best && !player_) {
    for (const Node& node : screen.nodes) {
      if (node.id != best->id && node.opacity > 0 && kind_of(*node.look) == "player") {
        doubles_.insert(node.id);
      }
    }
  }
  if (best) player_ = *best;
  return best;
}

void LevelReader::add_player(const Node& node, const std::vector<Box>& solids,
                             sim::Observation& now) {
  // Frames of an animation differ a little in size, and that is not growth.
  const int change = std::abs(node.height - player_size_.y) * 100;
  if (change > player_size_.y * (player_past_.was_standing ? 12 : 25)) {
    player_size_ = {node.width, node.height};
  }
  const sim::Point place = camera_.corner() + sim::Point{node.x, node.y};
  Box body{place.x, place.y, player_size_.x, player_size_.y};
  const int fallen = place.y - std::exchange(player_past_.y, place.y);
  player_past_.was_standing =
      put_on_the_ground(body, solids, fallen, player_past_.was_standing) || fallen == 0;
  push_out_of_walls(body, solids);
  add(now, player_id, "player", body);
}

void LevelReader::read_counters(const std::vector<Caption>& captions, int hearts) {
  sim::Fields found;
  for (const Caption& caption : captions) {
    for (const std::string_view heart : {"♥", "❤"}) {
      for (auto at = caption.text.find(heart); at != heart.npos;
           at = caption.text.find(heart, at + 1)) {
        ++hearts;
      }
    }
    for (const auto& [field, value] : counters_in(caption.text, known_->words)) {
      if (!found.find(field)) found.set(field, value);
    }
  }
  if (!found.find("coins") && found.find("score")) found.set("coins", found.number("score"));
  // A lone heart may be a label.
  counts_hearts_ |= hearts > 1;
  if (!found.find("hp") && counts_hearts_ && !hearts_scroll_) found.set("hp", hearts);
  // Some games show the bullets only while there are any.
  if (!found.find("bullets") && counters_.find("bullets")) found.set("bullets", 0);
  for (const char* field : {"coins", "hp", "bullets"}) {
    if (const sim::Value* value = found.find(field)) counters_.set(field, *value);
  }
  stale_counters_.clear();
  for (const sim::Field& counter : counters_) {
    if (!found.find(counter.name)) stale_counters_.push_back(counter.name);
  }
}

Reading LevelReader::read(const scene::Scene& screen, int ms) {
  const Node* player = find_player(screen);
  const std::vector<Caption> captions =
      captions_on(screen, known_->words, [&](const scene::Look& icon) {
        const std::string_view kind = kind_in_name(icon.name(), known_->words);
        return kind == "coin" || kind == "heart" || kind == "bullet" ? kind : "";
      });
  std::vector<std::pair<const Node*, std::string_view>> things;
  std::vector<Camera::Landmark> landmarks;
  int hearts = 0;
  for (const Node& node : screen.nodes) {
    if (!node.is_art() || &node == player ||
        std::ranges::count(captions, node.id, &Caption::icon) > 0) {
      continue;
    }
    const std::string_view kind = kind_of(node, screen);
    // What has been used up is often moved out of the window, and not removed.
    const bool is_in_reach =
        node.y < screen.size.y && (is_solid_kind(kind) || node.y + node.height > 0);
    if (!is_in_reach || (node.opacity == 0 && kind != "invisible_brick")) continue;
    hearts +=
        kind == "heart" && node.x + node.width > 0 && node.x < screen.size.x && node.opacity > 50;
    hearts_scroll_ |= kind == "heart" && node.x < -node.width / 4 && node.x > -node.width;
    if (kind == "heart" || kind == "scenery" || kind == "player") continue;
    things.emplace_back(&node, kind);
    if (is_solid_kind(kind)) landmarks.push_back({&node, kind == "floor_brick"});
  }
  if (player_) camera_.follow(screen, landmarks, player);

  const auto box_of = [&](const Node& node) {
    const sim::Point place = camera_.place_of(node);
    return Box{place.x, place.y, node.width, node.height};
  };
  std::vector<Box> solids;
  solids.reserve(landmarks.size());
  for (const Camera::Landmark& landmark : landmarks) solids.push_back(box_of(*landmark.node));
  Reading reading;
  sim::Observation& now = reading.seen;
  now.entities.reserve(things.size() + 1);
  for (const auto& [node, kind] : things) {
    Box box = box_of(*node);
    if (!is_solid_kind(kind) && !kind.starts_with("flag")) {
      std::optional<int>& hidden_at = pasts_[node->id].hidden_at;
      hidden_at =
          is_hidden_by(solids, box, hidden_at == box.y) ? std::optional(box.y) : std::nullopt;
      if (hidden_at) continue;
    }
    if (kind.ends_with("mushroom")) {
      Past& past = pasts_[node->id];
      past.was_standing =
          put_on_the_ground(box, solids, box.y - std::exchange(past.y, box.y), past.was_standing);
    }
    sim::Entity& entity = add(now, node->id, kind, box);
    if (kind == "unknown") entity.attributes.set("sprite", node->look->name());
  }
  if (player) add_player(*player, solids, now);

  // A page that tells the result has no hearts, and may have other numbers.
  if (player && (player->opacity > 0 || hearts > 0 || !counts_hearts_))
    read_counters(captions, hearts);
  now.fields = counters_;
  now.fields.set("camera_x", camera_.corner().x);
  now.fields.set("camera_y", camera_.corner().y);
  now.fields.set("view_width", screen.size.x);
  referee_.rule_on(reading, screen, captions,
                   player_ && tells_of_death(player_->look->file, known_->words), ms);
  if (!referee_.is_playing() || !player_) add_buttons(screen, known_->words, now);
  if (referee_.is_playing()) {
    for (const std::string& counter : stale_counters_) {
      reading.doubts.insert(reading.doubts.begin(),
                            {"The score or the HP is out of sight.", counter});
    }
  }
  doubt_strangers(reading);
  if (!known_->obstacle.empty()) reading.doubts.insert(reading.doubts.begin(), {known_->obstacle});
  if (pasts_.size() > 20'000) pasts_.clear();
  return reading;
}

}  // namespace grading::mario
