#include "grading/assignments/sokoban/screen/look.hpp"

#include <map>
#include <optional>
#include <set>
#include <unordered_map>

namespace grading::sokoban {
namespace {

constexpr int rest_ms = 40;
constexpr int sample_ms = 5;
constexpr int short_window_ms = 120;
constexpr int long_window_ms = 320;

// The colours that one pixel took, with the number of samples for each.
struct History {
  std::size_t index = 0;
  std::vector<std::pair<sim::Colour, int>> colours;
  int transitions = 0;
};

std::vector<History> histories(const std::vector<Screen>& samples) {
  const std::size_t size = samples.front()->pixels.size();
  std::vector<std::uint8_t> transitions(size);
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if (samples[i] == samples[i - 1]) continue;
    for (const Point pixel : changed_pixels(*samples[i - 1], *samples[i])) {
      ++transitions[pixel.y * samples[i]->width + pixel.x];
    }
  }
  std::vector<History> all;
  for (std::size_t index = 0; index < size; ++index) {
    if (transitions[index] == 0) continue;
    History& history = all.emplace_back(History{index, {}, transitions[index]});
    for (const Screen& sample : samples) {
      const sim::Colour colour = sample->pixels[index];
      auto& seen = history.colours;
      auto known = std::find_if(seen.begin(), seen.end(),
                                [&](const auto& entry) { return entry.first == colour; });
      if (known == seen.end()) known = seen.insert(known, {colour, 0});
      ++known->second;
    }
  }
  return all;
}

template <class Counts>
sim::Colour commonest(const Counts& counts) {
  return std::max_element(
             counts.begin(), counts.end(),
             [](const auto& left, const auto& right) { return left.second < right.second; })
      ->first;
}

// The colour that the screen is wiped to, if most of what is drawn keeps being wiped.
std::optional<sim::Colour> wipe_colour(const std::vector<History>& changing,
                                       const sim::Picture& picture) {
  std::map<sim::Colour, int> takers;
  for (const History& history : changing) {
    for (const auto& entry : history.colours) ++takers[entry.first];
  }
  if (takers.empty()) return std::nullopt;
  const sim::Colour wipe = commonest(takers);
  auto steady = std::ssize(picture.pixels) - std::ranges::count(picture.pixels, wipe);
  for (const History& history : changing) steady -= picture.pixels[history.index] != wipe ? 1 : 0;
  return takers[wipe] > steady ? std::optional(wipe) : std::nullopt;
}

// Whether whole patches are painted over and drawn again, as specks that pass by are not.
bool patches_flicker(const std::vector<History>& changing) {
  constexpr std::size_t run = 6;
  std::vector<std::size_t> places;
  for (const History& history : changing) {
    if (history.transitions >= 2) places.push_back(history.index);
  }
  std::size_t in_runs = 0;
  for (std::size_t i = run; i < places.size(); ++i)
    in_runs += places[i] - places[i - run] == run ? 1 : 0;
  return 3 * in_runs > places.size();
}

Screen blend(const std::vector<Screen>& samples, const std::vector<History>& changing,
             std::optional<sim::Colour> wipe) {
  sim::Picture picture = *samples.back();
  for (const History& history : changing)
    picture.pixels[history.index] = commonest(history.colours);

  // A pixel that flickers is erased and drawn over, and what is drawn last has the rarer colour.
  std::unordered_map<sim::Colour, int> area;
  for (const History& history : changing) {
    if (history.transitions < (wipe ? 2 : 4)) continue;
    if (area.empty()) {
      for (const sim::Colour colour : picture.pixels) ++area[colour];
      if (wipe) area[*wipe] = static_cast<int>(picture.pixels.size());
    }
    sim::Colour& chosen = picture.pixels[history.index];
    for (const auto& entry : history.colours) {
      if (area[entry.first] < area[chosen]) chosen = entry.first;
    }
  }
  return std::make_shared<const sim::Picture>(std::move(picture));
}

// Adds samples up to `window_ms` in all, and says whether the picture came to rest.
bool sample_until_rest(RecordedSubject& recorded, std::vector<Screen>& samples, int window_ms) {
  while (recorded.still_ms() < rest_ms) {
    if (std::ssize(samples) * sample_ms >= window_ms) return false;
    recorded.wait(sample_ms);
    samples.push_back(recorded.now().picture);
  }
  return true;
}

sim::Colour background(const sim::Picture& picture) {
  std::map<sim::Colour, int> areas;
  for (auto at = picture.pixels.begin(); at != picture.pixels.end();) {
    const auto end = std::find_if(at, picture.pixels.end(), [&](auto next) { return next != *at; });
    areas[*at] += static_cast<int>(end - at);
    at = end;
  }
  return commonest(areas);
}

}  // namespace

