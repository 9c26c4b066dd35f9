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

// The likeliest first.
Way openings_on(const Scene& screen, const Words& words) {
  std::multimap<int, Opening> ranked;
  for (const Node& node : screen.nodes) {
    const Purpose purpose = purpose_of(*node.look, words);
    const bool is_button = node.look->role == scene::Look::Role::button;
    if (!screen.has_in_sight(node) || purpose == Purpose::leave) continue;
    if (purpose == Purpose::start || is_button) {
      ranked.emplace(purpose != Purpose::start ? 1 << 30
                     : is_button               ? 0
                                               : node.width,
                     Opening{node.middle()});
    }
  }
  Way openings;
  for (const auto& [rank, opening] : ranked) {
    if (openings.size() < 6) openings.push_back(opening);
  }
  for (const char* name : {"enter", "space"}) openings.push_back({.key = name});
  openings.push_back({sim::Point{screen.size.x / 2, screen.size.y / 2}});
  openings.push_back({.wait_ms = 4'200});
  // On a title page, any small picture may be the button.
  for (const Node& node : screen.nodes) {
    if (screen.nodes.size() < 8 && node.width < screen.size.x / 2)
      openings.push_back({node.middle()});
  }
  return openings;
}

bool has_start_button(const Scene& screen, const Words& words) {
  return std::ranges::any_of(screen.nodes, [&](const Node& node) {
    return purpose_of(*node.look, words) == Purpose::start && screen.has_in_sight(node);
  });
}

// Depth first, as a menu's likeliest choice tends to lead straight on.
class Search {
 public:
  Search(const Words& words, const std::function<bool(const Stage&)>& is_playable)
      : words_(words), is_playable_(is_playable) {}

  std::optional<WayIn> from(const Stage& stage, const Way& way, bool is_new_screen) {
    // A game may already run behind its title.
    const bool has_button = has_start_button(stage.scene(), words_);
    if (!has_button && can_play(stage, way)) return WayIn{way, stage};
    if (is_new_screen && way.size() < longest_way) {
      for (const Opening& opening : openings_on(stage.scene(), words_)) {
        if (++tries_ > most_tries) break;
        Way further = way;
        further.push_back(opening);
        try {
          Stage next = stage;
          opening.perform(next);
          const bool is_new = seen_.insert(outline_of(next.scene())).second &&
                              outline_of(next.scene()) != outline_of(stage.scene());
          if (auto found = from(next, further, is_new)) return found;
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
  std::set<std::set<std::string>> seen_;
  int tries_ = 0;
};

}  // namespace

void Opening::perform(Stage& stage) const {
  for (const bool is_down : {true, false}) {
    if (click) stage.step({scene::Event::mouse(*click, is_down)}, trial_step_ms);
    if (!key.empty()) stage.step({scene::Event::key(key, is_down)}, trial_step_ms);
  }
  stage.step({}, wait_ms);
}

WayIn find_way_in(const Stage& launched, const sim::Fields& hints, const Words& words,
                  const std::function<bool(const Stage&)>& can_play) {
  Way way(1);
  if (hints.find("start.x")) {
    way.push_back({sim::Point{static_cast<int>(hints.number("start.x")),
                              static_cast<int>(hints.number("start.y"))}});
  }
  if (hints.find("start.key")) way.push_back({.key = hinted_key(hints, "start.key")});
  Search search(words, can_play);
  try {
    Stage stage = launched;
    for (const Opening& opening : way) opening.perform(stage);
    if (std::optional<WayIn> found = search.from(stage, way, true)) return std::move(*found);
  } catch (const Fault&) {
    // Each run meets it again, and reports it.
  }
  return {search.crashing_way.value_or(way)};
}

HintSchema way_in_hints() {
  return {{"start.key", check_key},
          {"start.x", whole_number(0, 10'000), "start"},
          {"start.y", whole_number(0, 10'000), "start"}};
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
