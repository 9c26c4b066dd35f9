#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

#include "cli/tests/playgrade.hpp"
#include "hil/emulated/emulated_board.hpp"
#include "replays/replay_file.hpp"
#include "sim/nano/nano.hpp"

namespace cli {
namespace {

using testing::HasSubstr;

const std::string reference = PLAYGRADE_BUILD_DIR "/firmware/sokoban.elf";
const std::string debounce_rubric = PLAYGRADE_SOURCE_DIR "/hil/tests/debounce.toml";

struct Hil : testing::Test {
  Playgrade playgrade;

  Outcome emulated(std::vector<std::string> words, std::string_view input = {}) const {
    words.insert(words.begin(), "hil");
    words.insert(words.end(), {"--rig", "emulated"});
    return playgrade(words, input);
  }
};

TEST_F(Hil, DoctorTriesEveryWireAndFlashReadsBack) {
  const Outcome doctor = emulated({"doctor"});
  EXPECT_EQ(doctor.status, 0) << doctor;
  EXPECT_THAT(doctor.out, testing::ContainsRegex("ok +wiring .*PC15\nok +edges .*\nok +pixels"));
  EXPECT_THAT(emulated({"flash", reference}).out, HasSubstr("flashed and read back"));
}

TEST_F(Hil, RunSeesThePictureThatTheEmulatorDoes) {
  const std::string script = "wait 1s\ntap boot x2\ntap right\n";
  const Outcome outcome = emulated({"run", "-", "--firmware", reference, "--screenshot", "rig.png",
                                    "-o", "a.replay", "--vcd", "a.vcd"},
                                   script + "expect moves == 2\n");
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("<stdin>:4: expected moves == 2, but it is 1"));
  playgrade({"run", "nano", "-", "--firmware", reference, "--screenshot", "nano.png"}, script);
  EXPECT_EQ(playgrade.folder.read("rig.png"), playgrade.folder.read("nano.png"));
  EXPECT_EQ(playgrade({"replay", "verify", "a.replay"}).status, 0);
  EXPECT_THAT(playgrade.shell("sigrok-cli -I vcd -i a.vcd --show").out, HasSubstr("PA8: logic"));
}

TEST_F(Hil, GradeTakesAClassAndLeavesJunitAndTimelines) {
  std::filesystem::create_directory(playgrade.folder / "class");
  std::filesystem::copy(reference, playgrade.folder / "class/ann.elf");
  std::filesystem::copy(PLAYGRADE_BUILD_DIR "/samples/sokoban/no-debounce.bin",
                        playgrade.folder / "class/bo.bin");
  // Results from the emulator alone must not be kept in place of the board's.
  playgrade({"grade", debounce_rubric, "class"});
  std::filesystem::remove_all(playgrade.folder / "results/report");
  playgrade.folder.write("roster.csv", "id,name\nann,Ann Lee\nbo,Bo Chen\n");
  const Outcome outcome =
      emulated({"grade", debounce_rubric, "class", "--roster", "roster.csv", "--json"});
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_EQ(outcome.out, playgrade.folder.read("results/results.json"));
  EXPECT_THAT(playgrade.folder.read("results/junit.xml"),
              HasSubstr(R"(<testsuite name="bo" tests="3" failures="1")"));
  EXPECT_THAT(playgrade.folder.read("results/replays/ann/debounce.vcd"), HasSubstr("key down"));
  EXPECT_THAT(playgrade.folder.read("results/report/index.html"), HasSubstr("Bo Chen"));
}

TEST_F(Hil, GradeFailsUnlessEveryCheckThatItWasToPlayHasPassed) {
  playgrade.folder.write(
      "gate.toml",
      "assignment = 'sokoban'\n[checks]\nmovement.points = 1\nparadox.points = 1\n"
      "comments.veto = true\nautolab.veto = true\ntalk.manual = 'Talks.'\n");
  const Outcome working = emulated({"grade", "gate.toml", reference});
  EXPECT_EQ(working.status, 0) << working;
  EXPECT_THAT(playgrade.folder.read("results/junit.xml"),
              HasSubstr(R"(tests="7" failures="0" errors="0" skipped="4")"));

  // The second passes on the emulator, but its log shows nothing of the board.
  for (const std::string image : {"dead-buttons", "mute"}) {
    const Outcome outcome =
        emulated({"grade", "gate.toml", PLAYGRADE_BUILD_DIR "/tests/hil/" + image + ".elf",
                  "--observe", "serial"});
    EXPECT_EQ(outcome.status, 1) << outcome;
    EXPECT_THAT(playgrade.folder.read("results/junit.xml"),
                testing::ContainsRegex("name=\"movement\">\\s*<failure message=\"Not passed"));
  }
}

TEST_F(Hil, DecodeRebuildsASavedCapture) {
  hil::EmulatedBoard board(sim::nano::flash_contents(io::read_file(reference, 1 << 24)));
  hil::capture::Synthesiser synthesiser({});
  std::string raw;
  for (int ms = 0; ms < 320; ++ms) {
    const hil::capture::Samples samples = board.run(synthesiser);
    raw.append(samples.begin(), samples.end());
  }
  playgrade.folder.write("raw.bin", raw);
  const Outcome outcome =
      playgrade({"hil", "decode", "raw.bin", "--rate", "48000000", "-o", "a.replay"});
  ASSERT_EQ(outcome.status, 0) << outcome;
  const replays::Replay replay = replays::read_replay(playgrade.folder / "a.replay");
  EXPECT_EQ(*replay.observations.at(320).picture, *board.screen().picture);

  const Outcome slow = playgrade({"hil", "decode", "raw.bin", "--rate", "24000000"});
  EXPECT_EQ(slow.status, 2);
  EXPECT_THAT(slow.err, HasSubstr("40.5 MS/s"));
}

TEST_F(Hil, EachRefusalIsOneLine) {
  playgrade.folder.write("bad.toml", "chip = 4\n");
  playgrade.folder.write("elsewhere.toml",
                         "chip = 'no-such-chip'\nserial = 'none'\n[buttons]\nPA0 = 1\n[lines]\n"
                         "reset = 2\nboot0 = 3\n[flash]\ntool = 'dfu-util'\n");
  const auto refuses = [](const Outcome& outcome, int status, const char* words) {
    EXPECT_EQ(outcome.status, status) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr(words));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome;
  };
  refuses(playgrade({"hil", "doctor", "--rig", "bad.toml"}), 2, "bad.toml:1: 'chip' must be text");
  refuses(playgrade({"hil", "doctor", "--rig", "elsewhere.toml"}), 3, "; ");
  refuses(emulated({"flash", "bad.toml"}), 2, "bad.toml: ");
  refuses(emulated({"run", "-"}, "wait 1s"), 2, "give --firmware");
  refuses(emulated({"grade", reference, "--observe", "pixel"}), 2, "did you mean pixels");
  refuses(emulated({"grade", reference, "--attempt", "1"}), 2, "--attempt is for a class");
  refuses(emulated({"grade", "absent.elf"}), 2, "no such image or folder");
}

}  // namespace
}  // namespace cli
