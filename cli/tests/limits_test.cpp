// Input at and past the limits of docs/reference/limits.md, given to the real program under a
// memory cap.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include "cli/tests/playgrade.hpp"
#include "io/compression.hpp"
#include "replays/container.hpp"
#include "replays/limits.hpp"
#include "replays/replay_file.hpp"

namespace cli {
namespace {

using testing::HasSubstr;

constexpr int gigabyte_in_kib = 1'000'000'000 / 1024;

// `lines N TEXT` and `repeated N TEXT` print TEXT so many times, with and without newlines.
constexpr std::string_view shell_functions = R"sh(
lines() { yes -- "$2" | head -n "$1"; }
repeated() { lines "$1" "$2" | tr -d '\n'; }
copies() { lines "$1" "$2" | xargs cat; }
)sh";

struct Case {
  std::string name;
  std::string prepare;
  std::string command;
  int status = 2;
  std::string said;
};

std::ostream& operator<<(std::ostream& stream, const Case& trial) {
  return stream << trial.name;
}

std::int64_t cpu_ms_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000;
}

class Limits : public testing::TestWithParam<Case> {
 protected:
  void expect(const Case& trial) {
    playgrade.folder.write("level", "#@$.#\n");
    playgrade.folder.write("class/ann.txt", "moves r\n");
    playgrade.folder.write("goal.toml",
                           "assignment = 'a'\ngame = 'sokoban'\nlevel = 'level'\n"
                           "checks.won = { win = true, points = 1 }\n");
    const Outcome prepared = playgrade.shell(std::string(shell_functions) + trial.prepare);
    ASSERT_EQ(prepared.status, 0) << prepared;

    const std::int64_t before = cpu_ms_of_children();
    const Outcome outcome =
        playgrade.shell(fmt::format("ulimit -v {} && {}", gigabyte_in_kib, trial.command));
    fmt::print("{} ms of CPU time: {}\n", cpu_ms_of_children() - before, trial.name);
    EXPECT_EQ(outcome.status, trial.status) << outcome.err;
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr(trial.said));
  }

  Playgrade playgrade;
};

TEST_P(Limits, Hold) {
  expect(GetParam());
}

std::string name_of(const testing::TestParamInfo<Case>& info) {
  return info.param.name;
}

Case script(std::string name, const std::string& make, std::string said) {
  return {std::move(name), "(" + make + ") >in", "playgrade run rpg in", 2, std::move(said)};
}

Case levels(std::string name, const std::string& make, std::string said) {
  return {std::move(name), "(" + make + ") >in", "playgrade solve in", 2, std::move(said)};
}

Case rubric_case(std::string name, const std::string& make, std::string said) {
  return {std::move(name), "(" + make + ") >in.toml", "playgrade grade in.toml class", 2,
          std::move(said)};
}

Case roster(std::string name, const std::string& make, std::string said) {
  return {std::move(name), "(echo id; " + make + ") >in",
          "playgrade grade goal.toml class --roster in", 2, std::move(said)};
}

Case marks_case(std::string name, const std::string& make, std::string said) {
  return {
      std::move(name),
      "playgrade grade goal.toml class --shard 1/1; (echo id,check,mark,note; " + make + ") >in",
      "playgrade mark results --from in", 2, std::move(said)};
}

Case gradescope(std::string name, const std::string& make, std::string said) {
  return {std::move(name), "mkdir class/submission_1; f=class/submission_metadata.yml; " + make,
          "playgrade grade goal.toml class --from gradescope", 2, std::move(said)};
}

// A student's file never stops the command.
Case handed_in(std::string name, std::string make, int status, std::string said) {
  return {std::move(name), std::move(make), "playgrade check goal.toml in*", status,
          std::move(said)};
}

Case endless(std::string name, std::string command, std::string said) {
  return {std::move(name), "", std::move(command), 2, std::move(said)};
}

