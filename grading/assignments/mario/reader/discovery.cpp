
#include <algorithm>
#include <array>
#include <cstdlib>

#include "grading/assignments/mario/reader/knowledge.hpp"
#include "grading/assignments/mario/reader/level_reader.hpp"
#include "grading/assignments/mario/reader/sprites.hpp"
#include "grading/assignments/mario/rounds.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::mario {
namespace {

using scene::Event;
using scene::Node;
using scene::Scene;
using scene::Stage;

constexpr int largest_player = 250;
constexpr std::string_view sprite_hint = "sprites.";

// In short steps, so that what is painted can be followed.
void pass(Stage& stage, int ms, const scene::Events& each_step = {}) {
  for (; ms > 0; ms -= trial_step_ms) stage.step(each_step, trial_step_ms);
}

// Halfway through holding a key, and at the end.
using Trial = std::array<Scene, 2>;

Trial hold(Stage stage, const std::string& key, bool with_repeats = false) {
  stage.step(key.empty() ? scene::Events() : scene::Events{Event::key(key, true)}, trial_step_ms);
  Trial trial;
  for (Scene& screen : trial) {
    pass(stage, 120,
         with_repeats ? scene::Events{{Event::Kind::key_repeat, key}} : scene::Events());
    screen = stage.scene();
  }
  return trial;
}

class Prober {
 public:
  Prober(Stage stage, Knowledge& known) : stage_(std::move(stage)), known_(known) {
    // He may begin in the air, and cannot jump there.
    pass(stage_, 1'200);
    idle_ = hold(stage_, "");
  }

  // The id of what the keys move, if they move anything.
  std::optional<int> find_controls(const sim::Fields& hints) {
    std::vector<std::string> jumps{"w", "up", "space", "k", "z", "x"};
    std::vector<std::pair<std::string, std::string>> walks{
        {"a", "d"}, {"left", "right"}, {"j", "l"}};
    if (hints.find("keys.jump")) jumps = {hinted_key(hints, "keys.jump")};
    if (hints.find("keys.right"))
      walks = {{hinted_key(hints, "keys.left"), hinted_key(hints, "keys.right")}};
    Controls controls{walks[0].first, walks[0].second, jumps[0]};
    std::optional<int> player;
    for (const std::string& jump : jumps) {
      player = what_rises(hold(stage_, jump));
      if (player) controls.jump = jump;
      if (player) break;
    }
    for (const auto& [left, right] : walks) {
      for (const auto& [name, direction] : {std::pair(right, 1), {left, -1}}) {
        const Trial trial = hold(stage_, name);
        const std::optional<int> walker = player ? player : what_walks(trial, direction);
        if (!walker || direction * walked(trial, *walker) < 1) continue;
        controls.left = left;
        controls.right = right;
        controls.walks_by_repeats = direction * walked(hold(stage_, name, true), *walker) >
                                    2 * direction * walked(trial, *walker);
        known_.controls = controls;
        return walker;
      }
    }
    if (player) known_.controls = controls;
    return player;
  }

 private:
  bool is_named(const Node& node) const { return known_.kind_of(*node.look) == "player"; }

  bool may_be_player(const Node& node) const {
    return node.is_art() && node.opacity > 0 && node.width <= largest_player &&
           node.height <= largest_player && (is_named(node) || known_.kind_of(*node.look).empty());
  }

  // The one of that name, or else the only one, or the largest of a few that make up a figure.
  std::optional<int> choose(const std::vector<const Node*>& moved) const {
    const auto best = std::ranges::max_element(moved, {}, [&](const Node* node) {
      return std::pair(is_named(*node), node->width * node->height);
    });
    if (best == moved.end() || (!is_named(**best) && moved.size() > 4)) return std::nullopt;
    return (*best)->id;
  }

  // A game may swap one item for another as he moves, so one of that name stands for all.
  const Node* counterpart(const Scene& screen, const Node& node) const {
    const Node* same = screen.find(node.id);
    if ((same && same->opacity > 0) || !is_named(node)) return same;
    const auto other = std::ranges::find_if(screen.nodes, [&](const Node& one) {
      return is_named(one) && one.opacity > 0 && std::abs(one.x - node.x) < 300 &&
             std::abs(one.y - node.y) < 300;
    });
    return other == screen.nodes.end() ? nullptr : &*other;
  }

  std::optional<int> what_rises(const Trial& trial) const {
    std::vector<const Node*> risen;
    for (const Node& node : idle_[0].nodes) {
      const Node* now = may_be_player(node) ? counterpart(trial[0], node) : nullptr;
      if (now && now->y + now->height < node.y + node.height - 8) risen.push_back(&node);
    }
    return choose(risen);
  }

  std::optional<int> what_walks(const Trial& trial, int direction) const {
    std::vector<const Node*> moved;
    for (const Node& node : idle_[1].nodes) {
      if (may_be_player(node) && direction * walked(trial, node.id) > 0) moved.push_back(&node);
    }
    return choose(moved);
  }

  // By the end of the trial, and against the scenery, which is what moves in some games.
  int walked(const Trial& trial, int id) const {
    const Node* idle = idle_[1].find(id);
    const Node* now = idle ? counterpart(trial[1], *idle) : nullptr;
    if (!now) return 0;
    std::map<int, int> votes;
    for (const Node& node : idle_[1].nodes) {
      const Node* moved = trial[1].find(node.id);
      if (moved && moved->x != node.x && node.id != id) ++votes[moved->x - node.x];
    }
    const auto most = std::ranges::max_element(votes, {}, [](auto vote) { return vote.second; });
    return now->x - idle->x - (most != votes.end() && most->second > 4 ? most->first : 0);
  }

  Stage stage_;
  Knowledge& known_;
  Trial idle_;
};

// What a sprite of no known kind did to Mario between two looks; empty if nothing.
std::string_view kind_by_deed(const sim::Entity& thing, const sim::Observation& before,
                              const sim::Observation& now, bool has_moved_off) {
  const Box was = area_of(*before.first("player"));
  const Box mario = area_of(*now.first("player"));
  const Box box = area_of(thing);
  const auto rise_in = [&](const char* field) {
    return now.fields.number(field) - before.fields.number(field);
  };
  const auto is_near = [&](const sim::Entity& one) {
    return one.kind != "player" && !is_solid(one) && grown(mario, 10).overlaps(area_of(one));
  };
  const sim::Entity* same = entity_with_id(now, thing.id);
  if (is_near(thing) && std::ranges::count_if(before.entities, is_near) == 1) {
    if (!same && rise_in("coins") > 0) return "coin";
    if (!same && (rise_in("hp") > 0 || mario.height * 10 > was.height * 12))
      return "super_mushroom";
    if (same && rise_in("hp") < 0 && same->position != thing.position) return "toxic_mushroom";
  }
  const bool bears_him = same && same->position.y == thing.position.y && was.y == mario.y &&
                         std::abs(mario.bottom() - box.y) <= mario.height / 8 &&
                         2 * box.shared_width(mario) >= std::min(box.width, mario.width) &&
                         !solid_in(now, {mario.x, mario.bottom(), mario.width, 4});
  return !bears_him ? "" : has_moved_off ? "other_brick" : "floor_brick";
}

// Walks right, and jumps whenever he is held up.
void learn_by_strolling(Stage stage, Knowledge& known) {
  const auto& [left, right, jump, by_repeats] = known.controls;
  pass(stage, 1'200);
  LevelReader reader(known);
  sim::Observation before = reader.read(stage.scene(), 0).seen;
  if (!before.first("unknown")) return;
  std::map<std::string, int> times_borne;
  for (int looks = 0, jumped_at = -1; looks < 400 && before.first("player"); ++looks) {
    scene::Events events;
    if (looks == 6) events.push_back(Event::key(right, true));
    if (looks > 6 && by_repeats) events.push_back({Event::Kind::key_repeat, right});
    if (looks == jumped_at) events.push_back(Event::key(jump, true));
    if (looks == jumped_at + 12) events.push_back(Event::key(jump, false));
    stage.step(events, trial_step_ms);
    sim::Observation now = reader.read(stage.scene(), trial_step_ms).seen;
    const sim::Entity* player = now.first("player");
    if (!player || now.status != sim::Status::playing) return;
    for (const sim::Entity* thing : before.all("unknown")) {
      const std::string name(thing->attributes.text("sprite"));
      const std::string_view kind = kind_by_deed(*thing, before, now, looks > 6);
      // The top of a jump looks like standing, for a moment.
      if (kind.empty() || (kind.ends_with("brick") && ++times_borne[name] < 4)) continue;
      known.kinds.emplace(name, kind);
      reader.think_again();
    }
    const bool is_held_up = player->position.x == before.first("player")->position.x;
    const Box mario = area_of(*player);
    const bool is_at_a_brink = !solid_in(now, {mario.right(), mario.bottom(), 1, 1'000});
    if (looks > 10 && looks > jumped_at + 14 && (is_held_up || is_at_a_brink))
      jumped_at = looks + 1;
    before = std::move(now);
  }
}

}  // namespace

std::string_view Knowledge::kind_of(const scene::Look& look) const {
  for (const std::string& name : {look.name(), look.type}) {
    if (const auto given = kinds.find(name); given != kinds.end()) return given->second;
  }
  if (const std::string_view kind = kind_in_name(look.file, words); !kind.empty()) return kind;
  return kind_in_name(look.type, words);
}

HintSchema reader_hints() {
  const auto check_kind = [](const sim::Field& hint, const Hints& all) {
    if (std::ranges::count(sprite_kinds(), all.values.text(hint.name)) > 0) return;
    throw sim::InputError(sim::printable(hint.name) + ": " +
                          sim::unknown_name("kind", sim::to_text(hint.value), sprite_kinds()));
  };
  HintSchema schema = way_in_hints();
  schema.insert(schema.end(), {{"keys.left", check_key, "walking"},
                               {"keys.right", check_key, "walking"},
                               {"keys.jump", check_key},
                               {"sprites.FILE", check_kind},
                               words_hint(word_files())});
  return schema;
}

Knowledge discover(const Stage& launched, const sim::Fields& hints) {
  Knowledge known{Words(word_files(), hints)};
  for (const auto& [name, value] : hints) {
    if (name.starts_with(sprite_hint))
      known.kinds[name.substr(sprite_hint.size())] = hints.text(name);
  }
  auto [way, playing] = find_way_in(launched, hints, known.words, [&](const Stage& stage) {
    const std::optional<int> id = Prober(stage, known).find_controls(hints);
    if (const Node* player = id ? stage.scene().find(*id) : nullptr) known.player = *player;
    return id.has_value();
  });
  known.way_in = std::move(way);
  if (!playing) {
    known.obstacle =
        "No button or key led to a Mario that the keys move. Give the hints `start` and `keys`, or "
        "record a route.";
    return known;
  }
  // The toolkit's own class would name every other sprite too.
  const scene::Look* look = known.player ? known.player->look.get() : nullptr;
  if (look && !(look->has_stock_type && look->file.empty()))
    known.kinds.emplace(look->name(), "player");
  try {
    learn_by_strolling(*playing, known);
  } catch (const Fault&) {
    // The check that meets it again reports it.
  }
  return known;
}

}  // namespace grading::mario
