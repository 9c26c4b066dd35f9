#include "viewer/export/film.hpp"

#include <deque>
#include <functional>
#include <future>
#include <map>
#include <unordered_set>

#include "io/base64.hpp"
#include "io/json.hpp"
#include "viewer/export/still.hpp"
#include "viewer/export/webp.hpp"
#include "viewer/screens/stage.hpp"

namespace viewer {
namespace {

using io::Json;

constexpr int closest_frames_ms = 40;
// A seek draws every frame since the last whole one.
constexpr int most_patches_in_a_row = 40;
// Packing an image takes longer than drawing it, and a marker at the desk may be waiting.
constexpr std::size_t most_packed_at_once = 4;

// Such a picture packs smaller without loss than with it.
bool has_few_colours(const Bitmap& bitmap) {
  constexpr std::size_t palette_size = 256;
  std::unordered_set<Pixel> colours;
  Pixel last = 0;
  for (const Pixel pixel : bitmap.pixels) {
    if (pixel == std::exchange(last, pixel)) continue;
    colours.insert(pixel);
    if (colours.size() > palette_size) return false;
  }
  return true;
}

std::string packed(const Bitmap& image, bool is_whole) {
  const bool is_lossy = is_whole && !has_few_colours(image);
  return io::base64_of(is_lossy ? encode_lossy_webp(image) : encode_webp(image));
}

// Keeps of each frame only what is new in it.
class FilmFrames {
 public:
  explicit FilmFrames(sim::Point pixels) : pixels_(pixels) {}

  void add(const Frame& frame) {
    if (looks_of(frame).front() == Look::text) return add_rows(frame.seen);
    add_picture(frame.seen.tick, still_of(frame, pixels_));
  }

  Json take_frames() {
    keep_packed(0);
    return std::move(frames_);
  }

  Json rows = Json::array();

 private:
  struct Packing {
    Json frame;
    std::future<std::string> image;
  };

  // Waits for the oldest images, until only so many are still being packed.
  void keep_packed(std::size_t most_left) {
    for (; packing_.size() > most_left; packing_.pop_front()) {
      auto& [frame, image] = packing_.front();
      frame.set("image", image.get());
      frames_.push(std::move(frame));
    }
  }

  void add_rows(const sim::Observation& seen) {
    std::vector<int> indexes;
    for (const TerminalRow& row : terminal_rows(seen)) {
      std::string text;
      for (const std::string_view cell : row.cells) text += cell;
      const auto [known, is_new] = known_rows_.try_emplace({text, row.reading}, known_rows_.size());
      if (is_new) rows.push(Json::object({{"text", text}, {"reading", row.reading}}));
      indexes.push_back(known->second);
    }
    last_picture_ = {};
    if (last_rows_ == indexes) return;
    keep_packed(0);
    frames_.push(Json::object({{"tick", seen.tick}, {"rows", Json::array_of(indexes)}}));
    last_rows_ = indexes;
  }

  void add_picture(sim::Tick tick, Bitmap picture) {
    last_rows_.reset();
    const bool is_first = last_picture_.pixels.empty();
    std::optional<Changes> changes =
        is_first ? Changes{{}, picture} : changes_between(last_picture_, picture);
    if (!changes) return;
    const auto changed = std::ranges::count_if(changes->patch.pixels, std::identity());
    const bool is_whole =
        changed > std::ssize(picture.pixels) / 16 || patches_ == most_patches_in_a_row;
    patches_ = is_whole ? 0 : patches_ + 1;
    if (is_whole) changes = {{}, picture};
    keep_packed(most_packed_at_once - 1);
    packing_.push_back(
        {Json::object({{"tick", tick},
                       {"is_whole", is_whole},
                       {"x", changes->corner.x},
                       {"y", changes->corner.y}}),
         std::async(std::launch::async, packed, std::move(changes->patch), is_whole)});
    last_picture_ = std::move(picture);
  }

