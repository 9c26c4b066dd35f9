// The rule that resting or an item raises health.

#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/rpg/findings/findings.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

constexpr std::size_t hurt_moments_to_try = 4;

class Healer {
 public:
  explicit Healer(Expedition& trip) : trip_(trip) {}

  Shown find() {
    if (auto cure = cure_in(trip_.all_turns())) return *cure;
    for (Hero& hero : trip_.heroes) {
      for (const Interlude& interlude : hero.career) {
        if (auto cure = cure_at_camp(hero, interlude)) return *cure;
      }
      for (const Node* hurt : hurt_moments(hero)) {
        if (auto cure = cure_from(hero, *hurt)) return *cure;
      }
    }
    if (auto cure = cure_in_need()) return *cure;
    if (doubt_) return *doubt_;
    for (const std::string& label : trip_.labels_seen()) {
      if (trip_.words.has(label, "shop") && !trip_.words.has(label, "exit") &&
          !trip_.words.has(label, "back"))
        return unclear(
            trip_.heroes.front().first_turn(),
            fmt::format(
                "Nothing was seen to raise health, but {} may sell a cure that was not bought.",
                sim::excerpt(label)));
    }
    if (in_vain_)
      return absent(trip_, *in_vain_->at, {"item", "rest"},
                    in_vain_->message + " Nothing else did.");
    const Node& start = trip_.heroes.front().first_turn();
    for (const std::string& label : trip_.labels_seen()) {
      const std::string_view meaning = trip_.words.meaning_of(label);
      if (meaning == "item" || meaning == "rest")
        return unclear(start, fmt::format("{} is on a menu, but could not be tried with the "
                                          "character hurt and its health in sight.",
                                          sim::excerpt(label)));
    }
    return absent(trip_, start, {"item", "rest"},
                  "No choice, in a duel or between duels, raises the character's health.");
  }

 private:
  // A cure may be refused to one who is only a little hurt, or who cannot yet pay for it.
  std::optional<Shown> cure_in_need() {
    for (Hero& hero : trip_.heroes) {
      camps_ = 0;
      const Interlude& last = hero.career.back();
      if (auto cure = cure_at_camp(hero, last)) return cure;
      const Turn* move = idle_move(hero);
      if (!move || !last.next.found || !last.keeps_the_hero || trip_.fights_itself) continue;
      Turns turns = hero.fighter.keep_repeating(*last.next.found, *move, 60, [&](const Turn& turn) {
        return 5 * turn.after.hero.value_or(0) < full_health(turn);
      });
      if (!turns.empty() && !turns.back()->goes_on()) turns.pop_back();
      if (turns.empty()) continue;
      if (auto cure = cure_from(hero, turns.back()->to())) return cure;
    }
    return std::nullopt;
  }

  // There and then, or after a flight.
  std::optional<Shown> cure_from(Hero& hero, const Node& hurt) {
    if (auto cure = cure_in(hero.fighter.try_all(hurt))) return cure;
    const Turn* flight = flight_from(trip_, hero, hurt);
    return flight ? cure_at_camp(hero, trip_.interlude_after({flight})) : std::nullopt;
  }

  // One that gets the hero hurt. Null if none is known.
  static const Turn* idle_move(const Hero& hero) {
    const Turn* move = earliest(hero.fighter.tried(), [](const Turn& turn) {
      return turn.goes_on() && turn.suffered > 0 && !turn.wounds();
    });
    return move ? move : hero.fighter.favourite();
  }

  bool is_called_a_cure(const Turn& turn) const {
    return trip_.referee.is_called(turn, "item") || trip_.referee.is_called(turn, "rest");
  }

  bool tells_of_a_lack(const Node& node) const {
    return std::ranges::any_of(node.lines, [&](const Line& line) {
      const bool names_a_price = trip_.words.has(line.text, "hoard") && line.text.ends_with('.') &&
                                 std::ranges::any_of(line.text, is_digit) &&
                                 !trip_.words.has(line.text, "health");
      return trip_.words.has(line.text, "lacking") || names_a_price;
    });
  }

