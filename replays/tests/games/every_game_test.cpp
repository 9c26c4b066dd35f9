#include <gtest/gtest.h>

#include <map>
#include <set>

#include "all_invariants.hpp"
#include "io/files.hpp"
#include "replays/playback.hpp"
#include "replays/replay_file.hpp"
#include "replays/script_writer.hpp"
#include "replays/session.hpp"
#include "sim/core/games.hpp"
#include "sim/core/script_player.hpp"

namespace replays {
namespace {

using sim::GameInfo;
using sim::Input;
using sim::Observation;
using sim::Tick;

constexpr std::array<std::uint64_t, 3> seeds{0, 1, UINT64_MAX};

// Mashes keys, clicks and types. Given a bot it lets that play in spells, since chance alone
// seldom gets far into a game.
class Monkey {
 public:
  Monkey(const GameInfo& game, std::uint64_t seed, bool with_bot)
      : game_(game),
        rng_(seed, 1),
        bot_(with_bot && game.make_bot ? game.make_bot(seed) : nullptr) {}

  Input act(const Observation& seen) {
    if (bot_ && rng_.below(bots_turn_ ? 600 : 40) == 0) bots_turn_ = !bots_turn_;
    if (bot_ && bots_turn_) {
      if (auto input = bot_->act(seen)) return *input;
      bot_ = nullptr;
    }
    if (!game_.keys.empty() && rng_.below(100) < game_.tick_ms) {
      const sim::KeySet key = sim::key_bit(rng_.below(static_cast<int>(game_.keys.size())));
      held_ = rng_.percent(40) ? 0 : rng_.percent(70) ? key : held_ ^ key;
    }
    Input input{.keys = held_};
    if (game_.takes_clicks && rng_.percent(5)) input.click = place_to_click(seen);
    if (game_.takes_text && rng_.percent(5)) input.text = nonsense();
    if (rng_.below(200) == 0) input.data = nonsense();
    return input;
  }

 private:
  sim::Point place_to_click(const Observation& seen) {
    sim::Point place{rng_.below(game_.size.x), rng_.below(game_.size.y)};
    const auto buttons = seen.all("button");
    if (!buttons.empty() && rng_.percent(40)) {
      const sim::Entity& button = *buttons[rng_.below(static_cast<int>(buttons.size()))];
      place = {button.position.x + button.size.x / 2, button.position.y + button.size.y / 2};
    }
    return place;
  }

  std::string nonsense() {
    constexpr std::array pieces{"a", "e", "1", "2", " #", "\"", "\\", "\n", "李", "\xFF", "\x1b"};
    std::string text;
    do {
      text += pieces.at(rng_.below(pieces.size()));
    } while (rng_.percent(30));
    return text;
  }

  const GameInfo& game_;
  sim::Rng rng_;
  std::unique_ptr<sim::Bot> bot_;
  bool bots_turn_ = true;
  sim::KeySet held_ = 0;
};

class EveryGame : public testing::TestWithParam<const GameInfo*> {
 protected:
  sim::Setup setup(std::uint64_t seed) const {
    sim::Setup made = game.setup(seed);
    if (game.takes_firmware) {
      made.firmware = io::read_file(PLAYGRADE_BUILD_DIR "/firmware/sokoban.elf", 1 << 24);
    }
    return made;
  }

  // Calls watch(before, input, after) for each tick, until a test has failed.
  template <class Watch>
  Session play(const sim::Setup& from, Tick ticks, Watch watch) const {
    Session session(game, from);
    Monkey monkey(game, from.seed, from.seed != 0);
    Observation before = session.observe();
    while (before.tick < ticks && !HasFailure()) {
      const Input input = monkey.act(before);
      session.advance(input, 1);
      if (before.tick % 701 == 700) session.mark("a \"mark\" # \n");
      Observation after = session.observe();
      watch(before, input, after);
      before = std::move(after);
    }
    return session;
  }

  Session play(const sim::Setup& from, Tick ticks) const {
    return play(from, ticks, [](const auto&...) {});
  }

