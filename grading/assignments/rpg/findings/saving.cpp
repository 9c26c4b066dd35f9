// The rules about saving. A save is a choice that writes a file, and a load one that reads it back.

#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/rpg/findings/findings.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

using Use = scene::FileUse::Kind;

// One character's way out of the game and back in.
struct RoundTrip {
  const Hero* hero = nullptr;
  const Node* saved = nullptr;
  const Node* restarted = nullptr;
  const Node* loaded = nullptr;
  const Node* crashed = nullptr;  // While it was reading the save.
  bool is_complete = false;       // As far as it got, no choice was left untried.
  bool needs_a_new_character = false;
  Sheet before;
  Sheet after;
};

bool is_as_new(const Hero& hero, const Figure& figure) {
  const Interlude& fresh = hero.career[0];
  const Sheet& sheet = fresh.sheet.figures.contains(figure.label) ? fresh.sheet : fresh.opening;
  const auto found = sheet.figures.find(figure.label);
  return found != sheet.figures.end() && found->second.value == figure.value &&
         found->second.most == figure.most;
}

class Saver {
 public:
  explicit Saver(Expedition& trip) : trip_(trip) {}

  // One, and more for as long as each has another variable that differs from a new character's.
  std::vector<RoundTrip> round_trips(Hero& hero) {
    constexpr std::size_t most_trips = 5;
    std::vector<RoundTrip> tours;
    std::set<std::string> changed;
    bool is_complete = true;
    const std::vector<const Node*> moments = moments_to_save(hero);
    // A file that is written without being asked for may be a log.
    for (const bool must_be_asked : {true, false}) {
      for (const Node* moment : moments) {
        std::set<std::string> more = changed;
        for (const auto& [label, figure] : view_of(*moment, *moment).figures) {
          if (!is_as_new(hero, figure)) more.insert(label);
        }
        if (!tours.empty() && (more == changed || tours.size() == most_trips || !tours[0].loaded))
          continue;
        const Outcome saved = save_from(*moment, must_be_asked);
        is_complete &= saved.found || saved.is_complete;
        if (!saved.found) continue;
        tours.push_back(round_trip(hero, *moment, *saved.found));
        changed = std::move(more);
      }
      if (!tours.empty()) return tours;
    }
    return {{.hero = &hero, .is_complete = is_complete}};
  }

 private:
  RoundTrip round_trip(const Hero& hero, const Node& moment, const Node& saved) {
    RoundTrip tour{&hero, &saved};
    // What is saved may reach the file only when the program ends.
    const Node* last = tour.saved;
    if (const Node* out = last->prompt ? way_out(trip_, *last).found : nullptr) {
      if (std::ranges::none_of(path_to(*out, last), [](const Node* node) {
            return node->uses_a_file(Use::written) && !node->has_ended();
          }))
        last = out;
    }
    tour.restarted = &trip_.map.restart(*last);
    const Node& at = back_at_the_menu(saved, moment);
    for (const bool may_create : {false, true}) {
      if (!tour.loaded) load(tour, at, may_create);
    }
    if (!tour.loaded) return tour;
    tour.before = view_of(at, *tour.loaded);
    tour.after = view_of(*tour.loaded, at);
    return tour;
  }

  // When the character differs most from a new one, and then others in case it cannot be saved
  // there.
  std::vector<const Node*> moments_to_save(Hero& hero) {
    std::vector<const Node*> moments;
    const auto latest =
        std::find_if(hero.career.rbegin(), hero.career.rend(), [](const Interlude& one) {
          return one.duel.empty() || (one.follows_a_win() && one.keeps_the_hero);
        });
    const Node* spent = trip_.fights_itself ? nullptr : spend(hero, *latest->next.found);
    if (const Turn* flight = spent ? flight_from(trip_, hero, *spent) : nullptr) {
      const Interlude away = trip_.interlude_after({flight});
      if (away.camp && away.keeps_the_hero) moments.push_back(away.camp);
    }
    if (!latest->duel.empty() && latest->camp) moments.push_back(latest->camp);
    if (spent) moments.push_back(spent);
    // A type's own variable may go up with one move, and back down with another.
    for (const Turn* turn : spent ? hero.fighter.try_all(*latest->next.found) : Turns{}) {
      if (!turn->goes_on() || turn->uses_a_file() || moments.size() > 8) continue;
      if (const Node* camp = camp_after(hero, *turn, turn->wounds() ? turn : nullptr))
        moments.push_back(camp);
    }
    // A potion may be refused to a hero who is not hurt, and may be drunk in a duel or after it.
    int items_left = 3;
    for (const Turn* turn : spent ? hero.fighter.try_all(*spent) : Turns{}) {
      const bool uses_an_item = turn->heals || trip_.referee.is_called(*turn, "item");
      if (!turn->goes_on() || !uses_an_item || --items_left < 0) continue;
      if (const Node* camp = camp_after(hero, *turn, hero.fighter.favourite()))
        moments.push_back(camp);
    }
    if (latest->camp) std::ranges::copy(after_errands(*latest->camp), std::back_inserter(moments));
    for (const Interlude& earlier : hero.career) {
      if (earlier.follows_a_win() && earlier.camp && earlier.keeps_the_hero)
        moments.push_back(earlier.camp);
    }
    if (hero.career.size() > 1 && hero.career[1].end().prompt && hero.career[1].follows_a_win())
      moments.push_back(&hero.career[1].end());
    if (hero.career[0].camp) moments.push_back(hero.career[0].camp);
    return moments;
  }

