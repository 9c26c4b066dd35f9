#pragma once

#include <gmock/gmock.h>

#include "grading/intake/causes.hpp"
#include "grading/intake/take_in.hpp"
#include "grading/intake/tests/packing.hpp"
#include "io/tests/temporary_folder.hpp"
#include "sim/core/error.hpp"

namespace grading {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline void PrintTo(const Holdup& holdup, std::ostream* stream) {
  *stream << cause_name(holdup.cause) << ": " << holdup.detail;
}

inline auto holds(Cause cause, const std::string& part_of_detail = "") {
  return testing::AllOf(testing::Field(&Holdup::cause, cause),
                        testing::Field(&Holdup::detail, HasSubstr(part_of_detail)));
}

class TakingIn : public testing::Test {
 protected:
  void take(const std::string& name, const IntakeOptions& options = {}) {
    intake = take_in_class(folder / name, folder / "out", options);
  }

  void download(const std::vector<Packed>& files, const IntakeOptions& options = {}) {
    folder.write("download.zip", packed(files));
    take("download.zip", options);
  }

  std::string error_of(const std::string& name, const IntakeOptions& options = {}) {
    try {
      take(name, options);
    } catch (const sim::InputError& error) {
      return error.what();
    }
    return "no error";
  }

  std::vector<std::string> ids() const {
    std::vector<std::string> all;
    all.reserve(intake.submissions.size());
    for (const Submission& submission : intake.submissions) all.push_back(submission.id);
    return all;
  }

  const Submission& of(const std::string& id) const {
    return intake.submissions.at(std::ranges::find(intake.submissions, id, &Submission::id) -
                                 intake.submissions.begin());
  }

  // Each as NAME=CONTENT.
  std::vector<std::string> files(const std::string& id) const {
    std::vector<std::string> all;
    for (const HandedInFile& file : files_of(of(id))) {
      all.push_back(file.name + '=' + io::read_file(file.path, 1 << 20));
    }
    return all;
  }

  // The class's, and then each submission's.
  std::vector<Holdup> all_holdups() const {
    std::vector<Holdup> all = intake.holdups;
    for (const Submission& submission : intake.submissions) {
      all.insert(all.end(), submission.holdups.begin(), submission.holdups.end());
    }
    return all;
  }

  io::TemporaryFolder folder;
  Intake intake;
};

}  // namespace grading
