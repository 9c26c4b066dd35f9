#include "grading/rubric/outline.hpp"

#include <algorithm>

#include "grading/rubric/rubric.hpp"

namespace grading {

const Outline::Check* Outline::find(std::string_view id) const {
  const auto found = std::ranges::find(checks, id, &Check::id);
  return found == checks.end() ? nullptr : &*found;
}

Outline outline_of(const Rubric& rubric) {
  Outline outline{.fingerprint = rubric.fingerprint, .scheme = rubric.scheme};
  for (const RubricCheck& entry : rubric.checks) {
    const Scheme::Item& item = rubric.scheme.items.at(outline.checks.size());
    outline.checks.push_back({.id = entry.check.id,
                              .rule = entry.check.rule,
                              .needs = entry.check.needs,
                              .points = item.points,
                              .veto = item.veto,
                              .extra_credit = item.account == Scheme::Item::Account::extra_credit,
                              .manual = !entry.check.judge,
                              .runs_behind_review = entry.check.runs_behind_review,
                              .hidden = entry.hidden,
                              .terms = entry.terms});
  }
  return outline;
}

}  // namespace grading
