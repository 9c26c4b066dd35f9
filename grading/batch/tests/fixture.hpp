#pragma once

#include <gmock/gmock.h>

#include <map>

#include "grading/batch/batch.hpp"
#include "grading/batch/tests/toy.hpp"
#include "grading/gradebook/holdups.hpp"
#include "io/tests/temporary_folder.hpp"

namespace grading {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline auto refused(const char* cause) {
  return testing::ThrowsMessage<sim::InputError>(HasSubstr(cause));
}

template <class Item>
std::vector<std::string> ids_of(const std::vector<Item>& items) {
  std::vector<std::string> ids;
  ids.reserve(items.size());
  for (const Item& item : items) ids.push_back(item.id);
  return ids;
}

// "pass fail review 1+8"
inline std::string summary(const SubmissionResult& result) {
  std::string text;
  for (const CheckResult& check : result.checks) text += fmt::format("{} ", to_text(check.verdict));
  const Total& total = result.score.regular;
  return text + points_text(total.earned) + "+" + points_text(total.pending);
}

// "ann: 5 points are pending", or the detail alone for the whole class's.
inline std::vector<std::string> holdups_of(const Results& results) {
  std::vector<std::string> lines;
  for (const HoldupGroup& group : holdups_by_cause(results)) {
    for (const auto& [id, detail] : group.cases) {
      lines.push_back(id.empty() ? detail : fmt::format("{}: {}", id, detail));
    }
  }
  return lines;
}

class Grading : public testing::Test, public Listener {
 protected:
  void warn(std::string_view warning) { warnings.emplace_back(warning); }
  void started(std::size_t /*total*/) override {}
  void graded(const SubmissionResult& /*result*/) override { ++count_graded; }
  void finished(const BatchCounts& last) override { tally = last; }

  void hand_in(const std::vector<std::string>& names, std::string_view text = "") {
    for (const std::string& name : names) folder.write("in/" + name, text);
  }

  Intake intake() { return take_in_class(folder / "in", folder / "out"); }

  Results grade(const std::vector<std::string>& only = {}) {
    return grade_class(rubric, {folder / "in", folder / "out", 1, only}, *this);
  }

  SubmissionResult check(std::string_view text) {
    return check_submission(rubric, folder.write("ann.elf", text), {}, folder / "out")
        .submissions.at(0);
  }

  // Every file's bytes, but for the gradebook's.
  std::map<std::string, std::string> files_in(const std::string& name) {
    std::map<std::string, std::string> files;
    for (const fs::path& path : fs::recursive_directory_iterator(folder / name)) {
      if (!fs::is_regular_file(path) || path.extension() == ".db") continue;
      files[path.lexically_relative(folder / name)] = io::read_file(path, 1 << 20);
    }
    return files;
  }

  io::TemporaryFolder folder;
  Rubric rubric = toy::rubric();
  std::vector<std::string> warnings;
  int count_graded = 0;
  BatchCounts tally;
};

}  // namespace grading
