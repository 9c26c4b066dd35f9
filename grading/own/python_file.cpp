#include "grading/own/python_file.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "embedded/python_module.hpp"
#include "embedded/python_runner.hpp"
#include "io/charset.hpp"
#include "io/files.hpp"
#include "io/json.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/script_words.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::size_t most_python_bytes = 1 << 20;
constexpr std::size_t most_python_files = 32;
constexpr const char* check_module = "__check__";

Process python_given(const std::map<std::string, PythonFile::Source>& sources, io::Json order) {
  io::Json all = io::Json::object();
  for (const auto& [module, source] : sources) {
    const std::string name = std::filesystem::path(source.path).filename();
    all.set(module, io::Json::array({name, source.text}));
  }
  all.set("playgrade", io::Json::array({"playgrade.py", python_module()}));
  order.set("sources", std::move(all));
  // With no site packages, a check that works on the TA's machine works in a bundle too.
  Process python({.command = {"python3", "-S", "-B", "-c", std::string(embedded::python_runner)},
                  .environment = {"PYTHONHASHSEED=0", "PYTHONUTF8=1"},
                  .limits = {.cpu_ms = 60'000}});
  python.write(order.dump_line());
  return python;
}

void add_module(PythonFile& file, const std::string& module, const std::string& path) {
  if (file.sources.size() == most_python_files) {
    throw sim::InputError(
        fmt::format("{}: a check may use {} files at most", path, most_python_files));
  }
  const PythonFile::Source source{path, io::read_text(path, most_python_bytes)};
  file.sources[module] = source;
  Process python = python_given({{check_module, source}}, io::Json::object());
  while (const std::optional<std::string> line = python.read_line()) {
    const std::vector<std::string> words = python_words(*line);
    if (words.at(0) == "error") {
      throw sim::InputError(path, std::stoi(words.at(1)), sim::printable(words.at(2)));
    }
    if (words[0] == "function" && module == check_module)
      file.docstrings[words.at(1)] = words.at(2);
    if (words[0] != "import" || words.at(1) == "playgrade" || file.sources.contains(words[1]))
      continue;
    const std::string beside = std::filesystem::path(path).replace_filename(words[1] + ".py");
    if (beside != path && io::file_exists(beside)) add_module(file, words[1], beside);
  }
  if (!python.stop().succeeded()) throw std::runtime_error(path + ": " + python_ending(python));
}

}  // namespace

std::string_view python_module() {
  return embedded::python_module;
}

PythonFile read_python_file(const std::string& path) {
  PythonFile file;
  add_module(file, check_module, path);
  sim::Hasher content;
  for (const auto& [module, source] : file.sources) content.add(module, source.text);
  file.fingerprint = content.value();
  return file;
}

Process start_python(const PythonFile& file, const std::string& function) {
  return python_given(file.sources, io::Json::object({{"function", function}}));
}

std::vector<std::string> python_words(std::string_view line) {
  std::vector<std::string> words;
  for (sim::ScriptWords rest(line); !rest.done();) {
    words.push_back(rest.is_at_quote() ? rest.quoted() : std::string(rest.word("a word")));
  }
  return words;
}

std::string python_ending(Process& python) {
  const std::string description = python.stop().description;
  const std::string errors = python.errors();
  const std::vector<std::string_view> lines = sim::split_lines(errors);
  return fmt::format(
      "Python {}.{}", description,
      lines.empty() ? "" : " It said: " + sim::printable(lines.back().substr(0, 300)));
}

}  // namespace grading
