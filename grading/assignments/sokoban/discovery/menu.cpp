#include "grading/assignments/sokoban/discovery/menu.hpp"

namespace grading::sokoban {
namespace {

constexpr std::size_t most_choices = 40;
constexpr std::size_t most_states = 64;
// A screen that echoes its keys has no end of states, all of which start one level.
constexpr int most_states_for_a_level = 4;

struct State {
  RecordedSubject recorded;
  Screen screen;
  std::optional<Walker> level;  // What starts from here with no more arrow keys, if anything does.
  std::string route;
  std::size_t parent = 0;  // The state of its page that it was reached from.
};

class MenuWalker {
 public:
  MenuWalker(const Entry& entry, Menu rest)
      : entry_(entry), first_(*entry.start), menu_(std::move(rest)) {
    for (Choice& choice : menu_.choices) choice.route.insert(0, "/");
  }

  Menu run(std::size_t stage) && {
    walk(stage, *entry_.stages[stage].recorded, "");
    return std::move(menu_);
  }

 private:
  // The states of one screen of the menu.
  struct Page {
    std::size_t stage = 0;
    std::vector<State> states;
    Motion touched;  // The pixels that keys have changed.
  };

  void walk(std::size_t stage, RecordedSubject recorded, const std::string& route) {
    if (stage == entry_.stages.size()) return start_level(std::move(recorded), route);
    const Press& leave = entry_.stages[stage].press;
    if (leave.key == 0) {
      leave.play(recorded);
      return walk(stage + 1, std::move(recorded), route);
    }
    const Screen screen = look(recorded);
    Page page{stage, {{recorded, screen, level_from(stage, recorded), route}}};
    for (std::size_t i = 0; i < page.states.size(); ++i) {
      if (menu_.choices.size() == most_choices || ++menu_.states > most_states) {
        menu_.complete = false;
        return;
      }
      const State state = page.states[i];
      if (state.level && is_last_page(stage)) {
        menu_.choices.push_back({state.route + '/', *state.level});
      } else if (state.route.empty()) {
        // What follows the very first state has been walked already.
        menu_.complete &= state.level.has_value();
      } else if (state.level) {
        RecordedSubject onward = state.recorded;
        leave.play(onward);
        walk(stage + 1, std::move(onward), state.route + '/');
      } else {
        menu_.complete = false;
      }
      add_neighbours(page, i);
    }
    menu_.habits[stage].is_explored |= page.states.size() > 1;
  }

  bool is_last_page(std::size_t stage) const {
    return std::all_of(entry_.stages.begin() + static_cast<std::ptrdiff_t>(stage) + 1,
                       entry_.stages.end(),
                       [](const Stage& later) { return later.press.key == 0; });
  }

  void add_neighbours(Page& page, std::size_t index) {
    const Controls& controls = first_.controls();
    const State state = page.states[index];
    Habits& habits = menu_.habits[page.stage];
    const Trial trial(state.recorded, firm_press_ms);
    const Motion& motion = trial.motion();
    std::optional<Trial> patient;
    for (const int direction : {3, 2, 1, 0}) {
      const sim::KeySet key = state.recorded.game().key(direction_names[direction]);
      const bool is_reverse =
          state.route.ends_with(sim::sokoban::step_letters[opposite(direction)]);
      if (key == entry_.stages[page.stage].press.key ||
          (habits.is_explored && (habits.acts & key) == 0) ||
          (is_reverse && (habits.goes_back & key) != 0))
        continue;
      const Trial::Outcome firm = trial.press(key, firm_press_ms);
      std::optional<Trial::Outcome> outcome;
      if (trial.has_acted(firm))
        outcome = (habits.acts_once & key) != 0 ? firm : trial.cut_to_once(firm, shortest_ms_);
      if (outcome && outcome->press.hold_ms == firm_press_ms) habits.acts_once |= key;
      if (outcome) page.touched.add(*trial.idle().screen, *outcome->screen);
      if (!outcome && controls.patient_hold_ms > firm_press_ms) {
        if (!patient) patient.emplace(state.recorded, long_press_ms);
        outcome = patient->press_once(key, shortest_ms_);
        if (outcome) page.touched.add(*patient->idle().screen, *outcome->screen);
      }
      // A blinking cursor can move unseen, so there only the level that starts can tell.
      if (!outcome && !motion.none())
        outcome = controls.hold_ms == firm_press_ms ? firm : trial.press(key, controls.hold_ms);
      if (!outcome || (outcome->changed == 0 && motion.is_everywhere())) continue;
      habits.acts |= key;
      State next{std::move(outcome->recorded), outcome->screen, std::nullopt,
                 state.route + sim::sokoban::step_letters[direction], index};
      if (!is_new(page, next, motion)) {
        const State& parent = page.states[state.parent];
        if (is_reverse && look_alike(page, parent, next, motion) &&
            (motion.none() || same_level(parent.level, next.level)))
          habits.goes_back |= key;
        // Behind all that motion, the key may have moved a cursor to another line.
        if (motion.is_everywhere() && same_level(next.level, state.level)) menu_.complete = false;
        continue;
      }
      const State& first = page.states.front();
      if (next.level && !same_level(next.level, first.level) && page.stage >= menu_.stage) {
        menu_.stage = page.stage;
        menu_.screen = first.screen;
      }
      page.states.push_back(std::move(next));
    }
  }