  sim::Point pixels_;
  Json frames_ = Json::array();
  std::deque<Packing> packing_;
  Bitmap last_picture_;
  int patches_ = 0;
  std::optional<std::vector<int>> last_rows_;
  std::map<std::pair<std::string, std::string>, int> known_rows_;
};

Json point_json(sim::Point point) {
  return Json::array({point.x, point.y});
}

void add_inputs(Json& film, Reel& reel, sim::Tick moment) {
  Json lanes = Json::array();
  for (const Reel::Lane& lane : reel.lanes()) {
    Json spans = Json::array();
    for (const auto& [from, to] : lane.spans) spans.push(Json::array({from, to}));
    lanes.push(Json::object({{"name", lane.name}, {"spans", spans}}));
  }
  film.set("lanes", lanes);
  Json clicks = Json::array();
  for (const auto& [tick, input] : reel.replay().inputs.changes()) {
    if (!input.click) continue;
    clicks.push(Json::object({{"tick", tick}, {"x", input.click->x}, {"y", input.click->y}}));
  }
  film.set("clicks", clicks);
  film.set("cause", {});
  if (const auto cause = reel.last_input(moment)) {
    film.set("cause", Json::object({{"tick", cause->tick},
                                    {"label", cause->label},
                                    {"click", cause->click ? point_json(*cause->click) : Json()}}));
  }
}

}  // namespace

std::vector<sim::Tick> ticks_to_film(replays::Playback& playback, sim::Tick moment,
                                     int most_frames) {
  const sim::Tick length = playback.length();
  const sim::Tick least_gap = std::max(closest_frames_ms / playback.replay().tick_ms, 1);
  // The gap after a frame is this share of its distance from the moment.
  for (double share = 0;; share = std::max(share * 1.3, 0.005)) {
    std::vector<sim::Tick> ticks{0};
    // At a share of 1 only the first, the moment, the last and a few doublings are left.
    while (ticks.back() < length && (std::ssize(ticks) <= most_frames || share >= 1)) {
      const sim::Tick tick = ticks.back();
      const auto gap = static_cast<sim::Tick>(share * static_cast<double>(std::abs(tick - moment)));
      const sim::Tick next =
          std::max(playback.next_change(tick).value_or(length), tick + std::max(gap, least_gap));
      ticks.push_back(std::min(next, tick < moment ? moment : length));
    }
    if (std::ssize(ticks) <= most_frames || share >= 1) return ticks;
  }
}

std::string film_of(Reel& reel, std::optional<sim::Tick> moment, replays::FilmQuality quality) {
  const sim::Tick length = reel.replay().length();
  if (moment) moment = std::clamp<sim::Tick>(*moment, 0, length);
  const Frame at_moment = reel.frame(moment.value_or(length));
  const Vec size = at_moment.context.size;
  const sim::Point pixels = still_size_of(at_moment, quality.width);
  const Rect game = Rect(0, 0, pixels.x, pixels.y).fit(size);

  // A frame of text takes next to no room or time.
  if (looks_of(at_moment).front() == Look::text) quality.most_frames *= 20;
  FilmFrames frames(pixels);
  for (const sim::Tick tick :
       ticks_to_film(reel.playback(), at_moment.seen.tick, quality.most_frames)) {
    Frame frame = reel.frame(tick);
    frame.click.reset();  // The player draws it, more smoothly.
    frames.add(frame);
  }
  Json markers = Json::array();
  for (const auto& [tick, text] : reel.markers()) {
    markers.push(Json::object({{"tick", tick}, {"text", text}}));
  }
  Json film = Json::object({{"tick_ms", reel.replay().tick_ms},
                            {"length", length},
                            {"moment", moment},
                            {"size", Json::array({size.x, size.y})},
                            {"pixels", point_json(pixels)},
                            {"game", Json::array({game.x, game.y, game.w, game.h})},
                            {"markers", markers}});
  add_inputs(film, reel, at_moment.seen.tick);
  film.set("rows", std::move(frames.rows));
  film.set("frames", frames.take_frames());
  return film.dump_line();
}

}  // namespace viewer
