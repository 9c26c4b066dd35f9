// Shows what a reader is given of a submission's window. For developers.
//
//   show_scenes FOLDER [ACTION...]
//
// seed=N  wait=MS  click=X,Y  press=LABEL  down=KEY  up=KEY  tap=KEY  type=TEXT  fork
// list  png=FILE  record=FILE

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "grading/hosts/host.hpp"
#include "grading/scene/pixels.hpp"
#include "grading/scene/wire.hpp"
#include "grading/scene/world.hpp"
#include "io/files.hpp"
#include "io/png.hpp"

namespace {

using namespace grading;
using scene::Event;
using scene::Node;
using scene::Scene;

constexpr int step_ms = 50;

void list(const scene::World& world) {
  fmt::print("level '{}' error '{}'\n", world.level, world.error);
  for (const auto& [name, value] : *world.variables) fmt::print("{} = {}\n", name, value);
  for (const auto& [id, body] : world.bodies) {
    fmt::print("{:4} in {} '{}' tag={} traits={} {} at {},{},{} {}\n", id, body->parent, body->name,
               body->tag, body->traits, body->shape, body->position.x, body->position.y,
               body->position.z, body->doubt);
  }
}

void list(const Scene& scene) {
  fmt::print("{}x{} '{}' dialog={} frozen={} timer={}\n", scene.size.x, scene.size.y, scene.title,
             scene.has_dialog, scene.is_frozen, scene.shortest_timer_ms);
  for (const std::string& doubt : scene.doubts) fmt::print("doubt: {}\n", doubt);
  if (scene.world) list(*scene.world);
  for (const Node& node : scene.nodes) {
    const scene::Look& look = *node.look;
    fmt::print("{:4} {} {},{} {}x{} @{} {}% look={} {} {} '{}' name={} button={} pane={}{}{}\n",
               node.id, static_cast<char>(look.role), node.x, node.y, node.width, node.height,
               node.angle, node.opacity, look.number, look.type, look.file, look.text, node.name,
               node.button, node.pane, node.is_enabled ? "" : " disabled",
               node.has_focus ? " focus" : "");
  }
}

void photograph(const Scene& scene, const std::string& file) {
  sim::Picture picture{scene.size.x, scene.size.y};
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) picture.pixels.push_back(colour_at(scene, {x, y}));
  }
  io::write_png(file, picture);
}

sim::Point place_of(const Scene& scene, const std::string& verb, const std::string& value) {
  if (verb == "click") return {std::stoi(value), std::stoi(value.substr(value.find(',') + 1))};
  const auto found = std::ranges::find_if(
      scene.nodes, [&](const Node& node) { return scene.shows(node) && node.look->text == value; });
  if (found == scene.nodes.end()) throw std::runtime_error("nothing says " + value);
  return found->middle();
}

void perform(const scene::Launch& launch, const std::vector<std::string>& actions) {
  scene::Stage stage = launch(1);
  std::vector<Scene> seen;
  const auto step = [&](scene::Events events, int ms) {
    stage.step(std::move(events), ms);
    if (actions.back().starts_with("record=")) seen.push_back(stage.scene());
  };
  for (const std::string& action : actions) {
    const std::string verb = action.substr(0, action.find('='));
    const std::string value = action.substr(std::min(verb.size() + 1, action.size()));
    if (verb == "seed") stage = launch(std::stoull(value));
    if (const auto& end = stage.scene().end) throw Fault(*end);
    for (int left = verb == "wait" ? std::stoi(value) : 0; left > 0; left -= step_ms) {
      step({}, std::min(left, step_ms));
    }
    if (verb == "click" || verb == "press") {
      const sim::Point at = place_of(stage.scene(), verb, value);
      for (const bool is_down : {true, false}) step({Event::mouse(at, is_down)}, step_ms);
    }
    if (verb == "down" || verb == "tap") step({Event::key(value, true)}, step_ms);
    if (verb == "up" || verb == "tap") step({Event::key(value, false)}, step_ms);
    if (verb == "type") step({Event::typing(value)}, step_ms);
    if (verb == "fork") scene::Stage(stage).step({}, 1);
    if (verb == "list") list(stage.scene());
    if (verb == "png") photograph(stage.scene(), value);
    if (verb == "record") io::write_file_atomically(value, scene::write_scenes(seen));
  }
}

}  // namespace

int main(int count, char** words) {
  try {
    if (count < 3) throw std::runtime_error("usage: show_scenes FOLDER ACTION...");
    const Build build = build_submission({.paths = {words[1]}}, {});
    fmt::print("{}\n", build.message);
    for (const std::string& rescue : build.rescues) fmt::print("  {}\n", rescue);
    if (build.result != Build::Result::built) return 1;
    const scene::Launch window = open_in_a_host(build, scene::Medium::window);
    perform(window ? window : open_in_a_host(build, scene::Medium::world),
            {words + 2, words + count});
    return 0;
  } catch (const Fault& fault) {
    std::printf("%s: %s\n", fault.name.c_str(), fault.detail.c_str());
  } catch (const std::exception& error) {
    std::puts(error.what());
  }
  return 1;
}
