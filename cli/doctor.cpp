#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/table.hpp"
#include "grading/builds/cache.hpp"
#include "grading/builds/platformio/vendor_library.hpp"
#include "grading/builds/toolchains.hpp"
#include "grading/sandbox/tiers.hpp"
#include "io/json.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

using grading::Tier;
using io::Json;

struct Health {
  std::string name;
  std::string state;
  std::string detail;
};

std::vector<Health> examine_tiers(std::optional<Tier> chosen) {
  std::vector<Health> tiers;
  for (const Tier tier : {Tier::bubblewrap, Tier::landlock, Tier::limits}) {
    Health health{std::string(to_text(tier)), tier == chosen ? "in use" : "works",
                  tier_obstacle(tier)};
    if (!health.detail.empty()) {
      health.state = "missing";
    } else if (tier == Tier::limits) {
      health.detail = "hides no files, so only with PLAYGRADE_SANDBOX=limits";
    }
    tiers.push_back(std::move(health));
  }
  return tiers;
}

Health examine_vendor_library() {
  const std::string name = "GD32VF103 library";
  try {
    return {name, "found", sim::printable(grading::builds::find_vendor_library({}).folder)};
  } catch (const sim::InputError& error) {
    return {name, "missing", error.what()};
  }
}

std::vector<Health> examine_toolchains(bool has_sandbox) {
  std::vector<Health> toolchains;
  for (const grading::builds::Toolchain& toolchain : grading::builds::all_toolchains()) {
    if (toolchain.program.empty()) {
      toolchains.push_back(
          {toolchain.name, "missing",
           fmt::format("for {}, install {}", toolchain.used_for, toolchain.install)});
    } else if (!has_sandbox) {
      toolchains.push_back({toolchain.name, "untried", toolchain.program});
    } else {
      const auto [works, text] = try_in_sandbox(toolchain);
      toolchains.push_back({toolchain.name, works ? "works" : "broken", text});
    }
  }
  toolchains.push_back(examine_vendor_library());
  return toolchains;
}

std::string as_table(const std::string& heading, const std::vector<Health>& rows) {
  Table table({{heading}, {"state"}, {"detail"}});
  for (const Health& row : rows) {
    const bool is_well = row.state == "works" || row.state == "in use" || row.state == "found";
    table.add({row.name, {row.state, is_well ? Style::green : Style::yellow}, row.detail});
  }
  return table.text();
}

Json as_json(const std::vector<Health>& rows) {
  Json list = Json::array();
  for (const Health& row : rows) {
    list.push(Json::object({{"name", row.name}, {"state", row.state}, {"detail", row.detail}}));
  }
  return list;
}

Exit doctor(const Arguments& arguments) {
  std::optional<Tier> chosen;
  std::string trouble;
  try {
    chosen = grading::sandbox_tier();
  } catch (const std::runtime_error& error) {
    trouble = error.what();
  }
  const std::vector<Health> tiers = examine_tiers(chosen);
  const std::vector<Health> toolchains = examine_toolchains(chosen.has_value());
  const std::string cache = grading::builds::build_cache_folder();
  if (arguments.has("--json")) {
    print(Json::object({{"sandbox", chosen ? Json(to_text(*chosen)) : Json()},
                        {"tiers", as_json(tiers)},
                        {"toolchains", as_json(toolchains)},
                        {"cache", cache}})
              .dump());
  } else {
    print(fmt::format(
        "{}\n{}\nBuilds are cached {}.\n", as_table("sandbox", tiers),
        as_table("toolchain", toolchains),
        cache.empty() ? "nowhere; set PLAYGRADE_CACHE" : "in " + sim::printable(cache)));
  }
  if (!chosen) throw std::runtime_error(trouble);
  return Exit::done;
}

}  // namespace

Command doctor_command() {
  return {.name = "doctor",
          .help = "Say which sandbox and toolchains this machine has, and what to install",
          .options = {json_option},
          .run = doctor};
}

}  // namespace cli