Screen look(RecordedSubject& recorded) {
  std::vector<Screen> samples;
  if (sample_until_rest(recorded, samples, short_window_ms)) return recorded.now().picture;
  std::vector<History> changing = histories(samples);
  if (!patches_flicker(changing) && !wipe_colour(changing, *samples.back()))
    return blend(samples, changing, std::nullopt);

  if (sample_until_rest(recorded, samples, long_window_ms)) return recorded.now().picture;
  changing = histories(samples);
  return blend(samples, changing, wipe_colour(changing, *samples.back()));
}

std::vector<Point> changed_pixels(const sim::Picture& before, const sim::Picture& after) {
  std::vector<Point> pixels;
  if (&before == &after) return pixels;
  for (int y = 0; y < after.height; ++y) {
    const sim::Colour* old_row = &before.pixels[static_cast<std::size_t>(y) * after.width];
    const sim::Colour* new_row = &after.pixels[static_cast<std::size_t>(y) * after.width];
    if (std::equal(old_row, old_row + after.width, new_row)) continue;
    for (int x = 0; x < after.width; ++x) {
      if (old_row[x] != new_row[x]) pixels.push_back({x, y});
    }
  }
  return pixels;
}

bool is_blank(const sim::Picture& picture) {
  return std::ranges::adjacent_find(picture.pixels, std::not_equal_to()) == picture.pixels.end();
}

bool same_scene(const sim::Picture& left, const sim::Picture& right) {
  const sim::Colour behind = background(left);
  std::size_t drawn = 0;
  for (std::size_t i = 0; i < left.pixels.size(); ++i) {
    drawn += left.pixels[i] != behind || right.pixels[i] != behind ? 1 : 0;
  }
  return 5 * changed_pixels(left, right).size() <= 2 * drawn;
}

void Motion::add(const sim::Picture& before, const sim::Picture& after) {
  width_ = after.width;
  for (const Point pixel : changed_pixels(before, after)) {
    moving_.resize(after.pixels.size());
    moving_[pixel.y * width_ + pixel.x] = true;
  }
}

void Motion::watch(RecordedSubject& recorded, int ms) {
  constexpr int glance_ms = 20;
  for (int passed = 0; passed < ms; passed += glance_ms) {
    const Screen before = recorded.now().picture;
    recorded.wait(std::min(glance_ms, ms - passed));
    if (recorded.now().picture != before) add(*before, *recorded.now().picture);
  }
}

bool Motion::covers(Point pixel) const {
  return !none() && moving_[pixel.y * width_ + pixel.x];
}

bool Motion::is_everywhere() const {
  constexpr int block = 20;
  std::set<std::pair<int, int>> blocks;
  for (int i = 0; i < std::ssize(moving_); ++i) {
    if (moving_[i]) blocks.emplace(i % width_ / block, i / width_ / block);
  }
  return 2 * blocks.size() * block * block > moving_.size();
}

bool Motion::keeps_backdrop(const sim::Picture& before, const sim::Picture& after) const {
  const sim::Colour behind = background(before);
  int still = 0;
  int kept = 0;
  for (std::size_t i = 0; i < moving_.size(); ++i) {
    if (moving_[i] || before.pixels[i] == behind) continue;
    ++still;
    kept += before.pixels[i] == after.pixels[i] ? 1 : 0;
  }
  return 4 * kept > 3 * still;
}

std::vector<Point> Motion::changes(const sim::Picture& before, const sim::Picture& after) const {
  std::vector<Point> pixels = changed_pixels(before, after);
  std::erase_if(pixels, [&](Point pixel) { return covers(pixel); });
  return pixels;
}

}  // namespace grading::sokoban
