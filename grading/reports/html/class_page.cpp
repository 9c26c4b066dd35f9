#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "grading/gradebook/holdups.hpp"
#include "grading/reports/html/pages.hpp"
#include "sim/core/text.hpp"

namespace grading::html {
namespace {

// 0% is nobody and 100% is everybody, however large the class.
std::string rate_text(std::size_t passes, std::size_t all) {
  if (all == 0) return {};
  const std::size_t rounded = (200 * passes + all) / (2 * all);
  return fmt::format("{}%", std::clamp<std::size_t>(rounded, passes > 0, 100 - (passes < all)));
}

class ClassPage {
 public:
  ClassPage(const Results& results, const std::vector<std::string>& folders)
      : results_(results), folders_(folders), check_ids_(results.check_ids()) {
    page_.set("assignment", results.assignment).flag("has_extra", has_extra_credit_);
    add_summary();
    add_distribution();
    for (const std::string_view id : check_ids_) add_check(id);
    add_holdups();
    add_identical();
  }

  Values values(const std::function<void(const Values&)>& take_row) && {
    for (const SubmissionResult& result : results_.submissions) take_row(row_of(result));
    return std::move(page_);
  }

 private:
  Values& name(Values& values, const SubmissionResult& result) const {
    const std::string& folder = folders_.at(&result - results_.submissions.data());
    const std::string& known_as = result.origin.name;
    return values.set("id", known_as.empty() || known_as == result.id ? "" : result.id)
        .set("name", known_as.empty() ? result.id : known_as)
        .set("url", fmt::format("students/{}/index.html", url_part(folder)));
  }

  // Those who handed nothing in would only pull the figures down.
  std::vector<const SubmissionResult*> handed_in() const {
    std::vector<const SubmissionResult*> found;
    for (const SubmissionResult& result : results_.submissions) {
      if (!result.origin.missing) found.push_back(&result);
    }
    return found;
  }

  void add_summary() {
    std::vector<Points> scores;
    for (const SubmissionResult* result : handed_in()) {
      scores.push_back(result->score.regular.earned);
      most_ = std::max(most_, result->score.regular.most);
    }
    const std::size_t count = scores.size();
    const std::size_t missing = results_.submissions.size() - count;
    page_.set("submissions", count).set("missing", missing > 0 ? std::to_string(missing) : "");
    if (scores.empty()) return;
    const double mean = std::accumulate(scores.begin(), scores.end(), 0.0) / count;
    page_.set("most", points_text(most_))
        .set("median", points_text(median_of(scores)))
        .set("mean", fmt::format("{:.1f}", mean / 100));
  }

  // A bar for each tenth of the points, and one for full marks.
  void add_distribution() {
    constexpr Points tenths = 10;
    struct Bar {
      std::size_t all = 0;
      std::size_t provisional = 0;
    };
    if (most_ == 0) return;
    std::array<Bar, tenths + 1> bars{};
    for (const SubmissionResult* result : handed_in()) {
      Bar& bar = bars.at(result->score.regular.earned * tenths / most_);
      ++bar.all;
      bar.provisional += result->holdups().empty() ? 0 : 1;
    }
    const std::size_t highest = std::ranges::max(bars, {}, &Bar::all).all;
    for (Points i = 0; i <= tenths; ++i) {
      const auto [all, provisional] = bars.at(i);
      page_.add("bars")
          .set("from", points_text(most_ * i / tenths))
          .set("below", i < tenths ? points_text(most_ * (i + 1) / tenths) : "")
          .set("count", all > 0 ? std::to_string(all) : "")
          .set("height", percent_text(all, highest))
          .set("provisional_height", percent_text(provisional, all));
    }
  }

  void add_check(std::string_view id) {
    std::array<std::size_t, verdict_names.size()> counts{};
    std::size_t all = 0;
    for (const SubmissionResult* result : handed_in()) {
      const CheckResult* check = result->find(id);
      if (!check) continue;
      ++counts.at(static_cast<std::size_t>(check->verdict));
      ++all;
    }
    const auto count_of = [&](Verdict verdict) { return counts.at(static_cast<int>(verdict)); };
    const Outline::Check* rule = results_.outline.find(id);
    Values& values = page_.add("checks");
    values.set("check", id)
        .set("rule", rule ? rule->rule : "")
        .set("rate", rate_text(count_of(Verdict::pass), all));
    for (std::size_t i = 0; i < counts.size(); ++i) {
      if (counts[i] == 0) continue;
      values.add("shares")
          .set("verdict", verdict_names[i])
          .set("count", counts[i])
          .set("width", percent_text(counts[i], all));
    }
    for (const Verdict verdict : {Verdict::review, Verdict::error}) {
      const std::size_t count = std::ranges::count_if(waiting_, [&](const auto* result) {
        const CheckResult* check = result->find(id);
        return check && check->verdict == verdict && check->grounds != Grounds::bare_image;
      });
      if (count == 0) continue;
      page_.add("queue").set("check", id).set("verdict", to_text(verdict)).set("count", count);
    }
  }

