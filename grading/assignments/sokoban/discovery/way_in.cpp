#include "grading/assignments/sokoban/discovery/way_in.hpp"

#include <map>
#include <set>

#include "grading/assignments/sokoban/readings.hpp"

namespace grading::sokoban {
namespace {

constexpr int longest_wait_ms = 40'000;
constexpr int still_title_ms = 5000;

// What it costs to try each way on from a screen. The cheapest path is tried first.
constexpr int corridor_cost = 1;
constexpr int forced_wait_cost = 1;
constexpr int same_key_cost = 1;
constexpr int boot_cost = 2;
constexpr int other_key_cost = 3;
constexpr int menu_move_cost = 9;
// For each press in a row that has changed only a little, as when a screen echoes its keys.
constexpr int echo_cost = 3;
// For such a press on a screen that moves by itself, where waiting is the better bet.
constexpr int impatience_cost = 8;

struct Node {
  std::shared_ptr<const RecordedSubject> recorded;
  Screen screen;
  std::vector<Stage> stages;
  // A player may start in a corridor. These are the steps along it.
  std::vector<Reaction> corridor;
  int waited_ms = 0;
  int echoes = 0;
};

// The search may have walked about in the level before it knew it for one.
std::size_t stages_before_moves(const Node& node) {
  const sim::GameInfo& game = node.recorded->game();
  std::size_t count = node.stages.size();
  for (std::size_t i = count; i-- > 0 && same_scene(*node.stages[i].screen, *node.screen);) {
    const sim::KeySet key = node.stages[i].press.key;
    if (key == game.key("boot") || key == game.key("sw1")) break;
    if (key != 0) count = i;
  }
  return count;
}

class Explorer {
 public:
  Explorer(const RecordedSubject& start, const Known& known, const Reach& reach)
      : known_(known), reach_(reach), search_{.furthest = start.recording()} {
    RecordedSubject recorded = start;
    const Screen screen = look(recorded);
    queue_.insert({0, {std::make_shared<const RecordedSubject>(std::move(recorded)), screen}});
  }

  Search run() && {
    int walked = 0;
    for (int screens = 0; screens < reach_.screens && !queue_.empty() && !search_.way_in;) {
      const auto next = queue_.extract(queue_.begin());
      if (next.mapped().corridor.empty() || ++walked > longest_corridor) ++screens;
      explore(next.mapped(), next.key());
    }
    return std::move(search_);
  }

 private:
  void explore(const Node& node, int cost) {
    note(node);
    if (node.recorded->crashed()) return;
    const Trial trial(*node.recorded, firm_press_ms);
    seen_.push_back(trial.idle().screen);
    leads_on_ = false;
    bool acts = try_keys(node, cost, trial, firm_press_ms);
    if (search_.way_in) return;
    // A screen that ignores keys is far more often busy than slow, so waiting comes first.
    const bool settled =
        last_key(node.stages) == 0 && node.recorded->elapsed_ms() >= reach_.settled_ms;
    // So is one that moves by itself, or has yet to be drawn, while no key leaves it.
    const bool only_echoes = acts && !leads_on_ && node.echoes == 0 &&
                             (!trial.motion().none() || is_blank(*node.screen));
    const bool waits = (acts && !only_echoes) || settled
                           ? try_waiting(node, cost + menu_move_cost, trial, 0)
                           : try_waiting(node, cost + forced_wait_cost, trial, longest_wait_ms);
    if (acts && !leads_on_ && !waits && last_key(node.stages) == 0 &&
        node.waited_ms < still_title_ms)
      sit_out(node, cost + other_key_cost, trial);
    if (!acts && !waits && last_key(node.stages) == 0)
      search_.settled_ms = node.recorded->elapsed_ms();
    if (!acts && !waits)
      acts = try_keys(node, cost, Trial(*node.recorded, long_press_ms), long_press_ms);
    search_.keys_act |= acts;
  }

