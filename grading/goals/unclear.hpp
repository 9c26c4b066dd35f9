#pragma once

#include <stdexcept>

namespace grading {

// A file may hold a good run, but Playgrade cannot be sure of reading it. Unlike an InputError,
// which is the student's own error, this leaves the run to a person. It names the file and the
// cause.
class UnclearRun : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace grading