  // A `review` on a score that is final waits for nobody.
  std::vector<const SubmissionResult*> with_points_pending() const {
    std::vector<const SubmissionResult*> found = handed_in();
    std::erase_if(found, [](const SubmissionResult* result) {
      return !has_holdup(result->open_holdups(), Cause::pending);
    });
    return found;
  }

  void add_holdups() {
    constexpr std::size_t most_unfolded = 8;
    page_.set("not_final", results_.not_final());
    for (const HoldupGroup& group : holdups_by_cause(results_)) {
      Values& values = page_.add("holdups");
      values.set("meaning", info_of(group.cause).meaning)
          .set("count", group.cases.size())
          .set("command", group.command("DIR", "playgrade grade ASSIGNMENT SUBMISSIONS -o DIR"))
          .flag("unfolded", group.cases.size() <= most_unfolded);
      for (const auto& [id, detail] : group.cases) {
        Values& one = values.add("cases").set("why", detail);
        const SubmissionResult* result = results_.find(id);
        result ? name(one, *result) : one.set("name", id).set("url", "");
      }
    }
  }

  void add_identical() {
    std::size_t number = 0;
    for (const std::vector<std::string_view>& ids : results_.identical()) {
      Values& set = page_.add("identical").set("number", ++number);
      for (const std::string_view id : ids) {
        name(set.add("copies"), *results_.find(id));
        identical_sets_[id] = number;
      }
    }
  }

  Values row_of(const SubmissionResult& result) const {
    const auto& [regular, extra] = result.score;
    Values row;
    name(row, result)
        .set("score", points_text(regular.earned))
        .set("pending", points_text(regular.pending))
        .flag("is_pending", regular.pending > 0)
        .set("extra", has_extra_credit_ ? points_text(extra.earned) : "");
    const auto tag = [&](std::string_view text, std::string_view detail) {
      row.add("tags").set("tag", text).set("detail", detail);
    };
    if (!result.refusal.empty()) tag(result.origin.missing ? "missing" : "refused", result.refusal);
    if (!result.lateness.message.empty() || result.origin.flagged_late) {
      tag("late", result.lateness.message);
    }
    if (const auto vetoes = result.vetoes(Standing::failed); !vetoes.empty()) {
      tag("vetoed", sim::joined(vetoes));
    }
    if (const auto set = identical_sets_.find(result.id); set != identical_sets_.end()) {
      tag(fmt::format("identical {}", set->second), "");
    }
    if (result.outdated) tag("outdated", "It must be graded again.");
    if (result.is_self_reported()) tag("self-reported", info_of(Cause::self_reported).meaning);
    for (const auto& [cause, detail] : result.open_holdups()) {
      const bool is_shown =
          info_of(cause).remedy != Remedy::settle || cause == Cause::self_reported;
      if (!is_shown) tag(cause_name(cause), detail);
    }

    for (const std::string_view id : check_ids_) {
      Values& cell = row.add("cells");
      const CheckResult* check = result.find(id);
      if (!check) continue;
      cell.set("check", id)
          .set("anchor", id_for_student(results_.outline, id))
          .set("verdict", to_text(check->verdict))
          .set("sign", sign_of(check->verdict))
          .flag("marked", check->mark.has_value());
    }
    return row;
  }

  const Results& results_;
  const std::vector<std::string>& folders_;
  std::vector<std::string_view> check_ids_;
  bool has_extra_credit_ = results_.has_extra_credit();
  std::vector<const SubmissionResult*> waiting_ = with_points_pending();
  Points most_ = 0;
  std::map<std::string_view, std::size_t> identical_sets_;
  Values page_;
};

}  // namespace

Values class_values(const Results& results, const std::vector<std::string>& folders,
                    const std::function<void(const Values&)>& take_row) {
  return ClassPage(results, folders).values(take_row);
}

}  // namespace grading::html
