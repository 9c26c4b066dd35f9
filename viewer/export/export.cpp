#include "viewer/export/export.hpp"

#include <fmt/core.h>

#include "io/files.hpp"
#include "io/png.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"
#include "viewer/export/webp.hpp"
#include "viewer/screens/replay_screen.hpp"

namespace viewer {
namespace {

constexpr sim::Point still_size{1280, 720};
constexpr sim::Point clip_size{640, 360};
constexpr int clip_frame_ms = 40;
constexpr int last_frame_ms = 1000;  // So that the outcome can be seen before the clip loops.
constexpr int lead_up_ms = 3000;
constexpr int follow_through_ms = 1000;
constexpr int longest_unasked_ms = 30'000;

// Draws any tick of a viewing.
class Camera {
 public:
  Camera(Viewing viewing, sim::Point size, bool with_controls)
      : app_({}),
        viewing_(app_.open<ReplayScreen>(std::move(viewing)).viewing()),
        bitmap_(size.x, size.y),
        with_controls_(with_controls) {}

  const Bitmap& at(sim::Tick tick) {
    viewing_.transport.seek(tick);
    const std::vector<Frame> frames = viewing_.frames();
    if (with_controls_) {
      app_.draw(bitmap_);
      return bitmap_;
    }
    const Canvas canvas(bitmap_);
    canvas.clear(black);
    const std::vector<Rect> places =
        share_stage(canvas.visible(), frames.size(), frames.front().context.size);
    for (std::size_t i = 0; i < frames.size(); ++i) draw_frame(canvas, places[i], frames[i]);
    return bitmap_;
  }

 private:
  App app_;
  Viewing& viewing_;
  Bitmap bitmap_;
  bool with_controls_;
};

void export_still(Viewing viewing, const Export& request) {
  if (request.from || request.to) {
    throw sim::InputError("a PNG shows the one tick of --at; for --from and --to, export a .webp");
  }
  const sim::Tick tick = viewing.moment().value_or(viewing.transport.length());
  Camera camera(std::move(viewing), request.size.value_or(still_size), request.with_controls);
  io::write_png(request.path, camera.at(tick).picture());
}

std::optional<std::string> export_clip(Viewing viewing, const Export& request) {
  const sim::Tick length = viewing.transport.length();
  sim::Tick from = request.from.value_or(0);
  sim::Tick to = std::min(request.to.value_or(length), length);
  if (const auto moment = viewing.moment(); moment && !request.from) {
    from = request.to ? *moment : std::max<sim::Tick>(*moment - viewing.ticks_in(lead_up_ms), 0);
    if (!request.to) to = std::min(*moment + viewing.ticks_in(follow_through_ms), length);
  }
  if (from > to) {
    throw sim::InputError(
        fmt::format("the clip would start at tick {}, after its end at tick {}", from, to));
  }
  const double ticks_a_ms = viewing.transport.speed / viewing.tick_ms();
  std::optional<std::string> remark;
  if (const sim::Tick limit = from + std::llround(longest_unasked_ms * ticks_a_ms);
      !request.to && to > limit) {
    remark = fmt::format("the clip stops at tick {} of {}; for more, give --to", limit, length);
    to = limit;
  }

  const sim::Point size = request.size.value_or(request.with_controls ? still_size : clip_size);
  Camera camera(std::move(viewing), size, request.with_controls);
  WebpCache cache;
  WebpClip clip(cache);
  for (std::int64_t ms = 0;; ms += clip_frame_ms) {
    const sim::Tick tick = from + std::llround(static_cast<double>(ms) * ticks_a_ms);
    if (tick >= to) break;
    clip.add(camera.at(tick), clip_frame_ms);
  }
  clip.add(camera.at(to), last_frame_ms);
  io::write_file_atomically(request.path, clip.finish());
  return remark;
}

}  // namespace

std::optional<std::string> export_viewing(Viewing viewing, const Export& request) {
  const std::string name = sim::lower_case(request.path);
  if (name.ends_with(".webp")) return export_clip(std::move(viewing), request);
  if (!name.ends_with(".png")) {
    throw sim::InputError(
        fmt::format("{}: end the name in .png for one tick, or in .webp for a clip", request.path));
  }
  export_still(std::move(viewing), request);
  return std::nullopt;
}

}  // namespace viewer
