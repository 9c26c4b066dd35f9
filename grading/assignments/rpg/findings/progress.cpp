// The rules about what follows a duel: rewards, levels, the next duel and the way out.

#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/rpg/findings/findings.hpp"
#include "grading/assignments/rpg/scenarios.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

constexpr int most_losses = 4;
constexpr int levels_for_a_gain = 5;
// While experience still rises, the first level may only be far off.
constexpr int wins_for_a_slow_level = 4 * wins_for_a_level;

struct Growth {
  Figure before;
  Figure after;
  const Node* at = nullptr;

  bool is_of_the_limit() const { return after.most > before.most && before.most; }
  std::string told() const {
    return is_of_the_limit() ? fmt::format("the most {} went from {} to {}",
                                           sim::excerpt(after.label), *before.most, *after.most)
                             : fmt::format("{} went from {} to {}", sim::excerpt(after.label),
                                           before.value, after.value);
  }
};

// Like is compared with like: a sheet with a sheet, and a duel's start with a duel's start.
std::vector<Growth> growth_between(const Interlude& earlier, const Interlude& later) {
  std::vector<Growth> growths;
  for (const auto view : {&Interlude::sheet, &Interlude::opening}) {
    for (const auto& [label, is] : (later.*view).figures) {
      const auto was = (earlier.*view).figures.find(label);
      if (was == (earlier.*view).figures.end()) continue;
      const Growth growth{was->second, is, (later.*view).shown_at};
      if (is.value > was->second.value || growth.is_of_the_limit()) growths.push_back(growth);
    }
  }
  return growths;
}

// What was printed from the duel's first turn until the camp or the next duel.
Path story_of(const Interlude& interlude) {
  const Node* last =
      interlude.keeps_the_hero && interlude.next.found ? interlude.next.found : &interlude.end();
  return path_to(*last, interlude.duel.front()->from);
}

const Node* new_level_in(Expedition& trip, const Hero& hero, std::size_t index) {
  const Interlude& now = hero.career[index];
  const std::vector<Growth> growths = growth_between(hero.career[index - 1], now);
  for (const Growth& growth : growths) {
    if (growth.after.stat == Stat::level) return growth.at;
  }
  if (now.sheet.find(Stat::level) && hero.career[index - 1].sheet.find(Stat::level)) return nullptr;
  for (const Node* node : story_of(now)) {
    if (trip.finder.account(*node).tells_of_a_new_level) return node;
  }
  // By its effect: a small number goes up by one just as the most health does.
  const bool is_hardier = std::ranges::any_of(growths, [](const Growth& one) {
    return one.after.stat == Stat::health && one.is_of_the_limit();
  });
  const auto step = std::ranges::find_if(growths, [&](const Growth& one) {
    return one.before.value <= 1 && one.after.value == one.before.value + 1 &&
           !trip.words.has(one.after.label, "hoard");
  });
  return is_hardier && step != growths.end() ? step->at : nullptr;
}

// Energy that has no limit is spent in duels, so it may grow with a level and yet be less than a
// new character's. It has to rise with this win, and not with the one before.
std::optional<Shown> energy_from_level(Expedition& trip, const Hero& hero, std::size_t index) {
  const auto rise_in = [&](const Interlude& interlude) -> std::optional<Growth> {
    if (!interlude.follows_a_win() || !interlude.sheet.is_asked_for) return std::nullopt;
    const Sheet start = trip.sheets.printed_at(*interlude.duel.back()->from);
    const Figure *was = start.find(Stat::energy), *is = interlude.sheet.find(Stat::energy);
    if (!was || !is || was->most || is->most || was->label != is->label) return std::nullopt;
    return Growth{*was, *is, interlude.sheet.shown_at};
  };
  const std::optional<Growth> now = rise_in(hero.career[index]),
                              usual = rise_in(hero.career[index - 1]);
  // To be filled up again is no gain.
  const Figure* fresh = hero.career[0].sheet.find(Stat::energy);
  if (!now || !usual || !fresh || now->after.value <= now->before.value ||
      usual->after.value > usual->before.value || now->after.value == fresh->value)
    return std::nullopt;
  return kept(*now->at, fmt::format("With a new level, {}.", now->told()));
}