const std::vector<Case> endless_input{
    endless("Script", "yes 'wait 1s' | playgrade run rpg -", "the limit is 16 MiB"),
    endless("ScriptInAPipe", "mkfifo in; yes >in & playgrade run rpg in", "the limit is 16 MiB"),
    endless("Level", "playgrade run mario --bot --level /dev/zero", "the limit is 16 MiB"),
    endless("Collection", "yes | playgrade solve -", "the limit is 16 MiB"),
    endless("Firmware", "playgrade run nano /dev/null --firmware /dev/zero", "limit is 32 MiB"),
    endless("Replay", "playgrade replay verify /dev/zero", "the limit is 128 MiB"),
    endless("Rubric", "playgrade grade /dev/zero class", "the limit is 1 MiB"),
    endless("Hints", "playgrade check goal.toml level --hints /dev/zero", "the limit is 1 MiB"),
    endless("Roster", "playgrade grade goal.toml class --roster /dev/zero", "limit is 16 MiB"),
    endless("Save", "playgrade saves import /dev/zero", "the limit is 16384 bytes"),
    endless("Request", "playgrade serve pairs </dev/zero", "the line is longer than 1 MiB"),
    endless("Scoreboard", "playgrade scores pairs --db /dev/zero", "cannot be a pipe or a device"),
    endless("Capture", "playgrade hil decode /dev/zero --rate 100 --spi-clock 10", "24 hours"),
    endless("Flag", "playgrade grade goal.toml class -j 99999999999999999999", "from 1 to 1024")};
INSTANTIATE_TEST_SUITE_P(Endless, Limits, testing::ValuesIn(endless_input), name_of);

const std::vector<Case> scripts{
    script("Size", "repeated 17000 $(repeated 1000 x)", "in: too large; the limit is 16 MiB"),
    script("Lines", "lines 2000001 ''", "in: more than 2000000 lines"),
    script("Nesting", "lines 100000 'repeat 1'", "in:33: repeats nest 32 deep"),
    script("Brackets", "printf 'moves '; repeated 1000000 '(((('", "in:1: brackets nest 32 deep"),
    script("Moves", "echo 'moves 999(999(999u))'", "in:1: more than 250000 moves"),
    script("Taps", "lines 3 'moves 250000u'", "in:3: more than 500000 taps"),
    script("Settings", "lines 1001 'set tap_ms 20'", "in:1001: more than 1000 set lines"),
    script("Count", "echo 'tap up x99999999999999999999'", "in:1: expected a count from 0 to"),
    script("Time", "lines 1999999 'wait 0s'; echo 'wait 86401s'", "may last 24 hours"),
    script("Commands", "printf 'repeat 99999999\\nend'", "may run 20000000 commands"),
    script("Changes", "echo 'tap up x500001'", "may change its input 1000000 times"),
    script("Marks", "printf 'repeat 100001\\nmark x\\nend'", "may make 100000 marks"),
    script("Text", "printf 'repeat 99999\\nsend data %01000d\\nend' 0", "send 16 MiB of text"),
    {"Rounds", "printf 'repeat 10001\\nmoves r\\ntap boot\\nend' >in",
     "playgrade run sokoban in --level level", 2, "a run may finish 10000 rounds"}};
INSTANTIATE_TEST_SUITE_P(Script, Limits, testing::ValuesIn(scripts), name_of);

const std::vector<Case> collections{
    levels("Levels", "lines 200002 '#@$.#\n'", "more than 100000 levels"),
    levels("Squares", "lines 4000 '@$.97#|99(100*|)\n'", "more than 10000000 squares"),
    levels("Rows", "lines 1200 '#@$.39000|\n'", "more than 10000000 squares"),
    levels("Tags", "echo '<?xml?>'; repeated 2000000 '<a>'", "more than 2000000 tags"),
    {"Brackets", "(printf '#@$.'; repeated 1000000 '(((('; echo '#') >in",
     "playgrade run sokoban --bot --level in", 2, "has brackets more than 32 deep"},
    {"Mario", "lines 600000 X >in", "playgrade run mario --bot --level in", 2, "at most 1 MiB"},
    {"Bomberman", "lines 32 '###' >in", "playgrade run bomberman --bot --level in", 2, "31x31"}};
