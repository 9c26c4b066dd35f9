#pragma once

#include <exception>
#include <memory>
#include <string>
#include <string_view>

#include "io/files.hpp"

struct archive;

namespace grading {

// Writes an archive a file at a time. The same files always give the same bytes.
class Packer {
 public:
  enum class Format { tar, zip };

  Packer(Format format, io::Append append);
  Packer(const Packer&) = delete;
  Packer& operator=(const Packer&) = delete;

  // `name` is UTF-8. A script or a program is made runnable.
  void add(const std::string& name, std::string_view content);
  void finish();

 private:
  void require(long status) const;

  io::Append append_;
  std::exception_ptr failure_;  // Of `append_`, as it must not pass through C.
  std::unique_ptr<archive, int (*)(archive*)> writer_;
};

}  // namespace grading
