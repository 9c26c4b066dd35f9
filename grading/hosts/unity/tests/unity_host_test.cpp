#include <filesystem>
#include <regex>

#include "grading/hosts/unity/tests/project.hpp"

namespace grading::unity {
namespace {

using scene::Event;
using scene::Stage;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* shows = "string said = \"\"; void OnGUI() { GUILayout.Label(said); }\n";

TEST(UnityHost, DoesWhatUnitysDocumentationSays) {
  NEEDS_UNITY();
  Files files{{"Assets/Main.unity", start_of_a_file}};
  std::vector<std::string> wanted{"the end"};
  const std::regex statement(R"(public IEnumerator (\w+))");
  for (const auto& file : std::filesystem::directory_iterator(
           PLAYGRADE_SOURCE_DIR "/grading/hosts/unity/tests/statements")) {
    const std::string& text = files["Assets/" + file.path().filename().string()] =
        io::read_file(file.path(), 1 << 20);
    for (std::sregex_iterator one(text.begin(), text.end(), statement), end; one != end; ++one) {
      wanted.push_back(one->str(1) + " holds");
    }
  }
  const Build build = built(files);
  EXPECT_THAT(build.rescues, testing::IsEmpty());
  Stage stage = launcher_of(build)(1);
  stage.step({}, 30'000);
  ASSERT_GT(wanted.size(), 30);
  for (const std::string& line : texts_of(stage)) EXPECT_THAT(wanted, Contains(line)) << line;
  EXPECT_EQ(texts_of(stage).size(), wanted.size());
}

TEST(UnityHost, BothInputSystemsFollowTheKeys) {
  NEEDS_UNITY();
  Files files = game_with(std::string(shows) + R"(
      int presses, fired;
      Vector2 move;
      void OnMove(InputValue value) { move = value.Get<Vector2>(); }
      void OnFire() { fired++; }
      void Update() {
        if (Input.GetButtonDown("Jump") && Keyboard.current.spaceKey.wasPressedThisFrame) presses++;
        said = $"{Input.GetAxis("Horizontal"):0.0} {presses} {move.x:0.0},{move.y:0.0} {fired}";
      })",
                          "using UnityEngine.InputSystem;");
  files["Assets/Main.unity"] += R"(--- !u!114 &4
MonoBehaviour:
  m_GameObject: {fileID: 1}
  m_Script: {fileID: 11500000, guid: cccc, type: 3}
  m_Actions: {fileID: 5, guid: bbbb, type: 3}
  m_NotificationBehavior: 0
)";
  files["Assets/Keys.inputactions.meta"] = "guid: bbbb\n";
  files["Assets/Keys.inputactions"] = R"({"maps": [{"name": "Player",
      "actions": [{"name": "Move", "type": "Value"}, {"name": "Fire", "type": "Button"}],
      "bindings": [{"action": "Fire", "path": "<Mouse>/leftButton"},
                   {"action": "Move", "path": "2DVector", "isComposite": true},
                   {"action": "Move", "path": "<Keyboard>/w", "name": "up", "isPartOfComposite": true},
                   {"action": "Move", "path": "<Keyboard>/d", "name": "right", "isPartOfComposite": true}]}]})";
  const Build build = built(files);
  Stage stage = launcher_of(build)(1);
  stage.step({Event::key("d", true), Event::key("w", true), Event::key("space", true)}, 100);
  EXPECT_THAT(texts_of(stage), ElementsAre("0.3 1 0.7,0.7 0"));
  // A click with no time in it still lasts a frame.
  stage.step({Event::key("d", false), Event::key("w", false), Event::mouse({5, 5}, true),
              Event::mouse({5, 5}, false)},
             200);
  EXPECT_THAT(texts_of(stage), ElementsAre("0.0 1 0.0,0.0 1"));
}

