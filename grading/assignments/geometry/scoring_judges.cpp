// The judges of what comes of hitting a pickup.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grading/assignments/geometry/judges.hpp"
#include "grading/checks/tally.hpp"

namespace grading::geometry {
namespace {

using sim::Status;

// The inner half of a box, which is inside the thing however it is turned.
Block core_of(const Block& box) {
  const Vector3 centre = box.centre();
  return {Block{box.low, centre}.centre(), Block{centre, box.high}.centre()};
}

// A pickup that the player is surely in, and not only close to.
const Thing* pickup_under(const View& view) {
  Block body = core_of(view.player);
  body.low.y = view.player.low.y;
  body.high.y = view.player.high.y;
  const auto found = std::ranges::find_if(
      view.pickups, [&](const Thing& pickup) { return core_of(pickup.box).overlaps(body); });
  return found == view.pickups.end() ? nullptr : &*found;
}

bool was_near(const Round& round, const Vector3& place, Tick from, Tick to) {
  return std::any_of(&round.at(from), &round.at(to) + 1, [&](const View& view) {
    return is_within(view.centre(), place, 2 * round.size);
  });
}

bool has_shot_lately(const Round& round, Tick tick) {
  return std::ranges::any_of(round.clicks, [&](Tick click) {
    return click <= tick && click >= round.before(tick, 2 * reaction_ms);
  });
}

// Where the player was by a pickup just before the round was lost.
std::optional<Vector3> fatal_touch(const Round& round) {
  if (round.outcome != Status::lost) return std::nullopt;
  const View& last = round.views.back();
  for (const View* view = &round.at(round.before(round.play_end, reaction_ms)); view <= &last;
       ++view) {
    const Thing* pickup = view->pickup_near(last.centre(), 2 * round.size);
    if (pickup && std::abs(pickup->centre().y - last.centre().y) <= 3 * round.size) {
      return pickup->centre();
    }
  }
  return std::nullopt;
}

int collected_in(const Round& round, const View& view) {
  return view.collected() - round.views[0].collected();
}

// A count that is wrong is another rule's matter, so a win is measured by whichever of it and the
// pickups that went is kinder.
int most_taken(const Round& round) {
  const bool shows_the_last = !round.ending.empty() && round.ending[0].has_player;
  int taken = static_cast<int>(round.losses.size()) + !shows_the_last;
  for (const View& view : round.ending) taken = std::max(taken, view.collected());
  return std::max(taken, round.views.back().collected());
}

// The first view that the play goes on well beyond, with no word of a win.
template <class IsDue>
const View* overdue_win(const Round& round, IsDue is_due) {
  const auto due = std::ranges::find_if(round.views, is_due);
  if (due == round.views.end()) return nullptr;
  const Tick later = round.after(due->tick, reaction_ms);
  const bool is_silent = round.at(later).message() == round.views[0].message();
  return round.lasts_to(later) && is_silent ? &*due : nullptr;
}

// The ids of those that fly straight into a pickup.
std::set<int> clean_hits(const Round& round, Tick by) {
  std::set<int> hits;
  for (std::size_t index = 1; index < round.index_at(by); ++index) {
    const View& before = round.views[index - 1];
    const View& view = round.views[index];
    for (const Thing& shot : view.projectiles) {
      const auto earlier = std::ranges::find(before.projectiles, shot.id, &Thing::id);
      if (earlier == before.projectiles.end()) continue;
      const int step = distance(earlier->centre(), shot.centre());
      const int heading = bearing(earlier->centre(), shot.centre());
      const Vector3 ahead = shot.centre() + towards(heading, step + round.size / 2);
      const auto is_in_line = [&](const View& then) {
        const Thing* pickup = then.pickup_near(shot.centre(), step + round.size);
        return pickup && std::abs(pickup->centre().y - shot.centre().y) <= pickup->height() / 2 &&
               !is_clear(shot.centre(), ahead, {core_of(pickup->box)}) &&
               is_clear(shot.centre(), pickup->centre(), then.walls(0));
      };
      if (step > 0 && is_in_line(view) && is_in_line(round.views[index + 1])) hits.insert(shot.id);
    }
  }
  return hits;
}

// Nothing if the scene went too soon to show one.
std::optional<bool> explodes(const Round& round, const Vector3& place, Tick tick) {
  const Tick from = round.before(tick, reaction_ms);
  const Tick to = round.after(tick, sure_ms);
  for (const sim::Observation* seen : round.run->seen_between(from, to)) {
    for (const Block& explosion : blocks_of(*seen, "explosion", 0)) {
      if (is_within(explosion.centre(), place, 3 * round.size)) return true;
    }
  }
  const View later(round.run->at(to));
  const bool shows_the_world = later.has_player || !later.pickups.empty();
  return to <= round.end && shows_the_world ? std::optional(false) : std::nullopt;
}

}  // namespace

Finding judge_collect(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    for (const Loss& loss : round.losses) {
      if (!was_near(round, loss.place, round.before(loss.tick, reaction_ms), loss.tick)) continue;
      tally.add(round.run->passed("Running over a pickup collects it.", loss.tick));
    }
    for (const View& view : round.views) {
      const Thing* pickup = pickup_under(view);
      const Tick later = round.after(view.tick, reaction_ms);
      if (!pickup || !round.lasts_to(later) || round.lost_by(later) > round.lost_by(view.tick) ||
          !round.at(later).pickup_near(pickup->centre(), round.size / 2)) {
        continue;
      }
      return round.run->failed("The player ran over a pickup, and it stayed there.", view.tick);
    }
  }
  return tally.finding(unseen(rounds, "The player was not seen to run over a `pickup`."));
}

