#include <fmt/core.h>

#include <map>

#include "grading/assignments/sokoban/checks/checks.hpp"
#include "grading/assignments/sokoban/checks/push_plans.hpp"
#include "grading/assignments/sokoban/discovery/opening.hpp"
#include "grading/checks/doubts.hpp"

// No font is known. A count of moves is what changes with every move, repeats its last digit
// after ten of them and no sooner, and carries at twenty.
namespace grading::sokoban {
namespace {

constexpr int moves_to_count = 29;
// From here on a count has two digits, even if it is a little behind.
constexpr int first_wide_move = 12;
constexpr int right_carry = 20;

// Steps between two cells, beside a run with no key pressed that shows what changes anyway.
void record_counting(Walker walker, int direction, Evidence& evidence) {
  Walker idle = walker;
  const Cells path{walker.player(), walker.player() + steps[direction]};
  for (int moves = 0; moves <= moves_to_count; ++moves) {
    if (moves > 0 && walker.step(moves % 2 == 1 ? direction : opposite(direction)) != Step::moved) {
      if (walker.in_sight()) walker.insist_on_response();
      break;
    }
    walker.keep("counted", things("floor", path));
    idle.recorded().wait(walker.recorded().elapsed_ms() - idle.recorded().elapsed_ms());
    idle.follow();
    idle.keep("idle");
  }
  evidence.recordings.push_back(walker.recording());
  evidence.recordings.push_back(idle.recording());
}

void record_press(Walker walker, int direction, const std::string& what, Evidence& evidence) {
  const Cells path{walker.player(), walker.player() + steps[direction],
                   walker.player() + steps[direction] * 2};
  walker.keep("before " + what, things("floor", path));
  if (walker.step(direction) != (what == "a bump" ? Step::stayed : Step::moved)) return;
  walker.keep("after " + what);
  evidence.recordings.push_back(walker.recording());
}

Evidence try_move_counter(Investigation& investigation) {
  Survey survey = investigation.best_survey();
  const Board& board = survey.board();
  Evidence evidence;
  // An arrow key that starts the level may be taken for a move as well.
  const sim::KeySet start_key = last_key(investigation.entry().stages);
  evidence.facts.set("may_have_moved",
                     start_key != 0 && has(survey.start().controls().keys, start_key));
  if (const auto& counter = investigation.known().counter) {
    evidence.facts.set("left", counter->low.x);
    evidence.facts.set("top", counter->low.y);
    evidence.facts.set("right", counter->high.x);
    evidence.facts.set("bottom", counter->high.y);
  }
  for (int direction = 0; direction < directions && evidence.recordings.empty(); ++direction) {
    if (survey.walk_to(board.player + steps[direction]))
      record_counting(survey.start(), direction, evidence);
  }
  // A player who is boxed in begins with a push.
  for (int direction = 0; direction < directions && evidence.recordings.empty(); ++direction) {
    if (Walker(survey.start()).step(direction) == Step::moved)
      record_counting(survey.start(), direction, evidence);
  }
  survey = with_room(std::move(survey));
  const auto press_into = [&](const Cells& cells, int direction, const std::string& what) {
    for (const Point cell : Cells(survey.routes().cells())) {
      const auto walker = has(cells, cell + steps[direction]) ? survey.walk_to(cell) : std::nullopt;
      if (!walker) continue;
      record_press(*walker, direction, what, evidence);
      return true;
    }
    return false;
  };
  bool bumped = false;
  for (int direction = 0; direction < directions; ++direction) {
    press_into(survey.routes().cells(), direction,
               fmt::format("a step {}", direction_names[direction]));
    bumped = bumped || press_into(board.walls(), direction, "a bump");
  }
  for (const auto& [which, plan] : plan_pushes(board, board.boxes())) {
    const auto walker = which.behind == on_floor ? follow_plan(survey, plan) : std::nullopt;
    if (walker) record_press(*walker, which.direction, "a push", evidence);
  }
  return evidence;
}

using Readings = std::vector<const sim::Observation*>;
using Pixels = std::vector<Point>;

bool is_on_path(Point pixel, const sim::Observation& reading) {
  return std::ranges::any_of(reading.entities, [&](const sim::Entity& cell) {
    return pixels_of(cell).grown(1).contains(pixel);
  });
}

// The pixels that change once the count has two digits, by how they do.
struct Counter {
  Pixels ones;                 // The same every ten moves.
  Pixels doubled;              // The same every five.
  std::map<int, Pixels> tens;  // Changed by just one move, as the twentieth should.
  Pixels irregular;
};

std::size_t count_within(const Pixels& pixels, const Area& area) {
  return std::ranges::count_if(pixels, [&](Point pixel) { return area.contains(pixel); });
}

bool same_pixel(Point pixel, const sim::Observation& left, const sim::Observation& right) {
  return left.picture->at(pixel.x, pixel.y) == right.picture->at(pixel.x, pixel.y);
}

// Whether the moves often give the pixel a colour that it never has without them. That is not so
// where a clock ticks or a frame is now and then torn.
bool shows_more_than_idle(Point pixel, const Readings& counts, const Readings& idle) {
  constexpr int seldom = 2;
  const auto is_unusual = [&](const sim::Observation* count) {
    return std::ranges::none_of(
        idle, [&](const auto* still) { return same_pixel(pixel, *still, *count); });
  };
  return std::ranges::count_if(counts, is_unusual) > seldom;
}

// A moving background can repeat by chance in a pixel or two.
void keep_one_digit(Pixels& pixels) {
  constexpr int tallest_digit = 16;
  if (pixels.empty()) return;
  const auto around = [](Point pixel) { return Area{pixel, pixel}.grown(tallest_digit); };
  const Area digit = around(std::ranges::max(pixels, {}, [&](Point pixel) {
    return count_within(pixels, around(pixel).grown(-tallest_digit / 2));
  }));
  std::erase_if(pixels, [&](Point pixel) { return !digit.contains(pixel); });
}

Counter find_counter(const Readings& counts, const Readings& idle, const Motion& motion,
                     const Area& within) {
  const sim::Picture& first = *counts[0]->picture;
  Counter counter;
  for (int y = within.low.y; y <= std::min(within.high.y, first.height - 1); ++y) {
    for (int x = within.low.x; x <= std::min(within.high.x, first.width - 1); ++x) {
      const Point pixel{x, y};
      const auto repeats = [&](int period, int from = first_wide_move, int to = moves_to_count) {
        for (int move = from; move + period <= to; ++move) {
          if (!same_pixel(pixel, *counts[move], *counts[move + period])) return false;
        }
        return true;
      };
      // The player goes to and fro, so whatever it leaves behind comes back every second move.
      if (repeats(2) || is_on_path(pixel, *counts[0])) continue;
      if (motion.covers(pixel)) {
        if (shows_more_than_idle(pixel, counts, idle)) counter.irregular.push_back(pixel);
        continue;
      }
      int carry = first_wide_move + 1;
      while (repeats(1, first_wide_move, carry)) ++carry;
      const bool carries_once = repeats(1, carry, std::min(carry + 9, moves_to_count));
      if (!repeats(10) && !carries_once && !shows_more_than_idle(pixel, counts, idle)) continue;
      (repeats(5)     ? counter.doubled
       : repeats(10)  ? counter.ones
       : carries_once ? counter.tens[carry]
                      : counter.irregular)
          .push_back(pixel);
    }
  }
  keep_one_digit(counter.ones);
  return counter;
}

// The last digit and the one before it, whichever way the number runs.
Area place_of(const Counter& counter) {
  const Area digit = Area::around(counter.ones);
  const Point beside = digit.size() + Point{3, 8};
  return {digit.low - beside, digit.high + beside};
}

// A count that carries at another move than the twentieth was wrong from its first.
Finding judge_offset(int carry, const Readings& counts, const Area& number, Sighting end) {
  const Sighting first{end.recording, counts[1]};
  const bool first_shows =
      count_within(changed_pixels(*counts[0]->picture, *counts[1]->picture), number) > 0;
  if (carry == right_carry - 1 || (carry == right_carry + 1 && !first_shows)) {
    return failed(fmt::format("The counter is off by one: it reads {} after the first move, and "
                              "reaches 20 at move {}.",
                              1 + right_carry - carry, carry),
                  first);
  }
  return for_review(fmt::format("Something changes with each move, but it carries at move {}; it "
                                "should read 1 here.",
                                carry),
                    first);
}

Finding judge_counting(const Counter& counter, const Readings& counts, Sighting end) {
  constexpr std::size_t smallest_digit = 4;
  std::size_t changing = counter.ones.size() + counter.doubled.size() + counter.irregular.size();
  for (const auto& [carry, pixels] : counter.tens) changing += pixels.size();
  if (changing < smallest_digit) {
    return failed(
        fmt::format(
            "Nothing on the screen counts the moves: after {} of them no number has kept up.",
            moves_to_count),
        end);
  }
  if (counter.doubled.size() >= 2 * std::max(smallest_digit, counter.ones.size())) {
    return failed(
        "The counter's last digit repeats every five moves, so it counts each move twice.", end);
  }
  if (counter.ones.size() < smallest_digit) {
    return for_review(
        "No move counter was found, but the screen is busy; if there is one, give the hint "
        "`counter`.",
        end);
  }
  const Area digit = Area::around(counter.ones);
  bool every_move_shows = true;
  for (int move = first_wide_move + 1; move <= moves_to_count; ++move) {
    every_move_shows &=
        count_within(changed_pixels(*counts[move - 1]->picture, *counts[move]->picture), digit) > 0;
  }
  const Area number = place_of(counter);
  int carry = 0;
  std::size_t carries = 0;
  for (const auto& [move, pixels] : counter.tens) {
    if (count_within(pixels, number) <= carries) continue;
    carry = move;
    carries = count_within(pixels, number);
  }
  // Specks that drift over the whole screen also pass over the digits.
  if (every_move_shows && carries > 0 && count_within(counter.irregular, number) <= carries) {
    if (carry != right_carry) return judge_offset(carry, counts, number, end);
    return passed(fmt::format("A counter keeps up with {} moves, and carries at the right one.",
                              moves_to_count),
                  end);
  }
  return for_review(fmt::format("Something changes with the moves, but not as a count from 0 "
                                "would; it should read {} here.",
                                moves_to_count),
                    end);
}

Finding judge_move_counter(const Evidence& evidence, const sim::Settings& parameters) {
  const std::vector<Sighting> ends = sightings(evidence, "counted");
  const Readings counts =
      ends.empty() ? Readings() : evidence.recordings[ends[0].recording].readings("counted");
  if (std::ssize(counts) <= moves_to_count)
    return not_exercised("The player could not be walked far enough.");
  const Readings idle = evidence.recordings[ends[0].recording + 1].readings("idle");
  Motion motion;
  for (const sim::Observation* still : idle) motion.add(*counts[0]->picture, *still->picture);
  const auto fact = [&](std::string_view name, int fallback) {
    return static_cast<int>(evidence.facts.number(name, fallback));
  };
  const Counter counter =
      find_counter(counts, idle, motion,
                   {{fact("left", 0), fact("top", 0)}, {fact("right", 999), fact("bottom", 999)}});
  Finding finding = judge_counting(counter, counts, ends[0]);
  if (counter.ones.size() + counter.doubled.size() == 0 && evidence.facts.find("left"))
    return for_review("Nothing counts the moves in the hinted place; check the hint `counter`.",
                      ends[0]);
  if (evidence.facts.flag("may_have_moved") && !counter.ones.empty() &&
      !counter.tens.contains(right_carry))
    return heeding(finding, {"The arrow key that starts the level may have counted as a move."});
  if (finding.outcome != Finding::Outcome::pass) return finding;

  // While the count has one digit, that may stand where the tens will.
  const Area number = place_of(counter);
  const std::size_t specks = motion.none() ? 0 : counter.ones.size() / 12;
  const auto counts_it = [&](Sighting after, std::string_view before_label) -> std::optional<bool> {
    const sim::Observation& before = companion(evidence, after, before_label);
    if (std::ranges::any_of(counter.ones, [&](Point pixel) { return is_on_path(pixel, before); }))
      return std::nullopt;
    Pixels changed = motion.changes(*before.picture, *after->picture);
    std::erase_if(changed, [&](Point pixel) { return is_on_path(pixel, before); });
    if (count_within(changed, number) > specks) return true;
    return changed.size() > specks ? std::nullopt : std::optional(false);
  };
  for (const std::string_view way : direction_names) {
    for (const Sighting after : sightings(evidence, fmt::format("after a step {}", way))) {
      if (counts_it(after, fmt::format("before a step {}", way)) == false)
        return failed(fmt::format("A step {} is not counted.", way), after);
    }
  }
  for (const Sighting after : sightings(evidence, "after a push")) {
    if (counts_it(after, "before a push") == false)
      return failed("A move that pushes a box is not counted.", after);
  }
  for (const Sighting after : sightings(evidence, "after a bump")) {
    if (counts_it(after, "before a bump") == true) {
      remark(finding, parameters["strict_bumps"] != 0,
             "A bump into an obstacle is counted as a move.", after);
    }
  }
  return finding;
}

}  // namespace

Rule move_counter() {
  return {{"move-counter",
           "The number of moves is shown during play.",
           {"movement"},
           {strictness("strict_bumps", "fail a counter that counts blocked steps")},
           judge_move_counter},
          investigating<try_move_counter>};
}

}  // namespace grading::sokoban