  // Where the hero stands after the turn and a flight, or else after `attack` has won the duel.
  // Null if it does not get there.
  const Node* camp_after(Hero& hero, const Turn& turn, const Turn* attack) {
    const Turn* flight = flight_from(trip_, hero, turn.to());
    const Turns rest = flight   ? Turns{flight}
                       : attack ? hero.fighter.keep_repeating(turn.to(), *attack, 30)
                                : Turns{};
    if (rest.empty() || rest.back()->goes_on() || rest.back()->result == Turn::Result::lost)
      return nullptr;
    const Interlude away = trip_.interlude_after(rest);
    return away.keeps_the_hero ? away.camp : nullptr;
  }

  // The camp again, after each of its choices that may spend something, such as gold at an inn.
  std::vector<const Node*> after_errands(const Node& camp) {
    std::vector<const Node*> camps;
    if (!camp.prompt || camp.prompt->is_walked) return camps;
    for (const Option& option : camp.options()) {
      if (!sim::index_of({"item", "rest"}, trip_.words.meaning_of(option.label))) continue;
      const Node& next = trip_.map.choose(camp, option);
      if (next.place() == camp.place() && next.files.empty()) camps.push_back(&next);
    }
    return camps;
  }

  // Makes each attack once, as far as the duel allows.
  const Node* spend(Hero& hero, const Node& start) {
    Turns moves = hero.fighter.try_all(start);
    std::erase_if(moves, [](const Turn* turn) {
      return !turn->goes_on() || (turn->before.foe && !turn->wounds());
    });
    const Node* node = &start;
    for (auto move = moves.rbegin(); move != moves.rend() && node->depth < start.depth + 5;
         ++move) {
      const Turn* turn = hero.fighter.repeat(*node, **move);
      if (turn && turn->goes_on()) node = &turn->to();
    }
    return node;
  }

  bool is_quiet(const Node& node, const Node& from) {
    const bool has_moved = trip_.finder.is_a_turn(node) || node.prompt->is_walked;
    return !trip_.makes_a_character(node) && !trip_.finder.is_a_whole_duel(node) &&
           (!has_moved || &node == &from) && node.place() != from.place();
  }

  Outcome save_from(const Node& from, bool must_be_asked) {
    const auto saves = [&](const Node& node) {
      if (!node.uses_a_file(Use::written) || trip_.makes_a_character(node)) return false;
      // A blow on the way would change the character.
      const Path way = path_to(node, &from);
      if (trip_.finder.is_a_turn(from) && std::ranges::any_of(way, [&](const Node* step) {
            return trip_.finder.account(*step).blows() > 0 ||
                   (step != &node && trip_.finder.is_peaceful(*step));
          }))
        return false;
      if (!must_be_asked) return true;
      return &node != &from && !trip_.finder.is_a_whole_duel(node) &&
             (trip_.finder.account(node).blows() == 0) &&
             (!trip_.finder.is_a_turn(node) || trip_.finder.is_a_turn(from));
    };
    return search(trip_.map, from,
                  {where(saves),
                   [&](const Node& node) { return is_quiet(node, from); },
                   {"save", "yes", "exit", "back"},
                   2,
                   80});
  }

  // Saving may be a rest as well, so the character is looked at afterwards if the game goes on.
  const Node& back_at_the_menu(const Node& saved, const Node& moment) {
    const Node* menu = &moment;
    for (const Node* node : path_to(saved, &moment)) {
      if (node->place() == menu->place() || (node != &saved && trip_.sheets.has_one(*node)))
        menu = node;
    }
    return *menu;
  }