std::optional<Shown> gain_of_level(Expedition& trip, Hero& hero, std::size_t index) {
  const Interlude& now = hero.career[index];
  const auto rose_before = [&](const std::string& label) {
    for (std::size_t earlier = 1; earlier < index; ++earlier) {
      for (const Growth& growth : growth_between(hero.career[earlier - 1], hero.career[earlier])) {
        if (growth.after.label == label) return true;
      }
    }
    return false;
  };
  // More health or energy than a new character's may come from a rest.
  const auto rose_in_the_duel = [&](const Figure& figure) {
    const Sheet start = trip.sheets.printed_at(*now.duel.back()->from);
    const auto was = start.figures.find(figure.label);
    return was == start.figures.end() || figure.value > was->second.value;
  };
  for (const Growth& growth : growth_between(hero.career[0], now)) {
    const Figure& figure = growth.after;
    if (figure.stat == Stat::level || figure.stat == Stat::xp ||
        trip.words.has(figure.label, "xp") || trip.words.has(figure.label, "level"))
      continue;
    const bool is_a_power =
        figure.stat != Stat::other
            ? growth.is_of_the_limit() || (!figure.most && rose_in_the_duel(figure))
            : trip.words.has(figure.label, "power") || figure.label.starts_with("max ") ||
                  (index > 1 && !rose_before(figure.label) &&
                   !trip.words.has(figure.label, "hoard"));
    if (is_a_power) return kept(*growth.at, fmt::format("With a new level, {}.", growth.told()));
  }
  if (auto gain = energy_from_level(trip, hero, index)) return gain;
  if (!now.next.found || !now.keeps_the_hero || trip.fights_itself) return std::nullopt;
  std::map<std::string, std::int64_t> most_dealt;
  std::map<std::string, int> uses;
  for (const Turn* turn : hero.fighter.tried()) {
    if (turn->from->depth >= now.end().depth) continue;
    most_dealt[turn->move] = std::max(most_dealt[turn->move], turn->dealt);
    uses[turn->move] += turn->goes_on() ? 1 : 0;
  }
  for (const Turn* turn : hero.fighter.try_all(*now.next.found)) {
    if (!turn->wounds()) continue;
    if (most_dealt[turn->move] == 0)
      return kept(turn->to(), fmt::format("A new level brought {}.", sim::excerpt(turn->move)));
    const bool was_always_the_same =
        std::ranges::all_of(hero.fighter.tried(), [&](const Turn* one) {
          return one->move != turn->move || one->from->depth >= now.end().depth ||
                 !one->goes_on() || one->dealt == 0 || one->dealt == most_dealt[turn->move];
        });
    if (was_always_the_same && uses[turn->move] >= 3 && turn->dealt > most_dealt[turn->move])
      return kept(turn->to(),
                  fmt::format("With a new level, {} deals {} in place of {}.",
                              sim::excerpt(turn->move), turn->dealt, most_dealt[turn->move]));
  }
  return std::nullopt;
}

// Whether every blow, given or taken, was one that had been seen in the first duels. Where chance
// has a part, a small gain cannot be ruled out, and this does not hold.
bool fights_as_at_first(const Hero& hero) {
  std::map<std::string, std::set<std::pair<std::int64_t, std::int64_t>>> results;
  for (const Turn* turn : hero.fighter.tried()) {
    if (turn->goes_on() && turn->wounds()) results[turn->move].emplace(turn->dealt, turn->suffered);
  }
  return std::ranges::all_of(results, [](const auto& move) { return move.second.size() == 1; });
}

// A level may have to be claimed between duels, as from a trainer.
std::optional<Shown> level_by_choice(Expedition& trip, const Interlude& last) {
  const Figure* level = last.sheet.find(Stat::level);
  if (!level || !last.camp || !last.sheet.is_asked_for) return std::nullopt;
  const auto is_quiet = [&](const Node& node) {
    return node.prompt && !trip.finder.is_a_turn(node) && !trip.finder.is_a_whole_duel(node) &&
           !trip.may_replace_the_hero(node) && node.depth <= last.camp->depth + 5;
  };
  const auto is_higher = [&](const Node& node) {
    if (node.place() != last.camp->place() || !is_quiet(node)) return false;
    const Sheet sheet = trip.sheets.at(node);
    const Figure* now = sheet.find(Stat::level);
    return now && now->value > level->value;
  };
  const Node* risen =
      search(trip.map, *last.camp, {where(is_higher), is_quiet, {"yes"}, 2, 40}).found;
  if (!risen) return std::nullopt;
  const Interlude after{.sheet = trip.sheets.at(*risen)};
  for (const Growth& growth : growth_between(last, after)) {
    const bool is_a_power = growth.is_of_the_limit() || growth.after.stat == Stat::other;
    if (is_a_power && growth.after.stat != Stat::xp && !trip.words.has(growth.after.label, "xp") &&
        !trip.words.has(growth.after.label, "level"))
      return kept(*growth.at,
                  fmt::format("With a level that was claimed between duels, {}.", growth.told()));
  }
  return unclear(*after.sheet.shown_at,
                 "A level can be claimed between duels, but no number that is shown rose with it.");
}

