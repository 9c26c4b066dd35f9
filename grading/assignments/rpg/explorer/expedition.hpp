#pragma once

#include <deque>

#include "grading/assignments/rpg/explorer/fighter.hpp"
#include "grading/assignments/rpg/explorer/sheets.hpp"
#include "grading/assignments/rpg/explorer/traces.hpp"

namespace grading::rpg {

// The hero between two duels, or before the first.
struct Interlude {
  Turns duel;                  // The one before.
  const Node* camp = nullptr;  // The best menu at which to look at the hero, if there is one.
  Sheet sheet;                 // There.
  Outcome next;                // The start of the next duel.
  Sheet opening;               // There.
  bool keeps_the_hero = true;  // The next duel is fought by the same character.

  bool follows_a_win() const { return !duel.empty() && duel.back()->result == Turn::Result::won; }
  const Node& end() const { return duel.back()->to(); }
};

// One type of character, and all that was played with it.
struct Hero {
  std::string type;
  Fighter fighter;
  std::vector<Interlude> career;

  const Node& first_turn() const { return *career.front().next.found; }
  int wins() const;
};

struct TypeMenu {
  const Node* node = nullptr;
  bool is_sure = false;  // It is about types, and not about weapons, say.
  int choices = 0;
  int other_menus = 0;    // On the way to the first duel, that could be the one.
  bool is_named = false;  // Its words, and not only its effects, are those of a menu of types.
};

// The exploring that all rules share: into the game with each type, and through a few duels.
class Expedition {
 public:
  Expedition(Map& explored, const HandIn& hand_in);

  Map& map;
  const Words& words;
  const Traces traces;
  DuelFinder finder{map};
  Referee referee{map, finder};
  Sheets sheets{map, finder};

  Outcome first_duel;
  bool fights_itself = false;  // A duel then has no turns, and starts at the menu that offers it.
  TypeMenu types;
  std::deque<Hero> heroes;

  // False if there is no further duel for this character.
  bool fight_on(Hero& hero);
  void try_latest_moves(Hero& hero);
  // For what a game keeps for later: a move or a price that needs wins, or a stronger opponent.
  void go_further();
  // What follows those turns.
  Interlude interlude_after(Turns duel);
  // The hero's first turn in a game with other chance. Null if the same choices do not lead there.
  const Node* first_turn_with_seed(const Hero& hero, std::uint64_t seed);

  bool makes_a_character(const Node& node) const;
  // It makes one, or reads a file, which may be a save.
  bool may_replace_the_hero(const Node& node) const {
    return makes_a_character(node) || node.uses_a_file(scene::FileUse::Kind::read);
  }
  Turns all_turns() const;
  std::set<std::string> labels_seen() const;
  // The first menu with a choice whose words suggest this. Null if none was seen.
  const Node* menu_offering(std::string_view meaning) const;
  // Whether a choice that was never seen may be said not to exist.
  bool is_mapped() const;
  bool is_surely_a_duel();
  // Whether the blows that the hero is said to take come off what was read as the foe's health.
  bool has_swapped_the_fighters();

 private:
  void find_a_whole_duel();
  Outcome next_duel(const Node& from, std::function<bool(const Node&)> may_pass);
  void find_types();
  void season(Hero& hero);
  void tour(const Node& camp);
  std::vector<std::pair<std::string, const Node*>> ways_in_from(const Node& menu, const Path& way);
  int likeness_to_types(const Node& menu);
  bool is_met_by_a_made_character(const Node& menu);
  void add_hero(std::string type, const Node& first_turn, const Node* chosen_at);
  void look_around(Interlude& interlude, const Path& way);
  bool heals_at_camp(const Node& camp, const Option& option);
  const Node& rested(const Interlude& interlude);

  std::optional<Option> fight_;  // That starts a duel which fights itself.
  std::string_view sheet_place_;
};

}  // namespace grading::rpg