INSTANTIATE_TEST_SUITE_P(Levels, Limits, testing::ValuesIn(collections), name_of);

const std::vector<Case> rubrics{
    rubric_case("Arrays", "printf a=; repeated 1000000 [", "in.toml:1: nested more than 32 deep"),
    rubric_case("DottedKeys",
                "echo a=[; lines 120 \"{$(repeated 999 a.)a=[\"; lines 120 ']}'; echo ]",
                "in.toml:2: nested more than 32 deep"),
    rubric_case("Key", "repeated 500000 k; printf =[; repeated 250000 1,; echo ]",
                "than 256 bytes"),
    rubric_case("Checks", "echo 'assignment=\"wheel\"'; seq -f 'checks.c%g.manual=\"\"' 1001",
                "more than 1000 checks"),
    rubric_case(
        "Scripts",
        "(echo 'expect ticks == 0'; lines 130000 'wait 0s') >s; echo 'assignment=\"wheel\"';"
        "seq -f 'checks.c%g.script=\"s\"' 999",
        "in.toml:6: a rubric's scripts may hold 4 MiB in all")};
INSTANTIATE_TEST_SUITE_P(Rubric, Limits, testing::ValuesIn(rubrics), name_of);

const std::vector<Case> classes{
    roster("RosterLines", "lines 8000000 a", "in: more than 200000 lines"),
    roster("RosterCells", "repeated 2000000 ,,,,", "in: more than 2000000 cells"),
    roster("RosterId", "echo ann; repeated 1001 x", "in:3: an id and a name of over 1000 bytes"),
    roster("Students", "echo ann; seq 20000", "in:20002: more than 20000 students"),
    roster("WideRoster", "echo ann; seq -f %g,a,b,c,d,e,f,g,h,i 199000", "than 20000 students"),
    {"StudentsOffTheRoster", "touch class/bob.txt; (echo id; echo ann; seq 19999) >in",
     "playgrade grade goal.toml class --roster in", 2, "20000 students, with the roster's"},
    gradescope("IndexSize", "truncate -s 1025M $f", "the limit is 1024 MiB"),
    gradescope("IndexPipe", "mkfifo $f", "cannot read it as a file"),
    gradescope("IndexNesting", "repeated 1000000 [ >$f", "nested more than 64 deep"),
    gradescope("IndexValue", "repeated 17000 $(repeated 1000 x) >$f", "longer than 16 MiB"),
    gradescope("IndexAliases",
               "(echo \"a: &x $(repeated 1000 y)\"; printf 's:\\n :submitters:\\n';"
               "lines 200000 ' - {name: *x}') >$f",
               "take more than 128 MiB"),
    {"HintsPipe", "mkdir -p results/hints; mkfifo results/hints/ann.toml",
     "playgrade grade goal.toml class", 0, "hints/ann.toml is not a plain file"},
    {"Download", "truncate -s 257G x; tar cSf in.tar x", "playgrade grade goal.toml in.tar", 2,
     "in.tar: passes the limit of 256 GiB"}};
INSTANTIATE_TEST_SUITE_P(Class, Limits, testing::ValuesIn(classes), name_of);

const std::vector<Case> sheets_of_marks{
    marks_case("Lines", "lines 200000 ann,won,1", "in: more than 200000 lines"),
    marks_case("BadLines", "lines 199000 anne,won,1",
               "more than 100 bad lines; the first is in:2: "),
    marks_case("Note", "printf ann,won,1,; repeated 10001 x",
               "in:2: the note is longer than 10000"),
    marks_case("Notes", "seq -f 'ann,won,1,Note %g.' 199000", "the note is longer than 10000")};
INSTANTIATE_TEST_SUITE_P(Marks, Limits, testing::ValuesIn(sheets_of_marks), name_of);

