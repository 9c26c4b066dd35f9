#include "grading/assignments/rpg/scenarios.hpp"

#include <algorithm>

#include "grading/assignments/rpg/player.hpp"
#include "grading/checks/chance.hpp"

namespace grading::rpg {
namespace {

template <class Errand>
Recordings with_each_type(Lab& lab, Errand errand) {
  Recordings runs;
  for (std::size_t type = 0, types = 1; type < std::min(types, most_types); ++type) {
    Player player(lab, type, type + 1);
    errand(player);
    types = std::max(types, player.types_seen());
    runs.push_back(player);
  }
  return runs;
}

// A game may end when its hero falls, and then another is begun, with the next type.
template <class Errand>
Recordings until_done(Lab& lab, int most_choices, Errand errand) {
  Recordings runs;
  for (std::size_t game = 0; game < most_types; ++game) {
    Player player(lab, game, game + 1, most_choices);
    const bool is_done = errand(player);
    runs.push_back(player);
    if (is_done || !has_exited(player.now())) break;
  }
  return runs;
}

// Whether the field is shown on both sides, and is lower now.
bool has_fallen(const sim::Fields& before, const Player& player, std::string_view field) {
  return player.now().fields.number(field, before.number(field)) < before.number(field);
}

void take_turns(Player& player, int count) {
  for (int turns = 0; turns < count && player.scene() == "duel"; ++turns) player.attack();
}

// So that there is something to remember.
void make_progress(Player& player) {
  if (!player.get_to_a_duel()) return;
  if (offers(player.now(), "save")) return take_turns(player, 2);
  player.finish_duel();
}

}  // namespace

Recordings duel_with_each_type(Lab& lab) {
  constexpr int least_turns = 16;
  bool has_wounded = false;
  bool was_wounded = false;
  return with_each_type(lab, [&](Player& player) {
    bool has_defended = false;
    for (int turns = 0; turns < trials_needed(least_chance) && player.get_to_a_duel(); ++turns) {
      if (turns >= least_turns && has_wounded && was_wounded) break;
      if (!has_defended && player.choose_if_offered("defend")) {
        has_defended = true;
        if (!player.get_to_a_duel()) break;
      }
      const sim::Fields before = player.now().fields;
      player.attack();
      was_wounded |= has_fallen(before, player, "health");
      has_wounded |= player.scene() == "duel" && has_fallen(before, player, "opponent_health");
    }
  });
}

Recordings fight_for_a_level(Lab& lab) {
  int duels = 0;
  return until_done(lab, 900, [&](Player& player) {
    player.create();
    const std::int64_t level = player.now().fields.number("level", 1);
    bool has_risen = false;
    for (int wins = 0; wins <= wins_for_a_level && player.get_to_a_duel(); ++duels) {
      if (duels >= 4 && wins > 0 && has_risen) return true;
      player.finish_duel();
      if (player.scene() == "duel" && player.outcome() != "won" && player.outcome() != "lost")
        return true;
      if (player.outcome() == "won") ++wins;
      player.leave_result();
      has_risen |= player.field("level") > level;
      if (player.scene() == "camp") player.choose_if_offered("rest");
    }
    return false;
  });
}

Recordings get_hurt_and_heal(Lab& lab) {
  int percent = 57;
  return until_done(lab, 150, [&](Player& player) {
    const auto tries_a_cure = [&](std::string_view cure) {
      const std::int64_t health = player.field("health");
      return player.choose_if_offered(cure) && health > 0 && player.field("health") > health;
    };
    for (int duels = 0; duels < 4 && player.get_to_a_duel(); ++duels) {
      // Each duel stops sooner, in case the last was over first.
      percent = std::min(percent + 10, 100);
      player.finish_duel([&] { return is_hurt(player.now(), percent); });
      for (int stage = 0; stage < 2; ++stage) {
        if (tries_a_cure("item") || tries_a_cure("rest")) return true;
        if (stage == 0 && !player.choose_if_offered("flee")) player.finish_duel();
        player.leave_result();
      }
    }
    return false;
  });
}

Recordings flee_and_go_on(Lab& lab) {
  int tries = 0;
  Recordings runs;
  // Another game, with the next type, if this one ends or has no way to flee.
  for (std::size_t game = 0; game < most_types && tries < trials_needed(least_chance); ++game) {
    Player player(lab, game, game + 1);
    bool is_away = false;
    // The first turns show what the other choices do, and leave the opponent to be told from a new
    // one.
    for (int turns = 0; !is_away && tries < trials_needed(least_chance) && player.get_to_a_duel();
         ++turns) {
      if (turns > 0 && player.choose_if_offered("flee")) {
        is_away =
            player.outcome() == "fled" || (player.scene() != "duel" && player.outcome() != "lost" &&
                                           player.now().fields.number("health", 1) > 0);
        ++tries;
      } else if (player.attack(); tries == 0 && turns >= 16) {
        break;
      }
    }
    runs.push_back(player);
    if (is_away || (tries == 0 && game + 1 >= player.types_seen())) break;
  }
  return runs;
}

Recordings save_and_load_each_type(Lab& lab) {
  return with_each_type(lab, [&](Player& player) {
    const std::string name(player.name());
    make_progress(player);
    if (!player.get_to("save")) return;
    player.name_the_save(name);

    // Changes the game after the save, so that the load has something to undo.
    if (player.get_to("new")) {
      if (player.scene() == "leave") player.choose_if_offered("exit");
      player.change_character();
      player.create();
    }
    if (player.get_to("load")) player.name_the_save(name);
  });
}

Recordings choose_exit(Lab& lab) {
  Player player(lab, 0, 1);
  player.create();
  if (!player.get_to("exit")) return {player};
  // It may ask again, or go by way of the first menu.
  for (int again = 0; again < 2; ++again) {
    if (player.scene() == "file") player.name_the_save(player.name());
    player.choose_if_offered("exit");
  }
  return {player};
}

}  // namespace grading::rpg
