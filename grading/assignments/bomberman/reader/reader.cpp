#include "grading/assignments/bomberman/reader/reader.hpp"

#include <set>

#include "grading/assignments/bomberman/reader/ending.hpp"
#include "grading/reading/window_reader.hpp"
#include "grading/scene/pixels.hpp"
#include "sim/games/bomberman/directions.hpp"

namespace grading::bomberman {
namespace {

using sim::bomberman::space_key;

// As Windows repeats a key that is held.
constexpr int repeat_delay_ms = 500;
constexpr int player_id = 1;
constexpr int first_mob_id = 1'000'000;

sim::Entity& add_at(sim::Observation& seen, int id, std::string_view kind, Point cell) {
  return seen.add(id, kind, {cell.x, cell.y}, {1, 1});
}

void add_item(sim::Observation& seen, int id, Point at, const Watcher::Cell& cell) {
  const std::string_view name = cell.item_name;
  sim::Fields& attributes =
      add_at(seen, id, name == "key" || name == "door" ? name : "power_up", at).attributes;
  attributes.set("look", cell.item_look);
  if (name == "range" || name == "other") attributes.set("type", std::string(name));
  if (name == "bombs") attributes.set("type", std::string("bomb"));
}

class BombermanReader final : public reading::WindowReader {
 public:
  explicit BombermanReader(const std::shared_ptr<const Tryout>& tryout)
      : WindowReader(tryout->window, tryout->way), tryout_(tryout), watcher_(tryout) {}

  std::unique_ptr<Reader> fork() const override { return std::make_unique<BombermanReader>(*this); }

 private:
  scene::Events press(sim::KeySet keys, bool begins_frame) override {
    scene::Events events;
    for (int key = 0; key <= 5; ++key) {
      const sim::KeySet bit = sim::key_bit(key);
      const std::string name(bit < space_key    ? tryout_->keys[key]
                             : bit == space_key ? "space"
                                                : "r");
      if ((keys ^ held_) & bit) {
        events.push_back(scene::Event::key(name, (keys & bit) != 0));
      } else if ((keys & bit) && begins_frame && held_ms_ >= repeat_delay_ms) {
        events.push_back({scene::Event::Kind::key_repeat, name});
      }
    }
    if (keys & ~held_ & space_key) watcher_.note_space();
    if (std::exchange(held_, keys) != keys) held_ms_ = 0;
    return events;
  }

  Reading read_window(const scene::Scene& scene, int ms) override {
    Reading now{.doubts = tryout_->doubts};
    if (watcher_.grid().count() == 0) return now;
    held_ms_ += ms;
    const bool is_interrupted =
        (scene.has_dialog && !tryout_->is_in_dialog) ||
        (!scene.nodes.empty() && scene.nodes.back().pane > watcher_.grid().pane);
    const sim::KeySet arrow = held_ & (space_key - 1);
    watcher_.follow(scene, ms);
    ending_.follow(scene, watcher_, tryout_->words, arrow == 0 ? Point{} : way_for(arrow), ms);
    if (is_interrupted && !is_mouse_down()) dismiss_next(scene, tryout_->words);
    // A stage's ending is shown on its own board, even if the next has been dealt.
    if (ending_.status() == sim::Status::playing) is_board_kept_ = false;
    is_board_kept_ |= watcher_.is_new_stage() && ending_.status() != sim::Status::playing;
    if (!is_board_kept_) board_ = board_now();
    now.seen = board_;
    now.seen.status = ending_.status();
    if (tryout_->keys != arrow_keys)
      now.seen.fields.set(other_keys_field, std::string("W, A, S and D"));
    now.seen.fields.set(timer_field, scene.shortest_timer_ms);
    if (now.seen.status == sim::Status::playing && (is_interrupted || watcher_.is_hidden())) {
      now.doubts.push_back({"Something lay over the board, or in its place."});
    }
    if (watcher_.shows_what_bricks_hide()) {
      now.doubts.push_back(
          {"Something showed on a brick from the start.", std::string(the_hiding), true});
    }
    if (may_hide_a_bomb(scene)) {
      now.doubts.push_back({"Space changed what shows in the player's cell, which may be a bomb."});
    }
    return now;
  }

