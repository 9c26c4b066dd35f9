// What a probe sends from inside a student's program: a window's scenes, and 3D worlds.
#include <algorithm>

#include "grading/scene/pixels.hpp"
#include "grading/scene/wire.hpp"
#include "grading/scene/wire_columns.hpp"
#include "grading/scene/world_wire.hpp"
#include "sim/fuzz/harness/harness.hpp"

namespace fuzz {
namespace {

using namespace grading;
using scene::Scene;

enum Reader { windows, worlds, readers };

// Calls `read` for each message. Gives whether none was refused.
template <class Read>
bool read_each(std::string_view text, Read read) {
  const std::vector<std::string_view> lines = sim::split_lines(text);
  auto line = lines.begin();
  const auto next_line = [&] {
    if (line == lines.end()) scene::garbled();
    return std::string(*line++);
  };
  try {
    while (line != lines.end()) read(next_line);
    return true;
  } catch (const Fault& fault) {
    check(fault.kind == Fault::Kind::unsure, "a garbled scene is never surely the student's fault");
    return false;
  }
}

bool decode(std::string_view text, std::vector<Scene>& scenes) {
  scene::WireDecoder decoder(scene::is_marked_stock, scene::most_pixels_in_a_run);
  return read_each(text, [&](const auto& next_line) {
    scenes.push_back(decoder.read(scenes.empty() ? Scene() : scenes.back(), next_line));
  });
}

void look_at(Scene seen) {
  check_printable(seen.title);
  for (const scene::Node& node : seen.nodes) {
    check(node.id != 0, "every node has an id");
    check_printable(node.look->text + node.look->name() + node.name);
    check(std::string_view("pstbi").find(static_cast<char>(node.look->role)) != std::string::npos,
          "a look has a known role");
    pixel_at(node, {node.x, node.y});
    pixel_at(node, {node.x + node.width - 1, node.y + node.height - 1});
  }
  if (!seen.nodes.empty()) colour_at(seen, seen.nodes.back().middle());
  hide_covered(seen, scene::Covers::any);
}

void read_windows(std::string_view text) {
  scene::WireReader reader(scene::is_marked_stock);
  read_each(text, [&](const auto& next_line) {
    reader.read(next_line);
    look_at(reader.scene());
  });

  std::vector<Scene> scenes;
  std::vector<Scene> again;
  decode(text, scenes);
  const std::string written = write_scenes(scenes);
  check(decode(written, again), "what was written can be read");
  // A text that its escapes have made longer than the limit is cut again.
  const auto is_long = [](std::string_view line) { return line.size() > 1'000; };
  if (std::ranges::any_of(sim::split_lines(written), is_long)) return;
  check(std::ranges::equal(scenes, again, scene::look_alike) && write_scenes(again) == written,
        "scenes read back the same");
}

void read_worlds(std::string_view text) {
  scene::World world;
  read_each(text, [&](const auto& next_line) {
    world = read_world(world, next_line);
    check(world.variables != nullptr, "a world has variables");
    for (const auto& [id, body] : world.bodies) {
      check_printable(body->name + body->tag + body->doubt);
      std::size_t depth = 0;
      for (const scene::Body* above = body.get(); above; above = world.find(above->parent)) {
        check(++depth <= world.bodies.size(), "no body is its own ancestor");
      }
    }
  });
}

std::string body_line(int id, int parent) {
  std::string line = "b\t" + std::to_string(id) + '\t' + std::to_string(parent) + "\t5\tCube\t255";
  for (int number = 0; number < 16; ++number) line += "\t9";
  return line + "\tBall\tPlayer\t\t\n";
}

}  // namespace

std::vector<std::string> seeds() {
  return {
      with_choice(windows, source_file("grading/assignments/pairs/tests/two_clicks.scenes")),
      with_choice(
          windows,
          "w\t800\t600\t0\t0\nt\tGame\nd\tA doubt.\nc\t20\t0\n"
          "l\tp\ta1.png\t::Item\t\t2\t000000ff0000ffffff0000ff00ff00ff\nl\tb\t\tOk\tGo\t0\t\n"
          "p\t0\t0\t0\t0\t800\t600\t100\np\t0\t0\t200\t9\t9\t9\t50\n"
          "p\t7\t1\t5\t5\t40\t20\t100\t4500\t7\t1\t0\t1\tgo\t1\nend\n"
          "w\t800\t600\t9\t1\nk\t2\t1\np\t0\t0\t204\t9\t9\t9\t50\nend\n"),
      with_choice(worlds, "s\tMain\t1\t-1\t60\t100\t0\t\n" + body_line(1, 0) + body_line(2, 1) +
                              "v\tGame.speed\t4\nend\nx\t1\n" + body_line(3, 2) + "f\nend\n"),
  };
}

void run(std::string_view input) {
  if (take_choice(input, readers) == windows) return read_windows(input);
  read_worlds(input);
}

}  // namespace fuzz
