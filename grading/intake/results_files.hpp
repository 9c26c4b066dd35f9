#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/descriptor.hpp"

// What intake and the batch share, as both write in the results' folder.
namespace grading {

constexpr std::string_view unpacked_name = "unpacked";

// An id as a file's name that is safe on any system, and that no other id has.
std::string file_name_of(std::string_view id);

// The same name, cut to length, and told from any other by a hash of the id.
std::string with_hash(std::string_view name, std::string_view id);

// Throws InputError for a bad path, and std::runtime_error for a full disk.
void make_folder(const std::filesystem::path& path);

// Puts a copy of a replay at `to`. It is a hard link where the file system has them, which takes no
// room, and is safe since a replay is only ever replaced whole.
void share_replay(const std::filesystem::path& from, const std::filesystem::path& to);

// Keeps other batches out of the folder, if it exists, for as long as what it gives lives. Throws
// InputError if one is at work there.
io::Descriptor claim_results(const std::string& folder);

}  // namespace grading
