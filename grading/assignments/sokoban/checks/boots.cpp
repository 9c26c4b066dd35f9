#include <fmt/core.h>

#include "grading/assignments/sokoban/checks/checks.hpp"

namespace grading::sokoban {
namespace {

constexpr int patience_ms = 40'000;
constexpr int running_on_ms = 2'000;

Evidence try_boots(Investigation& investigation) {
  const Entry& entry = investigation.entry();
  RecordedSubject recorded = entry.power_on;
  while (recorded.elapsed_ms() < patience_ms && !recorded.crashed() &&
         is_blank(*recorded.now().picture))
    recorded.wait(100);
  // A game that stays dark until a key is pressed has booted all the same.
  if (entry.start && is_blank(*recorded.now().picture)) recorded = entry.start->recorded();
  if (!recorded.crashed()) recorded.wait(running_on_ms);

  sim::Observation reading = recorded.now();
  if (is_blank(*reading.picture) && entry.start)
    reading = (recorded = entry.start->recorded()).now();
  reading.fields.set("keys_act", entry.keys_act);
  reading.fields.set("animated", recorded.still_ms() < running_on_ms / 2);
  recorded.keep(recorded.crashed() ? "crash" : "running", std::move(reading));
  if (recorded.crashed()) throw Mishap{recorded.recording(), {}, recorded.reading().fault};
  return {{recorded.recording()}};
}

Finding judge_boots(const Evidence& evidence, const sim::Settings& /*parameters*/) {
  const std::vector<Sighting> seen = sightings(evidence, "running");
  if (seen.empty()) return not_exercised("The firmware was not seen running.");
  const Sighting running = seen[0];
  const sim::Fields& fields = running->fields;
  const bool keys_act = fields.flag("keys_act");
  if (is_blank(*running->picture)) {
    if (keys_act)
      return for_review("The screen stays blank until a key is pressed, and no game was found.",
                        running);
    return failed(fmt::format("The screen is still blank after {} s ({}); the program is at {}.",
                              patience_ms / 1000, fields.text("screen"), fields.text("location")),
                  running);
  }
  if (!keys_act && !fields.flag("animated")) {
    return failed(
        fmt::format("The firmware draws one picture and hangs: no button of any carrier board "
                    "changes it. The program is at {}.",
                    fields.text("location")),
        running);
  }
  return passed("The firmware starts and draws on the screen.", running);
}

}  // namespace

Rule boots() {
  return {{"boots",
           "The firmware starts, draws on the screen, and neither crashes nor hangs.",
           {"builds"},
           {},
           judge_boots},
          watching<try_boots>};
}

}  // namespace grading::sokoban
