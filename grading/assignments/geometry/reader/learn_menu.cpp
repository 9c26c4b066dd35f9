#include <algorithm>
#include <deque>

#include "grading/assignments/geometry/reader/learning.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::geometry {
namespace {

using reading::Opening;
using reading::Way;

constexpr int settling_ms = 1'000;
constexpr int longest_title_ms = 10'000;
constexpr std::size_t most_buttons_tried = 16;
constexpr std::size_t longest_path = 3;

// Buttons, one after another, and where they lead.
struct Path {
  std::vector<std::string> keys;
  std::string label;  // Of them all, as words.
  std::string names;
  Way way;
  std::optional<Part> part;
  bool exits = false;
};

std::set<std::string> page_of(const Tryout& tryout) {
  std::set<std::string> keys;
  for (const ScreenButton& button : buttons_on(tryout.scene())) keys.insert(button.key);
  return keys;
}

class MenuTrial {
 public:
  MenuTrial(const scene::Launch& launch, const sim::Fields& hints, const Words& words)
      : launch_(launch), words_(words) {
    if (const std::string level(hints.text("scene")); !level.empty()) {
      layout_.edits.push_back(scene::opening_level(level));
      const Tryout opened = follow({});
      if (!opened.has_ended() && opened.world().loads == 0) {
        throw sim::InputError("the hint `scene` names " + sim::excerpt(level) +
                              ", and the project has no such scene");
      }
    }
  }

  Layout run() && {
    pass_the_title();
    // A game with no menu begins in play, though that may have buttons of its own.
    const auto names_a_part = [&](const ScreenButton& one) { return number_in(one.label) != 0; };
    const Tryout first = follow({});
    Path direct;
    if (std::ranges::none_of(buttons_on(first.scene()), names_a_part)) {
      seek_play(direct, first, page_of(first).empty());
    }
    if (direct.part) {
      paths_ = {direct};
    } else {
      try_every_button();
    }
    name_the_buttons();
    for (Path& path : paths_) {
      if (!path.part || path.part->number == 0) continue;
      const PartStart start = [&](const scene::Events& edits) { return follow(path.way, edits); };
      Part& part = layout_.parts.emplace_back(std::move(*path.part));
      learn_pickups(part, start({}), words_);
      learn_endings(part, layout_.menu, start, words_);
      note_first_texts(part, path);
    }
    return std::move(layout_);
  }

 private:
  Tryout follow(const Way& way, const scene::Events& edits = {}) const {
    scene::Stage stage = launch_(1);
    try {
      layout_.begin(stage, edits);
    } catch (const Fault&) {
      // The scene has it as its `end`.
    }
    Tryout tryout(std::move(stage));
    for (const Opening& opening : way) tryout.perform(opening);
    return tryout;
  }

  int number_in(const std::string& text) const {
    std::string said = reading::spaced(text);
    if (words_.has(said, "leave")) return 0;
    said += ' ';
    std::ranges::copy_if(reading::plain(text), std::back_inserter(said), reading::is_digit);
    const std::string_view meaning = words_.meaning(said, "parts");
    return meaning.empty() ? 0 : meaning.back() - '0';
  }

