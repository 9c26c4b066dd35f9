// The judges of jumping and shooting.

#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/geometry/judges.hpp"
#include "grading/checks/tally.hpp"

namespace grading::geometry {
namespace {

int height_at(const Round& round, Tick tick) {
  return round.at(tick).centre().y;
}

int peak_in(const Round& round, Tick from, Tick to) {
  const auto height = [](const View& view) { return view.centre().y; };
  return height(*std::ranges::max_element(&round.at(from), &round.at(to) + 1, {}, height));
}

// From a press of space on the ground until the player is back there.
struct Flight {
  const Round* round = nullptr;
  std::vector<Tick> presses;
  Tick end = 0;
  int ground = 0;
  bool has_landed = false;

  int rise(Tick from, Tick to) const { return peak_in(*round, from, to) - ground; }
  int height() const { return rise(presses[0], end); }
  bool leaves_the_ground() const { return height() > round->size / 10; }
};

std::vector<Flight> flights_in(const Round& round) {
  std::vector<Flight> flights;
  KeySet held = 0;
  for (const Hold& hold : round.holds) {
    if ((hold.keys & ~std::exchange(held, hold.keys) & key::space) == 0) continue;
    if (!flights.empty() && hold.from < flights.back().end) {
      flights.back().presses.push_back(hold.from);
      continue;
    }
    if (!round.is_level(round.before(hold.from, rest_ms), hold.from)) continue;
    Flight flight{&round, {hold.from}, round.play_end, height_at(round, hold.from)};
    const Tick take_off = round.after(hold.from, sure_ms + 100);
    if (flight.rise(hold.from, take_off) <= round.size / 10) {
      flight.end = std::min(take_off, round.play_end);
    } else {
      const auto is_up = [&](const View& view) {
        return view.centre().y > flight.ground + round.size / 10;
      };
      const View* const last = &round.views.back() + 1;
      const View* landing =
          std::find_if_not(std::find_if(&round.at(hold.from), last, is_up), last, is_up);
      flight.has_landed = landing != last;
      if (flight.has_landed) flight.end = landing->tick;
    }
    flights.push_back(flight);
  }
  return flights;
}

// With no key but space, from rest.
bool is_on_the_spot(const Flight& flight) {
  return flight.round->is_at_rest(flight.presses[0]) &&
         std::ranges::none_of(flight.round->holds, [&](const Hold& hold) {
           return (hold.keys & ~key::space) != 0 && hold.from < flight.end &&
                  hold.to > flight.presses[0];
         });
}

std::optional<Finding> judge_flight(const Flight& flight) {
  constexpr int longest_flight_ms = 8'000;
  const Round& round = *flight.round;
  const Tick start = flight.presses[0];
  if (!flight.leaves_the_ground() || !is_on_the_spot(flight)) return std::nullopt;
  if (!flight.has_landed) {
    const Tick overdue = round.after(flight.presses.back(), longest_flight_ms);
    if (!round.lasts_to(overdue) || height_at(round, overdue) < peak_in(round, start, overdue)) {
      return std::nullopt;
    }
    return round.run->failed("The player jumps, and does not come down.", start);
  }
  const Vector3 from = round.at(start).centre();
  const Vector3 to = round.at(flight.end).centre();
  if (is_within(from, to, round.size / 2)) {
    return with(round.run->passed("Space makes the player jump straight up, and fall back.", start),
                "height_mm", flight.height());
  }
  if (flight.presses.size() > 1 || !round.at(start).has_room(from, to)) return std::nullopt;
  return round.run->failed(
      fmt::format("A jump from rest lands {} mm away; it should be vertical.", distance(from, to)),
      start);
}

std::optional<Finding> judge_climb(const Flight& flight) {
  const Round& round = *flight.round;
  if (flight.presses.size() < 2 || !flight.leaves_the_ground()) return std::nullopt;
  const int first_height = flight.rise(flight.presses[0], flight.presses[1]);
  int lifts = 0;
  int refusals = 0;
  for (std::size_t number = 1; number < flight.presses.size(); ++number) {
    const Tick tick = flight.presses[number];
    const Tick next = number + 1 < flight.presses.size() ? flight.presses[number + 1] : flight.end;
    const int height = height_at(round, tick) - flight.ground;
    // Only near the top can a press be told from the rise that was under way, and from a fall
    // that it merely slows.
    const int best = flight.rise(flight.presses[0], tick);
    if (height == best || height < best - first_height / 4) continue;
    const bool does_lift = flight.rise(tick, next) > height + first_height / 10;
    lifts += does_lift;
    refusals += flight.rise(tick, flight.end) <= height && round.lasts_to(round.after(tick, 300));
  }
  const Tick tick = flight.presses[1];
  if (lifts >= 2 && 2 * flight.height() > 3 * first_height) {
    return with(round.run->passed("Each press of space in the air takes the player higher.", tick),
                "height_mm", flight.height());
  }
  if (refusals == 0) return std::nullopt;
  if (lifts == 0 && flight.height() == first_height && flight.presses.size() > 2 &&
      height_at(round, tick) < first_height + flight.ground) {
    return round.run->failed("Space in the air does not take the player any higher.", tick);
  }
  return std::nullopt;
}

// What a click from rest brought about.
enum class Shot { unclear, nothing, straight, astray, slanting, stuck };

Shot follow(const Round& round, const View& start, const View* first, int id) {
  const auto place_in = [&](const View& view) -> std::optional<Vector3> {
    const auto found = std::ranges::find(view.projectiles, id, &Thing::id);
    return found == view.projectiles.end() ? std::nullopt : std::optional(found->centre());
  };
  const Vector3 from = place_in(*first).value_or(Vector3{});
  const Tick overdue = round.after(first->tick, 2 * sure_ms);
  for (const View* view = first; view <= &round.at(overdue); ++view) {
    const std::optional<Vector3> to = place_in(*view);
    if (!to) return Shot::unclear;
    const int flown = distance(from, *to);
    const int risen = std::abs(to->y - from.y);
    if (flown + risen < round.size / 2) continue;
    const bool is_straight = degrees_between(bearing(from, *to), start.heading) <= 15;
    if (is_straight && risen <= flown / 4) return Shot::straight;
    // It may have bounced.
    const Vector3 ahead =
        start.centre() + towards(start.heading, distance(start.centre(), from) + flown);
    if (!is_clear(start.centre(), ahead, start.walls(round.size / 2))) return Shot::unclear;
    return risen > flown / 4 ? Shot::slanting : Shot::astray;
  }
  return round.lasts_to(overdue) ? Shot::stuck : Shot::unclear;
}

Shot shot_at(const Round& round, Tick click) {
  const View& start = round.at(click);
  const Tick deadline = round.after(click, sure_ms);
  Shot shot = Shot::unclear;
  for (const View* view = &start; view <= &round.at(deadline); ++view) {
    if (view->strangers() > start.strangers() || view->pickups.size() < start.pickups.size()) break;
    bool has_fired = false;
    for (const Thing& projectile : view->projectiles) {
      if (std::ranges::count(start.projectiles, projectile.id, &Thing::id) > 0) continue;
      has_fired = true;
      // Of a spread of shot, one has to fly true.
      if (shot != Shot::straight) shot = follow(round, start, view, projectile.id);
    }
    if (has_fired) return round.is_still(click, view->tick) ? shot : Shot::unclear;
    const Vector3 ahead = start.centre() + towards(start.heading, 2 * round.size);
    if (view == &round.at(deadline) && round.lasts_to(deadline) && round.is_listening(click) &&
        start.projectiles.empty() && is_clear(start.centre(), ahead, start.walls(0))) {
      return Shot::nothing;
    }
  }
  return shot;
}

}  // namespace

Finding judge_jump(const Rounds& rounds) {
  Tally tally;
  std::vector<Finding> refusals;
  bool ever_rises = false;
  for (const Round& round : rounds) {
    for (const Flight& flight : flights_in(round)) {
      tally.add(judge_flight(flight));
      const Tick start = flight.presses[0];
      ever_rises |= flight.height() > round.size / 100;
      if (!round.is_listening(start) || !round.lasts_to(round.after(start, sure_ms))) continue;
      refusals.push_back(round.run->failed("Space does not make the player jump.", start));
    }
  }
  return !ever_rises && refusals.size() >= 2
             ? refusals[0]
             : tally.finding(unseen(rounds, "The player was not seen to jump from rest and land."));
}

Finding judge_air_jump(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    for (const Flight& flight : flights_in(round)) {
      const std::optional<Finding> finding = judge_climb(flight);
      if (finding && finding->outcome == Finding::Outcome::pass) return *finding;
      tally.add(finding);
    }
  }
  return tally.finding(
      unseen(rounds, "Space was not seen to lift the player twice from the top of a jump."));
}

