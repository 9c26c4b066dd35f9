#include "grading/assignments/mario/qt/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "grading/assignments/mario/rounds.hpp"
#include "sim/core/buttons.hpp"
#include "sim/core/text.hpp"

namespace grading::mario {
namespace {

using qt::Piece;
using Role = qt::Look::Role;

constexpr int player_id = 1 << 30;
constexpr int largest_thing = 260;
constexpr int smallest_brick = 20;

// Its picture may be as high as ever, with the upper part clear.
bool is_squashed(const Piece& piece) {
  const std::vector<std::uint32_t>& pixels = piece.look->pixels;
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

// And a walk, likewise.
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

void add_buttons(const qt::Screen& screen, sim::Observation& now) {
  for (std::size_t index = screen.pieces.size(); index-- > 0;) {
    const Piece* const piece = &screen.pieces[index];
    const bool is_button = piece->look->role == Role::button;
    if (!screen.has_in_sight(*piece) || (!is_button && piece->width > screen.size.x / 2)) continue;
    const Purpose purpose = purpose_of(*piece->look);
    if (purpose == Purpose::leave || (purpose == Purpose::none && !is_button)) continue;
    // Only a real button of that name is sure to be meant for a click.
    const sim::Button button{piece->id - player_id,
                             is_button && purpose == Purpose::restart ? "restart" : "start",
                             {{piece->x, piece->y}, {piece->width, piece->height}}};
    button.add_to(now, piece->look->text);
  }
}

void doubt_strangers(sim::Observation& now) {
  const sim::Entity* player = now.first("player");
  if (!player || now.fields.find("doubt")) return;
  for (const sim::Entity* thing : now.all("unknown")) {
    if (!grown(area_of(*player), 120).overlaps(area_of(*thing))) continue;
    now.fields.set("doubt", fmt::format("It is not known what {} is; a `sprites` hint can say.",
                                        sim::excerpt(thing->attributes.text("sprite"))));
    return;
  }
}

}  // namespace

std::string_view Reader::kind_of(const qt::Look& look) {
  if (look.number >= std::ssize(kinds_)) kinds_.resize(look.number + 1);
  std::optional<std::string_view>& kind = kinds_[look.number];
  if (!kind) kind = known_->kind_of(look);
  return *kind;
}

std::string_view Reader::kind_of(const Piece& piece, const qt::Screen& screen) {
  std::string_view kind = kind_of(*piece.look);
  const auto [found, is_new] =
      pasts_.try_emplace(piece.id, Past{kind, piece.look->number, piece.y});
  Past& past = found->second;
  const bool has_changed = std::exchange(past.look, piece.look->number) != piece.look->number;
  if (!is_new && !has_changed && !past.kind.empty()) kind = past.kind;
  if (has_changed && kind_in_name(piece.look->file).empty() && !past.kind.empty()) {
    // It is what it was, but for a brick that has been used up.
    const bool was_full = past.kind == "box_brick" || past.kind == "normal_brick";
    if (kind.empty() || kind == past.kind) kind = was_full ? "stone_brick" : past.kind;
  }
  past.kind = kind;
  if (kind == "toxic_mushroom") {
    if (is_new || has_changed)
      past.is_dead = tells_of_death(piece.look->file) || is_squashed(piece);
    if (past.is_dead || 2 * piece.height <= piece.width) return "scenery";
  }
  if (is_solid_kind(kind) && piece.width < smallest_brick && piece.height < smallest_brick) {
    return "scenery";
  }
  if (!kind.empty()) return kind;
  const bool is_backdrop = piece.height > largest_thing && piece.width > largest_thing;
  const bool is_in_top_bar = piece.y + piece.height < screen.size.y / 8;
  return is_backdrop || is_in_top_bar || name_of(*piece.look).empty() ? "scenery" : "unknown";
}

const Piece* Reader::find_player(const qt::Screen& screen) {
  const std::optional<Piece>& last = player_ ? player_ : known_->player;
  const Piece* best = nullptr;
  std::tuple<bool, bool, int> best_rank;
  for (const Piece& piece : screen.pieces) {
    if (!piece.is_art() || piece.height > largest_thing || doubles_.contains(piece.id)) continue;
    const std::string_view kind = kind_of(*piece.look);
    const bool is_the_same = player_ && piece.id == player_->id;
    const bool is_his_like = last && piece.width == last->width && piece.height == last->height &&
                             known_->player &&
                             name_of(*piece.look) == name_of(*known_->player->look);
    if (kind != "player" && !(kind.empty() && (is_the_same || is_his_like))) continue;
    if (piece.opacity == 0 && !is_the_same) continue;
    const std::tuple rank(
        piece.opacity > 0, is_the_same,
        last ? -std::abs(piece.x - last->x) - std::abs(piece.y - last->y) : piece.y);
    if (!best || rank > best_rank) {
      best = &piece;
      best_rank = rank;
    }
  }
  if (best && !player_) {
    for (const Piece& piece : screen.pieces) {
      if (piece.id != best->id && piece.opacity > 0 && kind_of(*piece.look) == "player") {
        doubles_.insert(piece.id);
      }
    }
  }
  if (best) player_ = *best;
  return best;
}

void Reader::add_player(const Piece& piece, const std::vector<Box>& solids, sim::Observation& now) {
  // Frames of an animation differ a little in size, and that is not growth.
  const int change = std::abs(piece.height - player_size_.y) * 100;
  if (change > player_size_.y * (player_past_.was_standing ? 12 : 25)) {
    player_size_ = {piece.width, piece.height};
  }
  const sim::Point place = camera_.corner() + sim::Point{piece.x, piece.y};
  Box body{place.x, place.y, player_size_.x, player_size_.y};
  const int fallen = place.y - std::exchange(player_past_.y, place.y);
  player_past_.was_standing =
      put_on_the_ground(body, solids, fallen, player_past_.was_standing) || fallen == 0;
  push_out_of_walls(body, solids);
  add(now, player_id, "player", body);
}

void Reader::read_counters(const std::vector<Caption>& captions, int hearts) {
  sim::Fields found;
  for (const Caption& caption : captions) {
    for (const std::string_view heart : {"♥", "❤"}) {
      for (auto at = caption.text.find(heart); at != heart.npos;
           at = caption.text.find(heart, at + 1)) {
        ++hearts;
      }
    }
    for (const auto& [field, value] : counters_in(caption.text)) {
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
  has_stale_counter_ = std::ranges::any_of(
      counters_, [&](const sim::Field& counter) { return !found.find(counter.name); });
}

sim::Observation Reader::read(const qt::Screen& screen, int ms) {
  const Piece* player = find_player(screen);
  const std::vector<Caption> captions = captions_on(screen);
  std::vector<std::pair<const Piece*, std::string_view>> things;
  std::vector<Camera::Landmark> landmarks;
  int hearts = 0;
  for (const Piece& piece : screen.pieces) {
    if (!piece.is_art() || &piece == player ||
        std::ranges::count(captions, piece.id, &Caption::icon) > 0) {
      continue;
    }
    const std::string_view kind = kind_of(piece, screen);
    // What has been used up is often moved out of the window, and not removed.
    const bool is_in_reach =
        piece.y < screen.size.y && (is_solid_kind(kind) || piece.y + piece.height > 0);
    if (!is_in_reach || (piece.opacity == 0 && kind != "invisible_brick")) continue;
    hearts += kind == "heart" && piece.x + piece.width > 0 && piece.x < screen.size.x &&
              piece.opacity > 50;
    hearts_scroll_ |= kind == "heart" && piece.x < -piece.width / 4 && piece.x > -piece.width;
    if (kind == "heart" || kind == "scenery" || kind == "player") continue;
    things.emplace_back(&piece, kind);
    if (is_solid_kind(kind)) landmarks.push_back({&piece, kind == "floor_brick"});
  }
  if (player_) camera_.follow(screen, landmarks, player);

  const auto box_of = [&](const Piece& piece) {
    const sim::Point place = camera_.place_of(piece);
    return Box{place.x, place.y, piece.width, piece.height};
  };
  std::vector<Box> solids;
  solids.reserve(landmarks.size());
  for (const Camera::Landmark& landmark : landmarks) solids.push_back(box_of(*landmark.piece));
  sim::Observation now;
  now.entities.reserve(things.size() + 1);
  for (const auto& [piece, kind] : things) {
    Box box = box_of(*piece);
    if (!is_solid_kind(kind) && !kind.starts_with("flag")) {
      std::optional<int>& hidden_at = pasts_[piece->id].hidden_at;
      hidden_at =
          is_hidden_by(solids, box, hidden_at == box.y) ? std::optional(box.y) : std::nullopt;
      if (hidden_at) continue;
    }
    if (kind.ends_with("mushroom")) {
      Past& past = pasts_[piece->id];
      past.was_standing =
          put_on_the_ground(box, solids, box.y - std::exchange(past.y, box.y), past.was_standing);
    }
    sim::Entity& entity = add(now, piece->id, kind, box);
    if (kind == "unknown") entity.attributes.set("sprite", name_of(*piece->look));
  }
  if (player) add_player(*player, solids, now);

  // A page that tells the result has no hearts, and may have other numbers.
  if (player && (player->opacity > 0 || hearts > 0 || !counts_hearts_))
    read_counters(captions, hearts);
  now.fields = counters_;
  now.fields.set("camera_x", camera_.corner().x);
  now.fields.set("camera_y", camera_.corner().y);
  now.fields.set("view_width", screen.size.x);
  referee_.rule_on(now, screen, captions, player_ && tells_of_death(player_->look->file), ms);
  if (!referee_.is_playing() || !player_) add_buttons(screen, now);
  if (has_stale_counter_ && referee_.is_playing()) {
    now.fields.set("doubt", "The score or the HP is out of sight.");
  }
  doubt_strangers(now);
  if (!known_->obstacle.empty()) now.fields.set("doubt", known_->obstacle);
  if (pasts_.size() > 20'000) pasts_.clear();
  return now;
}

}  // namespace grading::mario
