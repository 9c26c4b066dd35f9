#include <algorithm>
#include <cmath>

#include "grading/assignments/bomberman/events.hpp"
#include "grading/assignments/bomberman/hindsight.hpp"

namespace grading::bomberman {
namespace {

// Of cells where a mob could have turned aside. A random-walk mob seldom lets so many go by.
constexpr int chances_for_a_verdict = 30;
// Before it is said that no mob at all turns, or that all do.
constexpr int chances_for_all = 300;
constexpr int chances_of_a_witness = 12;

struct Habit {
  int chances = 0;
  int turns = 0;
  int open_turns = 0;  // With the way ahead open.
  int axes = 0;        // A bit for walking across, and one for walking down.

  void add(const Habit& other) {
    *this = {chances + other.chances, turns + other.turns, open_turns + other.open_turns,
             axes | other.axes};
  }
};

// Mobs that look alike, if one allows for their turning and their animation.
struct Breed {
  Habit habit;
  int witnesses = 0;  // Those that had many chances,
  int turners = 0;    // and those of them that turned.
  Mob::Type type = Mob::Type::other;
};

using MobKey = std::pair<const Round*, int>;

class Kinship {
 public:
  explicit Kinship(const Rounds& rounds) {
    for (const Round& round : rounds) {
      std::map<int, int> last_looks;
      for (const Board& board : round.boards) {
        for (const Mob& mob : board.mobs) {
          // Near another it may have been taken for that.
          if (board.has_mob_near(mob.at, 2, mob.id)) {
            last_looks.erase(mob.id);
            continue;
          }
          const int before =
              std::exchange(last_looks.try_emplace(mob.id, mob.look).first->second, mob.look);
          const auto [least, most] = std::minmax({root_of(before), root_of(mob.look)});
          if (least != most) elders_[most] = least;
        }
      }
    }
  }

  int root_of(int look) const {
    for (auto elder = elders_.end(); (elder = elders_.find(look)) != elders_.end();)
      look = elder->second;
    return look;
  }

 private:
  std::map<int, int> elders_;
};

Habit habit_in(const Stay& stay) {
  Habit habit{.axes = (stay.went.x != 0 ? 1 : 0) | (stay.went.y != 0 ? 2 : 0)};
  if (stay.went == Point{} || !stay.has_a_side_open() || !stay.is_free_to_turn()) return habit;
  habit.chances = 1;
  habit.turns = stay.turns_aside() ? 1 : 0;
  habit.open_turns = stay.may_be_blocked(stay.came) ? 0 : habit.turns;
  return habit;
}

// One turn among very many chances is more likely a slip in following it.
bool wanders(const Habit& habit) {
  return habit.turns > 0 && 100 * habit.turns > habit.chances;
}

// Where the handout's two types cannot both be found, the breeds are still told apart as well as
// can be, so that the fault shows in the rule of the type that has it.
void settle_breeds(std::map<int, Breed>& breeds, bool has_straight_ones) {
  std::vector<Breed*> wandering;
  std::vector<Breed*> keeping;
  int chances = 0;
  for (auto& [look, breed] : breeds) {
    chances += breed.habit.chances;
    if (breed.habit.chances > 0) (wanders(breed.habit) ? wandering : keeping).push_back(&breed);
  }
  const auto chances_of = [](const Breed* breed) { return breed->habit.chances; };
  for (Breed* breed : keeping) {
    if (chances_of(breed) < chances_for_a_verdict) continue;
    breed->type = Mob::Type::straight;
    has_straight_ones = true;
  }
  const bool do_all_turn =
      keeping.empty() && std::ranges::all_of(wandering, [](const Breed* breed) {
        return breed->witnesses >= 3 && breed->turners == breed->witnesses;
      });
  for (Breed* breed : wandering) {
    if (has_straight_ones || do_all_turn) breed->type = Mob::Type::random;
  }
  if (do_all_turn && !has_straight_ones && wandering.size() == 2) {
    const auto share = [](const Breed* breed) {
      return 1.0 * breed->habit.open_turns / breed->habit.chances;
    };
    (*std::ranges::min_element(wandering, {}, share))->type = Mob::Type::straight;
  }
  if (!wandering.empty()) return;
  // A mob that never turns may have one look for each axis.
  const bool are_two =
      keeping.size() == 2 && keeping[0]->habit.axes == 3 && keeping[1]->habit.axes == 3;
  if (are_two) (*std::ranges::min_element(keeping, {}, chances_of))->type = Mob::Type::random;
  for (auto& [look, breed] : breeds) {
    if (chances < chances_for_all) breed.type = Mob::Type::other;
    if (chances >= chances_for_all && breed.type == Mob::Type::other && !are_two)
      breed.type = Mob::Type::straight;
  }
}

}  // namespace

void name_mobs(Rounds& rounds) {
  const auto has_looks = [](const Round& round) {
    return std::ranges::any_of(round.at(round.after(round.boards[0].tick, spread_ms)).mobs,
                               &Mob::look);
  };
  if (std::ranges::none_of(rounds, has_looks)) return;
  const Kinship kinship(rounds);
  std::map<MobKey, Habit> habits;
  std::map<MobKey, int> roots;
  for (const Stay& stay : stays_of(rounds)) {
    habits[{stay.round, stay.mob.id}].add(habit_in(stay));
    roots.try_emplace({stay.round, stay.mob.id}, kinship.root_of(stay.mob.look));
  }
  std::map<int, Breed> breeds;
  for (const auto& [mob, habit] : habits) {
    Breed& breed = breeds[roots[mob]];
    breed.habit.add(habit);
    if (habit.chances < chances_of_a_witness) continue;
    ++breed.witnesses;
    breed.turners += habit.turns > 0 ? 1 : 0;
  }
  // Both types may look the same. Then one is straight that never turns, where its like often do.
  const auto stands_out = [&](const MobKey& mob) {
    const Habit& own = habits[mob];
    const Habit& all = breeds[roots[mob]].habit;
    if (own.turns > 0 || !wanders(all) || own.chances < chances_of_a_witness) return false;
    return std::pow(1 - 1.0 * all.turns / (all.chances - own.chances), own.chances) < 0.000'5;
  };
  settle_breeds(
      breeds, std::ranges::any_of(habits, [&](const auto& one) { return stands_out(one.first); }));
  std::map<MobKey, Mob::Type> types;
  for (const auto& [mob, habit] : habits) {
    const Mob::Type type = breeds[roots[mob]].type;
    types[mob] = stands_out(mob)                              ? Mob::Type::straight
                 : type == Mob::Type::other && wanders(habit) ? Mob::Type::random
                                                              : type;
  }
  for (Round& round : rounds) {
    for (Board& board : round.boards) {
      for (Mob& mob : board.mobs) {
        if (mob.look != 0 && mob.type == Mob::Type::other) mob.type = types[{&round, mob.id}];
      }
    }
  }
}

}  // namespace grading::bomberman
