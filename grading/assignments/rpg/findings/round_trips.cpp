#include "grading/assignments/rpg/findings/round_trips.hpp"

#include <algorithm>

#include "grading/assignments/rpg/findings/findings.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

using Use = scene::FileUse::Kind;

bool has_figures_of(const Sheet& sheet, const Sheet& model) {
  return std::ranges::all_of(model.figures, [&](const auto& wanted) {
    const auto found = sheet.figures.find(wanted.first);
    return found != sheet.figures.end() && found->second.value == wanted.second.value &&
           found->second.most == wanted.second.most;
  });
}

class Saver {
 public:
  explicit Saver(Expedition& trip) : trip_(trip) {}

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

  std::optional<RoundTrip> second_trip(const RoundTrip& first) {
    Hero& hero = *first.hero;
    const Node* turn = next_turn(trip_, *first.loaded);
    const Turn* attack = hero.fighter.favourite();
    if (!turn || !attack || trip_.fights_itself) return std::nullopt;
    const Turn* blow = hero.fighter.repeat(*turn, *attack);
    const Node* camp = blow && blow->goes_on() ? camp_after(hero, *blow, attack) : nullptr;
    const Node* saved = camp ? save_from(*camp, true).found : nullptr;
    return saved ? std::optional(round_trip(hero, *camp, *saved)) : std::nullopt;
  }

  std::optional<RoundTrip> failed_load_in_play(const RoundTrip& first, const Hero& type) {
    const Node* camp = new_character_after(*first.restarted, type);
    if (!camp || !first.before.is_asked_for || !first.after.is_asked_for ||
        !trip_.sheets.has_one(*camp))
      return std::nullopt;
    for (const Option& option : camp->options()) {
      if (trip_.words.meaning_of(option.label) != "load") continue;
      RoundTrip tour = first;
      tour.loaded = nullptr;
      const auto is_back = [&](const Node& node) {
        const Node* read = nullptr;
        if (node.place() != camp->place() || !has_read_the_save(node, first, &read) ||
            read->depth <= camp->depth)
          return false;
        // Loading may print the save, and play on with the character that was there.
        const Sheet sheet = trip_.sheets.at(node);
        if (!tour.loaded) std::tie(tour.loaded, tour.after) = std::pair{&node, sheet};
        return has_figures_of(sheet, first.after);
      };
      const Node& chosen = trip_.map.choose(*camp, option);
      const auto may_pass = [&](const Node& node) { return is_quiet(node, *camp); };
      const Outcome back =
          chosen.place() == camp->place()
              ? Outcome{is_back(chosen) ? &chosen : nullptr, true}
              : search(trip_.map, chosen, {where(is_back), may_pass, {"load", "yes"}, 2, 30});
      tour.is_complete = back.is_complete;
      if (!back.found && tour.loaded) return tour;
    }
    return std::nullopt;
  }

 private:
  // At its first camp. Null if the same choices do not lead there, or if they may spoil the save.
  const Node* new_character_after(const Node& restart, const Hero& type) {
    const Node* first_camp = type.career[0].camp;
    const Node* camp = first_camp ? trip_.map.follow(restart, path_to(*first_camp)) : nullptr;
    const auto writes = [](const Node* node) { return node->uses_a_file(Use::written); };
    return camp && std::ranges::none_of(path_to(*camp, &restart), writes) ? camp : nullptr;
  }

  RoundTrip round_trip(Hero& hero, const Node& moment, const Node& saved) {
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
    const Node* turn = next_turn(trip_, node);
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

}  // namespace

bool is_as_new(const Hero& hero, const Figure& figure) {
  const Interlude& fresh = hero.career[0];
  const Sheet& sheet = fresh.sheet.figures.contains(figure.label) ? fresh.sheet : fresh.opening;
  const auto found = sheet.figures.find(figure.label);
  return found != sheet.figures.end() && found->second.value == figure.value &&
         found->second.most == figure.most;
}

std::vector<RoundTrip> round_trips(Expedition& trip, Hero& hero) {
  return Saver(trip).round_trips(hero);
}

std::optional<RoundTrip> second_trip(Expedition& trip, const RoundTrip& first) {
  return Saver(trip).second_trip(first);
}

std::optional<RoundTrip> failed_load_in_play(Expedition& trip, const RoundTrip& first,
                                             const Hero& type) {
  return Saver(trip).failed_load_in_play(first, type);
}

const Node* next_turn(Expedition& trip, const Node& node) {
  const auto is_the_same_hero = [&](const Node& one) { return !trip.may_replace_the_hero(one); };
  return trip.finder.next_duel(node, is_the_same_hero, 20).found;
}

}  // namespace grading::rpg
