#include <fmt/format.h>
#include <gmock/gmock.h>

#include "grading/source/classes.hpp"
#include "grading/source/uses.hpp"
#include "sim/core/rng.hpp"

namespace grading::source {
namespace {

using testing::ElementsAre;
using Cases = std::vector<std::pair<std::string_view, std::string_view>>;

std::string comments_in(std::string_view text, Syntax syntax) {
  std::string comments;
  for (Lexer lexer(text, syntax); const std::optional<Token> token = lexer.next();) {
    if (token->kind == Token::Kind::comment) comments += token->text;
  }
  return comments;
}

TEST(SourceTokens, AMarkInALiteralStartsNoComment) {
  for (const auto& [text, comments] : Cases{
           {R"(a = "http://b"; // c)", "// c"},
           {R"(a = "\"/*"; b = '"'; /* c */ d = '\\'; // e)", "/* c */// e"},
           {"a = 1'000; // it's", "// it's"},
           {"a = R\"x(\n)\" // b\n)x\"; // c", "// c"},
           {R"(a = @"C:\"; // b)", "// b"},
           {"a = $@\"\"\"\n// b\"\"\"; // c", "// c"},
           {"a = \"\"\"\n\" // b\n\"\"\"; // c", "// c"},
           {"a = \"b\\\r\n// c\"; // d", "// d"},
           {"#error don't\n// a", "// a"},
           {"#include <a//b> // c", "// c"},
           {"a /*/ b", "/*/ b"},
       }) {
    EXPECT_EQ(comments_in(text, Syntax::c_family), comments) << text;
  }
}

TEST(SourceTokens, InAssemblyAHashStartsACommentOrADirective) {
  EXPECT_EQ(comments_in("#include \"a.h\"\n#define S(x) #x\n# one\nli a0, '#' # two\n.ascii \"#\"",
                        Syntax::assembly),
            "# one# two");
}

TEST(SourceUses, AStatementOfOneNameIsFoundHoweverItIsSpaced) {
  const std::string text =
      "\uFEFFusing /* a */ System\n . IO ;\n// using A;\n\"using B;\" using var c; using (d) e; "
      "using F = G; using H;";
  const std::vector<NameStatement> found = name_statements_in(text, "using");
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[0].name, "System.IO");
  EXPECT_EQ(found[0].start, 3);
  EXPECT_EQ(found[0].semicolon, text.find(';'));
  EXPECT_EQ(found[1].name, "H");
}

TEST(SourceTokens, LinesAreCountedOnceEach) {
  LineCounts lines;
  lines.add("/****\n * Why\n\n */\nint a[] = { /* one */ /* two */\n  0xFF, 2,\n};\nf(\"//\");\n");
  EXPECT_EQ(lines.with_code, 4);
  EXPECT_EQ(lines.with_comment, 4);
  EXPECT_EQ(lines.with_words, 3);
  EXPECT_EQ(lines.with_words_in_comment, 2);
}

// As "Mage:Hero{mana,cast()}", with a ! after a property.
std::string outline(std::string_view text) {
  std::string result;
  for (const Class& one : classes_in(text)) {
    std::vector<std::string> members;
    for (const Member& member : one.members) {
      const char* const marks[] = {"", "!", "()"};
      members.push_back(std::string(member.name) + marks[static_cast<int>(member.kind)]);
    }
    result +=
        fmt::format("{}:{}{{{}}}", one.name, fmt::join(one.bases, ","), fmt::join(members, ","));
  }
  return result;
}

TEST(SourceClasses, AreFoundWithTheirBasesAndMembers) {
  for (const auto& [text, expected] : Cases{
           {"class A; class API B final : public virtual A, C { int x, y = f(1, 2), z[3]; };",
            "B:A,C{x,y,z}"},
           {"struct A { A() : x{1}, y(2) { g(); } virtual void f(int n = h()) const = 0; };",
            "A:{A(),f()}"},
           {"class A { Q_OBJECT public: std::map<int, int> m; function<void(int)> f; };",
            "A:{m,f}"},
           {"class A { bool operator<(A); Q_ENUM(E) public slots: void f(); };",
            "A:{operator(),Q_ENUM(),f()}"},
           {"template <class T, class U> struct A { struct B { T t; }; U u; };", "A:{u}B:{t}"},
           {"enum class E : int { a }; void f(struct S s) { for (struct S t : u) {} }", ""},
           {"#define M class X { \\\n class Y {\nclass A { // class B {\n char c = '}'; int d; };",
            "A:{c,d}"},
           {"class A<T> : B where T : class { int P { get; } int Q => f(); void G<U>() {} }",
            "A:B{P!,Q!,G()}"},
       }) {
    EXPECT_EQ(outline(text), expected) << text;
  }
}

TEST(SourceClasses, AnOverrideHasTheNameOfAnAncestorsMethodOrSaysSo) {
  Hierarchy classes;
  classes.add("struct A { virtual void save(); }; struct B : A { void saveMana(); };");
  classes.add("struct C : B, Unseen { void save(); void paint() override; void own(); };");
  EXPECT_THAT(classes.heirs_of("A"), ElementsAre("B", "C"));
  EXPECT_THAT(classes.overrides_of("B"), ElementsAre());
  EXPECT_THAT(classes.overrides_of("C"), ElementsAre("save", "paint"));
}

TEST(SourceUses, AreWholeTokensOfCode) {
  const std::vector<Use> uses = uses_in(
      "#include <fstream>\nmy_fopen(\"fopen\"); // fopen\nfopen(f(a, b), \"w\");\nTask\n. Delay;",
      {"Task.Delay", "fopen", "fstream"});
  ASSERT_EQ(uses.size(), 2);
  EXPECT_EQ(uses[0].line, 3);
  ASSERT_EQ(uses[0].arguments.size(), 2);
  EXPECT_EQ(uses[0].arguments[1].at(0).text, "\"w\"");
  EXPECT_EQ(uses[1].phrase, "Task.Delay");
  EXPECT_EQ(uses[1].rest, ";");
}

TEST(Source, AnyJumbleIsReadToItsEnd) {
  const std::vector<std::string_view> pieces{
      "class ", "A", " ",  "\n", "{", "}", "(", ")", "<", ">",  ":", ";",       ",",       "=",
      "\"",     "'", "\\", "R",  "@", "#", "/", "*", "1", "::", "[", "include", "override"};
  sim::Rng rng(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (int count = rng.between(0, 30); count > 0; --count) {
      text += pieces[rng.between(0, static_cast<int>(pieces.size()) - 1)];
    }
    std::string read;
    for (Lexer lexer(text); const std::optional<Token> token = lexer.next();) read += token->text;
    for (const Class& one : classes_in(text)) ASSERT_FALSE(one.name.empty()) << text;
    for (const Use& use : uses_in(text, {"A"})) ASSERT_TRUE(text.ends_with(use.rest)) << text;
    for (std::string* both : {&text, &read}) std::erase_if(*both, [](char c) { return c <= ' '; });
    ASSERT_EQ(read, text);
  }
}

}  // namespace
}  // namespace grading::source