  bool has_read_the_save(const Node& node, const RoundTrip& tour, const Node** since) const {
    for (const Node* step = &node; step != tour.restarted->parent; step = step->parent) {
      for (const auto& [kind, path] : step->files) {
        const bool is_the_save =
            std::ranges::any_of(path_to(*tour.restarted), [&, &path = path](const Node* earlier) {
              return std::ranges::any_of(earlier->files, [&](const scene::FileUse& file) {
                return file.kind == Use::written &&
                       (file.path.ends_with(path) || path.ends_with(file.path));
              });
            });
        if (kind == Use::read && is_the_save) return (*since = step), true;
      }
      if (trip_.makes_a_character(*step) && trip_.types.node) return false;
    }
    return false;
  }

  void load(RoundTrip& tour, const Node& saved_at, bool may_create) {
    const Node& start = *tour.restarted;
    const Node* nameless = nullptr;
    const bool was_named = view_of(saved_at, saved_at).names_the_hero();
    const auto is_loaded = [&](const Node& node) {
      const Node* read = nullptr;
      if (!has_read_the_save(node, tour, &read)) return false;
      if (node.has_crashed() && read == &node) tour.crashed = &node;
      if (!node.prompt || (node.place() != saved_at.place() && !trip_.finder.is_a_turn(node)))
        return false;
      // A title that is also the camp may have read the file only to list it.
      if (read == &start && &node == &start && !was_named) return false;
      if (!was_named || view_of(node, node).names_the_hero()) return true;
      if (!nameless && read != &start) nameless = &node;
      return false;
    };
    const auto may_pass = [&](const Node& node) {
      return (may_create || !trip_.types.node || !trip_.makes_a_character(node)) &&
             (!trip_.finder.is_a_turn(node) ||
              (may_create && !trip_.finder.is_a_turn(*node.parent))) &&
             (!node.prompt->is_walked || !node.parent->prompt || !node.parent->prompt->is_walked);
    };
    const Outcome loaded =
        search(trip_.map, start,
               {where(is_loaded), may_pass, {"load", "continue", "yes", "new", "type"}, 3, 120});
    tour.loaded = loaded.found ? loaded.found : nameless;
    tour.is_complete = tour.loaded || loaded.is_complete;
    tour.needs_a_new_character = may_create;
  }

  // In a way that can be compared with the view at `other`.
  Sheet view_of(const Node& node, const Node& other) {
    if (trip_.sheets.has_one(node) && trip_.sheets.has_one(other)) return trip_.sheets.at(node);
    if (trip_.finder.is_a_turn(node)) return trip_.sheets.printed_at(node);
    const Node* turn =
        trip_.finder
            .next_duel(
                node,
                [&](const Node& one) {
                  return !trip_.makes_a_character(one) && !one.uses_a_file(Use::read);
                },
                20)
            .found;
    Sheet sheet = turn ? trip_.sheets.printed_at(*turn) : Sheet{};
    // The menu's own heading is nearer the moment.
    if (node.parent && !trip_.finder.is_a_turn(*node.parent) && node.place() == other.place()) {
      for (const auto& [label, figure] : trip_.sheets.printed_at(node).figures)
        sheet.figures.insert_or_assign(label, figure);
    }
    if (!sheet.shown_at) sheet.shown_at = &node;
    return sheet;
  }

  Expedition& trip_;
};

bool has_variable(const Hero& hero, const std::string& label) {
  return std::ranges::any_of(hero.career, [&](const Interlude& one) {
    return one.sheet.figures.contains(label) || one.opening.figures.contains(label);
  });
}

std::string value_of(const Figure& figure) {
  return figure.most ? fmt::format("{}/{}", figure.value, *figure.most)
                     : std::to_string(figure.value);
}

