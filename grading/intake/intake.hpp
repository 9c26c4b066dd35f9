#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grading/intake/submission.hpp"

namespace grading {

struct Intake {
  std::vector<Submission> submissions;  // In order of id. Ids are UTF-8, and paths absolute.
  std::vector<Holdup> holdups;          // Those that are no one submission's.
};

// Each file or folder directly inside `folder`, but for junk and for the paths in `not_handed_in`.
// Throws InputError if the folder cannot be read.
std::vector<std::filesystem::path> entries_handed_in(const std::string& folder,
                                                     const std::vector<std::string>& not_handed_in,
                                                     std::vector<Holdup>& holdups);

// Makes submissions of entries that are named after their students.
void add_submissions(const std::vector<std::filesystem::path>& paths, Intake& intake);

// Throws InputError if there is no such file or folder.
Submission submission_at(const std::string& path);

// By its extension.
bool is_archive(const std::string& name);

struct HandedInFile {
  std::string name;  // From the submission's own name on, so it is fit for a message.
  std::string path;
};

// The plain files of a submission, in order of name, but for junk, caches, results, links that do
// not lead to a file of its own, and videos past their limit. Throws InputError if it holds more
// than 10,000 entries.
std::vector<HandedInFile> files_of(const Submission& submission);

// Throws std::runtime_error unless each path is a plain file or a folder that can be read. Opening
// a pipe would wait for ever, and a wrong permission is not the student's fault.
void require_readable(const Submission& submission);

}  // namespace grading
