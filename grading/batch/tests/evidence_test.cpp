#include <gtest/gtest.h>

#include "grading/batch/evidence_replay.hpp"
#include "grading/checks/evidence_pack.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/rng.hpp"

namespace grading {
namespace {

// Not in the table of games.
const sim::GameInfo& own_game() {
  static const sim::GameInfo game{
      .name = "own",
      .tick_ms = 20,
      .size = {16, 8},
      .keys = {"a", "b"},
      .settings = {{"lives", 3, 1, 9}, sim::choice_setting("keys", {"arrows", "wasd"}, 0, "")}};
  return game;
}

void extend(Recording& recording, sim::Rng& rng) {
  sim::Input input{.keys = static_cast<sim::KeySet>(rng.below(4))};
  if (rng.below(4) == 0) input.click = sim::Point{-1, 5};
  if (rng.below(4) == 0) input.text = "typed";
  recording.add_input(input, 1 + rng.below(5));
  sim::Picture picture{16, 8, std::vector<sim::Colour>(128, 0x102030)};
  picture.pixels[rng.below(128)] = 0xFFFFFF;
  sim::Observation seen{.tick = recording.length(),
                        .picture = std::make_shared<const sim::Picture>(picture)};
  seen.fields.set("hp", std::int64_t{rng.below(9)});
  seen.add(1, "player", {static_cast<int>(rng.below(9))}, {1, 1}).attributes.set("hurt", true);
  if (rng.below(5) == 0) seen.picture = nullptr;
  if (rng.below(2) == 0) recording.add_frame({seen});
  if (rng.below(2) == 0) recording.add_reading("seen", seen);
}

// Each recording forks from an earlier one.
EvidenceSet forks(int count) {
  sim::Setup setup = own_game().setup(7);
  setup.settings.set("keys", "wasd");
  setup.level = sim::Level{"title", "text"};
  sim::Rng rng(3);
  std::vector<Recording> recordings{{own_game(), setup}};
  for (int i = 0; i < 300; ++i) extend(recordings.front(), rng);
  for (int i = 0; i < count; ++i) {
    Recording fork = recordings[rng.below(i + 1)];
    for (int step = 0; step < 3; ++step) extend(fork, rng);
    recordings.push_back(fork);
  }
  Evidence first{recordings, "A locked door."};
  first.facts.set("loads", true);
  return {{{"first", first}, {"second", {{recordings.back(), {own_game(), setup}}}}}};
}

TEST(EvidencePack, GivesBackAFinding) {
  Finding given{
      Finding::Outcome::fail, "No.", {}, Moment{2, 7}, {"a", "a"}, Grounds::shipped_image, {"hp"},
      TickSpan{3, -1}};
  given.measured.set("line", 4);
  const auto parts = [](const Finding& one) {
    const Moment at = one.moment.value_or(Moment{9, 9});
    const TickSpan span = one.span.value_or(TickSpan{9, 9});
    return std::tuple(one.outcome, one.message, one.measured, at.recording, at.tick, one.notes,
                      one.grounds, one.rests_on, span.from, span.to);
  };
  for (const Finding& finding : {given, Finding{}}) {
    const EvidenceSet back = unpack_evidence(pack_evidence({{{"a", {.finding = finding}}}}));
    EXPECT_TRUE(parts(back.by_check.at("a").finding.value_or(Finding{.message = "Lost."})) ==
                parts(finding));
  }
}

TEST(EvidencePack, GivesBackWhatJudgesAndReplaysRead) {
  const EvidenceSet given = forks(20);
  const EvidenceSet back = unpack_evidence(pack_evidence(given));
  ASSERT_EQ(back.by_check.size(), 2);
  for (const auto& [check, evidence] : given.by_check) {
    const Evidence& copy = back.by_check.at(check);
    EXPECT_EQ(copy.obstacle, evidence.obstacle);
    EXPECT_EQ(copy.facts, evidence.facts);
    ASSERT_EQ(copy.recordings.size(), evidence.recordings.size());
    for (std::size_t i = 0; i < copy.recordings.size(); ++i) {
      EXPECT_EQ(copy.recordings[i].length(), evidence.recordings[i].length());
      EXPECT_TRUE(observed_replay(copy.recordings[i]) == observed_replay(evidence.recordings[i]));
    }
  }
}

TEST(ReplayEncoder, TakesACopyForTheSameRunButNotAFork) {
  const Recording first = forks(0).by_check.at("first").recordings.front();
  std::vector<Recording> runs(5, first);
  runs[1].add_reading("later", {.tick = first.length()});
  runs[2].add_frame({{.tick = first.length(), .text = "later"}});
  runs[3].add_input({.keys = 1}, 1);
  runs[4].add_input({.keys = 2}, 1);
  ReplayEncoder encoder(false);
  for (const int index : {0, 1, 0, 2, 3, 4, 3, 1, 0}) {
    EXPECT_EQ(encoder.encode(runs[index]).bytes,
              replays::encode_replay(observed_replay(runs[index])));
  }
  const ReplayEncoder::Encoded* kept = &encoder.encode(first);
  encoder.encode(runs[4]);
  EXPECT_EQ(&encoder.encode(runs[0]), kept);
}

TEST(EvidencePack, SharedHistoryIsWrittenOnce) {
  EXPECT_LT(pack_evidence(forks(100)).size(), 3 * pack_evidence(forks(0)).size());
}

}  // namespace
}  // namespace grading