  void pass_the_title() {
    Tryout title = follow({});
    Path direct;
    if (!page_of(title).empty() || seek_play(direct, title, false)) return;
    int waited = 0;
    for (; waited < longest_title_ms && page_of(title).empty(); waited += 500) title.wait(500);
    const sim::Point middle{title.scene().size.x / 2, title.scene().size.y / 2};
    for (const Opening& opening : {Opening{.wait_ms = 0},
                                   {.key = "space", .wait_ms = 2'000},
                                   {.key = "enter", .wait_ms = 2'000},
                                   {middle, "", 2'000}}) {
      if (page_of(Tryout(title).perform(opening)).empty()) continue;
      layout_.way_in = {{.wait_ms = waited}, opening};
      return;
    }
  }

  // At once, or else after a countdown. Says whether there was a player.
  bool seek_play(Path& path, Tryout tryout, bool may_go_by_name) const {
    for (const int ms : {settling_ms, loading_ms + settling_ms}) {
      if (tryout.wait(ms).has_ended()) break;
      path.way.push_back({.wait_ms = ms});
      path.part = learn_player(tryout, words_, may_go_by_name && ms > settling_ms);
      if (path.part) break;
    }
    return path.part.has_value();
  }

  void try_every_button() {
    std::deque<Path> pages{{}};
    std::set<std::string> known;
    for (; !pages.empty(); pages.pop_front()) {
      const Tryout page = follow(pages.front().way);
      layout_.menu.levels.insert(page.world().level);
      for (const Node* text : texts_on(page.scene())) layout_.menu.texts.insert(wording_of(*text));
      for (const ScreenButton& button : buttons_on(page.scene())) {
        if (known.size() == most_buttons_tried || !known.insert(button.key).second) continue;
        Path path = pages.front();
        const bool is_a_page = press(path, page, button);
        if (is_a_page && path.keys.size() < longest_path) pages.push_back(path);
        if (!is_a_page) paths_.push_back(std::move(path));
      }
      if (std::ranges::count_if(paths_, [](const Path& one) { return one.part.has_value(); }) > 1)
        break;
    }
  }

  // Says whether it leads to more buttons, and no player.
  bool press(Path& path, const Tryout& page, const ScreenButton& button) const {
    path.keys.push_back(button.key);
    path.label += ' ' + button.label;
    path.names += ' ' + button.name;
    path.way.push_back({.click = button.face->middle(), .wait_ms = 100});
    Tryout tryout = page;
    tryout.perform(path.way.back());
    const auto has_changed = [&] {
      return tryout.has_ended() || tryout.world().loads != page.world().loads ||
             page_of(tryout) != page_of(page);
    };
    for (int waited = 0; waited < loading_ms && !has_changed(); waited += 250) {
      tryout.wait(250);
      path.way.push_back({.wait_ms = 250});
    }
    path.exits = tryout.has_ended() && tryout.scene().end->kind == Fault::Kind::exit;
    if (tryout.has_ended() || !has_changed()) return false;
    const std::size_t steps = path.way.size();
    if (seek_play(path, tryout, page_of(tryout).empty())) return false;
    path.way.resize(steps);
    return !page_of(tryout).empty();
  }

  // A button is named by what it says, and a part by what can be done in it.
  void name_the_buttons() {
    const auto is_armed = [](const Path& path) {
      return path.part && (path.part->jumps || !path.part->projectiles.empty());
    };
    const auto is_unarmed = [&](const Path& path) { return path.part && !is_armed(path); };
    const bool do_differ =
        std::ranges::any_of(paths_, is_armed) && std::ranges::any_of(paths_, is_unarmed);
    const auto said_number = [&](const Path& path) {
      return number_in(path.label.find_first_not_of(' ') == std::string::npos ? path.names
                                                                              : path.label);
    };
    const auto number_of = [&](const Path& path) {
      if (!path.part) return 0;
      const int by_deeds = is_armed(path) ? 2 : 1;
      const bool is_shared = std::ranges::all_of(paths_, [&](const Path& other) {
        return !other.part || other.part->level == path.part->level;
      });
      const int by_level = number_in(path.part->level);
      // One scene may serve for both, which only a button tells apart.
      if (do_differ && by_level != said_number(path)) return by_deeds;
      if (by_level != 0 && (is_shared || said_number(path) == 0)) return by_level;
      return said_number(path) != 0 ? said_number(path) : by_deeds;
    };
    std::vector<int> numbers;
    numbers.reserve(paths_.size());
    for (const Path& path : paths_) numbers.push_back(number_of(path));
    for (const int wanted : {1, 2}) {
      // A bonus level's button says more.
      const auto rank = [&](const Path& path) {
        const int said = said_number(path);
        const int number = numbers[&path - paths_.data()];
        return std::tuple(said == wanted || (said == 0 && number == wanted), said == wanted,
                          number == wanted, -std::ssize(path.label));
      };
      const auto best = std::ranges::max_element(paths_, {}, rank);
      if (best == paths_.end() || !std::get<0>(rank(*best))) continue;
      for (const std::string& key : best->keys) {
        layout_.menu.buttons.emplace(key, "part" + std::to_string(wanted));
      }
      if (!best->part) continue;
      best->part->number = numbers[best - paths_.begin()];
      if (!best->keys.empty()) layout_.menu.parts[best->keys.back()] = best->part->number;
    }
    name_the_quit_button();
  }

  void name_the_quit_button() {
    const auto rank = [&](const Path& path) {
      return 2 * path.exits + words_.has(reading::spaced(path.label + path.names), "leave");
    };
    const auto best = std::ranges::max_element(paths_, {}, rank);
    if (best == paths_.end() || rank(*best) == 0) return;
    for (const std::string& key : best->keys) {
      if (!layout_.menu.buttons.contains(key) || key != best->keys.back()) {
        layout_.menu.buttons.emplace(key, "quit");
      }
    }
  }

  // Those that have gone by the time that the player has settled.
  void note_first_texts(Part& part, const Path& path) const {
    Way way = path.way;
    int ms = 0;
    for (; !way.empty() && !way.back().click; way.pop_back()) ms += way.back().wait_ms;
    if (!way.empty()) ms += std::exchange(way.back().wait_ms, 20);
    for (Tryout tryout = follow(way); ms > 0; ms -= 100) {
      for (const Node* text : texts_on(tryout.scene())) part.usual_texts.insert(wording_of(*text));
      tryout.wait(100);
    }
  }

  const scene::Launch& launch_;
  const Words& words_;
  Layout layout_;
  std::vector<Path> paths_;
};

}  // namespace

Layout learn_layout(const scene::Launch& launch, const sim::Fields& hints, const Words& words) {
  return MenuTrial(launch, hints, words).run();
}

}  // namespace grading::geometry
