#include <span>

#include "grading/assignments/sokoban/checks/checks.hpp"

namespace grading::sokoban {
namespace {

constexpr int frame_ms = 40;
constexpr int watch_ms = 8000;
constexpr int frames_per_second = 1000 / frame_ms;
// Painting one still picture can take this long.
constexpr int painting_frames = 12;

Evidence try_welcome(Investigation& investigation) {
  Walker next = investigation.start();
  Screen menu = next.lcd();
  try {
    if (investigation.catalogue().menu) menu = investigation.catalogue().menu;
  } catch (const Mishap&) {
    // A level that crashes is no fault of the welcome.
  }
  sim::Observation reading = next.recorded().now();
  reading.picture = menu;
  reading.fields.set("is_level", menu == next.lcd());
  next.recorded().keep("what comes after the welcome", std::move(reading));

  RecordedSubject recorded = investigation.entry().power_on;
  while (is_blank(*recorded.now().picture) &&
         recorded.elapsed_ms() < investigation.start().recorded().elapsed_ms())
    recorded.wait(frame_ms);
  for (int ms = 0; ms < watch_ms; ms += frame_ms) {
    recorded.wait(frame_ms);
    recorded.keep("", recorded.now());
  }
  return {{next.recording(), recorded.recording()}};
}

using Frames = std::span<const sim::Observation* const>;

int changes_in(Frames frames) {
  int changes = 0;
  for (std::size_t i = 1; i < frames.size(); ++i)
    changes += *frames[i]->picture != *frames[i - 1]->picture ? 1 : 0;
  return changes;
}

// Whether one picture, or parts of it, merely come and go, as when a still screen flickers.
bool only_blinks(Frames frames) {
  const sim::Picture& first = *frames[0]->picture;
  std::vector<int> changes(first.pixels.size());
  std::vector<sim::Colour> other = first.pixels;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    for (const Point pixel : changed_pixels(*frames[i - 1]->picture, *frames[i]->picture)) {
      const std::size_t at = pixel.y * first.width + pixel.x;
      const sim::Colour colour = frames[i]->picture->pixels[at];
      if (colour != first.pixels[at] && other[at] != first.pixels[at] && other[at] != colour)
        return false;
      if (colour != first.pixels[at]) other[at] = colour;
      ++changes[at];
    }
  }
  const auto changing = std::ssize(changes) - std::ranges::count(changes, 0);
  if (std::ranges::max(changes) < 4) return false;
  // Things that move are never in all their places at once.
  for (const sim::Observation* left : frames) {
    for (const sim::Observation* right : frames) {
      if (10 * std::ssize(changed_pixels(*left->picture, *right->picture)) >= 9 * changing)
        return true;
    }
  }
  return false;
}

Finding judge_welcome(const Evidence& evidence, const sim::Settings& parameters) {
  const std::vector<Sighting> menus = sightings(evidence, "what comes after the welcome");
  if (menus.empty()) return not_exercised("The launch was not watched.");
  const std::size_t launch = menus[0].recording + 1;
  const std::vector<const sim::Observation*> all = evidence.recordings[launch].readings("");
  const auto is_menu = [&](const sim::Observation* frame) {
    return same_scene(*menus[0]->picture, *frame->picture);
  };
  const Frames frames(all.begin(), std::ranges::find_if(all, is_menu));
  if (frames.size() <= painting_frames) {
    const Sighting moment{launch, all[painting_frames]};
    const Frames menu = Frames(all).subspan(painting_frames, std::size_t{2} * frames_per_second);
    return menus[0]->fields.flag("is_level") ||
                   changes_in(Frames(all).subspan(painting_frames)) == 0 || only_blinks(menu)
               ? failed("The game starts with no welcome scene.", moment)
               : for_review(
                     "The game starts on its menu, which moves; decide whether that is a welcome "
                     "scene.",
                     moment);
  }

  int best_rate = 0;
  Sighting moment{launch, frames[frames.size() / 2]};
  bool blinks = false;
  for (std::size_t start = 0; start == 0 || start + frames_per_second < frames.size(); start += 4) {
    const Frames second =
        frames.subspan(start, std::min<std::size_t>(frames_per_second + 1, frames.size() - start));
    const int rate = changes_in(second);
    if (rate <= best_rate ||
        (start < painting_frames && changes_in(frames.subspan(painting_frames)) == 0))
      continue;
    if (only_blinks(second)) {
      blinks = true;
      continue;
    }
    best_rate = rate;
    moment.reading = second.back();
  }
  Finding finding;
  if (best_rate >= parameters["frames_per_second"]) {
    finding = passed("The game opens with an animated welcome scene.", moment);
  } else if (best_rate == 0 && !blinks && changes_in(frames) <= 3) {
    finding = failed(
        "The welcome scene is a still picture; the handout asks for a smooth animation.", moment);
  } else {
    finding = for_review(
        "The welcome scene only blinks, or changes slowly or briefly; decide whether that is a "
        "smooth animation.",
        moment);
  }
  finding.measured.set("frames_per_second", best_rate);
  return finding;
}

}  // namespace

Rule welcome() {
  return {
      {"welcome",
       "The game opens with a smoothly animated welcome scene.",
       {"boots"},
       {{"frames_per_second", 8, 1, frames_per_second, "the slowest animation that passes unseen"}},
       judge_welcome},
      watching<try_welcome>};
}

}  // namespace grading::sokoban
