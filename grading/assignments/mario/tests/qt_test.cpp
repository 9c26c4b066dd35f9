#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "grading/assignments/mario/assignment.hpp"
#include "grading/assignments/mario/sprites.hpp"
#include "grading/batch/evidence_replay.hpp"
#include "grading/checks/loaders/program.hpp"
#include "grading/checks/tests/harness/harness.hpp"
#include "io/files.hpp"
#include "replays/playback.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"

namespace grading::mario {
namespace {

using enum Finding::Outcome;
using testing::ElementsAre;
using testing::HasSubstr;
using Names = std::vector<std::string>;

// One variant of the game in qt_game/, which is built once. A `source` is handed in in place of its
// own.
class Student {
 public:
  explicit Student(const std::string& variant, const sim::Fields& hints = {}, int qt_version = 5,
                   const std::string& source = {})
      : variant_(variant) {
    const auto folder = std::make_shared<Scratch>();
    std::filesystem::copy_file(
        fmt::format("{}/samples/qt{}_mario", PLAYGRADE_BUILD_DIR, qt_version),
        folder->path() + "/game");
    const Build build{.result = Build::Result::built,
                      .folder = folder,
                      .product = "game",
                      .job = {.command = {"./game"},
                              .copy_of = folder->path(),
                              .environment = {"VARIANT=" + variant},
                              .limits = {.cpu_ms = variant == "hangs" ? 2'000 : 20'000}}};
    assignment_ = make_assignment(definition(), [build](const Submission&, const BuildSettings&) {
      return Prepared{build, sandboxed(build.job)};
    });
    io::write_file_atomically(hand_in_.path() + "/game.cpp", source);
    const std::string own = PLAYGRADE_SOURCE_DIR "/grading/assignments/mario/tests/qt_game";
    examiner_ =
        assignment_.examine({.id = "ann", .paths = {source.empty() ? own : hand_in_.path()}},
                            {.file = "ann.toml", .values = hints});
  }

  Evidence evidence(const std::string& id) { return examiner_->gather(id); }

  Finding finding(const std::string& id) {
    const Check& check = *std::ranges::find(assignment_.checks, id, &Check::id);
    return check.judge(evidence(id), sim::Settings(check.parameters));
  }

  void expect(const std::string& id, Finding::Outcome outcome, const std::string& words = {}) {
    const Finding found = finding(id);
    EXPECT_EQ(found.outcome == not_exercised ? review : found.outcome, outcome)
        << variant_ << ", " << id << ": " << found.message;
    EXPECT_THAT(found.message, HasSubstr(words)) << variant_;
  }

  void expect_passes(const Names& ids) {
    for (const std::string& id : ids) expect(id, pass);
  }

  const Program& program() { return program_of(*examiner_); }

 private:
  std::string variant_;
  Scratch hand_in_;

