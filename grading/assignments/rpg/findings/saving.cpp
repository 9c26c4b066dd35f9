// The rules about saving, as round trips show them.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "grading/assignments/rpg/findings/findings.hpp"
#include "grading/assignments/rpg/findings/round_trips.hpp"
#include "grading/checks/tally.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

using Use = scene::FileUse::Kind;

bool has_variable(const Hero& hero, const std::string& label) {
  return std::ranges::any_of(hero.career, [&](const Interlude& one) {
    return one.sheet.figures.contains(label) || one.opening.figures.contains(label);
  });
}

std::string value_of(const Figure& figure) {
  return figure.most ? fmt::format("{}/{}", figure.value, *figure.most)
                     : std::to_string(figure.value);
}

// Whether a number was set by the start of a duel, as a count of rounds is, and not by the load.
bool is_changed_by_a_new_duel(const RoundTrip& tour, const Figure& was, const Figure& is) {
  if (!tour.before_another_duel) return false;
  const auto loaded = tour.before_another_duel->figures.find(was.label);
  if (loaded != tour.before_another_duel->figures.end())
    return value_of(is) != value_of(was) && value_of(loaded->second) == value_of(was);
  std::set<std::int64_t> at_openings;
  int openings = 0;
  for (const Interlude& one : tour.hero->career) {
    const auto figure = one.opening.figures.find(was.label);
    if (figure == one.opening.figures.end()) continue;
    at_openings.insert(figure->second.value);
    ++openings;
  }
  return openings >= 2 && at_openings.size() == 1;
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
      if (trip.words.has(label, "passing")) continue;
      const auto back = tour.after.figures.find(label);
      if (is_own && of_own_variables && are_sheets && back == tour.after.figures.end())
        return broken(*tour.after.shown_at,
                      fmt::format("{} was saved as {}, and is missing after loading.",
                                  sim::excerpt(label), value_of(was)));
      if (is_own != of_own_variables || back == tour.after.figures.end()) continue;
      if (is_changed_by_a_new_duel(tour, was, back->second)) continue;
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
      const bool may_have_moved =
          tour.before_another_duel || (!are_sheets && was.stat == Stat::health);
      if (is_like_for_like && was.side == Side::hero &&
          (!may_have_moved || is_as_new(*tour.hero, back->second)))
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
  const Node& at =
      telling ? *telling : *std::ranges::find_if(tours, &RoundTrip::loaded)->after.shown_at;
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

// The words that the character is said to do in a turn.
std::set<std::string> deeds_in(Expedition& trip, const Turn& turn) {
  std::set<std::string> words;
  for (const std::size_t index : trip.finder.account(turn.to()).sentences) {
    const std::string& text = turn.to().lines[index].text;
    if (subject_of(text, trip.words) != Side::hero || trip.words.has(text, "suffers")) continue;
    for (const std::string_view word : words_in(text)) words.emplace(word);
  }
  return words;
}

// Those that came with each of the type's attacks by that move, and with none of another type's.
std::set<std::string> marks_of(Expedition& trip, const Hero& hero, const std::string& move) {
  std::map<std::string, int> times;
  std::set<std::string> others;
  int uses = 0;
  for (const Hero& one : trip.heroes) {
    for (const Turn* turn : one.fighter.tried()) {
      if (!turn->goes_on() || !turn->wounds() || turn->move != move) continue;
      uses += &one == &hero ? 1 : 0;
      for (const std::string& word : deeds_in(trip, *turn)) {
        if (&one == &hero) ++times[word];
        if (&one != &hero) others.insert(word);
      }
    }
  }
  std::set<std::string> marks;
  for (const auto& [word, count] : times) {
    if (count == uses && uses >= 6 && !others.contains(word)) marks.insert(word);
  }
  return marks;
}

// A sheet need not name the type, but the character's attacks show it.
std::optional<Shown> change_of_type(Expedition& trip, const std::vector<RoundTrip>& tours) {
  std::set<const Hero*> tried;
  for (const RoundTrip& tour : tours) {
    const Turn* attack = tour.hero->fighter.favourite();
    if (!tour.loaded || !attack || trip.fights_itself || !tried.insert(tour.hero).second) continue;
    const Node* start = next_turn(trip, *tour.loaded);
    const Turn* turn = start ? trip.referee.repeat(*start, *attack) : nullptr;
    if (!turn || !turn->goes_on() || !turn->wounds()) continue;
    const std::set<std::string> deeds = deeds_in(trip, *turn);
    const auto fights_as = [&](const Hero& hero) {
      const std::set<std::string> marks = marks_of(trip, hero, turn->move);
      return marks.size() >= 2 && std::ranges::includes(deeds, marks);
    };
    const auto other = std::ranges::find_if(trip.heroes, fights_as);
    if (other != trip.heroes.end() && &*other != tour.hero && !fights_as(*tour.hero))
      return broken(turn->to(),
                    fmt::format("The character was saved as {}, and attacks as {} after loading.",
                                sim::excerpt(tour.hero->type), sim::excerpt(other->type)));
  }
  return std::nullopt;
}

// Whether the move dealt the same every time in the first duel, and that is what this turn deals.
bool deals_as_new(const Hero& hero, const Turn& turn) {
  int uses = 0;
  for (const Turn* early : hero.career.size() > 1 ? hero.career[1].duel : Turns{}) {
    if (early->move != turn.move || !early->goes_on()) continue;
    if (early->dealt != turn.dealt) return false;
    ++uses;
  }
  return uses >= 2;
}

// A duel may show what the sheet does not. Its start has chance in it, so this is only a doubt.
std::optional<Shown> loss_seen_in_a_duel(Expedition& trip, const RoundTrip& tour) {
  if (!tour.loaded || !tour.after.is_asked_for || trip.fights_itself) return std::nullopt;
  const Node *stayed = next_turn(trip, *tour.left_at), *loaded = next_turn(trip, *tour.loaded);
  if (!stayed || !loaded) return std::nullopt;
  const Sheet after = trip.sheets.printed_at(*loaded);
  for (const auto& [label, was] : trip.sheets.printed_at(*stayed).figures) {
    const auto is = after.figures.find(label);
    if (is == after.figures.end() || tour.before.figures.contains(label) ||
        was.side != Side::hero || was.stat == Stat::health || is_as_new(*tour.hero, was) ||
        !is_as_new(*tour.hero, is->second))
      continue;
    return unclear(*loaded, fmt::format("The next duel shows {} as {}, but after a save and a load "
                                        "as {}, like a new character's.",
                                        sim::excerpt(label), value_of(was), value_of(is->second)));
  }
  const Turn* attack = tour.hero->fighter.favourite();
  const Turn* was = attack ? trip.referee.repeat(*stayed, *attack) : nullptr;
  const Turn* is = was ? trip.referee.repeat(*loaded, *attack) : nullptr;
  if (!is || !was->goes_on() || !is->goes_on() || was->dealt <= is->dealt ||
      !deals_as_new(*tour.hero, *is))
    return std::nullopt;
  // Chance, or another opponent, may have made that one blow harder.
  const Turn* again = trip.referee.repeat(was->to(), *attack);
  if (!again || !again->goes_on() || again->dealt != was->dealt ||
      was->before.foe != is->before.foe)
    return std::nullopt;
  return unclear(
      is->to(),
      fmt::format("{} dealt {}, but after a save and a load it deals {}, like a new character's.",
                  sim::excerpt(is->move), was->dealt, is->dealt));
}

// A game that adds to its file may always load the first save, or may offer a list of them.
std::optional<Shown> stale_save(Expedition& trip, const RoundTrip& first) {
  const std::optional<RoundTrip> second = second_trip(trip, first);
  if (!second || !second->loaded) return std::nullopt;
  const std::optional<Shown> again = compare(trip, {*second}, false);
  if (!again || again->outcome != Finding::Outcome::fail) return std::nullopt;
  return unclear(*again->at, "The first save comes back, but a second may not. " + again->message);
}

// A game may load well from its first menu, and not from the one between duels. It may rightly
// refuse a save of another type, so only a character of the saved type can fail it.
std::optional<Shown> loss_in_play(Expedition& trip, const std::vector<RoundTrip>& tours,
                                  bool of_own_variables) {
  TallyOf<Shown> tally;
  for (const RoundTrip& first : tours) {
    if (!first.loaded) continue;
    const Hero& next =
        first.hero == &trip.heroes.front() ? trip.heroes.back() : trip.heroes.front();
    for (const Hero* type : std::array<const Hero*, 2>{first.hero, &next}) {
      const std::optional<RoundTrip> tour = failed_load_in_play(trip, first, *type);
      const std::optional<Shown> shown =
          tour ? compare(trip, {*tour}, of_own_variables) : std::nullopt;
      if (!shown || shown->outcome != Finding::Outcome::fail) continue;
      const bool is_sure = type == first.hero && tour->is_complete;
      tally.add((is_sure ? broken : unclear)(
          *shown->at, "A save loads at the start, but not over a new character between duels. " +
                          shown->message));
    }
  }
  const Shown worst = tally.finding({});
  return worst.at ? std::optional(worst) : std::nullopt;
}

SavingShown all_three(const Shown& shown) {
  return {shown, shown, shown};
}

// A pass, if a choice before any character is made tries to read a file.
std::optional<Shown> load_before_creation(Expedition& trip) {
  const auto tries_a_file = [&](const Node& node) {
    if (!node.parent || !(node.uses_a_file(Use::read) || node.uses_a_file(Use::missing)))
      return false;
    // A story, a picture or a table of scores is read from a file as well.
    const auto is_called = [&](std::string_view meaning) {
      return std::ranges::any_of(path_to(node), [&](const Node* step) {
        return trip.words.meaning_of(step->choice.label) == meaning;
      });
    };
    return is_called("load") || is_called("continue") ||
           (node.uses_a_file(Use::missing) && trip.traces.writes_files() && !is_called("other") &&
            !is_called("new"));
  };
  const auto is_early = [&](const Node& node) {
    return !trip.makes_a_character(node) && node.depth < 3;
  };
  const Node* load =
      search(trip.map, trip.map.start(),
             {where([&](const Node& node) { return tries_a_file(node) && is_early(node); }),
              is_early,
              {"load"},
              1,
              20})
          .found;
  if (!load) return std::nullopt;
  return kept(*load, "Before a character is made, a choice tries to read a save.");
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
    // It works somewhere, but was never put to the test.
    if (has_written && !node.has_crashed()) {
      if (saving.at)
        saving = unclear(node,
                         "The game can write a file, but not at any moment at which the character "
                         "could be compared.");
      continue;
    }
    const std::string said =
        fmt::format("{} was chosen, and no file was written.", sim::excerpt(node.choice.label));
    saving = node.has_crashed()
                 ? broken(node, node.ending())
                 : unclear(node, said + (trip.traces.writes_files()
                                             ? " It may need a folder that was not handed in."
                                             : ""));
    break;
  }
  if (trip.traces.is_whole() && !trip.traces.writes_files())
    saving = broken(
        saving.at ? *saving.at : start,
        "The source opens no file for writing, and play wrote none, so nothing can be saved.");
  if (const std::optional<Shown> load = load_before_creation(trip)) return {saving, saving, *load};
  const std::string said = "No choice before a character is made reads a save.";
  const bool cannot_read = trip.traces.is_whole() && !trip.traces.reads_files();
  return {saving, saving,
          cannot_read ? broken(start, said + " The source opens none for reading.")
          : saving.outcome == Finding::Outcome::fail &&
                  (start.files.empty() || !trip.traces.writes_files())
              ? broken(start, said)
          : trip.heroes.empty() ? Shown{}
                                : unclear(start, said)};
}

}  // namespace