  std::int64_t hardest_blow_told(const Turn& turn) {
    std::int64_t damage = 0;
    for (const Amount& amount : trip_.finder.account(turn.to()).amounts) {
      if (amount.is_damage && amount.victim == Side::hero) damage = std::max(damage, amount.value);
    }
    return damage;
  }

  std::optional<Shown> cure_in(const Turns& turns) {
    const Turn* cure = earliest(turns, [&](const Turn& turn) {
      return turn.heals && is_called_a_cure(turn) && !heals_by_itself(turn, turns);
    });
    if (!cure) {
      cure = earliest(turns, [&](const Turn& turn) {
        return turn.heals && !turn.wounds() && !is_called_a_cure(turn) &&
               !trip_.referee.is_called(turn, "defend") &&
               !trip_.referee.is_called(turn, "attack") && !turn.uses_a_file() &&
               !heals_by_itself(turn, turns);
      });
    }
    if (cure)
      return kept(cure->to(), fmt::format("{} raised the character's health from {}.",
                                          sim::excerpt(cure->move), cure->before.hero.value_or(0)));
    for (const Turn* turn : turns) {
      if (turn->heals && !doubt_ && !heals_by_itself(*turn, turns) && !turn->wounds())
        doubt_ = unclear(
            turn->to(), fmt::format("Only {} was seen to raise health.", sim::excerpt(turn->move)));
      if (!is_called_a_cure(*turn) || !turn->goes_on() || !turn->before.hero || !turn->after.hero)
        continue;
      // The opponent's reply may take more than the cure gave.
      if (turn->suffered < hardest_blow_told(*turn) && tells_damage_truly(turns) &&
          !heals_by_itself(*turn, turns)) {
        return kept(
            turn->to(),
            fmt::format("After {}, a blow of {} left the character only {} health lower.",
                        sim::excerpt(turn->move), hardest_blow_told(*turn), turn->suffered));
      }
      if (*turn->before.hero >= full_health(*turn) || trip_.referee.is_called(*turn, "back"))
        continue;
      const bool is_hidden = turn->suffered > 0 && turn->suffered != hardest_blow_told(*turn);
      note_in_vain(turn->to(), turn->move, is_hidden);
    }
    return std::nullopt;
  }

  // Some games give a little back in every round.
  bool heals_by_itself(const Turn& turn, const Turns& turns) const {
    return std::ranges::any_of(turns, [&](const Turn* other) {
      return other->from == turn.from && other->heals && other->suffered <= turn.suffered &&
             (other->wounds() || (trip_.referee.is_called(*other, "attack") &&
                                  !is_called_a_cure(*other) && other != &turn));
    });
  }

  bool tells_damage_truly(const Turns& turns) {
    return std::ranges::none_of(turns, [&](const Turn* turn) {
      return turn->goes_on() && turn->wounds() && turn->before.hero &&
             turn->suffered < hardest_blow_told(*turn);
    });
  }

  std::int64_t full_health(const Turn& turn) {
    std::int64_t full = 0;
    for (const Node* node = turn.from; node && !trip_.finder.is_peaceful(*node);
         node = node->parent) {
      if (const Figure* health = trip_.finder.account(*node).last(Side::hero, Stat::health))
        full = std::max(full, health->most.value_or(health->value));
    }
    return full;
  }

  void note_in_vain(const Node& at, const std::string& move, bool is_hidden) {
    const std::string said =
        fmt::format("The character was hurt, and {} did not raise its health.", sim::excerpt(move));
    if (tells_of_a_lack(at) || is_hidden) {
      if (!sure_.contains(move) && !doubt_)
        doubt_ = unclear(at, said + (is_hidden ? " The opponent's reply may have hidden it."
                                               : " It may have had none to use."));
      if (!sure_.contains(move)) unsure_of_ = move;
      return;
    }
    sure_.insert(move);
    if (unsure_of_ == move) doubt_.reset();
    if (!in_vain_) in_vain_ = broken(at, said);
  }

