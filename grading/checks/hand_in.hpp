#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/intake.hpp"

// What the rules about the files themselves read.
namespace grading {

constexpr std::size_t most_source_bytes = 1 << 20;

struct Source {
  std::string name;  // For a message.
  // With comments and the insides of literals blanked, and every line where it was.
  std::string code;
};

// Whether it can be a part of a name or a number in the code.
constexpr bool is_in_a_word(char letter) {
  return letter == '_' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

struct Match {
  const Source* source = nullptr;
  int line = 0;
  std::vector<std::string> groups;  // The whole match, then each pair of brackets.

  std::string place() const;  // "ann/Player.cs:12"
};

struct HandIn {
  std::vector<HandedInFile> files;
  std::vector<Source> sources;  // In C, C++ and C#, less the kits.
  // If some of it could not be read, a sentence that says so. Nothing is then known to be missing.
  std::string unread;

  // Whose own name fits a shell pattern, such as *.csproj, in any case.
  std::vector<const HandedInFile*> named(std::string_view pattern) const;
  // Of a POSIX extended expression, which may span lines; \s, \w, \< and \> work.
  std::vector<Match> matches(std::string_view pattern) const;
};

HandIn read_hand_in(const Submission& submission);

}  // namespace grading
