#include "grading/rubric/keys.hpp"

#include <algorithm>
#include <bit>

namespace grading {
namespace {

// Comments, layout and the order of a table's keys make no difference.
std::uint64_t hash_of(const Toml& value, const std::vector<std::string_view>& except = {}) {
  std::vector<std::uint64_t> parts;
  for (const Toml& child : value.children) {
    if (std::ranges::count(except, child.key) == 0) parts.push_back(hash_of(child));
  }
  if (value.kind == Toml::Kind::table) std::ranges::sort(parts);
  sim::Hasher hasher;
  hasher.add(value.key, value.kind, value.scalar.index(), sim::to_text(value.scalar),
             std::bit_cast<std::uint64_t>(value.decimal));
  hasher.add_each(parts);
  return hasher.value();
}

}  // namespace

void set_keys(Rubric& rubric, const Toml& root, sim::Hasher files) {
  files.add(hash_of(root, {"checks", "groups", "late", "samples"}));
  rubric.setup_key = sim::hash_text(files.value());

  const bool has_goals = !rubric.game.empty();
  const Toml* tables = root.find("checks");
  for (RubricCheck& entry : rubric.checks) {
    const Toml unmentioned{.key = entry.check.id};
    const Toml* table = tables ? tables->find(entry.check.id) : nullptr;
    const std::uint64_t own =
        hash_of(table ? *table : unmentioned,
                {"points", "veto", "extra_credit", "needs", "parameters", "hidden"});
    sim::Hasher scenario;
    sim::Hasher judge;
    scenario.add(entry.has_scenario);
    if (entry.own) scenario.add(entry.own->fingerprint);
    (has_goals ? judge : scenario).add(own);
    judge.add(entry.check.rule);
    for (const auto& [name, value] : entry.parameters.values())
      judge.add(name, sim::to_text(value));
    entry.scenario_key = sim::hash_text(scenario.value());
    entry.judge_key = sim::hash_text(judge.value());
    // A person's marks for a program's design do not depend on how it was built.
    const bool follows_setup = entry.check.judge || has_goals;
    sim::Hasher asked;
    asked.add(hash_of(table ? *table : unmentioned,
                      {"points", "veto", "extra_credit", "needs", "hidden"}),
              entry.own ? entry.own->fingerprint : 0);
    entry.terms = (follows_setup ? rubric.setup_key : "") + '/' + sim::hash_text(asked.value());
    entry.keeps_evidence = entry.has_scenario && (has_goals || !entry.check.parameters.empty());
  }
}

}  // namespace grading
