#include "sim/core/settings.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace sim {
namespace {

int parse_value(const SettingSpec& spec, std::string_view text) {
  if (!spec.choices.empty()) {
    if (const auto index = index_of(spec.choices, text)) return *index;
    throw InputError(unknown_name(spec.name, text, spec.choices));
  }
  const auto number = parse_integer(text);
  if (!number || *number < spec.lowest || *number > spec.highest) {
    throw InputError(fmt::format("{} must be a whole number from {} to {}, not {}", spec.name,
                                 spec.lowest, spec.highest, excerpt(text)));
  }
  return static_cast<int>(*number);
}

}  // namespace

SettingSpec choice_setting(std::string_view name, std::vector<std::string_view> choices,
                           int initial, std::string_view meaning) {
  const int highest = static_cast<int>(choices.size()) - 1;
  return {name, initial, 0, highest, meaning, std::move(choices)};
}

std::vector<SettingSpec> with_tap_settings(std::vector<SettingSpec> specs, int tap_ms,
                                           int tap_period_ms) {
  specs.push_back({"tap_ms", tap_ms, 1, 60000, "how long a script's tap holds its key", {}, false});
  specs.push_back({"tap_period_ms",
                   tap_period_ms,
                   1,
                   60000,
                   "from the start of a script's tap to its next line",
                   {},
                   false});
  return specs;
}

Settings::Settings(const std::vector<SettingSpec>& specs) : specs_(&specs) {
  for (const SettingSpec& spec : specs) values_.push_back(spec.initial);
}

void Settings::set(std::string_view name, std::string_view value) {
  std::vector<std::string_view> names;
  names.reserve(values_.size());
  for (std::size_t i = 0; i < values_.size(); ++i) names.push_back((*specs_)[i].name);
  const auto index = index_of(names, name);
  if (!index) throw InputError(unknown_name("setting", name, names));
  values_[*index] = parse_value((*specs_)[*index], value);
}

int Settings::operator[](std::string_view name) const {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if ((*specs_)[i].name == name) return values_[i];
  }
  throw std::logic_error(fmt::format("no setting is called {}", name));
}

Fields Settings::values() const {
  return values_where(false);
}

Fields Settings::changed_values() const {
  return values_where(true);
}

Fields Settings::values_where(bool only_changed) const {
  Fields fields;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const SettingSpec& spec = (*specs_)[i];
    if (only_changed && values_[i] == spec.initial) continue;
    fields.set(spec.name, spec.choices.empty() ? Value(values_[i])
                                               : Value(std::string(spec.choices[values_[i]])));
  }
  return fields;
}

bool Settings::allow_ranking() const {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const SettingSpec& spec = (*specs_)[i];
    if (spec.affects_ranking && values_[i] != spec.initial) return false;
  }
  return true;
}

}  // namespace sim
