#include <gmock/gmock.h>

#include "io/bytes.hpp"
#include "io/compression.hpp"
#include "replays/difference.hpp"
#include "replays/limits.hpp"
#include "replays/replay_file.hpp"
#include "replays/session.hpp"
#include "replays/tests/toy_game.hpp"

namespace replays {
namespace {

using namespace toy_keys;
using sim::Observation;
using sim::Tick;
using testing::HasSubstr;

auto refused(const std::string& cause) {
  return testing::ThrowsMessage<sim::InputError>(HasSubstr(cause));
}

Session toy_session(Session::DataSource source = {}) {
  return {toy_game(), toy_game().setup(7), std::move(source)};
}

const sim::GameInfo& observed_toy() {
  static const sim::GameInfo info = [] {
    sim::GameInfo copy = toy_game();
    copy.takes_firmware = true;
    copy.tick_ms = 1;
    return copy;
  }();
  return info;
}

Replay eventful_replay(const sim::GameInfo& game) {
  sim::Setup setup = game.setup(UINT64_MAX);
  setup.settings.set("gain", -3);
  setup.level = {"Zoë", std::string("#\0#\n", 4)};
  Session session(game, setup);
  session.advance(add, 30);
  session.mark("before \xFF the click");
  session.advance({.keys = 1, .click = sim::Point{-4, 900}, .text = "李"}, 5);
  session.advance({.data = std::string("\0\1", 2)}, 300);
  session.advance(win, 1);
  return session.replay();
}

TEST(ReplayFile, BothKindsComeBackEqualAndEncodeToTheSameBytes) {
  for (const sim::GameInfo* game : {&toy_game(), &observed_toy()}) {
    const Replay replay = eventful_replay(*game);
    const Replay again = decode_replay(encode_replay(replay), "a");
    EXPECT_TRUE(again == replay);
    EXPECT_EQ(again.is_simulated(), game == &toy_game());
    EXPECT_EQ(again.status, sim::Status::won);
    EXPECT_EQ(encode_replay(again), encode_replay(eventful_replay(*game)));
    EXPECT_EQ(verify(again, game), std::nullopt);
  }
}

TEST(ReplayFile, EveryTruncationAndEveryFlippedBitIsCaught) {
  for (const sim::GameInfo* game : {&toy_game(), &observed_toy()}) {
    std::string bytes = encode_replay(eventful_replay(*game));
    for (std::size_t size = 1; size < bytes.size(); ++size) {
      ASSERT_THAT([&] { decode_replay(bytes.substr(0, size), "a"); },
                  refused("a: the replay is truncated"));
    }
    for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
      bytes[bit / 8] ^= 1 << bit % 8;
      ASSERT_THAT([&] { decode_replay(bytes, "a"); }, refused("damaged")) << bit;
      bytes[bit / 8] ^= 1 << bit % 8;
    }
    EXPECT_THROW(decode_replay(bytes + '\n', "a"), DamagedReplay);
  }
}

TEST(ReplayFile, OtherFilesAndNewerVersionsAreNamedAsSuch) {
  EXPECT_THAT([] { decode_replay("", "a"); }, refused("a: not a replay: it is empty"));
  EXPECT_THAT([] { decode_replay("tap right\n", "a"); }, refused("a: not a Playgrade replay"));
  EXPECT_THAT([] { decode_replay(wrap("?", 2), "a"); }, refused("a: made by a newer Playgrade"));
  Replay replay = eventful_replay(toy_game());
  replay.rules_version = 2;
  EXPECT_THAT([&] { verify(replay, &toy_game()); }, refused("version 2 of the rules of toy"));
}

TEST(ReplayFile, ASmallFileCannotUnpackToAHugeOne) {
  const std::string bomb = io::compress(std::string(limits::unpacked_bytes + (1 << 20), '\0'), 1);
  EXPECT_THAT([&] { decode_replay(wrap(bomb), "a"); }, refused("more than the limit"));
  Replay replay = blank_replay(toy_game(), toy_game().setup());
  replay.observations = ObservationTrack({{0, 0, bomb}});
  EXPECT_THAT(verify(replay), testing::Optional(HasSubstr("more than the limit")));
}

TEST(ReplayFile, ARunThatCouldNotBeReadBackIsNotWritten) {
  Replay replay = blank_replay(toy_game(), toy_game().setup());
  replay.inputs.append({}, limits::ticks);
  EXPECT_EQ(decode_replay(encode_replay(replay), "a").length(), limits::ticks);
  replay.inputs.append({});
  EXPECT_THAT([&] { encode_replay(replay); }, refused("it lasts more than"));
}

std::string mutated(std::string bytes, sim::Rng& rng) {
  for (int i = rng.between(1, 3); i > 0; --i) {
    bytes[rng.below(static_cast<int>(bytes.size()))] = static_cast<char>(rng.next());
  }
  return bytes;
}

TEST(ReplayFile, NonsenseUnderAGoodChecksumIsOnlyEverAnInputError) {
  sim::Rng rng(1);
  const std::string file = encode_replay(eventful_replay(toy_game()));
  const std::string message = io::decompress(unwrap(file, "a"), 1 << 20);
  int refusals = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    try {
      verify(decode_replay(wrap(io::compress(mutated(message, rng), 1)), "a"), &toy_game());
    } catch (const sim::InputError&) {
      ++refusals;
    }
  }
  EXPECT_GT(refusals, 100);
}

