#include "grading/assignments/bomberman/reader/watcher.hpp"

#include <algorithm>

#include "grading/scene/pixels.hpp"
#include "sim/core/hasher.hpp"

namespace grading::bomberman {
namespace {

constexpr int long_ago_ms = 1 << 20;
constexpr int longest_drop_ms = 2'500;  // From the space bar until the bomb shows.
constexpr int shortest_fuse_ms = 700;
constexpr int longest_burn_ms = 1'200;  // From a bomb's going until a new look is no flame.
constexpr int dying_ms = 700;           // While a new look where a mob was may be its corpse.
constexpr int settling_ms = 300;        // Until an item keeps its look, however it is animated.
constexpr int same_thing = 45;          // How far apart the parts of one may lie.

template <class Predicate>
bool any_in(const std::vector<const Piece*>& pieces, Predicate predicate) {
  return std::ranges::any_of(pieces, predicate);
}

std::string names_of(const scene::Node& node) {
  const scene::Look& look = *node.look;
  const std::string_view file = look.file.starts_with('#') ? "" : reading::stem_of(look.file);
  return reading::spaced(std::string(file) + ' ' + look.text + ' ' + node.name + ' ' +
                         (look.has_stock_type ? "" : look.type));
}

}  // namespace

Watcher::Watcher(std::shared_ptr<const Tryout> tryout)
    : tryout_(std::move(tryout)),
      grid_(tryout_->grid),
      legend_(tryout_->legend),
      cells_(grid_.count()) {}

void Watcher::note_space() {
  if (!player_) return;
  // A player who slides may be in either of two cells.
  for (const Point way : ways) {
    const Point cell = cell_of(*player_ + way * 40);
    if (grid_.has(cell) && at(cell).asked_ms < 0) edit(cell).asked_ms = 0;
  }
}

void Watcher::follow(const scene::Scene& scene, int ms) {
  is_new_stage_ = false;
  follow_board(scene);
  Pieces pieces = pieces_on(scene, grid_, *tryout_->tokens);
  const auto blocks = std::ranges::count_if(pieces, [&](const Piece& piece) {
    return kind_of(&piece) == Kind::block && !piece.node->is_covered;
  });
  is_hidden_ = 2 * blocks < tryout_->blocks;
  if (is_hidden_) return;
  age(ms);
  set_icons_apart(pieces);
  Loose loose = take_walls(pieces);
  take_blinking_bombs(loose);
  learn_flames(loose);
  take_mobs(loose, ms);
  take_player(loose, ms);
  learn_bombs(loose);
  take_bombs_and_flames(loose);
  take_items(loose, ms);
  before_.clear();
  for (const Cell& cell : cells_) before_.push_back(cell.things);
}

bool Watcher::is_new(const Piece* piece) const {
  return piece->size == Piece::Size::usual && kind_of(piece) == Kind::unknown;
}

bool Watcher::lay_there(const Piece* piece) const {
  return std::ranges::count(strangers_, std::pair(piece->token, piece->spot)) > 0;
}

bool Watcher::had(Point cell, Things things) const {
  return !before_.empty() && grid_.has(cell) && (before_[grid_.index_of(cell)] & things) != 0;
}

// A line of text that comes or grows may push the board aside.
void Watcher::follow_board(const scene::Scene& scene) {
  const Point shift =
      corner_of_blocks(scene, *tryout_).value_or(tryout_->first_block) - tryout_->first_block;
  grid_.across.first = tryout_->grid.across.first + shift.x;
  grid_.down.first = tryout_->grid.down.first + shift.y;
}

void Watcher::age(int ms) {
  const auto older = [ms](int& age) { age = std::min(age + ms, long_ago_ms); };
  older(since_bomb_ms_);
  for (int index = 0; index < grid_.count(); ++index) {
    Cell& cell = cells_[index];
    const bool is_stood_in = player_ && cell_of(*player_) == grid_.cell_at(index);
    if (cell.asked_ms >= 0) older(cell.asked_ms);
    if (cell.asked_ms > longest_drop_ms && !is_stood_in) cell.asked_ms = -1;
    older(cell.since_mob_ms);
    older(cell.since_brick_ms);
    older(cell.bomb_token_ms);
    cell.bomb_ms = cell.things & thing::bomb ? cell.bomb_ms + ms : 0;
    if (cell.things & thing::bomb) since_bomb_ms_ = 0;
    cell.things = 0;
  }
}

// What a brick leaves may be drawn with the look of a bomb, a flame or anything else.
void Watcher::set_icons_apart(Pieces& pieces) const {
  const bool is_burning = std::ranges::any_of(pieces, [&](const Piece& piece) {
    const Cell& cell = at(piece.cell);
    return kind_of(&piece) == Kind::flame &&
           (!cell.may_hold_item || cell.has_gone_off || had(piece.cell, thing::bomb) ||
            piece.size == Piece::Size::large);
  });
  for (Piece& piece : pieces) {
    const Cell& cell = at(piece.cell);
    if (!cell.may_hold_item || piece.size != Piece::Size::usual || before_.empty()) continue;
    const Kind kind = kind_of(&piece);
    const bool is_fresh = had(piece.cell, thing::brick | thing::flame) && !piece.node->is_covered;
    const bool is_icon = kind == Kind::bomb    ? !had(piece.cell, thing::bomb) && cell.asked_ms < 0
                         : kind == Kind::flame ? !is_burning && since_bomb_ms_ > 300
                         : kind == Kind::mob   ? is_fresh && !mobs_.has_near(piece.spot, 160)
                                               : kind == Kind::player && is_fresh && player_ &&
                                                   apart(*player_, piece.spot) > 160;
    if (is_icon ||
        std::ranges::count(strangers_, std::pair(as_icon(piece.token), piece.spot)) > 0) {
      piece.token = as_icon(piece.token);
    }
  }
}

// Gives what is not under a wall, or painted over with floor.
Watcher::Loose Watcher::take_walls(const Pieces& pieces) {
  std::vector<const Piece*> grounds(cells_.size());
  for (const Piece& piece : pieces) {
    const Kind kind = kind_of(&piece);
    Things& things = edit(piece.cell).things;
    if (kind == Kind::floor && piece.fills_its_cell()) {
      things = 0;
    } else if (kind == Kind::block || kind == Kind::brick) {
      things |= kind == Kind::block ? thing::block : thing::brick;
    } else {
      continue;
    }
    grounds[grid_.index_of(piece.cell)] = &piece;
  }
  int new_bricks = 0;
  for (int index = 0; index < grid_.count() && !before_.empty(); ++index) {
    new_bricks += cells_[index].things & ~before_[index] & thing::brick ? 1 : 0;
  }
  is_new_stage_ = new_bricks >= 3;
  if (is_new_stage_) {
    for (Cell& cell : cells_) cell = {cell.things};
    before_.clear();
    mobs_.forget();
  }
  for (Cell& cell : cells_) {
    if (cell.things & thing::brick)
      std::tie(cell.may_hold_item, cell.since_brick_ms) = std::pair(true, 0);
  }

  Loose loose;
  for (const Piece& piece : pieces) {
    const Kind kind = kind_of(&piece);
    if (kind == Kind::floor || kind == Kind::block || kind == Kind::brick) continue;
    const Things wall = at(piece.cell).things & thing::wall;
    const bool is_beneath = &piece < grounds[grid_.index_of(piece.cell)];
    const bool walks = kind == Kind::mob || kind == Kind::player;
    if (piece.size == Piece::Size::large ||
        (is_beneath ? walks && wall != 0 : walks || wall == 0 || kind == Kind::flame)) {
      loose.push_back(&piece);
    } else if (!is_beneath && wall == thing::brick && before_.empty() && is_new(&piece)) {
      shows_what_bricks_hide_ = true;
    }
  }
  return loose;
}

// A bomb may flash in the colour of a mob, or of the player.
void Watcher::take_blinking_bombs(Loose& loose) {
  std::erase_if(loose, [&](const Piece* piece) {
    const Kind kind = kind_of(piece);
    const bool is_other =
        kind == Kind::mob ? !mobs_.has_near(piece->spot, 120)
                          : kind == Kind::player && player_ && apart(*player_, piece->spot) > 120;
    if (!is_other || !had(piece->cell, thing::bomb)) return false;
    edit(piece->cell).things |= thing::bomb;
    return true;
  });
}

// Whether it is in line with a bomb or with flames, or touches them by a corner.
bool Watcher::may_burn(Point cell) const {
  if (since_bomb_ms_ > longest_burn_ms) return false;
  for (int index = 0; index < std::ssize(before_); ++index) {
    if ((before_[index] & (thing::bomb | thing::flame)) == 0) continue;
    const Point gap = grid_.cell_at(index) - cell;
    if (gap.x == 0 || gap.y == 0 || apart(gap, {}) == 1) return true;
  }
  return false;
}

bool Watcher::is_lost_mob(const Piece* piece, const Loose& loose) const {
  return std::ranges::any_of(mobs_.all(), [&](const Walker& mob) {
    return apart(mob.spot, piece->spot) <= 110 && !any_in(loose, [&](const Piece* one) {
             return kind_of(one) == Kind::mob && apart(one->spot, mob.spot) <= 110;
           });
  });
}

void Watcher::learn_flames(const Loose& loose) {
  const bool shows_player = any_in(loose, [&](auto* one) { return kind_of(one) == Kind::player; });
  bool has_a_bomb_gone = false;
  for (int index = 0; index < grid_.count(); ++index) {
    has_a_bomb_gone |= cells_[index].bomb_ms > shortest_fuse_ms && !any_in(loose, [&](auto* one) {
                         return kind_of(one) == Kind::bomb && one->cell == grid_.cell_at(index);
                       });
  }
  for (const Piece* piece : loose) {
    const Cell& cell = at(piece->cell);
    if (kind_of(piece) != Kind::unknown || piece->size == Piece::Size::small) continue;
    if (lay_there(piece)) continue;
    if (piece->size == Piece::Size::large) {
      // One bar for a whole arm, or a whole row.
      const bool is_a_bar =
          std::min(piece->extent.x, piece->extent.y) <= 110 && piece->node->is_art();
      if (is_a_bar && may_burn(piece->cell)) legend_.learn(piece->token, Kind::flame);
      continue;
    }
    const bool may_be_player = !shows_player && player_ && apart(piece->spot, *player_) <= 110;
    const bool may_be_mob = cell.since_mob_ms < dying_ms || is_lost_mob(piece, loose);
    const bool may_be_bomb = had(piece->cell, thing::bomb) || cell.asked_ms >= 0;
    // A brick may leave an item, or rubble.
    const bool may_be_item =
        cell.may_hold_item &&
        (cell.item_ms > 0 || cell.item_look != 0 ||
         had(piece->cell, thing::brick | thing::mystery) || had(piece->cell, thing::flame));
    // No corpse or bomb comes to two cells at once, and the first bomb to go leaves flames.
    const bool is_surely_fire = has_a_bomb_gone && !had(piece->cell, thing::bomb) &&
                                (!has_seen_flames_ || any_in(loose, [&](auto* one) {
                                  return one->token == piece->token && one->cell != piece->cell;
                                }));
    const bool may_be_other = may_be_player || may_be_mob || may_be_bomb;
    const bool is_beside_it =
        std::ranges::any_of(ways, [&](Point way) { return had(piece->cell + way, thing::bomb); });
    if (!may_be_item && may_burn(piece->cell) &&
        (!may_be_other || (is_surely_fire && is_beside_it))) {
      legend_.learn(piece->token, Kind::flame);
    }
  }
}

void Watcher::take_mobs(Loose& loose, int ms) {
  const auto burns_near = [&](Spot spot) {
    return any_in(loose, [&](auto* one) {
      return kind_of(one) == Kind::flame && apart(one->spot, spot) < 130;
    });
  };
  for (const Piece* piece : loose) {
    if (!is_new(piece) || burns_near(piece->spot)) continue;
    if (lay_there(piece)) continue;
    if (player_ && apart(piece->spot, *player_) <= 130) continue;
    // It is a further look of a mob, or else a mob that had so far stood still.
    const bool has_moved = std::ranges::any_of(strangers_, [&](const auto& stranger) {
      const int moved = apart(stranger.second, piece->spot);
      return stranger.first == piece->token && moved > 8 && moved <= 110 &&
             !any_in(loose, [&](auto* one) {
               return one->token == piece->token && one->spot == stranger.second;
             });
    });
    const bool is_free = !had(piece->cell, thing::bomb | thing::brick | thing::flame);
    if (is_free &&
        (has_moved || (is_lost_mob(piece, loose) && !had(piece->cell, thing::mystery)))) {
      legend_.learn(piece->token, Kind::mob);
    }
  }
  std::vector<Walker> seen;
  for (auto part = loose.begin(); part != loose.end(); ++part) {
    const Piece& body = **part;
    if (kind_of(&body) != Kind::mob || seen.size() == 64) continue;
    sim::Hasher look;
    look.add(body.token);
    // A letter may be all that tells the types apart.
    for (auto trim = part + 1; trim != loose.end() && kind_of(*trim) == Kind::trim &&
                               apart((*trim)->spot, body.spot) < same_thing;
         ++trim) {
      if ((*trim)->size == Piece::Size::usual) look.add((*trim)->token);
    }
    seen.push_back({body.spot, static_cast<int>(look.value() % 0x3FFF'FFFF) + 1, body.node->id});
  }
  const bool has_moved = mobs_.follow(seen, ms);
  have_mobs_moved_ |= has_moved;
  mobs_still_ms_ = has_moved || !have_mobs_moved_ || seen.empty() ? 0 : mobs_still_ms_ + ms;
  for (const Walker& mob : mobs_.all()) {
    if (grid_.has(mob.cell)) edit(mob.cell).since_mob_ms = 0;
  }
  std::erase_if(loose, [&](const Piece* piece) { return kind_of(piece) == Kind::mob; });
}

void Watcher::take_player(Loose& loose, int ms) {
  const Piece* best = nullptr;
  int least = 0;
  for (const Piece* piece : loose) {
    const int moved = player_ ? apart(piece->spot - tryout_->player_offset, *player_) : 0;
    // Its lives may be shown on the border, by its own picture.
    const int oddness = at(piece->cell).things & thing::wall && moved > 110 ? 10'000 : 0;
    const bool is_known = kind_of(piece) == Kind::player;
    if (!is_known && !(is_new(piece) && player_ && moved <= 110 && !lay_there(piece))) continue;
    const int cost =
        is_known ? moved + oddness : 5'000 + moved + (piece->node->id == player_node_ ? 0 : 200);
    if (cost >= 10'000 && player_) continue;
    if (!best || cost <= least) std::tie(best, least) = std::pair(piece, cost);
  }
  if (!best) {
    player_missing_ms_ += ms;
    return;
  }
  const Spot spot = best->spot - tryout_->player_offset;
  // A look that has not moved may yet be that of a bomb that is drawn in the player's place.
  if (player_ && apart(spot, *player_) > 8 && !had(best->cell, thing::bomb | thing::mystery)) {
    legend_.learn(best->token, Kind::player);
  }
  player_ = spot;
  player_node_ = best->node->id;
  player_missing_ms_ = 0;
  std::erase(loose, best);
}

void Watcher::learn_bombs(const Loose& loose) {
  const auto burns_beside = [&](Point cell) {
    return any_in(loose, [&](const Piece* one) {
      return kind_of(one) == Kind::flame &&
             (one->size == Piece::Size::large || steps_between(one->cell, cell) <= 1);
    });
  };
  for (const Piece* piece : loose) {
    Cell& cell = edit(piece->cell);
    if (!is_new(piece) || lay_there(piece)) continue;
    const bool had_bomb = had(piece->cell, thing::bomb);
    if ((had_bomb || cell.has_gone_off) && burns_beside(piece->cell)) {
      legend_.learn(piece->token, Kind::flame);
    } else if (had_bomb || (cell.asked_ms >= 0 && !had(piece->cell, thing::flame))) {
      legend_.learn(piece->token, Kind::bomb);
      if (had_bomb) std::tie(cell.bomb_token, cell.bomb_token_ms) = std::pair(piece->token, 0);
    }
  }
}

void Watcher::light(const Piece& flame) {
  has_seen_flames_ = true;
  if (flame.size != Piece::Size::large) {
    edit(flame.cell).things |= thing::flame;
    return;
  }
  for (int index = 0; index < grid_.count(); ++index) {
    const Point pixel = grid_.pixel_of(grid_.cell_at(index));
    if (scene::pixel_at(*flame.node, pixel) >> 24 != 0) cells_[index].things |= thing::flame;
  }
}

void Watcher::take_bombs_and_flames(Loose& loose) {
  std::erase_if(loose, [&](const Piece* piece) {
    // The same plain colour may make a bar as well as a square.
    const Token usual =
        piece->token - static_cast<int>(piece->size) + static_cast<int>(Piece::Size::usual);
    const Kind kind = kind_of(piece);
    if (kind == Kind::flame ||
        (piece->size == Piece::Size::large && legend_[usual] == Kind::flame)) {
      light(*piece);
    }
    if (kind == Kind::bomb) edit(piece->cell).things |= thing::bomb;
    return kind != Kind::unknown && kind != Kind::trim;
  });
  for (int index = 0; index < grid_.count(); ++index) {
    Cell& cell = cells_[index];
    const Point place = grid_.cell_at(index);
    const auto burns = [&](Point way) { return (at(place + way).things & thing::flame) != 0; };
    const bool is_ringed = std::ranges::all_of(ways, [&](Point way) {
      return burns(way) || (at(place + way).things & thing::wall) || had(place + way, thing::brick);
    });
    const bool is_lit = std::ranges::any_of(ways, burns);
    if (had(place, thing::bomb) && is_lit && (is_ringed || !(cell.things & thing::bomb))) {
      // The middle of an explosion may show a moment before its arms.
      if (cell.bomb_token_ms <= 200 && is_ringed) legend_.correct(cell.bomb_token, Kind::flame);
      cell.has_gone_off = true;
    }
    cell.has_gone_off &= is_lit;
    // A game may go on showing a bomb amid its own flames.
    if (cell.has_gone_off && (cell.things & thing::bomb))
      cell.things ^= thing::bomb | (~cell.things & thing::flame);
    if ((cell.things & thing::bomb) && !had(place, thing::bomb)) {
      const bool was_under_player = player_ && cell_of(*player_) != place && cell.asked_ms > 0;
      cell.hidden_ms = was_under_player ? cell.asked_ms : 0;
      cell.bomb_token_ms = long_ago_ms;
    }
    if (cell.things & (thing::bomb | thing::flame)) cell.asked_ms = -1;
  }
}

void Watcher::take_items(const Loose& loose, int ms) {
  std::map<int, Loose> by_cell;
  strangers_.clear();
  for (const Piece* piece : loose) {
    if (kind_of(piece) == Kind::unknown) strangers_.emplace_back(piece->token, piece->spot);
    if (piece->size == Piece::Size::large) continue;
    const bool is_worn =
        (kind_of(piece) == Kind::trim || piece->size == Piece::Size::small) &&
        (mobs_.has_near(piece->spot, 60) || (player_ && apart(*player_, piece->spot) <= 60));
    if (!is_worn) by_cell[grid_.index_of(piece->cell)].push_back(piece);
  }
  for (const auto& [index, parts] : by_cell) {
    Cell& cell = cells_[index];
    const bool has_body = any_in(parts, [&](const Piece* part) {
      return is_new(part) && std::max(part->extent.x, part->extent.y) <= 130;
    });
    cell.may_hold_item |= before_.empty() && has_body;
    if (!cell.may_hold_item || (cell.things & (thing::wall | thing::bomb))) continue;
    // A key may be drawn with a few thin strokes, and so may the sparks of a flame.
    const bool is_alone =
        !(cell.things & thing::flame) && cell.since_mob_ms > 0 &&
        !(player_ && apart(*player_, grid_.cell_at(index) * whole_cell) < whole_cell);
    const bool has_strokes =
        is_alone &&
        std::ranges::none_of(ways,
                             [&, at = index](Point way) {
                               return had(grid_.cell_at(at) + way, thing::bomb | thing::flame);
                             }) &&
        any_in(parts, [&](auto* part) {
          return kind_of(part) == Kind::unknown && apart(part->spot, part->cell * whole_cell) < 35;
        });
    if (!has_body && !has_strokes) continue;
    const bool is_underfoot = player_ && apart(*player_, grid_.cell_at(index) * whole_cell) < 60;
    if (is_underfoot && cell.item_look == 0) continue;
    cell.things |= thing::mystery;
    // What shows at first may be the brick itself, burning or crumbling.
    if (cell.item_ms >= settling_ms && cell.since_brick_ms > crumble_ms) continue;
    sim::Hasher hash;
    std::string names;
    for (const Piece* part : parts) {
      if (part->size == Piece::Size::usual || !(cell.things & thing::flame)) hash.add(part->token);
      names += names_of(*part->node) + ' ';
    }
    const int look = static_cast<int>(hash.value() % 0x3FFF'FFFF) + 1;
    cell.item_ms = is_alone ? cell.item_ms + ms : 0;
    cell.item_look = look;
    cell.item_name = tryout_->words.meaning(names, "items");
  }
  // What was rubble, or has been taken, may give way to something else.
  for (int index = 0; index < grid_.count(); ++index) {
    Cell& cell = cells_[index];
    const bool is_in_view =
        cell.things == 0 && cell.since_mob_ms > 0 &&
        !(player_ && apart(*player_, grid_.cell_at(index) * whole_cell) < whole_cell);
    if (is_in_view) std::tie(cell.item_look, cell.item_ms) = std::pair(0, 0);
  }
}

}  // namespace grading::bomberman
