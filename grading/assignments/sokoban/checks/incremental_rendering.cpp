#include <fmt/core.h>

#include "grading/assignments/sokoban/checks/checks.hpp"

namespace grading::sokoban {
namespace {

constexpr int moves_to_make = 4;

// The pixels of the cells that a move has really changed, which on a board that scrolls are many.
int area_changed(const Walker& before, const Walker& after) {
  const Grid grid = Grid::through(before.grid().corner({1, 1}), before.grid().pitch, *before.lcd());
  return static_cast<int>(grid.changed(*before.lcd(), *after.lcd()).size()) * grid.pitch.x *
         grid.pitch.y;
}

void keep_drawing(Walker& walker, const Walker& before, const std::string& label) {
  sim::Fields fields;
  fields.set("area_changed", area_changed(before, walker));
  fields.set("pixels_lasting", std::ssize(changed_pixels(*before.lcd(), *walker.lcd())));
  fields.set("screen_pixels", std::ssize(walker.lcd()->pixels));
  walker.keep(label, {}, fields);
}

Evidence try_incremental_rendering(Investigation& investigation) {
  Survey survey = investigation.glance();
  Evidence evidence;
  const Grid& grid = survey.board().grid;
  evidence.facts.set("room_pixels",
                     std::ssize(survey.board().room()) * grid.pitch.x * grid.pitch.y);
  Walker walker = survey.start();
  for (int direction = 0; direction < directions; ++direction) {
    if (!survey.walk_to(survey.board().player + steps[direction])) continue;
    keep_drawing(walker, survey.start(), "drawn");
    for (int move = 0; move < moves_to_make; ++move) {
      const Walker before = walker;
      if (walker.step(move % 2 == 0 ? direction : opposite(direction)) != Step::moved)
        return {{walker.recording()}};
      keep_drawing(walker, before, "drawn");
    }
    const Walker before = walker;
    walker.recorded().wait(walker.recorded().elapsed_ms() - survey.start().recorded().elapsed_ms());
    walker.follow();
    keep_drawing(walker, before, "after as long with no key");
    break;
  }
  evidence.recordings.push_back(walker.recording());
  return evidence;
}

// In pixels, for a move.
struct Drawing {
  std::int64_t written = 0;
  std::int64_t idle = 0;     // Written in as long with no key.
  std::int64_t covered = 0;  // Each counted once, however often it was written.
  std::int64_t needed = 0;
  std::int64_t lasting = 0;
  std::int64_t flicker = 0;  // Those that changed and changed back.
};

Drawing drawing_of(const std::vector<const sim::Observation*>& drawn, const sim::Observation& end) {
  const auto per_move = [](std::string_view field, const sim::Observation& from,
                           const sim::Observation& to) {
    return (to.fields.number(field) - from.fields.number(field)) / moves_to_make;
  };
  const auto mean = [&](std::string_view field) {
    std::int64_t sum = 0;
    for (std::size_t i = 1; i < drawn.size(); ++i) sum += drawn[i]->fields.number(field);
    return sum / moves_to_make;
  };
  const std::int64_t changed = per_move("pixels_changed", *drawn.front(), *drawn.back());
  return {per_move("pixels_written", *drawn.front(), *drawn.back()),
          per_move("pixels_written", *drawn.back(), end),
          mean("pixels_covered"),
          mean("area_changed"),
          mean("pixels_lasting"),
          std::max<std::int64_t>(0, changed - mean("pixels_lasting")) / 2};
}

Finding judge_incremental_rendering(const Evidence& evidence, const sim::Settings& parameters) {
  const std::vector<Sighting> ends = sightings(evidence, "after as long with no key");
  if (ends.empty() || !ends[0]->fields.find("pixels_covered"))
    return not_exercised("The drawing of a move could not be measured.");
  const auto drawn = evidence.recordings[ends[0].recording].readings("drawn");
  const Drawing move = drawing_of(drawn, *ends[0]);
  const std::int64_t screen = ends[0]->fields.number("screen_pixels");
  const std::int64_t allowed = screen * parameters["screen_percent"] / 100;
  const bool redraws_all =
      2 * move.covered > screen || move.covered >= evidence.facts.number("room_pixels");
  const Sighting moment{ends[0].recording, drawn[1]};

  Finding finding;
  if (move.covered <= allowed || 2 * move.covered <= 3 * move.needed) {
    finding = passed(
        fmt::format("A move redraws {} pixels of the screen's {}.", move.covered, screen), moment);
  } else if (redraws_all && move.flicker * 40 > move.written) {
    finding = failed(fmt::format("Each move wipes and redraws the screen, so that {} pixels "
                                 "flicker; draw only the cells that change.",
                                 move.flicker),
                     moment);
  } else if (redraws_all) {
    finding = failed(
        fmt::format("{} pixels are redrawn {}, though a move changes only {}; draw only the cells "
                    "that change.",
                    move.covered, 2 * move.idle > move.written ? "all the time" : "at each move",
                    move.lasting),
        moment);
  } else {
    finding = for_review(
        fmt::format("A move redraws {} pixels of the screen's {}, which is more than it changes "
                    "and less than the whole board; decide whether that is incremental.",
                    move.covered, screen),
        moment);
  }
  finding.measured.set("pixels_covered", move.covered);
  finding.measured.set("pixels_per_move", move.written);
  finding.measured.set("pixels_when_idle", move.idle);
  finding.measured.set("pixels_flickering", move.flicker);
  if (finding.outcome != Finding::Outcome::fail && move.flicker > screen / 20) {
    finding.notes.push_back(fmt::format(
        "About {} pixels change and change back in the time of a move, which may show as flicker.",
        move.flicker));
  }
  return finding;
}

}  // namespace

Rule incremental_rendering() {
  return {{"incremental-rendering",
           "A move redraws only what has changed.",
           {"movement"},
           {{"screen_percent", 25, 1, 50, "the share of the screen that a move may redraw"}},
           judge_incremental_rendering},
          investigating<try_incremental_rendering>};
}

}  // namespace grading::sokoban
