#include "grading/screen/lcd.hpp"

#include <map>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>

#include "grading/screen/lettering.hpp"
#include "grading/screen/runs_of_pixels.hpp"

namespace grading::screen {
namespace {

constexpr int pause_ms = 2;
constexpr int longest_redraw_ms = 120;

struct Patch {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
  int pixels = 0;
  sim::Colour colour = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
  Thing thing() const { return {"shape", left, top, width(), height(), colour}; }
};

// With how many pixels have it.
std::pair<sim::Colour, int> background_of(const std::vector<PixelRun>& runs) {
  std::map<sim::Colour, int> counts;
  for (const PixelRun& run : runs) counts[run.colour] += run.length;
  return *std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
}

// Runs that touch, even at a corner, are one patch. A line across the screen is kept apart, so
// that a paddle which rests on it is still a paddle.
std::vector<Patch> patches_in(const sim::Picture& picture) {
  std::vector<PixelRun> runs = runs_in(picture);
  const sim::Colour background = background_of(runs).first;
  std::erase_if(runs, [&](const PixelRun& run) { return run.colour == background; });
  const auto is_a_line = [&](const PixelRun& run) { return 5 * run.length >= 3 * picture.width; };
  std::vector<std::size_t> leaders(runs.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](std::size_t at) {
    while (leaders[at] != at) at = leaders[at] = leaders[leaders[at]];
    return at;
  };
  for (std::size_t at = 0, above = 0; at < runs.size(); ++at) {
    const PixelRun& run = runs[at];
    while (std::pair(runs[above].y, runs[above].x + runs[above].length) <
           std::pair(run.y - 1, run.x))
      ++above;
    for (std::size_t other = above; runs[other].y < run.y && runs[other].x <= run.x + run.length;
         ++other) {
      if (runs[other].colour != run.colour || is_a_line(runs[other]) != is_a_line(run)) continue;
      const auto [first, second] = std::minmax({leader_of(other), leader_of(at)});
      leaders[second] = first;
    }
  }
  std::vector<Patch> patches;
  std::vector<std::size_t> patch_of(runs.size());
  for (std::size_t at = 0; at < runs.size(); ++at) {
    const PixelRun& run = runs[at];
    if (leader_of(at) == at) {
      patch_of[at] = patches.size();
      patches.push_back({.left = run.x, .top = run.y, .colour = run.colour});
    }
    Patch& patch = patches[patch_of[leader_of(at)]];
    patch.left = std::min(patch.left, run.x);
    patch.right = std::max(patch.right, run.x + run.length);
    patch.bottom = run.y + 1;
    patch.pixels += run.length;
  }
  return patches;
}

bool may_be_a_letter(const Patch& patch) {
  return patch.height() >= 5 && patch.height() <= 40 && patch.width() >= 2 && patch.width() <= 40 &&
         patch.pixels * 100 < patch.width() * patch.height() * 85;
}

bool stands_beside(const Patch& patch, const Thing& other) {
  const int gap = std::max(patch.left - other.x - other.width, other.x - patch.right);
  return other.colour == patch.colour && 2 * gap <= std::max(patch.height(), 8) &&
         patch.top < other.middle().y && other.middle().y < patch.bottom + 2;
}

// Marks that touch on text, as a damaged letter does, and rows of marks that differ from each
// other, as tiles do not.
std::vector<Thing> unread_among(std::vector<Patch> marks, const std::vector<Thing>& texts) {
  constexpr std::size_t fewest_letters = 3;
  std::erase_if(marks, [](const Patch& patch) { return !may_be_a_letter(patch); });
  std::ranges::stable_sort(marks, {}, &Patch::left);
  std::vector<Thing> unread;
  std::vector<std::pair<Thing, std::set<std::tuple<int, int, int>>>> rows;
  for (const Patch& mark : marks) {
    if (std::ranges::any_of(texts, [&](const Thing& text) { return stands_beside(mark, text); })) {
      unread.push_back(mark.thing());
    }
    auto row =
        std::ranges::find_if(rows, [&](auto& one) { return stands_beside(mark, one.first); });
    if (row == rows.end()) row = rows.insert(row, {mark.thing(), {}});
    row->first.width = std::max(row->first.width, mark.right - row->first.x);
    row->second.emplace(mark.width(), mark.height(), mark.pixels);
  }
  for (const auto& [row, shapes] : rows) {
    if (shapes.size() >= fewest_letters) unread.push_back(row);
  }
  return unread;
}

}  // namespace

std::shared_ptr<const sim::Picture> settled_picture(const Subject& board,
                                                    const sim::Observation& now, sim::KeySet held) {
  const std::unique_ptr<Subject> ahead = board.fork();
  std::vector<std::shared_ptr<const sim::Picture>> pictures{now.picture};
  std::int64_t written = now.fields.number("pixels_written");
  for (int ms = 0; ms < longest_redraw_ms; ms += pause_ms) {
    ahead->advance({.keys = held}, pause_ms);
    const sim::Observation next = ahead->read().seen;
    if (next.fields.number("pixels_written") == written) return next.picture;
    written = next.fields.number("pixels_written");
    if (next.picture != pictures.back()) pictures.push_back(next.picture);
  }
  // It never pauses, so the picture with the least background is the most whole.
  std::vector<int> blanks;
  blanks.reserve(pictures.size());
  for (const auto& picture : pictures) blanks.push_back(background_of(runs_in(*picture)).second);
  return pictures[std::ranges::min_element(blanks) - blanks.begin()];
}

std::shared_ptr<const sim::Picture> upright(std::shared_ptr<const sim::Picture> picture,
                                            int quarter_turns) {
  if (quarter_turns == 0) return picture;
  sim::Picture turned = *picture;
  if (quarter_turns % 2 == 1) {
    std::swap(turned.width, turned.height);
    for (int y = 0; y < turned.height; ++y) {
      for (int x = 0; x < turned.width; ++x) {
        turned.pixels[y * turned.width + x] = picture->at(picture->width - 1 - y, x);
      }
    }
  }
  if (quarter_turns >= 2) std::ranges::reverse(turned.pixels);
  return std::make_shared<const sim::Picture>(std::move(turned));
}

Thing upright(Thing thing, sim::Point size, int quarter_turns) {
  for (int turn = 0; turn < quarter_turns; ++turn) {
    thing.y = size.x - std::exchange(thing.x, thing.y) - thing.width;
    std::swap(thing.width, thing.height);
    std::swap(size.x, size.y);
  }
  return thing;
}

Screen screen_of_lcd(std::shared_ptr<const sim::Picture> picture, const std::vector<Font>& fonts) {
  sim::Picture rest = *picture;
  Screen screen{.size = {rest.width, rest.height}, .things = lift_text(rest, fonts)};
  screen.text = text_of(screen.things);
  const std::vector<Patch> patches = patches_in(rest);
  screen.unread = unread_among(patches, screen.things);
  for (const Patch& patch : patches) screen.things.push_back(patch.thing());
  if (fonts.empty()) {
    screen.why_unreadable =
        "No font was found in the firmware, so its text cannot be read. The rubric can name one.";
  }
  screen.picture = std::move(picture);
  return screen;
}

}  // namespace grading::screen
