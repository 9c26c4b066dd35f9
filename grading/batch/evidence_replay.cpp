#include "grading/batch/evidence_replay.hpp"

#include "replays/session.hpp"

namespace grading {
namespace {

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

}  // namespace grading
