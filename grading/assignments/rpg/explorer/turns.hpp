#pragma once

#include <deque>
#include <optional>
#include <set>

#include "grading/assignments/rpg/explorer/duel_finder.hpp"

namespace grading::rpg {

struct Healths {
  std::optional<std::int64_t> hero;
  std::optional<std::int64_t> foe;
};

inline bool is_down(const std::optional<std::int64_t>& health) {
  return health && *health <= 0;
}

// One move in a duel, with the choices of any menus under it, and what came of it.
struct Turn {
  enum class Result {
    goes_on,
    won,
    lost,
    decided,  // By a blow, but it is not known whose.
    left,     // The duel is over, with both alive.
    crashed,
    unknown,  // Playgrade lost its way.
  };

  const Node* from = nullptr;
  Path path;
  std::string move;  // The labels of its choices, as in "skill > fireball".
  Result result = Result::unknown;
  Healths before;
  Healths after;              // As far as this turn showed them.
  std::int64_t dealt = 0;     // To the foe: what its health lost, or else what was told.
  std::int64_t suffered = 0;  // What the hero lost, as shown or else told. Negative for a gain.
  bool heals = false;         // The hero's health rose at some point.
  bool shows_a_fall =
      false;  // A fighter's health was seen to reach zero, or a blow to take it all.
  std::int64_t foe_at_first = 0;  // The most health that this foe has had.

  const Node& to() const { return *path.back(); }
  bool goes_on() const { return result == Result::goes_on; }
  bool is_a_kill() const {
    return result == Result::won || result == Result::lost || result == Result::decided;
  }
  bool wounds() const { return dealt > 0 || result == Result::won; }
  bool uses_a_file() const;
};

using Turns = std::vector<const Turn*>;

// Plays the moves of a duel on forks, and tells what each did.
class Referee {
 public:
  Referee(Map& map, DuelFinder& finder) : map_(map), finder_(finder) {}

  // Every move there is at the node, or those that start with the option.
  Turns try_all(const Node& node);
  Turns try_option(const Node& node, const Option& option);
  // The same move as an earlier turn's. Null if it is not on offer.
  const Turn* repeat(const Node& node, const Turn& earlier);

  // A duel that fought itself, as one turn.
  const Turn* whole_duel(const Node& node);

  // The sum of the blows that the turn says that fighter took.
  std::int64_t damage_told(const Turn& turn, Side victim);
  // As last shown in this duel.
  Healths healths_at(const Node& node);
  // Whether the words of any of its choices suggest this.
  bool is_called(const Turn& turn, std::string_view meaning) const;

 private:
  Turns follow_up(const Node& from, const Node& node);
  bool is_settled(const Node& from, const Node& node);
  const Turn* turn_to(const Node& from, const Node& node, bool is_outside);
  void measure(Turn& turn);
  bool is_another_duel(const Turn& turn);
  Turn::Result how_it_ended(Turn& turn);

  Map& map_;
  DuelFinder& finder_;
  std::map<std::tuple<const Node*, const Node*, bool>, Turn> turns_;
  std::set<std::string_view> submenus_;             // Places from which a duel has gone on.
  std::map<std::string, std::int64_t> most_dealt_;  // By each move.
  std::int64_t most_suffered_ = 0;
};

}  // namespace grading::rpg
