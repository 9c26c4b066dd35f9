// C# that is compiled directly, and what Mono lacks.

#include "grading/builds/tests/builds.hpp"

namespace grading::build_tests {
namespace {

TEST_F(Builds, ASwapByTupleSwaps) {
  const Build made = build({{"Game.cs", R"(
      class G {
        static int f = 1, g = 2;
        static void Main() {
          int i = 0, j = 1;
          var cards = new[] { 3, 4 };
          string first = "a", second = "b", said = " (f, g) = (g, f);";
          (cards[i], cards[j]) = (cards[j], cards[i]);
          (f, g) =  // A comment.
              (g, f + g);
          (first, second) = (second, null);
          System.Console.WriteLine("" + cards[0] + cards[1] + f + g + first + second + said);
        }
      })"}});
  EXPECT_EQ(output_of(made), "4323b (f, g) = (g, f);\n");
}

TEST_F(Builds, CSharpWithMono) {
  if (lacks(builds::Tool::mono) || !lacks(builds::Tool::dotnet)) GTEST_SKIP() << "needs Mono alone";
  target_.supplied = {
      {"Kit.cs", "class Kit { public static string Word = \"hello\"; }", "Kit.Word"}};
  const Build made =
      build({{"Game.csproj", "<Project Sdk=\"Microsoft.NET.Sdk\"><ImplicitUsings>enable"},
             {"Window.cs", "using System.Windows;\nclass Main : Window {}"},
             {"Game.cs",
              "namespace A;\nclass G { static void Main() { Console.WriteLine(Kit.Word); } }"
              "// For Playgrade."}});
  EXPECT_EQ(output_of(made), "hello\n");
  EXPECT_THAT(made.rescues, Contains(HasSubstr("need WPF were left out")));
  const Build wrong = build({{"Game.cs", "class G {\n static void Main() { lives = 1; } }"}});
  EXPECT_EQ(wrong.result, failed);
  EXPECT_THAT(wrong.message, HasSubstr("Game.cs(2,23): error CS0103"));
  for (const char* modern : {"record Card(int Face);\n", "class C { C other = new(); }\n"}) {
    EXPECT_EQ(build({{"Game.cs", modern + hello_csharp}}).needs, "a newer compiler") << modern;
  }
}

TEST_F(Builds, ACSharpLibraryThatIsNotHereMattersOnlyIfItIsUsed) {
  if (lacks(builds::Tool::mono)) GTEST_SKIP() << "needs Mono";
  const std::string usings =
      "using System.Absent;\r\nusing System.Text.IO.Too;\r\nusing System.IO;\r\nclass A { Stream "
      "kept; }\r\n";
  const Build made = build({{"Game.cs", usings + hello_csharp}});
  EXPECT_EQ(output_of(made), "hello\n");
  EXPECT_THAT(made.rescues, Contains(HasSubstr("`using System.Absent` was left out")));
  EXPECT_EQ(build({{"Game.cs", "using System.Absent;\nclass A : Shape {}\n" + hello_csharp}}).needs,
            "the library System.Absent");
}

TEST_F(Builds, CSharpHasSystemNumerics) {
  if (lacks(builds::Tool::mono)) GTEST_SKIP() << "needs Mono";
  EXPECT_EQ(output_of(build({{"Game.cs",
                              "using System.Numerics;\nclass G { static void Main() { "
                              "System.Console.WriteLine(new Vector2(3, 4).Length()); } }"}})),
            "5\n");
}

TEST_F(Builds, WpfIsNotBlamedForWhatMonoLacks) {
  if (lacks(builds::Tool::mono) || !lacks(builds::Tool::dotnet)) GTEST_SKIP() << "needs Mono alone";
  const auto needs = [&](const std::string& code) {
    return build({{"Window.cs", "using System.Windows;\nnamespace Own.Views { class Board {} }"},
                  {"Game.cs", code + hello_csharp + "// For Playgrade."}})
        .needs;
  };
  EXPECT_EQ(needs("class A { System.Absent.Shape shape; }\n"), "the library System.Absent");
  EXPECT_EQ(needs("record Card(int Face);\n"), "a newer compiler");
  EXPECT_EQ(needs("class A { System.Windows.Point at; }\n"), "WPF");
  EXPECT_EQ(needs("namespace Own { class A { Own.Views.Board board; } }\n"), "WPF");
}

TEST_F(Builds, AKitThatIsCalledFromTheWindowGetsAdvice) {
  EXPECT_THAT(
      build({{"Logic.cs", "using UnityEngine;\nclass A { void B() { Kit.Serve(); } }"}}).message,
      HasSubstr("Logic.cs calls Kit.Serve, but"));
}

TEST_F(Builds, WpfThatIsNotSetUpIsAnErrorThatNamesTheCommand) {
  const Build made = build({{"Main.xaml", "<Window/>"}, {"Main.xaml.cs", "using System.Windows;"}});
  EXPECT_EQ(made.result, missing_toolchain);
  EXPECT_THAT(made.message, HasSubstr("`playgrade setup wpf`"));
}

}  // namespace
}  // namespace grading::build_tests
