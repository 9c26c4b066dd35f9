#pragma once

#include "io/files.hpp"
#include "replays/session.hpp"
#include "sim/core/games.hpp"

// Runs for the viewer's tests and benchmarks to show.
namespace viewer {

inline replays::Session new_session(const sim::GameInfo& game, sim::Setup setup) {
  if (game.takes_firmware) {
    setup.firmware = io::read_file(PLAYGRADE_BUILD_DIR "/firmware/sokoban.elf", 1 << 24);
  }
  return {game, std::move(setup)};
}

// Plays by the game's bot, with a new one whenever it stops, or else by tapping each key in turn.
// `watch` is called before each tick.
replays::Replay record(const sim::GameInfo& game, std::int64_t ms, const auto& watch) {
  replays::Session session = new_session(game, game.setup(1));
  std::unique_ptr<sim::Bot> bot;
  for (sim::Tick tick = 0; tick < game.ticks_in(ms); ++tick) {
    watch(session);
    std::optional<sim::Input> input;
    if (game.make_bot) {
      if (!bot) bot = game.make_bot(1);
      input = bot->act(session.observe());
      if (!input) bot.reset();
    } else if (const std::int64_t now = tick * game.tick_ms; now % 400 >= 300) {
      input = {.keys = sim::key_bit(static_cast<int>((now / 400 + 4) % game.keys.size()))};
    }
    session.advance(input.value_or(sim::Input()), 1);
  }
  return session.replay();
}

inline replays::Replay record(const sim::GameInfo& game, std::int64_t ms) {
  return record(game, ms, [](const replays::Session&) {});
}

}  // namespace viewer