  void note(const Node& node) {
    if (node.stages.size() < deepest_ || search_.saw_walking) return;
    deepest_ = node.stages.size() + 1;
    search_.furthest = node.recorded->recording();
  }

  bool try_keys(const Node& node, int cost, const Trial& trial, int hold_ms) {
    const sim::GameInfo& game = node.recorded->game();
    std::vector<Trial::Outcome> arrows;
    std::vector<Reaction> reactions = node.corridor;
    for (const std::string_view name : direction_names) {
      if (auto outcome = trial.press_once(game.key(name), shortest_ms_)) {
        reactions.push_back(trial.reaction(*outcome));
        arrows.push_back(std::move(*outcome));
      }
    }
    if (!arrows.empty() && found_play(node, reactions, arrows, hold_ms)) return true;

    bool acts = !arrows.empty();
    for (const std::string_view name : {"boot", "sw1"}) {
      if (const auto outcome = trial.press_once(game.key(name), shortest_ms_)) {
        acts = true;
        const int price = game.key(name) == last_key(node.stages) ? same_key_cost
                          : name == "boot"                        ? boot_cost
                                                                  : other_key_cost;
        Node next = child(node, *outcome);
        next.echoes = leaves(trial, *outcome) ? 0 : node.echoes + 1;
        add(cost + price + echo_cost * node.echoes, std::move(next), trial);
      }
    }
    // In a corridor two keys lead apart; in a menu of two lines they lead to one screen.
    const bool two_ways = arrows.size() == 2 &&
                          trial.motion().changes(*arrows[0].screen, *arrows[1].screen).size() >= 4;
    for (const Trial::Outcome& outcome : arrows) {
      Node next = child(node, outcome);
      const bool walks_on = node.corridor.empty()
                                ? arrows.size() == 1
                                : two_ways && outcome.press.key == last_key(node.stages);
      if (!trial.reaction(outcome).scroll && leaves(trial, outcome)) {
        add(cost + other_key_cost + 1, std::move(next), trial);
      } else if (walks_on || (node.corridor.empty() && arrows.size() < directions &&
                              suggests_a_step(trial.reaction(outcome)))) {
        next.corridor = reactions;
        next.echoes = node.echoes + 1;
        add(cost + (walks_on ? 0 : corridor_cost), std::move(next), trial);
      } else {
        next.echoes = node.echoes + 1;
        add(cost + menu_move_cost, std::move(next), trial);
      }
    }
    return acts;
  }

  bool leaves(const Trial& trial, const Trial::Outcome& outcome) {
    const sim::Picture& idle = *trial.idle().screen;
    const bool is_elsewhere =
        outcome.is_new_scene() || (!same_scene(idle, *outcome.screen) &&
                                   !trial.motion().keeps_backdrop(idle, *outcome.screen));
    leads_on_ |= is_elsewhere;
    return is_elsewhere;
  }

  bool found_play(const Node& node, std::vector<Reaction> reactions,
                  const std::vector<Trial::Outcome>& arrows, int hold_ms) {
    std::vector<Grid> grids =
        known_.cell
            ? std::vector{Grid::through(known_.cell->low, known_.cell->size(), *node.screen)}
            : find_grids(reactions);
    if (grids.empty() || !moves_on_both_axes(reactions, grids[0])) return false;
    int shortest_ms = hold_ms;
    for (const Trial::Outcome& arrow : arrows)
      shortest_ms = std::min(shortest_ms, arrow.press.hold_ms);
    const Pacing pacing = measure_pace(*node.recorded, shortest_ms);
    reactions.insert(reactions.end(), pacing.trail.begin(), pacing.trail.end());
    if (auto paced = known_.cell ? grids : find_grids(reactions, pacing.pace); !paced.empty()) {
      if (!has(paced, grids[0]) && paced[0].pitch != grids[0].pitch) paced.push_back(grids[0]);
      grids = std::move(paced);
    }
    for (auto grid = grids.begin(); grid != grids.end(); ++grid) {
      for (const std::size_t count : std::set{stages_before_moves(node), node.stages.size()}) {
        RecordedSubject play =
            count < node.stages.size() ? *node.stages[count].recorded : *node.recorded;
        std::optional<Controls> controls = find_controls(play, *grid, hold_ms, known_.keys);
        if (!controls) continue;
        search_.keys_act = true;
        search_.way_in = WayIn{
            node.stages, std::move(play), std::move(*controls), pacing, {grid + 1, grids.end()}};
        search_.way_in->stages.resize(count);
        return true;
      }
      if (!pacing.confirms(grids[0])) return false;
    }
    show_grid(*node.recorded, grids[0]);
    return false;
  }

