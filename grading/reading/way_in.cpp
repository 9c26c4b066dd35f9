#include "grading/reading/way_in.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grading/reading/labels.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::reading {
namespace {

using scene::Node;
using scene::Scene;
using scene::Stage;

constexpr int most_tries = 30;
constexpr std::size_t longest_way = 4;

std::set<std::string> outline_of(const Scene& screen) {
  std::set<std::string> names;
  for (const Node& node : screen.nodes) {
    if (screen.has_in_sight(node)) names.insert(node.look->name() + node.look->text);
  }
  return names;
}

// One of many alike, as cards and tiles are, is hardly the way in.
bool is_one_of_many(const Scene& screen, const Node& node) {
  return std::ranges::count(screen.nodes, node.look, &Node::look) > 3 ||
         std::ranges::count_if(screen.nodes, [&](const Node& other) {
           return other.look->role == node.look->role &&
                  std::abs(other.width - node.width) + std::abs(other.height - node.height) <= 4;
         }) > 8;
}

// Writes a name into each empty box, and picks from each list, which shows as a blank button.
// Empty if there is no such box.
Way filling_in(const Scene& screen) {
  Way names;
  Way choices;
  for (const Node& node : screen.nodes) {
    if (!screen.has_in_sight(node) || !node.is_enabled || !node.look->text.empty()) continue;
    if (node.look->role == scene::Look::Role::box) {
      names.push_back({node.middle(), {}, trial_step_ms, names.empty() ? "Ann" : "Bob"});
    } else if (node.look->role == scene::Look::Role::button && choices.size() < 6 &&
               !is_one_of_many(screen, node)) {
      choices.insert(choices.end(), {{node.middle()}, {.key = "down"}, {.key = "enter"}});
    }
  }
  if (!names.empty()) names.insert(names.begin(), choices.begin(), choices.end());
  return names;
}

// The likeliest first.
std::vector<Way> moves_on(const Scene& screen, const Words& words) {
  constexpr int unlikely = 1 << 20;
  std::multimap<int, Opening> ranked;
  for (const Node& node : screen.nodes) {
    const Purpose purpose = purpose_of(*node.look, words);
    const bool is_button = node.look->role == scene::Look::Role::button;
    if (!screen.has_in_sight(node) || !node.is_enabled || purpose == Purpose::leave) continue;
    if (purpose == Purpose::start) {
      ranked.emplace(is_button ? 0 : node.width, Opening{node.middle()});
    } else if (is_button) {
      // The parts of a slider are buttons too.
      const bool is_a_sliver = node.look->text.empty() && std::min(node.width, node.height) < 20;
      // A button in another language often has an English name in the source.
      const std::string_view named = words.meaning(spaced(node.name), "buttons");
      const bool is_hardly_it = is_a_sliver || is_one_of_many(screen, node) || named == "leave";
      ranked.emplace(unlikely + (named == "start" ? -1
                                 : is_hardly_it   ? 1
                                                  : 0),
                     Opening{node.middle()});
    }
  }
  std::vector<Way> moves;
  for (const auto& [rank, opening] : ranked) {
    if (moves.size() < 6) moves.push_back({opening});
  }
  if (Way form = filling_in(screen); !form.empty()) {
    moves.insert(moves.begin() + (moves.empty() ? 0 : 1), std::move(form));
  }
  for (const char* name : {"enter", "space"}) moves.push_back({{.key = name}});
  moves.push_back({{sim::Point{screen.size.x / 2, screen.size.y / 2}}});
  moves.push_back({{.wait_ms = 4'200}});
  // On a title page, any small picture may be the button.
  for (const Node& node : screen.nodes) {
    if (screen.nodes.size() < 8 && node.width < screen.size.x / 2)
      moves.push_back({{node.middle()}});
  }
  return moves;
}

bool has_start_button(const Scene& screen, const Words& words) {
  return std::ranges::any_of(screen.nodes, [&](const Node& node) {
    return purpose_of(*node.look, words) == Purpose::start && screen.has_in_sight(node);
  });
}

// Depth first, as a menu's likeliest choice tends to lead straight on.
class Search {
 public:
  Search(const Words& words, const std::function<bool(const Stage&)>& is_playable,
         StartButton start_button)
      : words_(words), is_playable_(is_playable), start_button_(start_button) {}

  std::optional<WayIn> from(const Stage& stage, const Way& way, std::size_t depth,
                            bool is_new_screen) {
    // A game may already run behind its title.
    const bool has_button =
        start_button_ == StartButton::leads_to_play && has_start_button(stage.scene(), words_);
    if (!has_button && can_play(stage, way)) return WayIn{way, stage};
    if (is_new_screen && depth < longest_way) {
      for (const Way& move : moves_on(stage.scene(), words_)) {
        if (++tries_ > most_tries) break;
        Way further = way;
        further.insert(further.end(), move.begin(), move.end());
        try {
          Stage next = stage;
          for (const Opening& opening : move) opening.perform(next);
          const bool is_new = seen_.insert(outline_of(next.scene())).second &&
                              outline_of(next.scene()) != outline_of(stage.scene());
          if (auto found = from(next, further, depth + 1, is_new)) return found;
        } catch (const Fault& fault) {
          note(fault, further);
        }
      }
    }
    if (has_button && can_play(stage, way)) return WayIn{way, stage};
    return std::nullopt;
  }

  std::optional<Way> crashing_way;

 private:
  bool can_play(const Stage& stage, const Way& way) {
    try {
      return is_playable_(stage);
    } catch (const Fault& fault) {
      note(fault, way);
      return false;
    }
  }

  void note(const Fault& fault, const Way& way) {
    if (!crashing_way && fault.kind != Fault::Kind::exit) crashing_way = way;
  }

  const Words& words_;
  const std::function<bool(const Stage&)>& is_playable_;
  StartButton start_button_;
  std::set<std::set<std::string>> seen_;
  int tries_ = 0;
};

}  // namespace

void Opening::perform(Stage& stage) const {
  for (const bool is_down : {true, false}) {
    if (click) stage.step({scene::Event::mouse(*click, is_down)}, trial_step_ms);
    if (!key.empty()) stage.step({scene::Event::key(key, is_down)}, trial_step_ms);
  }
  if (!text.empty()) stage.step({scene::Event::typing(text)}, trial_step_ms);
  stage.step({}, wait_ms);
}

WayIn find_way_in(const Stage& launched, const sim::Fields& hints, const Words& words,
                  const std::function<bool(const Stage&)>& can_play, StartButton start_button) {
  Way way(1);
  if (hints.find("start.x")) {
    way.push_back({sim::Point{static_cast<int>(hints.number("start.x")),
                              static_cast<int>(hints.number("start.y"))}});
  }
  if (hints.find("start.key")) way.push_back({.key = hinted_key(hints, "start.key")});
  Search search(words, can_play, start_button);
  try {
    Stage stage = launched;
    for (const Opening& opening : way) opening.perform(stage);
    if (std::optional<WayIn> found = search.from(stage, way, way.size(), true))
      return std::move(*found);
  } catch (const Fault&) {
    // Each run meets it again, and reports it.
  }
  return {search.crashing_way.value_or(way)};
}

HintSchema window_hints(const std::vector<std::string_view>& word_files) {
  return {{"start.key", check_key},
          {"start.x", whole_number(0, 10'000), "start"},
          {"start.y", whole_number(0, 10'000), "start"},
          words_hint(word_files)};
}

void check_key(const sim::Field& hint, const Hints& all) {
  const std::string key = hinted_key(all.values, hint.name);
  if (sim::index_of(scene::named_keys, key) || (key.size() == 1 && key[0] > ' ' && key[0] <= '~'))
    return;
  throw sim::InputError(hint.name + " must be one character in quotes, or one of " +
                        sim::joined(scene::named_keys));
}

std::string hinted_key(const sim::Fields& hints, std::string_view name) {
  return sim::lower_case(hints.text(name));
}

}  // namespace grading::reading