sim::Value random_value(sim::Rng& rng) {
  switch (rng.below(5)) {
    case 0:
      return rng.percent(50);
    case 1:
      return std::string(rng.below(4), 'a') + std::string(rng.below(4), '\0');
    case 2:
      return rng.percent(50) ? INT64_MIN : INT64_MAX;
    default:
      return rng.between(-9, 9);
  }
}

void change_fields(sim::Fields& fields, sim::Rng& rng) {
  if (rng.percent(10)) fields = {};
  fields.set(std::string(1, static_cast<char>('a' + rng.below(5))), random_value(rng));
}

void change_picture(Observation& seen, sim::Rng& rng) {
  sim::Picture picture = seen.picture ? *seen.picture : sim::Picture();
  if (!seen.picture || rng.percent(10)) {
    picture = {rng.below(9), rng.below(9)};
    picture.pixels.resize(static_cast<std::size_t>(picture.width) * picture.height);
  }
  for (sim::Colour& pixel : picture.pixels)
    pixel = rng.percent(30) ? rng.below(2) * 0xFF80FE : pixel;
  seen.picture = rng.percent(10) ? nullptr : std::make_shared<sim::Picture>(picture);
}

void change_something(Observation& seen, sim::Rng& rng) {
  auto& entities = seen.entities;
  if (rng.percent(50)) change_fields(seen.fields, rng);
  if (rng.percent(30)) seen.add(rng.below(9), rng.percent(50) ? "box" : "", {}, {1, 1});
  if (rng.percent(10)) rng.shuffle(entities);
  if (!entities.empty()) {
    const auto entity = entities.begin() + rng.below(static_cast<int>(entities.size()));
    if (rng.percent(50)) entity->position = {rng.below(3), INT32_MIN, static_cast<int>(rng.next())};
    if (rng.percent(50)) change_fields(entity->attributes, rng);
    if (rng.percent(35)) entities.erase(entity);
  }
  if (rng.percent(30)) change_picture(seen, rng);
  if (rng.percent(30)) seen.text = seen.text.substr(seen.text.size() / 3) + "hp 3\n";
  if (rng.percent(5)) seen.status = static_cast<sim::Status>(rng.below(4));
}

std::vector<Observation> random_samples(int count) {
  sim::Rng rng(3);
  std::vector<Observation> samples;
  Observation seen;
  while (count-- > 0) {
    seen.tick += rng.between(2, 5);
    change_something(seen, rng);
    samples.push_back(seen);
  }
  return samples;
}

TEST(ObservationTrack, GivesTheLatestSampleAtOrBeforeAnyTick) {
  std::vector<Observation> samples = random_samples(3000);
  ObservationTrack track;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (i % 1000 == 500) samples[i].text.assign(600'000, 'x');  // Enough to fill a chunk.
    track.append(samples[i]);
  }
  ASSERT_GT(track.chunks().size(), 2);
  EXPECT_TRUE(track.at(1) == Observation());

  for (const ObservationTrack& each : {track, ObservationTrack(track.chunks())}) {
    TrackReader reader(each);
    for (const Observation& sample : samples) {
      ASSERT_EQ(reader.next_sample(sample.tick - 1), sample.tick);
      ASSERT_TRUE(reader.at(sample.tick) == sample) << sample.tick;
    }
    EXPECT_EQ(reader.next_sample(samples.back().tick), std::nullopt);
    sim::Rng rng(4);
    for (int seek = 0; seek < 100; ++seek) {
      const Observation& sample = samples[rng.below(3000)];
      ASSERT_TRUE(reader.at(sample.tick + 1) == sample) << sample.tick;
    }
  }
}

