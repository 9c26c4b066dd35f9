// Input scripts with their settings and levels, played, recorded and written out again; and the
// saves that a script can send to the RPG.
#include "replays/playback.hpp"
#include "replays/script_writer.hpp"
#include "replays/session.hpp"
#include "sim/core/games.hpp"
#include "sim/core/script_player.hpp"
#include "sim/fuzz/harness/harness.hpp"
#include "sim/games/rpg/save.hpp"

namespace fuzz {
namespace {

constexpr sim::Tick most_ticks = 1000;
constexpr std::int64_t most_commands = 2000;
constexpr int longest_wait_for_a_label_ms = 2000;

// Stops counting past the most.
std::int64_t commands_run(const std::vector<sim::Script::Command>& commands) {
  std::int64_t count = 1;
  for (const sim::Script::Command& command : commands) {
    const auto* repeat = std::get_if<sim::Script::Repeat>(&command.action);
    count += repeat ? 1 + repeat->times * commands_run(repeat->body) : 1;
  }
  return std::min(count, most_commands + 1);
}

// How many commands are run that wait for something to show.
std::int64_t waits_in(const std::vector<sim::Script::Command>& commands) {
  std::int64_t count = 0;
  for (const sim::Script::Command& command : commands) {
    const auto* repeat = std::get_if<sim::Script::Repeat>(&command.action);
    const auto* expect = std::get_if<sim::Script::Expect>(&command.action);
    if (repeat) count += repeat->times * waits_in(repeat->body);
    if (expect && expect->within + expect->lasting > 0) ++count;
    if (std::holds_alternative<sim::Script::Click>(command.action)) ++count;
  }
  return count;
}

// Nothing for a script that is too long to be worth playing.
std::optional<replays::Replay> record(std::string_view text, const sim::GameInfo& game) {
  const sim::Script script = sim::parse_script(text, "script", game);
  sim::Setup setup = game.setup();
  sim::apply_header(script.header, setup);
  if (sim::script_length(script, game, setup.settings) > most_ticks ||
      commands_run(script.commands) > most_commands || game.takes_firmware) {
    return std::nullopt;
  }
  replays::Session session(game, setup);
  for (const auto& unmet : sim::play_script(script, game, setup.settings, session)) {
    check_printable(unmet.message);
  }
  const sim::Tick overrun =
      session.game().tick() - sim::script_length(script, game, setup.settings);
  const std::int64_t waits = waits_in(script.commands);
  check(waits == 0 ? overrun == 0 : overrun <= waits * game.ticks_in(longest_wait_for_a_label_ms),
        "a script lasts as long as was foretold, but for its waits");
  return session.replay();
}

void read_save(std::string_view bytes) {
  std::string save;
  if (!accepts([&] { save = sim::rpg::write_save(*sim::rpg::read_save(bytes, "save")); })) return;
  check(sim::rpg::write_save(*sim::rpg::read_save(save, "copy")) == save, "a save can be copied");
}

// With every setting written out.
std::string script_of_bot(const sim::GameInfo& game) {
  replays::Session session(game, game.setup());
  const auto bot = game.make_bot(0);
  while (session.game().tick() < 200) {
    session.advance(bot->act(session.observe()).value_or(sim::Input()), 1);
  }
  return replays::write_script(session.replay(), nullptr);
}

}  // namespace

std::vector<std::string> seeds() {
  std::vector<std::string> scripts;
  std::size_t choice = 0;
  for (const sim::GameInfo* game : sim::all_games()) {
    if (game->make_bot) scripts.push_back(with_choice(choice, script_of_bot(*game)));
    if (game->name == "sokoban") {
      scripts.push_back(with_choice(
          choice,
          "seed 7\nset lockout_ms=0\nlevel \"A\"\n|#@ $ .#\ntap right x2 # taps\nhold up 0.05s\n"
          "press left\nrelease left\nwait 30ms\nmoves rU2(lr)\nrepeat 2\n tap boot\nend\n"
          "mark \"a\\x41\\n\"\nexpect moves >= 2\nexpect status == won\n"));
    }
    if (game->name == "pairs") {
      scripts.push_back(with_choice(choice, "await moves == 0 within 1s\nclick \"No\"\nwait 1s\n"));
    }
    if (game->takes_text) {
      scripts.push_back(with_choice(choice, "type 1a\nsend text \"1\\n\"\nsend data x\nwait 1s\n"));
    }
    ++choice;
  }
  scripts.push_back(with_choice(choice, source_file("cli/tests/frozen/0.1.0/character.save")));
  return scripts;
}

void run(std::string_view input) {
  const std::size_t choice = take_choice(input, sim::all_games().size() + 1);
  if (choice == sim::all_games().size()) return read_save(input);
  const sim::GameInfo& game = *sim::all_games()[choice];
  std::optional<replays::Replay> replay;
  if (!accepts([&] { replay = record(input, game); }) || !replay) return;
  check(!replays::verify(*replay), "a recording verifies");
  const auto again = record(replays::write_script(*replay, &game), game);
  check(!again || (again->inputs == replay->inputs && again->markers == replay->markers &&
                   again->hashes == replay->hashes),
        "a replay's script gives the same run");
}

}  // namespace fuzz