Finding judge_count(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    for (const Loss& loss : round.losses) {
      const Tick later = round.after(loss.tick, reaction_ms);
      const int gone = round.lost_by(later);
      const View& view = round.at(later);
      if (!round.lasts_to(later) || gone != round.lost_by(loss.tick) || !view.number("collected")) {
        continue;
      }
      // The next may be counted already, and still be on show.
      const int counted = collected_in(round, view);
      if (counted != gone && counted == round.lost_by(round.after(later, reaction_ms)) &&
          counted != collected_in(round, round.at(round.after(loss.tick, sure_ms)))) {
        continue;
      }
      tally.add(counted == gone
                    ? round.run->passed("The count goes up by one for each pickup.", loss.tick)
                    : round.run->failed(fmt::format("The count has gone up by {}, and the pickups "
                                                    "have gone down by {}.",
                                                    counted, gone),
                                        later));
    }
  }
  return tally.finding(
      unseen(rounds, "The field `collected` was not seen for 3 s after a pickup went."));
}

Finding judge_shot_scores(const Rounds& rounds) {
  // A fast projectile can slip through between two steps of Unity's physics.
  constexpr std::size_t fewest_hits = 3;
  Rounds scoring;
  for (const Round& round : rounds) {
    const auto is_shot = [&](const Loss& loss) { return has_shot_lately(round, loss.tick); };
    if (!round.losses.empty() && std::ranges::all_of(round.losses, is_shot))
      scoring.push_back(round);
  }
  for (const Round& round : scoring) {
    // The handout asks for no count in Part 2.
    if (round.outcome != Status::won || round.views.back().number("collected")) continue;
    return round.run->passed("Pickups that are shot count towards the win.", round.play_end);
  }
  if (!scoring.empty()) {
    Finding finding = judge_count(scoring);
    if (finding.outcome == Finding::Outcome::pass)
      finding.message = "A pickup that is shot is awarded.";
    return finding;
  }
  for (const Round& round : rounds) {
    const Tick by = round.before(round.play_end, reaction_ms);
    const std::size_t hits = clean_hits(round, by).size();
    if (hits < fewest_hits || !round.losses.empty()) continue;
    const std::string message = fmt::format("{} shots hit pickups, and none went.", hits);
    return collected_in(round, round.views.back()) == 0
               ? round.run->failed(message, round.clicks.empty() ? by : round.clicks[0])
               : round.run->for_review(message, by);
  }
  return not_exercised(unseen(rounds, "No `projectile` was seen to hit a `pickup`."));
}

