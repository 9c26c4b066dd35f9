#include "grading/intake/fingerprint.hpp"

#include <array>
#include <filesystem>
#include <fstream>

#include "grading/intake/archive.hpp"
#include "grading/intake/intake.hpp"
#include "sim/core/hasher.hpp"

namespace grading {
namespace {

// ann/src/main.c is /src/main.c, and ann.elf is .elf.
std::string_view without_owner(std::string_view name, std::string_view id) {
  if (const std::size_t slash = name.find('/'); slash != std::string_view::npos) {
    return name.substr(slash);
  }
  return name.starts_with(id) ? name.substr(id.size()) : name;
}

// A file too large for any reader is told by its size and date, so that it is refused at once.
std::uint64_t mark_of(const std::string& path) {
  const std::uintmax_t size = std::filesystem::file_size(path);
  if (size <= Allowance::most_bytes) return hash_of_file(path);
  sim::Hasher hasher;
  hasher.add(size, std::filesystem::last_write_time(path).time_since_epoch().count());
  return hasher.value();
}

}  // namespace

std::uint64_t hash_of_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  sim::Hasher hasher;
  std::array<char, 1 << 16> block;
  while (file.read(block.data(), block.size()).gcount() > 0) {
    hasher.add(std::string_view(block.data(), static_cast<std::size_t>(file.gcount())));
  }
  if (!file.eof()) throw std::runtime_error(path + ": cannot read");
  return hasher.value();
}

std::string fingerprint_of(const Submission& submission) {
  if (!submission.known_fingerprint.empty()) return submission.known_fingerprint;
  sim::Hasher hasher;
  hasher.add(submission.refusal);
  try {
    require_readable(submission);
    for (const HandedInFile& file : files_of(submission)) {
      hasher.add(without_owner(file.name, submission.id), mark_of(file.path));
    }
  } catch (const std::runtime_error&) {
    return {};
  }
  return sim::hash_text(hasher.value());
}

}  // namespace grading