  void show_grid(RecordedSubject recorded, const Grid& grid) {
    sim::Observation reading = recorded.now();
    for (const Point cell : grid.cells()) add_thing(reading, grid, {"floor", cell});
    recorded.keep("the grid that was tried", std::move(reading));
    search_.furthest = recorded.recording();
    search_.saw_walking = true;
  }

  // Waits for the screen to change by itself; an animation gets ever longer waits.
  bool try_waiting(const Node& node, int cost, const Trial& trial, int patience_ms) {
    Trial::Outcome later = trial.idle();
    const auto waited = [&] {
      return static_cast<int>(later.recorded.elapsed_ms() - node.recorded->elapsed_ms());
    };
    const auto unchanged = [&] { return changed_pixels(*node.screen, *later.screen).size() < 4; };
    while (waited() < node.waited_ms || unchanged()) {
      if (node.waited_ms + waited() > patience_ms) return false;
      later.recorded.wait(std::clamp(waited() / 2, 500, 4000));
      later.screen = look(later.recorded);
    }
    later.press.total_ms = waited();
    Node next = child(node, later);
    next.waited_ms = node.waited_ms + waited();
    queue_.insert({cost, std::move(next)});
    return true;
  }

  // A still title that only echoes its keys may let them through after a while.
  void sit_out(const Node& node, int cost, const Trial& trial) {
    Trial::Outcome later = trial.idle();
    later.recorded.wait(still_title_ms);
    later.press.total_ms += still_title_ms;
    Node next = child(node, later);
    next.waited_ms = node.waited_ms + later.press.total_ms;
    queue_.insert({cost, std::move(next)});
  }

  static Node child(const Node& node, const Trial::Outcome& outcome) {
    Node next{std::make_shared<const RecordedSubject>(outcome.recorded), outcome.screen,
              node.stages};
    next.stages.push_back({node.recorded, node.screen, outcome.press});
    return next;
  }

  void add(int cost, Node node, const Trial& trial) {
    const Motion& motion = trial.motion();
    if (node.echoes > 0 && node.corridor.empty() && !motion.none() && !motion.is_everywhere())
      cost += impatience_cost;
    // A blank screen lies between scenes, and does not tell which.
    for (const Screen& seen : is_blank(*node.screen) ? std::vector<Screen>() : seen_) {
      const bool alike = changed_pixels(*seen, *node.screen).size() < seen->pixels.size() / 12;
      if (alike && trial.motion().changes(*seen, *node.screen).size() < 4) return;
    }
    seen_.push_back(node.screen);
    queue_.insert({cost, std::move(node)});
  }

  const Known& known_;
  Reach reach_;
  Search search_;
  std::multimap<int, Node> queue_;
  std::vector<Screen> seen_;
  std::size_t deepest_ = 0;
  int shortest_ms_ = 1;
  bool leads_on_ = false;  // Some key leaves the screen that is being tried.
};

}  // namespace

sim::KeySet last_key(const std::vector<Stage>& stages) {
  sim::KeySet key = 0;
  for (const Stage& stage : stages) key = stage.press.key != 0 ? stage.press.key : key;
  return key;
}

Search find_way_in(const RecordedSubject& start, const Known& known, const Reach& reach) {
  return Explorer(start, known, reach).run();
}

}  // namespace grading::sokoban
