// Lines of the protocol: what a student's program says, a trace, and what `serve` is asked.
#include "grading/hosts/protocol/messages.hpp"
#include "grading/hosts/protocol/server.hpp"
#include "grading/hosts/protocol/trace.hpp"
#include "replays/observation_track.hpp"
#include "sim/core/games.hpp"
#include "sim/core/text.hpp"
#include "sim/fuzz/harness/harness.hpp"

namespace fuzz {
namespace {

using namespace grading::protocol;

enum Reader { program, trace, serve, readers };

constexpr sim::Tick most_ticks = 1000;

bool same_but_for_order(const sim::Fields& left, const sim::Fields& right) {
  for (const auto& [name, value] : left) {
    if (!right.find(name) || *right.find(name) != value) return false;
  }
  return left.size() == right.size();
}

void listen_to_program(std::string_view output) {
  sim::Observation before;
  replays::ObservationTrack track;
  for (const std::string_view line : sim::split_lines(output)) {
    const auto message = message_in(line);
    if (!message) continue;
    accepts([&] { read_greeting(*message); });
    sim::Observation seen;
    if (!accepts([&] { seen = read_reply(*message, before); })) continue;
    check(read_reply(reply_line(seen, before), before) == seen, "a reply can be passed on");
    seen.tick = track.last_tick() + 1;
    track.append(seen);
    check(track.at(seen.tick) == seen, "a replay can hold any reply");
    before = std::move(seen);
  }
}

void open_trace(std::string_view bytes, const sim::GameInfo& game) {
  is_trace(bytes);
  std::optional<grading::Recording> recording;
  std::size_t room = 1 << 20;
  if (!accepts([&] { recording = read_trace(bytes, "file", game, room); }) || !recording) return;
  check(recording->inputs().length() == recording->length(), "every tick has its input");
  replays::ObservationTrack track;
  recording->for_each_observation([&](const sim::Observation& seen) { track.append(seen); });
}

// The server's replies are held to a game that is played directly.
void ask_server(std::string_view requests, const sim::GameInfo& info) {
  if (info.takes_firmware) return;
  Server server(info);
  std::optional<sim::Game> game;
  sim::Observation seen;
  sim::Tick ticks = 0;
  for (const std::string_view line : sim::split_lines(requests)) {
    std::variant<Start, Step> request;
    if (!accepts([&] { request = read_request(line, info); })) continue;
    const Step* step = std::get_if<Step>(&request);
    if ((ticks += step ? step->ticks : 100) > most_ticks) return;
    std::string reply;
    if (!accepts([&] { reply = server.answer(line); })) continue;
    if (step) {
      game.value().advance(step->input, step->ticks);
    } else {
      game = info.make(setup_of(std::get<Start>(request), info));
      seen = {};
    }
    const sim::Observation direct = game->observe();
    if (direct.entities.size() > 300) return;
    seen = read_reply(reply, seen);
    check(seen.tick == direct.tick && seen.entities.size() == direct.entities.size() &&
              same_but_for_order(seen.fields, direct.fields),
          "a reply shows the game");
  }
}

}  // namespace

std::vector<std::string> seeds() {
  std::vector<std::string> inputs;
  for (std::size_t index = 0; index < sim::all_games().size(); ++index) {
    const sim::GameInfo& game = *sim::all_games()[index];
    if (game.takes_firmware) continue;
    sim::Setup setup = game.setup(7);
    if (game.name == "sokoban") setup.level = {"A", "#@ $ .#\n"};
    const sim::SettingSpec& setting = game.settings.front();
    if (setting.choices.empty()) setup.settings.set(setting.name, setting.lowest);
    const Step step{{game.keys.empty() ? 0U : 1U, sim::Point{90, 90}, "1\n", "x"}, 30};
    const std::string start = start_line(game, setup);
    const std::string next = step_line(game, step);
    inputs.push_back(with_choice(serve, with_choice(index, start + next)));

    sim::Observation first = game.make(game.setup()).observe();
    first.entities.resize(std::min<std::size_t>(first.entities.size(), 2));
    sim::Observation second = first;
    second.tick = step.ticks;
    second.text = "HP 3\n";
    std::string talk = greeting_line({{"level"}, true}) + start;
    talk += reply_line(first, {}) + next + reply_line(second, first);
    inputs.push_back(with_choice(trace, with_choice(index, talk)));
    inputs.push_back(with_choice(program, with_choice(index, "debug: " + talk)));
  }
  return inputs;
}

void run(std::string_view input) {
  const std::size_t reader = take_choice(input, readers);
  const sim::GameInfo& game = *sim::all_games()[take_choice(input, sim::all_games().size())];
  if (reader == program) listen_to_program(input);
  if (reader == trace) open_trace(input, game);
  if (reader == serve) ask_server(input, game);
}

}  // namespace fuzz
