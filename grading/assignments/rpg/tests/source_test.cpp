#include <fmt/core.h>
#include <gmock/gmock.h>

#include "grading/assignments/rpg/checks/checks.hpp"

namespace grading::rpg {
namespace {

using SourceCases = std::vector<std::pair<std::string, Finding::Outcome>>;

void expect_findings(std::string_view check, const SourceCases& cases) {
  const std::vector<Rule> rules = source_rules();
  const auto rule = std::ranges::find(rules, check, [](const Rule& one) { return one.check.id; });
  for (const auto& [code, outcome] : cases) {
    const Finding finding = rule->inspection({.sources = {{"game.cpp", code}}});
    EXPECT_TRUE(finding.outcome == outcome) << code << '\n' << finding.message;
  }
}

TEST(RpgSource, AnyUsualWayToOpenAFileCounts) {
  using enum Finding::Outcome;
  expect_findings(
      "file-io",
      {{"auto out = std::fstream(path, ios::out); auto in = std::fstream{path, ios::in};", pass},
       {"int out = open(path, O_CREAT | O_WRONLY, 0600), in = open(path, O_RDONLY);", pass},
       {R"(fopen(join(a, b), "wb"); fopen(path, "rb");)", pass},
       {"fopen(path, mode);", pass},
       {R"(fopen("w.txt", "r");)", fail},
       {"open(path, O_WRONLY);", fail},
       {"#include <fstream>\nputs(\"ofstream\"); // ifstream", fail}});
}

TEST(RpgSource, OnlyTheBasesOwnSaveAndLoadCanBeOverridden) {
  using enum Finding::Outcome;
  const auto family = [](std::string_view in_base, std::string_view in_heirs) {
    return fmt::format(
        "struct Character {{ {0} }}; struct A : Character {{ {1} }};"
        "struct B : Character {{ {1} }}; struct C : B {{ {1} }};",
        in_base, in_heirs);
  };
  const std::string both = "virtual void save(); virtual void load();";
  const std::string streams = "virtual void serialize(Out&); virtual void deserialize(In&);";
  const std::string unknown_words =
      "virtual void konservu(ofstream& f); virtual void legu(ifstream& f);";
  const std::string reload = "virtual void save(); virtual void reloadSling();";
  expect_findings("overrides",
                  {{family(both, "void save() override; void load() { save(); }"), pass},
                   {family(both + streams, streams), pass},
                   {family(both, "void saveArrows(); void loadSling();"), fail},
                   {family(both, "void rest() { save(); load(); }"), fail},
                   {family(both + reload, reload), fail},
                   {family("virtual void keep(); virtual void fetch();", ""), fail},
                   {family(unknown_words, unknown_words), pass}});
}

TEST(RpgSource, HeirsThatSaveThroughOtherOverridesAreForAPerson) {
  using enum Finding::Outcome;
  const auto family = [](std::string_view out, std::string_view in) {
    return fmt::format(
        "struct Character {{ virtual Text {0}(); virtual void {1}(Text);"
        "  void save() {{ ofstream(path) << {0}(); }} void load() {{ ifstream f(path); "
        "{1}(rest(f)); }} }};"
        "struct A : Character {{ Text {0}(); void {1}(Text); }};"
        "struct B : Character {{ Text {0}(); void {1}(Text); }};"
        "struct C : Character {{ Text {0}(); void {1}(Text); }};",
        out, in);
  };
  expect_findings("overrides",
                  {{family("pack", "unpack"), review}, {family("getPool", "setPool"), fail}});
}

TEST(RpgSource, ClassesThatAMacroDeclaresAreForAPerson) {
  using enum Finding::Outcome;
  expect_findings("classes",
                  {{"struct Character {};\n#define TYPE(name) struct name : Character {};\nTYPE(A) "
                    "TYPE(B) TYPE(C)",
                    review},
                   {"struct Character {};\n#define MOST 3\nstruct A : Character {};", fail}});
}

TEST(RpgSource, CodeThatIsCommentedOutExplainsNothing) {
  using enum Finding::Outcome;
  expect_findings("comments",
                  {{"int hp; // hp = 0;", review}, {"int hp; // hp = 0;\n// Health", pass}});
}

TEST(RpgSource, AnAddressIsNoComment) {
  using enum Finding::Outcome;
  expect_findings("comments", {{R"(auto help = "https://example.org/*";)", fail},
                               {"auto help = R\"(\nOne\nTwo\n)\";", fail},
                               {R"(auto help = "https://example.org"; // The manual)", pass}});
}

}  // namespace
}  // namespace grading::rpg
