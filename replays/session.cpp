#include "replays/session.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/error.hpp"

namespace replays {
namespace {

constexpr int sample_period_ms = 20;
constexpr std::size_t most_rounds = 10'000;

// A short run has a hash for every tick. They thin out as it grows, down to the widest interval.
constexpr std::size_t usual_checkpoints = 128;
constexpr sim::Tick widest_interval = 512;

void add_checkpoint(StateHashes& hashes, std::uint64_t hash) {
  std::vector<std::uint16_t>& checkpoints = hashes.checkpoints;
  checkpoints.push_back(static_cast<std::uint16_t>(hash));
  if (checkpoints.size() <= usual_checkpoints || hashes.interval == widest_interval) return;
  for (std::size_t i = 0; 2 * i < checkpoints.size(); ++i) checkpoints[i] = checkpoints[2 * i];
  checkpoints.resize((checkpoints.size() + 1) / 2);
  hashes.interval *= 2;
}

}  // namespace

Session::Session(const sim::GameInfo& info, sim::Setup setup, DataSource data_source)
    : info_(&info),
      setup_(std::move(setup)),
      data_source_(std::move(data_source)),
      game_(info.make(setup_)),
      progress_(game_.progress()),
      replay_(blank_replay(info, setup_)) {
  if (!info.takes_firmware) replay_.hashes.emplace();
  record_state();
}

Session Session::take_over(const sim::GameInfo& info, const Replay& replay, sim::Tick tick,
                           DataSource data_source) {
  if (!replay.is_simulated()) {
    throw sim::InputError("an observed replay holds no game, so it cannot be taken over");
  }
  tick = std::clamp<sim::Tick>(tick, 0, replay.length());
  Session session(info, setup_of(replay, info));
  replay.inputs.play(
      0, tick, [&](const sim::Input& input, sim::Tick ticks) { session.advance(input, ticks); });
  for (const sim::Marker& marker : replay.markers) {
    if (marker.tick <= tick) session.replay_.markers.push_back(marker);
  }
  session.rounds_.clear();
  session.taken_over_ = true;
  session.data_source_ = std::move(data_source);
  return session;
}

void Session::advance(const sim::Input& input, sim::Tick ticks) {
  const sim::Input held{.keys = input.keys};
  for (sim::Tick i = 0; i < ticks; ++i) {
    const sim::Input& now = i == 0 ? input : held;
    if (progress_.awaits_data && data_source_ && now.data.empty()) {
      sim::Input answered = now;
      answered.data = data_source_(game_.observe());
      step(answered);
    } else {
      step(now);
    }
  }
}

void Session::mark(std::string_view text) {
  replay_.markers.push_back({game_.tick(), std::string(text)});
  if (!replay_.hashes) sample();
}

Replay Session::replay() const {
  Replay replay = replay_;
  replay.status = progress_.status;
  if (replay.hashes) {
    replay.hashes->last = game_.hash();
  } else if (replay.observations.last_tick() < game_.tick()) {
    replay.observations.append(game_.observe());
  }
  return replay;
}

void Session::step(const sim::Input& input) {
  if (!replay_.hashes && (input.keys != held_ || input.has_event())) sample();
  held_ = input.keys;
  replay_.inputs.append(input);
  game_.step(input);

  const int rounds_before = progress_.rounds;
  progress_ = game_.progress();
  if (progress_.rounds > rounds_before) {
    if (rounds_.size() == most_rounds) {
      throw sim::InputError(fmt::format("a run may finish {} rounds at the most", most_rounds));
    }
    rounds_.push_back({game_.tick(), progress_.status, game_.observe().fields});
  }
  if (game_.tick() == next_record_) record_state();
}

void Session::record_state() {
  if (replay_.hashes) {
    add_checkpoint(*replay_.hashes, game_.hash());
    next_record_ = std::ssize(replay_.hashes->checkpoints) * replay_.hashes->interval;
  } else {
    sample();
    next_record_ += info_->ticks_in(sample_period_ms);
  }
}

void Session::sample() {
  sim::Observation seen = game_.observe();
  last_sample_.tick = seen.tick;
  if (!replay_.observations.empty() && seen == last_sample_) return;
  replay_.observations.append(seen);
  last_sample_ = std::move(seen);
}

}  // namespace replays
