#include "viewer/export/shots.hpp"

#include "io/files.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"
#include "viewer/export/film.hpp"
#include "viewer/export/still.hpp"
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

// A window is looked at less often than a clip has frames.
bool show_the_same_picture(const Frame& one, const Frame& other) {
  return looks_of(one).front() == Look::picture && !one.click && !other.click &&
         one.seen.picture == other.seen.picture && one.seen.fields == other.seen.fields;
}

// Empty for a picture of a terminal.
std::string bytes_of(const replays::Shot& shot, WebpCache& cache) {
  // Reel::open would read the class's results for each.
  Reel reel(shot.replay, replays::read_replay(shot.replay));
  if (shot.film) return film_of(reel, shot.tick, *shot.film);
  const Frame moment = reel.frame(shot.tick.value_or(reel.replay().length()));
  if (looks_of(moment).front() == Look::text) return {};
  const auto [still_width, clip_width, frame_ms] = moment.seen.picture ? of_recorded : of_painted;
  const auto cause = reel.last_input(moment.seen.tick);
  const auto is_marked = [&](const Frame& frame) {
    return cause && cause->tick <= frame.seen.tick;
  };
  const auto picture_of = [&](const Frame& frame, int width) {
    Bitmap still = still_of(frame, still_size_of(frame, width));
    if (cause && is_marked(frame)) mark_input(still, frame, *cause);
    return still;
  };
  if (!shot.is_clip) return cache.encode(picture_of(moment, still_width));

  Bitmap last = picture_of(moment, clip_width);
  WebpClip clip(cache);
  const int tick_ms = reel.replay().tick_ms;
  const std::int64_t end_ms = moment.seen.tick * tick_ms;
  for (auto ms = std::max<std::int64_t>(end_ms - shot_lead_up_ms, 0); ms < end_ms;) {
    const Frame frame = reel.frame(ms / tick_ms);
    const auto stays = [&](const Frame& next) {
      return show_the_same_picture(frame, next) && is_marked(frame) == is_marked(next);
    };
    int shows_ms = frame_ms;
    while (ms + shows_ms < end_ms && stays(reel.frame((ms + shows_ms) / tick_ms))) {
      shows_ms += frame_ms;
    }
    clip.add(picture_of(frame, clip_width), shows_ms);
    ms += shows_ms;
  }
  clip.add(std::move(last), moment_shows_ms);
  return clip.finish();
}

}  // namespace

void export_shots(const std::vector<replays::Shot>& shots) {
  WebpCache cache;
  for (const replays::Shot& shot : shots) {
    std::string bytes;
    try {
      bytes = bytes_of(shot, cache);
    } catch (const sim::InputError&) {
      continue;
    }
    if (!bytes.empty()) io::write_file_atomically(shot.output, bytes);
  }
}

}  // namespace viewer