bool shows(const Interlude& interlude, Stat stat) {
  return interlude.sheet.find(stat) || interlude.opening.find(stat);
}

Shown no_level_in(Expedition& trip, const Hero& best) {
  const Interlude& last = best.career.back();
  const Node& at = last.sheet.shown_at ? *last.sheet.shown_at
                   : last.duel.empty() ? best.first_turn()
                                       : last.end();
  const bool speaks_of_levels = trip.traces.has_text_for("level") ||
                                trip.traces.has_text_for("level up") || shows(last, Stat::level);
  if (best.wins() == 0) return unclear(at, "No duel was won, so no level could be gained.");
  // Experience that rose only now and then would show that not all of them were wins.
  int rewards = 0;
  for (std::size_t index = 1; index < best.career.size(); ++index)
    rewards += growth_between(best.career[index - 1], best.career[index]).empty() ? 0 : 1;
  if (auto claimed = level_by_choice(trip, last)) return *claimed;
  if (const Figure* xp = last.sheet.find(Stat::xp);
      xp && xp->value > 0 && xp->most > xp->value && rewards > 0)
    return unclear(
        at,
        fmt::format("After {} wins, the character has only {} of the {} experience for a level.",
                    best.wins(), xp->value, *xp->most));
  if (best.wins() >= wins_for_a_level && shows(last, Stat::level) &&
      (rewards == 0 || 2 * rewards > best.wins()))
    return broken(at, fmt::format("After {} wins, the level has not risen.", best.wins()));
  const bool has_one_duel =
      best.career.size() == 2 && !last.keeps_the_hero && (last.next.found || last.next.is_complete);
  if (has_one_duel && !speaks_of_levels)
    return absent(trip, at, {}, "A character fights only one duel, and no level is ever shown.");
  if (!speaks_of_levels &&
      (!trip.traces.has_name_for("level") || best.wins() >= wins_for_a_level) &&
      growth_between(best.career[0], last).size() < 3)
    return absent(
        trip, at, {},
        fmt::format("After {} wins no level has been shown, and the source has no text about one.",
                    best.wins()));
  return unclear(
      at, fmt::format("The level did not rise in {} wins, which is as far as the character got.",
                      best.wins()));
}

Shown ends_the_game(const Node& out) {
  return kept(out, fmt::format("{} ends the game.", sim::excerpt(out.choice.label)));
}

bool is_an_exit(Expedition& trip, const Node& node) {
  if (!node.has_exited() || !node.parent || node.uses_a_file(scene::FileUse::Kind::missing))
    return false;
  const std::string_view meaning = trip.words.meaning_of(node.choice.label);
  if (meaning == "exit") return true;
  // A wordy choice that is offered only once is a bad end to the game's story.
  const bool is_offered_again = trip.finder.is_a_turn(*node.parent) ||
                                std::ranges::any_of(trip.heroes, [&](const Hero& hero) {
                                  return hero.career.size() > 1 && hero.career[1].camp &&
                                         hero.career[1].camp->place() == node.parent->place();
                                });
  if (!is_offered_again && meaning.empty() && length_in_words(node.choice.label) > 2) return false;
  const Account& told = trip.finder.account(node);
  const bool is_in_a_duel = trip.finder.is_a_turn(*node.parent) ||
                            (node.parent->parent && trip.finder.is_a_turn(*node.parent->parent) &&
                             !trip.finder.is_peaceful(*node.parent));
  return told.blows() == 0 && told.winner == Side::unknown && meaning != "flee" &&
         meaning != "load" &&
         (!is_in_a_duel || (told.amounts.empty() && !told.last(Side::hero, Stat::health)));
}

}  // namespace

