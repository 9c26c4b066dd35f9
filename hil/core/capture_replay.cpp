#include "hil/core/capture_replay.hpp"

#include "hil/core/board_program.hpp"
#include "sim/core/script_values.hpp"

namespace hil {

RecordedCapture record_capture(capture::Source& source, const capture::DecoderOptions& options) {
  replays::Replay replay = replays::blank_replay(board_game(), board_game().setup());
  sim::Observation seen;
  std::optional<sim::Observation> waiting;  // The end takes the place of a picture of its own tick.
  const auto show = [&](const capture::Frame& frame) {
    const bool is_new = frame.picture != seen.picture;
    seen.tick = frame.time.count();
    seen.picture = frame.picture;
    seen.fields.set("pixels_written", frame.pixels_written);
    seen.fields.set("pixels_changed", frame.pixels_changed);
    if (!is_new) return;
    if (waiting) replay.observations.append(*waiting);
    waiting = seen;
  };
  show({.picture = dark_screen().picture});

  capture::Decoder decoder(options);
  for (capture::Samples samples; !(samples = source.read()).empty();) {
    for (const capture::Frame& frame : decoder.feed(samples)) show(frame);
    if (decoder.elapsed() > milliseconds(sim::longest_script_ms)) {
      throw capture::CaptureError("a capture may last 24 hours at the most");
    }
  }
  for (const capture::Frame& frame : decoder.finish()) show(frame);
  seen.tick = std::chrono::ceil<milliseconds>(decoder.elapsed()).count();
  if (waiting && waiting->tick < seen.tick) replay.observations.append(*waiting);
  replay.observations.append(seen);
  replay.inputs.append({}, seen.tick);
  return {std::move(replay), std::move(seen)};
}

}  // namespace hil