TEST(ObservationTrack, AnObservationPastTheLimitsIsRefusedAndNothingIsLost) {
  ObservationTrack track;
  const std::vector<Observation> samples = random_samples(2);
  track.append(samples[0]);
  Observation crowded = samples[1];
  for (int i = 0; i <= 256; ++i) crowded.fields.set(std::to_string(i), i);
  EXPECT_THAT([&] { track.append(crowded); }, refused("more than 256 fields"));
  track.append(samples[1]);
  for (const Observation& sample : samples) EXPECT_TRUE(track.at(sample.tick) == sample);
}

TEST(ObservationTrack, MalformedChunksAreReportedByVerify) {
  Replay replay;
  for (const Observation& sample : random_samples(40)) replay.observations.append(sample);
  ObservationTrack::Chunk chunk = replay.observations.chunks().at(0);
  const std::string frames = io::decompress(chunk.frames, 1 << 20);
  sim::Rng rng(5);
  int reported = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    chunk.frames = io::compress(mutated(frames, rng), 1);
    replay.observations = ObservationTrack({chunk});
    reported += verify(replay).has_value();
  }
  EXPECT_GT(reported, 500);
}

TEST(Session, TheReplayDoesNotDependOnHowTicksAreDividedOrOnLookingAtIt) {
  for (const sim::GameInfo* game : {&toy_game(), &observed_toy()}) {
    Session whole(*game, game->setup());
    Session pieces(*game, game->setup());
    whole.advance(add, 333);
    for (int i = 0; i < 111; ++i) {
      pieces.advance(add, 3);
      pieces.replay();
    }
    EXPECT_EQ(encode_replay(whole.replay()), encode_replay(pieces.replay()));
  }
}

TEST(Session, SamplesOnThePeriodAtInputChangesAndMarksAndAtTheEnd) {
  Session session(observed_toy(), observed_toy().setup());
  session.advance({}, 25);
  session.advance(add, 2);
  session.mark("here");
  session.advance(add, 16);
  const Replay replay = session.replay();
  TrackReader reader(replay.observations);
  std::vector<Tick> ticks;
  for (auto tick = reader.next_sample(-1); tick; tick = reader.next_sample(*tick)) {
    ticks.push_back(*tick);
  }
  EXPECT_THAT(ticks, testing::ElementsAre(0, 20, 25, 27, 40, 43));
  EXPECT_EQ(Playback(replay).at(39).tick, 39);
}

TEST(Session, CollectsEachRoundAtTheTickWhenItEnds) {
  Session session = toy_session();
  session.advance(add, 4);
  session.advance(win, 2);
  session.advance(lose, 1);
  ASSERT_EQ(session.rounds().size(), 3);
  EXPECT_EQ(session.rounds()[0].tick, 5);
  EXPECT_EQ(session.rounds()[1].fields.number("steps"), 6);
  EXPECT_EQ(session.rounds()[2].status, sim::Status::lost);
}

TEST(Session, AwaitedDataIsSuppliedAndRecordedUnlessTheInputHasItsOwn) {
  Session session = toy_session([](const Observation& seen) { return std::to_string(seen.tick); });
  session.advance(ask, 1);
  session.advance({}, 5);
  EXPECT_EQ(session.replay().inputs.at(1).data, "1");
  session.advance(ask, 1);
  session.advance({.data = "mine"}, 5);
  EXPECT_EQ(session.observe().fields.text("heard"), "mine");
  EXPECT_EQ(verify(session.replay(), &toy_game()), std::nullopt);
}

