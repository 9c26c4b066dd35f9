#pragma once

#include <filesystem>
#include <vector>

#include "grading/intake/intake.hpp"
#include "grading/intake/omissions.hpp"

namespace grading {

struct Contents {
  std::vector<HandedInFile> files;  // As files_of() gives them.
  std::vector<Omission> omissions;
};

// Of a submission's files and folders as they lie on disk. Throws as files_of() does.
Contents contents_of(const std::vector<std::string>& paths);

// Whether the link leads to a plain file inside the folder `top`.
bool is_link_within(const std::filesystem::path& link, const std::filesystem::path& top);

// Hidden files, and what a desktop leaves in a folder.
bool is_junk(std::string_view name);

// False where it cannot be told.
bool is_folder_on_disk(const std::filesystem::path& path);

}  // namespace grading
