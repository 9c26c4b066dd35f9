#include "grading/sandbox/tiers.hpp"

#include <fmt/core.h>

#include <array>
#include <mutex>
#include <stdexcept>

#include "grading/sandbox/process.hpp"
#include "io/environment.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

const std::vector<std::string_view>& tier_names() {
  static const std::vector<std::string_view> names{"bubblewrap", "landlock", "limits"};
  return names;
}

std::string try_tier(Tier tier) {
  try {
    const Ending ending = run_sandboxed({.command = {"true"}, .tier = tier}).ending;
    return ending.succeeded() ? "" : "a trial program " + ending.description;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace

std::string_view to_text(Tier tier) {
  return tier_names().at(static_cast<std::size_t>(tier));
}

const std::string& tier_obstacle(Tier tier) {
  static std::array<std::once_flag, 3> tried;
  static std::array<std::string, 3> obstacles;
  const auto index = static_cast<std::size_t>(tier);
  std::call_once(tried.at(index), [&] { obstacles.at(index) = try_tier(tier); });
  return obstacles.at(index);
}

Tier sandbox_tier() {
  if (const std::string name = io::environment("PLAYGRADE_SANDBOX"); !name.empty()) {
    const auto index = sim::index_of(tier_names(), name);
    if (!index) {
      throw std::runtime_error("PLAYGRADE_SANDBOX: " +
                               sim::unknown_name("tier", name, tier_names()));
    }
    const auto tier = static_cast<Tier>(*index);
    if (tier_obstacle(tier).empty()) return tier;
    throw std::runtime_error(
        fmt::format("PLAYGRADE_SANDBOX: {} does not work here: {}", name, tier_obstacle(tier)));
  }
  for (const Tier tier : {Tier::bubblewrap, Tier::landlock}) {
    if (tier_obstacle(tier).empty()) return tier;
  }
  throw std::runtime_error(
      "no sandbox works here; install bubblewrap, or set PLAYGRADE_SANDBOX=limits if this machine "
      "holds nothing to protect");
}

}  // namespace grading
