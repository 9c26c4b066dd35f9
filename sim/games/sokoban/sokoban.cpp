#include "sim/games/sokoban/sokoban.hpp"

#include <algorithm>
#include <bit>

#include "sim/core/text.hpp"

namespace sim::sokoban {
namespace {

constexpr int left = direction_of('l');
constexpr int right = direction_of('r');
constexpr int up = direction_of('u');
constexpr int down = direction_of('d');

std::vector<Stage> stages_for(const Setup& setup) {
  if (setup.level) return {stage_of(*setup.level)};
  return own_stages({setup.settings["board_width"], setup.settings["board_height"]});
}

}  // namespace

Sokoban::Sokoban(const Setup& setup)
    : stages_(std::make_shared<const std::vector<Stage>>(stages_for(setup))),
      lockout_(info().ticks_in(setup.settings["lockout_ms"])),
      most_boxes_(setup.settings["max_boxes"]),
      set_(setup.level ? Set::file : Set::classic),
      boxes_(std::min(setup.settings["start_boxes"], most_boxes_)),
      board_(std::get<Board>(stages_->front().start)),
      records_(stages_->size()) {
  if (set_ == Set::file) start();
}

void Sokoban::step(const Input& input) {
  if (!input.data.empty()) take_records(input.data);
  const Scene scene = scene_;
  for (KeySet keys = input.keys & (key_bit(boot_key + 1) - 1); keys != 0; keys &= keys - 1) {
    const int key = std::countr_zero(keys);
    if (now_ < free_from_[key]) continue;
    free_from_[key] = now_ + lockout_;
    if (scene_ != scene) continue;
    if (scene == Scene::play && key != boot_key) {
      walk(key);
    } else {
      press_in_menu(key);
    }
  }
  ++now_;
}

void Sokoban::walk(int direction) {
  facing_ = direction;
  stepped_at_ = now_;
  has_stepped_ = true;
  const bool in_rooms = set_ == Set::rooms;
  if (in_rooms) rooms_before_ = rooms_.position();
  last_step_ = in_rooms ? rooms_.step(direction) : board_.step(direction);
  if (last_step_ == Step::blocked) return;
  ++moves_;
  if (last_step_ == Step::walked) return;
  ++pushes_;
  if (in_rooms ? rooms_.is_won() : board_.is_won()) win();
}

void Sokoban::win() {
  new_place_ = records_[stage_index(level_)].add(moves_);
  rehash_records();
  progress_.end_round(Status::won);
  show(Scene::scores);
}

// Every key but a step.
void Sokoban::press_in_menu(int key) {
  if (set_ == Set::file || (scene_ == Scene::play && moves_ > 0)) {
    start();
  } else if (scene_ == Scene::play) {
    progress_.end_round(Status::quit);
    show(Scene::welcome);
  } else if (scene_ == Scene::select) {
    press_in_select(key);
  } else if (scene_ == Scene::scores || key == boot_key) {
    show(Scene::select);
  } else if (key == up || key == down) {
    set_ = set_ == Set::classic ? Set::rooms : Set::classic;
    level_ = 0;
  }
}

void Sokoban::press_in_select(int key) {
  if (key == boot_key) start();
  if (key == up) level_ = (level_ + levels_in_set - 1) % levels_in_set;
  if (key == down) level_ = (level_ + 1) % levels_in_set;
  if (set_ != Set::classic) return;
  if (key == left) boxes_ = std::max(boxes_ - 1, 1);
  if (key == right) boxes_ = std::min(boxes_ + 1, most_boxes_);
}

void Sokoban::start() {
  if (set_ == Set::rooms) {
    rooms_ = std::get<Rooms>(stage().start);
  } else {
    board_ = std::get<Board>(stage().start);
  }
  moves_ = pushes_ = 0;
  facing_ = down;
  has_stepped_ = false;
  progress_.start_round();
  show(Scene::play);
}

void Sokoban::show(Scene scene) {
  scene_ = scene;
  scene_began_ = now_;
}

// Lines of "LEVEL_ID MOVES...". A step cannot fail, so what is not understood is passed over.
void Sokoban::take_records(std::string_view text) {
  while (!text.empty()) {
    std::string_view line = trimmed(take_until(text, '\n'));
    const std::string_view id = trimmed(take_until(line, ' '));
    const auto found = std::find_if(stages_->begin(), stages_->end(),
                                    [&](const Stage& stage) { return stage.id == id; });
    if (found == stages_->end()) continue;
    Records& records = records_[found - stages_->begin()];
    records = {};
    while (!line.empty()) {
      const std::int64_t moves = parse_integer(trimmed(take_until(line, ' '))).value_or(0);
      if (moves > 0) records.add(moves);
    }
    if (&*found == &stage()) new_place_ = 0;
  }
  rehash_records();
}

// Records seldom change, and this keeps them out of the cost of every hash.
void Sokoban::rehash_records() {
  Hasher hasher;
  hasher.add_each(records_);
  records_hash_ = hasher.value();
}

int Sokoban::stage_index(int level) const {
  if (set_ == Set::file) return 0;
  return set_ == Set::rooms ? room_stage(level) : classic_stage(level, boxes_);
}

void Sokoban::hash(Hasher& hasher) const {
  // Each value hashed costs as much as a move, so the small ones share a word.
  std::uint64_t small =
      static_cast<int>(scene_) << 7 | static_cast<int>(set_) << 5 | level_ << 3 | boxes_;
  for (const Tick free_from : free_from_) small = small << 10 | std::max<Tick>(free_from - now_, 0);
  hasher.add(small, moves_, pushes_, records_hash_);
  if (set_ == Set::rooms) {
    hasher.add_each(rooms_.position());
  } else {
    hasher.add(board_);
  }
}

}  // namespace sim::sokoban
