#include "sim/games/bomberman/level.hpp"

#include <fmt/core.h>

#include <vector>

#include "sim/core/drawings.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace sim::bomberman {
namespace {

// In the orders of Item and of Direction.
constexpr std::string_view hidden_items = "+RBKD";
constexpr std::string_view open_items = ".rbkd";
constexpr std::string_view mob_arrows = "<>^v";
constexpr std::string_view legend =
    "# (block), . (floor), + (brick), @ (player), k (key), d (door), r (range power-up), "
    "b (bomb power-up), K D R B (those behind a brick), s < > ^ v (straight-walk mob), "
    "w (random-walk mob)";

class StageReader {
 public:
  StageReader(const Drawing& drawing, std::string_view file) : drawing_(drawing), file_(file) {}

  Stage read() {
    const std::size_t width = drawing_.rows.front().size();
    if (width > longest_side || drawing_.rows.size() > longest_side) {
      fail(fmt::format("the level is {}x{}; the most is {}x{}", width, drawing_.rows.size(),
                       longest_side, longest_side));
    }
    stage_.size = {static_cast<int>(width), static_cast<int>(drawing_.rows.size())};
    for (; at_.y < stage_.size.y; ++at_.y) read_row(drawing_.rows[at_.y]);
    at_ = {};
    if (!has_player_) fail("the level has no player; add @");
    if (!has_key_) fail("the level has no key; add K or k");
    if (!has_door_) fail("the level has no door; add D or d");
    return stage_;
  }

 private:
  [[noreturn]] void fail(std::string_view message) const {
    throw InputError(file_, drawing_.first_line + at_.y, message);
  }

  void read_row(std::string_view row) {
    for (at_.x = 0; at_.x < stage_.size.x && at_.x < std::ssize(row); ++at_.x) {
      if (place(row[at_.x])) continue;
      std::string_view rest = row.substr(at_.x);
      fail(fmt::format("unknown symbol {} in column {}; choose from {}",
                       excerpt(take_character(rest)), at_.x + 1, legend));
    }
    if (std::ssize(row) != stage_.size.x) {
      fail(fmt::format("this row has {} cells, but the first has {}", row.size(), stage_.size.x));
    }
    if (at_.y == stage_.size.y - 1 && (at_.y == 0 || row.find_first_not_of('#') != row.npos)) {
      fail("the level ends here without a bottom row of #; a blank line or a comment ends a level");
    }
    for (at_.x = 0; at_.x < stage_.size.x; ++at_.x) {
      if (stage_.on_edge(at_) && stage_[at_].ground != Ground::block) {
        fail(fmt::format("column {} is on the level's edge, so it must be #", at_.x + 1));
      }
    }
  }

  bool place(char symbol) {
    if (symbol == '#') {
      stage_[at_].ground = Ground::block;
    } else if (symbol == '@') {
      claim(has_player_, "player");
      stage_.player = {at_};
    } else if (const auto hidden = hidden_items.find(symbol); hidden != hidden_items.npos) {
      place_item(Ground::brick, static_cast<Item>(hidden));
    } else if (const auto open = open_items.find(symbol); open != open_items.npos) {
      place_item(Ground::floor, static_cast<Item>(open));
    } else if (const auto arrow = mob_arrows.find(symbol); arrow != mob_arrows.npos) {
      Mob& mob = place_mob(MobType::straight);
      mob.facing = directions[arrow];
      mob.facing_given = true;
    } else if (symbol == 's' || symbol == 'w') {
      place_mob(symbol == 's' ? MobType::straight : MobType::random);
    } else {
      return false;
    }
    return true;
  }

  void place_item(Ground ground, Item item) {
    if (item == Item::key) claim(has_key_, "key");
    if (item == Item::door) claim(has_door_, "door");
    stage_[at_] = {ground, item};
  }

  Mob& place_mob(MobType type) {
    if (stage_.mob_count == most_mobs) fail(fmt::format("a level has at most {} mobs", most_mobs));
    return stage_.add_mob(at_, type);
  }

  void claim(bool& seen, std::string_view what) {
    if (seen) fail(fmt::format("a second {} in column {}; a level has one", what, at_.x + 1));
    seen = true;
  }

  const Drawing& drawing_;
  std::string_view file_;
  Stage stage_;
  Point at_;
  bool has_player_ = false;
  bool has_key_ = false;
  bool has_door_ = false;
};

Drawing trimmed_drawing(std::string_view text, std::string_view file, int number) {
  Drawing drawing = find_drawing(text, file, number, legend);
  for (std::string_view& row : drawing.rows) row = trimmed(row);
  return drawing;
}

}  // namespace

Level read_level(std::string_view bytes, std::string_view file, int number) {
  const std::string text = plain_text(bytes, file);
  const Drawing drawing = trimmed_drawing(text, file, number);
  StageReader(drawing, file).read();
  const std::string_view title = drawing.comments.empty() ? "" : drawing.comments.back();
  return {title.empty() ? fmt::format("Level {}", number) : std::string(title),
          joined(drawing.rows, "\n") + "\n"};
}

Stage stage_of(const Level& level) {
  const Drawing drawing = trimmed_drawing(level.text, "level", 1);
  return StageReader(drawing, "level").read();
}

}  // namespace sim::bomberman
