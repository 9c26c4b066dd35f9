#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <vector>

#include "sim/core/game_info.hpp"
#include "sim/games/sokoban/catalogue.hpp"
#include "sim/games/sokoban/records.hpp"

namespace sim::sokoban {

const GameInfo& info();

// The keys are the four directions, and then this.
constexpr int boot_key = directions;

// The whole game: its scenes, the lockout and the records. docs/students/games/sokoban.md gives the
// rules.
class Sokoban {
 public:
  explicit Sokoban(const Setup& setup);

  void step(const Input& input);
  void observe(Observation& observation) const;
  void hash(Hasher& hasher) const;
  Progress progress() const { return progress_; }

 private:
  enum class Scene { welcome, select, play, scores };
  enum class Set { classic, rooms, file };

  void press_in_menu(int key);
  void press_in_select(int key);
  void walk(int direction);
  void win();
  void start();
  void show(Scene scene);
  void take_records(std::string_view text);
  void rehash_records();

  int stage_index(int level) const;
  const Stage& stage() const { return (*stages_)[stage_index(level_)]; }

  void observe_board(Observation& observation) const;
  void observe_menu(Observation& observation) const;

  std::shared_ptr<const std::vector<Stage>> stages_;
  Tick lockout_;
  int most_boxes_;

  Tick now_ = 0;
  std::array<Tick, boot_key + 1> free_from_{};
  Progress progress_;
  Scene scene_ = Scene::welcome;
  Set set_;
  int level_ = 0;
  int boxes_;

  // Both are kept, so that starting a level allocates nothing.
  Board board_;
  Rooms rooms_;
  std::int64_t moves_ = 0;
  std::int64_t pushes_ = 0;
  std::vector<Records> records_;  // For each stage.
  std::uint64_t records_hash_ = 0;

  // Only for looks.
  Tick scene_began_ = 0;
  Tick stepped_at_ = 0;
  int facing_ = 0;
  Step last_step_ = Step::blocked;
  bool has_stepped_ = false;
  Rooms::Position rooms_before_{};
  int new_place_ = 0;
};

}  // namespace sim::sokoban
