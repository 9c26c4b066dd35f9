#include <gmock/gmock.h>

#include <deque>

#include "grading/checks/recorded_subject.hpp"
#include "grading/hosts/protocol/protocol_program.hpp"
#include "grading/hosts/protocol/server.hpp"
#include "grading/hosts/protocol/trace.hpp"
#include "sim/core/error.hpp"
#include "sim/core/games.hpp"
#include "sim/core/rng.hpp"

namespace grading::protocol {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// A reference game behind a channel, whose lines can be tampered with.
struct Served {
  class Line final : public Channel {
   public:
    explicit Line(Served& served) : served_(served), server_(served.game) {
      ++served.launches;
      said_ = {greeting_line({.reusable = served.reusable})};
    }
    void send(std::string_view line) override {
      ++served_.requests;
      said_ = served_.tamper(server_.answer(served_.mishear(std::string(line))));
    }
    std::string receive() override {
      if (said_.empty()) throw Fault{Fault::Kind::breakdown, "idle", "It waits."};
      std::string line = said_.front();
      said_.pop_front();
      return line;
    }

   private:
    Served& served_;
    Server server_;
    std::deque<std::string> said_;
  };

  ProtocolProgram program() {
    return {game, [this] { return std::make_unique<Line>(*this); }};
  }

  const sim::GameInfo& game = sim::find_game("bomberman");
  bool reusable = false;
  std::function<std::string(std::string)> mishear = [](std::string line) { return line; };
  std::function<std::deque<std::string>(std::string)> tamper = [](std::string line) {
    return std::deque{std::move(line)};
  };
  int launches = 0;
  int requests = 0;
};

// JSON's objects have no order.
sim::Observation as_sent(const sim::Observation& observation) {
  return read_reply(reply_line(observation, {}), {});
}

sim::Observation reply(const std::string& members) {
  return read_reply(R"({"playgrade":1,"tick":0,)" + members + "}", {});
}

TEST(Protocol, EveryGameAndItsForksLookTheSameThroughIt) {
  for (const sim::GameInfo* game : sim::all_games()) {
    if (game->takes_firmware) continue;
    for (const bool reusable : {false, true}) {
      Served served{.game = *game, .reusable = reusable};
      const ProtocolProgram program = served.program();
      std::vector<std::pair<std::unique_ptr<Subject>, sim::Game>> runs;
      runs.emplace_back(program.start(game->setup(7)), game->make(game->setup(7)));
      sim::Rng rng(1);
      for (int step = 0; step < 40; ++step) {
        auto& [subject, direct] = runs[rng.below(static_cast<int>(runs.size()))];
        sim::Input input{.keys = static_cast<sim::KeySet>(rng.below(1 << game->keys.size()))};
        if (rng.percent(50)) input.click = {rng.below(game->size.x), rng.below(game->size.y)};
        if (rng.percent(20)) input.text = "é\"\\";
        const sim::Tick ticks = rng.between(1, 30);
        subject->advance(input, ticks);
        direct.advance(input, ticks);
        ASSERT_EQ(subject->observe(), as_sent(direct.observe())) << game->name;
        if (step % 8 == 0) runs.emplace_back(subject->fork(), sim::Game(direct));
      }
    }
  }
}

TEST(Protocol, ManyTicksAreOneMessageAndAForkIsFreeUntilBothSidesMove) {
  Served served;
  const ProtocolProgram program = served.program();
  const auto first = program.start(served.game.setup());
  first->advance({}, 400);
  const auto second = first->fork();
  second->advance({}, 1);
  EXPECT_EQ(served.requests, 3);
  EXPECT_EQ(served.launches, 1);
  first->advance({}, 1);
  EXPECT_EQ(served.launches, 2);
}

TEST(Protocol, OnlyAReusableProgramIsStartedTwice) {
  for (const bool reusable : {false, true}) {
    Served served{.reusable = reusable};
    const ProtocolProgram program = served.program();
    for (int seed = 0; seed < 5; ++seed) program.start(served.game.setup(seed));
    EXPECT_EQ(served.launches, reusable ? 1 : 5);
  }
}

TEST(Protocol, AProgramThatDoesNotRepeatIsNoticed) {
  Served served;
  served.mishear = [&](std::string line) {
    const std::size_t seed = line.find("\"seed\":");
    return seed == std::string::npos ? line
                                     : line.insert(seed + 7, std::to_string(served.launches));
  };
  const ProtocolProgram program = served.program();
  RecordedSubject first(program, served.game.setup(1));
  RecordedSubject second = first;
  first.wait(10);
  second.wait(10);
  EXPECT_FALSE(first.crashed());
  EXPECT_EQ(second.observe().fields.text("fault"), "unrepeatable");
}

TEST(Protocol, DebugPrintsArePassedOver) {
  Served served;
  served.tamper = [](const std::string& line) {
    return std::deque<std::string>{
        "", "\xFF\xFE", R"({"do":"step"})", "{", "using \"playgrade\"", "no newline {" + line};
  };
  const ProtocolProgram program = served.program();
  RecordedSubject recorded(program, served.game.setup());
  recorded.wait(100);
  sim::Game direct = served.game.make(served.game.setup());
  direct.advance({}, 10);
  EXPECT_EQ(recorded.now(), as_sent(direct.observe()));
}

TEST(Protocol, AReplyTooManyIsAFaultThatLasts) {
  Served served;
  served.tamper = [](const std::string&) {
    return std::deque<std::string>{R"({"playgrade":1,"tick":0})"};
  };
  const ProtocolProgram program = served.program();
  RecordedSubject recorded(program, served.game.setup());
  recorded.wait(100);
  EXPECT_EQ(recorded.now().tick, 10);
  EXPECT_EQ(recorded.observe().fields.text("fault"), "protocol");
  EXPECT_THAT(std::string(recorded.observe().fields.text("fault_detail")),
              HasSubstr("should be 2"));
}

TEST(Messages, TakeWhatAnyJsonLibraryWrites) {
  const std::string line =
      R"({"entities": [{"id": 3, "kind": "a)"
      "\xFF"
      R"(", "position": [1.6, -1e30]}], "fields": )"
      R"({"fault": "x", "gone": null, "hp": 2.4}, "playgrade": 1, "status": "WON", "tick": 0})";
  const sim::Observation seen = read_reply(message_in(line).value_or(""), {});
  EXPECT_EQ(seen.status, sim::Status::won);
  EXPECT_EQ(seen.fields.size(), 1);
  EXPECT_EQ(seen.fields.number("hp"), 2);
  EXPECT_EQ(seen.entities, (std::vector<sim::Entity>{{3, "a\xEF\xBF\xBD", {2, -100'000'000}}}));
}

