#pragma once

#include <gmock/gmock.h>

#include "cli/tests/desk/driver/driver.hpp"
#include "grading/gradebook/gradebook.hpp"

namespace cli {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// Ann, Bo and Cy each have 70 points, and wait for 30.
class Desk : public testing::Test {
 protected:
  Desk() {
    write_puzzle_rubric(folder);
    for (const std::string id : {"ann", "bo", "cy"}) {
      folder.write("in/" + id + "/run.txt", "rRR");
      folder.write("in/" + id + "/main.c",
                   "// By " + id + "\nint main() {\n  return solve();\n}\n");
    }
  }

  void grade(const std::string& options = {}) {
    const Outcome outcome = playgrade.shell("playgrade grade r.toml in " + options);
    ASSERT_EQ(outcome.status, 0) << outcome;
  }

  grading::SubmissionResult result(const std::string& id) {
    return grading::Gradebook::open(folder / "results").result(id);
  }

  std::string score(const std::string& id) {
    return grading::points_text(result(id).score.regular.earned);
  }

  // "7.5 by kim: words", or "none".
  std::string mark(const std::string& id, const std::string& item) {
    const std::optional<grading::Mark> made = mark_on(result(id), item);
    return made ? made->decision() + " by " + made->by + ": " + made->words() : "none";
  }

  Playgrade playgrade;
  const io::TemporaryFolder& folder = playgrade.folder;
};

}  // namespace cli