  // The turns with least health, short of the very last.
  std::vector<const Node*> hurt_moments(Hero& hero) {
    std::vector<const Node*> moments;
    const Turn* move = idle_move(hero);
    if (!move) return moments;
    const Turns turns = hero.fighter.keep_repeating(*move->from, *move, 20, [&](const Turn& turn) {
      return 2 * turn.after.hero.value_or(0) < full_health(turn);
    });
    for (auto turn = turns.rbegin(); turn != turns.rend() && moments.size() < hurt_moments_to_try;
         ++turn) {
      if ((*turn)->goes_on()) moments.push_back(&(*turn)->to());
    }
    return moments;
  }

  // On the sheet, or else as the next duel begins.
  std::optional<Figure> health_at(const Node& camp) {
    if (const Sheet sheet = trip_.sheets.at(camp);
        const Figure* health = sheet.find(Stat::health)) {
      if (sheet.is_asked_for || trip_.fights_itself) return *health;
    }
    const Node* turn =
        trip_.finder
            .next_duel(
                camp, [&](const Node& node) { return !trip_.makes_a_character(node); }, 20)
            .found;
    const Figure* health =
        turn ? trip_.finder.account(*turn).last(Side::hero, Stat::health) : nullptr;
    return health ? std::optional(*health) : std::nullopt;
  }

  std::optional<Shown> cure_at_camp(const Hero& hero, const Interlude& interlude) {
    constexpr int most_camps = 8;
    if (!interlude.camp || interlude.duel.empty() || !interlude.keeps_the_hero) return std::nullopt;
    const Node& camp = *interlude.camp;
    const std::optional<Figure> before = health_at(camp);
    const Figure* fresh = hero.career[0].sheet.find(Stat::health);
    if (!fresh) fresh = hero.career[0].opening.find(Stat::health);
    if (!before || before->value >= before->most.value_or(fresh ? fresh->value : 0) ||
        ++camps_ > most_camps)
      return std::nullopt;

    std::int64_t health = 0;
    const auto is_quiet = [&](const Node& node) {
      return !trip_.finder.is_a_turn(node) && !trip_.may_replace_the_hero(node) &&
             !trip_.finder.is_a_whole_duel(node) &&
             !trip_.finder.account(node).tells_of_a_new_level && node.depth <= camp.depth + 6;
    };
    const auto is_better = [&](const Node& node) {
      const std::string_view meaning = trip_.words.meaning_of(node.choice.label);
      const bool is_back = node.place() == camp.place();
      if (&node == &camp || !node.prompt || !(is_back || meaning == "rest") || !is_quiet(node))
        return false;
      const std::optional<Figure> after = health_at(node);
      // Points that are spent on strength may bring health as well.
      const bool is_an_upgrade =
          std::ranges::any_of(trip_.sheets.at(node).figures, [&](const auto& is) {
            const auto was = interlude.sheet.figures.find(is.first);
            return was != interlude.sheet.figures.end() && trip_.words.has(is.first, "power") &&
                   is.second.value > was->second.value;
          });
      if (after && after->value > before->value && after->most == before->most && !is_an_upgrade) {
        health = after->value;
        return true;
      }
      if (after && is_back && (meaning == "item" || meaning == "rest"))
        note_in_vain(node, node.choice.label, false);
      return false;
    };
    const Node* cured =
        search(trip_.map, camp, {where(is_better), is_quiet, {"rest", "item", "yes"}, 2, 40}).found;
    if (!cured) return std::nullopt;
    const Node* sheet = trip_.sheets.at(*cured).shown_at;
    return kept(*sheet, fmt::format("Between duels, {} took the character's health from {} to {}.",
                                    sim::excerpt(cured->choice.label), before->value, health));
  }

  Expedition& trip_;
  std::optional<Shown> doubt_;
  std::optional<Shown> in_vain_;
  std::set<std::string> sure_;  // Cures that were seen plainly to do nothing.
  std::string unsure_of_;
  int camps_ = 0;
};

}  // namespace

Shown find_healing(Expedition& trip) {
  return Healer(trip).find();
}

}  // namespace grading::rpg
