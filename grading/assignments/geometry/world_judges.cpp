// The judges of the board and the maze, and of how the pickups swing in it.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "grading/assignments/geometry/judges.hpp"
#include "grading/checks/chance.hpp"
#include "grading/checks/tally.hpp"

namespace grading::geometry {
namespace {

using Series = std::vector<double>;

// Whether the place is in the area less a share of it on every side.
bool is_inside(const Vector3& place, const Block& area, int margin_percent) {
  return std::ranges::all_of(std::array{&Vector3::x, &Vector3::z}, [&](auto axis) {
    const int margin = (area.high.*axis - area.low.*axis) / 100 * margin_percent;
    return place.*axis >= area.low.*axis + margin && place.*axis <= area.high.*axis - margin;
  });
}

// From one side of its middle to the other, which takes more than sinking in a little.
bool crosses(const Vector3& from, const Vector3& to, Block wall) {
  const auto across =
      wall.high.x - wall.low.x < wall.high.z - wall.low.z ? &Vector3::x : &Vector3::z;
  const int middle = wall.centre().*across;
  return (from.*across < middle) != (to.*across < middle) && !is_clear(from, to, {wall});
}

// Whether the player has room to glide out from among the walls.
bool has_a_way_out(const View& view) {
  const int size = view.size();
  const Block inside = bounds_of(view.walls(0));
  const auto is_outside = [&](const Vector3& place) { return !is_inside(place, inside, 0); };
  return !sim::geometry::find_route({inside.widened(3 * size), view.walls(size * 5 / 8), size / 2},
                                    view.centre(), is_outside)
              .empty();
}

// One pickup's heights, at the times of a Swing.
struct Wave {
  Series heights;
  Series crossings;  // The times at which it passes its middle height.

  bool repeats() const { return crossings.size() >= 3; }
};

// The longest stretch of a round in which no pickup comes or goes.
struct Swing {
  Series ticks;
  Tick end = 0;
  std::vector<Wave> waves;
};

Series crossings_of(const Series& ticks, const Series& heights, int least_travel) {
  const auto [lowest, highest] = std::ranges::minmax(heights);
  const double middle = (lowest + highest) / 2;
  Series crossings;
  for (std::size_t at = 1; at < heights.size() && highest - lowest >= least_travel; ++at) {
    if ((heights[at - 1] < middle) == (heights[at] < middle)) continue;
    const double share = (middle - heights[at - 1]) / (heights[at] - heights[at - 1]);
    crossings.push_back(std::lerp(ticks[at - 1], ticks[at], share));
  }
  return crossings;
}

Swing swing_in(const Round& round) {
  const auto differ = [](const View& left, const View& right) {
    return !std::ranges::is_permutation(left.pickups, right.pickups, {}, &Thing::id, &Thing::id);
  };
  Swing swing;
  std::span<const View> longest;
  // A pickup may leap from where it was laid out to where its swing begins.
  const Tick settled = round.after(round.views[0].tick, rest_ms);
  for (auto first = round.views.begin() + round.index_at(settled); first != round.views.end();) {
    auto last = std::adjacent_find(first, round.views.end(), differ);
    if (last != round.views.end()) ++last;
    const Tick end = last == round.views.end() ? round.play_end : last->tick;
    if (longest.empty() || end - first->tick > swing.end - longest[0].tick) {
      longest = {first, last};
      swing.end = end;
    }
    first = last;
  }
  for (const View& view : longest) swing.ticks.push_back(static_cast<double>(view.tick));
  for (const Thing& pickup : longest[0].pickups) {
    Wave& wave = swing.waves.emplace_back();
    for (const View& view : longest) {
      wave.heights.push_back(std::ranges::find(view.pickups, pickup.id, &Thing::id)->centre().y);
    }
    wave.crossings = crossings_of(swing.ticks, wave.heights, round.size / 20);
  }
  return swing;
}

double correlation(const Series& left, const Series& right) {
  const auto count = static_cast<double>(left.size());
  const double left_mean = std::reduce(left.begin(), left.end()) / count;
  const double right_mean = std::reduce(right.begin(), right.end()) / count;
  double product = 0, left_square = 0, right_square = 0;
  for (std::size_t at = 0; at < left.size(); ++at) {
    product += (left[at] - left_mean) * (right[at] - right_mean);
    left_square += (left[at] - left_mean) * (left[at] - left_mean);
    right_square += (right[at] - right_mean) * (right[at] - right_mean);
  }
  return left_square * right_square > 0 ? product / std::sqrt(left_square * right_square) : 0;
}

// The share of the wave's last period that the best placed copy of a shape leaves unexplained.
double misfit(const Series& ticks, const Wave& wave, double (*shape)(double angle)) {
  constexpr std::size_t fewest_samples = 10;
  const double from = wave.crossings[wave.crossings.size() - 3];
  const double period = wave.crossings.back() - from;
  const double zero = (from + wave.crossings[wave.crossings.size() - 2]) / 2 - period / 4;
  const auto first = std::ranges::lower_bound(ticks, from) - ticks.begin();
  const auto last = std::ranges::upper_bound(ticks, from + period) - ticks.begin();
  const Series heights(wave.heights.begin() + first, wave.heights.begin() + last);
  double best = 0;
  for (int shift = -10; shift <= 10 && heights.size() >= fewest_samples; ++shift) {
    Series model;
    for (auto at = first; at < last; ++at) {
      model.push_back(shape(2 * std::numbers::pi * (ticks[at] - zero) / period + 0.02 * shift));
    }
    best = std::max(best, std::abs(correlation(heights, model)));
  }
  return std::sqrt(std::max(1 - best * best, 0.0));
}

}  // namespace

Finding judge_centre(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    const View& view = round.views[0];
    std::vector<Block> boards;
    for (const std::string_view kind : {"floor", "wall"}) {
      const std::vector<Block> blocks = blocks_of(*view.seen, kind, 0);
      if (blocks.size() >= (kind == "wall" ? 4 : 1)) boards.push_back(bounds_of(blocks));
    }
    if (boards.empty() || !round.is_fresh) continue;
    const auto is_central = [&](const Block& board) { return is_inside(view.centre(), board, 40); };
    tally.add(std::ranges::any_of(boards, is_central)
                  ? round.run->passed("The player starts at the centre of the board.", view.tick)
                  : round.run->failed(fmt::format("The player starts {} mm from the centre of the "
                                                  "board.",
                                                  distance(view.centre(), boards[0].centre())),
                                      view.tick));
  }
  return tally.finding(unseen(rounds, "No `floor` or `wall` shows where the board is."));
}

