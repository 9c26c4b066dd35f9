#include "grading/assignments/sokoban/discovery/entry.hpp"

namespace grading::sokoban {
namespace {

struct Wiring {
  std::string_view board;
  std::string_view sw1_button;
  int most_screens;
};

// The likeliest board gets the longest search. The spare buttons matter only to the way in.
constexpr std::array<Wiring, 5> wirings{{{"2023-v0", "sw1", 20},
                                         {"2023-v1", "sw1", 12},
                                         {"2024", "sw1", 12},
                                         {"2024", "centre", 8},
                                         {"2024", "sw2", 8}}};

// Plays a TA's way in. Each press that starts from no key held begins a stage, so that the menus
// on the way can be explored like those of a way that was found.
std::vector<Stage> follow_hint(const sim::InputLog& inputs, RecordedSubject& recorded) {
  std::vector<Stage> stages;
  inputs.play(0, inputs.length(), [&](const sim::Input& input, sim::Tick ticks) {
    const int ms = static_cast<int>(ticks * recorded.game().tick_ms);
    if (input.keys != 0 || stages.empty()) {
      RecordedSubject glance = recorded;
      stages.push_back(
          {std::make_shared<const RecordedSubject>(recorded), look(glance), {input.keys, ms, 0}});
    }
    stages.back().press.total_ms += ms;
    recorded.advance(input, ticks);
  });
  return stages;
}

// Makes the presses of a way that was found with other wiring.
std::vector<Stage> follow_way(const std::vector<Stage>& way, RecordedSubject& recorded) {
  std::vector<Stage> stages;
  for (const Stage& stage : way) {
    stages.push_back(
        {std::make_shared<const RecordedSubject>(recorded), stage.screen, stage.press});
    stage.press.play(recorded);
  }
  return stages;
}

std::optional<Walker> start_with(Controls controls, const RecordedSubject& play,
                                 const Pacing& pacing) {
  controls.is_paced = pacing.confirms(controls.grid);
  return Walker::arrive(play, std::make_shared<const Controls>(std::move(controls)));
}

// Searches on from `recorded`, to which the stages have led.
Entry search_from(const RecordedSubject& power_on, std::vector<Stage> stages,
                  const RecordedSubject& recorded, const Known& known, Reach& reach) {
  Search search = find_way_in(recorded, known, reach);
  if (stages.empty()) reach.settled_ms = std::min(reach.settled_ms, search.settled_ms);
  Entry entry{power_on, std::move(stages), std::nullopt, search.keys_act, false, search.furthest};
  if (!search.way_in) {
    entry.obstacle =
        known.cell ? "No screen was found on which the arrow keys move one cell of the hinted grid "
                     "along both axes; check the hints `grid`, `way_in` and `board`."
        : search.saw_walking
            ? "Something walks along both axes, but not on the grid that the replay shows; give "
              "the hint `grid`."
            : "No screen was found on which the arrow keys move a player along both axes. If "
              "there is a game, give the hint `way_in`, and `grid` if that is not enough.";
    if (known.keys != Known().keys) entry.obstacle += " The hint `keys` may be wrong.";
    return entry;
  }
  WayIn& way_in = *search.way_in;
  entry.stages.insert(entry.stages.end(), way_in.stages.begin(), way_in.stages.end());
  entry.start = start_with(way_in.controls, way_in.play, way_in.pacing);
  entry.pacing = std::move(way_in.pacing);
  entry.rivals = std::move(way_in.rivals);
  entry.furthest = way_in.play.recording();
  entry.obstacle =
      "A level was found, but the player could not be followed in it; give the hints "
      "`grid` and `keys`.";
  return entry;
}

Entry try_wiring(const RecordedSubject& power_on, const Known& known,
                 const std::optional<Entry>& best, Reach& reach) {
  if (best && best->start) {
    RecordedSubject recorded = power_on;
    std::vector<Stage> stages = follow_way(best->stages, recorded);
    RecordedSubject glance = recorded;
    glance.wait(
        std::max<std::int64_t>(0, best->start->recorded().elapsed_ms() - recorded.elapsed_ms()));
    Reach one_corridor{4};
    if (same_scene(*look(glance), *best->start->lcd()))
      return search_from(power_on, std::move(stages), recorded, known, one_corridor);
  }
  RecordedSubject recorded = power_on;
  std::vector<Stage> stages = follow_hint(known.way_in, recorded);
  return search_from(power_on, std::move(stages), recorded, known, reach);
}

int merit(const Entry& entry) {
  if (!entry.start) return entry.keys_act ? 1 : 0;
  const Controls& controls = entry.start->controls();
  return 2 * controls.key_count() + (controls.keys_are_usual(entry.power_on.game()) ? 1 : 0);
}

}  // namespace

Entry find_entry(const Program& program, const Known& known, bool second_first) {
  constexpr int perfect = 2 * directions + 1;
  std::optional<Entry> best;
  Reach reach;
  std::array<bool, directions> ever_moved{};
  auto order = wirings;
  if (second_first) std::swap(order[0].board, order[1].board);
  for (const Wiring& wiring : order) {
    if (best && best->start && (merit(*best) == perfect || wiring.sw1_button != "sw1")) break;
    sim::Setup setup = program.game().setup();
    setup.settings.set("board", wiring.board);
    setup.settings.set("sw1_button", wiring.sw1_button);
    for (const sim::Field& setting : known.wiring)
      setup.settings.set(setting.name, sim::to_text(setting.value));

    reach.screens = wiring.most_screens;
    Entry entry = try_wiring(RecordedSubject(program, setup), known, best, reach);
    for (int i = 0; i < directions && entry.start; ++i)
      ever_moved[i] |= entry.start->controls().keys[i] != 0;
    if (!best || merit(entry) > merit(*best)) best = std::move(entry);
    if (known.wiring.find("board")) break;
  }
  best->uses_other_pins =
      best->start && std::ranges::count(ever_moved, true) > best->start->controls().key_count();
  return std::move(*best);
}

std::optional<Walker> start_on(const Entry& entry, const Grid& rival, const Known& known) {
  RecordedSubject play = entry.start.value().recorded();
  auto controls = find_controls(play, rival, entry.start->controls().patient_hold_ms, known.keys);
  return controls ? start_with(std::move(*controls), play, entry.pacing) : std::nullopt;
}

}  // namespace grading::sokoban
