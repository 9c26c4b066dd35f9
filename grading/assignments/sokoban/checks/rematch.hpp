#pragma once

#include <optional>
#include <string>

#include "grading/assignments/sokoban/investigation.hpp"

// Wins the first level again and again, finding the way back to it each time.
namespace grading::sokoban {

// What follows a win.
struct Aftermath {
  std::vector<RecordedSubject> screens;  // Up to the menu or a level, which is left out.
  bool is_dead_end = false;              // Neither a key nor waiting changes the last of them.
};

class Rematch {
 public:
  // `first` must have been won.
  Rematch(const Investigation::FirstLevel& first, const Catalogue& catalogue);

  // Wins with `extra` more moves, an even number, than the solution has. The game is left on the
  // screen that follows the win.
  std::optional<RecordedSubject> win(Walker walker, int extra) const;

  // From after a win, to the start of the same level.
  std::optional<Walker> back_to_level(const RecordedSubject& recorded) const;

  Aftermath screens_after(const RecordedSubject& recorded) const;
  // Some games put the boxes at random. If the level has been seen to come back with its boxes
  // elsewhere, that counts as the same level from now on, and this gives true.
  bool expect_new_boxes();

  const Walker& start() const { return first_.survey.start(); }
  bool is_menu(const sim::Picture& picture) const;

 private:
  // Where an earlier run went from a win, so that later ones need not search.
  struct Way {
    sim::Tick from = 0;
    std::vector<RecordedSubject> screens;
  };

  std::optional<RecordedSubject> win_with_new_boxes(const Walker& walker, int extra) const;
  // Goes on from a screen that is `place` screens after a win, if it can as it did before.
  std::optional<RecordedSubject> leave(const RecordedSubject& recorded, std::size_t place) const;
  std::optional<Walker> find_way_back(const RecordedSubject& recorded) const;
  Aftermath find_screens_after(RecordedSubject recorded) const;
  std::optional<std::vector<RecordedSubject>> screens_as_before(RecordedSubject recorded) const;
  std::optional<Walker> same_level(RecordedSubject recorded, const Screen& lcd) const;
  std::optional<Walker> level_from_menu(RecordedSubject recorded) const;
  std::optional<Walker> same_level_from_menu(const RecordedSubject& recorded) const;

  const Investigation::FirstLevel& first_;
  const Catalogue& catalogue_;
  mutable std::optional<Way> way_back_;
  mutable std::optional<Way> way_on_;
  mutable std::vector<Way> exits_;  // Each screen after a win, and the one that it led to.
  bool expects_new_boxes_ = false;
  mutable bool saw_new_boxes_ = false;
  mutable std::optional<int> best_win_parity_;
};

}  // namespace grading::sokoban
