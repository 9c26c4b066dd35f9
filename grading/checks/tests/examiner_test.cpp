#include "grading/checks/examiner.hpp"

#include <gmock/gmock.h>

#include "grading/batch/evidence_replay.hpp"
#include "grading/checks/evidence_pack.hpp"
#include "grading/checks/exploration.hpp"
#include "grading/own/watched_play.hpp"
#include "io/tests/temporary_folder.hpp"
#include "replays/playback.hpp"
#include "sim/core/error.hpp"
#include "sim/games/pairs/pairs.hpp"

namespace grading {
namespace {

using enum Finding::Outcome;
using testing::HasSubstr;

// A program whose readings are a function of time alone.
using Timetable = std::function<Reading(sim::Tick)>;

class Timed final : public Subject, public Program, public Loader {
 public:
  explicit Timed(Timetable timetable) : timetable_(std::move(timetable)) {}

  void advance(const sim::Input& /*input*/, sim::Tick ticks) override { tick_ += ticks; }
  Reading read() override {
    Reading now = timetable_(tick_);
    now.seen.tick = tick_;
    now.seen.fields.set("tick", tick_);
    return now;
  }
  std::unique_ptr<Subject> fork() const override { return std::make_unique<Timed>(*this); }

  const sim::GameInfo& game() const override { return sim::pairs::info(); }
  std::unique_ptr<Subject> start(const sim::Setup& /*setup*/) const override { return fork(); }

  Evidence build() override { return {}; }
  Loaded load() override { return {std::make_unique<Timed>(*this)}; }

 private:
  Timetable timetable_;
  sim::Tick tick_ = 0;
};

template <int ticks>
Recordings wait_for(Lab& lab) {
  Play play = lab.start();
  play.advance({}, ticks);
  return {play};
}

// The first rule waits 100 ticks, and the second 300.
struct Examined {
  Examined(const Timetable& timetable, const Judge& judge, const Hints& hints = {}) {
    const Definition definition{
        .game = &sim::pairs::info(),
        .frame_ms = 10,
        .rules = {behaviour({.id = "first",
                             .rule = "It holds.",
                             .scenario = wait_for<100>,
                             .judge = judge}),
                  behaviour({.id = "second", .scenario = wait_for<300>, .judge = judge})},
        .hints = {
            {"size", whole_number(1, 9)}, {"at.x", {}, "at"}, {"at.y", {}, "at"}, {"names.NAME"}}};
    const Assignment assignment = assemble("timed", {"builds"}, definition, [&](StudentWork&) {
      return std::make_unique<Timed>(timetable);
    });
    folder.write("ann/game.txt", "");
    evidence = assignment.examine(submission_at(folder / "ann"), hints)->gather("first");
    finding = assignment.checks.at(1).judge(evidence, {});
    // A judge that runs again later must come to the same.
    const EvidenceSet stored = unpack_evidence(pack_evidence({{{"first", evidence}}}));
    EXPECT_EQ(assignment.checks.at(1).judge(stored.by_check.at("first"), {}).message,
              finding.message);
  }

