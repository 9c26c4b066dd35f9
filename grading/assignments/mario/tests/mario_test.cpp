#include <gtest/gtest.h>

#include <algorithm>

#include "grading/assignments/mario/assignment.hpp"
#include "grading/assignments/mario/checks/checks.hpp"
#include "grading/checks/tests/harness/harness.hpp"
#include "grading/hosts/protocol/server.hpp"
#include "sim/core/game.hpp"
#include "sim/core/rng.hpp"

namespace grading::mario {
namespace {

TEST(Mario, TheExamplePassesAndEachFaultFailsItsOwnCheck) {
  const std::string may_jump = "input.pressed(\"w\") && mario.grounded";
  const std::string heal = "std::min(hp + 1, 3)";
  const std::string immune = "enemy.harmless_until = playgrade::now_ms() + 2000;";
  const std::string item = "playgrade::Random().below(3)";
  const std::string opened = "place(\"oSF\"[" + item + "], brick.x, brick.y);";
  const std::string player = "show(seen, world_.mario, \"player\");";
  // The pilot goes nowhere without a jump, so these are left to a person.
  std::vector<std::string> need_a_jump;
  for (const Rule& rule : definition().rules) {
    if (rule.scenario && rule.check.id != "walk") need_a_jump.push_back(rule.check.id);
  }
  expect_example_and_variants(
      definition(),
      {
          {"no-way-back", "walk", "input.held(\"a\")", "false", {"immunity", "no-hp"}},
          {"no-jump", "jump", may_jump, "false", need_a_jump},
          {"double-jump", "no-double-jump", may_jump, "input.pressed(\"w\")"},
          {"late-double-jump", "no-double-jump", may_jump,
           "input.pressed(\"w\") && (mario.grounded || mario.down > 4)"},
          {"fixed-view", "camera", "std::max(0.0, std::round(mario.x) - 500)", "0.0"},
          {"floating-floor", "floor-brick", player,
           player + " seen.add(-1, \"floor_brick\", 0, 0, 48, 48);"},
          {"stone-breaks", "stone-brick", "brick.letter == 'B'",
           "brick.letter == 'B' || brick.letter == 'X'"},
          {"hollow-pipe", "pipe", "brick.touches(body)",
           "brick.letter != 'P' && brick.touches(body)"},
          {"unbreakable", "broken-brick", "brick.gone = true;", ""},
          {"six-coins", "normal-brick", "++brick.coins_given == 5", "++brick.coins_given == 6"},
          {"four-coins", "normal-brick", "++brick.coins_given == 5", "++brick.coins_given == 4"},
          {"stone-gives-coins", "normal-brick", "brick.letter == 'N'",
           "brick.letter == 'N' || brick.coins_given > 0"},
          {"stone-gives-coins-by-chance", "normal-brick", "brick.letter == 'N'",
           "(brick.letter == 'N' || brick.coins_given > 0) && playgrade::Random().below(2) == 0"},
          {"stone-gives-items", "box-brick", "brick.letter == '?'",
           "brick.letter == '?' || (brick.letter == 'X' && brick.coins_given == 0)"},
          {"box-stays", "box-brick", opened + "\n      brick.letter = 'X';", opened},
          {"no-flowers", "box-random", item, "playgrade::Random().below(2)"},
          {"double-score", "coin", "++coins;", "coins += 2;", {"too-few-coins"}},
          {"no-healing", "super-mushroom", heal, "hp"},
          {"heals-fully", "super-mushroom", heal, "3"},
          {"still-mushroom", "super-mushroom-moves", "move(mushroom);",
           "if (mushroom.letter == 'S') mushroom.across = 0; move(mushroom);"},
          {"four-hp", "max-hp", heal, "hp + 1", {"super-mushroom"}},
          {"never-grows", "size", "resize(true);", ""},
          {"never-shrinks", "size", "resize(false);", ""},
          {"flower-stays",
           "fire-flower",
           "bullets = 3;\n      thing.gone = true;",
           "bullets = 3;",
           {"bullets", "toxic-disarms"}},
          {"four-bullets", "bullets", "bullets = 3;", "bullets = 4;"},
          {"two-bullets", "bullets", "bullets = 3;", "bullets = 2;"},
          {"floating-toxic",
           "toxic-moves",
           "body.down += gravity;",
           "if (body.letter != 'T') body.down += gravity;",
           {"toxic-hurts", "immunity", "no-hp"}},
          {"double-damage", "toxic-hurts", "hp -= 1;", "hp -= 2;"},
          {"keeps-bullets", "toxic-disarms", "bullets = 0;", ""},
          {"short-immunity", "immunity", "playgrade::now_ms() + 2000",
           "playgrade::now_ms() + 1000"},
          {"long-immunity", "immunity", "playgrade::now_ms() + 2000", "playgrade::now_ms() + 3000"},
          {"shared-immunity", "immunity-each", immune,
           "for (Thing& any : things) any.harmless_until = playgrade::now_ms() + 2000;"},
          {"no-stomp", "stomp", "feet_before <= thing.y + 8", "false"},
          {"harmless-bullets", "bullet-kills", "enemy.gone = bullet.gone = true;",
           "bullet.gone = true;"},
          {"respawns",
           "hole",
           "if (mario.y > view_height) status = playgrade::Status::lost;",
           "if (mario.y > view_height) mario.x = mario.y = 100;",
           {"reset"}},
          {"immortal", "no-hp", "hp <= 0", "false"},
          {"ends-below-zero", "no-hp", "hp <= 0", "hp < 0"},
          {"ends-at-the-pole", "flag", "pole_touched = true;",
           "status = coins > 20 ? playgrade::Status::won : playgrade::Status::lost;"},
          {"needs-22", "win", "coins > 20", "coins > 21"},
          {"needs-20", "too-few-coins", "coins > 20", "coins >= 20"},
          {"coins-stay-taken", "reset", "world_ = World(map_);",
           "const auto left = world_.things; world_ = World(map_); world_.things = left;"},
          {"stays-armed", "reset", "world_ = World(map_);",
           "const int left = world_.bullets; world_ = World(map_); world_.bullets = left;"},

          {"own-map", "", "playgrade::serve<Mario>({\"level\"}, true)",
           "playgrade::serve<Mario>({}, true)"},
          {"slow", "", "input.held(\"d\") ? 4 : input.held(\"a\") ? -4 : 0",
           "input.held(\"d\") ? 2 : input.held(\"a\") ? -2 : 0"},
          {"hurt-again-while-it-ends", "", "if (hp <= 0) status = playgrade::Status::lost;",
           "static int dying; static double at; if (hp > 0) dying = 0, at = mario.x; "
           "else mario.x = at, ++dying; if (dying == 210) hp = -1; "
           "if (dying > 250) status = playgrade::Status::lost;"},
          {"coins-by-chance", "", "brick.letter == 'N'",
           "brick.letter == 'N' && playgrade::Random().below(2) == 0"},
          {"feet-in-the-floor", "", player,
           "Thing sunk = world_.mario; sunk.y += 3; show(seen, sunk, \"player\");"},
      });
}

TEST(Mario, AMissIsForReviewOnceTheRuleHasBeenKeptInPart) {
  Votes votes;
  votes.kept_in_part();
  EXPECT_EQ(votes.finding("Not seen.").outcome, Finding::Outcome::not_exercised);
  votes.missed({.outcome = Finding::Outcome::fail, .moment = Moment{}});
  EXPECT_EQ(votes.finding("Not seen.").outcome, Finding::Outcome::review);
  votes.broken({Finding::Outcome::fail});
  EXPECT_EQ(votes.finding("Not seen.").outcome, Finding::Outcome::fail);
}

TEST(Mario, TheReferenceGamePasses) {
  expect_reference_passes(definition());
}

// The reference game as another student might have tuned it.
class Retuned final : public protocol::Channel {
 public:
  Retuned(std::string settings, bool takes_levels)
      : settings_(std::move(settings)),
        said_(takes_levels ? server_.greeting() : R"({"playgrade":1,"takes":[],"reusable":true})") {
  }

