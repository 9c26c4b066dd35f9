#include <gtest/gtest.h>
#include <webp/demux.h>

#include "io/tests/decode_png.hpp"
#include "io/tests/temporary_folder.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"
#include "viewer/export/export.hpp"
#include "viewer/screens/live_screen.hpp"
#include "viewer/screens/picker_screen.hpp"
#include "viewer/screens/play_layout.hpp"
#include "viewer/screens/replay_screen.hpp"
#include "viewer/tests/runs.hpp"

namespace viewer {
namespace {

using Kind = Event::Kind;
using replays::Replay;
using replays::Session;

class ViewerApp : public testing::Test {
 protected:
  Host host() {
    return {[](const sim::GameInfo& game) { return new_session(game, keyboard_setup(game, 1)); },
            [](const Replay& replay, sim::Tick tick) {
              return Session::take_over(sim::find_game(replay.game), replay, tick);
            },
            [this](const Session& session) {
              kept.push_back(session.replay());
              return std::string();
            }};
  }
  void play(std::string_view game) { app.open<LiveScreen>(host().start(sim::find_game(game))); }
  std::string save(std::string_view name, const Replay& replay) const {
    return folder.write(name, replays::encode_replay(replay));
  }
  std::string save(std::string_view game, int ms = 3000) const {
    return save(game, record(sim::find_game(game), ms));
  }
  Viewing& watch(std::vector<Showing> queue) {
    return app.open<ReplayScreen>(std::move(queue)).viewing();
  }
  void tap(std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
      app.handle({Kind::press, key});
      app.handle({Kind::release, key});
    }
  }
  void mouse(Kind kind, Vec at) { app.handle({.kind = kind, .at = at}); }
  Bitmap screen(sim::Point size = {1280, 720}) {
    Bitmap bitmap(size.x, size.y);
    app.draw(bitmap);
    return bitmap;
  }
  bool title_has(std::string_view text) const { return app.title().find(text) != text.npos; }

