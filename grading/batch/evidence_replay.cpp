#include "grading/batch/evidence_replay.hpp"

#include <algorithm>

#include "replays/replay_file.hpp"
#include "replays/session.hpp"

namespace grading {
namespace {

constexpr std::size_t most_remembered = 4;

// Copies share their setup, frames and readings, so those are compared by their addresses.
bool are_copies(const Recording& left, const Recording& right) {
  return &left.setup() == &right.setup() && left.length() == right.length() &&
         left.frames() == right.frames() && left.readings() == right.readings() &&
         left.inputs() == right.inputs();
}

std::vector<sim::Marker> markers_of(const Recording& recording) {
  std::vector<sim::Marker> markers;
  for (const LabelledReading* reading : recording.readings()) {
    if (!reading->label.empty()) markers.push_back({reading->observation.tick, reading->label});
  }
  return markers;
}

}  // namespace

replays::Replay observed_replay(const Recording& recording) {
  replays::Replay replay = replays::blank_replay(recording.game(), recording.setup());
  replay.inputs = recording.inputs();
  replay.markers = markers_of(recording);
  recording.for_each_observation([&](const sim::Observation& observation) {
    replay.observations.append(observation);
    replay.status = observation.status;
  });
  return replay;
}

replays::Replay simulated_replay(const Recording& recording) {
  replays::Session session(recording.game(), recording.setup());
  recording.inputs().play(0, recording.length(), [&](const sim::Input& input, sim::Tick ticks) {
    session.advance(input, ticks);
  });
  replays::Replay replay = session.replay();
  replay.markers = markers_of(recording);
  return replay;
}

const ReplayEncoder::Encoded& ReplayEncoder::encode(const Recording& recording) {
  const auto known = std::ranges::find_if(
      recent_, [&](const Encoded& one) { return are_copies(one.recording, recording); });
  if (known != recent_.end()) {
    recent_.splice(recent_.begin(), recent_, known);
  } else {
    const replays::Replay replay =
        simulates_ ? simulated_replay(recording) : observed_replay(recording);
    recent_.push_front({recording, replays::encode_replay(replay), replay.length()});
    if (recent_.size() > most_remembered) recent_.pop_back();
  }
  return recent_.front();
}

}  // namespace grading
