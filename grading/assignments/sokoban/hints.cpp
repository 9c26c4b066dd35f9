#include "grading/assignments/sokoban/hints.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "io/files.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"
#include "sim/core/script_player.hpp"
#include "sim/core/text.hpp"
#include "sim/nano/nano.hpp"

namespace grading::sokoban {
namespace {

constexpr sim::Tick longest_way_in_ms = 300'000;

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
    const sim::Script script = sim::parse_script(io::read_file(path, 1 << 20), path, nano);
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

int number(const sim::Fields& values, const std::string& name, int lowest, int highest) {
  const std::int64_t value = values.number(name, lowest - 1);
  if (value < lowest || value > highest) {
    throw sim::InputError(
        fmt::format("{} must be a whole number from {} to {}", name, lowest, highest));
  }
  return static_cast<int>(value);
}

bool mentions(const sim::Fields& values, const std::string& group) {
  return std::ranges::any_of(
      values, [&](const sim::Field& field) { return field.name.starts_with(group + "."); });
}

Point point(const sim::Fields& values, const std::string& group) {
  const Point size = sim::nano::info().size;
  const int x = number(values, group + ".x", 0, size.x - 1);
  return {x, number(values, group + ".y", 0, size.y - 1)};
}

Area area(const sim::Fields& values, const std::string& group, int smallest, Point largest) {
  const Point corner = point(values, group);
  const int width = number(values, group + ".width", smallest, largest.x);
  const int height = number(values, group + ".height", smallest, largest.y);
  return {corner, corner + Point{width - 1, height - 1}};
}

Known read_values(const Hints& hints) {
  const std::vector<std::string_view> names{
      "image",    "board",     "sw1_button", "way_in",    "keys.left",     "keys.right",
      "keys.up",  "keys.down", "grid.x",     "grid.y",    "grid.width",    "grid.height",
      "target.x", "target.y",  "counter.x",  "counter.y", "counter.width", "counter.height"};
  const sim::Fields& values = hints.values;
  for (const sim::Field& field : values) {
    if (!has(names, field.name))
      throw sim::InputError(sim::unknown_name("hint", field.name, names));
  }
  const sim::GameInfo& nano = sim::nano::info();
  Known known;
  if (const sim::Value* image = values.find("image")) known.image = sim::to_text(*image);
  if (const sim::Value* file = values.find("way_in")) {
    read_way_in(std::filesystem::path(hints.file).parent_path() / sim::to_text(*file), known);
  }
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
  if (mentions(values, "grid")) known.cell = area(values, "grid", 3, {32, 32});
  if (mentions(values, "target")) known.target = point(values, "target");
  if (mentions(values, "counter")) known.counter = area(values, "counter", 1, nano.size);
  return known;
}

}  // namespace

Known read_hints(const Hints& hints) {
  try {
    return read_values(hints);
  } catch (const sim::InputError& error) {
    throw sim::InputError(fmt::format("{}: {}", hints.file, error.what()));
  }
}

}  // namespace grading::sokoban
