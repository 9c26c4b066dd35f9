// Measures how Mario walks and jumps. Every trial is on a fork, so an enemy can spoil only that
// one.

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <span>

#include "grading/assignments/mario/player/pilot.hpp"
#include "grading/assignments/mario/player/trace.hpp"

namespace grading::mario {
namespace {

constexpr int longest_rise_looks = 50;
// Speeds are taken over this many looks, as a game's timer may beat against them.
constexpr int window = 4;

bool is_unspoilt(const Pilot& pilot, const Pilot& from) {
  return pilot.is_playing() && pilot.wounds() == from.wounds() && pilot.is_big() == from.is_big();
}

// One or two strides may be far longer than the rest, where he is pushed out of a solid.
int top_speed_in(const std::vector<int>& gone) {
  std::vector<int> strides(gone.size());
  std::adjacent_difference(gone.begin(), gone.end(), strides.begin());
  std::vector<int> longest = strides;
  std::ranges::sort(longest, std::greater());
  const int most = longest.size() > 2 && longest[2] > 0 ? longest[2] : longest[0];
  for (int& stride : strides) stride = stride > most * 3 / 2 ? most : stride;
  const int span = std::min(window, static_cast<int>(strides.size()) - 1);
  int speed = 0;
  for (auto first = strides.begin() + 1; span > 0 && strides.end() - first >= span; ++first) {
    speed = std::max(speed, std::accumulate(first, first + span, 0) * fine / span);
  }
  return speed;
}

// The gait's walk. It is cut short where he meets something.
Gait walk_towards(const Pilot& from, int direction) {
  constexpr int most_looks = 24;
  Gait gait;
  Pilot pilot = from;
  std::vector<int> gone{0};
  while (std::ssize(gone) <= most_looks && (gone.back() < 200 || std::ssize(gone) <= window)) {
    pilot.step(direction, false);
    if (!is_unspoilt(pilot, from)) break;
    gone.push_back(direction * (pilot.box().x - from.box().x));
  }
  gait.speed = top_speed_in(gone);
  if (gait.speed <= 0) return {};
  // A steady gain that takes n looks to reach full speed loses n/2 looks' way.
  const int early = std::min(2 * window, static_cast<int>(gone.size()) - 1);
  const int lost = early * gait.speed - gone[early] * fine;
  const bool is_held_up = gone[early] == gone[early - 1];
  gait.gain = lost > gait.speed && !is_held_up ? std::max(gait.speed * gait.speed / (2 * lost), 1)
                                               : gait.speed;
  const auto slide_after = [&](int looks, int ticks) {
    Pilot trial = from;
    for (; looks > 0; --looks) trial.step(direction, false, ticks);
    const int x = trial.box().x;
    for (int still = 0, left = 30; still < 2 && left > 0 && trial.is_playing(); --left) {
      const int before = trial.box().x;
      trial.step(0, false);
      still = trial.box().x == before ? still + 1 : 0;
    }
    return std::pair(std::abs(x - from.box().x),
                     std::clamp(direction * (trial.box().x - x), 0, 200));
  };
  const auto [tapped, after_tap] = slide_after(1, 1);
  gait.least_step = tapped + after_tap > 0 ? tapped + after_tap : gait.gain / fine;
  gait.slide = slide_after(std::min(early, 100 * fine / gait.speed + 1), ticks_in_a_look).second;
  return gait;
}

Gait walk_of(const Pilot& from) {
  const Gait right = walk_towards(from, 1);
  const Gait left = walk_towards(from, -1);
  return left.speed * 8 > right.speed * 9 ? left : right;
}

// Empty unless he went up and came down with nothing in the way.
std::vector<int> arc_of(const Pilot& from, bool holds) {
  Pilot pilot = from;
  std::vector<int> arc;
  int top = from.box().bottom();
  for (int looks = 0; looks < 3 * longest_rise_looks; ++looks) {
    const int feet = pilot.box().bottom();
    pilot.step(0, looks < 2 || (holds && feet == top));
    const Box& box = pilot.box();
    if (!is_unspoilt(pilot, from) || solid_in(pilot.now(), {box.x, box.y - 6, box.width, 6})) {
      return {};
    }
    arc.push_back(feet - box.bottom());
    top = std::min(top, box.bottom());
    if (looks > longest_rise_looks && box.bottom() == top) return {};
    if (looks > 8 && top == from.box().bottom()) return {};
    if (box.bottom() > top && (box.bottom() >= from.box().bottom() || pilot.is_grounded())) break;
  }
  // The ground cut the last of it short.
  while (!arc.empty() && arc.back() == 0) arc.pop_back();
  if (!arc.empty()) arc.pop_back();
  return from.box().bottom() - top >= from.box().height / 4 ? arc : std::vector<int>();
}

bool measure_jump(const Pilot& from, Gait& gait) {
  const Gait tapped{.arc = arc_of(from, false)};
  if (tapped.arc.empty()) return false;
  const Gait held{.arc = arc_of(from, true)};
  // Holding is avoided where it gains nothing, as it jumps again from any ledge that he brushes.
  const bool holds = held.height() > tapped.height() + 4;
  gait.arc = holds ? held.arc : tapped.arc;
  const std::span<const int> rising = std::span(gait.arc).first(gait.apex() * 2 / 3);
  for (int still = 0, risen = 0; const int rise : rising) {
    risen += rise;
    still = rise == 0 && risen > 0 ? still + 1 : 0;
    gait.lull = std::max(gait.lull, still);
  }
  gait.hold = holds ? static_cast<int>(held.apex()) : 2;
  return true;
}

std::optional<Gait> with_a_jump(Gait gait, const Pilot& from) {
  if (measure_jump(from, gait)) return gait;
  for (const int way : {1, -1, 2, -2, 3, 4, 6, -4, 8}) {
    Pilot aside = from;
    aside.make({from.box().x + way * 60});
    if (is_unspoilt(aside, from) && measure_jump(aside, gait)) return gait;
  }
  return std::nullopt;
}

}  // namespace

std::size_t Gait::apex() const {
  return std::ranges::find_if(arc, [](int rise) { return rise < 0; }) - arc.begin();
}

int Gait::height() const {
  return std::accumulate(arc.begin(), arc.begin() + apex(), 0);
}

std::optional<Gait> measure_gait(const Pilot& from) {
  return with_a_jump(walk_of(from), from);
}

void learn_to_move(const Pilot& start, Handling& handling) {
  const sim::GameInfo& game = start.recording().game();
  // If neither moves him, the handout's are left for the judge to see.
  for (const bool by_arrows : {false, true, false}) {
    handling.left = game.key(by_arrows ? "left" : "a");
    handling.right = game.key(by_arrows ? "right" : "d");
    handling.jump = game.key("w") | (by_arrows ? game.key("up") : 0);
    handling.small = walk_of(start);
    if (handling.small.speed > 0) break;
  }
  if (const std::optional<Gait> gait = with_a_jump(handling.small, start)) handling.small = *gait;
  const Gait& gait = handling.small;
  trace("gait: speed {} gain {} slide {} step {} hold {} lull {}; jumps {} high in {} looks",
        gait.speed, gait.gain, gait.slide, gait.least_step, gait.hold, gait.lull, gait.height(),
        gait.arc.size());
}

}  // namespace grading::mario