TEST(UnityHost, RunsRepeatAndShareNothing) {
  NEEDS_UNITY();
  const Build build = built(game_with(std::string(shows) + R"(
      public int number = 4;
      static int starts;
      async void Start() {
        said = $"{++starts} {PlayerPrefs.GetInt("kept")} {number} {1 / Time.unscaledDeltaTime:0}";
        PlayerPrefs.SetInt("kept", 1);
        await System.Threading.Tasks.Task.Delay(500);
        said = $"{Random.value} {new System.Random().Next()} {System.DateTime.Now.Ticks}";
      })"));
  const scene::Launch launch = launcher_of(build);
  const auto after = [](Stage stage, int ms, scene::Events events = {}) {
    stage.step(std::move(events), ms);
    return stage;
  };
  const Stage first = after(launch(1), 100);
  EXPECT_THAT(texts_of(first), ElementsAre("1 0 4 50"));
  EXPECT_THAT(texts_of(after(launch(2), 100)), ElementsAre("1 0 4 144"));
  EXPECT_THAT(texts_of(after(launch(3), 100, {scene::setting_variable("Game.number", 9)})),
              ElementsAre("1 0 9 30"));
  const std::vector<std::string> later = texts_of(after(first, 500));
  EXPECT_NE(later, texts_of(first));
  EXPECT_NE(later, texts_of(after(launch(4), 600)));
  EXPECT_EQ(later, texts_of(after(launcher_of(build)(1), 600)));
}

TEST(UnityHost, OnlyAHangIsSurelyTheScriptsFault) {
  NEEDS_UNITY();
  BuildSettings settings;
  settings.run_limits.cpu_ms = 8'000;
  const Build build = built(game_with(R"(
      int Deep(int n) => Deep(n + 1) + 1;
      void Update() {
        if (Input.GetKey("q")) Application.Quit();
        if (Input.GetKey("d")) Deep(0);
        while (Input.GetKey("h")) { }
      })"),
                            settings);
  const scene::Launch launch = launcher_of(build);
  for (const auto& [key, kind] : {std::pair{"h", Fault::Kind::breakdown},
                                  {"d", Fault::Kind::unsure},
                                  {"q", Fault::Kind::exit}}) {
    Stage stage = launch(1);
    EXPECT_THROW(stage.step({Event::key(key, true)}, 100), Fault);
    EXPECT_EQ(stage.scene().end.value_or(Fault::unrepeatable()).kind, kind) << key;
  }
}

TEST(UnityBuilds, WhatIsMissingIsADoubtOnlyOnceItIsReached) {
  NEEDS_UNITY();
  const Build build = built(game_with(std::string(shows) + R"(
      [NoSuchLook] public NavMeshAgent agent;
      void Start() {
        QualitySettings.vSyncCount = 0;
        var shape = gameObject.AddComponent<ParticleSystem>().shape;
        shape.radius = 2;
        said = "started";
      }
      void Update() { if (Input.GetKey("n")) agent.SetDestination(Vector3.zero); })",
                                      "using UnityEngine.AI;"));
  EXPECT_EQ(builds_check().judge(build_evidence(build), {}).outcome, Finding::Outcome::pass);
  EXPECT_THAT(build.rescues, ElementsAre(HasSubstr("NavMeshAgent")));
  Stage stage = launcher_of(build)(1);
  stage.step({}, 100);
  EXPECT_THAT(texts_of(stage), ElementsAre("started"));
  EXPECT_THAT(stage.scene().doubts, testing::IsEmpty());
  stage.step({Event::key("n", true)}, 100);
  EXPECT_THAT(stage.scene().doubts, ElementsAre(HasSubstr("NavMeshAgent.SetDestination")));
}

TEST(UnityBuilds, OnlyWhatUnityWouldRefuseFails) {
  NEEDS_UNITY();
  using enum Finding::Outcome;
  for (const auto& [members, outcome, says] :
       {std::tuple{"void Start() { int count = 0 }", fail, "Assets/Game.cs(4,"},
        {"void Start() { transform.position.x = 1; }", fail, "CS1612"},
        {"void Start() { print(cuont); }", fail, "cuont"},
        {"void Start() { transform.Rotaet(0, 1, 0); }", review, "Rotaet"}}) {
    const Finding finding = builds_check().judge(build_evidence(built(game_with(members))), {});
    EXPECT_EQ(finding.outcome, outcome) << members;
    EXPECT_THAT(finding.message, HasSubstr(says));
  }
}

TEST(UnityBuilds, TwoProjectsAskForAHint) {
  NEEDS_UNITY();
  Files files;
  for (const auto& [name, text] : game_with("")) files["one/" + name] = files["two/" + name] = text;
  const Build build = built(files);
  EXPECT_EQ(build.result, Build::Result::undecided);
  EXPECT_THAT(build.message, HasSubstr("build.folder"));
}

}  // namespace
}  // namespace grading::unity
