#pragma once

#include <list>
#include <string>

#include "grading/subjects/recording.hpp"
#include "replays/replay.hpp"

namespace grading {

// Both have the readings' labels as markers. Only a run of a reference game can be simulated.
replays::Replay observed_replay(const Recording& recording);
replays::Replay simulated_replay(const Recording& recording);

// Makes the files of replays, and remembers the last few, as many checks judge the same run.
class ReplayEncoder {
 public:
  struct Encoded {
    Recording recording;
    std::string bytes;
    sim::Tick length = 0;
  };

  explicit ReplayEncoder(bool simulates) : simulates_(simulates) {}

  // The answer lasts until the next call. Throws InputError if the run is past a replay's limits.
  const Encoded& encode(const Recording& recording);

 private:
  bool simulates_;
  std::list<Encoded> recent_;  // The latest first.
};

}  // namespace grading