// Of the variables that every type has, or of those that only some have.
std::optional<Shown> compare(Expedition& trip, const std::vector<RoundTrip>& tours,
                             bool of_own_variables) {
  std::set<std::string> compared, changed;
  const Node* telling = nullptr;
  std::optional<Shown> doubt;
  for (const RoundTrip& tour : tours) {
    if (!tour.loaded) continue;
    const bool are_sheets = tour.before.is_asked_for && tour.after.is_asked_for;
    const bool is_like_for_like =
        are_sheets || tour.before.shown_at->place() == tour.after.shown_at->place();
    if (!of_own_variables && tour.before.names_the_hero() && !tour.after.names_the_hero() &&
        are_sheets)
      return broken(
          *tour.after.shown_at,
          fmt::format("The character was saved as {}, and has lost that name after loading.",
                      heros_name));
    const auto names_the_type = [&](const Sheet& sheet) {
      return std::ranges::any_of(sheet.shown_at->lines, [&](const Line& line) {
        return find_phrase(line.text, tour.hero->type).has_value();
      });
    };
    if (!of_own_variables && are_sheets && names_the_type(tour.before) &&
        !names_the_type(tour.after))
      return broken(
          *tour.after.shown_at,
          fmt::format("The character was saved as {}, and is of another type after loading.",
                      sim::excerpt(tour.hero->type)));
    for (const auto& [label, was] : tour.before.figures) {
      const bool is_own =
          std::ranges::any_of(
              trip.heroes,
              [&, &label = label](const Hero& other) { return !has_variable(other, label); }) &&
          (was.stat == Stat::other || was.stat == Stat::energy) && has_variable(*tour.hero, label);
      const auto back = tour.after.figures.find(label);
      if (is_own && of_own_variables && are_sheets && back == tour.after.figures.end())
        return broken(*tour.after.shown_at,
                      fmt::format("{} was saved as {}, and is missing after loading.",
                                  sim::excerpt(label), value_of(was)));
      if (is_own != of_own_variables || back == tour.after.figures.end()) continue;
      compared.insert(label);
      if (value_of(was) == value_of(back->second)) {
        if (is_as_new(*tour.hero, was)) continue;
        changed.insert(label);
        if (!telling) telling = tour.after.shown_at;
        continue;
      }
      const std::string said =
          fmt::format("{} was saved as {}, and is {} after loading.", sim::excerpt(label),
                      value_of(was), value_of(back->second));
      // A duel that begins at once may have changed it by chance, but would not make it as new.
      if (is_like_for_like && was.side == Side::hero &&
          (are_sheets || was.stat != Stat::health || is_as_new(*tour.hero, back->second)))
        return broken(*tour.after.shown_at, said);
      if (!doubt) doubt = unclear(*tour.after.shown_at, said);
    }
  }
  if (doubt || compared.empty()) return doubt;
  // What a new character has too would come back without being saved, so it proves nothing.
  std::vector<std::string_view> untested;
  std::ranges::set_difference(compared, changed, std::back_inserter(untested));
  const std::set<std::string>& listed = changed.empty() ? compared : changed;
  std::string said = fmt::format("After a save, a restart and a load, these are as they were: {}.",
                                 sim::printable(sim::joined({listed.begin(), listed.end()})));
  if (!changed.empty() && !untested.empty())
    said += fmt::format(" Not tested, as a new character has the same: {}.",
                        sim::printable(sim::joined(untested)));
  const Node& at = telling ? *telling : *std::ranges::find_if(tours, [](const RoundTrip& tour) {
                                           return tour.loaded != nullptr;
                                         })->after.shown_at;
  const std::vector<std::string>& unsaved = trip.traces.unsaved_variables();
  for (const std::string& variable : of_own_variables ? unsaved : std::vector<std::string>()) {
    const std::string label = spaced(variable);
    const bool is_shown = std::ranges::any_of(
        trip.heroes, [&](const Hero& hero) { return has_variable(hero, label); });
    if (is_shown && !changed.contains(label))
      return unclear(at, fmt::format("{} But {} was not seen to change and come back, and the "
                                     "source does not seem to save and load it.",
                                     said, sim::excerpt(label)));
  }
  for (const std::string_view label : untested) {
    // Health and energy that are full at every save are refilled by the game.
    const bool is_refilled = trip.words.has(label, "health") || trip.words.has(label, "energy");
    if (!is_refilled && trip.traces.changes_and_does_not_save(label))
      return unclear(at, fmt::format("{} But the source changes {}, and does not seem to save and "
                                     "load it.",
                                     said, sim::excerpt(label)));
  }
  if (telling || (of_own_variables && trip.traces.is_whole() && unsaved.empty()))
    return kept(at, said);
  return unclear(at, said + " But a new character has the same.");
}

SavingShown all_three(const Shown& shown) {
  return {shown, shown, shown};
}

// Whether a choice before any character is made tries to read a file.
const Node* load_before_creation(Expedition& trip) {
  const auto tries_a_file = [](const Node& node) {
    return node.parent && (node.uses_a_file(Use::read) || node.uses_a_file(Use::missing));
  };
  const auto is_early = [&](const Node& node) {
    return !trip.makes_a_character(node) && node.depth < 3;
  };
  return search(trip.map, trip.map.start(),
                {where([&](const Node& node) { return tries_a_file(node) && is_early(node); }),
                 is_early,
                 {"load"},
                 1,
                 20})
      .found;
}