  const GameInfo& game = *GetParam();
  // The emulator does ten thousand times the work of a game in a tick.
  const Tick length = game.takes_firmware ? 800 : 2000;
};

TEST_P(EveryGame, TheSameSeedAndInputGiveTheSameHashAndBytes) {
  std::set<std::uint64_t> hashes;
  for (const std::uint64_t seed : seeds) {
    const Session first = play(setup(seed), length / 2);
    const Session second = play(setup(seed), length / 2);
    EXPECT_EQ(first.game().hash(), second.game().hash());
    EXPECT_TRUE(encode_replay(first.replay()) == encode_replay(second.replay()));
    hashes.insert(first.game().hash());
  }
  EXPECT_GT(hashes.size(), 1);
}

TEST_P(EveryGame, ACopyGoesOnIdenticallyAndLeavesTheOriginalAlone) {
  sim::Game copy = game.make(setup(1));
  const Session session = play(setup(1), length, [&](auto&, const Input& input, auto& after) {
    if (after.tick % 97 == 0) {
      sim::Game original = std::exchange(copy, sim::Game(copy));
      original.advance({.keys = game.keys.empty() ? 0U : 1U}, 3);
    }
    copy.step(input);
    ASSERT_TRUE(copy.observe() == after) << "tick " << after.tick;
  });
  EXPECT_EQ(copy.hash(), session.game().hash());
}

TEST_P(EveryGame, AReplayShowsWhatWasPlayed) {
  for (const std::uint64_t seed : seeds) {
    std::vector<Observation> seen;
    ObservationTrack track;
    const Session session = play(setup(seed), length, [&](auto&, auto&, const Observation& after) {
      if (after.tick % 100 == 0) seen.push_back(after);
      track.append(after);
    });
    const Replay replay = decode_replay(encode_replay(session.replay()), "replay");
    ASSERT_TRUE(replay == session.replay());
    EXPECT_EQ(replay.is_simulated(), !game.takes_firmware);
    EXPECT_EQ(verify(replay), std::nullopt);
    Playback playback(replay);
    sim::Rng(seed).shuffle(seen);
    for (const Observation& observation : seen) {
      ASSERT_TRUE(playback.at(observation.tick) == observation) << "tick " << observation.tick;
      ASSERT_TRUE(track.at(observation.tick) == observation) << "tick " << observation.tick;
    }
  }
}

TEST_P(EveryGame, AReplaysScriptGivesTheSameReplay) {
  for (const std::uint64_t seed : seeds) {
    // Quick taps, so that random input often happens to be one.
    sim::Setup quick = setup(seed);
    quick.settings.set("tap_ms", game.tick_ms);
    quick.settings.set("tap_period_ms", game.tick_ms * static_cast<int>(1 + seed % 2));
    const Session original = play(quick, length);

    const sim::Script script = sim::parse_script(write_script(original.replay(), &game), "a", game);
    sim::Setup again = setup(12345);
    sim::apply_header(script.header, again);
    Session scripted(game, again);
    sim::play_script(script, game, again.settings, scripted);
    EXPECT_EQ(scripted.game().hash(), original.game().hash());
    EXPECT_TRUE(encode_replay(scripted.replay()) == encode_replay(original.replay()));
  }
}

void check_shape(const GameInfo& game, const Observation& seen) {
  ASSERT_EQ(seen.fields.size(), game.fields.size());
  for (const std::string_view name : game.fields) ASSERT_TRUE(seen.fields.find(name)) << name;
  for (const auto& measure : game.scoring.measures) {
    ASSERT_TRUE(std::get_if<std::int64_t>(seen.fields.find(measure.field))) << measure.field;
  }
  for (const auto& names : {game.scoring.row_identity, game.scoring.row_labels}) {
    for (const std::string_view name : names) ASSERT_TRUE(seen.fields.find(name)) << name;
  }
  std::set<int> ids;
  for (const sim::Entity& entity : seen.entities) {
    ASSERT_TRUE(ids.insert(entity.id).second) << entity.kind << " shares the id " << entity.id;
  }
}

TEST_P(EveryGame, ObservationsHaveTheDeclaredFieldsAndKeepTheInvariants) {
  using Invariant = std::string (*)(const Observation&, const Observation&);
  const std::map<std::string_view, Invariant> invariants{ALL_INVARIANTS};
  const auto invariant = invariants.find(game.name);
  // What a board shows is up to its firmware.
  ASSERT_TRUE(invariant != invariants.end() || game.takes_firmware) << "no tests/invariants.hpp";
  for (const std::uint64_t seed : seeds) {
    play(setup(seed), length * 2, [&](const Observation& before, auto&, const Observation& after) {
      check_shape(game, after);
      if (invariant == invariants.end()) return;
      ASSERT_EQ(invariant->second(before, after), "") << "seed " << seed << ", tick " << after.tick;
    });
  }
}

TEST_P(EveryGame, AnySettingsInRangeArePlayedOrRefused) {
  int played = 0;
  for (int seed = 0; seed < (game.takes_firmware ? 6 : 40); ++seed) {
    sim::Rng rng(seed);
    sim::Setup changed = setup(seed);
    for (const sim::SettingSpec& spec : game.settings) {
      if (rng.below(static_cast<int>(game.settings.size())) >= 4) continue;
      const int value =
          std::array{spec.lowest, spec.highest, rng.between(spec.lowest, spec.highest)}.at(
              rng.below(3));
      changed.settings.set(spec.name, spec.choices.empty() ? std::to_string(value)
                                                           : std::string(spec.choices[value]));
    }
    try {
      game.make(changed);
    } catch (const sim::InputError&) {
      continue;
    }
    ++played;
    const Session session = play(changed, 250);
    check_shape(game, session.game().observe());
    EXPECT_EQ(verify(session.replay()), std::nullopt) << "seed " << seed;
  }
  EXPECT_GT(played, 0);
}

TEST_P(EveryGame, TheGoldenReplayOfEachVersionOfItsRulesVerifies) {
  const std::string stem = std::string(PLAYGRADE_SOURCE_DIR) +
                           (game.takes_firmware ? "/sim/" : "/sim/games/") +
                           std::string(game.name) + "/tests/golden";
  for (int version = 1; version <= game.rules_version; ++version) {
    const std::string suffix = version < game.rules_version ? "-" + std::to_string(version) : "";
    const Replay golden = read_replay(stem + suffix + ".replay");
    EXPECT_EQ(golden.game, game.name);
    EXPECT_EQ(golden.rules_version, version);
    EXPECT_FALSE(golden.inputs.changes().empty());
    EXPECT_EQ(verify(golden), std::nullopt)
        << "A change of rules must raise rules_version, and leave the old rules playing.";
  }
}

INSTANTIATE_TEST_SUITE_P(Table, EveryGame, testing::ValuesIn(sim::all_games()),
                         [](const auto& each) { return std::string(each.param->name); });

}  // namespace
}  // namespace replays
