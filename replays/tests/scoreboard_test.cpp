#include <gmock/gmock.h>

#include "io/tests/processes.hpp"
#include "io/tests/temporary_folder.hpp"
#include "replays/replay_file.hpp"
#include "replays/scoreboard.hpp"
#include "replays/tests/toy_game.hpp"

namespace replays {
namespace {

using namespace toy_keys;
using testing::ElementsAre;

auto refused_with(const std::string& cause) {
  return testing::ThrowsMessage<sim::InputError>(testing::HasSubstr(cause));
}

Session scored(int score, const sim::Input& ending = win, sim::Setup setup = toy_game().setup()) {
  Session session(toy_game(), std::move(setup));
  session.advance(add, score);
  session.advance(ending, 1);
  return session;
}

std::vector<std::string> players(const ScoreRow& row) {
  std::vector<std::string> names;
  names.reserve(row.best.size());
  for (const Place& place : row.best) names.push_back(place.player);
  return names;
}

TEST(Scoreboard, KeepsTheBestPlacesAndTheEarlierRunWinsATie) {
  const io::TemporaryFolder folder;
  Scoreboard scoreboard(folder / "a.db");
  Session slow(toy_game(), toy_game().setup());
  slow.advance(add, 300);
  slow.advance({}, 1);
  slow.advance(win, 1);
  scoreboard.add(slow, {"slow"});
  scoreboard.add(scored(2), {"low"});
  scoreboard.add(scored(300), {"Zoë 李';--"});
  scoreboard.add(scored(300), {"later"});
  const std::vector<ScoreRow> rows = scoreboard.table(toy_game());
  ASSERT_EQ(rows.size(), 1);
  EXPECT_THAT(players(rows[0]), ElementsAre("Zoë 李';--", "later", "slow"));
  EXPECT_EQ(rows[0].best[0].measures.number("score"), 300);
  EXPECT_EQ(scoreboard.replay_bytes(toy_game(), rows[0].best[2].run), encode_replay(slow.replay()));
  EXPECT_THAT([&] { scoreboard.replay_bytes(toy_game(), 99); }, refused_with("no run 99 of toy"));
}

TEST(Scoreboard, StoresButDoesNotRankBotsLossesChangedRulesOrTakeOvers) {
  const io::TemporaryFolder folder;
  Scoreboard scoreboard(folder / "a.db");
  sim::Setup generous = toy_game().setup();
  generous.settings.set("gain", 9);
  sim::Setup quick = toy_game().setup();
  quick.settings.set("tap_ms", 10);
  Session taken = Session::take_over(toy_game(), scored(9).replay(), 9);
  taken.advance(win, 1);
  scoreboard.add(scored(9), {"bot", true});
  scoreboard.add(scored(9, lose), {"loser"});
  scoreboard.add(scored(9, win, generous), {"generous"});
  scoreboard.add(taken, {"taken"});
  scoreboard.add(scored(1, win, quick), {"quick"});
  EXPECT_THAT(players(scoreboard.table(toy_game()).at(0)), ElementsAre("quick"));
  EXPECT_EQ(scoreboard.runs(toy_game()).size(), 5);
}

TEST(Scoreboard, ALevelIsKnownByItsContent) {
  const io::TemporaryFolder folder;
  Scoreboard scoreboard(folder / "a.db");
  for (const sim::Level& level : {sim::Level{"b", "#"}, {"renamed", "#"}, {"a", "##"}}) {
    sim::Setup setup = toy_game().setup();
    setup.level = level;
    scoreboard.add(scored(1, win, setup), {level.title});
  }
  const std::vector<ScoreRow> rows = scoreboard.table(toy_game());
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(rows[1].labels.text("level"), "b");
  EXPECT_THAT(players(rows[1]), ElementsAre("b", "renamed"));
}

TEST(Scoreboard, ManyProcessesCanCreateAndWriteItAtOnce) {
  const io::TemporaryFolder folder;
  const std::string path = folder / "new/a.db";
  const auto play = [&](int player) {
    for (int run = 0; run < 4; ++run)
      Scoreboard(path).add(scored(player), {std::to_string(player)});
  };
  EXPECT_EQ(io::failures_in_processes(16, play), 0);
  EXPECT_EQ(Scoreboard(path).runs(toy_game()).size(), 64);
  EXPECT_THAT(players(Scoreboard(path).table(toy_game()).at(0)), ElementsAre("15", "15", "15"));
}

}  // namespace
}  // namespace replays