Finding judge_walls(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    for (std::size_t index = 1; index < round.views.size(); ++index) {
      const View& view = round.views[index];
      const Vector3 from = round.views[index - 1].centre();
      // A longer step may have gone round the end, and one in the air over the top.
      if (from == view.centre() || !is_within(from, view.centre(), 2 * round.size) ||
          !round.is_level(round.before(view.tick, rest_ms), view.tick)) {
        continue;
      }
      for (const Block& wall : view.wall_middles()) {
        if (!crosses(from, view.centre(), wall)) continue;
        return round.run->failed("The player glides through a wall.", view.tick);
      }
    }
    for (const Hold& hold : round.holds) {
      const Tick from = round.before(hold.to, sure_ms);
      const auto is_pushing = [&](const View& view) {
        const Vector3 nose = view.centre() + towards(view.heading, round.size);
        const bool is_outside = is_clear(view.centre(), view.centre() + Vector3{1}, view.walls(0));
        return is_outside && !is_clear(view.centre(), nose, view.wall_middles());
      };
      if ((hold.keys & (key::up | key::w | key::down | key::s)) != 0 && from >= hold.from &&
          !round.is_still(hold.from, hold.to) && is_pushing(round.at(from)) &&
          is_pushing(round.at(hold.to))) {
        tally.add(
            round.part == 1 && has_a_way_out(round.views[0])
                ? round.run->for_review("A wall stops the player, but the walls leave a gap.", from)
                : round.run->passed("A wall stops the player.", from));
      }
    }
  }
  return tally.finding(unseen(rounds, "The player was not seen to push against a long `wall`."));
}

