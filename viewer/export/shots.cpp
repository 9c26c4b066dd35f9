#include "viewer/export/shots.hpp"

#include "io/files.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"
#include "viewer/export/webp.hpp"
#include "viewer/model/reel.hpp"
#include "viewer/screens/stage.hpp"

namespace viewer {
namespace {

struct Quality {
  int still_width;
  int clip_width;
  int frame_ms;
};

// Wide enough for a board's LCD to have two pixels for each of its own, and three.
constexpr Quality of_recorded{400, 576, 50};
// Painted scenes move all over, and cost several times as much to pack.
constexpr Quality of_painted{320, 480, 80};
constexpr int shot_lead_up_ms = 2000;
constexpr int moment_shows_ms = 1500;

Bitmap picture_of(const Frame& frame, int width) {
  const Vec size = frame.context.size;
  // The game is drawn in the middle, so the label's room is left on both sides.
  const int margins = frame.is_students_program ? 2 * least_label_pixels : 0;
  Bitmap bitmap(width, static_cast<int>(std::lround(width * size.y / size.x)) + margins);
  const Canvas canvas(bitmap);
  canvas.clear(black);
  draw_frame(canvas, canvas.visible(), frame);
  return bitmap;
}

// Empty for a terminal.
std::string webp_of(const replays::Shot& shot) {
  // Reel::open would read the class's results for each.
  Reel reel(shot.replay, replays::read_replay(shot.replay));
  const Frame moment = reel.frame(shot.tick.value_or(reel.replay().length()));
  if (looks_of(moment).front() == Look::text) return {};
  const auto [still_width, clip_width, frame_ms] = moment.seen.picture ? of_recorded : of_painted;
  if (!shot.is_clip) return encode_webp(picture_of(moment, still_width));

  const Bitmap last = picture_of(moment, clip_width);
  WebpClip clip({last.width, last.height});
  const int tick_ms = reel.replay().tick_ms;
  const std::int64_t end_ms = moment.seen.tick * tick_ms;
  for (auto ms = std::max<std::int64_t>(end_ms - shot_lead_up_ms, 0); ms < end_ms; ms += frame_ms) {
    clip.add(picture_of(reel.frame(ms / tick_ms), clip_width), frame_ms);
  }
  clip.add(last, moment_shows_ms);
  return clip.finish();
}

}  // namespace

void export_shots(const std::vector<replays::Shot>& shots) {
  for (const replays::Shot& shot : shots) {
    std::string bytes;
    try {
      bytes = webp_of(shot);
    } catch (const sim::InputError&) {
      continue;
    }
    if (!bytes.empty()) io::write_file_atomically(shot.output, bytes);
  }
}

}  // namespace viewer
