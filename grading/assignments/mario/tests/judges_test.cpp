// The judges' rules for restarts and for counters that are out of date, on runs with no game behind
// them.

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>

#include "grading/assignments/mario/assignment.hpp"
#include "grading/assignments/mario/facts.hpp"
#include "grading/assignments/mario/geometry.hpp"
#include "sim/core/buttons.hpp"

namespace grading::mario {
namespace {

constexpr Box starting_place{100, 460, 40, 40};
constexpr Box overhead{100, 360, 40, 40};
constexpr Box ahead{300, 460, 40, 40};
constexpr sim::Point on_restart{710, 110};

// What the public members say is shown for as long as time is made to pass.
class Film {
 public:
  Box mario = starting_place;
  sim::Status status = sim::Status::playing;
  sim::Fields fields;
  sim::Fields facts;

  Film() {
    fields.set("hp", 3);
    fields.set("coins", 0);
    add("floor_brick", {0, 500, 1'400, 40});
  }

  int add(const char* kind, const Box& box) {
    things_.push_back({++last_id_, kind, {box.x, box.y}, {box.width, box.height}});
    return last_id_;
  }
  void remove(int id) {
    std::erase_if(things_, [&](const sim::Entity& thing) { return thing.id == id; });
  }

  void wait(int ms, const sim::Input& input = {}) {
    sim::Observation seen{recording_.length(), status, fields, things_};
    seen.add(0, "player", {mario.x, mario.y}, {mario.width, mario.height});
    if (status != sim::Status::playing)
      sim::Button{-1, "restart", {{700, 100}, {80, 30}}}.add_to(seen, "Again");
    recording_.add_frame({seen});
    recording_.add_input(input, recording_.game().ticks_in(ms));
  }
  void click(sim::Point at = {400, 300}) { wait(10, {.click = at}); }
  void shoot() {
    click();
    const int bullet = add("bullet", {mario.right(), mario.y, 10, 10});
    wait(100);
    remove(bullet);
    wait(400);
  }
  void move_to(int x, int y) {
    while (mario.x != x || mario.y != y) {
      mario.x += std::clamp(x - mario.x, -10, 10);
      mario.y += std::clamp(y - mario.y, -10, 10);
      wait(30);
    }
  }
  // The thing is `ahead`.
  void take(int id) {
    wait(100);
    move_to(ahead.x, ahead.y);
    remove(id);
    wait(1'500);
  }
  void lose() {
    wait(500);
    status = sim::Status::lost;
    wait(500);
  }
  void begin_again() {
    status = sim::Status::playing;
    mario = starting_place;
  }
  void lose_and_begin_again() {
    lose();
    begin_again();
  }

  // As "fail: The message."
  std::string verdict(const std::string& id) const {
    const Check& check = std::ranges::find(definition().rules, id, [](const Rule& rule) {
                           return rule.check.id;
                         })->check;
    const Finding finding =
        check.judge({.recordings = {recording_}, .facts = facts}, sim::Settings(check.parameters));
    return (finding.outcome == Finding::Outcome::pass   ? "pass: "
            : finding.outcome == Finding::Outcome::fail ? "fail: "
                                                        : "review: ") +
           finding.message;
  }

 private:
  Recording recording_{*definition().game, definition().game->setup(1)};
  std::vector<sim::Entity> things_;
  int last_id_ = 0;
};

auto passes() {
  return testing::StartsWith("pass");
}

auto fails_with(const char* words) {
  return testing::AllOf(testing::StartsWith("fail"), testing::HasSubstr(words));
}

auto is_reviewed_with(const char* words) {
  return testing::AllOf(testing::StartsWith("review"), testing::HasSubstr(words));
}

// Of a film that goes on for two seconds more.
std::string reset_of(Film film) {
  film.wait(2'000);
  return film.verdict("reset");
}

TEST(MarioRestart, ACounterHasAMomentToBeDrawnAnew) {
  const auto cleared_after = [](int ms) {
    Film film;
    film.wait(100);
    film.fields.set("hp", 1);
    film.lose_and_begin_again();
    film.wait(ms);
    film.fields.set("hp", 3);
    return reset_of(film);
  };
  EXPECT_THAT(cleared_after(100), passes());
  EXPECT_THAT(cleared_after(600), fails_with("`hp` is 1, and not 3"));
}

TEST(MarioRestart, AScoreOfNoughtIsRightEvenIfTheFirstGameBeganWithAPlaceholder) {
  Film film;
  film.fields.set("coins", 99);
  film.lose_and_begin_again();
  film.fields.set("coins", 5);
  EXPECT_THAT(reset_of(film), fails_with("`coins` is 5"));
  film.fields.set("coins", 0);
  EXPECT_THAT(reset_of(film), passes());
}

TEST(MarioRestart, AClickThatFiresNothingOutweighsAStaleCountOfBullets) {
  Film film;
  film.fields.set("bullets", 0);
  film.wait(100);
  film.fields.set("bullets", 3);
  film.lose_and_begin_again();
  film.wait(300);
  EXPECT_THAT(reset_of(film), fails_with("`bullets` is 3"));
  Film armed = film;
  armed.shoot();
  EXPECT_THAT(reset_of(armed), fails_with("`bullets` is 3"));
  film.click();
  EXPECT_THAT(reset_of(film), passes());
}

TEST(MarioRestart, AShotIsLeftOverOnlyIfTheFirstGameBeganUnarmed) {
  const auto after = [](const std::function<void(Film&)>& first_click) {
    Film film;
    first_click(film);
    film.lose_and_begin_again();
    film.shoot();
    return reset_of(film);
  };
  EXPECT_THAT(after([](Film& film) { film.click(); }), fails_with("can still fire"));
  EXPECT_THAT(after(&Film::shoot), passes());
}

TEST(MarioRestart, ABigPictureThatIsReplacedLateIsNoFault) {
  Film film;
  film.lose_and_begin_again();
  film.mario = {100, 440, 40, 60};
  film.wait(1'000);
  EXPECT_THAT(reset_of(film), fails_with("still big"));
  film.mario = starting_place;
  EXPECT_THAT(reset_of(film), passes());
}

TEST(MarioRestart, WhatWasNeverUsedUpIsForReview) {
  Film film;
  film.lose_and_begin_again();
  EXPECT_THAT(reset_of(film), passes());
  film.facts.set(fact::has_loose_coins, true);
  EXPECT_THAT(reset_of(film), is_reviewed_with("whether a coin"));
  Film with_a_box;
  with_a_box.add("box_brick", overhead);
  with_a_box.lose_and_begin_again();
  EXPECT_THAT(reset_of(with_a_box), is_reviewed_with("whether a brick"));
}

TEST(MarioRestart, ACoinMustComeBackUnlessTheMapIsAnother) {
  Film film;
  film.take(film.add("coin", ahead));
  film.lose_and_begin_again();
  EXPECT_THAT(reset_of(film), fails_with("the coin at (300, 460) is not back"));
  Film restored = film;
  restored.add("coin", ahead);
  EXPECT_THAT(reset_of(restored), passes());
  film.add("stone_brick", overhead);
  EXPECT_THAT(reset_of(film), passes());
}

TEST(MarioRestart, AToxicMushroomNearTheStartMustComeBack) {
  Film film;
  const int toxic = film.add("toxic_mushroom", ahead);
  film.lose_and_begin_again();
  EXPECT_THAT(reset_of(film), passes());
  film.remove(toxic);
  EXPECT_THAT(reset_of(film), fails_with("a toxic mushroom is not back"));
}

TEST(MarioRestart, NoNewGameFailsOnlyIfRestartWasPressedOrTheSourceHasNone) {
  Film film;
  film.lose();
  Film pressed = film;
  pressed.click(on_restart);
  pressed.wait(4'000);
  EXPECT_THAT(reset_of(pressed), fails_with("Restart was pressed"));
  film.wait(4'000);
  EXPECT_THAT(reset_of(film), is_reviewed_with("No game was seen to begin"));
  film.facts.set(fact::lacks("restart"), true);
  EXPECT_THAT(reset_of(film), fails_with("no trace of a restart"));
}

TEST(MarioRestart, ALossThatGoesOnUnaskedWithOneHpFewerOnlyCostALife) {
  const auto hole = [](bool is_asked) {
    Film film;
    film.move_to(starting_place.x, 600);
    film.lose();
    if (is_asked) film.click(on_restart);
    film.begin_again();
    film.fields.set("hp", 2);
    film.wait(1'000);
    return film.verdict("hole");
  };
  EXPECT_THAT(hole(false), fails_with("put back to play on"));
  EXPECT_THAT(hole(true), passes());
}

TEST(MarioJudges, AClickThatFiresNothingAfterAWoundOutweighsAStaleCountOfBullets) {
  Film film;
  film.fields.set("bullets", 3);
  film.take(film.add("fire_flower", ahead));
  film.shoot();
  const int toxic = film.add("toxic_mushroom", ahead);
  film.wait(30);
  film.fields.set("hp", 2);
  film.wait(30);
  film.remove(toxic);
  film.wait(1'000);
  EXPECT_THAT(film.verdict("toxic-disarms"), fails_with("kept his bullets"));
  film.click();
  film.wait(1'000);
  EXPECT_THAT(film.verdict("toxic-disarms"), passes());
}

TEST(MarioJudges, AStoneThatBreaksCanGiveNoMore) {
  Film film;
  const int box = film.add("box_brick", overhead);
  film.wait(100);
  film.move_to(overhead.x, overhead.bottom());
  film.remove(box);
  const int stone = film.add("stone_brick", overhead);
  film.add("fire_flower", {overhead.x, overhead.y - 40, 40, 40});
  film.move_to(starting_place.x, starting_place.y);
  film.wait(1'500);
  film.move_to(overhead.x, overhead.bottom());
  EXPECT_THAT(film.verdict("box-brick"), is_reviewed_with("whether it gives more"));
  film.remove(stone);
  film.wait(30);
  EXPECT_THAT(film.verdict("box-brick"), passes());
}

}  // namespace
}  // namespace grading::mario
