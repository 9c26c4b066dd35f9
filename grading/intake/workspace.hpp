#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grading/intake/gathering.hpp"
#include "grading/intake/submission.hpp"
#include "io/descriptor.hpp"

namespace grading {

// The folder unpacked/ among the results. It is a cache: what is there is used again for as long as
// neither it nor its source changes, and is made anew after a change or an interruption. It is made
// when first needed, and one process at a time works in it.
class Workspace {
 public:
  explicit Workspace(const std::string& results);

  struct Download {
    std::string folder;
    std::vector<Omission> omissions;
  };
  // Throws InputError if the archive as a whole cannot be read.
  Download open_download(const std::string& archive);

  // Gathers the parts in a folder, with their archives unpacked, and sets the submission's paths or
  // its refusal. Gives what was left out, also where the folder is used again.
  std::vector<Omission> place(const std::vector<Part>& parts, Submission& submission);

  // Removes the folders of all other submissions.
  void keep_only(const std::vector<Submission>& submissions);

 private:
  void open();

  std::filesystem::path folder_;
  io::Descriptor lock_;
};

}  // namespace grading
