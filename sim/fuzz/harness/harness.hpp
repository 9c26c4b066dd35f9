#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/core/error.hpp"

// What every fuzzer is made with. docs/developers/testing.md says how to run them.
namespace fuzz {

// Each fuzzer defines these two. Any exception that leaves `run` is a fault.
std::vector<std::string> seeds();
void run(std::string_view input);

// Ends the process, so that libFuzzer keeps the input.
void check(bool holds, std::string_view promise);
void check_printable(std::string_view line);

// Whether `read` returned. It may refuse only with an InputError.
template <class Read>
bool accepts(Read read) {
  try {
    read();
    return true;
  } catch (const sim::InputError&) {
    return false;
  }
}

// Removes the first byte, which chooses among `count` things.
std::size_t take_choice(std::string_view& input, std::size_t count);
// The input that makes that choice.
std::string with_choice(std::size_t choice, std::string_view rest);

// In a folder of this fuzzer's own.
std::string scratch_path(const std::string& name);
// For a reader that takes a path. Gives that of a file that now holds the bytes.
std::string scratch_file(const std::string& name, std::string_view bytes);

std::string source_path(const std::string& path);
std::string built_path(const std::string& path);
// What those hold.
std::string source_file(const std::string& path);
std::string built_file(const std::string& path);

}  // namespace fuzz
