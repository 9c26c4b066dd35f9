#pragma once

#include <sys/types.h>

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "io/descriptor.hpp"

// For fuzzers whose reader runs in another process, where libFuzzer sees no coverage. They are
// guided by its answers instead, and half of their mutations change whole words and lines, which
// leaves most inputs well formed.
namespace fuzz {

// An input is kept if it gives an outcome that no other has. Numbers make no difference.
void note_outcome(std::string_view outcome);

// So that nothing but the outcomes guides it.
void forget_own_coverage();

// A program that answers in lines. It is killed with this.
class Child {
 public:
  Child(const std::vector<std::string>& words, const std::string& folder);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  void write(std::string_view text);
  std::string read_line();  // It is a fault if the program has ended.

 private:
  io::Descriptor input_;
  std::FILE* output_ = nullptr;
  pid_t id_ = 0;
};

// A file of the release build, which `./dev` makes first.
std::string release_path(const std::string& path);

}  // namespace fuzz
