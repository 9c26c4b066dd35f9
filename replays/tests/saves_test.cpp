#include "replays/saves.hpp"

#include <gmock/gmock.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <set>

#include "io/tests/temporary_folder.hpp"
#include "replays/scores_database.hpp"
#include "sim/core/error.hpp"
#include "sim/games/rpg/rpg.hpp"
#include "sim/games/rpg/save.hpp"
#include "sim/games/rpg/types.hpp"

namespace replays {
namespace {

using sim::rpg::fingerprint;
using testing::HasSubstr;

std::string save_of(const std::string& name, int level) {
  const sim::rpg::Tuning tuning(sim::rpg::info().setup().settings);
  sim::Rng rng;
  sim::rpg::Fighter fighter = sim::rpg::blank_characters().front();
  fighter->roll(name, tuning, rng);
  fighter->train(level, tuning);
  return sim::rpg::write_save(*fighter);
}

void say(Session& session, std::initializer_list<std::string_view> lines) {
  for (const std::string_view line : lines) session.advance({.text = std::string(line) + '\n'}, 2);
}

class RpgSaves : public testing::Test {
 protected:
  Session start() const { return {sim::rpg::info(), sim::rpg::info().setup(3), saves_in(path)}; }
  void execute(const char* statement) const {
    io::Database(path, scores_schema()).write([&](SQLite::Database& sql) { sql.exec(statement); });
  }

  io::TemporaryFolder folder;
  std::string path = folder / "scores.db";
};

TEST_F(RpgSaves, EachTypeComesBackEqualInEveryFieldAndTheReplayNeedsNoDatabase) {
  const std::string name = "Zoë 李';--";
  for (const std::string_view type : sim::rpg::type_names()) {
    Session saver = start();
    say(saver, {type, name, "duel", "2", "item", "defend", "flee", "continue", "save"});
    Session loader = start();
    say(loader, {"load", name});

    const sim::Observation loaded = loader.observe();
    ASSERT_EQ(loaded.fields.text("name"), name);
    EXPECT_EQ(loaded.fields.text("type"), type);
    EXPECT_EQ(loaded.first("player")->attributes, saver.observe().first("player")->attributes);

    EXPECT_TRUE(Saves(path).remove(name));
    const Replay replay = loader.replay();
    EXPECT_EQ(Session::take_over(sim::rpg::info(), replay, replay.length()).observe(), loaded);
  }
}

TEST_F(RpgSaves, OnlyTheNamedSaveIsOverwritten) {
  Saves saves(path);
  const std::string first = save_of("Ada", 1);
  const std::string second = save_of("Ada", 2);
  EXPECT_EQ(saves.store(first), std::nullopt);
  EXPECT_EQ(saves.store(first), std::nullopt);
  EXPECT_EQ(saves.store(second), first);
  EXPECT_EQ(saves.store(second, fingerprint(first)), std::nullopt);
  EXPECT_EQ(saves.store(save_of("Ada", 3), fingerprint(first)), second);
  EXPECT_EQ(saves.store(save_of("ada", 3)), std::nullopt);
  EXPECT_EQ(saves.find("Ada"), second);
  EXPECT_THROW(saves.store("junk"), sim::InputError);
}

TEST_F(RpgSaves, ANewCharacterWithATakenNameMustAskButThenSavesFreely) {
  const std::string veteran = save_of("Ada", 9);
  Saves(path).store(veteran);
  Session session = start();
  say(session, {"rogue", "Ada", "save"});
  EXPECT_EQ(Saves(path).find("Ada"), veteran);
  say(session, {"replace", "duel", "1", "flee", "continue", "save"});
  EXPECT_EQ(session.observe().fields.text("message"), "Ada is saved.");
  EXPECT_THAT(Saves(path).find("Ada").value_or(""), HasSubstr("type: rogue"));
}

TEST_F(RpgSaves, ADamagedSaveIsListedButNotLoaded) {
  Saves(path).store(save_of("Ada", 1));
  execute("UPDATE saves SET contents = replace(contents, 'level: 1', 'level: 9')");
  execute("INSERT INTO saves (name, contents) VALUES (char(27) || '[2J', '')");
  Session session = start();
  say(session, {"load"});
  EXPECT_THAT(session.observe().text, HasSubstr("1) Ada         damaged\n   2) Back"));
  say(session, {"1"});
  EXPECT_THAT(session.observe().text, HasSubstr("checksum does not match"));
}

TEST_F(RpgSaves, AnUnusableDatabaseIsAMessageInTheGame) {
  folder.write("scores.db", std::string(200, 'x'));
  Session session = start();
  say(session, {"rogue", "Ada", "save"});
  EXPECT_THAT(session.observe().text, HasSubstr("Nothing was saved: " + path + ": not a"));
}

TEST_F(RpgSaves, TheThousandthIsTheLastNewOne) {
  execute(
      "WITH RECURSIVE n(i) AS (VALUES (1) UNION SELECT i + 1 FROM n WHERE i < 999) "
      "INSERT INTO saves (name, contents) SELECT i, '' FROM n");
  Saves saves(path);
  EXPECT_EQ(saves.store(save_of("Ada", 1)), std::nullopt);
  EXPECT_THROW(saves.store(save_of("Bo", 1)), sim::InputError);
  EXPECT_EQ(saves.store(save_of("Ada", 2), fingerprint(save_of("Ada", 1))), std::nullopt);
}

int writes_left = 0;

// Writes half of the fatal write, as a kill in the middle of one might.
ssize_t write_or_die(int file, const void* bytes, std::size_t size, off64_t offset) {
  if (writes_left-- > 0) return pwrite64(file, bytes, size, offset);
  return pwrite64(file, bytes, size / 2, offset) + raise(SIGKILL);
}

// Saves in a process that is killed at SQLite's write number `writes`, if it gets there.
[[noreturn]] void save_and_die(const std::string& path, const std::string& save,
                               const std::string& replaces, int writes) {
  writes_left = writes;
  sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
  for (const char* call : {"pwrite", "pwrite64"}) {
    system->xSetSystemCall(system, call, reinterpret_cast<sqlite3_syscall_ptr>(write_or_die));
  }
  Saves(path).store(save, replaces);
  _exit(0);
}

TEST_F(RpgSaves, AProcessKilledAtAnyWriteWhileSavingLeavesTheOldSaveOrTheNew) {
  const std::string old_save = save_of("Ada", 1);
  const std::string new_save = save_of("Ada", 2);
  std::set<std::string> left_by_kills;
  bool killed = true;
  for (int writes = 0; killed; ++writes) {
    ASSERT_LT(writes, 100);
    Saves(path).store(old_save, fingerprint(new_save));
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) save_and_die(path, new_save, fingerprint(old_save), writes);
    int status = 0;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    killed = WIFSIGNALED(status);
    if (killed) left_by_kills.insert(Saves(path).find("Ada").value_or("nothing"));
  }
  EXPECT_EQ(left_by_kills, (std::set{old_save, new_save}));
}

}  // namespace
}  // namespace replays
