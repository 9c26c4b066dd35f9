
#include <algorithm>
#include <array>
#include <cstdlib>

#include "grading/assignments/mario/reader/composer.hpp"
#include "grading/assignments/mario/reader/figure.hpp"
#include "grading/assignments/mario/reader/knowledge.hpp"
#include "grading/assignments/mario/sprites.hpp"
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
  Prober(Stage stage, Knowledge& known) : stage_(std::move(stage)), known_(known) {}

  // His node, as it is at first, if the keys move anything.
  std::optional<Node> find_the_player(const sim::Fields& hints) {
    const Scene at_first = stage_.scene();
    // An enemy may come at once. On the other hand he may begin in the air, and cannot jump there.
    for (const int wait_ms : {0, 1'200}) {
      pass(stage_, wait_ms);
      idle_ = hold(stage_, "");
      const std::optional<int> id = find_controls(hints, wait_ms == 0);
      const Node* node = id ? at_first.find(*id) : nullptr;
      if (!id) continue;
      const Node& later = *(idle_[0].find(*id) ? idle_[0] : idle_[1]).find(*id);
      if (node && may_be_player(*node)) return *node;
      late_by_ms_ = wait_ms + 300;
      return later;
    }
    return std::nullopt;
  }

  // How long after the way in he is first shown.
  int late_by_ms() const { return late_by_ms_; }

 private:
  std::optional<int> find_controls(const sim::Fields& hints, bool must_jump) {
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
    if (must_jump && !player) return std::nullopt;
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

  bool is_new_or_his(const Node& one, const Node& node) const {
    const std::string name = sprite_name(*one.look);
    return std::abs(one.width - node.width) < node.width / 2 &&
           (name == sprite_name(*node.look) ||
            std::ranges::none_of(idle_[1].nodes, [&](const Node& other) {
              return sprite_name(*other.look) == name;
            }));
  }

  // A game may swap one item for another as he moves, or paint him with another picture.
  const Node* counterpart(const Scene& screen, const Node& node) const {
    const Node* same = screen.find(node.id);
    if (same && same->opacity > 0 && (node.id > 0 || same->look == node.look)) return same;
    const Node* nearest = nullptr;
    const auto distance = [&](const Node& one) {
      return std::abs(one.x - node.x) + std::abs(one.y - node.y);
    };
    for (const Node& one : screen.nodes) {
      const bool is_his_like = is_named(node)
                                   ? is_named(one)
                                   : node.id < 0 && may_be_player(one) && is_new_or_his(one, node);
      if (is_his_like && one.opacity > 0 && distance(one) < 700 &&
          (!nearest || distance(one) < distance(*nearest))) {
        nearest = &one;
      }
    }
    return nearest ? nearest : same;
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
    const int shift = most != votes.end() && most->second > 4 ? most->first
                      : trial[1].scroll_x != idle_[1].scroll_x
                          ? idle_[1].scroll_x - trial[1].scroll_x
                          : 0;
    return now->x - idle->x - shift;
  }

  Stage stage_;
  Knowledge& known_;
  Trial idle_;
  int late_by_ms_ = 0;
};

// Of what is at rest under his feet.
void learn_the_floor(Stage stage, Knowledge& known) {
  Figure figure(known);
  const Node* player = nullptr;
  // He may begin in the air.
  for (int looks = 0, level = 0, feet = 0; looks < 60 && level < 4; ++looks) {
    pass(stage, trial_step_ms);
    std::vector<std::string_view> kinds;
    for (const Node& node : stage.scene().nodes) kinds.push_back(known.kind_of(*node.look));
    player = figure.find(stage.scene(), kinds, trial_step_ms);
    if (!player) return;
    level = std::exchange(feet, player->y + player->height) == player->y + player->height
                ? level + 1
                : 0;
  }
  const int feet = player->y + player->height;
  const Node* ground = nullptr;
  for (const Node& node : stage.scene().nodes) {
    const bool bears_him = std::abs(node.y - feet) <= player->height / 2 &&
                           node.x < player->x + player->width && node.x + node.width > player->x &&
                           node.is_art() && node.opacity > 0;
    if (known.kind_of(*node.look) == "floor_brick") return;
    if (bears_him && (!ground || node.width * node.height >= ground->width * ground->height))
      ground = &node;
  }
  if (!ground) known.bare_ground = feet;
  if (!ground || known.kinds.contains(sprite_name(*ground->look))) return;
  const std::string_view kind = known.kind_of(*ground->look);
  if (!kind.empty() && kind != "other_brick" && kind != "scenery") return;
  known.kinds.emplace(sprite_name(*ground->look), "floor_brick");
  known.floor_top = ground->y;
}

int tile_width_in(const Scene& screen) {
  constexpr int narrowest = 28;
  constexpr int widest = 70;
  std::set<std::tuple<int, int, int>> tiles;
  for (const Node& node : screen.nodes) {
    if (node.is_art() && node.look->is_opaque && node.width >= narrowest && node.width <= widest)
      tiles.emplace(node.width, node.y, node.x);
  }
  for (const auto& [width, y, x] : tiles) {
    if (tiles.contains({width, y, x + width}) || tiles.contains({width, y, x + width + 1}))
      return width;
  }
  return 0;
}

// A short row of one small picture, along the top.
void learn_the_hearts(const Scene& screen, Knowledge& known) {
  std::map<std::string, std::vector<const Node*>> rows;
  for (const Node& node : screen.nodes) {
    if (node.is_art() && screen.shows(node) && node.y + node.height < screen.size.y / 7 &&
        node.width < 64 && known.kind_of(*node.look).empty()) {
      rows[sprite_name(*node.look)].push_back(&node);
    }
  }
  for (const auto& [name, row] : rows) {
    if (row.size() >= 2 && row.size() <= 5 && row.front()->y == row.back()->y &&
        std::abs(row.back()->x - row.front()->x) < 2 * row.front()->width * std::ssize(row)) {
      known.kinds.emplace(name, "heart");
      return;
    }
  }
}

}  // namespace