SavingShown find_saving(Expedition& trip) {
  std::vector<RoundTrip> tours;
  for (Hero& hero : trip.heroes) {
    std::ranges::move(round_trips(trip, hero), std::back_inserter(tours));
    if (!tours.front().saved) break;
  }
  if (tours.empty() || !tours.front().saved)
    return without_a_save(trip, !tours.empty() && tours.front().is_complete);

  const auto loaded = std::ranges::find_if(tours, &RoundTrip::loaded);
  const auto stranded =
      std::ranges::find_if(tours, [](const RoundTrip& tour) { return tour.saved && !tour.loaded; });
  SavingShown shown;
  if (stranded != tours.end()) {
    const std::string said = fmt::format(
        "{} was saved, and after a restart no choice brought it back.",
        stranded->hero->type.empty() ? "A character"
                                     : "The type " + sim::excerpt(stranded->hero->type));
    shown = all_three(stranded->crashed
                          ? broken(*stranded->crashed,
                                   "Loading a save does not work. " + stranded->crashed->ending())
                      : stranded->is_complete || !trip.traces.reads_files()
                          ? absent(trip, *stranded->restarted, {}, said)
                          : unclear(*stranded->restarted, said));
    if (const std::optional<Shown> load = load_before_creation(trip))
      shown.load_at_start = *load;
    else if (trip.traces.is_whole() && !trip.traces.reads_files())
      shown.load_at_start.message += " Whatever a menu offers, the source opens no file to read.";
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
  if (const std::optional<Shown> changed = change_of_type(trip, tours)) {
    if (shown.save_load.outcome != Finding::Outcome::fail) shown.save_load = *changed;
    shown.save_own = *changed;
    return shown;
  }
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
  for (Shown* one : {&shown.save_load, &shown.save_own}) {
    if (one->outcome == Finding::Outcome::pass)
      *one = loss_in_play(trip, tours, one == &shown.save_own).value_or(*one);
  }
  std::vector<Shown*> passed{&shown.save_load, &shown.save_own};
  std::erase_if(passed, [](const Shown* one) { return one->outcome != Finding::Outcome::pass; });
  std::optional<Shown> loss;
  for (const RoundTrip& tour : tours) {
    if (!passed.empty() && !loss) loss = loss_seen_in_a_duel(trip, tour);
  }
  for (Shown* one : passed) *one = loss.value_or(*one);
  if (shown.save_load.outcome == Finding::Outcome::pass)
    shown.save_load = stale_save(trip, *loaded).value_or(shown.save_load);
  return shown;
}

}  // namespace grading::rpg
