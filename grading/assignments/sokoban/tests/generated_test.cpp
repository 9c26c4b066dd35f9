// Games from generator.hpp. Each image is left in build/tests/generated, to be played or graded.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <functional>

#include "grading/assignments/sokoban/assignment.hpp"
#include "grading/assignments/sokoban/discovery/entry.hpp"
#include "grading/assignments/sokoban/discovery/survey.hpp"
#include "grading/assignments/sokoban/tests/generator.hpp"
#include "grading/assignments/sokoban/tests/graded.hpp"
#include "grading/assignments/sokoban/vocabulary.hpp"
#include "grading/hosts/nano/simulated.hpp"
#include "io/files.hpp"
#include "io/tests/temporary_folder.hpp"
#include "sim/nano/nano.hpp"

namespace grading::sokoban {
namespace {

Submission handed_in(const Design& design, const std::string& name) {
  const std::string path = PLAYGRADE_BUILD_DIR "/tests/generated/" + name + ".bin";
  io::write_file_atomically(path, image_of(design));
  return submission_at(path);
}

struct Agreement {
  int checks = 0;
  int undecided = 0;
  int wrong = 0;
  std::string misses;

  void add(const Design& design, const std::string& name) {
    for (const CheckResult& check :
         grade(load_rubric("sokoban"), handed_in(design, name)).result.checks) {
      if (!is_played(check.id)) continue;
      const std::vector<std::string_view> right = right_verdicts(design.traits, check.id);
      const std::string_view verdict = to_text(check.verdict);
      ++checks;
      if (has(right, verdict)) continue;
      ++(verdict == "review" || verdict == "skipped" ? undecided : wrong);
      misses += fmt::format("{} (fault {}): {} should be {}, and is {}: {}\n", name,
                            design.traits.fault, check.id, right[0], verdict, check.message);
    }
  }
};

struct Trait {
  std::string name;
  std::function<void(Traits&, LevelPlan&)> apply;
};

void fill_the_screen(Traits& traits) {
  traits.pitch = {8, 8};
  traits.counter = {true, 80, 0};
}

std::vector<Trait> traits_met() {
  using Plan = LevelPlan;
  return {
      {"sprites_larger_than_their_cells",
       [](Traits& game, Plan&) {
         fill_the_screen(game);
         game.overrun = 1;
         game.ink = game.face = game.body;
         game.tall_text = true;
         game.target_shape = shape_outline;
         game.targets_block = true;
       }},
      {"outlines_with_two_sides_in_the_cell",
       [](Traits& game, Plan&) {
         game.overrun = 1;
         game.paints_floor = true;
         game.box_shape = game.target_shape = shape_outline;
       }},
      {"small_tiles_with_text_beside_and_below",
       [](Traits& game, Plan& levels) {
         game.pitch = {6, 6};
         game.origin = {2, 2};
         game.tall_text = true;
         game.counter = {true, 130, 20};
         game.tally = {true, 40, 65};
         game.clock = {true, 90, 65};
         levels.is_framed = true;
       }},
      {"welcome_that_echoes_keys", [](Traits& game, Plan&) { game.welcome = welcome_echoing; }},
      {"still_welcome_that_echoes_keys_before_two_menus",
       [](Traits& game, Plan&) {
         game.welcome = welcome_echoing;
         game.fault = fault_still_welcome;
         game.menu = menu_two_pages;
         game.keys = keys_blocking;
       }},
      {"box_goes_into_a_wall_upwards",
       [](Traits& game, Plan&) {
         game.fault = fault_box_into_wall;
         game.faulty_way = 2;
       }},
      {"two_boxes_move_downwards",
       [](Traits& game, Plan&) {
         game.fault = fault_two_boxes_move;
         game.faulty_way = 3;
       }},
      {"player_lunges_at_a_box",
       [](Traits& game, Plan&) {
         game.fault = fault_lunges_at_box;
         game.faulty_way = 1;
       }},
      {"outlined_box_looks_the_same_at_home",
       [](Traits& game, Plan&) {
         game.fault = fault_same_at_home;
         game.box_shape = shape_outline;
         game.target_shape = shape_dot;
       }},
      {"player_is_a_letter", [](Traits& game, Plan&) { game.player_style = player_letter; }},
      {"counter_starts_at_one", [](Traits& game, Plan&) { game.fault = fault_counts_from_one; }},
      {"counter_is_a_move_behind", [](Traits& game, Plan&) { game.fault = fault_counts_late; }},
      {"counter_over_a_corner",
       [](Traits& game, Plan& levels) {
         fill_the_screen(game);
         game.counter = {true, 0, 0};
         game.has_label = game.tall_text = true;
         levels.is_framed = true;
       }},
      {"counter_rewritten_on_every_lap",
       [](Traits& game, Plan&) {
         game.redraw = redraw_text_always;
         game.has_label = true;
         game.lap_ms = 20;
       }},
      {"things_redrawn_on_every_lap",
       [](Traits& game, Plan&) {
         game.redraw = redraw_things_always;
         game.lap_ms = 50;
       }},
      {"boxes_elsewhere_at_each_play", [](Traits& game, Plan&) { game.varies_boxes = true; }},
      {"one_box_and_a_board_that_stays_after_the_win",
       [](Traits& game, Plan&) {
         game.fault = fault_fixed_boxes;
         game.first_box_count = 1;
         game.banner_ms = 2000;
       }},
      {"slow_loading", [](Traits& game, Plan&) { game.loading_ms = 7500; }},
      {"no_menu", [](Traits& game, Plan&) { game.fault = fault_no_menu; }},
      {"start_that_is_boxed_in", [](Traits&, Plan& levels) { levels.is_boxed_in = true; }},
      {"large_cells_in_a_small_window",
       [](Traits& game, Plan& levels) {
         game.pitch = {16, 16};
         game.view = {10, 4};
         levels.is_framed = true;
       }},
      {"board_that_scrolls",
       [](Traits& game, Plan& levels) {
         game.pitch = {10, 10};
         game.view = {16, 7};
         levels.is_framed = true;
       }},
      {"boxed_in_on_a_board_that_scrolls",
       [](Traits& game, Plan& levels) {
         game.pitch = {10, 10};
         game.view = {16, 7};
         levels.is_framed = levels.is_boxed_in = true;
       }},
  };
}

class SokobanTrait : public testing::TestWithParam<Trait> {};

TEST_P(SokobanTrait, GetsItsVerdicts) {
  Design design = plain_design();
  GetParam().apply(design.traits, design.levels);
  Agreement agreement;
  agreement.add(design, GetParam().name);
  EXPECT_EQ(agreement.misses, "");
}

INSTANTIATE_TEST_SUITE_P(All, SokobanTrait, testing::ValuesIn(traits_met()),
                         [](const auto& test) { return test.param.name; });

TEST(SokobanAbsence, FailsAGameWithNothingToPushTheBoxesOnto) {
  Design design = plain_design();
  design.traits.fault = fault_never_won;
  design.traits.target = design.traits.floor;
  design.traits.home = design.traits.box;
  const Graded graded =
      grade(rubric_of("win.points = 1\nbox-on-target.points = 1"), handed_in(design, "no_targets"));
  EXPECT_EQ(graded["win"].verdict, Verdict::fail) << graded["win"].message;
  EXPECT_EQ(graded["box-on-target"].verdict, Verdict::fail) << graded["box-on-target"].message;
}

Design behind_a_window(Pair pitch, Pair view) {
  Design design = plain_design();
  design.traits.pitch = pitch;
  design.traits.view = view;
  design.traits.first_box_count = 1;
  design.levels.is_framed = true;
  return design;
}

// Of the checks that a misread board would fail.
Graded expect_board_is_read(const Design& design, const std::string& name) {
  Graded graded = grade(rubric_of("board.points = 1\npush.points = 1\nsolvable.points = 1"),
                        handed_in(design, name));
  for (const char* check : {"movement", "board", "push", "win", "solvable"})
    EXPECT_EQ(graded[check].verdict, Verdict::pass) << check << ": " << graded[check].message;
  return graded;
}

Design bare_board_that_scrolls() {
  Design design = behind_a_window({16, 16}, {10, 4});
  design.traits.floor = 0x2104;
  design.traits.paints_floor = true;
  design.levels.is_bare = true;
  return design;
}

TEST(SokobanWindow, IsSeenThroughOnABareBoard) {
  const Graded graded = expect_board_is_read(bare_board_that_scrolls(), "bare_board_that_scrolls");
  EXPECT_THAT(graded["movement"].message, testing::Not(testing::HasSubstr("shortest press")));
}

TEST(SokobanWindow, IsSeenThroughAPageAtATime) {
  Design design = behind_a_window({10, 10}, {16, 7});
  design.traits.turns_pages = true;
  expect_board_is_read(design, "board_in_pages");
}

// Along the top of a bare level, most steps change nothing but the counter.
TEST(SokobanWalker, CountsTheStepsThatTheViewFollowsAndNoBump) {
  const auto program = simulated_program(sim::nano::info(), image_of(bare_board_that_scrolls()));
  const Entry entry = find_entry(*program, {}, false);
  ASSERT_TRUE(entry.start);
  Survey survey(*entry.start, {});
  const Area floor = Area::around(survey.routes().cells());
  ASSERT_EQ(floor.size(), (Point{board_columns - 2, board_rows - 2}));

  std::optional<Walker> walker = survey.walk_to(floor.low);
  ASSERT_TRUE(walker);
  for (const int direction : {1, 0}) {
    int unseen = 0;
    for (int i = 1; i < floor.size().x; ++i) {
      ASSERT_EQ(walker->step(direction), Step::moved) << i;
      unseen += walker->is_surely_placed() ? 0 : 1;
    }
    EXPECT_GT(unseen, 0);
    EXPECT_EQ(walker->step(direction), Step::stayed);
  }
  EXPECT_EQ(walker->player(), floor.low);
}

TEST(SokobanWindow, StillFailsASmallBoardOfLargeCells) {
  Design design = behind_a_window({9, 9}, {16, 8});
  design.traits.size = design.traits.view;
  const Graded graded = grade(rubric_of("board.points = 1"), handed_in(design, "small_board"));
  EXPECT_EQ(graded["board"].verdict, Verdict::fail) << graded["board"].message;
}

// Its image, beside a source that is only read.
Verdict verdict_with_source(const Design& design, const std::string& check,
                            const std::string& code) {
  const io::TemporaryFolder folder;
  folder.write("ann/firmware.bin", image_of(design));
  folder.write("ann/src/main.c", code);
  return grade(rubric_of(check + ".points = 1"), submission_at(folder / "ann"))[check].verdict;
}

TEST(SokobanSprite, FailsADiscOnlyIfTheSourceAgrees) {
  Design design = plain_design();
  design.traits.player_style = player_disc;
  const std::string circle = "void show(void) { LCD_DrawCircle(3, 3, 2, 1); }\n";
  EXPECT_EQ(verdict_with_source(design, "sprite", circle), Verdict::fail);
  EXPECT_EQ(verdict_with_source(design, "sprite", circle + "char icon[8];"), Verdict::review);
  EXPECT_EQ(verdict_with_source(design, "sprite", "char hero[8];"), Verdict::review);
}

TEST(SokobanHints, PointAtABoxAndCostNothingIfTheyMiss) {
  const Submission submission = handed_in(plain_design(), "plain");
  const Rubric rubric = rubric_of("push.points = 1");
  const Evidence evidence = rubric.examine(submission, {})->gather("push");
  const sim::Observation& level =
      *evidence.recordings.at(0).last_reading("the level as it was read");
  const auto verdict_with_box_at = [&](const sim::Entity& cell) {
    Hints hints{"ann.toml"};
    hints.values.set("box.x", cell.position.x + 3);
    hints.values.set("box.y", cell.position.y + 3);
    return grade(rubric, submission, hints)["push"].verdict;
  };
  EXPECT_EQ(verdict_with_box_at(*level.first("box")), Verdict::pass);
  EXPECT_NE(verdict_with_box_at(*level.first("wall")), Verdict::fail);
  EXPECT_NE(verdict_with_box_at(*level.all("floor").at(3)), Verdict::fail);
}

Verdict verdict_of(int seed, const std::string& check) {
  const Submission submission = handed_in(design_of(seed), fmt::format("{}-{}", check, seed));
  return grade(rubric_of(check + ".points = 1"), submission)[check].verdict;
}

// The first two have a chequered floor, on which targets differ. In the third a banner hides a box.
TEST(SokobanWin, IsNotPassedForAnEarlyEndingByOverlookingATargetOrABox) {
  for (const int seed : {2152, 2119, 2064})
    EXPECT_THAT(verdict_of(seed, "win"), testing::AnyOf(Verdict::fail, Verdict::review)) << seed;
}

TEST(SokobanWin, IsFoundWhereTheFirstPushThatIsTriedEndsTheLevel) {
  EXPECT_EQ(verdict_of(2150, "win"), Verdict::pass);
}

TEST(SokobanMovement, IsNotJudgedOnATitleWhoseFigureSeemsToHopIntoTheMenu) {
  EXPECT_EQ(verdict_of(2109, "movement"), Verdict::pass);
}

TEST(SokobanPush, IsNotFailedForAnOutlineThatThePlayerPaintsOver) {
  EXPECT_EQ(verdict_of(2193, "push"), Verdict::pass);
}

TEST(SokobanMovement, IsNotFailedForALungeAtABox) {
  EXPECT_EQ(verdict_of(2213, "movement"), Verdict::pass);
}

TEST(SokobanPush, TriesASecondBoxThroughWhichAnotherFloorShows) {
  EXPECT_EQ(verdict_of(2351, "push"), Verdict::fail);
}

TEST(SokobanPush, TakesNoCellInTheMidstOfTheFloorForAnEdge) {
  EXPECT_EQ(verdict_of(2289, "push"), Verdict::pass);
}

TEST(SokobanWin, IsNotMissedForABoxThroughWhichAnotherFloorShows) {
  EXPECT_THAT(verdict_of(2389, "solvable"), testing::AnyOf(Verdict::pass, Verdict::review));
}

// PLAYGRADE_SOKOBAN_SEEDS="FIRST COUNT" tries others.
TEST(SokobanSeeds, GetNoWrongVerdictAndFewReviews) {
  const char* asked = std::getenv("PLAYGRADE_SOKOBAN_SEEDS");
  std::istringstream range(asked ? asked : "2 6");
  int first = 0;
  int count = 0;
  ASSERT_TRUE(range >> first >> count);
  Agreement all;
  for (int seed = first; seed < first + count; ++seed) {
    all.add(design_of(seed), fmt::format("seed-{}", seed));
    fmt::print("{}", std::exchange(all.misses, ""));
    std::fflush(stdout);
  }
  fmt::print("{} of {} checks decided, {} wrong\n", all.checks - all.undecided, all.checks,
             all.wrong);
  EXPECT_EQ(all.wrong, 0);
  EXPECT_LE(100 * all.undecided, 3 * all.checks);
}

}  // namespace
}  // namespace grading::sokoban
