// Scenes and prefabs, in the forms in which Unity and people's tools leave them.

#include <regex>

#include "grading/hosts/unity/tests/binary_scene.hpp"
#include "grading/hosts/unity/tests/project.hpp"
#include "sim/core/rng.hpp"

namespace grading::unity {
namespace {

using scene::Stage;
using testing::ElementsAre;
using testing::HasSubstr;

std::string text_scene() {
  return std::string(start_of_a_file) + R"(--- !u!1 &1
GameObject:
  m_Name: "B\x6Fx"
--- !u!4 &2
Transform:
  m_GameObject: {fileID: 1}
  m_LocalPosition: {x: 0, y: 25e-1,
    z: 0}
)";
}

std::string instance_of(const std::string& guid, const std::string& overrides) {
  return std::string(start_of_a_file) +
         "--- !u!1001 &9\nPrefabInstance:\n  m_SourcePrefab: {fileID: 1, guid: " + guid +
         "}\n  m_Modification:\n    m_Modifications: [" + overrides + "]\n";
}

std::string repeated(int times, const std::string& text) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

Stage opened(const scene::Launch& launch, const std::string& level) {
  Stage stage = launch(1);
  stage.step({scene::opening_level(level)}, 20);
  return stage;
}

TEST(UnityFiles, AreReadOrRaiseADoubtThatNamesThem) {
  NEEDS_UNITY();
  const std::string text = text_scene();
  const Files readable{
      {"text", text},
      {"windows", "\xEF\xBB\xBF" + std::regex_replace(text, std::regex("\n"), "\r\n")},
      {"old mac", std::regex_replace(text, std::regex("\n"), "\r")},
      {"large", text + '#' + std::string(3 << 20, ' ')},
      {"binary", binary_scene()},
      {"no such layer", std::regex_replace(text, std::regex("  m_Name"), "  m_Layer: 99\n$&") +
                            "--- !u!65 &3\nBoxCollider: {m_GameObject: {fileID: 1}}\n"},
      {"with a prefab",
       instance_of("bbbb", "{target: {fileID: 2}, propertyPath: m_LocalPosition.y, value: 2.5}")}};
  Files damaged{
      {"merged", text + "<<<<<<< HEAD\n"},
      {"pointer", "version https://git-lfs.github.com/spec/v1\n"},
      {"empty", ""},
      {"cut", binary_scene().substr(0, 200)},
      {"bare", start_of_a_file},
      {"headless", text + "--- !u!1 5\nGameObject: {}\n"},
      {"own father", text + "  m_Father: {fileID: 2}\n"},
      {"deep path", instance_of("bbbb", "{target: {fileID: 2}, propertyPath: " +
                                            repeated(100'000, "a.") + "a}")},
      {"long arrays", instance_of("bbbb", repeated(51,
                                                   "{target: {fileID: 2}, "
                                                   "propertyPath: a.Array.size, value: 100000},"))},
      {"crowded", text + repeated(200'000, "--- !u!1 &1\n")},
      {"many copies", repeated(201, instance_of("dddd", ""))}};
  Files files = game_with("");
  files["Assets/Crowd.prefab"] = start_of_a_file;
  for (int id = 1; id <= 1'000; ++id) {
    files["Assets/Crowd.prefab"] += "--- !u!1 &" + std::to_string(id) + "\nGameObject: {}\n";
  }
  files["Assets/Crowd.prefab.meta"] = "guid: dddd\n";
  files["Assets/Torn.prefab"] = damaged["merged"];
  files["Assets/Torn.prefab.meta"] = "guid: eeee\n";
  files["Assets/torn.unity"] = instance_of("eeee", "");
  files["Assets/Box.prefab"] = std::regex_replace(text, std::regex("25e-1"), "7");
  files["Assets/Box.prefab.meta"] = "guid: bbbb\n";
  files["Assets/Loop.prefab"] = files["Assets/loop.unity"] = instance_of("cccc", "");
  files["Assets/Loop.prefab.meta"] = "guid: cccc\n";
  for (const Files& group : {readable, damaged}) {
    for (const auto& [name, bytes] : group) files["Assets/" + name + ".unity"] = bytes;
  }
  constexpr int mangled = 60;
  sim::Rng rng(1);
  for (int number = 0; number < mangled; ++number) {
    std::string bytes = number % 2 == 0 ? text : binary_scene();
    for (int changes = 0; changes < 3; ++changes)
      bytes[rng.below(bytes.size())] = static_cast<char>(rng.below(256));
    files["Assets/mangled" + std::to_string(number) + ".unity"] = bytes;
  }
  const Build build = built(files);
  const scene::Launch launch = launcher_of(build);
  for (const auto& [name, bytes] : readable) {
    const Stage stage = opened(launch, name);
    ASSERT_EQ(stage.scene().world->bodies.size(), 1) << name;
    const scene::Body& box = *stage.scene().world->bodies.begin()->second;
    EXPECT_EQ(box.name + ' ' + std::to_string(box.position.y), "Box 2500") << name;
    EXPECT_THAT(stage.scene().doubts, testing::IsEmpty());
  }
  for (const auto& [name, bytes] : damaged) {
    EXPECT_THAT(opened(launch, name).scene().doubts,
                ElementsAre(HasSubstr(name + ".unity could not be read")));
  }
  EXPECT_THAT(opened(launch, "many copies").scene().doubts,
              ElementsAre(HasSubstr("over 200000 objects")));
  EXPECT_THAT(opened(launch, "absent").scene().doubts, ElementsAre(HasSubstr("No scene")));
  EXPECT_THAT(opened(launch, "torn").scene().doubts,
              ElementsAre(HasSubstr("Torn.prefab could not be read")));
  EXPECT_THAT(opened(launch, "loop").scene().world->bodies.begin()->second->doubt,
              HasSubstr("prefab"));
  for (int number = 0; number < mangled; ++number) {
    EXPECT_NO_THROW(opened(launch, "mangled" + std::to_string(number))) << number;
  }
}

TEST(UnityFiles, AreFoundAndReadAsOnWindows) {
  NEEDS_UNITY();
  const Files game = game_with(
      "void OnGUI() { var dur\xE9"
      "e = Physics.gravity.y; "
      "GUI.Label(new Rect(0, 0, 99, 20), \"D\xE9j\xE0 gagn\xE9 \" + dur\xE9"
      "e); }");
  const Build build = built(
      {{"Assets/Game.CS", game.at("Assets/Game.cs")},
       {"Assets/Game.CS.META", "guid: aaaa\n"},
       {"Assets/Thing.PREFAB", game.at("Assets/Main.unity")},
       {"Assets/Thing.PREFAB.meta", "guid: bbbb\n"},
       {"Assets/Main.UNITY", instance_of("bbbb", "")},
       {"Assets/Main.UNITY.meta", ""},
       {"ProjectSettings/dynamicsmanager.ASSET",
        start_of_a_file + std::string("--- !u!55 &1\nPhysicsManager: {m_Gravity: {y: -4}}\n")},
       {"ProjectSettings/TimeManager.asset", ""}});
  const Stage stage = opened(launcher_of(build), "Main");
  EXPECT_THAT(texts_of(stage), ElementsAre("Déjà gagné -4"));
  EXPECT_THAT(stage.scene().doubts, ElementsAre(HasSubstr("TimeManager.asset could not be read")));
}

TEST(UnityFiles, ThatTakeTooLongToLoadAreNoHangOfTheGames) {
  NEEDS_UNITY();
  BuildSettings settings;
  settings.run_limits.cpu_ms = 8'000;
  const Build build = built(game_with("Game() { while (true) { } }"), settings);
  Stage stage = launcher_of(build)(1);
  EXPECT_THROW(stage.step({}, 20), Fault);
  const Fault fault = stage.scene().end.value_or(Fault::unrepeatable());
  EXPECT_EQ(fault.kind, Fault::Kind::unsure);
  EXPECT_THAT(fault.detail, HasSubstr("took too long to load"));
}

}  // namespace
}  // namespace grading::unity
