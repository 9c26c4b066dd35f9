// The parts of a rubric that decide a score: points, groups and the late policy.
#include <algorithm>

#include "grading/rubric/late.hpp"
#include "grading/rubric/scheme_reader.hpp"
#include "sim/fuzz/harness/harness.hpp"

namespace fuzz {
namespace {

using namespace grading;

// As the rubric's reader does, it gives the scheme's reader only names that are known.
void score(const Toml& rubric) {
  std::vector<std::string_view> checks;
  for (const Toml& table : rubric.entries_of("checks")) checks.push_back(table.key);
  for (const Toml& group : rubric.entries_of("groups")) {
    if (std::ranges::count(checks, group.key) > 0) return;
  }
  for (const Toml* name : names_in_groups(rubric)) {
    const bool is_check = std::ranges::count(checks, name->text()) > 0;
    if (!is_check && !rubric.find("groups")->find(name->text())) return;
  }
  const Scheme scheme = read_scheme(rubric, checks);
  std::vector<Standing> standings(checks.size(), Standing::failed);
  Points before = 0;
  for (Standing& standing : standings) {
    standing = Standing::earned;
    const Total total = scheme.score(standings).regular;
    check(before <= total.earned && total.earned <= total.most, "a pass never lowers a score");
    before = total.earned;
  }
}

void rule_on_lateness(const Toml& rubric) {
  const std::optional<LatePolicy> policy = read_late_policy(rubric);
  if (!policy || !policy->due) return;
  Percent before = 0;
  for (const std::int64_t seconds : {0, 1, 100'000, 10'000'000}) {
    const LateRuling ruling =
        late_ruling(policy, {.id = "ann", .origin = {.handed_in = {{*policy->due + seconds}}}});
    if (ruling.undecided) return;
    check(before <= ruling.penalty && ruling.penalty <= whole_percent, "later never costs less");
    before = ruling.penalty;
  }
}

}  // namespace

std::vector<std::string> seeds() {
  return {
      source_file("grading/assignments/bomberman/rubric.toml"),
      "[checks]\na = { points = 1.5 }\nb = { points = 2, veto = true }\nc = { points = 3 }\n"
      "[groups]\ng = { best = ['a', 'c'], count = 1, needs = 'h' }\n"
      "h = { any = ['a', 'b'], points = 4, extra_credit = true }\n",
      "[late]\ndue = '2025-03-09 23:59'\nzone = 'America/New_York'\ngrace = '1d 2h'\n"
      "of = 'score'\nsteps = [{ within = '6h', percent = 5 }]\neach_further_day = 20\n"
      "[late.extensions]\nann = '2 days'\nb.o = 2025-03-14T12:00:00+01:00\n"
      "[late.handed_in]\nbo = '2025-03-10t01:30:00.5 -05:00'\n",
  };
}

void run(std::string_view input) {
  Toml rubric;
  if (!accepts([&] { rubric = parse_toml(input, "rubric"); })) return;
  accepts([&] { score(rubric); });
  accepts([&] { rule_on_lateness(rubric); });
}

}  // namespace fuzz