  io::TemporaryFolder folder;
  std::vector<Replay> kept;
  App app{host()};
};

TEST_F(ViewerApp, ThePickerStartsGamesAndEachIsKept) {
  app.open<PickerScreen>();
  tap({"down", "right", "enter"});
  app.advance(50);
  tap({"f4"});
  screen();
  mouse(Kind::mouse_down, {480, 250});
  app.advance(50);
  app.quit();
  ASSERT_EQ(kept.size(), 2U);
  EXPECT_EQ(kept[0].game, "mario");
  EXPECT_EQ(kept[1].game, "pairs");
}

TEST_F(ViewerApp, AClickLandsOnTheSameSpotOfTheGameAtAnySize) {
  play("pairs");
  for (const sim::Point size : {sim::Point{1280, 720}, {2560, 1440}, {1920, 1080}}) {
    screen(size);
    const Rect place = game_place({0, 0, 1280, 720}, sim::find_game("pairs"));
    mouse(Kind::mouse_down, place.at(150.5F / 800, 140.5F / 600) * (size.y / 720.0F));
    mouse(Kind::mouse_down, {2, 2});  // Beside the game.
  }
  app.quit();
  ASSERT_EQ(kept.at(0).inputs.changes().size(), 3U);
  for (const sim::InputChange& change : kept[0].inputs.changes()) {
    EXPECT_EQ(change.input.click, (sim::Point{150, 140}));
  }
}

TEST_F(ViewerApp, AGameStopsAndLetsGoOfItsKeysWhileItIsCovered) {
  play("mario");
  app.handle({Kind::press, "d"});
  app.advance(50);
  const Bitmap bare = screen();
  tap({"f1"});
  EXPECT_FALSE(screen() == bare);
  app.advance(50);
  tap({"x"});
  app.advance(50);
  tap({"f2"});
  app.advance(50);
  tap({"f3"});
  EXPECT_TRUE(title_has("This game so far"));
  app.advance(50);
  app.quit();
  EXPECT_EQ(kept.at(0).length(), 11);
  EXPECT_NE(kept[0].inputs.at(4).keys, 0U);
  EXPECT_EQ(kept[0].inputs.at(5).keys, 0U);
}

TEST_F(ViewerApp, KeysStepAndTheMouseScrubs) {
  const Transport& transport = watch({{save("bomberman"), 100}}).transport;
  tap({"right", "right", "left", ".", ",", ","});
  EXPECT_EQ(transport.tick(), 100);
  app.handle({.kind = Kind::repeat, .text = "right", .shift = true});
  EXPECT_EQ(transport.tick(), 200);
  tap({"m", "up", "space"});
  app.advance(100);
  EXPECT_EQ(transport.tick(), 120);

  screen();
  mouse(Kind::mouse_down, {672, 705});
  EXPECT_EQ(transport.tick(), 150);
  mouse(Kind::mouse_move, {5000, 100});
  EXPECT_EQ(transport.tick(), 300);
  mouse(Kind::mouse_up, {5000, 100});
  mouse(Kind::mouse_move, {672, 705});
  EXPECT_EQ(transport.tick(), 300);
  tap({"=", "="});
  mouse(Kind::mouse_down, {80, 705});
  EXPECT_EQ(transport.tick(), 225);
}

TEST_F(ViewerApp, TheQueuePassesOverADamagedFileAndTakesADroppedOne) {
  watch({{save("pairs")}, {folder.write("bad", "text")}, {save("wheel")}});
  const Bitmap before = screen();
  tap({"n"});
  EXPECT_TRUE(title_has("/pairs"));
  EXPECT_FALSE(screen() == before);
  tap({"n", "n"});
  EXPECT_TRUE(title_has("/wheel"));
  app.handle({Kind::drop, save("typing")});
  EXPECT_TRUE(title_has("/typing"));
  tap({"p", "p"});
  EXPECT_TRUE(title_has("/pairs"));
}

TEST_F(ViewerApp, AReplayThatIsDroppedOnAGameLeavesItWaiting) {
  play("mario");
  app.advance(50);
  app.handle({Kind::drop, folder / "missing"});
  EXPECT_TRUE(title_has("Mario"));
  app.handle({Kind::drop, save("wheel")});
  EXPECT_TRUE(title_has("/wheel"));
  tap({"escape"});
  EXPECT_TRUE(title_has("Mario, 0:00, paused"));
}

TEST_F(ViewerApp, TakingOverKeepsThePastAndPlaysOn) {
  const Replay original = watch({{save("mario"), 200}}).reel().replay();
  tap({"t", "f4", "t"});
  app.advance(100);
  EXPECT_TRUE(title_has("paused"));
  app.handle({Kind::press, "a"});
  app.advance(100);
  tap({"f4"});
  EXPECT_TRUE(title_has("tick 200"));
  ASSERT_EQ(kept.size(), 1U);
  EXPECT_EQ(kept[0].length(), 210);
  EXPECT_EQ(kept[0].inputs.at(200).keys, sim::find_game("mario").key("a"));
  EXPECT_TRUE(replays::Playback(kept[0]).at(200) == replays::Playback(original).at(200));
  EXPECT_EQ(replays::verify(kept[0]), std::nullopt);
}

TEST_F(ViewerApp, AnyReplayDrawsAtAnySizeAfterAnyKey) {
  Replay odd{.game = "ninth", .tick_ms = 60'000};
  odd.markers = {{9, std::string(100'000, 'x')}, {0, "\xFF\n李"}, {0, ""}};
  for (const Showing& showing :
       {Showing{save("odd", odd)}, {save("nano", 500), 0, save("rpg")}, {save("geometry")}}) {
    watch({showing});
    for (const char* key : {"end", "t", "f4", "tab", "pagedown", "v", "o", "=", "tab", "v", "]",
                            "r", "d", "-", "pageup", "tab", "i", "f1"}) {
      tap({key});
      for (const sim::Point size : {sim::Point{720, 405}, {1, 1}, {900, 30}}) {
        const Bitmap bitmap = screen(size);
        EXPECT_GE(std::ranges::min(bitmap.pixels), opaque_alpha);
      }
    }
    tap({"x"});
    app.quit();
  }
}

struct Clip {
  sim::Picture last;
  int ms = 0;
  std::uint32_t frames = 0;
};

Clip decode_webp(const std::string& bytes) {
  const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  WebPAnimDecoder* decoder = WebPAnimDecoderNew(&data, nullptr);
  WebPAnimInfo info{};
  if (!WebPAnimDecoderGetInfo(decoder, &info)) throw std::runtime_error("not a WebP");
  Clip clip{{static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height)}};
  for (std::uint8_t* rgba = nullptr; WebPAnimDecoderGetNext(decoder, &rgba, &clip.ms);) {
    ++clip.frames;
    clip.last.pixels.clear();
    for (int i = 0; i < clip.last.width * clip.last.height; ++i, rgba += 4) {
      clip.last.pixels.push_back(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
    }
  }
  WebPAnimDecoderDelete(decoder);
  return clip;
}

TEST_F(ViewerApp, AClipPlaysItsRangeInRealTimeAndEndsOnThePictureOfItsLastTick) {
  const std::string path = save("mario");
  const sim::Point size{280, 124};
  export_viewing(Viewing::open({path}), {folder / "a.webp", 100, 200, size});
  export_viewing(Viewing::open({path, 200}), {.path = folder / "a.PNG", .size = size});
  const Clip clip = decode_webp(folder.read("a.webp"));
  EXPECT_EQ(clip.frames, 26U);
  EXPECT_EQ(clip.ms, 2000);
  EXPECT_TRUE(clip.last == io::decode_png(folder.read("a.PNG")));
  EXPECT_THROW(export_viewing(Viewing::open({path}), {folder / "b.webp", 200, 100}),
               sim::InputError);
}

TEST_F(ViewerApp, AClipWithNoRangeShowsTheMomentOrTheFirstHalfMinute) {
  const std::string path = save("wheel", 40'000);
  const Export request{.path = folder / "a.webp", .size = sim::Point{32, 24}};
  EXPECT_EQ(export_viewing(Viewing::open({path, 1000}), request), std::nullopt);
  EXPECT_EQ(decode_webp(folder.read("a.webp")).ms, 5000);
  EXPECT_EQ(export_viewing(Viewing::open({path}), request),
            "the clip stops at tick 3000 of 4000; for more, give --to");
}

}  // namespace
}  // namespace viewer
