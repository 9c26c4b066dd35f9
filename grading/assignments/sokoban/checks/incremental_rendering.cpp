#include <fmt/core.h>

#include "grading/assignments/sokoban/checks/checks.hpp"

namespace grading::sokoban {
namespace {

constexpr int moves_to_make = 4;

Evidence try_incremental_rendering(Investigation& investigation) {
  Survey survey = investigation.glance();
  for (int direction = 0; direction < directions; ++direction) {
    if (!survey.walk_to(survey.board().player + steps[direction])) continue;
    Walker walker = survey.start();
    walker.keep("drawn");
    for (int move = 0; move < moves_to_make; ++move) {
      if (walker.step(move % 2 == 0 ? direction : opposite(direction)) != Step::moved)
        return {{walker.recording()}};
      walker.keep("drawn");
    }
    walker.take().wait(walker.take().elapsed_ms() - survey.start().take().elapsed_ms());
    walker.follow();
    walker.keep("after as long with no key");
    return {{walker.recording()}};
  }
  return {{survey.start().recording()}};
}

Finding judge_incremental_rendering(const Evidence& evidence, const sim::Settings& parameters) {
  const std::vector<Sighting> ends = sightings(evidence, "after as long with no key");
  if (ends.empty() || !ends[0]->fields.find("pixels_written"))
    return not_exercised("The drawing of a move could not be measured.");
  const auto drawn = evidence.recordings[ends[0].recording].readings("drawn");
  const auto per_move = [](std::string_view field, const sim::Observation& from,
                           const sim::Observation& to) {
    return (to.fields.number(field) - from.fields.number(field)) / moves_to_make;
  };
  const std::int64_t written = per_move("pixels_written", *drawn.front(), *drawn.back());
  const std::int64_t idle = per_move("pixels_written", *drawn.back(), *ends[0]);
  std::int64_t lasting = 0;
  for (std::size_t i = 1; i < drawn.size(); ++i)
    lasting += std::ssize(changed_pixels(*drawn[i - 1]->picture, *drawn[i]->picture));
  // Pixels that changed and changed back.
  const std::int64_t flicker =
      std::max<std::int64_t>(
          0, per_move("pixels_changed", *drawn.front(), *drawn.back()) - lasting / moves_to_make) /
      2;
  const std::int64_t screen = std::ssize(ends[0]->picture->pixels);
  const std::int64_t allowed = screen * parameters["screen_percent"] / 100;
  const Sighting moment{ends[0].recording, drawn[1]};

  Finding finding;
  if (written - idle <= allowed && idle <= allowed) {
    finding =
        passed(fmt::format("A move redraws {} pixels of the screen's {}.",
                           std::max<std::int64_t>(written - idle, lasting / moves_to_make), screen),
               moment);
  } else if (written > screen / 2 && flicker * 40 > written) {
    finding = failed(fmt::format("Each move wipes and redraws the screen, so that {} pixels "
                                 "flicker; draw only the cells that change.",
                                 flicker),
                     moment);
  } else if (idle <= allowed && written - idle > screen / 2) {
    finding = failed(
        fmt::format(
            "Each move redraws {} pixels, though only {} change; draw only the cells that do.",
            written - idle, lasting / moves_to_make),
        moment);
  } else {
    finding = for_review(
        fmt::format("{} pixels are written in the time of a move, and {} in as long with no key, "
                    "but the screen is not wiped; decide whether that is incremental.",
                    written, idle),
        moment);
  }
  finding.measured.set("pixels_per_move", written);
  finding.measured.set("pixels_when_idle", idle);
  finding.measured.set("pixels_flickering", flicker);
  if (finding.outcome != Finding::Outcome::fail && flicker > screen / 20) {
    finding.notes.push_back(fmt::format(
        "About {} pixels change and change back in the time of a move, which may show as flicker.",
        flicker));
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
