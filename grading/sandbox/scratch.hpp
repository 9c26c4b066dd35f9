#pragma once

#include <ctime>
#include <string>
#include <string_view>

#include "io/descriptor.hpp"

namespace grading {

// A new folder under $TMPDIR, which is removed with all that is in it. Those that a killed
// Playgrade left behind are removed by the next one.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::string& path() const { return path_; }

 private:
  std::string root_;
  std::string path_;
  io::Descriptor lock_;
};

// `how` is as for flock. None if the lock was not got.
io::Descriptor lock_folder(const std::string& path, int how);

// The user's own in `parent` whose names have that start, if they are so old and are not locked.
void remove_stale_folders(const std::string& parent, std::string_view start, std::time_t seconds);

// Copies the plain files and folders of what an untrusted program has written, and lets anyone
// read the copies. A link is copied as the file that it names, and only if that lies in `from`.
void copy_folder(const std::string& from, const std::string& to);

// Whatever the permissions inside it. It follows no link, and reports no failure.
void remove_folder(const std::string& path);

}  // namespace grading
