#include "grading/rubric/scheme.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <numeric>

namespace grading {
namespace {

using Item = Scheme::Item;

struct Worth {
  bool passes = false;
  Points points = 0;
};

Worth worth_of_group(const Item& group, const std::vector<Worth>& earlier) {
  const auto passes = [&](std::size_t item) { return earlier[item].passes; };
  if (!std::ranges::all_of(group.needs, passes)) return {};
  const auto count = static_cast<std::ptrdiff_t>(group.count);
  const bool enough = std::ranges::count_if(group.members, passes) >= count;
  if (!group.pools) return {enough, enough ? group.points : 0};
  std::vector<Points> points;
  points.reserve(group.members.size());
  for (const std::size_t member : group.members) points.push_back(earlier[member].points);
  std::ranges::sort(points, std::greater());
  return {enough, std::accumulate(points.begin(), points.begin() + count, Points{0})};
}

// The value of one account, when the checks that stand no worse than `worst_passed` pass.
Points value(const Scheme& scheme, Item::Account account, const std::vector<Standing>& checks,
             Standing worst_passed) {
  std::vector<Worth> worths;
  Points total = 0;
  for (const Item& item : scheme.items) {
    if (item.members.empty()) {
      const bool passes = checks.at(worths.size()) <= worst_passed;
      worths.push_back({passes, passes ? item.points : 0});
    } else {
      worths.push_back(worth_of_group(item, worths));
    }
    if (item.account == account) total += worths.back().points;
  }
  return total;
}

}  // namespace

std::string points_text(Points points) {
  if (points < 0) return '-' + points_text(-points);
  std::string text = fmt::format("{}.{:02}", points / 100, points % 100);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

Score Scheme::score(const std::vector<Standing>& checks) const {
  bool vetoed = false;
  for (std::size_t i = 0; i < checks.size(); ++i) {
    vetoed |= items.at(i).veto && checks[i] == Standing::failed;
  }
  const auto total = [&](Item::Account account) {
    const Points most = value(*this, account, checks, Standing::lost);
    if (vetoed) return Total{.most = most};
    const Points earned = value(*this, account, checks, Standing::earned);
    return Total{earned, value(*this, account, checks, Standing::pending) - earned, most};
  };
  return {total(Item::Account::regular), total(Item::Account::extra_credit)};
}

}  // namespace grading
