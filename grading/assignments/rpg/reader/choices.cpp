#include "grading/assignments/rpg/reader/choices.hpp"

#include <algorithm>

namespace grading::rpg {
namespace {

class Interpreter {
 public:
  Interpreter(const Menu& menu, std::string_view question, const Situation& situation,
              const Words& words)
      : question_(question), situation_(situation), words_(words) {
    for (const Option& option : menu.options) {
      prompt_.choices.push_back({option, std::string(words.meaning_of(option.label))});
    }
    prompt_.is_a_guess = menu.has_gaps;
  }

  Prompt prompt() && {
    const bool is_mid_turn = situation_.was_in_a_duel && !situation_.has_ended_a_duel &&
                             !situation_.tells_of_blows && !situation_.is_known_from_duels;
    const bool is_a_main_menu = count({"duel", "start", "new", "save", "load", "exit"}) > 0;
    const bool goes_on =
        is_about_a_file() || (is_mid_turn && !is_a_main_menu && count({"flee"}) == 0);
    const bool is_a_halt = count({"rest", "status"}) > 0 && count({"continue"}) > 0;
    if (count({"yes"}) == 1 && count({"no"}) == 1) {
      as_yes_or_no();
    } else if (offers_types()) {
      as_types();
    } else if (!goes_on && offers_moves()) {
      as_duel();
    } else if (!goes_on && (is_a_main_menu || is_a_halt)) {
      as_main_menu();
    } else {
      as_follow_up();
    }
    return std::move(prompt_);
  }

 private:
  std::ptrdiff_t count(std::initializer_list<std::string_view> names) const {
    return std::ranges::count_if(prompt_.choices, [&](const Choice& choice) {
      return std::ranges::count(names, choice.name) > 0;
    });
  }

  bool is_a_type(const Choice& choice) const {
    return words_.has(choice.option.label, "type") && choice.name != "load";
  }

  bool offers_types() const {
    if (!situation_.wants_a_type || words_.has(question_, "foe") || situation_.action == "load") {
      return false;
    }
    const auto known =
        std::ranges::count_if(prompt_.choices, [&](const Choice& one) { return is_a_type(one); });
    return known >= 2 ||
           (count({"", "type"}) >= 2 && words_.has(question_, "class") &&
            !words_.has(question_, "not a class") && count({"duel", "new", "start"}) == 0);
  }

  // A list of slots, whose labels may well say "save" or "load".
  bool is_about_a_file() const {
    const bool is_asked = situation_.action == "save" || situation_.action == "load";
    const auto slots = std::ranges::count_if(prompt_.choices, [&](const Choice& choice) {
      return std::ranges::any_of(choice.option.label, is_digit);
    });
    return is_asked && slots > 0 && count({"duel", "start", "new"}) == 0;
  }

  bool offers_moves() const {
    if (situation_.is_known_from_duels) return true;
    if (count({"flee"}) > 0) return count({"attack", "skill", "duel", "defend", ""}) > 0;
    if (situation_.has_ended_a_duel || words_.has(question_, "upgrade") || count({"new"}) > 0)
      return false;
    return count({"attack", "skill"}) > 0 && count({"duel"}) == 0 && situation_.has_hero &&
           (count({"defend", "item", "rest"}) > 0 || situation_.tells_of_blows);
  }

  void as_yes_or_no() {
    const std::string_view topic = words_.meaning_of(question_);
    const bool confirms =
        topic == situation_.action || situation_.action == "save" || situation_.action == "load";
    std::string yes;
    std::string no = "continue";
    if (topic == "load" && !confirms) {
      yes = topic;
      no = "new";
    } else if ((topic == "save" || topic == "exit") && situation_.action != "save" &&
               topic != situation_.action) {
      yes = topic;
      if (situation_.action == "exit") no = "exit";
    } else if (topic == "new" && !situation_.has_hero && !confirms) {
      yes = topic;
    } else if (situation_.has_hero && situation_.action != "exit" && situation_.action != "duel" &&
               (topic == "duel" || topic == "continue" || topic == "start" ||
                words_.has(question_, "again"))) {
      yes = "duel";
      no = "exit";
    }
    if (!yes.empty()) prompt_.scene = situation_.has_hero ? "camp" : "title";
    for (Choice& choice : prompt_.choices) {
      const bool is_yes = choice.name == "yes";
      choice.is_selected = is_yes && yes.empty();
      if (!yes.empty()) choice.name = is_yes ? yes : no;
      if (yes.empty()) choice.role = "option";
      // A question is not the whole of a menu.
      choice.might_be = "anything";
    }
  }

