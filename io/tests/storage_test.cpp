#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "io/database.hpp"
#include "io/json.hpp"
#include "io/png.hpp"
#include "io/tests/decode_png.hpp"
#include "io/tests/processes.hpp"
#include "io/tests/temporary_folder.hpp"
#include "sim/core/error.hpp"

namespace io {
namespace {

namespace fs = std::filesystem;

auto refused_with(const std::string& cause) {
  return testing::ThrowsMessage<sim::InputError>(testing::HasSubstr(cause));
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
  EXPECT_TRUE(decode_png(encode_png(picture)) == picture);
  const sim::Picture doubled = decode_png(encode_png(picture, 2));
  EXPECT_EQ(doubled.height, 2);
  EXPECT_EQ(doubled.at(2, 1), 0x0000FE);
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

}  // namespace
}  // namespace io