  io::TemporaryFolder folder;
  Evidence evidence;
  Finding finding;
};

Judge answering(const Finding& finding) {
  return [=](const Evidence&, const sim::Settings&) { return finding; };
}

Timetable doubting(const Doubt& doubt, TickSpan when) {
  return [=](sim::Tick tick) {
    return tick < when.from || tick > when.to ? Reading{} : Reading{{}, {doubt}};
  };
}

TEST(Doubts, AStudentsOwnFieldsAreNeitherDoubtsNorFaults) {
  const auto boasting = [](sim::Tick) {
    Reading now;
    for (const char* name : {"doubt", "fault", "unemulated"})
      now.seen.fields.set(name, std::string("so I say"));
    return now;
  };
  const Finding finding = Examined(boasting, answering({fail, "No.", {}, Moment{0, 50}})).finding;
  EXPECT_EQ(finding.outcome, fail);
  EXPECT_EQ(finding.message, "No.");
}

TEST(Doubts, ReachARubricsOwnChecksToo) {
  const auto judged = [](TickSpan foggy, const std::string& own_doubt = {}) {
    const Timed program(doubting({"Fog."}, foggy));
    const Evidence evidence = Lab(program, 10).gather([&](Lab& lab) {
      const sim::GameInfo& game = lab.game();
      WatchedPlay play(lab, std::make_shared<const Optics>(Optics{&game}), game.setup());
      play.advance({}, 100);
      return concluded(lab, play, {{fail, "No."}, 50, 7, own_doubt});
    });
    return own_check("own", "It holds.", "starts").judge(evidence, {});
  };
  EXPECT_EQ(judged({10, 20}).outcome, review);
  EXPECT_EQ(judged({}, "The text may be a picture.").outcome, review);
  const Finding sure = judged({80, 90});
  EXPECT_EQ(sure.outcome, fail);
  EXPECT_EQ(sure.moment.value_or(Moment{}).tick, 50);
  EXPECT_EQ(sure.measured.number("line"), 7);
}

TEST(Doubts, ReachOnlyTheThingAndTheTimeThatTheyName) {
  const Doubt wide{"Fog."};
  const Doubt of_hp{"Fog.", "hp", true};
  struct Case {
    Doubt doubt;
    TickSpan when;
    Finding::Outcome found;
    std::vector<std::string> rests_on;
    std::optional<TickSpan> span;
    Finding::Outcome verdict;
  };
  int row = 0;
  for (const Case& one : std::vector<Case>{{wide, {10, 20}, fail, {}, {}, review},
                                           {wide, {10, 20}, fail, {}, {{20, 60}}, review},
                                           {wide, {10, 20}, fail, {}, {{21, 60}}, fail},
                                           {wide, {61, 70}, fail, {}, {{21, 60}}, fail},
                                           {wide, {0, 100}, pass, {"hp"}, {}, pass},
                                           {of_hp, {0, 100}, fail, {"coins"}, {}, fail},
                                           {of_hp, {50, 50}, fail, {"hp"}, {}, review},
                                           {of_hp, {50, 50}, pass, {"hp"}, {}, review},
                                           {of_hp, {10, 49}, pass, {"hp"}, {}, pass}}) {
    const Finding found{
        .outcome = one.found, .moment = Moment{0, 50}, .rests_on = one.rests_on, .span = one.span};
    const Finding finding = Examined(doubting(one.doubt, one.when), answering(found)).finding;
    EXPECT_EQ(finding.outcome, one.verdict) << "row " << ++row;
    EXPECT_EQ(finding.message.ends_with("Fog."), one.verdict == review) << finding.message;
  }
}

TEST(Doubts, AndFaultsAreShownInTheReplay) {
  const auto crashing = [](sim::Tick tick) {
    Reading now = doubting({"Fog."}, {10, 99})(tick);
    if (tick >= 30) now.fault = {Fault::Kind::breakdown, "crashed", "It crashed."};
    return now;
  };
  const Examined examined(crashing, answering({pass}));
  EXPECT_EQ(examined.finding.outcome, fail);
  EXPECT_EQ(examined.finding.message, "It crashed.");
  replays::Playback replay(observed_replay(examined.evidence.recordings.at(0)));
  EXPECT_FALSE(replay.at(9).fields.find("doubt"));
  EXPECT_EQ(replay.at(10).fields.text("doubt"), "Fog.");
  EXPECT_EQ(replay.at(30).fields.text("fault"), "crashed");
  EXPECT_EQ(replay.at(30).fields.text("fault_detail"), "It crashed.");
}

TEST(SharedEvidence, CanShowThatARuleIsKeptAndLeavesAViolationToAPerson) {
  for (const Finding::Outcome late : {pass, fail}) {
    const Judge needs_long = [=](const Runs& runs, const sim::Settings&) {
      return runs[0].length() < 200 ? Finding{not_exercised, "Too short."}
                                    : Finding{late, "Late.", {}, Moment{0, 200}};
    };
    const Examined examined(doubting({}, {}), needs_long);
    EXPECT_EQ(examined.finding.outcome, late == pass ? pass : review);
    EXPECT_EQ(examined.evidence.recordings.at(examined.finding.moment.value_or(Moment{}).recording)
                  .length(),
              300);
  }
  EXPECT_EQ(Examined(doubting({}, {}), answering(Finding{not_exercised, "Never."})).finding.message,
            "Never. Check by hand: {rule}");
}

TEST(Errands, AreRetriedUntilTheirJudgeIsSatisfiedOrTheyGiveUp) {
  const Timed program(doubting({}, {}));
  Lab lab(program, 10);
  const Judge needs_three = [](const Runs& runs, const sim::Settings&) {
    return runs.size() < 3 ? Finding{} : Finding{fail};
  };
  for (const std::size_t most : {2, 5}) {
    const Recordings runs = retry(needs_three, [&](std::size_t so_far) {
      return so_far < most ? std::optional(lab.start().recording()) : std::nullopt;
    });
    EXPECT_EQ(runs.size(), std::min<std::size_t>(most, 3));
  }
}

TEST(HintSchemas, NameTheFileTheHintAndTheCause) {
  const auto examine = [](const sim::Field& hint) {
    Hints hints{.file = "ann.toml"};
    hints.values.set(hint.name, hint.value);
    const Examined examined(doubting({}, {}), answering({pass}), hints);
  };
  EXPECT_NO_THROW(examine({"size", 9}));
  EXPECT_NO_THROW(examine({"names.a.png", true}));
  for (const auto& [hint, cause] : std::vector<std::pair<sim::Field, std::string>>{
           {{"size", 10}, "ann.toml: size must be a whole number from 1 to 9"},
           {{"at.y", 1}, "ann.toml: at.y and at.x must be given together"},
           {{"sise", 1}, "ann.toml: unknown hint"}}) {
    const sim::Field wrong = hint;
    EXPECT_THAT([&] { examine(wrong); }, testing::ThrowsMessage<sim::InputError>(HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace grading