Shown find_levels(Expedition& trip) {
  std::optional<Shown> in_vain;
  // Each type gets a few duels, and then the most promising go on.
  for (const int most_wins : {4, wins_for_a_level}) {
    for (Hero& hero : trip.heroes) {
      int levels = 0;
      for (std::size_t index = 1; levels < levels_for_a_gain; ++index) {
        const bool is_on_its_way =
            most_wins == wins_for_a_level && levels == 0 && hero.wins() < wins_for_a_slow_level &&
            index > 1 && shows(hero.career[index - 1], Stat::level) &&
            trip.map.steps() < most_steps / 4 &&
            !growth_between(hero.career[index - 2], hero.career[index - 1]).empty();
        const bool may_go_on = (hero.wins() < most_wins || is_on_its_way) &&
                               std::ssize(hero.career) - hero.wins() <= most_losses;
        if (index == hero.career.size() && !(may_go_on && trip.fight_on(hero))) break;
        const Node* risen = new_level_in(trip, hero, index);
        if (!risen) continue;
        trip.try_latest_moves(hero);
        if (auto gain = gain_of_level(trip, hero, index)) return *gain;
        const Sheet& sheet = hero.career[index].sheet;
        const bool shows_powers =
            sheet.is_asked_for && std::ranges::any_of(sheet.figures, [&](const auto& one) {
              return trip.words.has(one.first, "power");
            });
        const std::string said =
            "The level rose, but no number that is shown did, and no attack is new or stronger.";
        in_vain = ++levels == levels_for_a_gain && shows_powers && fights_as_at_first(hero)
                      ? absent(trip, *risen, {"skill", "attack"}, said)
                      : unclear(*risen, said);
      }
      if (most_wins == wins_for_a_level &&
          (levels == levels_for_a_gain || hero.wins() >= wins_for_a_level))
        break;
    }
  }
  return in_vain ? *in_vain
                 : no_level_in(trip, *std::ranges::max_element(trip.heroes, {}, &Hero::wins));
}

Shown find_after_combat(Expedition& trip) {
  const Interlude* unrewarded = nullptr;
  std::optional<Shown> told;
  int wins = 0;
  for (const Hero& hero : trip.heroes) {
    for (std::size_t index = 1; index < hero.career.size(); ++index) {
      const Interlude& now = hero.career[index];
      if (!now.follows_a_win()) continue;
      ++wins;
      if (!unrewarded) unrewarded = &now;
      for (const Growth& growth : growth_between(hero.career[index - 1], now)) {
        // A rest or a potion may be behind more health or energy.
        const bool is_a_pool =
            growth.after.stat == Stat::health || growth.after.stat == Stat::energy;
        if (!is_a_pool || growth.is_of_the_limit())
          return kept(*growth.at, fmt::format("After a win, {}.", growth.told()));
      }
      for (const Node* node : path_to(*story_of(now).back(), now.duel.back()->from)) {
        const Account& account = trip.finder.account(*node);
        const bool has_xp = std::ranges::any_of(
            account.amounts, [](const Amount& one) { return one.is_xp && one.value > 0; });
        if (!told && ((has_xp && !shows(now, Stat::xp)) ||
                      (account.tells_of_a_new_level && !shows(now, Stat::level))))
          told = kept(*node, "After a win, the game awards experience or a level.");
      }
      const std::optional<std::int64_t> left = now.duel.back()->before.hero;
      const Figure* health =
          now.sheet.is_asked_for ? now.sheet.find(Stat::health) : now.opening.find(Stat::health);
      if (!told && now.keeps_the_hero && left && health && health->value > *left &&
          !shows(now, Stat::xp))
        told = kept(*(now.sheet.is_asked_for ? now.sheet : now.opening).shown_at,
                    fmt::format("After a win, the character's health went from {} to {}.", *left,
                                health->value));
    }
  }
  if (told) return *told;
  if (!unrewarded) return unclear(trip.heroes.front().first_turn(), "No duel was won.");
  const Node& at = unrewarded->sheet.is_asked_for ? *unrewarded->sheet.shown_at : unrewarded->end();
  if (!unrewarded->keeps_the_hero && (unrewarded->next.found || unrewarded->next.is_complete))
    return absent(trip, at, {},
                  "The game drops the character after its duel, and shows no reward.");
  const std::string said = fmt::format(
      "None of {} wins raised the character's experience, or any other number that is shown.",
      wins);
  const bool is_in_sight = shows(*unrewarded, Stat::xp) ||
                           (!trip.traces.has_name_for("xp") && !unrewarded->sheet.figures.empty());
  if (wins >= 3 && is_in_sight) return broken(at, said);
  // The only reward that can be hidden is one that the source has.
  if (trip.traces.has_name_for("xp") || trip.traces.has_name_for("level") ||
      !unrewarded->next.found)
    return unclear(at, said);
  const std::optional<std::int64_t> left = unrewarded->duel.back()->before.hero;
  const Turns next =
      trip.referee.try_option(*unrewarded->next.found, unrewarded->next.found->options().front());
  if (!left || next.empty() || !next[0]->after.hero) return unclear(at, said);
  return *next[0]->after.hero > *left
             ? kept(next[0]->to(), "After a win, the character has its health back.")
             : absent(trip, at, {}, said);
}

