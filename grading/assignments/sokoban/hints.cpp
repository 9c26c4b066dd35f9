#include "grading/assignments/sokoban/hints.hpp"

#include <fmt/core.h>

#include "io/charset.hpp"
#include "io/files.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"
#include "sim/core/script_player.hpp"
#include "sim/core/text.hpp"
#include "sim/nano/nano.hpp"

namespace grading::sokoban {
namespace {

struct InputTape final : sim::Playable {
  void advance(const sim::Input& input, sim::Tick ticks) override { log.append(input, ticks); }
  sim::Observation observe() override { return {}; }
  void mark(std::string_view /*text*/) override {}

  sim::InputLog log;
};

void read_way_in(const std::string& path, Known& known) {
  const sim::GameInfo& nano = sim::nano::info();
  sim::Setup setup = nano.setup();
  if (path.ends_with(".replay")) {
    const replays::Replay replay = replays::read_replay(path);
    if (replay.game != nano.name) {
      throw sim::InputError(
          fmt::format("way_in must be a replay of nano, not of {}", sim::excerpt(replay.game)));
    }
    setup = replays::setup_of(replay, nano);
    known.way_in = replay.inputs;
  } else {
    const sim::Script script = sim::parse_script(io::read_text(path, 1 << 20), path, nano);
    sim::apply_header(script.header, setup);
    InputTape tape;
    sim::play_script(script, nano, setup.settings, tape);
    known.way_in = tape.log;
  }
  if (known.way_in.length() > longest_way_in_ms) {
    throw sim::InputError("way_in may last five minutes at the most");
  }
  for (const sim::Field& setting : setup.settings.changed_values()) {
    if (setting.name == "board" || setting.name == "sw1_button")
      known.wiring.set(setting.name, setting.value);
  }
}

Point point(const sim::Fields& values, const std::string& x, const std::string& y) {
  // It may be read before its range is checked.
  const auto number = [&](const std::string& name) {
    return static_cast<int>(std::clamp<std::int64_t>(values.number(name), 0, 10'000));
  };
  return {number(x), number(y)};
}

std::optional<Area> area(const sim::Fields& values, const std::string& group) {
  if (!values.find(group + ".x")) return std::nullopt;
  const Point corner = point(values, group + ".x", group + ".y");
  return Area{corner, corner + point(values, group + ".width", group + ".height") - Point{1, 1}};
}

}  // namespace

HintSchema hint_schema() {
  const Point size = sim::nano::info().size;
  const HintCheck x = whole_number(0, size.x - 1);
  const HintCheck y = whole_number(0, size.y - 1);
  // These are right if they can be read.
  const HintCheck readable = [](const sim::Field&, const Hints& all) { read_hints(all); };
  return {{"board", readable},
          {"sw1_button", readable},
          {"way_in", readable},
          {"keys.left", readable},
          {"keys.right", readable},
          {"keys.up", readable},
          {"keys.down", readable},
          {"grid.x", x, "grid"},
          {"grid.y", y, "grid"},
          {"grid.width", whole_number(3, 32), "grid"},
          {"grid.height", whole_number(3, 32), "grid"},
          {"box.x", x, "box"},
          {"box.y", y, "box"},
          {"target.x", x, "target"},
          {"target.y", y, "target"},
          {"counter.x", x, "counter"},
          {"counter.y", y, "counter"},
          {"counter.width", whole_number(1, size.x), "counter"},
          {"counter.height", whole_number(1, size.y), "counter"}};
}

Known read_hints(const Hints& hints) {
  const sim::Fields& values = hints.values;
  const sim::GameInfo& nano = sim::nano::info();
  Known known{.cell = area(values, "grid"), .counter = area(values, "counter")};
  if (values.find("box.x")) known.box = point(values, "box.x", "box.y");
  if (values.find("target.x")) known.target = point(values, "target.x", "target.y");
  if (const sim::Value* file = values.find("way_in")) read_way_in(hints.path_of(*file), known);
  for (const std::string_view name : {"board", "sw1_button"}) {
    if (const sim::Value* value = values.find(name)) {
      nano.setup().settings.set(name, sim::to_text(*value));
      known.wiring.set(name, *value);
    }
  }
  for (int direction = 0; direction < directions; ++direction) {
    if (const sim::Value* key = values.find(fmt::format("keys.{}", direction_names[direction]))) {
      known.keys[direction] = nano.key(sim::to_text(*key));
    }
  }
  return known;
}

}  // namespace grading::sokoban