TEST(Session, TakingOverEqualsHavingPlayedThatWay) {
  Session direct = toy_session();
  direct.advance(win, 1);
  direct.mark("kept");
  Session original = direct;
  original.advance(add, 900);
  original.mark("dropped");
  direct.advance(add, 399);
  Session taken = Session::take_over(toy_game(), original.replay(), 400);
  for (Session* session : {&direct, &taken}) session->advance(lose, 1);
  EXPECT_EQ(encode_replay(taken.replay()), encode_replay(direct.replay()));
  EXPECT_EQ(taken.rounds().size(), 1);
  EXPECT_THAT([] { Session::take_over(toy_game(), eventful_replay(observed_toy()), 1); },
              refused("cannot be taken over"));
}

TEST(Playback, SeekingGivesWhatPlayingGave) {
  Session session = toy_session();
  sim::Rng rng(6);
  std::vector<Observation> seen{session.observe()};
  for (int tick = 0; tick < 2048; ++tick) {
    session.advance(rng.percent(50) ? add : sim::Input(), 1);
    seen.push_back(session.observe());
  }
  Playback playback(session.replay(), &toy_game());
  for (int seek = 0; seek < 500; ++seek) {
    const int tick = rng.between(-50, 2100);
    ASSERT_TRUE(playback.at(tick) == seen[std::clamp(tick, 0, 2048)]) << tick;
  }
  EXPECT_EQ(playback.game_at(2048).hash(), session.game().hash());
}

TEST(Playback, ADesyncNamesItsTick) {
  sim::GameInfo changed = toy_game();
  changed.make = [](const sim::Setup&) { return sim::Game::of(Toy{.glitch_at = 77}); };
  const auto verdict = [&](Tick length) {
    Session session = toy_session();
    session.advance(add, length);
    return verify(session.replay(), &changed).value_or("fine");
  };
  EXPECT_EQ(verdict(76), "fine");
  EXPECT_THAT(verdict(77), testing::MatchesRegex("desync at tick 77: .* at tick 76"));
  EXPECT_THAT(verdict(120), testing::MatchesRegex("desync at tick 77: .* at tick 76"));
  EXPECT_THAT(verdict(200'000), testing::MatchesRegex("desync at tick 512: .* at tick 0"));
}

TEST(Difference, NamesTheFirstTickAndField) {
  Session left = toy_session();
  left.advance(add, 10);
  Session right = left;
  Playback shorter(left.replay(), &toy_game());
  left.advance(add, 5);
  right.advance({}, 5);
  Playback one(left.replay(), &toy_game());
  Playback same = one;
  Playback other(right.replay(), &toy_game());
  EXPECT_EQ(first_difference(one, same), std::nullopt);
  EXPECT_EQ(first_difference(one, other), (Difference{11, "field score", "11", "10"}));
  EXPECT_EQ(first_difference(one, shorter), (Difference{10, "length", "15 ticks", "10 ticks"}));
  EXPECT_THAT(recorded_differences(one.replay(), other.replay()),
              testing::ElementsAre((Difference{10, "input", "add", "none"})));
}

TEST(Difference, NamesAnEntityAPixelOrText) {
  Observation left;
  left.add(3, "box", {1, 2}, {1, 1}).attributes.set("lit", true);
  left.add(4, "wall", {}, {});
  left.picture = std::make_shared<sim::Picture>(sim::Picture{2, 2, {0, 0, 0, 0}});
  const auto after = [&](auto change) {
    Observation right = left;
    change(right);
    const auto difference = first_difference(left, right);
    return difference ? difference->message() : "same";
  };
  EXPECT_EQ(after([](Observation& seen) { std::swap(seen.entities[0], seen.entities[1]); }),
            "same");
  EXPECT_EQ(after([](Observation& seen) { seen.entities[0].position.x = 5; }),
            "entity 3 (box) position differs: (1, 2) vs (5, 2)");
  EXPECT_EQ(after([](Observation& seen) { seen.entities[0].attributes.set("lit", "true"); }),
            "entity 3 (box) lit differs: true vs 'true'");
  EXPECT_EQ(after([](Observation& seen) { seen.add(9, "coin", {}, {}); }),
            "entity 9 (coin) differs: absent vs present");
  EXPECT_EQ(after([](Observation& seen) {
              seen.picture = std::make_shared<sim::Picture>(sim::Picture{2, 2, {0, 0, 255, 0}});
            }),
            "pixel (0, 1) differs: #000000 vs #0000ff");
  EXPECT_EQ(after([](Observation& seen) { seen.text = "a\n"; }), "text differs: '' vs 'a\\n'");
}

}  // namespace
}  // namespace replays
