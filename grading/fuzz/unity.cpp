// Unity's scenes and prefabs, as text and as binary. The stand-in for UnityEngine loads each and
// plays it for two frames.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "grading/fuzz/outside/csharp.hpp"
#include "grading/fuzz/outside/outside.hpp"
#include "grading/hosts/unity/tests/binary_scene.hpp"
#include "grading/scene/wire.hpp"
#include "grading/scene/world_wire.hpp"
#include "sim/fuzz/harness/harness.hpp"

namespace fuzz {
namespace {

using namespace grading;
namespace fs = std::filesystem;

enum Place { as_scene, as_prefab, places };

// The engine lists a project's files once and reads each once, so each input needs a file of its
// own.
constexpr int slots = 500;
constexpr std::string_view most_cpu_ms_of_a_frame = "10000";
const std::string sample = "grading/assignments/geometry/tests/unity_game/Assets/";

// It has fields of every kind that is saved, and does nothing that could be blamed.
constexpr std::string_view script = R"(using UnityEngine;
class Game : MonoBehaviour {
  [System.Serializable] public class Wave { public short[] counts; public Color tint; public Wave next; }
  public int lives; public char key; public string title; public KeyCode jump; public Vector3 start;
  public GameObject shot; public Rigidbody body; public Material skin; public AnimationCurve ramp;
  public System.Collections.Generic.List<Wave> waves;
})";

constexpr std::string_view scripted_scene = R"(%YAML 1.1
--- !u!1 &1
GameObject: {m_Name: "B\x6Fx", m_Layer: 3, m_IsActive: 1}
--- !u!4 &2
Transform: {m_GameObject: {fileID: 1}, m_Father: {fileID: 0}, m_LocalScale: {x: 1, y: 2, z: 1}}
--- !u!54 &4
Rigidbody: {m_GameObject: {fileID: 1}, m_Mass: 1, m_Drag: 0, m_Constraints: 0}
--- !u!136 &5
CapsuleCollider: {m_GameObject: {fileID: 1}, m_Radius: 0.5, m_Height: 2, m_Direction: 1}
--- !u!114 &3
MonoBehaviour:
  m_GameObject: {fileID: 1}
  m_Script: {fileID: 11500000, guid: game, type: 3}
  lives: 3
  key: 97
  jump: 32
  start: {x: 1, y: 2, z: 3}
  body: {fileID: 4}
  shot: {fileID: 1, guid: 52d5d4cbbb8c88d376dc15d1cd97c367}
  ramp: {m_Curve: [{time: 0, value: 1}]}
  waves: [{counts: 01000200, tint: {rgba: 255}}]
--- !u!1001 &9
PrefabInstance:
  m_SourcePrefab: {fileID: 1, guid: 52d5d4cbbb8c88d376dc15d1cd97c367}
  m_Modification:
    m_TransformParent: {fileID: 2}
    m_Modifications:
    - {target: {fileID: 12}, propertyPath: waves.Array.size, value: 2}
    - {target: {fileID: 12}, propertyPath: "waves.Array.data[1].counts.Array.data[0]", value: 7}
    m_RemovedComponents: [{fileID: 42}]
)";

std::vector<std::string> engine_command;

std::string slot_file(int slot, std::string_view extension) {
  return fmt::format("Assets/{}{}", slot, extension);
}

void make_project() {
  fs::remove_all(scratch_path("game"));
  scratch_file("game/Assets/Game.cs.meta", "guid: game\n");
  scratch_file("game/playgrade-classes.tsv", "Assets/Game.cs\tGame\n");
  fs::copy(source_path(sample + "Prefabs"), scratch_path("game/Assets"));
  for (int slot = 0; slot < slots; ++slot) {
    scratch_file("game/" + slot_file(slot, ".unity"), "");
    scratch_file("game/" + slot_file(slot, ".prefab"), "");
    scratch_file("game/" + slot_file(slot, ".prefab.meta"), fmt::format("guid: slot{}", slot));
  }
  const std::string engine =
      compile_csharp("UnityEngine", {"-recurse:" + source_path("grading/hosts/unity/engine/*.cs")});
  const std::string scripts =
      compile_csharp("Assembly-CSharp",
                     {"-t:library", "-r:" + engine, scratch_file("game/Assets/Game.cs", script)});
  engine_command = dotnet_command({engine, scripts, std::string(most_cpu_ms_of_a_frame),
                                   release_path("grading/hosts/libunity_bullet.so")});
}

scene::Scene shown(Child& engine) {
  const auto next_line = [&] {
    std::string line = engine.read_line();
    check(line != "stuck" && !line.starts_with("broken"), "no file stops the engine: " + line);
    return line;
  };
  auto world = std::make_shared<const scene::World>(scene::read_world({}, next_line));
  scene::Scene seen = scene::WireDecoder(scene::is_marked_stock, 0).read({}, next_line);
  seen.world = std::move(world);
  return seen;
}

}  // namespace

std::vector<std::string> seeds() {
  make_project();
  return {with_choice(as_scene, scripted_scene),
          with_choice(as_scene, unity::binary_scene()),
          with_choice(as_scene, source_file(sample + "Scenes/Menu.unity")),
          with_choice(as_scene, source_file(sample + "Scenes/Part2.unity")),
          with_choice(as_prefab, unity::binary_scene()),
          with_choice(as_prefab, source_file(sample + "Prefabs/Level.prefab"))};
}

void run(std::string_view input) {
  static std::optional<Child> engine;
  static int runs = 0;
  const int slot = runs++ % slots;
  const bool is_prefab = take_choice(input, places) == as_prefab;
  const std::string file = slot_file(slot, is_prefab ? ".prefab" : ".unity");
  if (slot == 0) engine.emplace(engine_command, scratch_path("game"));
  scratch_file("game/" + slot_file(slot, ".unity"),
               fmt::format("%YAML 1.1\n--- !u!1001 &9\n"
                           "PrefabInstance: {{m_SourcePrefab: {{fileID: 1, guid: slot{}}}}}",
                           slot));
  scratch_file("game/" + file, input);
  engine->write(fmt::format("start\t1\nlook\t40\tedit open {}\n", slot));

  const scene::Scene seen = shown(*engine);
  check(seen.world->level == std::to_string(slot), "the scene is opened");
  const bool is_refused = std::ranges::any_of(seen.doubts, [&](const std::string& doubt) {
    return doubt.starts_with(file + " could not be read");
  });
  const auto has = [&](char letter) { return input.find(letter) != std::string::npos; };
  check(is_refused || has('\0') || (has('%') && has('&')), "what is not Unity's raises a doubt");
  if (is_refused) {
    check(seen.world->bodies.size() == (is_prefab ? 1 : 0), "no part of a refused file is used");
  }
  for (const std::string& doubt : seen.doubts) note_outcome(doubt);
  for (const auto& [id, body] : seen.world->bodies) {
    note_outcome(body->shape + std::string(body->traits, '+') + body->doubt.substr(0, 10));
  }
  note_outcome(seen.world->error + std::string(seen.nodes.size(), '+'));
}

}  // namespace fuzz
