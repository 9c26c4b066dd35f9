#include <gmock/gmock.h>
#include <sched.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "grading/builds/tests/needs_wpf.hpp"
#include "grading/hosts/host.hpp"
#include "grading/hosts/wpf/core_claim.hpp"
#include "grading/scene/pixels.hpp"
#include "grading/scene/wire.hpp"
#include "io/tests/temporary_folder.hpp"

// Starting Wine takes a second or two, so each test tries several things.
namespace grading::wpf {
namespace {

using scene::Event;
using scene::Node;
using scene::Stage;
using testing::HasSubstr;

class WpfHost : public testing::Test {
 protected:
  void SetUp() override {
    NEEDS_WPF();
    build_ =
        build_submission({.paths = {PLAYGRADE_SOURCE_DIR "/grading/hosts/wpf/tests/sampler"}}, {});
    ASSERT_TRUE(build_.result == Build::Result::built) << build_.message;
  }

  scene::Launch launcher() const { return open_in_a_host(build_, scene::Medium::window); }

  // By its name in the source, or by what it says.
  static const Node& node(const Stage& stage, const std::string& name) {
    for (const Node& one : stage.scene().nodes) {
      if (one.look->text == name ||
          (one.name == name && one.look->role != scene::Look::Role::shape))
        return one;
    }
    throw std::runtime_error("nothing is named " + name);
  }

  static std::string said(const Stage& stage) { return node(stage, "said").look->text; }

  static Stage pressed(Stage stage, const std::string& name) {
    const sim::Point at = node(stage, name).middle();
    stage.step({Event::mouse(at, true), Event::mouse(at, false)}, 0);
    return stage;
  }

  static Fault fault_of(const Stage& stage, const std::string& button) {
    try {
      pressed(stage, button);
    } catch (const Fault& fault) {
      return fault;
    }
    return {};
  }

  Build build_;
};

// The processes that have it among their variables.
int processes_marked(const std::string& mark) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    std::ostringstream variables;
    variables << std::ifstream(entry.path() / "environ").rdbuf();
    count += variables.str().find(mark) == std::string::npos ? 0 : 1;
  }
  return count;
}

