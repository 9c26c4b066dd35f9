#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grading/intake/file_kinds.hpp"
#include "grading/intake/omissions.hpp"

// Unpacking zip, tar, 7z and rar files that nobody vouches for. Only folders and plain files are
// ever made, so nothing can be written through a link. Names come out as UTF-8.
namespace grading {

// What may still be unpacked. All the archives of one submission share one.
struct Allowance {
  static constexpr std::int64_t most_bytes = std::int64_t{512} << 20;
  static constexpr std::int64_t most_entries = 10'000;

  std::int64_t bytes = most_bytes;
  std::int64_t entries = most_entries;
  VideoRoom videos;
  // Except in a zip, a video has to be inflated even to be left out.
  std::int64_t inflated_video_bytes = 0;

  // Throws InputError once it is overdrawn.
  void spend(std::int64_t more_bytes, std::int64_t more_entries);
};

// Gives what it left out. Throws InputError if the archive is at fault, with a cause that reads on
// from its name ("is encrypted"), and std::runtime_error if the machine is.
std::vector<Omission> unpack(const std::string& archive, const std::string& folder,
                             Allowance& allowance);

// Unpacks a whole class's download, in which a bad entry costs only its owner, and gives what it
// left out. A bad entry's omission has as much of the name as lies inside the folder.
std::vector<Omission> unpack_download(const std::string& archive, const std::string& folder);

// The files that unpack() would make, without making them. Throws as it does.
std::vector<std::string> names_in_archive(const std::string& archive);

}  // namespace grading