Finding judge_maze(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    const View& view = round.views[0];
    const std::vector<Block> walls = blocks_of(*view.seen, "wall", 0);
    const Block bounds = bounds_of(walls);
    const auto inner = std::ranges::count_if(
        walls, [&](const Block& wall) { return is_inside(wall.centre(), bounds, 10); });
    if (inner >= 2) {
      tally.add(with(
          round.run->passed(fmt::format("{} walls stand inside the outer ones.", inner), view.tick),
          "inner_walls", inner));
    } else if (inner == 0 && walls.size() == 4 && view.strangers() == 0 &&
               view.seen->all("floor").size() <= 1) {
      tally.add(round.run->failed("There are only the four outer walls, and no maze.", view.tick));
    }
  }
  return tally.finding(
      unseen(rounds, "Too few entities of the kind `wall` were seen to call it a maze."));
}

Finding judge_oscillate(const Rounds& rounds) {
  constexpr int still_ms = 6'000;
  Tally tally;
  for (const Round& round : rounds) {
    const Swing swing = swing_in(round);
    const Tick from = round.before(swing.end, still_ms);
    const auto repeating = std::ranges::count_if(swing.waves, &Wave::repeats);
    const auto since = std::ranges::upper_bound(swing.ticks, from) - swing.ticks.begin() - 1;
    const auto is_still = [&](const Wave& wave) {
      const auto [lowest, highest] = std::ranges::minmax(std::span(wave.heights).subspan(since));
      return highest - lowest <= 2;
    };
    if (2 * repeating > std::ssize(swing.waves)) {
      tally.add(round.run->passed(fmt::format("{} of {} pickups were seen to go up and down.",
                                              repeating, swing.waves.size()),
                                  round.views[0].tick));
    } else if (!swing.waves.empty() && since >= 0 && std::ranges::all_of(swing.waves, is_still)) {
      tally.add(round.run->failed("The pickups stay at one height.", from));
    }
  }
  return tally.finding(
      unseen(rounds, "Most pickups were not seen to go up and down again and again."));
}

Finding judge_sinusoidal(const Rounds& rounds) {
  // A sine and a zigzag leave 0.12 of each other unexplained.
  constexpr double close = 0.07;
  Tally tally;
  for (const Round& round : rounds) {
    const Swing swing = swing_in(round);
    int waves = 0, sines = 0, zigzags = 0;
    for (const Wave& wave : swing.waves) {
      if (!wave.repeats()) continue;
      const double sine = misfit(swing.ticks, wave, [](double at) { return std::sin(at); });
      const double zigzag =
          misfit(swing.ticks, wave, [](double at) { return std::asin(std::sin(at)); });
      ++waves;
      sines += sine < std::min(close, zigzag);
      zigzags += sine > close && zigzag < std::min(close, sine / 2);
    }
    const Tick tick = round.views[0].tick;
    if (2 * sines > waves) tally.add(round.run->passed("The pickups follow a sine.", tick));
    if (2 * zigzags > waves) {
      tally.add(round.run->failed(
          "The pickups move at a steady speed and turn sharply, instead of following a sine.",
          tick));
    }
  }
  return tally.finding(unseen(rounds, "The pickups' heights fit neither a sine nor a zigzag."));
}

Finding judge_out_of_step(const Rounds& rounds) {
  // The correlations of two sines that are 26 and 6 degrees apart.
  constexpr double plainly_apart = 0.9;
  constexpr double together = 0.995;
  constexpr double least_chance_to_differ = 0.5;
  Tally tally;
  std::int64_t in_step = 0;
  for (const Round& round : rounds) {
    std::vector<Wave> waves = swing_in(round).waves;
    std::erase_if(waves, [](const Wave& wave) { return !wave.repeats(); });
    double least = 1;
    for (const Wave& wave : waves) {
      least = std::min(least, correlation(waves[0].heights, wave.heights));
    }
    const Tick tick = round.views[0].tick;
    if (least < plainly_apart) return round.run->passed("The pickups swing out of step.", tick);
    if (least < together)
      tally.add(round.run->for_review("The pickups swing nearly in step.", tick));
    in_step += std::max<std::int64_t>(std::ssize(waves) - 1, 0);
  }
  Finding finding = tally.finding(unseen(rounds, "Too few pickups were seen to swing."));
  const auto odds = too_rare(0, in_step, least_chance_to_differ);
  if (!odds || finding.outcome == Finding::Outcome::review) return finding;
  return rounds[0].run->failed(
      fmt::format("All {} pickups that were compared swing in step with the first. {}", in_step,
                  *odds),
      rounds[0].views[0].tick);
}

}  // namespace grading::geometry
