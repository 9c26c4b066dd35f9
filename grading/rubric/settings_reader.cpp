#include "grading/rubric/settings_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/text.hpp"

namespace grading {
namespace {

std::string written_value(const Toml& entry, const sim::SettingSpec& spec) {
  if (!spec.choices.empty()) {
    return entry.kind == Toml::Kind::scalar ? sim::to_text(entry.scalar) : entry.text();
  }
  const bool* flag = std::get_if<bool>(&entry.scalar);
  if (flag && spec.lowest == 0 && spec.highest == 1) return *flag ? "1" : "0";
  return std::to_string(entry.integer(spec.lowest, spec.highest));
}

}  // namespace

sim::Settings read_settings(const std::vector<Toml>& entries,
                            const std::vector<sim::SettingSpec>& specs, std::string_view noun) {
  const std::vector<std::string_view> names = sim::names_of(specs, &sim::SettingSpec::name);
  sim::Settings settings(specs);
  for (const Toml& entry : entries) {
    if (names.empty()) {
      entry.fail(fmt::format("unknown {} {}; there are none", noun, sim::excerpt(entry.key)));
    }
    const auto index = sim::index_of(names, entry.key);
    if (!index) entry.fail(sim::unknown_name(noun, entry.key, names));
    const std::string value = written_value(entry, specs[*index]);
    entry.located([&] { settings.set(entry.key, value); });
  }
  return settings;
}

std::vector<sim::SettingSpec> with_those_given(std::vector<sim::SettingSpec> specs,
                                               const std::vector<sim::SettingSpec>& further,
                                               const std::vector<Toml>& entries) {
  for (const sim::SettingSpec& spec : further) {
    const auto names_it = [&](const Toml& entry) {
      return sim::lower_case(entry.key) == spec.name;
    };
    if (std::ranges::any_of(entries, names_it)) specs.push_back(spec);
  }
  return specs;
}

}  // namespace grading