std::string_view Knowledge::kind_of(const scene::Look& look) const {
  const std::string own = sprite_name(look);
  for (const std::string& name : {own, std::string(family_of(own)), look.type}) {
    const auto given = kinds.find(name);
    if (given != kinds.end() && !name.empty()) return given->second;
  }
  return kind_in_names(look, words);
}

HintSchema reader_hints() {
  const auto check_kind = [](const sim::Field& hint, const Hints& all) {
    if (std::ranges::count(sprite_kinds(), all.values.text(hint.name)) > 0) return;
    throw sim::InputError(sim::printable(hint.name) + ": " +
                          sim::unknown_name("kind", sim::to_text(hint.value), sprite_kinds()));
  };
  HintSchema schema = window_hints(word_files());
  schema.insert(schema.end(), {{"keys.left", check_key, "walking"},
                               {"keys.right", check_key, "walking"},
                               {"keys.jump", check_key},
                               {"sprites.FILE", check_kind}});
  return schema;
}

Knowledge discover(const scene::Launch& launch, const sim::Fields& hints) {
  Knowledge known{Words(word_files(), hints)};
  for (const auto& [name, value] : hints) {
    if (name.starts_with(sprite_hint))
      known.kinds[name.substr(sprite_hint.size())] = hints.text(name);
  }
  int late_by_ms = 0;
  auto [way, playing] =
      find_way_in(composed(launch(1)), hints, known.words, [&](const Stage& stage) {
        Prober prober(stage, known);
        known.player = prober.find_the_player(hints);
        late_by_ms = prober.late_by_ms();
        return known.player.has_value();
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
    known.kinds.emplace(sprite_name(*look), "player");
  try {
    if (late_by_ms > 0) known.way_in.emplace_back(Opening{.wait_ms = late_by_ms}).perform(*playing);
    known.tile = tile_width_in(playing->scene());
    learn_the_hearts(playing->scene(), known);
    learn_the_floor(*playing, known);
    study_sprites(launch, known);
  } catch (const Fault&) {
    // The check that meets it again reports it.
  }
  return known;
}

}  // namespace grading::mario
