#pragma once

#include <set>
#include <unordered_map>

#include "grading/assignments/rpg/explorer/search.hpp"
#include "grading/assignments/rpg/reader/account.hpp"

namespace grading::rpg {

// Knows a duel by its effect: a menu that comes round again with a fighter's health lower.
class DuelFinder {
 public:
  explicit DuelFinder(Map& map) : map_(map) {}

  // Call it first: on its way to the duel it learns how the game shows health.
  Outcome first_duel();
  // The nearest duel after the node.
  Outcome next_duel(const Node& from, std::function<bool(const Node&)> may_pass,
                    int most_choices = 150);

  // Whether the hero is to move in a duel.
  bool is_a_turn(const Node& node);
  // For a menu that is met between duels, however like a duel's it may be.
  void mark_as_peaceful(const Node& node) { peaceful_.insert(node.place()); }
  bool is_peaceful(const Node& node) const {
    return node.prompt && peaceful_.contains(node.place());
  }

  // Of what led to the node.
  const Account& account(const Node& node);
  // False for a game that only tells of the damage.
  bool shows_health() const { return !goes_by_blows_; }
  // Whether a duel was fought from its start to its end with no choice.
  bool is_a_whole_duel(const Node& node);

 private:
  void recognise_earlier_turns(const Node& turn);
  // On the way from `from`, or from the start. Null unless the node is a turn itself.
  const Node* first_turn_before(const Node& node, const Node* from = nullptr);
  bool ends_a_round(const Node& node);
  bool fell_before(const Node& node, const Node& later);
  bool learn_health_word();
  void read_afresh(std::optional<std::string> health_word);

  Map& map_;
  std::optional<std::string> health_word_;
  bool goes_by_blows_ = false;
  std::unordered_map<const Node*, Account> accounts_;
  std::map<std::string_view, const Prompt*> duel_menus_;  // By their places.
  std::set<std::string_view> peaceful_;
};

}  // namespace grading::rpg
