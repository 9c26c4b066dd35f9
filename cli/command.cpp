#include "cli/command.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace cli {

void Arguments::add(std::string_view names, std::vector<std::string> values) {
  values_.emplace_back(fmt::format(",{},", names), std::move(values));
}

const std::vector<std::string>& Arguments::all(std::string_view name) const {
  const std::string wanted = fmt::format(",{},", name);
  for (const auto& [names, values] : values_) {
    if (names.find(wanted) != std::string::npos) return values;
  }
  throw std::logic_error(fmt::format("the command does not declare {}", name));
}

std::optional<std::string> Arguments::find(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  return all(name).back();
}

std::optional<std::int64_t> Arguments::number(std::string_view name, std::int64_t lowest,
                                              std::int64_t highest) const {
  const auto text = find(name);
  if (!text) return std::nullopt;
  const auto value = sim::parse_integer(*text);
  if (!value || *value < lowest || *value > highest) {
    throw sim::InputError(fmt::format("{} must be a whole number from {} to {}, not {}", name,
                                      lowest, highest, sim::excerpt(*text)));
  }
  return value;
}

std::optional<int> Arguments::choice(std::string_view name,
                                     const std::vector<std::string_view>& choices) const {
  const auto text = find(name);
  if (!text) return std::nullopt;
  if (const auto index = sim::index_of(choices, *text)) return index;
  throw sim::InputError(sim::unknown_name(name, *text, choices));
}

void Arguments::refuse_without(std::string_view needed,
                               const std::vector<std::string_view>& options) const {
  for (const std::string_view option : options) {
    if (has(option) && !has(needed)) {
      throw sim::InputError(fmt::format("{} needs {}", option, needed));
    }
  }
}

}  // namespace cli
