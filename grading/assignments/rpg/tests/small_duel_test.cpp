#include <gtest/gtest.h>

#include <algorithm>

#include "grading/assignments/rpg/assignment.hpp"
#include "grading/checks/tests/harness/harness.hpp"
#include "grading/formats/toml.hpp"
#include "io/tests/temporary_folder.hpp"

namespace grading::rpg {
namespace {

std::string with_edits(std::string game, const Toml& change) {
  for (const Toml* edit : change.find("edits")->list()) {
    const std::string& from = edit->children.at(0).text();
    const std::size_t at = game.find(from);
    if (at == std::string::npos || at != game.rfind(from)) edit->fail("it must stand just once");
    game.replace(at, from.size(), edit->children.at(1).text());
  }
  return game;
}

bool lists(const Toml& change, std::string_view list, const std::string& check) {
  const Toml* checks = change.find(list);
  return checks && std::ranges::count(checks->list(), check, &Toml::text) > 0;
}

void expect_verdicts(const std::string& game, const Toml& change) {
  SCOPED_TRACE(change.key);
  change.allow_only({"edits", "fail", "review", "moot"});
  const io::TemporaryFolder folder;
  folder.write("ann/game.cpp", with_edits(game, change));
  const SubmissionResult result = grade_folder(definition(), folder / "ann");
  ASSERT_EQ(to_text(result.find("starts")->verdict), "pass") << listed(result);
  for (const Rule& rule : definition().rules) {
    const CheckResult& check = *result.find(rule.check.id);
    if (!is_automatic(rule) || lists(change, "moot", check.id)) continue;
    const Verdict wanted = lists(change, "fail", check.id)     ? Verdict::fail
                           : lists(change, "review", check.id) ? Verdict::review
                                                               : Verdict::pass;
    const Verdict given = check.behind_fail ? Verdict::fail : check.verdict;
    EXPECT_EQ(to_text(given), to_text(wanted)) << check.id << ": " << check.message;
  }
}

// The parameter names a table of small_duel.toml.
class SmallDuel : public testing::TestWithParam<std::string> {};

TEST_P(SmallDuel, EachChangeGetsItsVerdicts) {
  const std::string path = PLAYGRADE_SOURCE_DIR "/grading/assignments/rpg/tests/small_duel.toml";
  const Toml file = parse_toml(io::read_file(path, most_toml_bytes), path);
  ASSERT_FALSE(file.entries_of(GetParam()).empty());
  for (const Toml& change : file.entries_of(GetParam()))
    expect_verdicts(file.find("game")->text(), change);
}

INSTANTIATE_TEST_SUITE_P(ConsoleRpg, SmallDuel,
                         testing::Values("moves", "blows", "healing", "levels", "creation",
                                         "saving"),
                         [](const auto& group) { return group.param; });

}  // namespace
}  // namespace grading::rpg
