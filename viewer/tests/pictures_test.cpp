#include <gtest/gtest.h>

#include <limits>
#include <map>

#include "replays/replay_file.hpp"
#include "sim/core/rng.hpp"
#include "viewer/draw/shrink.hpp"
#include "viewer/model/reel.hpp"
#include "viewer/painters/plain.hpp"
#include "viewer/screens/stage.hpp"
#include "viewer/tests/runs.hpp"

namespace viewer {
namespace {

Bitmap picture_of(const Frame& frame, sim::Point size = {320, 180}) {
  Bitmap bitmap(size.x, size.y, opaque_alpha);
  draw_frame(Canvas(bitmap), {0, 0, size.x, size.y}, frame);
  return bitmap;
}

class EveryPainter : public testing::TestWithParam<const sim::GameInfo*> {};

INSTANTIATE_TEST_SUITE_P(Viewer, EveryPainter, testing::ValuesIn(sim::all_games()),
                         [](const auto& test) { return std::string(test.param->name); });

TEST_P(EveryPainter, SeekingGivesThePictureThatPlayingGave) {
  const sim::GameInfo& game = *GetParam();
  EXPECT_NE(&painter_of(game.name), &paint_plain);
  // An observed replay has a sample at each of these ticks.
  const sim::Tick interval = game.ticks_in(260);
  std::map<sim::Tick, Bitmap> played;
  const replays::Replay replay = record(game, 8000, [&](const replays::Session& session) {
    const sim::Tick tick = session.game().tick();
    if (tick % interval != 0) return;
    const sim::KeySet held = session.replay().inputs.at(tick - 1).keys;
    played[tick] = picture_of(
        {.game = game.name,
         .seen = session.game().observe(),
         .context = {{game.size.x, game.size.y}, tick * game.tick_ms, names_of(held, game.keys)}});
  });
  EXPECT_FALSE(played.begin()->second == played.rbegin()->second);

  Reel reel("run", replays::decode_replay(replays::encode_replay(replay), "run"));
  sim::Rng rng(1);
  for (std::size_t i = 0; i < 2 * played.size(); ++i) {
    const sim::Tick tick = interval * rng.below(static_cast<int>(played.size()));
    Frame frame = reel.frame(tick);
    frame.click.reset();
    EXPECT_TRUE(picture_of(frame) == played.at(tick)) << "at tick " << tick;
  }
}

TEST(Stage, SaysWhenAStudentsGameIsPlaygradesOwnDrawing) {
  const Frame ours{.game = "wheel", .context = {{800, 600}}};
  Frame theirs = ours;
  theirs.is_students_program = true;
  EXPECT_FALSE(picture_of(theirs) == picture_of(ours));
}

int absurd_number(sim::Rng& rng) {
  constexpr int most = std::numeric_limits<int>::max();
  constexpr std::array numbers{0, -1, 1, 100'000, -100'000, most, -most - 1};
  return numbers[rng.below(numbers.size())];
}

void spoil(sim::Fields& fields, sim::Rng& rng) {
  const std::array<sim::Value, 7> values{std::numeric_limits<std::int64_t>::max(),
                                         std::numeric_limits<std::int64_t>::min(),
                                         std::int64_t{absurd_number(rng)},
                                         true,
                                         std::string(),
                                         std::string(5000, 'W'),
                                         std::string("\xFF\n{}%s李")};
  sim::Fields spoilt;
  for (const auto& [name, value] : fields) {
    if (rng.percent(10)) continue;
    spoilt.set(name, rng.percent(25) ? values[rng.below(values.size())] : value);
  }
  fields = spoilt;
}

TEST_P(EveryPainter, SurvivesAbsurdObservationsAndStaysInItsArea) {
  Reel reel("run", record(*GetParam(), 8000));
  constexpr Pixel untouched = 0xFF123456;
  constexpr Rect area(20, 20, 240, 135);
  sim::Rng rng(1);
  for (int round = 0; round < 120; ++round) {
    Frame frame = reel.frame(rng.below(static_cast<int>(reel.replay().length())));
    sim::Observation& seen = frame.seen;
    seen.status = static_cast<sim::Status>(rng.below(4));
    spoil(seen.fields, rng);
    std::erase_if(seen.entities, [&](const sim::Entity&) { return rng.percent(10); });
    for (sim::Entity& entity : seen.entities) {
      spoil(entity.attributes, rng);
      for (int* number : {&entity.id, &entity.position.x, &entity.position.y, &entity.position.z,
                          &entity.size.x, &entity.size.y, &entity.size.z}) {
        if (rng.percent(10)) *number = absurd_number(rng);
      }
    }
    if (round == 0) seen = {};
    if (round == 1) seen.picture = std::make_shared<sim::Picture>();

    Bitmap bitmap(280, 175, untouched);
    draw_frame(Canvas(bitmap), area, frame);
    ASSERT_NE(bitmap.row(87)[140], untouched) << "in round " << round;
    Canvas(bitmap).rect(area, rgb(untouched));
    ASSERT_TRUE(bitmap == Bitmap(280, 175, untouched)) << "in round " << round;
  }
}

sim::Picture chequers(int width, int height, sim::Colour first, sim::Colour second) {
  sim::Picture picture{width, height};
  for (int i = 0; i < width * height; ++i) {
    picture.pixels.push_back((i % width + i / width) % 2 == 0 ? first : second);
  }
  return picture;
}

TEST(NanoPainter, EveryPixelOfTheLcdIsAnEqualSquare) {
  Frame frame{.game = "nano", .context = {{160, 80}}};
  frame.seen.picture = std::make_shared<sim::Picture>(chequers(160, 80, 0xFE0001, 0x01FE00));
  for (const auto& [size, zoom] : {std::pair{sim::Point{1280, 720}, 6}, {{937, 451}, 4}}) {
    const Bitmap bitmap = picture_of(frame, size);
    const auto corner = std::ranges::find(bitmap.pixels, 0xFFFE0001) - bitmap.pixels.begin();
    int wrong = 0;
    for (int y = 0; y < 80 * zoom; ++y) {
      for (int x = 0; x < 160 * zoom; ++x) {
        wrong += bitmap.pixels.at(corner + y * size.x + x) !=
                 (frame.seen.picture->at(x / zoom, y / zoom) | opaque_alpha);
      }
    }
    EXPECT_EQ(wrong, 0) << "at a width of " << size.x;
  }
}

TEST(NanoPainter, EachButtonAndEachTroubleLooksDifferent) {
  const Frame idle{.game = "nano", .context = {{160, 80}}};
  std::vector<Frame> frames{idle};
  for (const std::string_view key : sim::find_game("nano").keys) {
    frames.emplace_back(idle).context.held = {key};
  }
  for (const char* field : {"fault", "unemulated", "warning", "screen", "led"}) {
    frames.emplace_back(idle).seen.fields.set(field, std::string("red"));
  }
  std::vector<Bitmap> pictures;
  for (const Frame& frame : frames) {
    const Bitmap picture = picture_of(frame);
    EXPECT_EQ(std::ranges::count(pictures, picture), 0) << "frame " << pictures.size();
    pictures.push_back(picture);
  }
}

TEST(Stage, AStudentsPictureShowsAsItWas) {
  Frame frame{.game = "pairs", .is_students_program = true, .context = {{800, 600}}};
  const sim::Picture recorded = chequers(320, 180, 0x000000, 0xFEFEFE);
  frame.seen.picture = std::make_shared<sim::Picture>(recorded);
  EXPECT_TRUE(picture_of(frame).picture() == recorded);
  EXPECT_TRUE(picture_of(frame, {160, 90}) == Bitmap(160, 90, 0xFF7F7F7F));
}

TEST(Stage, AStudentsTextShowsAsOnATerminal) {
  const auto terminal = [](const std::string& text) {
    return picture_of({"rpg", true, {.text = text}, {{960, 540}}}, {640, 360});
  };
  EXPECT_FALSE(terminal("HP 10") == terminal("HP 11"));
  EXPECT_FALSE(terminal("李") == terminal("王"));
  EXPECT_TRUE(terminal("\x1b[1;31mHP\x1b[0m\t10\x1b[") == terminal("HP      10"));
  EXPECT_TRUE(terminal("gone" + std::string(50, '\n') + "x") ==
              terminal(std::string(39, '\n') + "x"));
}

TEST(Shrinking, GivesEachPixelTheMeanOfThoseThatItCovers) {
  const sim::Picture row{3, 1, {0x0A00FF, 0x1401FF, 0x1F00FD}};
  EXPECT_THAT(shrunk(row, 2, 1).pixels, testing::ElementsAre(0x0F00FF, 0x1900FE));
  EXPECT_THAT(shrunk(row, 1, 1).pixels, testing::ElementsAre(0x1400FE));
  const sim::Picture blank{400, 300, std::vector<sim::Colour>(400 * 300, 0xFFFFFF)};
  for (const int side : {1, 7, 299}) {
    EXPECT_THAT(shrunk(blank, side, side).pixels, testing::Each(0xFFFFFF)) << side;
  }
}

}  // namespace
}  // namespace viewer
