#include "grading/checks/hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::array build_hints{std::pair{"build.command", &BuildSettings::command},
                                 std::pair{"build.run", &BuildSettings::run},
                                 std::pair{"build.folder", &BuildSettings::folder}};

bool is_named_by(const HintSpec& spec, std::string_view name) {
  const std::string_view stem = spec.name.substr(0, spec.name.rfind('.') + 1);
  const bool takes_any = sim::lower_case(spec.name) != spec.name;
  return takes_any ? name.starts_with(stem) && name != stem : name == spec.name;
}

}  // namespace

std::string Hints::path_of(const sim::Value& value) const {
  return std::filesystem::path(file).parent_path() / sim::to_text(value);
}

HintCheck whole_number(int lowest, int highest) {
  return [=](const sim::Field& hint, const Hints& all) {
    const std::int64_t value = all.values.number(hint.name, lowest - 1);
    if (value >= lowest && value <= highest) return;
    throw sim::InputError(
        fmt::format("{} must be a whole number from {} to {}", hint.name, lowest, highest));
  };
}

void require_passable(const std::string& name, const std::string& text) {
  if (text.size() > (32 << 10) || text.find('\0') != std::string::npos) {
    throw sim::InputError(name + " must be at most 32 KiB, with no zero byte");
  }
}

void add_build_hints(HintSchema& schema) {
  const auto check = [](const sim::Field& hint, const Hints& /*all*/) {
    require_passable(std::string(hint.name), sim::to_text(hint.value));
  };
  for (const auto& [name, member] : build_hints) schema.push_back({name, check});
}

Hints with_build_settings(Hints hints, BuildSettings settings) {
  for (const auto& [name, member] : build_hints) {
    if (const sim::Value* value = hints.values.find(name)) settings.*member = sim::to_text(*value);
  }
  hints.build = std::move(settings);
  return hints;
}

void check_hints(const Hints& hints, const HintSchema& schema) {
  for (const sim::Field& hint : hints.values) {
    const auto spec = std::ranges::find_if(
        schema, [&](const HintSpec& one) { return is_named_by(one, hint.name); });
    if (spec == schema.end()) {
      throw sim::InputError(
          sim::unknown_name("hint", hint.name, sim::names_of(schema, &HintSpec::name)));
    }
    if (spec->check) spec->check(hint, hints);
    for (const HintSpec& other : schema) {
      if (spec->group.empty() || other.group != spec->group || hints.values.find(other.name))
        continue;
      throw sim::InputError(fmt::format("{} and {} must be given together", hint.name, other.name));
    }
  }
}

}  // namespace grading