TEST_F(WpfHost, ShowsAnOldStyleProjectAndGivesItInput) {
  EXPECT_THAT(build_.rescues,
              testing::IsSupersetOf({HasSubstr("student's own disk"), HasSubstr("System.Web.UI")}));
  Stage stage = launcher()(1);
  EXPECT_EQ(stage.scene().title, "Sampler");
  EXPECT_GT(stage.scene().size.x, 1'250);
  EXPECT_EQ(said(stage), "from a resx, from the disk");
  EXPECT_EQ(colour_at(stage.scene(), node(stage, "picture").middle()), 0xFF0000);
  // With no font for Chinese punctuation, both are the same empty box.
  EXPECT_NE(node(stage, "colon").look->pixels, node(stage, "comma").look->pixels);

  stage.step({Event::key("left", true), Event::key("a", true)}, 10);
  EXPECT_EQ(said(stage), "A True");
  stage.step({Event::key("left", false), Event::key("a", false)}, 10);
  stage = pressed(stage, "box");
  stage.step({Event::typing("Hi, x"), Event::key("backspace", true), Event::key("backspace", false),
              Event::typing("you")},
             10);
  EXPECT_EQ(node(stage, "box").look->text, "Hi, you");
  EXPECT_TRUE(node(stage, "box").has_focus);

  // A picture, unlike a button, does not capture the mouse.
  EXPECT_EQ(said(pressed(pressed(stage, "picture"), "picture")), "2 clicks");

  stage = pressed(stage, "ask");
  EXPECT_TRUE(stage.scene().has_dialog);
  stage = pressed(pressed(stage, "No"), "open");
  EXPECT_EQ(said(stage), "No");
  EXPECT_EQ(stage.scene().title, "Second");
  EXPECT_EQ(node(stage, "shut").pane, 1);
  stage = pressed(stage, "shut");
  EXPECT_EQ(said(stage), "was shut");

  stage = pressed(pressed(stage, "query"), "Yes");
  EXPECT_EQ(said(stage), "Yes");

  stage = pressed(stage, "sleep");
  stage.step({}, 990);
  EXPECT_TRUE(stage.scene().is_frozen);
  stage.step({}, 20);
  EXPECT_EQ(said(stage), "awake");
}

TEST_F(WpfHost, EveryClockIsVirtualAndRunsRepeat) {
  const scene::Launch launch = launcher();
  const auto played = [](const Stage& start) {
    Stage stage = pressed(pressed(start, "roll"), "time");
    stage.step({}, 1'050);
    return stage;
  };
  const Stage first = played(launch(1));
  for (const char* clock : {"dispatcher", "elapsed", "callback", "thread", "worker", "task",
                            "delay", "stopwatch", "date", "forms"}) {
    EXPECT_EQ(node(first, clock).look->text, "10") << clock;
  }
  EXPECT_NEAR(std::ranges::find(first.scene().nodes, "needle", &Node::name)->angle, 9'450, 160);
  EXPECT_THAT(first.scene().doubts, testing::IsEmpty());

  Stage under_a_modal_window = pressed(first, "open");
  under_a_modal_window.step({}, 500);
  EXPECT_EQ(node(under_a_modal_window, "dispatcher").look->text, "15");
  EXPECT_EQ(said(pressed(under_a_modal_window, "shut")), "was shut");

  EXPECT_THAT(said(played(launch(2))),
              testing::AllOf(testing::StartsWith("1 "), testing::Ne(said(first))));
  EXPECT_TRUE(look_alike(played(launch(1)).scene(), first.scene()));
  const Stage in_a_new_process = played(launcher()(1));
  EXPECT_EQ(scene::write_scenes({in_a_new_process.scene()}), scene::write_scenes({first.scene()}));
  EXPECT_EQ(said(pressed(first, "roll")), said(pressed(first, "roll")));
}

TEST_F(WpfHost, ARunSeesNoOthersFilesAndLeavesNothingBehind) {
  const io::TemporaryFolder other;
  const std::string mark = "OTHERS=" + other.write("Game.cs", "");
  build_.job.environment.push_back(mark);
  {
    const scene::Launch launch = launcher();
    EXPECT_EQ(said(pressed(launch(1), "peek")), "False");
    EXPECT_EQ(said(pressed(pressed(launch(1), "note"), "note")), "from the disk!! True");
    EXPECT_EQ(said(pressed(launch(2), "note")), "from the disk! False");
    EXPECT_EQ(said(pressed(pressed(launch(1), "save"), "save")), "2 True");
    const Stage next = pressed(launch(2), "save");
    EXPECT_EQ(said(next), "1 False");
    EXPECT_GT(processes_marked(mark), 1);
  }
  EXPECT_EQ(processes_marked(mark), 0);
}

TEST_F(WpfHost, TellsHowAProgramEnded) {
  build_.job.limits.cpu_ms = 16'000;
  const Stage stage = launcher()(1);
  EXPECT_EQ(fault_of(stage, "quit").kind, Fault::Kind::exit);
  EXPECT_THAT(fault_of(stage, "crash").detail,
              HasSubstr("IndexOutOfRangeException at MainWindow.xaml.cs:48"));
  EXPECT_EQ(fault_of(stage, "hang").name, "cpu-limit");
}

class WpfBuilds : public testing::Test {
 protected:
  void SetUp() override { NEEDS_WPF(); }

  Build build(const std::string& items, const std::string& window) const {
    folder_.write("ann/Game.csproj",
                  "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup><OutputType>WinExe</OutputType>"
                  "<UseWPF>true</UseWPF></PropertyGroup><ItemGroup>" +
                      items + "</ItemGroup></Project>");
    folder_.write("ann/Window.cs", "using System.Windows;\n" + window);
    return build_submission({.paths = {folder_ / "ann"}}, {});
  }

  io::TemporaryFolder folder_;
};

TEST_F(WpfBuilds, ASlipInTheWindowFailsEvenBesideAKit) {
  folder_.write("ann/Game.cs", "class Game { static void Main() { /* Speaks to Playgrade. */ } }");
  const Build slip = build("", "class Board : Window { int moves }");
  EXPECT_EQ(slip.result, Build::Result::failed);
  EXPECT_THAT(slip.message, HasSubstr("Window.cs(2,34): error CS1002"));
}

TEST_F(WpfBuilds, APackageIsForAPersonToTry) {
  EXPECT_EQ(build("<PackageReference Include='Sparkle'/>",
                  "class Game : Sparkle.Window { static void Main() {} }")
                .needs,
            "packages from NuGet");
}

TEST_F(WpfBuilds, AFilePastItsLimitIsForAPersonToTry) {
  const std::string program = "class Game { static void Main() {} }";
  const Build wide = build(std::string(1 << 20, ' '), program);
  EXPECT_THAT(wide.message, HasSubstr("Game.csproj is larger than 1 MiB"));
  std::string nest;
  for (int depth = 0; depth < 100'000; ++depth) nest += "<Grid>";
  folder_.write("ann/Deep.xaml", nest);
  const Build deep = build("", program);
  EXPECT_THAT(deep.message, HasSubstr("Deep.xaml is nested more than 200 deep"));
  EXPECT_THAT((std::array{wide.result, deep.result}), testing::Each(Build::Result::undecided));
}

TEST_F(WpfBuilds, TakesALargeGifAndMarkupThatDeclaresACodePage) {
  folder_.write("ann/sky.gif", "GIF89a" + std::string(1 << 20, 'x'));
  folder_.write("ann/Words.xaml",
                "<?xml version='1.0' encoding='windows-1252'?>\n<ResourceDictionary xmlns="
                "'http://schemas.microsoft.com/winfx/2006/xaml/presentation'><!-- caf\xE9 -->"
                "</ResourceDictionary>");
  const Build made = build("", "class Game { static void Main() {} }");
  EXPECT_EQ(made.result, Build::Result::built) << made.message;
}

TEST(CoreClaim, TakesOneCoreThatNoOtherHasAndLeavesTheThreadAsItWas) {
  const auto own_cores = [] {
    cpu_set_t set{};
    sched_getaffinity(0, sizeof set, &set);
    std::vector<int> cores;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &set)) cores.push_back(core);
    }
    return cores;
  };
  const std::vector<int> all = own_cores();
  std::vector<int> taken;
  for (const CoreClaim& claim : std::vector<CoreClaim>(all.size())) {
    claim.confine([&] { std::ranges::copy(own_cores(), std::back_inserter(taken)); });
  }
  EXPECT_THAT(taken, testing::UnorderedElementsAreArray(all));
  EXPECT_EQ(own_cores(), all);
}

}  // namespace
}  // namespace grading::wpf
