#pragma once

#include "hil/capture/capture.hpp"
#include "replays/replay.hpp"

namespace hil {

struct RecordedCapture {
  replays::Replay replay;
  sim::Observation end;
};

// A saved capture as a run of the game `nano` with no presses. Pictures are packed as they come, so
// that a long capture fits in memory.
RecordedCapture record_capture(capture::Source& source, const capture::DecoderOptions& options);

}  // namespace hil
