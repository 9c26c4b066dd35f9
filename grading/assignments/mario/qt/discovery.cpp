#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>

#include "grading/assignments/mario/qt/knowledge.hpp"
#include "grading/assignments/mario/qt/reader.hpp"
#include "grading/assignments/mario/qt/words.hpp"
#include "grading/assignments/mario/rounds.hpp"
#include "grading/subjects/protocol/channel.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::mario {
namespace {

using qt::App;
using qt::Piece;
using qt::Screen;
using Way = std::vector<Opening>;

constexpr int look_ms = 30;
constexpr int most_tries = 30;
constexpr std::size_t longest_way = 4;
constexpr int largest_player = 250;
constexpr std::string_view sprite_hint = "sprites.";

int key(std::string_view name) {
  return qt::key_named(name).value_or(0);
}

// In short steps, so that what is painted can be followed.
void pass(App& app, int ms, int repeated_key = 0) {
  for (; ms > 0; ms -= look_ms) {
    app.step(repeated_key != 0 ? qt::Events().repeat(repeated_key) : qt::Events(), look_ms);
  }
}

// Halfway through holding a key, and at the end.
using Trial = std::array<Screen, 2>;

Trial hold(App app, int held, bool with_repeats = false) {
  app.step(held != 0 ? qt::Events().key(held, true) : qt::Events(), look_ms);
  Trial trial;
  for (Screen& screen : trial) {
    pass(app, 120, with_repeats ? held : 0);
    screen = app.screen();
  }
  return trial;
}

class Prober {
 public:
  Prober(App app, Knowledge& known) : app_(std::move(app)), known_(known) {
    // He may begin in the air, and cannot jump there.
    pass(app_, 1'200);
    idle_ = hold(app_, 0);
  }

  // The id of what the keys move, if they move anything.
  std::optional<int> find_controls(const sim::Fields& hints) {
    std::vector<std::string_view> jumps{"w", "up", "space", "k", "z", "x"};
    std::vector<std::pair<std::string_view, std::string_view>> walks{
        {"a", "d"}, {"left", "right"}, {"j", "l"}};
    if (hints.find("keys.jump")) jumps = {hints.text("keys.jump")};
    if (hints.find("keys.right")) walks = {{hints.text("keys.left"), hints.text("keys.right")}};
    Controls controls{std::string(walks[0].first), std::string(walks[0].second),
                      std::string(jumps[0])};
    std::optional<int> player;
    for (const std::string_view jump : jumps) {
      player = what_rises(hold(app_, key(jump)));
      if (player) controls.jump = jump;
      if (player) break;
    }
    for (const auto& [left, right] : walks) {
      for (const auto& [name, direction] : {std::pair(right, 1), {left, -1}}) {
        const Trial trial = hold(app_, key(name));
        const std::optional<int> walker = player ? player : what_walks(trial, direction);
        if (!walker || direction * walked(trial, *walker) < 1) continue;
        controls.left = left;
        controls.right = right;
        controls.walks_by_repeats = direction * walked(hold(app_, key(name), true), *walker) >
                                    2 * direction * walked(trial, *walker);
        known_.controls = controls;
        return walker;
      }
    }
    if (player) known_.controls = controls;
    return player;
  }

 private:
  bool is_named(const Piece& piece) const { return known_.kind_of(*piece.look) == "player"; }

  bool may_be_player(const Piece& piece) const {
    return piece.is_art() && piece.opacity > 0 && piece.width <= largest_player &&
           piece.height <= largest_player &&
           (is_named(piece) || known_.kind_of(*piece.look).empty());
  }

  // The one of that name, or else the only one, or the largest of a few that make up a figure.
  std::optional<int> choose(const std::vector<const Piece*>& moved) const {
    const auto best = std::ranges::max_element(moved, {}, [&](const Piece* piece) {
      return std::pair(is_named(*piece), piece->width * piece->height);
    });
    if (best == moved.end() || (!is_named(**best) && moved.size() > 4)) return std::nullopt;
    return (*best)->id;
  }

  // A game may swap one item for another as he moves, so one of that name stands for all.
  const Piece* counterpart(const Screen& screen, const Piece& piece) const {
    const Piece* same = screen.find(piece.id);
    if ((same && same->opacity > 0) || !is_named(piece)) return same;
    const auto other = std::ranges::find_if(screen.pieces, [&](const Piece& one) {
      return is_named(one) && one.opacity > 0 && std::abs(one.x - piece.x) < 300 &&
             std::abs(one.y - piece.y) < 300;
    });
    return other == screen.pieces.end() ? nullptr : &*other;
  }

  std::optional<int> what_rises(const Trial& trial) const {
    std::vector<const Piece*> risen;
    for (const Piece& piece : idle_[0].pieces) {
      const Piece* now = may_be_player(piece) ? counterpart(trial[0], piece) : nullptr;
      if (now && now->y + now->height < piece.y + piece.height - 8) risen.push_back(&piece);
    }
    return choose(risen);
  }

  std::optional<int> what_walks(const Trial& trial, int direction) const {
    std::vector<const Piece*> moved;
    for (const Piece& piece : idle_[1].pieces) {
      if (may_be_player(piece) && direction * walked(trial, piece.id) > 0) moved.push_back(&piece);
    }
    return choose(moved);
  }

  // By the end of the trial, and against the scenery, which is what moves in some games.
  int walked(const Trial& trial, int id) const {
    const Piece* idle = idle_[1].find(id);
    const Piece* now = idle ? counterpart(trial[1], *idle) : nullptr;
    if (!now) return 0;
    std::map<int, int> votes;
    for (const Piece& piece : idle_[1].pieces) {
      const Piece* moved = trial[1].find(piece.id);
      if (moved && moved->x != piece.x && piece.id != id) ++votes[moved->x - piece.x];
    }
    const auto most = std::ranges::max_element(votes, {}, [](auto vote) { return vote.second; });
    return now->x - idle->x - (most != votes.end() && most->second > 4 ? most->first : 0);
  }

  App app_;
  Knowledge& known_;
  Trial idle_;
};

std::set<std::string> outline_of(const Screen& screen) {
  std::set<std::string> names;
  for (const Piece& piece : screen.pieces) {
    if (screen.has_in_sight(piece)) names.insert(name_of(*piece.look) + piece.look->text);
  }
  return names;
}

// The likeliest first.
Way openings_on(const Screen& screen) {
  std::multimap<int, Opening> ranked;
  for (const Piece& piece : screen.pieces) {
    const Purpose purpose = purpose_of(*piece.look);
    const bool is_button = piece.look->role == qt::Look::Role::button;
    if (!screen.has_in_sight(piece) || purpose == Purpose::leave) continue;
    if (purpose == Purpose::start || is_button) {
      ranked.emplace(purpose != Purpose::start ? 1 << 30
                     : is_button               ? 0
                                               : piece.width,
                     Opening{piece.middle()});
    }
  }
  Way openings;
  for (const auto& [rank, opening] : ranked) {
    if (openings.size() < 6) openings.push_back(opening);
  }
  for (const char* name : {"enter", "space"}) openings.push_back({.key = key(name)});
  openings.push_back({sim::Point{screen.size.x / 2, screen.size.y / 2}});
  openings.push_back({.wait_ms = 4'200});
  // On a title page, any small picture may be the button.
  for (const Piece& piece : screen.pieces) {
    if (screen.pieces.size() < 8 && piece.width < screen.size.x / 2)
      openings.push_back({piece.middle()});
  }
  return openings;
}

bool has_start_button(const Screen& screen) {
  return std::ranges::any_of(screen.pieces, [&](const Piece& piece) {
    return purpose_of(*piece.look) == Purpose::start && screen.has_in_sight(piece);
  });
}

// Depth first, as a menu's likeliest choice tends to lead straight on.
class Search {
 public:
  Search(Knowledge& known, const sim::Fields& hints) : known_(known), hints_(hints) {}

  std::optional<App> from(const App& app, const Way& way, bool is_new_screen) {
    // A game may already run behind its title.
    const bool has_button = has_start_button(app.screen());
    if (!has_button && can_play(app, way)) return app;
    if (is_new_screen && way.size() < longest_way) {
      for (const Opening& opening : openings_on(app.screen())) {
        if (++tries_ > most_tries) break;
        Way further = way;
        further.push_back(opening);
        try {
          App next = app;
          opening.perform(next);
          const bool is_new = seen_.insert(outline_of(next.screen())).second &&
                              outline_of(next.screen()) != outline_of(app.screen());
          if (auto found = from(next, further, is_new)) return found;
        } catch (const protocol::Fault& fault) {
          note(fault, further);
        }
      }
    }
    if (has_button && can_play(app, way)) return app;
    return std::nullopt;
  }

  std::optional<Way> crashing_way;

 private:
  bool can_play(const App& app, const Way& way) {
    try {
      const std::optional<int> id = Prober(app, known_).find_controls(hints_);
      if (!id) return false;
      if (const Piece* player = app.screen().find(*id)) known_.player = *player;
      known_.way_in = way;
      return true;
    } catch (const protocol::Fault& fault) {
      note(fault, way);
      return false;
    }
  }

  void note(const protocol::Fault& fault, const Way& way) {
    if (!crashing_way && fault.name != protocol::exit_fault) crashing_way = way;
  }

  Knowledge& known_;
  const sim::Fields& hints_;
  std::set<std::set<std::string>> seen_;
  int tries_ = 0;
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
  const sim::Entity* same = programs::entity_with_id(now, thing.id);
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
void learn_by_strolling(App app, Knowledge& known) {
  const int right = key(known.controls.right);
  pass(app, 1'200);
  Reader reader(known);
  sim::Observation before = reader.read(app.screen(), 0);
  if (!before.first("unknown")) return;
  std::map<std::string, int> times_borne;
  for (int looks = 0, jumped_at = -1; looks < 400 && before.first("player"); ++looks) {
    qt::Events events;
    if (looks == 6) events.key(right, true);
    if (looks > 6 && known.controls.walks_by_repeats) events.repeat(right);
    if (looks == jumped_at) events.key(key(known.controls.jump), true);
    if (looks == jumped_at + 12) events.key(key(known.controls.jump), false);
    app.step(events, look_ms);
    sim::Observation now = reader.read(app.screen(), look_ms);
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

void Opening::perform(App& app) const {
  for (const bool is_down : {true, false}) {
    if (click) app.step(qt::Events().mouse(*click, is_down), look_ms);
    if (key != 0) app.step(qt::Events().key(key, is_down), look_ms);
  }
  app.step({}, wait_ms);
}

std::string_view Knowledge::kind_of(const qt::Look& look) const {
  for (const std::string& name : {name_of(look), look.type}) {
    if (const auto given = kinds.find(name); given != kinds.end()) return given->second;
  }
  if (const std::string_view kind = kind_in_name(look.file); !kind.empty()) return kind;
  return kind_in_name(look.type);
}

void check_qt_hints(const sim::Fields& hints) {
  const std::vector<std::string_view> names{"keys.left", "keys.right", "keys.jump",   "start.key",
                                            "start.x",   "start.y",    "sprites.FILE"};
  for (const auto& [name, value] : hints) {
    if (name.starts_with(sprite_hint)) {
      if (std::ranges::count(sprite_kinds(), hints.text(name)) > 0) continue;
      throw sim::InputError(sim::printable(name) + ": " +
                            sim::unknown_name("kind", sim::to_text(value), sprite_kinds()));
    }
    if (std::ranges::count(names, name) == 0) {
      throw sim::InputError(sim::unknown_name("hint", name, names));
    }
    const bool is_place = name == "start.x" || name == "start.y";
    if (is_place && (hints.number(name, -1) < 0 || hints.number(name) > 10'000)) {
      throw sim::InputError(name + " must be a number of pixels, from 0 to 10000");
    }
    if (!is_place && !qt::key_named(hints.text(name))) {
      throw sim::InputError(name +
                            " must be one character in quotes, or left, right, up, down, "
                            "space, enter, shift or control");
    }
  }
  for (const auto& [one, other] : {std::pair("keys.left", "keys.right"), {"start.x", "start.y"}}) {
    if (!hints.find(one) != !hints.find(other)) {
      throw sim::InputError(fmt::format("{} and {} must be given together", one, other));
    }
  }
}

Knowledge discover(const App& launched, const sim::Fields& hints) {
  Knowledge known;
  for (const auto& [name, value] : hints) {
    if (name.starts_with(sprite_hint))
      known.kinds[name.substr(sprite_hint.size())] = hints.text(name);
  }
  known.way_in.emplace_back();
  if (hints.find("start.x")) {
    known.way_in.push_back({sim::Point{static_cast<int>(hints.number("start.x")),
                                       static_cast<int>(hints.number("start.y"))}});
  }
  if (hints.find("start.key")) known.way_in.push_back({.key = key(hints.text("start.key"))});
  Search search(known, hints);
  try {
    App app = launched;
    for (const Opening& opening : known.way_in) opening.perform(app);
    if (const std::optional<App> playing = search.from(app, Way(known.way_in), true)) {
      if (known.player && !name_of(*known.player->look).starts_with('Q')) {
        known.kinds.emplace(name_of(*known.player->look), "player");
      }
      learn_by_strolling(*playing, known);
      return known;
    }
  } catch (const protocol::Fault&) {
    // The check that meets it again reports it.
    if (known.player) return known;
  }
  if (search.crashing_way) known.way_in = *search.crashing_way;
  known.obstacle =
      "No button or key led to a Mario that the keys move. Give the hints `start` and `keys`, or "
      "record a route.";
  return known;
}

}  // namespace grading::mario