const std::vector<Case> submissions{
    handed_in("Size", "truncate -s 100G in.txt", 0, "too large; the limit is 16 MiB"),
    handed_in("Text", "printf 'repeat 99999\\nsend data %01000d\\nend' 0 >in.txt", 1, "16 MiB"),
    handed_in("Files", "mkdir in; cd in; seq 10001 | xargs touch", 0, "more than 10000 files"),
    handed_in("Folders", "mkdir -p in/$(repeated 1500 a/)", 0, "folders more than 400 deep"),
    {"Trace",
     "mkdir -p in/ProjectSettings in/Assets; echo 'using UnityEngine;' >in/Assets/a.cs;"
     "touch in/ProjectSettings/ProjectVersion.txt;"
     R"(printf '%s\n' '{"playgrade":1}' '{"do":"start","protocol":1,"game":"geometry"}' )"
     R"('{"playgrade":1,"tick":0}' '{"do":"step","ticks":700}' '{"playgrade":1,"tick":700}' )"
     ">in/a.trace; truncate -s 100G in/a.trace",
     "playgrade check geometry in | grep 'too long'", 0, "only its first 7 s were judged"},
    handed_in("TarBomb", "truncate -s 513M x; tar cSzf in.tgz x", 0, "the limit of 512 MiB"),
    handed_in("GzipBomb", "yes | head -c 4M | gzip >x; copies 500 x >in.txt.gz", 0,
              "the limit of 128 MiB for one compressed file"),
    handed_in("Bzip2Bomb", "yes | head -c 4M | bzip2 >x; copies 500 x >in.txt.bz2", 0,
              "the limit of 128 MiB for one compressed file"),
    handed_in("ArchivePath", "touch x; tar cf in.tar --transform s,x,$(repeated 50000 a/)x, x", 0,
              "has too long a path")};
INSTANTIATE_TEST_SUITE_P(Submission, Limits, testing::ValuesIn(submissions), name_of);

const std::vector<Case> just_inside{
    {"ScriptLines", "lines 2000000 'wait 0s' >in", "playgrade run rpg in", 0, "after 0 ticks"},
    {"Replay",
     "printf 'repeat 100000\\nmark %0160d\\nend\\n' 0 >in;"
     "printf 'repeat 500000\\nhold up 1 tick\\nwait 1 tick\\nend' >>in",
     "playgrade run sokoban in -o out && playgrade replay verify out", 0, "out: ok"},
    {"Squares", "lines 1940 '@$.97#|99(100*|)\n' >in",
     "playgrade run sokoban /dev/null --level in:970", 0, "Level 970"},
    {"Toml", "(printf '%0250d=[' 0; repeated 520000 1,; echo ]) >in.toml",
     "playgrade grade in.toml class", 2, "unknown key"},
    {"RosterCells", "(echo id; echo ann; repeated 1999999 ,) >in",
     "playgrade grade goal.toml class --roster in --shard 1/1", 0, "ann"},
    {"RosterSpaces", "(echo id; printf ann; repeated 1000000 '\u00A0\u00A0') >in",
     "playgrade grade goal.toml class --roster in --shard 1/1", 0, "ann"},
    {"Json", "(printf '{\"do\":'; repeated 500000 [; repeated 500000 ]; echo }) >in",
     "playgrade serve pairs <in", 2, "stdin:1: \"do\" must be text"}};
INSTANTIATE_TEST_SUITE_P(JustInside, Limits, testing::ValuesIn(just_inside), name_of);

TEST_F(Limits, AReplayCannotUnpackWithoutEnd) {
  const std::string zeros(replays::limits::unpacked_bytes + (1 << 20), '\0');
  const std::string bomb = io::compress(zeros, 1);
  playgrade.folder.write("in", replays::wrap(bomb));
  expect({"ReplayBomb", "", "playgrade replay verify in", 1, "unpacks to more than the limit"});

  // The writer refuses what the reader would, by reading it.
  replays::Replay replay{.game = "nano"};
  replay.observations = replays::ObservationTrack(
      std::vector<replays::ObservationTrack::Chunk>(64, {.frames = bomb}));
  EXPECT_THAT([&] { encode_replay(replay); },
              testing::ThrowsMessage<sim::InputError>(HasSubstr("unpack to more than 4 GiB")));
}

}  // namespace
}  // namespace cli
