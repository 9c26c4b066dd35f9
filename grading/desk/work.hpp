#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "grading/gradebook/results.hpp"
#include "grading/intake/intake.hpp"
#include "grading/sandbox/scratch.hpp"

// Finds what each student handed in, from what `grade` remembered.
namespace grading::desk {

struct Work {
  Submission submission;
  std::vector<HandedInFile> files;  // Each is named by its path within the submission.
  std::string warning;              // If they are missing, or are not those that were graded.

  // Throws Refusal if the file has since become a link out of the submission.
  std::string safe_path(const HandedInFile& file) const;
};

// Any number of threads may use it.
class WorkFinder {
 public:
  explicit WorkFinder(std::string folder) : folder_(std::move(folder)) {}

  std::shared_ptr<const Work> work_of(const SubmissionResult& result);

 private:
  std::optional<Submission> in_download(const SubmissionResult& result);

  std::string folder_;
  std::mutex known_mutex_;
  std::map<std::string, std::shared_ptr<const Work>> known_;  // By fingerprint and id.
  std::mutex download_mutex_;
  std::vector<Submission> listing_;
  Scratch unpacked_;  // The results' own may be in use by a regrade.
};

}  // namespace grading::desk
