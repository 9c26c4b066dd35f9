#include "grading/batch/hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "grading/formats/toml.hpp"
#include "grading/intake/causes.hpp"
#include "grading/intake/fingerprint.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::size_t most_hints = 1000;

void flatten(const Toml& value, const std::string& name, sim::Fields& values) {
  if (value.kind == Toml::Kind::decimal || value.kind == Toml::Kind::date) {
    value.fail(sim::excerpt(name) + " must be a whole number, true, false or text in quotes");
  }
  if (value.kind == Toml::Kind::scalar) {
    if (values.find(name)) value.fail(sim::excerpt(name) + " is given twice");
    if (values.size() == most_hints) value.fail(fmt::format("more than {} hints", most_hints));
    values.set(name, value.scalar);
  }
  int number = 0;
  for (const Toml& child : value.children) {
    const std::string part = value.kind == Toml::Kind::array ? std::to_string(++number) : child.key;
    flatten(child, name.empty() ? part : fmt::format("{}.{}", name, part), values);
  }
}

}  // namespace

Hints read_hints(const std::string& path) {
  Hints hints{.file = path};
  flatten(parse_toml(io::read_file(path, most_toml_bytes), path), "", hints.values);
  return hints;
}

std::string fingerprint_of(const Hints& hints) {
  sim::Hasher hasher;
  if (std::error_code none; std::filesystem::is_regular_file(hints.file, none)) {
    hasher.add(hash_of_file(hints.file));
  }
  for (const auto& [name, value] : hints.values) {
    const std::string text = sim::to_text(value);
    hasher.add(name, value.index(), text);
    const std::filesystem::path file = hints.path_of(value);
    if (std::error_code none; is_regular_file(file, none)) hasher.add(hash_of_file(file));
  }
  return sim::hash_text(hasher.value());
}

std::string fingerprint_of_hints(const std::string& path) {
  try {
    return fingerprint_of(path.empty() ? Hints() : read_hints(path));
  } catch (const sim::InputError&) {
    return fingerprint_of(Hints{.file = path});
  }
}

HintFiles match_hint_files(const std::string& folder, const Directory& students) {
  namespace fs = std::filesystem;
  std::error_code missing;
  std::vector<fs::path> files(fs::directory_iterator(fs::absolute(folder) / "hints", missing), {});
  std::ranges::sort(files);
  HintFiles matched;
  for (const fs::path& file : files) {
    const std::string name = file.filename();
    // The rest are what hints name, such as routes, and what editors leave.
    const bool is_meant = sim::lower_case(name).find(".toml") != std::string::npos;
    if (!is_meant || name.starts_with('.') || name.starts_with('#') || name.ends_with('~'))
      continue;
    const auto leave = [&](const std::string& why) {
      matched.unused.push_back({Cause::unused_hint, fmt::format("hints/{} {}", name, why)});
    };
    const std::vector<std::size_t> places = students.find(file.stem().string());
    if (sim::lower_case(file.extension().string()) != ".toml") {
      leave("does not end in .toml");
    } else if (!fs::is_regular_file(file, missing)) {
      leave("is not a plain file");
    } else if (places.size() != 1) {
      leave(students.why_not_one(places));
    } else if (const auto [first, is_new] = matched.by_place.emplace(places[0], file); !is_new) {
      leave("is for the same work as " + fs::path(first->second).filename().string());
    }
  }
  return matched;
}

}  // namespace grading