Shown find_loop(Expedition& trip) {
  const Interlude *ended = nullptr, *followed = nullptr;
  for (const Hero& hero : trip.heroes) {
    if (hero.career.size() < 2 || hero.career[1].duel.back()->goes_on()) continue;
    const Interlude& first = hero.career[1];
    if (first.next.found && (!followed || (first.follows_a_win() && !followed->follows_a_win())))
      followed = &first;
    if (!first.next.found && first.next.is_complete && first.follows_a_win() &&
        !first.end().has_crashed())
      ended = &first;
  }
  if (followed && (followed->follows_a_win() || !ended))
    return kept(*followed->next.found, "After a duel the game goes on, and another can be fought.");
  if (ended) {
    return broken(
        ended->end(),
        ended->end().has_ended()
            ? "The game ends when its first duel is won. It should go on until the player exits."
            : "After the first duel is won, no choice leads to another.");
  }
  const Interlude& last = trip.heroes.front().career.back();
  if (last.duel.empty())
    return unclear(trip.heroes.front().first_turn(), "No duel was seen to end.");
  return unclear(last.end(), last.end().has_crashed() ? last.end().ending()
                                                      : "No duel was seen to follow another.");
}

Outcome way_out(Expedition& trip, const Node& from) {
  return search(
      trip.map, from,
      {.goal = where([&](const Node& node) { return &node != &from && is_an_exit(trip, node); }),
       .may_pass =
           [&](const Node& node) {
             return !trip.makes_a_character(node) &&
                    (!trip.finder.is_a_turn(node) || node.depth <= from.depth) &&
                    (!node.prompt->is_walked || node.depth <= from.depth + 1);
           },
       .words = {"exit", "no", "yes", "back"},
       .most_uses = 3,
       .most_choices = 120});
}

Shown find_exit(Expedition& trip) {
  if (trip.heroes.empty()) {
    const Node* out = way_out(trip, trip.map.start()).found;
    const bool is_meant = out && trip.words.meaning_of(out->choice.label) == "exit";
    return is_meant ? ends_the_game(*out) : Shown{};
  }
  const Hero& hero = trip.heroes.front();
  std::vector<const Node*> starts;
  for (std::size_t index = 0; index < std::min<std::size_t>(hero.career.size(), 2); ++index) {
    const Interlude& interlude = hero.career[index];
    if (index > 0 && interlude.end().prompt && !interlude.duel.back()->goes_on())
      starts.push_back(&interlude.end());
    if (interlude.camp) starts.push_back(interlude.camp);
  }
  starts.push_back(&hero.first_turn());
  // "Play again?" may be asked only after a loss, or of a type that got further than the first.
  bool has_ended_a_duel = false;
  for (const Turn* turn : trip.all_turns()) {
    has_ended_a_duel |= turn->is_a_kill();
    const Node& end = turn->to();
    if (turn->is_a_kill() && end.prompt && !trip.finder.is_a_turn(end) &&
        std::ranges::count(starts, end.place(), &Node::place) == 0)
      starts.push_back(&end);
  }
  bool is_complete = true;
  for (const Node* start : starts) {
    const Outcome out = way_out(trip, *start);
    if (out.found) return ends_the_game(*out.found);
    is_complete &= out.is_complete;
  }
  for (const Node* start : starts) {
    for (const Option& option : start->options()) {
      if (trip.words.meaning_of(option.label) != "exit") continue;
      const Node& after = trip.map.choose(*start, option);
      if (after.has_crashed()) return unclear(after, after.ending());
      const std::string said = fmt::format("{} was chosen, and no way from there ends the game.",
                                           sim::excerpt(option.label));
      if (!after.questions.empty())
        return unclear(after, said + " It asks for a word, which may have to be another.");
      return is_complete || after.place() == start->place() ? broken(after, said)
                                                            : unclear(after, said);
    }
  }
  if (const Node* out = way_out(trip, trip.map.start()).found) {
    const Interlude& last = hero.career.back();
    return !last.duel.empty() && last.end().has_exited() && hero.career.size() == 2
               ? ends_the_game(*out)
               : unclear(
                     *out,
                     "The first menu can end the game, but no way back to it was found from play.");
  }
  const std::string said = "No choice on any menu ends the game.";
  return is_complete && has_ended_a_duel ? absent(trip, *starts.front(), {"exit"}, said)
                                         : unclear(*starts.front(), said);
}

}  // namespace grading::rpg