  void as_types() {
    prompt_.scene = "title";
    for (Choice& choice : prompt_.choices) {
      const bool is_a_command = !is_a_type(choice) && !choice.name.empty() &&
                                choice.name != "attack" && choice.name != "defend" &&
                                choice.name != "skill";
      const bool is_usual = choice.name == "load" || choice.name == "exit" || choice.name == "back";
      if (!is_a_type(choice) && !is_usual) choice.might_be = is_a_command ? "type" : "anything";
      if (is_a_command) continue;
      choice.role = "type";
      choice.name = choice.option.label;
    }
  }

  void as_duel() {
    prompt_.scene = "duel";
    for (Choice& choice : prompt_.choices) {
      const auto& [key, label, detail, row] = choice.option;
      if (choice.name == "exit" || choice.name == "back") {
        choice.might_be = "flee";
        if (words_.has(label, "duel")) choice.name = "flee";
      } else if (choice.name.empty() && words_.has(detail, "item")) {
        choice.name = "item";
        choice.might_be = "defend";
      } else if (choice.name.empty() || choice.name == "attack" || choice.name == "skill" ||
                 choice.name == "duel" || choice.name == "type" || choice.name == "new") {
        if (choice.name.empty() && damage_in_detail(choice)) choice.name = "attack";
        if (choice.name != "attack" && choice.name != "duel") {
          choice.might_be = choice.name == "skill" ? "defend" : "anything";
        } else if (words_.has(label + detail, "defend")) {
          choice.might_be = "defend";
        }
        choice.name = label;
        choice.role = "attack";
      }
    }
  }

  bool damage_in_detail(const Choice& choice) const {
    return words_.has(choice.option.detail, "damage");
  }

  void as_main_menu() {
    const bool is_for_a_hero = count({"duel", "save", "rest", "status"}) > 0;
    const bool can_make_one = count({"new", "load", "start"}) > 0;
    const bool is_camp = situation_.has_hero
                             ? is_for_a_hero || !can_make_one || count({"new", "start"}) > 1
                             : is_for_a_hero && !can_make_one;
    prompt_.scene = is_camp ? "camp" : "title";
    const bool has_new = count({"new"}) > 0;
    const bool has_load = count({"load"}) > 0;
    const bool has_duel = count({"duel"}) > 0;
    for (Choice& choice : prompt_.choices) {
      const std::string& label = choice.option.label;
      if (choice.name == "start") choice.name = is_camp || has_new ? "duel" : "new";
      if (choice.name == "continue" && !is_camp && !has_load) choice.name = "load";
      if (choice.name == "continue" && is_camp && !has_duel) choice.name = "duel";
      if (choice.name == "save" && words_.has(label + choice.option.detail, "exit"))
        choice.also = "exit";
      if (choice.name == "load" && words_.has(label, "save")) choice.might_be = "save";
      if (choice.name == "back") choice.might_be = "exit";
      if (choice.name.empty()) {
        choice.name = label;
        choice.might_be = "anything";
      }
    }
  }

  void as_follow_up() {
    const bool lists_attacks = situation_.is_an_attack && !situation_.has_ended_a_duel;
    for (Choice& choice : prompt_.choices) {
      const std::string whole = choice.option.label + ' ' + choice.option.detail;
      const bool is_a_way_back = choice.name == "back" || choice.name == "exit";
      const bool is_a_cure = choice.name == "item" || choice.name == "rest";
      if (lists_attacks && words_.has(whole, "defend")) choice.might_be = "defend";
      choice.role = lists_attacks && !is_a_way_back && !is_a_cure ? "attack" : "option";
      choice.is_selected =
          situation_.action == "item" ? words_.has(whole, "health") || words_.has(whole, "item")
          : situation_.action == "load"
              ? std::ranges::any_of(
                    situation_.own_words,
                    [&](const std::string& word) { return find_phrase(whole, word).has_value(); })
              : false;
      choice.name = is_a_way_back ? "back" : choice.option.label;
    }
  }

  std::string_view question_;
  const Situation& situation_;
  const Words& words_;
  Prompt prompt_;
};

}  // namespace

Prompt interpret(const Menu& menu, std::string_view question, const Situation& situation,
                 const Words& words) {
  return Interpreter(menu, question, situation, words).prompt();
}

}  // namespace grading::rpg
