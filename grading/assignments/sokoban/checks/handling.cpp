#include "grading/assignments/sokoban/checks/handling.hpp"

#include <fmt/core.h>

#include "grading/assignments/sokoban/readings.hpp"

namespace grading::sokoban {
namespace {

constexpr int short_tap_ms = 50;
constexpr int short_taps = 8;
constexpr int noticeable_lag_ms = 150;
// The timer's low word passes 2^31 after 80 s and wraps after 159 s.
constexpr int uptime_ms = 170'000;
constexpr int uptime_step_ms = 14'000;
// A game that redraws all the time takes too long to leave running for minutes.
constexpr int most_idle_pixels_a_second = 30'000;
constexpr int vendor_stack_bytes = 2048;

void record_short_taps(const Walker& rested, int direction, Evidence& evidence) {
  const Point from = rested.player();
  for (int i = 0; i < short_taps; ++i) {
    Walker walker = rested;
    RecordedSubject& recorded = walker.recorded();
    recorded.wait(i * 41);
    walker.keep("before a short tap");
    const auto tile_ahead = [&] {
      return walker.grid().tile(*walker.screen_of(recorded.now().picture), from + steps[direction]);
    };
    const Tile tile = tile_ahead();
    for (int ms = 0; ms < 450; ms += 10) {
      recorded.hold(ms < short_tap_ms ? walker.controls().keys[direction] : 0, 10);
      const Tile now = tile_ahead();
      if (walker.controls().likeness(now) > sure_likeness && !walker.grid().same(tile, now)) {
        recorded.mark("tap shows");
        break;
      }
    }
    evidence.recordings.push_back(walker.recording());
  }
}

void record_uptime(Walker walker, int direction, Evidence& evidence) {
  const auto written = [&] { return walker.recorded().now().fields.number("pixels_written"); };
  const std::int64_t before = written();
  walker.recorded().wait(1000);
  if (written() - before > most_idle_pixels_a_second) return;
  while (walker.recorded().elapsed_ms() < uptime_ms && !walker.recorded().crashed()) {
    walker.recorded().wait(uptime_step_ms);
    if (!walker.follow() || walker.recorded().crashed()) return;
    // A press would renew the time that the game keeps for the key, so it is made on a fork.
    Walker pressed = walker;
    if (pressed.step(direction) != Step::stayed) continue;
    pressed.keep("keys dead");
    evidence.recordings.push_back(pressed.recording());
  }
}

}  // namespace

void record_handling(Survey& survey, Evidence& evidence) {
  const Routes routes = survey.routes();
  if (routes.cells().size() < 2 || !survey.walk_to(routes.cells()[1])) return;
  const int direction = routes.to(routes.cells()[1]).front();
  Walker rested = survey.start();
  rested.recorded().wait(500);
  record_short_taps(rested, direction, evidence);
  try {
    record_uptime(rested, direction, evidence);
  } catch (const Mishap&) {
    // The handout asks nothing of a game that is left alone for minutes.
  }
}

void add_handling_notes(const Evidence& evidence, Finding& finding) {
  const auto taps = std::ssize(sightings(evidence, "before a short tap"));
  const std::vector<Sighting> shown = sightings(evidence, "tap shows");
  if (std::ssize(shown) < taps) {
    finding.notes.push_back(
        fmt::format("Only {} of {} taps of {} ms were seen; read the buttons more often.",
                    shown.size(), taps, short_tap_ms));
  }
  sim::Tick lag = 0;
  for (const Sighting seen : shown)
    lag = std::max(lag, seen->tick - companion(evidence, seen, "before a short tap").tick);
  if (!shown.empty()) finding.measured.set("input_lag_ms", lag);
  if (lag > noticeable_lag_ms) {
    finding.notes.push_back(fmt::format(
        "A move shows up to {} ms after its key; draw first and wait afterwards.", lag));
  }
  if (const std::vector<Sighting> dead = sightings(evidence, "keys dead"); !dead.empty()) {
    finding.notes.push_back(fmt::format(
        "A key that was left alone did nothing from {} s until at least {} s after power-on; look "
        "for a time that is kept in 32 bits.",
        dead.front()->tick / 1000, dead.back()->tick / 1000));
  }
  for (const Sighting walked : sightings(evidence, "after a walk"))
    add_machine_notes(*walked, finding);
}

void add_machine_notes(const sim::Observation& reading, Finding& finding) {
  if (const std::string_view warning = reading.fields.text("warning"); !warning.empty()) {
    finding.notes.push_back(
        fmt::format("The program goes astray, and may act otherwise on a board: {}", warning));
  }
  const std::int64_t stack = reading.fields.number("stack_bytes");
  finding.measured.set("stack_bytes", stack);
  if (stack > vendor_stack_bytes) {
    finding.notes.push_back(fmt::format(
        "The stack grew to {} bytes, past the {} that the vendor's linker script sets aside.",
        stack, vendor_stack_bytes));
  }
}

}  // namespace grading::sokoban
