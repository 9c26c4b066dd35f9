#pragma once

#include <sys/types.h>

#include <array>
#include <cstdint>
#include <string>

#include "grading/sandbox/job.hpp"
#include "grading/sandbox/scratch.hpp"
#include "io/descriptor.hpp"

namespace grading {

// Where the sandbox would find a program of this name, given these folders besides the system's;
// empty if nowhere.
std::string find_program(const std::string& name, const std::vector<std::string>& folders = {});

// One job's folders, user and warden. Destroying it ends the program and waits for that.
class Box {
 public:
  // The streams become the program's standard input, output and error.
  Box(const Job& job, const std::array<int, 3>& streams);
  Box(const Box&) = delete;
  Box& operator=(const Box&) = delete;
  ~Box();

  // The socket to the warden.
  int control() const { return control_.get(); }

  // With paths in the program's folder made relative, so that text does not depend on its place.
  std::string without_folder(std::string text) const;

 private:
  void take_user();
  void prepare_folders(const Job& job);
  std::vector<std::string> bubblewrap_arguments(const Job& job) const;
  std::vector<std::string> warden_arguments(const Job& job) const;

  Tier tier_;
  io::Descriptor user_lock_;
  std::uint32_t user_ = 0;
  Scratch scratch_;
  std::string folder_;
  std::string seen_folder_;  // As the program sees it.
  std::string temporary_;
  io::Descriptor control_;
  pid_t warden_ = 0;
};

}  // namespace grading