SavingShown without_a_save(Expedition& trip, bool is_complete) {
  const Node& start = trip.map.start();
  Shown saving;
  if (!trip.heroes.empty()) {
    const Node* camp = trip.heroes.front().career.back().camp;
    const Node& at = camp ? *camp : trip.heroes.front().first_turn();
    const std::string said = "No choice, in a duel or between duels, writes a file.";
    saving = is_complete ? absent(trip, at, {"save"}, said) : unclear(at, said);
  }
  const bool has_written = std::ranges::any_of(
      trip.map.nodes(), [](const Node& node) { return node.uses_a_file(Use::written); });
  for (const Node& node : trip.map.nodes()) {
    if (trip.words.meaning_of(node.choice.label) != "save") continue;
    // With no duel found, saving was never put to the test.
    if (trip.heroes.empty() && has_written && !node.has_crashed()) continue;
    const std::string said =
        fmt::format("{} was chosen, and no file was written.", sim::excerpt(node.choice.label));
    saving = node.has_crashed()
                 ? broken(node, node.spot->page().end->detail)
                 : unclear(node, said + (trip.traces.writes_files()
                                             ? " It may need a folder that was not handed in."
                                             : ""));
    break;
  }
  if (trip.traces.is_whole() && !trip.traces.writes_files())
    saving = broken(
        saving.at ? *saving.at : start,
        "The source opens no file for writing, and play wrote none, so nothing can be saved.");
  if (const Node* load = load_before_creation(trip))
    return {saving, saving,
            kept(*load, "Before a character is made, a choice tries to read a save.")};
  const std::string said = "No choice before a character is made reads a file.";
  const bool cannot_read = trip.traces.is_whole() && !trip.traces.reads_files();
  return {saving, saving,
          cannot_read ? broken(start, said + " The source opens none for reading.")
          : saving.outcome == Finding::Outcome::fail && start.files.empty() ? broken(start, said)
          : trip.heroes.empty()                                             ? Shown{}
                                                                            : unclear(start, said)};
}

}  // namespace

SavingShown find_saving(Expedition& trip) {
  std::vector<RoundTrip> tours;
  for (Hero& hero : trip.heroes) {
    std::ranges::move(Saver(trip).round_trips(hero), std::back_inserter(tours));
    if (!tours.front().saved) break;
  }
  if (tours.empty() || !tours.front().saved)
    return without_a_save(trip, !tours.empty() && tours.front().is_complete);

  const auto loaded =
      std::ranges::find_if(tours, [](const RoundTrip& tour) { return tour.loaded != nullptr; });
  const auto stranded =
      std::ranges::find_if(tours, [](const RoundTrip& tour) { return tour.saved && !tour.loaded; });
  SavingShown shown;
  if (stranded != tours.end()) {
    const std::string said = fmt::format(
        "{} was saved, and after a restart no choice brought it back.",
        stranded->hero->type.empty() ? "A character"
                                     : "The type " + sim::excerpt(stranded->hero->type));
    shown = all_three(stranded->crashed ? broken(*stranded->crashed,
                                                 "Loading a save does not work. " +
                                                     stranded->crashed->spot->page().end->detail)
                      : stranded->is_complete || !trip.traces.reads_files()
                          ? absent(trip, *stranded->restarted, {}, said)
                          : unclear(*stranded->restarted, said));
    if (const Node* load = load_before_creation(trip))
      shown.load_at_start =
          kept(*load, "Before a character is made, a choice tries to read a save.");
    if (loaded == tours.end()) return shown;
  }
  shown.load_at_start =
      loaded->needs_a_new_character
          ? broken(*loaded->restarted,
                   "A save can be loaded only after a new character has been made.")
          : kept(*loaded->loaded,
                 "After a restart, the saved character can be loaded in place of making one.");
  if (stranded != tours.end()) return shown;

  const Node& at = *loaded->after.shown_at;
  shown.save_load =
      compare(trip, tours, false)
          .value_or(unclear(
              at, "A character was saved and loaded, but none of its numbers could be compared."));
  if (const std::optional<Shown> own = compare(trip, tours, true)) {
    shown.save_own = *own;
  } else if (trip.traces.is_whole() && trip.traces.unsaved_variables().empty() &&
             shown.save_load.outcome == Finding::Outcome::pass) {
    shown.save_own = kept(at,
                          "All that is shown of the character comes back, and no type has a "
                          "variable that the source does not save and load.");
  } else {
    const std::vector<std::string>& unsaved = trip.traces.unsaved_variables();
    shown.save_own = unclear(
        at, "The game shows no variable that only some types have." +
                (unsaved.empty() ? ""
                                 : fmt::format(" The source does not seem to save and load {}.",
                                               sim::excerpt(unsaved[0]))));
  }
  return shown;
}

}  // namespace grading::rpg
