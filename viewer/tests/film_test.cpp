#include "viewer/export/film.hpp"

#include <gmock/gmock.h>
#include <kj/encoding.h>
#include <webp/decode.h>

#include <nlohmann/json.hpp>

#include "viewer/export/still.hpp"
#include "viewer/tests/runs.hpp"

namespace viewer {
namespace {

// As the player does: each image over those before it.
void draw_over(Bitmap& screen, const nlohmann::json& frame) {
  const std::string base64 = frame["image"];
  const auto webp = kj::decodeBase64(kj::arrayPtr(base64.data(), base64.size()));
  sim::Point size;
  ASSERT_TRUE(WebPGetInfo(webp.begin(), webp.size(), &size.x, &size.y));
  Bitmap image(size.x, size.y);
  ASSERT_TRUE(WebPDecodeBGRAInto(webp.begin(), webp.size(),
                                 reinterpret_cast<std::uint8_t*>(image.pixels.data()),
                                 image.bytes(), image.width * 4));
  const sim::Point corner{frame["x"], frame["y"]};
  ASSERT_TRUE(corner.x + size.x <= screen.width && corner.y + size.y <= screen.height);
  for (int y = 0; y < size.y; ++y) {
    blend_row(screen.row(corner.y + y) + corner.x, image.row(y), size.x);
  }
}

double mean_green_difference(const Bitmap& left, const Bitmap& right) {
  double sum = 0;
  for (std::size_t i = 0; i < left.pixels.size(); ++i) {
    sum += std::abs(static_cast<int>(left.pixels[i] >> 8 & 0xFF) -
                    static_cast<int>(right.pixels[i] >> 8 & 0xFF));
  }
  return sum / static_cast<double>(left.pixels.size());
}

class EveryFilm : public testing::TestWithParam<const sim::GameInfo*> {};

INSTANTIATE_TEST_SUITE_P(Viewer, EveryFilm, testing::ValuesIn(sim::all_games()),
                         [](const auto& test) { return std::string(test.param->name); });

TEST_P(EveryFilm, ShowsWhatThePainterDrawsAtEachOfItsTicks) {
  Reel reel("run", record(*GetParam(), 5000));
  const sim::Tick moment = reel.replay().length() / 2;
  const auto film = nlohmann::json::parse(film_of(reel, moment, {.most_frames = 20, .width = 320}));
  EXPECT_EQ(film["moment"], moment);
  EXPECT_THAT(film["frames"].size(), testing::AllOf(testing::Ge(2), testing::Le(20)));
  const sim::Point size{film["pixels"][0], film["pixels"][1]};
  Bitmap screen(size.x, size.y);
  for (const auto& frame : film["frames"]) {
    if (frame.contains("rows")) continue;
    draw_over(screen, frame);
    Frame painted = reel.frame(frame["tick"]);
    painted.click.reset();
    EXPECT_LT(mean_green_difference(screen, still_of(painted, size)), 5) << frame["tick"];
  }
}

TEST(Film, PacksOnlyTheBoxThatChanged) {
  const sim::GameInfo& game = sim::find_game("pairs");
  replays::Replay replay = replays::blank_replay(game, game.setup(1));
  sim::Picture picture{80, 60, std::vector<sim::Colour>(80 * 60, 0x204060)};
  replay.observations.append({.tick = 0, .picture = std::make_shared<sim::Picture>(picture)});
  picture.pixels[30 * 80 + 50] = 0xFFFFFF;
  replay.observations.append({.tick = 100, .picture = std::make_shared<sim::Picture>(picture)});
  Reel reel("run", replay);
  const auto film = nlohmann::json::parse(film_of(reel, {}, {.width = 320}));
  ASSERT_EQ(film["frames"].size(), 2);
  EXPECT_EQ(film["frames"][1]["x"], 4 * 50);
  const sim::Point size{film["pixels"][0], film["pixels"][1]};
  Bitmap screen(size.x, size.y);
  for (const auto& frame : film["frames"]) draw_over(screen, frame);
  EXPECT_TRUE(screen == still_of(reel.frame(100), size));
}

TEST(Film, OfALongRunHasItsEndsAndIsSmoothAtTheMoment) {
  const sim::GameInfo& game = sim::find_game("mario");
  replays::Playback playback(record(game, 60'000));
  const sim::Tick moment = game.ticks_in(40'010);
  const std::vector<sim::Tick> ticks = ticks_to_film(playback, moment, 150);
  EXPECT_THAT(ticks.size(), testing::AllOf(testing::Gt(100), testing::Le(150)));
  EXPECT_THAT(ticks, testing::IsSupersetOf({sim::Tick{0}, moment, playback.length()}));
  EXPECT_GE(
      std::ranges::count_if(
          ticks, [&](sim::Tick tick) { return std::abs(tick - moment) * game.tick_ms < 500; }),
      20);
}

TEST(Film, OfATerminalKeepsEachRowOnceAndEveryChange) {
  const sim::GameInfo& game = sim::find_game("rpg");
  replays::Replay replay = replays::blank_replay(game, game.setup(1));
  replay.observations.append({.tick = 0, .text = "HP 9\n"});
  replay.observations.append({.tick = 700, .text = "HP 9\n\x1b[31mHP\t4\n"});
  Reel reel("run", replay);
  const auto film = nlohmann::json::parse(film_of(reel, {}, {}));
  EXPECT_EQ(film["frames"].dump(), R"([{"rows":[0],"tick":0},{"rows":[0,1],"tick":700}])");
  EXPECT_EQ(film["rows"][1]["text"], "HP      4");
}

TEST(LastInput, IsTheOneThatTheVerdictIsPlacedOnUnlessTheGameChangedJustThen) {
  const sim::GameInfo& game = sim::find_game("mario");
  replays::Session session(game, game.setup(1));
  for (const sim::KeySet keys : {1, 0, 2, 0, 1}) session.advance({.keys = keys}, 10);
  replays::Replay replay = replays::blank_replay(game, game.setup(1));
  replay.inputs = session.replay().inputs;
  replay.observations.append({.tick = 0, .text = "still"});
  replay.observations.append({.tick = 40, .text = "changed"});
  Reel reel("run", replay);
  EXPECT_EQ(reel.last_input(20).value().label, "key d");
  EXPECT_EQ(reel.last_input(40).value().label, "key d, then key a");
}

TEST(LastInput, IsTheLatestToBeginUnlessThatEndedLongAgo) {
  const sim::GameInfo& game = sim::find_game("pairs");
  replays::Session session(game, game.setup(1));
  session.advance({}, 3);
  session.advance({.click = sim::Point{120, 90}}, 1);
  session.advance({}, game.ticks_in(6000));
  Reel reel("run", session.replay());
  EXPECT_FALSE(reel.last_input(2));
  EXPECT_TRUE(reel.last_input(3));
  const auto click = reel.last_input(game.ticks_in(2000));
  ASSERT_TRUE(click);
  EXPECT_EQ(click->tick, 3);
  EXPECT_FALSE(reel.last_input(game.ticks_in(6000)));

  // Its ring is around the place that was clicked.
  const Frame frame = reel.frame(game.ticks_in(2000));
  Bitmap still = still_of(frame, still_size_of(frame, game.size.x));
  mark_input(still, frame, *click);
  int amber = 0;
  for (int x = 100; x < 140; ++x) amber += still.row(90)[x] == 0xFFFFCE45;
  EXPECT_GE(amber, 4);

  const sim::GameInfo& mario = sim::find_game("mario");
  replays::Session walk(mario, mario.setup(1));
  walk.advance({.keys = sim::key_bit(0)}, mario.ticks_in(7000));
  EXPECT_EQ(Reel("run", walk.replay()).last_input(mario.ticks_in(7000)).value().label,
            "key " + std::string(mario.keys[0]));
}

}  // namespace
}  // namespace viewer
