#include <gmock/gmock.h>

#include <cstring>
#include <sstream>

#include "cli/parser.hpp"
#include "cli/table.hpp"
#include "cli/tests/playgrade.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"

namespace cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Arguments parsed(const std::vector<std::string>& words) {
  static Arguments seen;
  const Command copy{.name = "copy",
                     .arguments = {{"TO", ""}, {"FROM", "", Argument::Count::one_or_more}},
                     .options = {{"-j,--jobs", "N", ""}, {"--set", "X", "", true}, json_option},
                     .run = [](const Arguments& arguments) {
                       seen = arguments;
                       return Exit::done;
                     }};
  parse_and_run({.name = "tool", .subcommands = {copy}}, words);
  return seen;
}

auto refused(const char* cause) {
  return ThrowsMessage<sim::InputError>(HasSubstr(cause));
}

TEST(Parser, OptionsMayStandAnywhereAndTakeOneValueEach) {
  const Arguments arguments = parsed(
      {"copy", "--set", "a=1", "to", "--json", "--set=b=2", "-", "copy", "[a,b]", "--", "--odd"});
  EXPECT_EQ(arguments["TO"], "to");
  EXPECT_THAT(arguments.all("FROM"), ElementsAre("-", "copy", "[a,b]", "--odd"));
  EXPECT_THAT(arguments.all("--set"), ElementsAre("a=1", "b=2"));
  EXPECT_TRUE(arguments.has("--json"));
  EXPECT_FALSE(arguments.has("-j"));
}

TEST(Parser, NumbersAreDecimalAndInRange) {
  EXPECT_EQ(parsed({"copy", "a", "b", "-j", "010"}).number("--jobs", 1, 99), 10);
  for (const char* bad : {"-1", "0x10", "100", "1.5", "two"}) {
    EXPECT_THAT(
        [&] {
          parsed({"copy", "a", "b", "-j", bad}).number("-j", 1, 99);
        },
        refused("-j must be a whole number from 1 to 99"));
  }
}

TEST(Parser, BadUsageNamesItsCause) {
  EXPECT_THAT([] { parsed({}); }, refused("name a command: copy"));
  EXPECT_THAT([] { parsed({"cpy"}); }, refused("did you mean copy?"));
  EXPECT_THAT([] { parsed({"copy", "a"}); }, refused("FROM is required"));
  EXPECT_THAT([] { parsed({"copy", "a", "b", "--jsn"}); }, refused("did you mean --json?"));
  EXPECT_THAT([] { parsed({"copy", "a", "b", "-j"}); }, refused("--jobs"));
  EXPECT_THAT([] { parsed({"copy", "a", "b", "-j1", "-j2"}); }, refused("more than once"));
}

TEST(Parser, AChoiceIgnoresCaseAndAnOptionMayNeedAnother) {
  const Arguments arguments = parsed({"copy", "a", "b", "--set", "Two"});
  EXPECT_EQ(arguments.choice("--set", {"one", "two"}), 1);
  EXPECT_EQ(arguments.choice("-j", {"one", "two"}), std::nullopt);
  EXPECT_THAT([&] { arguments.choice("--set", {"one"}); }, refused("unknown --set 'Two'"));
  arguments.refuse_without("--json", {"-j"});
  EXPECT_THAT(
      [&] {
        arguments.refuse_without("--json", {"-j", "--set"});
      },
      refused("--set needs --json"));
}

// A synopsis starts a line with the command's name, and goes on over indented lines.
void expect_synopses(const Command& command, const std::string& title, const std::string& page) {
  for (const Command& each : command.subcommands) {
    expect_synopses(each, title + ' ' + std::string(each.name), page);
  }
  if (!command.run) return;
  const std::size_t start = page.find('\n' + title + ' ');
  ASSERT_NE(start, std::string::npos) << title;
  std::size_t end = page.find('\n', start + 1);
  while (page.at(end + 1) == ' ') end = page.find('\n', end + 1);
  std::string synopsis = page.substr(start, end - start);
  std::ranges::replace_if(
      synopsis, [](char c) { return std::strchr("[]()=", c) != nullptr; }, ' ');
  std::vector<std::string> written;
  std::istringstream words(synopsis);
  for (std::string word; words >> word;) {
    if (word.size() > 1 && word[0] == '-') written.push_back(word);
  }
  std::vector<std::string> declared;
  declared.reserve(command.options.size());
  for (const Option& option : command.options) {
    declared.emplace_back(option.names.substr(0, option.names.find(',')));
  }
  EXPECT_THAT(written, testing::UnorderedElementsAreArray(declared)) << title;
}

TEST(Program, TheReferenceHasEveryCommandWithExactlyItsOptions) {
  expect_synopses(program(), "playgrade",
                  io::read_file(PLAYGRADE_SOURCE_DIR "/docs/reference/cli.md", 1 << 20));
}

TEST(Table, AlignsWideAndCombiningCharactersAndEscapesControls) {
  Table table({{"name"}, {"n", Table::Align::right}});
  table.add({"李小龙", "7"});
  table.add({"Zoe\u0308", "120"});
  table.add({"\x1b[2J"});
  EXPECT_EQ(table.text(false),
            "name       n\n"
            "李小龙     7\n"
            "Zoe\u0308      120\n"
            "\\x1b[2J\n");
}

TEST(Table, ColourTakesNoWidth) {
  Table table({{""}, {""}});
  table.add({{"ok", Style::green}, "a"});
  table.add({"fail", "b"});
  EXPECT_EQ(table.text(true), "\x1b[32mok\x1b[0m    a\nfail  b\n");
}

TEST(Program, HelpAndVersionGoToStandardOutput) {
  const Playgrade playgrade;
  for (const Outcome& help : {playgrade({"--help"}), playgrade({"help", "games"})}) {
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("List the games"));
  }
  EXPECT_THAT(playgrade({"--version"}).out, testing::StartsWith("playgrade "));
}

TEST(Program, BadUsageIsOnePrintableLineAndStatusTwo) {
  const Outcome outcome = Playgrade()({"games", "\x1b[2J\nx"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, testing::StartsWith("playgrade: unknown game '\\x1b[2J\\nx'"));
  EXPECT_EQ(outcome.err.find('\n'), outcome.err.size() - 1);
}

TEST(Program, AFailedWriteToStandardOutputIsAFault) {
  const Outcome outcome = Playgrade().shell("playgrade games >/dev/full");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write to standard output"));
}

}  // namespace
}  // namespace cli
