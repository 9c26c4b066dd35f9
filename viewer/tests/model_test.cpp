#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "io/tests/temporary_folder.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/rng.hpp"
#include "viewer/model/controls.hpp"
#include "viewer/model/live_game.hpp"
#include "viewer/model/viewing.hpp"
#include "viewer/tests/runs.hpp"

namespace viewer {
namespace {

using Kind = Event::Kind;

TEST(InputQueue, KeepsEveryActionInOrderHoweverFastTheyCome) {
  sim::Rng rng(1);
  for (const sim::Tick shortest : {1, 80}) {
    InputQueue queue(shortest);
    std::string sent;
    std::string seen;
    sim::KeySet down = 0;
    sim::KeySet before = 0;
    std::array<sim::Tick, 3> held_for{};
    const auto tick = [&] {
      const sim::Input input = queue.take();
      for (int key = 0; key < 3; ++key) {
        const sim::KeySet bit = sim::key_bit(key);
        if (input.keys & ~before & bit) seen += std::to_string(key);
        if (before & ~input.keys & bit) {
          EXPECT_GE(held_for[key], shortest);
        }
        held_for[key] = input.keys & bit ? held_for[key] + 1 : 0;
      }
      seen += (input.click ? "*" : "") + input.text;
      before = input.keys;
    };
    for (int i = 0; i < 2000; ++i) {
      const int choice = rng.below(6);
      const sim::KeySet bit = sim::key_bit(choice);
      if (choice == 5) {
        tick();
      } else if (choice >= 3) {
        choice == 3 ? queue.click({}) : queue.type("t");
        sent += choice == 3 ? "*" : "t";
      } else if ((down ^= bit) & bit) {
        queue.press(bit);
        sent += std::to_string(choice);
      } else {
        queue.release(bit);
      }
    }
    while (!queue.empty()) tick();
    EXPECT_EQ(seen, sent);
    EXPECT_EQ(before, down);
  }
}

TEST(Controls, EveryKeyOfEveryGameIsOnTheKeyboard) {
  for (const sim::GameInfo* game : sim::all_games()) {
    sim::KeySet reached = 0;
    for (const char* key :
         {"left", "right", "up", "down", "enter", "space", "tab", "escape", "backspace"}) {
      reached |= bound_key(*game, key);
    }
    for (const char key : std::string_view("abcdefghijklmnopqrstuvwxyz0123456789")) {
      reached |= bound_key(*game, std::string(1, key));
    }
    EXPECT_EQ(reached, sim::key_bit(static_cast<int>(game->keys.size())) - 1) << game->name;
  }
}

TEST(LiveGame, SokobanMovesOnceAKeystrokeHoweverLongTheKeyIsDown) {
  const sim::GameInfo& info = sim::find_game("sokoban");
  sim::Setup setup = keyboard_setup(info, 0);
  setup.level = {"Hall", "############\n#@       $.#\n############\n"};
  LiveGame game({info, setup});
  const auto moves_after = [&](Kind kind, const char* key) {
    game.handle({kind, key});
    for (int i = 0; i < 10; ++i) game.advance(100);
    return game.frame().seen.fields.number("moves");
  };
  EXPECT_EQ(moves_after(Kind::press, "right"), 1);
  EXPECT_EQ(moves_after(Kind::repeat, "right"), 2);
  EXPECT_EQ(moves_after(Kind::release, "right"), 2);
  EXPECT_EQ(moves_after(Kind::repeat, "enter"), 2);
  EXPECT_EQ(moves_after(Kind::press, "enter"), 0);
}

TEST(LiveGame, KeepsRealTimeButDoesNotLeapAfterAStall) {
  const sim::GameInfo& info = sim::find_game("mario");
  LiveGame game({info, info.setup()});
  for (int frame = 0; frame < 100; ++frame) game.advance(16);
  EXPECT_EQ(game.session().game().tick(), 160);
  game.advance(60'000);
  EXPECT_EQ(game.session().game().tick(), 170);
}

TEST(Transport, PlaysAtEverySpeedFromATenthTo32) {
  Transport transport(1'000'000, 10);
  for (int i = 0; i < 20; ++i) transport.slower();
  for (const sim::Tick ticks : {10, 25, 50, 100, 200, 400, 800, 1600, 3200, 3200}) {
    transport.play(0, transport.length());
    for (int frame = 0; frame < 50; ++frame) transport.advance(20.001);
    EXPECT_EQ(transport.tick(), ticks);
    transport.faster();
  }
}

TEST(Transport, StopsAtTheEndOfAStretchOrLoopsOverIt) {
  Transport transport(100, 10);
  transport.play(20, 30);
  transport.advance(500);
  EXPECT_EQ(transport.tick(), 30);
  EXPECT_FALSE(transport.playing());

  transport.loops = true;
  transport.play(20, 30);
  transport.advance(500);
  transport.advance(10);
  EXPECT_EQ(transport.tick(), 20);
  EXPECT_TRUE(transport.playing());

  transport.seek(1000);
  EXPECT_EQ(transport.tick(), 100);
  transport.toggle_play();
  EXPECT_EQ(transport.tick(), 0);
}

// Mario stands until `tick`, and then walks.
replays::Replay walk_from(sim::Tick tick) {
  const sim::GameInfo& mario = sim::find_game("mario");
  replays::Session session(mario, mario.setup());
  session.advance({}, tick);
  session.mark("sets off");
  session.mark("to the right");
  session.advance({.keys = mario.key("d")}, 20);
  session.mark("stops");
  session.advance({.click = sim::Point{5, 5}}, 480 - tick);
  return session.replay();
}

TEST(Reel, HasALaneForEachInputThatIsUsed) {
  const Reel reel("a", walk_from(50));
  ASSERT_EQ(reel.lanes().size(), 2U);
  EXPECT_EQ(reel.lanes()[0].name, "d");
  EXPECT_EQ(reel.lanes()[0].spans.at(0).from, 50);
  EXPECT_EQ(reel.lanes()[0].spans.at(0).to, 70);
  EXPECT_EQ(reel.lanes()[1].name, "click");
  EXPECT_EQ(reel.description(), "Mario  ·  simulated, seed 0  ·  0:05.00");
}

TEST(Viewing, GoesFromMarkerToMarker) {
  Viewing viewing(Reel("a", walk_from(50)));
  EXPECT_TRUE(viewing.transport.playing());
  EXPECT_TRUE(viewing.latest_markers().empty());
  viewing.seek_next_marker();
  EXPECT_EQ(viewing.transport.tick(), 50);
  EXPECT_EQ(viewing.latest_markers().size(), 2U);
  viewing.transport.seek(75);
  EXPECT_EQ(viewing.latest_markers().front().text, "stops");
  for (const sim::Tick tick : {70, 50, 0}) {
    viewing.seek_previous_marker();
    EXPECT_EQ(viewing.transport.tick(), tick);
  }
}

TEST(Viewing, TwoOpenAtTheirFirstDifferenceAndPlayInStep) {
  Viewing viewing(Reel("a", walk_from(300)), Reel("b", walk_from(400)));
  EXPECT_EQ(viewing.transport.tick(), 301);
  EXPECT_NE(viewing.difference().value_or(replays::Difference()).what.find("player"),
            std::string::npos);
  viewing.play_lead_up();
  EXPECT_EQ(viewing.frames().at(1).seen.tick, 101);
  viewing.transport.advance(5000);
  EXPECT_EQ(viewing.frames().at(1).seen.tick, 301);
}

TEST(Viewing, EvidenceOpensAtItsVerdict) {
  const io::TemporaryFolder folder;
  const std::string path =
      folder.write("replays/李/jump.replay", replays::encode_replay(walk_from(50)));
  folder.write("results.json", R"({"submissions": [{"id": "李", "checks": [
      {"id": "builds", "verdict": "pass", "message": "", "replay": null, "tick": null},
      {"id": "jump", "verdict": "fail", "message": "No jump.", "tick": 60,
       "replay": "replays/李/jump.replay"}]}]})");
  const Viewing viewing = Viewing::open({path});
  EXPECT_EQ(viewing.reel().verdict().value_or(Verdict()).message, "No jump.");
  EXPECT_EQ(viewing.transport.tick(), 60);
  EXPECT_FALSE(viewing.transport.playing());
  EXPECT_EQ(Viewing::open({path, 7}).transport.tick(), 7);

  // As Playgrade lays them out, the rest of the class is not read at all.
  nlohmann::json results = nlohmann::json::parse(folder.read("results.json"));
  results["submissions"].insert(results["submissions"].begin(),
                                nlohmann::json::object({{"id", 1}}));
  folder.write("results.json", results.dump(2));
  EXPECT_EQ(Viewing::open({path}).reel().verdict().value_or(Verdict()).submission, "李");

  for (const char* spoilt : {"", "{\"submissions\": [", "[1]", R"({"submissions": [{}]})"}) {
    folder.write("results.json", spoilt);
    EXPECT_FALSE(Viewing::open({path}).reel().verdict());
  }
}

}  // namespace
}  // namespace viewer
