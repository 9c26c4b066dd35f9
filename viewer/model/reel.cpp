#include "viewer/model/reel.hpp"

#include <fmt/core.h>

#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"
#include "sim/core/games.hpp"
#include "sim/core/text.hpp"

namespace viewer {
namespace {

constexpr int click_shows_ms = 350;
constexpr Vec unknown_game_size(800, 600);

std::vector<Reel::Lane> lanes_of(const replays::Replay& replay) {
  std::vector<Reel::Lane> lanes;
  lanes.reserve(replay.keys.size() + 2);
  for (const std::string& key : replay.keys) lanes.push_back({key});
  Reel::Lane clicks{"click"};
  Reel::Lane text{"text"};
  sim::KeySet held = 0;
  for (const auto& [tick, input] : replay.inputs.changes()) {
    for (int key = 0; key < std::ssize(replay.keys); ++key) {
      const sim::KeySet bit = sim::key_bit(key);
      if (input.keys & ~held & bit) lanes[key].spans.push_back({tick, replay.inputs.length()});
      if (~input.keys & held & bit) lanes[key].spans.back().to = tick;
    }
    held = input.keys;
    if (input.click) clicks.spans.push_back({tick, tick + 1});
    if (!input.text.empty()) text.spans.push_back({tick, tick + 1});
  }
  lanes.push_back(std::move(clicks));
  lanes.push_back(std::move(text));
  std::erase_if(lanes, [](const Reel::Lane& lane) { return lane.spans.empty(); });
  return lanes;
}

std::optional<Frame::Click> recent_click(const replays::Replay& replay, sim::Tick tick) {
  const auto& changes = replay.inputs.changes();
  auto change = std::ranges::lower_bound(changes, tick, {}, &sim::InputChange::tick);
  while (change != changes.begin()) {
    --change;
    const auto age = static_cast<float>((tick - change->tick) * replay.tick_ms) / click_shows_ms;
    if (age >= 1) break;
    if (const auto& at = change->input.click) return Frame::Click{{at->x, at->y}, age};
  }
  return std::nullopt;
}

std::optional<Reel::LastInput> input_before(const replays::Replay& run, sim::Tick moment) {
  constexpr int longest_wait_ms = 5000;
  std::optional<Reel::LastInput> last;
  sim::Tick ended = 0;
  sim::KeySet held = 0;
  for (const auto& [tick, input] : run.inputs.changes()) {
    if (tick >= moment) break;
    if (held != 0 || input.click || !input.text.empty()) ended = tick;
    if (input.click) {
      last = {tick, "click", input.click};
    } else if (!input.text.empty()) {
      const std::string_view text = sim::trimmed(input.text);
      last = {tick, text.empty() ? "typed a blank" : "typed " + sim::excerpt(text)};
    } else if (input.keys & ~held) {
      last = {tick, "key " + sim::joined(names_of(input.keys, run.keys), " + ")};
    }
    held = input.keys;
  }
  if (held == 0 && (moment - ended) * run.tick_ms > longest_wait_ms) return std::nullopt;
  return last;
}

}  // namespace

Reel Reel::open(const std::string& path) {
  Reel reel(path, replays::read_replay(path));
  reel.verdict_ = find_verdict(path);
  return reel;
}

Reel::Reel(std::string name, replays::Replay replay)
    : name_(std::move(name)),
      playback_(sim::naming_file(name_, [&] { return replays::Playback(std::move(replay)); })),
      game_(sim::known_game(playback_.replay().game)),
      lanes_(lanes_of(playback_.replay())),
      markers_(playback_.replay().markers) {
  std::ranges::stable_sort(markers_, {}, &sim::Marker::tick);
}

std::optional<Reel::LastInput> Reel::last_input(sim::Tick moment) {
  std::optional<LastInput> last = input_before(replay(), moment);
  std::optional<LastInput> next = input_before(replay(), moment + 1);
  if (!next || next->tick != moment) return last;
  // A verdict is placed either on an input, or on a change that an earlier one brought about.
  sim::Observation before = frame(moment - 1).seen;
  before.tick = moment;
  if (!last || before == frame(moment).seen) return next;
  if (last->label != next->label) last->label += ", then " + next->label;
  return last;
}

std::string Reel::description() const {
  const replays::Replay& run = replay();
  std::vector<std::string> parts{std::string(game_ ? game_->title : run.game)};
  if (run.level) parts.push_back(run.level->title);
  parts.push_back(run.is_simulated() ? fmt::format("simulated, seed {}", run.seed) : "observed");
  parts.push_back(timecode(run.length(), run.tick_ms));
  if (run.status != sim::Status::playing) parts.emplace_back(sim::to_text(run.status));
  for (const auto& [setting, value] : replays::changed_settings(run, game_)) {
    parts.push_back(setting + "=" + sim::to_text(value));
  }
  return sim::joined({parts.begin(), parts.end()}, "  ·  ");
}

Frame Reel::frame(sim::Tick tick) {
  const replays::Replay& run = replay();
  sim::Observation seen = sim::naming_file(name_, [&] { return playback_.at(tick); });
  tick = seen.tick;
  return {.game = run.game,
          .is_students_program = !run.is_simulated() && !(game_ && game_->takes_firmware),
          .seen = std::move(seen),
          .context = {.size = game_ ? Vec(game_->size.x, game_->size.y) : unknown_game_size,
                      .ms = tick * run.tick_ms,
                      // Those that led to this state, as in live play.
                      .held = names_of(run.inputs.at(tick - 1).keys, run.keys)},
          .click = recent_click(run, tick)};
}

std::string timecode(sim::Tick tick, int tick_ms) {
  const std::int64_t ms = tick * tick_ms;
  std::string text = fmt::format("{}:{:02}.{:03}", ms / 60'000, ms / 1000 % 60, ms % 1000);
  if (tick_ms % 10 == 0) text.pop_back();
  return text;
}

}  // namespace viewer
