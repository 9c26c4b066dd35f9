#include "viewer/review/queue.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace viewer {
namespace {

using grading::CheckResult;
using grading::Mark;

bool waits_for_a_person(const CheckResult& check) {
  if (check.mark) return check.mark->stale;
  return check.verdict == grading::Verdict::review || check.verdict == grading::Verdict::error;
}

std::string what_happened(const ReviewQueue::Item& item) {
  const std::optional<Mark>& mark = item.result.mark;
  if (!mark) return "This result has just changed";
  return fmt::format("{} has just marked this {}", mark->by, mark->decision());
}

}  // namespace

ReviewQueue::ReviewQueue(std::string folder, const ReviewChoice& choice)
    : folder_(std::move(folder)), by_(choice.by), gradebook_(grading::Gradebook::open(folder_)) {
  const grading::Results results = gradebook_.results();
  outline_ = results.outline;
  const std::vector<std::string_view> ids = results.check_ids();
  for (const std::string& id : choice.checks) {
    if (std::ranges::count(ids, id) == 0)
      throw sim::InputError(sim::unknown_name("check", id, ids));
  }
  // First the checks that hold a score up, and last those with nothing handed in to look at.
  std::array<std::vector<Item>, 3> by_urgency;
  for (const std::string_view id : ids) {
    if (!choice.checks.empty() && std::ranges::count(choice.checks, id) == 0) continue;
    std::vector<Item> found;
    int urgency = 2;
    for (const grading::SubmissionResult& result : results.submissions) {
      const CheckResult* check = result.find(id);
      if (!check || is_absent(result)) continue;
      if (choice.all ? check->verdict != grading::Verdict::skipped : waits_for_a_person(*check)) {
        found.push_back({result.id, result.origin.name, *check});
        if (check->grounds == grading::Grounds::bare_image && result.unsettled.empty()) continue;
        urgency = std::min(urgency, result.holdups().empty() ? 1 : 0);
      }
    }
    if (choice.reversed) std::ranges::reverse(found);
    std::ranges::move(found, std::back_inserter(by_urgency.at(urgency)));
  }
  for (std::vector<Item>& items : by_urgency) std::ranges::move(items, std::back_inserter(items_));
}

std::size_t ReviewQueue::undecided() const {
  return std::ranges::count(items_, false, &Item::decided);
}

bool ReviewQueue::read_again(Item& item) {
  const CheckResult before = item.result;
  try {
    const grading::SubmissionResult result = gradebook_.result(item.student);
    if (const CheckResult* check = result.find(before.id)) item.result = *check;
  } catch (const sim::InputError&) {
    // A regrade has taken the student out of the class, which marking will say.
    return false;
  }
  if (item.result == before) return false;
  item.decided = !waits_for_a_person(item.result);
  return true;
}

void ReviewQueue::go_on_from(std::size_t place) {
  for (place_ = std::min(place, items_.size()); place_ < items_.size(); ++place_) {
    read_again(items_[place_]);
    if (!items_[place_].decided) return;
  }
}

void ReviewQueue::skip_check() {
  std::size_t next = place_;
  while (next < items_.size() && items_[next].result.id == items_[place_].result.id) ++next;
  go_on_from(next);
}

void ReviewQueue::back() {
  if (place_ > 0) read_again(items_[--place_]);
}

void ReviewQueue::decide(bool passes, const std::string& note) {
  Item& item = items_.at(place_);
  if (read_again(item)) {
    throw sim::InputError(what_happened(item) + ". Decide again to overrule that, or skip it.");
  }
  Decision decision{.place = place_, .was_decided = item.decided};
  decision.before = gradebook_.set_mark(item.student, item.result.id,
                                        {.passes = passes, .note = note, .by = by_});
  read_again(item);
  decision.made = item.result.mark;
  history_.push_back(std::move(decision));
  item.decided = true;
  skip();
}

std::string ReviewQueue::undo() {
  if (history_.empty()) throw sim::InputError("There is nothing to undo.");
  const Decision decision = std::move(history_.back());
  history_.pop_back();
  place_ = decision.place;
  Item& item = items_[place_];
  read_again(item);
  if (item.result.mark != decision.made) {
    throw sim::InputError(what_happened(item) + ", so it was not undone.");
  }
  if (decision.before) {
    gradebook_.set_mark(item.student, item.result.id, *decision.before);
  } else {
    gradebook_.clear_mark(item.student, item.result.id, by_);
  }
  read_again(item);
  item.decided = decision.was_decided;
  // A mark that is put back has a new time, and an earlier decision here must still know it.
  for (Decision& earlier : history_) {
    if (earlier.place == place_ && earlier.made == decision.before) earlier.made = item.result.mark;
  }
  return decision.made ? decision.made->note : "";
}

}  // namespace viewer