  void send(std::string_view line) override {
    std::string request(line);
    if (request.find("\"seed\"") != std::string::npos) {
      request.insert(1, "\"settings\":{" + settings_ + "},");
    }
    said_ = server_.answer(request);
  }
  std::string receive() override { return said_; }

 private:
  protocol::Server server_{*definition().game};
  std::string settings_;
  std::string said_;
};

void expect_passes(const std::string& settings, bool takes_levels, int least) {
  const SubmissionResult result = grade_folder(
      definition(), example_folder(definition()), [&](const Submission&, const BuildSettings&) {
        return Prepared{{.result = Build::Result::built},
                        [&] { return std::make_unique<Retuned>(settings, takes_levels); }};
      });
  SCOPED_TRACE(settings + '\n' + listed(result));
  EXPECT_EQ(std::ranges::count(result.checks, Verdict::fail, &CheckResult::verdict), 0);
  EXPECT_GE(std::ranges::count(result.checks, Verdict::pass, &CheckResult::verdict), least);
}

TEST(Mario, OtherSpeedsAndSizesPassEverything) {
  constexpr int automatic = 33;
  expect_passes(R"("walk_speed":500,"jump_height":200,"jump_ms":900)", true, automatic);
  expect_passes(R"("walk_speed":200,"jump_height":75,"jump_ms":600,"bullet_speed":2000)", true,
                automatic);
  expect_passes(R"("small_width":30,"big_width":36,"item_size":30,"mushroom_speed":180)", true,
                automatic);
  expect_passes(R"("brick_size":64,"jump_height":140,"bounce_percent":0,"bullet_speed":300)", true,
                automatic);
}

TEST(Mario, OnItsOwnMapTheReferenceGameFailsNothingAndMostIsDecided) {
  expect_passes("", false, 30);
}

// Heads right for the most part, jumping and clicking at random, as no scenario would.
Recording careless_play(std::uint64_t seed) {
  const sim::GameInfo& info = *definition().game;
  sim::Setup setup = info.setup(seed);
  if (seed % 2 == 0) {
    setup.level = sim::Level{.text =
                                 ".....o...F.....T\n"
                                 "..BN?nB..??X..NN?..B?\n"
                                 "........o\n"
                                 ".M.o.F.S..oT.T..P.T.S.o.X.T..oo.F.T..G.\n"
                                 "############################..#########\n"};
  }
  sim::Game game = info.make(setup);
  Recording recording(info, setup);
  recording.add_frame({game.observe()});
  sim::Rng rng(seed);
  while (recording.length() < 2'500) {
    sim::Input input{.keys = (rng.percent(55)   ? info.key("d")
                              : rng.percent(50) ? info.key("a")
                                                : 0) |
                             (rng.percent(40) ? info.key("w") : 0)};
    if (rng.percent(15)) input.click = sim::Point{rng.below(1'400), rng.between(400, 560)};
    if (game.observe().status != sim::Status::playing) input = {.keys = info.key("r")};
    for (int frames = rng.between(2, 14); frames > 0; --frames, input.click.reset()) {
      game.advance(input, 3);
      recording.add_input(input, 3);
      recording.add_frame({game.observe()});
    }
  }
  return recording;
}

TEST(Mario, CarelessPlayOfACorrectGameFailsNothing) {
  for (std::uint64_t seed = 1; seed <= 16; ++seed) {
    const Evidence evidence{{careless_play(seed)}};
    for (const Rule& rule : definition().rules) {
      if (!is_automatic(rule)) continue;
      const Finding finding = rule.check.judge(evidence, sim::Settings(rule.check.parameters));
      EXPECT_TRUE(finding.outcome != Finding::Outcome::fail)
          << rule.check.id << ", seed " << seed << ", tick " << finding.moment->tick << ": "
          << finding.message;
    }
  }
}

// Mario starts under the brick.
Finding after_strikes(char brick, int strikes, const std::string& id) {
  const sim::GameInfo& info = *definition().game;
  sim::Setup setup = info.setup(1);
  setup.level = sim::Level{.text = std::string("..") + brick + "\n.\n..M.......G.\n############\n"};
  sim::Game game = info.make(setup);
  Recording recording(info, setup);
  recording.add_frame({game.observe()});
  constexpr int frames_for_each = 50;
  for (int frame = 0; frame < strikes * frames_for_each + 5; ++frame) {
    const sim::Input input{.keys = frame % frames_for_each == 5 ? info.key("w") : 0};
    game.advance(input, 3);
    recording.add_input(input, 3);
    recording.add_frame({game.observe()});
  }
  const Check& check = std::ranges::find(definition().rules, id, [](const Rule& rule) {
                         return rule.check.id;
                       })->check;
  return check.judge({{recording}}, sim::Settings(check.parameters));
}

TEST(Mario, ABrickPassesOnlyOnceItsStoneHasBeenStruck) {
  using enum Finding::Outcome;
  EXPECT_EQ(after_strikes('?', 1, "box-brick").outcome, not_exercised);
  EXPECT_EQ(after_strikes('?', 2, "box-brick").outcome, pass);
  EXPECT_EQ(after_strikes('N', 6, "normal-brick").outcome, not_exercised);
  EXPECT_EQ(after_strikes('N', 7, "normal-brick").outcome, pass);
}

TEST(Mario, TheBotsOwnGamesBreakNoRule) {
  expect_bot_breaks_no_rule(definition(), 2, 60'000);
}

TEST(Mario, TheStarterStarts) {
  expect_starter_starts(definition());
}

}  // namespace
}  // namespace grading::mario
