#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "grading/sandbox/process.hpp"

// A TA's file of checks in Python.
namespace grading {

// The text of playgrade.py.
std::string_view python_module();

struct PythonFile {
  struct Source {
    std::string path;
    std::string text;
  };

  // By the name of the module: the file itself, and those beside it that it imports.
  std::map<std::string, Source> sources;
  std::map<std::string, std::string> docstrings;  // By function.
  std::uint64_t fingerprint = 0;
};

// None of it is run. Throws InputError with the file and the line.
PythonFile read_python_file(const std::string& path);

// Python, in a sandbox of its own, calling that function. python/runner.py has what it says.
Process start_python(const PythonFile& file, const std::string& function);

// The words of a line from it: a verb, and then texts. Throws InputError.
std::vector<std::string> python_words(std::string_view line);

// Why Python has stopped talking.
std::string python_ending(Process& python);

}  // namespace grading