  // A game may show the player and its bomb as one picture, and the bomb may then go unread.
  bool may_hide_a_bomb(const scene::Scene& scene) {
    has_seen_a_bomb_ |= board_.first("bomb") != nullptr;
    const std::optional<Spot>& player = watcher_.player();
    if (has_seen_a_bomb_ || !player) return false;
    const sim::Point middle = watcher_.grid().pixel_of(cell_of(*player));
    bool has_new_look = false;
    for (const scene::Node& node : scene.nodes) {
      if (!scene.shows(node) || scene::pixel_at(node, middle) >> 24 == 0) continue;
      if (!(held_ & space_key)) players_looks_.insert(node.look->number);
      has_new_look |= !players_looks_.contains(node.look->number);
    }
    return has_new_look;
  }

  bool accepts_end(Reading& last) override {
    if (!ending_.accepts_close()) return false;
    last.seen.status = ending_.status();
    return true;
  }

  sim::Observation board_now() const {
    sim::Observation seen;
    const Grid& grid = watcher_.grid();
    seen.fields.set("columns", grid.size.x);
    seen.fields.set("rows", grid.size.y);
    seen.entities.reserve(board_.entities.size() + 8);
    for (int index = 0; index < grid.count(); ++index) add_cell(seen, index);
    for (const Walker& mob : watcher_.mobs().all()) {
      sim::Fields& attributes = add_at(seen, first_mob_id + mob.id, "mob", mob.cell).attributes;
      attributes.set("look", mob.look);
      for (const auto direction : sim::bomberman::directions) {
        if (offset_of(direction) == mob.facing)
          attributes.set("facing", std::string(name_of(direction)));
      }
    }
    if (const std::optional<Spot>& player = watcher_.player()) {
      const Point cell = cell_of(*player);
      sim::Fields& attributes = add_at(seen, player_id, "player", cell).attributes;
      attributes.set("off_x", player->x - cell.x * whole_cell);
      attributes.set("off_y", player->y - cell.y * whole_cell);
    }
    return seen;
  }

  void add_cell(sim::Observation& seen, int index) const {
    const Point at = watcher_.grid().cell_at(index);
    const Watcher::Cell& cell = watcher_.at(at);
    const int id = 8 * (index + 1);
    if (cell.things & thing::block) add_at(seen, id, "block", at);
    if (cell.things & thing::brick) add_at(seen, id + 1, "brick", at);
    if (cell.things & thing::mystery) add_item(seen, id + 2, at, cell);
    if (cell.things & thing::bomb) {
      sim::Entity& bomb = add_at(seen, id + 3, "bomb", at);
      if (cell.hidden_ms > 0) bomb.attributes.set("hidden_ms", cell.hidden_ms);
    }
    if (cell.things & thing::flame) add_at(seen, id + 4, "flame", at);
  }

  std::shared_ptr<const Tryout> tryout_;
  Watcher watcher_;
  Ending ending_;
  sim::Observation board_;
  bool is_board_kept_ = false;
  bool has_seen_a_bomb_ = false;
  std::set<int> players_looks_;  // All that has shown in its cell while Space was up.
  sim::KeySet held_ = 0;
  int held_ms_ = 0;
};

// Mobs that walk show whether a game repeats.
Recordings watch_for_a_moment(Lab& lab) {
  Play play = lab.start();
  play.wait(1'500);
  return {play};
}

}  // namespace

ReaderSpec reader_spec() {
  return {
      .make = [](const scene::Launch& launch, const sim::Fields& hints) -> std::unique_ptr<Reader> {
        return std::make_unique<BombermanReader>(
            std::make_shared<const Tryout>(try_out(launch, hints)));
      },
      .hints = reading::window_hints(word_files()),
      .sample = watch_for_a_moment};
}

}  // namespace grading::bomberman
