#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/intake.hpp"
#include "grading/source/uses.hpp"

// What the rules about the files themselves read.
namespace grading {

constexpr std::size_t most_source_bytes = 1 << 20;

struct Source {
  std::string name;  // For a message.
  std::string text;

  std::string place(int line) const;  // "ann/Player.cs:12"
};

struct Match : source::Use {
  const Source* file = nullptr;

  std::string place() const { return file->place(line); }
};

struct HandIn {
  std::vector<HandedInFile> files;
  std::vector<Source> sources;  // In C, C++ and C#, less the kits.
  // If some of it could not be read, a sentence that says so. Nothing is then known to be missing.
  std::string unread;

  // Whose own name fits a shell pattern, such as *.csproj, in any case.
  std::vector<const HandedInFile*> named(std::string_view pattern) const;
  // See source::uses_in.
  std::vector<Match> uses(const std::vector<std::string_view>& phrases) const;
};

HandIn read_hand_in(const Submission& submission);

}  // namespace grading
