#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "replays/database.hpp"
#include "replays/json.hpp"
#include "replays/png.hpp"
#include "replays/replay_file.hpp"
#include "replays/scoreboard.hpp"
#include "replays/tests/temporary_folder.hpp"
#include "replays/tests/toy_game.hpp"

namespace replays {
namespace {

namespace fs = std::filesystem;
using namespace toy_keys;
using testing::ElementsAre;

auto refused_with(const std::string& cause) {
  return testing::ThrowsMessage<sim::InputError>(testing::HasSubstr(cause));
}

// Runs work(0) to work(count - 1) at once, a process each, and gives how many of them threw.
int failures_in_processes(int count, const std::function<void(int)>& work) {
  std::array<int, 2> gate{};
  if (pipe(gate.data()) != 0) return count;
  for (int i = 0; i < count; ++i) {
    if (fork() != 0) continue;
    close(gate[1]);
    char none = 0;
    try {
      if (read(gate[0], &none, 1) == 0) work(i);
    } catch (const std::exception& error) {
      std::puts(error.what());
      _exit(1);
    }
    _exit(0);
  }
  for (const int end : gate) close(end);
  int passed = 0;
  for (int status = 0; wait(&status) > 0;) passed += status == 0;
  return count - passed;
}

TEST(Files, ReadingNamesTheFileAndTheCause) {
  const TemporaryFolder folder;
  EXPECT_EQ(read_file(folder.write("a", "12345"), 5), "12345");
  EXPECT_THAT([&] { read_file(folder / "a", 4); },
              refused_with("/a: too large; the limit is 4 bytes"));
  EXPECT_THAT([&] { read_file(folder / "b", 4); }, refused_with("/b: cannot read: No such file"));
  EXPECT_THAT([&] { read_file(folder.path(), 4); }, refused_with("Is a directory"));
  EXPECT_THAT([&] { read_file("/dev/zero", 1 << 20); }, refused_with("the limit is 1 MiB"));
}

TEST(Files, AFailedWriteKeepsTheOldFileAndLeavesNothingBehind) {
  const TemporaryFolder folder;
  const std::string path = folder.write("a", "old");
  const auto write_to_a_full_disk = [&](int) {
    std::signal(SIGXFSZ, SIG_IGN);
    const rlimit limit{100, 100};
    setrlimit(RLIMIT_FSIZE, &limit);
    write_file_atomically(path, std::string(1000, 'x'));
  };
  EXPECT_EQ(failures_in_processes(1, write_to_a_full_disk), 1);
  EXPECT_EQ(folder.read("a"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
  EXPECT_THAT([&] { write_file_atomically(folder / "no/a", ""); },
              refused_with("no/a: cannot write"));
}

TEST(Files, WritingKeepsLinksAndPermissions) {
  const TemporaryFolder folder;
  fs::permissions(folder.write("a", "old"), fs::perms::owner_all);
  fs::create_symlink("a", folder / "link");
  write_file_atomically(folder / "link", "new");
  EXPECT_EQ(folder.read("a"), "new");
  EXPECT_EQ(fs::status(folder / "a").permissions(), fs::perms::owner_all);
}

TEST(Png, APictureComesBackAtItsScale) {
  const sim::Picture picture{2, 1, {0xFF8001, 0x0000FE}};
  EXPECT_TRUE(decode_png(encode_png(picture), "a") == picture);
  const sim::Picture doubled = decode_png(encode_png(picture, 2), "a");
  EXPECT_EQ(doubled.height, 2);
  EXPECT_EQ(doubled.at(2, 1), 0x0000FE);
  EXPECT_THAT([] { decode_png("text", "a"); }, refused_with("a: cannot read it as a PNG"));
}

TEST(Json, KeepsOrderAndTakesAnyBytes) {
  EXPECT_EQ(Json::object({{"z", "a\xFF\n"},
                          {"a", Json::array({UINT64_MAX, 2.0, 0.5, true, std::optional<int>()})},
                          {"empty", sim::Fields()}})
                .dump_line(),
            "{\"z\":\"a\uFFFD\\n\",\"a\":[18446744073709551615,2,0.5,true,null],\"empty\":{}}\n");
}

const Schema notes_1{"notebook", 7, {"CREATE TABLE notes (text); INSERT INTO notes VALUES ('a')"}};
const Schema notes_2{"notebook", 7, {notes_1.migrations[0], "ALTER TABLE notes ADD n DEFAULT 5"}};

std::string ask(const std::string& path, const Schema& schema, const char* query) {
  std::string answer;
  Database(path, schema).read([&](auto& sql) { answer = sql.execAndGet(query).getString(); });
  return answer;
}

TEST(Database, MigratesAnOldFileAndRefusesANewerOne) {
  const TemporaryFolder folder;
  const std::string path = folder / "new/folder/a.db";
  EXPECT_EQ(ask(path, notes_1, "PRAGMA journal_mode"), "wal");
  EXPECT_EQ(ask(path, notes_2, "SELECT group_concat(text || n) FROM notes"), "a5");
  EXPECT_THAT([&] { Database(path, notes_1); }, refused_with("a.db: made by a newer Playgrade"));
}

TEST(Database, AFailedMigrationOrWriteChangesNothing) {
  const TemporaryFolder folder;
  Database database(folder / "a.db", notes_1);
  const Schema broken{"notebook", 7, {notes_1.migrations[0], "DELETE FROM notes; NONSENSE"}};
  EXPECT_THROW(Database(folder / "a.db", broken), std::runtime_error);
  EXPECT_THROW(database.write([](auto& sql) { sql.exec("DELETE FROM notes; NONSENSE"); }),
               std::runtime_error);
  database.write([](auto& sql) { sql.exec("INSERT INTO notes VALUES ('b')"); });
  EXPECT_EQ(ask(folder / "a.db", notes_1, "SELECT group_concat(text) FROM notes"), "a,b");
}

TEST(Database, LeavesForeignFilesUntouched) {
  const TemporaryFolder folder;
  SQLite::Database(folder / "other", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec("CREATE TABLE songs (title)");
  folder.write("essay", std::string(2000, 'e'));
  for (const char* name : {"other", "essay"}) {
    const std::string before = folder.read(name);
    EXPECT_THAT([&] { Database(folder / name, notes_1); },
                refused_with("not a Playgrade notebook"));
    EXPECT_EQ(folder.read(name), before);
  }
}

Session scored(int score, const sim::Input& ending = win, sim::Setup setup = toy_game().setup()) {
  Session session(toy_game(), std::move(setup));
  session.advance(add, score);
  session.advance(ending, 1);
  return session;
}

std::vector<std::string> players(const ScoreRow& row) {
  std::vector<std::string> names;
  for (const Place& place : row.best) names.push_back(place.player);
  return names;
}

TEST(Scoreboard, KeepsTheBestPlacesAndTheEarlierRunWinsATie) {
  const TemporaryFolder folder;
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
  const TemporaryFolder folder;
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
  const TemporaryFolder folder;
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
  const TemporaryFolder folder;
  const std::string path = folder / "new/a.db";
  const auto play = [&](int player) {
    for (int run = 0; run < 4; ++run)
      Scoreboard(path).add(scored(player), {std::to_string(player)});
  };
  EXPECT_EQ(failures_in_processes(16, play), 0);
  EXPECT_EQ(Scoreboard(path).runs(toy_game()).size(), 64);
  EXPECT_THAT(players(Scoreboard(path).table(toy_game()).at(0)), ElementsAre("15", "15", "15"));
}

}  // namespace
}  // namespace replays