TEST(Messages, AMalformedOneNamesItsFault) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("fields":{"a":)", "broken JSON"},
      {R"("fields":{"a":1e999})", "too large"},
      {R"("fields":{"a":[1]})", "\"a\" must be a number, text"},
      {R"("fields":)" + std::string(100'000, '[') + std::string(100'000, ']'), "must be an object"},
      {R"("text":")" + std::string(longest_line, 'a') + '"', "longer than 1 MiB"},
      {R"("status":"wonn")", "did you mean won"},
      {R"("entities":[7])", "entity 7 was not in the last reply"},
      {R"("entities":[{"id":1}])", "\"kind\" is missing"},
      {R"("entities":[{"id":1e12,"kind":""}])", "32-bit"},
      {R"("entities":[{"id":1,"kind":"a"},{"id":1,"kind":"b"}])", "two entities have the id 1"},
      {R"("entities":[{"id":1,"kind":"a","size":[1]}])", "two or three numbers"},
  };
  for (const auto& one : cases) {
    EXPECT_THAT([&] { reply(one.first); }, ThrowsMessage<sim::InputError>(HasSubstr(one.second)));
  }
  EXPECT_THAT([] { read_greeting(R"({"playgrade":2})"); },
              ThrowsMessage<sim::InputError>(HasSubstr("version 2")));
}

const std::string trace = R"({"playgrade":1}
{"do":"start","protocol":1,"game":"pairs"}
{"playgrade":1,"tick":0,"entities":[{"id":1,"kind":"card"}]}
{"do":"step","ticks":4,"keys":["leftshift"],"click":[5,6]}
{"playgrade":1,"tick":4,"status":"won","entities":[1]}
)";

Recording read(const std::string& bytes, std::size_t room = 1 << 20) {
  return read_trace(bytes, "a.trace", sim::find_game("pairs"), room);
}

TEST(Traces, AreReadAsFarAsTheyWereWritten) {
  EXPECT_TRUE(is_trace(trace));
  EXPECT_FALSE(is_trace("execve(\"/bin/sh\")"));
  const Recording whole = read(trace);
  EXPECT_EQ(whole.inputs().at(0).click, (sim::Point{5, 6}));
  EXPECT_EQ(whole.frames().back()->seen.status, sim::Status::won);
  EXPECT_EQ(whole.frames().back()->seen.entities.size(), 1);
  EXPECT_EQ(read(trace.substr(0, trace.size() - 9)).length(), 0);
}

TEST(Traces, EndWhereTheRoomRunsOut) {
  std::size_t room = 1 << 20;
  read_trace(trace, "a.trace", sim::find_game("pairs"), room);
  const std::size_t needed = (1 << 20) - room;
  EXPECT_EQ(read(trace, needed).length(), 4);
  room = needed - 1;
  EXPECT_EQ(read_trace(trace + "nonsense\n", "a.trace", sim::find_game("pairs"), room).length(), 0);
  EXPECT_EQ(room, 0);
}

TEST(Traces, AWrongOneNamesItsLine) {
  const auto expect_refused = [](const std::string& from, const std::string& to, const char* why) {
    std::string changed = trace;
    changed.replace(changed.find(from), from.size(), to);
    EXPECT_THAT([&] { read(changed); }, ThrowsMessage<sim::InputError>(HasSubstr(why)));
  };
  expect_refused("pairs", "wheel", "a.trace:3: the game is pairs");
  expect_refused("\"ticks\":4", "\"ticks\":5", "a.trace:5: \"tick\" does not follow");
  expect_refused("\"start\"", R"("step","ticks":1)", "a.trace:2: a trace has one start");
  EXPECT_THAT([] { read(trace, 100); }, ThrowsMessage<sim::InputError>(HasSubstr("too long")));
}

}  // namespace
}  // namespace grading::protocol
