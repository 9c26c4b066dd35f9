#include "sim/fuzz/harness/harness.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "sim/core/text.hpp"

namespace fuzz {
namespace {

std::string scratch_folder;

std::string contents(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  check(file.is_open(), path + " can be read");
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

// The flag that names the seeds to libFuzzer.
std::string write_seeds() {
  std::string paths;
  int number = 0;
  for (const std::string& seed : seeds()) {
    paths += (paths.empty() ? "" : ",") + scratch_file(fmt::format("seed-{}", ++number), seed);
  }
  return "-seed_inputs=" + paths;
}

}  // namespace

void check(bool holds, std::string_view promise) {
  if (holds) return;
  fmt::print(stderr, "broken promise: {}\n", sim::printable(promise));
  std::abort();
}

void check_printable(std::string_view line) {
  check(sim::printable(line) == line, fmt::format("a terminal can show {}", line));
}

std::size_t take_choice(std::string_view& input, std::size_t count) {
  if (input.empty()) return 0;
  const auto byte = static_cast<unsigned char>(input.front());
  input.remove_prefix(1);
  return byte % count;
}

std::string with_choice(std::size_t choice, std::string_view rest) {
  return static_cast<char>(choice) + std::string(rest);
}

std::string scratch_path(const std::string& name) {
  return scratch_folder + '/' + name;
}

std::string scratch_file(const std::string& name, std::string_view bytes) {
  std::string path = scratch_path(name);
  std::filesystem::create_directories(std::filesystem::path(path).parent_path());
  std::filesystem::remove(path);  // Some file systems write to the disk when a file is truncated.
  std::ofstream file(path, std::ios::binary);
  check((file << bytes << std::flush).good(), path + " can be written");
  return path;
}

std::string source_path(const std::string& path) {
  return PLAYGRADE_SOURCE_DIR "/" + path;
}

std::string built_path(const std::string& path) {
  return PLAYGRADE_BUILD_DIR "/" + path;
}

std::string source_file(const std::string& path) {
  return contents(source_path(path));
}

std::string built_file(const std::string& path) {
  return contents(built_path(path));
}

}  // namespace fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  static std::vector<char*> arguments(*words, *words + *count);
  fuzz::scratch_folder = std::filesystem::absolute(arguments.front()).concat(".scratch");
  static std::string flag = fuzz::write_seeds();
  arguments.push_back(flag.data());
  ++*count;
  *words = arguments.data();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  fuzz::run({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
