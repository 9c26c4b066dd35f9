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
  const Node* left_at = nullptr;  // The menu from which it was saved.
  const Node* restarted = nullptr;
  const Node* loaded = nullptr;
  const Node* crashed = nullptr;  // While it was reading the save.
  bool is_complete = false;       // As far as it got, no choice was left untried.
  bool needs_a_new_character = false;
  Sheet before;
  Sheet after;
  // If it was saved in a duel and is loaded outside one, `after` is from the start of another.
  std::optional<Sheet> before_another_duel;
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

  // The loaded character fights again, and is saved over its own save.
  std::optional<RoundTrip> second_trip(Hero& hero, const RoundTrip& first) {
    const Node* turn = next_turn(*first.loaded);
    const Turn* attack = hero.fighter.favourite();
    if (!turn || !attack || trip_.fights_itself) return std::nullopt;
    const Turn* blow = hero.fighter.repeat(*turn, *attack);
    const Node* camp = blow && blow->goes_on() ? camp_after(hero, *blow, attack) : nullptr;
    const Node* saved = camp ? save_from(*camp, true).found : nullptr;
    return saved ? std::optional(round_trip(hero, *camp, *saved)) : std::nullopt;
  }

  // The start of the same character's next duel. Null if there is none near.
  const Node* next_turn(const Node& node) {
    const auto is_the_same_hero = [&](const Node& one) {
      return !trip_.makes_a_character(one) && !one.uses_a_file(Use::read);
    };
    return trip_.finder.next_duel(node, is_the_same_hero, 20).found;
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
    const Node& at = *(tour.left_at = &back_at_the_menu(saved, moment));
    for (const bool may_create : {false, true}) {
      if (!tour.loaded) load(tour, at, may_create);
    }
    if (!tour.loaded) return tour;
    tour.before = view_of(at, *tour.loaded);
    tour.after = view_of(*tour.loaded, at);
    const Node* camp = tour.loaded->parent;
    if (trip_.finder.is_a_turn(at) && trip_.finder.is_a_turn(*tour.loaded) && camp &&
        camp->prompt && tour.loaded->files.empty() && !trip_.finder.is_a_turn(*camp))
      tour.before_another_duel = trip_.sheets.at(*camp);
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
    // Digits were tried at a question for a number, which may be for a code or a slot's own number.
    bool has_guessed = false;
    const auto may_pass = [&](const Node& node) {
      has_guessed |= node.prompt->takes_bare_digits();
      return (may_create || !trip_.types.node || !trip_.makes_a_character(node)) &&
             (!trip_.finder.is_a_turn(node) ||
              (may_create && !trip_.finder.is_a_turn(*node.parent))) &&
             (!node.prompt->is_walked || !node.parent->prompt || !node.parent->prompt->is_walked);
    };
    const Outcome loaded =
        search(trip_.map, start,
               {where(is_loaded), may_pass, {"load", "continue", "yes", "new", "type"}, 3, 120});
    tour.loaded = loaded.found ? loaded.found : nameless;
    tour.is_complete = tour.loaded || (loaded.is_complete && !has_guessed);
    tour.needs_a_new_character = may_create;
  }

  // In a way that can be compared with the view at `other`.
  Sheet view_of(const Node& node, const Node& other) {
    if (trip_.sheets.has_one(node) && trip_.sheets.has_one(other)) return trip_.sheets.at(node);
    if (trip_.finder.is_a_turn(node)) return trip_.sheets.printed_at(node);
    const Node* turn = next_turn(node);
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
    const Node* start = Saver(trip).next_turn(*tour.loaded);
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
  const Node *stayed = Saver(trip).next_turn(*tour.left_at),
             *loaded = Saver(trip).next_turn(*tour.loaded);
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
  Hero& hero =
      *std::ranges::find_if(trip.heroes, [&](const Hero& one) { return &one == first.hero; });
  const std::optional<RoundTrip> second = Saver(trip).second_trip(hero, first);
  if (!second || !second->loaded) return std::nullopt;
  const std::optional<Shown> again = compare(trip, {*second}, false);
  if (!again || again->outcome != Finding::Outcome::fail) return std::nullopt;
  return unclear(*again->at, "The first save comes back, but a second may not. " + again->message);
}

SavingShown all_three(const Shown& shown) {
  return {shown, shown, shown};
}

// Whether a choice before any character is made tries to read a file.
const Node* load_before_creation(Expedition& trip) {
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
  for (const RoundTrip& tour : tours) {
    const std::optional<Shown> loss = loss_seen_in_a_duel(trip, tour);
    for (Shown* one : {&shown.save_load, &shown.save_own}) {
      if (loss && one->outcome == Finding::Outcome::pass) *one = *loss;
    }
  }
  if (shown.save_load.outcome == Finding::Outcome::pass)
    shown.save_load = stale_save(trip, *loaded).value_or(shown.save_load);
  return shown;
}

}  // namespace grading::rpg
