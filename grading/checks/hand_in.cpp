#include "grading/checks/hand_in.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

#include "io/charset.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::size_t most_bytes_in_all = 32 << 20;
constexpr std::size_t most_matches = 2'000;

bool fits(const HandedInFile& file, std::string_view pattern) {
  const std::string own_name = std::filesystem::path(file.name).filename().string();
  return fnmatch(std::string(pattern).c_str(), own_name.c_str(), FNM_CASEFOLD) == 0;
}

bool is_own_source(const HandedInFile& file) {
  // Unity keeps thousands of its own sources there.
  if (file.name.find("/Library/PackageCache/") != std::string::npos) return false;
  // CMake keeps its tests of the compiler there.
  if (file.name.find("/CMakeFiles/") != std::string::npos) return false;
  if (fits(file, "playgrade.cs") || fits(file, "playgrade.hpp")) return false;
  const std::vector<std::string_view> patterns{"*.[ch]", "*.cc", "*.hh", "*.cs", "*.?pp", "*.?xx"};
  return std::ranges::any_of(patterns, [&](std::string_view one) { return fits(file, one); });
}

}  // namespace

std::string Source::place(int line) const {
  return fmt::format("{}:{}", sim::printable(name), line);
}

std::vector<const HandedInFile*> HandIn::named(std::string_view pattern) const {
  std::vector<const HandedInFile*> found;
  for (const HandedInFile& file : files) {
    if (fits(file, pattern)) found.push_back(&file);
  }
  return found;
}

std::vector<Match> HandIn::uses(const std::vector<std::string_view>& phrases) const {
  std::vector<Match> found;
  for (const Source& file : sources) {
    for (source::Use& use : source::uses_in(file.text, phrases)) {
      if (found.size() < most_matches) found.push_back({std::move(use), &file});
    }
  }
  return found;
}

HandIn read_hand_in(const Submission& submission) {
  HandIn hand_in;
  try {
    hand_in.files = files_of(submission);
  } catch (const sim::InputError& too_many) {
    hand_in.unread = fmt::format("{}.", too_many.what());
  }
  std::size_t room = most_bytes_in_all;
  for (const HandedInFile& file : hand_in.files) {
    const std::string name = sim::printable(file.name);
    if (is_archive(file.name)) hand_in.unread = name + " is an archive, and was not looked into.";
    if (!is_own_source(file)) continue;
    try {
      const std::string bytes = io::read_file(file.path, std::min(most_source_bytes, room));
      room -= bytes.size();
      hand_in.sources.push_back({file.name, io::decode_text(bytes, file.name)});
    } catch (const sim::InputError&) {
      hand_in.unread = name + " was not read, as it is too long or is not text.";
    }
  }
  return hand_in;
}

}  // namespace grading