Finding judge_shoot(const Rounds& rounds) {
  if (auto doubt = doubt_heading(rounds)) return *doubt;
  std::vector<Finding> faults;
  std::vector<int> true_headings;
  std::optional<Finding> success;
  for (const Round& round : rounds) {
    const bool ever_fires = std::ranges::any_of(
        round.views, [](const View& view) { return !view.projectiles.empty(); });
    for (const Tick click : round.clicks) {
      if (!round.is_at_rest(click)) continue;
      const auto fault = [&](const char* what) {
        faults.push_back(round.run->failed(what, click));
      };
      const Shot shot = shot_at(round, click);
      if (shot == Shot::nothing && !ever_fires) fault("A click does not fire a projectile.");
      if (shot == Shot::astray) fault("The projectile does not fly the way that the player faces.");
      if (shot == Shot::slanting) fault("The projectile does not fly horizontally.");
      if (shot == Shot::stuck) fault("The projectile does not fly.");
      if (shot != Shot::straight) continue;
      true_headings.push_back(round.at(click).heading);
      if (degrees_between(true_headings[0], true_headings.back()) < 45) continue;
      success = round.run->passed("A click fires level, the way that the player faces.", click);
    }
  }
  if (faults.size() >= 2 && faults.size() > true_headings.size()) return faults[0];
  if (success && faults.size() < true_headings.size()) return *success;
  return not_exercised(
      unseen(rounds, "A `projectile` was not seen to fly from rest in two directions."));
}

}  // namespace grading::geometry
