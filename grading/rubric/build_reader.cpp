#include "grading/rubric/build_reader.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "io/environment.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

std::string passable_text(const Toml& value) {
  const std::string& text = value.text();
  value.located([&] { require_passable(value.key, text); });
  return text;
}

void read_limits(const Toml* table, Limits& limits) {
  if (!table) return;
  table->allow_only(
      {"cpu_seconds", "idle_seconds", "memory_mib", "processes", "disk_mib", "output_mib"});
  const auto seconds = [&](std::string_view key, std::int64_t& ms) {
    const Toml* value = table->find(key);
    if (!value) return;
    ms = value->fixed_point(3, 86'400);
    if (ms == 0) value->fail(value->key + " must be more than 0");
  };
  const auto mebibytes = [&](std::string_view key, std::int64_t& bytes, std::int64_t most) {
    if (const Toml* value = table->find(key)) bytes = value->integer(1, most) << 20;
  };
  seconds("cpu_seconds", limits.cpu_ms);
  seconds("idle_seconds", limits.idle_ms);
  mebibytes("memory_mib", limits.memory_bytes, 1 << 20);
  mebibytes("disk_mib", limits.disk_bytes, 1 << 20);
  mebibytes("output_mib", limits.output_bytes, 1024);
  if (const Toml* value = table->find("processes")) limits.processes = value->integer(1, 4096);
}

fs::path rubric_path(const Toml& value) {
  std::error_code error;
  return fs::weakly_canonical(fs::absolute(*value.file), error);
}

fs::path existing_path(const Toml& value) {
  std::error_code error;
  fs::path path = fs::canonical(rubric_path(value).parent_path() / passable_text(value), error);
  if (error) {
    value.fail(fmt::format("{}: cannot read: {}", sim::excerpt(value.text()), error.message()));
  }
  return path;
}

std::string shown_path(const Toml& value) {
  const fs::path path = existing_path(value);
  if ((rubric_path(value) / "").string().starts_with((path / "").string())) {
    value.fail(sim::excerpt(value.text()) + " would show the rubric to students' programs");
  }
  return path;
}

}  // namespace

BuildSettings read_build_settings(const Toml& rubric) {
  BuildSettings settings;
  read_limits(rubric.find("limits"), settings.run_limits);
  // An autograder's bundle carries the library, as the rubric's path is of another machine.
  settings.sdk = io::environment("PLAYGRADE_BUNDLED_SDK");
  const Toml* build = rubric.find("build");
  if (!build) return settings;
  build->allow_only({"command", "run", "folder", "sdk", "read_only", "environment", "limits"});
  read_limits(build->find("limits"), settings.build_limits);
  if (const Toml* value = build->find("command")) settings.command = passable_text(*value);
  if (const Toml* value = build->find("run")) settings.run = passable_text(*value);
  if (const Toml* value = build->find("folder")) settings.folder = passable_text(*value);
  if (const Toml* value = build->find("sdk"); value && settings.sdk.empty()) {
    settings.sdk = existing_path(*value);
  }
  if (const Toml* paths = build->find("read_only")) {
    for (const Toml* path : paths->list()) settings.read_only.push_back(shown_path(*path));
  }
  for (const Toml& variable : build->entries_of("environment")) {
    const std::string& name = variable.key;
    if (name.empty() || name.find_first_of({'=', '\0'}) != std::string::npos) {
      variable.fail(sim::excerpt(name) + " cannot be the name of a variable");
    }
    settings.environment.push_back(name + '=' + passable_text(variable));
  }
  return settings;
}

}  // namespace grading