  Assignment assignment_;
  std::unique_ptr<Examiner> examiner_;
};

Names automatic_checks() {
  Names ids{"starts"};
  for (const Rule& rule : definition().rules) {
    if (is_automatic(rule)) ids.push_back(rule.check.id);
  }
  return ids;
}

// Each variant takes seconds to grade in full, so that is done only on request.
bool is_thorough() {
  return std::getenv("EVERY_CHECK") != nullptr;
}

bool has_probe(int version) {
  return std::filesystem::exists(
      fmt::format("{}/samples/qt{}_mario", PLAYGRADE_BUILD_DIR, version));
}

class QtMario : public testing::Test {
  void SetUp() override {
    if (!has_probe(5)) GTEST_SKIP() << "built without the probe for Qt 5";
  }
};

TEST_F(QtMario, PassesEveryCheck) {
  Student("").expect_passes(automatic_checks());
}

TEST_F(QtMario, PassesEveryCheckWithQt6AndAWorldThatMoves) {
  if (!has_probe(6)) GTEST_SKIP() << "built without the probe for Qt 6";
  Student("world-moves hearts qt-random sunken", {}, 6).expect_passes(automatic_checks());
}

TEST_F(QtMario, OtherCorrectWaysPass) {
  const std::vector<std::pair<std::string, Names>> ways{
      {"pages by-key behind", {"toxic-moves", "toxic-hurts"}},
      {"painted", {"broken-brick", "hole", "reset"}},
      {"labels by-repeats", {"walk", "box-brick", "pipe"}},
      {"arrows chinese message-box", {"jump", "hole", "reset"}},
      {"bouncing", {"normal-brick"}},
      {"tall floaty slow-timer", {"bullets"}},
      {"threaded", {"broken-brick"}},
      {"plant coin-on-box platform", {"box-brick", "normal-brick", "fire-flower", "bullets"}},
      {"painted odd-frames stacked blinks", {"coin", "toxic-hurts", "immunity"}},
      {"painted by-repeats tile-steps", {"camera", "flag"}},
      {"painted shapes tiled-pipe", {"broken-brick", "pipe", "coin", "toxic-hurts"}},
      {"momentum slow-start", {"box-brick", "flag"}},
      {"picture-ending", {"hole", "win", "too-few-coins"}},
  };
  for (const auto& [variant, checks] : ways) {
    Student student(variant);
    for (const std::string& id : is_thorough() ? automatic_checks() : checks) {
      // A known limit: with so slow a jump the pilot does not get to a second toxic mushroom.
      const bool is_missed = id == "immunity-each" && variant == "tall floaty slow-timer";
      student.expect(id, is_missed ? review : pass);
    }
  }
}

struct Flaw {
  std::string variant;
  std::string fails;
  std::string words;
  std::set<std::string> also_fails;
};

// The flaws of one game do not hide each other.
const std::vector<std::vector<Flaw>> flawed_games{
    {{"no-way-back", "walk", "did not move left"}, {"no-jump", "jump", "did not jump"}},
    {{"fixed-view", "camera", "the view"}},
    {{"double-jump", "no-double-jump", "jumped again"},
     {"floating-floor", "floor-brick", "is in the air"},
     {"unbreakable", "broken-brick", "and stayed"},
     {"six-coins", "normal-brick", "gave 6 coins"},
     {"still-mushroom", "super-mushroom-moves", "stood still"},
     {"four-bullets", "bullets", "more than 3 bullets"},
     {"no-stomp", "stomp", "came down on"},
     {"respawns", "hole", "put back"},
     {"ends-at-the-pole", "flag", "ended at the pole"}},
    {{"hollow-pipe", "pipe", "into a pipe"},
     {"box-stays", "box-brick", "did not turn to stone"},
     {"double-score", "coin", "from 0 to 2"},
     {"no-healing", "super-mushroom", "should add 1"},
     {"never-grows", "size", "did not grow"},
     {"short-immunity", "immunity", "should be immune"},
     {"harmless-bullets", "bullet-kills", "it lived"}},
    {{"four-hp", "max-hp", "has 4 HP"},
     {"keeps-bullets", "toxic-disarms", "kept his bullets"},
     {"shared-immunity", "immunity-each", "was not hurt"},
     {"immortal", "no-hp", "was not lost"},
     {"never-wins", "win", "21 coins, and lost"}},
    {{"flower-stays", "fire-flower", "it stayed", {"bullets"}},
     {"double-damage", "toxic-hurts", "took 2 HP"},
     {"always-wins", "too-few-coins", "and won"},
     {"coins-stay-taken", "reset", "is not back"}},
    {{"still-toxic", "toxic-moves", "stood still"},
     {"wins-at-20", "too-few-coins", "20 coins, and won"}},
    {{"shared-immunity by-the-second", "immunity-each", "was not hurt", {"immunity"}}},
};

void expect_it_alone_fails(const Flaw& flaw) {
  Student student(flaw.variant);
  student.expect(flaw.fails, fail, flaw.words);
  for (const std::string& id : automatic_checks()) {
    if (id == flaw.fails || flaw.also_fails.contains(id)) continue;
    const Finding finding = student.finding(id);
    EXPECT_NE(finding.outcome, fail) << flaw.variant << ", " << id << ": " << finding.message;
  }
}

TEST_F(QtMario, EachFaultFailsItsOwnCheckAndSaysWhy) {
  for (const std::vector<Flaw>& flaws : flawed_games) {
    std::string variant;
    for (const Flaw& flaw : flaws) variant += flaw.variant + ' ';
    Student student(variant);
    for (const Flaw& flaw : flaws) {
      student.expect(flaw.fails, fail, flaw.words);
      if (is_thorough()) expect_it_alone_fails(flaw);
    }
  }
  // It takes over a hundred games to be sure of chance.
  if (is_thorough())
    expect_it_alone_fails({"no-flowers", "box-random", "never gave a fire flower"});
}

TEST_F(QtMario, ABrickThatBarsTheWayIsBrokenAndComeBackTo) {
  Student student("barrier wins-at-20", {}, 5, "Flag flag; bool wins = coins >= 20;");
  student.expect("flag", pass);
  student.expect("too-few-coins", fail, "20 coins, and won");
}

TEST_F(QtMario, ABrickThatOnlyLooksLikeStoneFails) {
  Student student("false-stone");
  student.expect("normal-brick", fail, "went on giving");
  student.expect("box-brick", fail, "went on giving");
}

TEST_F(QtMario, WhatOnlyHidesItsPictureDoesNotPass) {
  Student student("unseen-brick stone-after unseen-toxic");
  student.expect("broken-brick", fail, "still stopped");
  student.expect("stomp", review, "nothing to be seen");
  student.expect("bullet-kills", review, "nothing to be seen");
  Student hoarder("unseen-item");
  hoarder.expect("coin", fail, "The score went");
  hoarder.expect("super-mushroom", fail, "from 1 to 3");
  hoarder.expect("bullets", fail, "more than 3 bullets");
}

TEST_F(QtMario, ARuleThatIsKeptInOnlyOneWayDoesNotPass) {
  Student student("big-only-shrinks one-way-pipe toxics-stay-dead unpaid-bricks");
  student.expect("toxic-hurts", review, "his HP stayed");
  student.expect("pipe", review, "walked into a pipe");
  student.expect("reset", review, "not seen again");
  student.expect("normal-brick", review, "the score stayed");
}

TEST_F(QtMario, AGapThatNeighboursMayCloseIsNoFault) {
  Student("stone-before stone-after").expect("broken-brick", pass);
  Student("stone-before stone-after unseen-brick")
      .expect("broken-brick", review, "get into its place");
}

TEST_F(QtMario, AnEndingThatCannotBeReadIsForReview) {
  Student("silent").expect("hole", review, "does not say how");
  Student("freezes").expect("hole", review, "without saying so");
  Student vague("game-over");
  vague.expect("hole", pass);
  vague.expect("too-few-coins", review);
  vague.expect("win", review);
}

TEST_F(QtMario, APlaceholderForTheScoreIsNoNewRound) {
  Student("placeholder").expect_passes({"fire-flower", "bullets"});
}

TEST_F(QtMario, ASilentRestartInANewWindowIsNoFaultOfTheBricks) {
  Student student("new-window");
  student.expect_passes({"box-brick", "reset"});
  student.expect("hole", review, "does not say how");
}

TEST_F(QtMario, AFeatureIsAbsentOnlyIfTheSourceAgrees) {
  const std::string bricks =
      "FloorBrick a; StoneBrick b; BrokenBrick c; NormalBrick d; BoxBrick e; Pipe f; "
      "Coin g; SuperMushroom h; FireFlower i; Bullet j; void gameOver();";
  Student unfinished("unfinished", {}, 5, bricks + " // To do: ToxicMushroom, Flag");
  unfinished.expect("stomp", fail, "no trace");
  unfinished.expect("flag", fail, "no trace");
  const std::string whole = bricks + " ToxicMushroom k; Flag l;";
  Student hidden("unfinished", {}, 5, whole);
  hidden.expect("stomp", review);
  hidden.expect("flag", review);

  Student("fixed-boxes", {}, 5, whole).expect("box-random", fail, "nothing about boxes to chance");
  Student("fixed-boxes", {}, 5, whole + " int item = rand() % 3;").expect("box-random", review);
}

TEST_F(QtMario, WhatABoxMayHoldIsAbsentOnlyOnceTheBoxesAreOpened) {
  const std::string source =
      "FloorBrick a; StoneBrick b; BrokenBrick c; NormalBrick d; BoxBrick e(rand()); Pipe f; "
      "Coin g; Mogu h; ToxicMushroom k; Flag l; void gameOver();";
  Student("boxed-items", {}, 5, source).expect_passes({"super-mushroom-moves", "bullet-kills"});
  Student flowerless("boxed-items no-flowers", {}, 5, source);
  flowerless.expect("fire-flower", fail, "no trace");
  flowerless.expect("bullet-kills", fail, "no trace");
}

// The game shows 100 more than what it found as its score.
TEST_F(QtMario, SoundStartsNoThreadAndNewMemoryIsZero) {
  for (const int version : {5, 6}) {
    for (const char* variant : {"sound", "uninitialised"}) {
      if (!has_probe(version)) continue;
      Student student(variant, {}, version);
      const auto game = student.program().start(definition().game->setup(1));
      EXPECT_EQ(game->observe().fields.number("coins"), 100) << variant << ", Qt " << version;
    }
  }
}

TEST_F(QtMario, HeartsThatScrollAwayAreNotLostHp) {
  Student student("hearts hearts-scroll");
  student.expect("toxic-hurts", review, "out of sight");
  student.expect("no-hp", review);
}

TEST_F(QtMario, OtherKeysAreANote) {
  EXPECT_THAT(Student("arrows").finding("walk").notes,
              ElementsAre("It uses left and right, where the handout has a and d."));
}

TEST_F(QtMario, SpritesWithoutNamesAreKnownByWhatTheyDoOrByHints) {
  Student student("unnamed");
  student.expect_passes({"walk", "jump", "floor-brick", "broken-brick", "coin", "fire-flower"});
  sim::Fields hints;
  hints.set("sprites.a9.png", "bonus");
  const sim::Observation seen =
      Student("unnamed", hints).program().start(definition().game->setup(1))->observe();
  EXPECT_TRUE(seen.first("bonus"));
  EXPECT_FALSE(seen.first("fire_flower"));
}

TEST_F(QtMario, SpritesWithNoFileOfTheirOwnAreToldApart) {
  for (const char* variant : {"shapes", "labels shapes", "sheet", "painted sheet", "no-files"}) {
    Student(variant).expect_passes(is_thorough() ? automatic_checks()
                                                 : Names{"box-brick", "toxic-hurts"});
  }
}

TEST_F(QtMario, KeysThatAreNotFoundAreForReviewUntilHintsGiveThem) {
  Student lost("odd-keys by-odd-key");
  lost.expect("starts", pass);
  lost.expect("walk", review, "Give the hints");
  sim::Fields hints;
  hints.set("start.key", "g");
  Student("odd-keys by-odd-key", hints).expect("walk", review, "Give the hints");
  hints.set("keys.left", "o");
  hints.set("keys.right", "P");
  hints.set("keys.jump", "q");
  Student("odd-keys by-odd-key", hints).expect_passes({"walk", "jump"});
}

TEST_F(QtMario, WrongHintsAreRefused) {
  for (const sim::Field& hint : std::vector<sim::Field>{{"keys.jump", "spacebar"},
                                                        {"keys.left", "a"},
                                                        {"key.jump", "w"},
                                                        {"start.x", -1},
                                                        {"sprites.a.png", "coins"}}) {
    sim::Fields hints;
    hints.set(hint.name, hint.value);
    EXPECT_THROW(Student("", hints), sim::InputError) << hint.name;
  }
}

TEST_F(QtMario, ACrashOrAHangFails) {
  Student("crashes").expect("starts", fail, "aborted");
  Student("hangs").expect("coin", fail, "hung");
  Student("breaks-down").expect("broken-brick", fail, "aborted");
  Student("one-bad-brick").expect("normal-brick", pass);
}

TEST_F(QtMario, AProgramThatDoesNotRepeatIsFlagged) {
  EXPECT_FALSE(Student("unrepeatable").finding("starts").measured.flag("repeats", true));
  EXPECT_TRUE(Student("").finding("starts").measured.flag("repeats", true));
}

// Qt lists the items of such a scene as they were added, and by address once one has been removed.
TEST_F(QtMario, ASceneWithNoIndexIsReadAsItIsStacked) {
  for (const int version : {5, 6}) {
    if (!has_probe(version)) continue;
    Student student("no-index late-backdrop", {}, version);
    student.expect_passes({"walk", "coin", "broken-brick"});
    EXPECT_TRUE(student.finding("starts").measured.flag("repeats", true));
  }
}

TEST_F(QtMario, ForksAndSplitsOfTimeComeToTheSameGame) {
  for (const char* variant : {"", "threaded"}) {
    Student student(variant);
    const sim::GameInfo& game = *definition().game;
    const auto whole = student.program().start(game.setup(1));
    whole->advance({.keys = game.key("d")}, 30);
    const auto split = whole->fork();
    const auto idle = whole->fork();
    whole->advance({.keys = game.key("d")}, 60);
    idle->advance({}, 60);
    for (int tick = 0; tick < 60; ++tick) split->advance({.keys = game.key("d")}, 1);
    EXPECT_EQ(whole->observe().entities, split->observe().entities) << variant;
    EXPECT_EQ(
        whole->observe().first("player")->position.x - idle->observe().first("player")->position.x,
        60 * 4);
  }
}

TEST_F(QtMario, ReplaysShowTheStudentsPictureAndAreSmallAndRepeat) {
  const auto bytes = [] {
    return replays::encode_replay(
        observed_replay(Student("world-moves").evidence("win").recordings.back()));
  };
  const std::string file = bytes();
  EXPECT_EQ(file, bytes());
  replays::Playback playback(replays::decode_replay(file, "win.replay"));
  EXPECT_LT(std::ssize(file) * 6'000 / playback.length(), 2'000'000);
  const sim::Observation seen = playback.at(playback.length() / 2);
  ASSERT_GT(seen.fields.number("camera_x"), 500);
  const sim::Entity& mario = *seen.first("player");
  const sim::Colour red =
      seen.picture->at(mario.position.x + 20 - static_cast<int>(seen.fields.number("camera_x")),
                       mario.position.y + 35);
  EXPECT_GT(red >> 16, 200);
  EXPECT_LT(red & 0xFF, 80);
}

TEST(QtWords, NamesTellKinds) {
  for (const auto& [name, kind] : std::vector<std::pair<std::string, std::string>>{
           {":/mario/img/s_mario_run1_L.png", "player"},
           {"mario_background.jpg", "scenery"},
           {"Ground2.png", "floor_brick"},
           {"question_block_used.png", "stone_brick"},
           {"brick.png", "other_brick"},
           {"FlagPole", "flag_pole"},
           {"heart_empty.png", "scenery"},
           {"mario_fireball.png", "bullet"},
           {"mushroom.png", ""},
           {"QGraphicsPixmapItem", ""},
       }) {
    EXPECT_EQ(kind_in_name(name, Words(word_files())), kind) << name;
  }
  EXPECT_EQ(item_in_name("super.png", Words(word_files())), "super_mushroom");
}

TEST(QtWords, TextsTellOutcomesAndCounts) {
  for (const auto& [text, outcome] : std::vector<std::pair<std::string, Outcome>>{
           {"YOU WIN!!", Outcome::won},
           {"you_lose.png", Outcome::lost},
           {"Game Over. You need 21 coins to win", Outcome::over},
           {"You didn't win", Outcome::none},
           {"MainWindow close", Outcome::none},
           {"恭喜過關", Outcome::won},
           {"金幣不足，無法獲勝", Outcome::none},
           {"請輸入名字", Outcome::none},
       }) {
    EXPECT_EQ(outcome_in(text, Words(word_files())), outcome) << text;
  }
  const Words words(word_files());
  std::string read;
  for (const auto& [field, value] : counters_in("Time 12 High score 9 Coins: 4/21 HP x-1", words)) {
    read += fmt::format("{}={} ", field, value);
  }
  EXPECT_EQ(read, "coins=4 hp=-1 ");
}

}  // namespace
}  // namespace grading::mario