Finding judge_win(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    const Run& run = *round.run;
    const auto is_bare = [&](const View& view) {
      const int gone = round.lost_by(view.tick);
      return view.pickups.empty() && gone > 0 && gone >= view.number("pickup_quota").value_or(0);
    };
    if (const View* view = overdue_win(round, is_bare)) {
      tally.add(run.failed("Every pickup has been taken, and the round is not won.", view->tick));
    }
    if (round.outcome != Status::won) continue;
    // Part 2's message has a rule of its own.
    if (round.part == 2 || round.first_message()) {
      tally.add(run.passed("Taking enough pickups wins the round.", round.play_end));
    } else if (run.at(round.play_end).fields.find("message") && round.was_seen_out()) {
      tally.add(run.failed("The round is won, and no message says so.", round.play_end));
    }
  }
  return tally.finding(unseen(rounds, "No round was seen to end with the status `won`."));
}

Finding judge_quota(const Rounds& rounds) {
  Tally tally;
  std::set<int> obeyed;
  for (const Round& round : rounds) {
    const Run& run = *round.run;
    const int quota = round.views.back().number("pickup_quota").value_or(0);
    if (round.outcome == Status::won &&
        round.views[0].seen->fields.text(quota_variable_field, "unknown").empty()) {
      return run.failed("No number in the Inspector changes how many pickups win.", round.play_end);
    }
    if (quota <= 0) continue;
    const auto is_due = [&](const View& view) {
      return std::min(round.lost_by(view.tick), view.number("collected").value_or(quota)) >= quota;
    };
    if (const View* view = overdue_win(round, is_due)) {
      return run.failed(
          fmt::format("The quota of {} has been taken, and the round is not won.", quota),
          view->tick);
    }
    if (round.outcome != Status::won) continue;
    const int taken = most_taken(round);
    if (taken < quota && round.views.back().pickups.size() > 1) {
      return run.failed(
          fmt::format("The round is won at {} pickups, with a quota of {}.", taken, quota),
          round.play_end);
    }
    obeyed.insert(quota);
    if (obeyed.size() > 1) {
      tally.add(
          run.passed("The round is won at the quota, whatever it is set to.", round.play_end));
    }
  }
  return tally.finding(
      unseen(rounds, "Rounds were not seen to be won at two values of `pickup_quota`."));
}

Finding judge_touch_kills(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    if (fatal_touch(round))
      tally.add(round.run->passed("Touching a pickup loses.", round.play_end));
    std::vector<Tick> touches;
    for (const View& view : round.views) {
      if (pickup_under(view)) touches.push_back(view.tick);
    }
    for (const Loss& loss : round.losses) {
      if (is_within(round.at(loss.tick).centre(), loss.place, 3 * round.size / 2)) {
        touches.push_back(loss.tick);
      }
    }
    for (const Tick tick : touches) {
      const Tick later = round.after(tick, reaction_ms);
      if (has_shot_lately(round, tick) || !round.lasts_to(later)) continue;
      const std::string message = "The player touched a pickup, and the round went on.";
      tally.add(round.at(later).message() == round.at(tick - 1).message()
                    ? round.run->failed(message, tick)
                    : round.run->for_review(message + " It shows a message, but no status.", tick));
    }
  }
  return tally.finding(unseen(rounds, "The player was not seen to touch a `pickup` and lose."));
}

Finding judge_explosion(const Rounds& rounds) {
  Tally shots;
  Tally touches;
  bool shows_any = false;
  for (const Round& round : rounds) {
    shows_any |= round.views[0].seen->fields.flag(shows_explosions);
    const auto note = [&](Tally& tally, const Vector3& place, Tick tick, const char* how) {
      const std::optional<bool> does = explodes(round, place, tick);
      if (!does) return;
      shows_any |= *does;
      tally.add(*does ? round.run->passed("", tick)
                      : round.run->failed(fmt::format("A pickup that is {} does not explode.", how),
                                          tick));
    };
    const std::optional<Vector3> touch = fatal_touch(round);
    if (touch) note(touches, *touch, round.play_end, "touched");
    for (const Loss& loss : round.losses) {
      if (has_shot_lately(round, loss.tick) &&
          !(touch && is_within(*touch, loss.place, round.size))) {
        note(shots, loss.place, loss.tick, "shot");
      }
    }
  }
  // A particle system may well be left out of what the rules report.
  if (!shows_any)
    return not_exercised(unseen(rounds, "No entity of the kind `explosion` was seen."));
  return both(shots.finding(unseen(rounds, "No pickup was seen to be shot.")),
              touches.finding("The player was not seen to lose by touching a pickup."),
              "A pickup explodes when it is shot, and when it is touched.");
}

}  // namespace grading::geometry
