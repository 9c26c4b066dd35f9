#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/omissions.hpp"

// Putting the parts of one submission together in a folder.
namespace grading {

// A file or folder of a submission.
struct Part {
  std::string path;
  std::string name;  // The student's own; empty for a folder that holds the whole of it.
};

// Whether there is an archive among the parts, other than those that are a project's own data.
bool needs_unpacking(const std::vector<Part>& parts);

// Copies the parts into a new folder, with their archives unpacked, and gives what it left out.
// Throws InputError, naming the part at fault.
std::vector<Omission> gather(const std::vector<Part>& parts, const std::filesystem::path& folder);

// The folder, or else its only file: one that is handed in by itself is tried whatever its name.
std::string top_of_gathered(const std::filesystem::path& folder);

// Visits `path` if it is no folder, or else the files and links in it that gather() looks at.
void for_each_file(const std::filesystem::path& path,
                   const std::function<void(const std::filesystem::path&)>& visit);

// Marks a folder of what was unpacked, which is never part of a submission.
constexpr std::string_view workspace_lock_name = ".playgrade-lock";

}  // namespace grading