  static bool look_alike(const Page& page, const State& left, const State& right,
                         const Motion& motion) {
    const auto differing =
        std::ranges::count_if(motion.changes(*left.screen, *right.screen),
                              [&](Point pixel) { return page.touched.covers(pixel); });
    return differing < (motion.none() ? 1 : 12) || motion.is_everywhere();
  }

  // Also finds the state's level, if it comes to that.
  bool is_new(const Page& page, State& next, const Motion& motion) const {
    const auto looks_like = [&](const State& known) {
      return look_alike(page, known, next, motion);
    };
    if (motion.none() && std::ranges::any_of(page.states, looks_like)) return false;
    // An arrow key may also start the level, or go back.
    const bool elsewhere =
        !motion.is_everywhere() && !same_scene(*page.states.front().screen, *next.screen);
    if (elsewhere && is_in_play(first_, next.recorded)) return false;
    next.level = level_from(page.stage, next.recorded);
    if (!next.level && (elsewhere || motion.is_everywhere())) return false;
    const auto starts_it = [&](const State& known) { return same_level(known.level, next.level); };
    if (std::ranges::count_if(page.states, starts_it) >= most_states_for_a_level) return false;
    return std::ranges::none_of(page.states, [&](const State& known) {
      return looks_like(known) && same_level(known.level, next.level);
    });
  }

  bool same_level(const std::optional<Walker>& left, const std::optional<Walker>& right) const {
    if (!left || !right) return !left && !right;
    const Cells& restless = first_.controls().restless;
    return std::ranges::all_of(first_.grid().changed(*left->screen(), *right->screen()),
                               [&](Point cell) { return has(restless, cell); });
  }

  std::optional<Walker> level_from(std::size_t stage, RecordedSubject recorded) const {
    for (; stage < entry_.stages.size(); ++stage) entry_.stages[stage].press.play(recorded);
    return first_.arrive_again(std::move(recorded));
  }

  void start_level(RecordedSubject recorded, const std::string& route) {
    if (auto walker = first_.arrive_again(std::move(recorded))) {
      menu_.choices.push_back({route, std::move(*walker)});
    } else {
      menu_.complete = false;
    }
  }

  const Entry& entry_;
  const Walker& first_;
  Menu menu_;
  int shortest_ms_ = 1;
};

}  // namespace

bool is_in_play(const Walker& any_level, const RecordedSubject& recorded) {
  constexpr int patience_ms = 1500;
  const std::optional<Walker> walker = any_level.arrive_again(recorded, patience_ms);
  for (int direction = 0; walker && direction < directions; ++direction) {
    if (Walker(*walker).step(direction) == Step::moved) return true;
  }
  return false;
}

Menu walk_menus(const Entry& entry, std::size_t first, Menu rest) {
  return MenuWalker(entry, std::move(rest)).run(first);
}

}  // namespace grading::sokoban
