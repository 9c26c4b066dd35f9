#include <fmt/core.h>

#include <algorithm>

#include "grading/gradebook/record.hpp"
#include "grading/reports/html/pages.hpp"
#include "grading/reports/words.hpp"
#include "sim/core/text.hpp"

namespace grading::html {
namespace {

using Account = Scheme::Item::Account;

std::string points_phrase(Points points) {
  return fmt::format("{} point{}", points_text(points), points == 100 ? "" : "s");
}

std::string points_if_any(Points points) {
  return points > 0 ? points_text(points) : "";
}

// Once the score is final, a check that nobody decided is no longer waiting for anyone.
bool is_moot(const CheckResult& check, bool is_final) {
  return is_final && check.standing() == Standing::pending;
}

void add_verdict(Values& values, const CheckResult& check, bool is_final) {
  const bool moot = is_moot(check, is_final);
  const Verdict look = moot ? Verdict::skipped : check.verdict;
  values.set("verdict", to_text(look))
      .set("sign", sign_of(look))
      .set("verdict_word", moot ? "not counted" : to_text(look));
}

bool rests_on_trace(const CheckResult& check) {
  return check.verdict == Verdict::pass && check.measured.flag("self_reported");
}

void add_mark(Values& values, const Mark& mark, std::string_view decision, const std::string& zone,
              bool shows_note = true) {
  Values& added = values.add("mark");
  for (const Comment& comment : mark.comments) {
    if (!shows_note) break;
    added.add("comments")
        .set("comment", comment.text)
        .set("change", comment.points != 0 ? signed_points_text(comment.points) : "");
  }
  added.set("decision", decision)
      .set("by", mark.by)
      .set("when", time_text({mark.at}, zone))
      .set("remark", shows_note ? mark.note : "")
      .flag("stale", mark.stale);
}

void add_origin(Values& page, const SubmissionResult& result) {
  const Origin& origin = result.origin;
  page.set("student", origin.name.empty() ? result.id : origin.name);
  const auto add_fact = [&](std::string_view text) { page.add("facts").set("fact", text); };
  if (!origin.name.empty() && origin.name != result.id) add_fact(result.id);
  if (origin.members.size() > 1) {
    for (const Member& member : origin.members) {
      add_fact(member.name.empty() ? member.id : member.name);
    }
  }
  if (origin.attempts > 1) {
    add_fact(fmt::format("attempt {} of {}", origin.attempt, origin.attempts));
  }
  const Lateness& late = result.lateness;
  if (origin.handed_in) add_fact("handed in " + time_text(*origin.handed_in, late.zone));
  if (late.extension) add_fact("deadline extended to " + time_text({*late.extension}, late.zone));
}

void add_score(Values& page, const Outline& outline, const SubmissionResult& result,
               bool is_final) {
  const auto vetoes = [&](Standing standing) {
    std::vector<std::string> ids;
    for (const std::string_view id : result.vetoes(standing)) {
      ids.push_back(id_for_student(outline, id));
    }
    return sim::joined({ids.begin(), ids.end()});
  };
  const auto& [regular, extra] = result.score;
  page.set("score", points_text(regular.earned))
      .set("most", points_text(regular.most))
      .set("pending", points_if_any(regular.pending))
      .set("earned_width", percent_text(regular.earned, regular.most))
      .set("pending_width", percent_text(regular.pending, regular.most))
      .flag("provisional", !is_final)
      .flag("self_reported", std::ranges::any_of(result.checks, rests_on_trace))
      .set("extra", points_text(extra.earned))
      .set("extra_most", points_if_any(extra.most))
      .set("extra_pending", points_if_any(extra.pending))
      .set("refusal", result.refusal)
      .flag("outdated", result.outdated)
      .set("failed_vetoes", vetoes(Standing::failed))
      .set("pending_vetoes", is_final ? "" : vetoes(Standing::pending));
}

void add_lateness(Values& page, const SubmissionResult& result, bool is_final) {
  const Lateness& lateness = result.lateness;
  if (is_final && lateness.undecided) return;  // There are no points for it to take.
  if (lateness.message.empty() && !lateness.mark && !result.origin.flagged_late) return;
  Values& late = page.add("late");
  late.set("ruling", lateness.message)
      .set("deducted", lateness.deducted > 0 ? points_phrase(lateness.deducted) : "")
      .flag("undecided", lateness.undecided);
  if (lateness.mark) {
    add_mark(late, *lateness.mark, "a penalty of " + penalty_text(lateness), lateness.zone);
  }
}

void add_markers_words(Values& page, const SubmissionResult& result,
                       const std::vector<std::string>& code) {
  if (result.adjustment) {
    add_mark(page.add("adjustment"), *result.adjustment, signed_points_text(result.adjusted),
             result.lateness.zone);
  }
  for (std::size_t i = 0; i < result.line_comments.size(); ++i) {
    const auto& [file, line, mark] = result.line_comments[i];
    Values& values = page.add("line_comments");
    values.set("file", file)
        .set("line", std::to_string(line))
        .set("code", i < code.size() ? code[i] : "");
    add_mark(values, mark, "", result.lateness.zone);
  }
}

// What one item of the scheme earns, before any veto or late penalty.
Total total_of(std::size_t item, Scheme scheme, const SubmissionResult& result) {
  for (Scheme::Item& other : scheme.items) {
    other.account = &other == &scheme.items[item] ? Account::regular : Account::through_group;
    other.veto = false;
  }
  return score_of(result.checks, scheme).regular;
}

std::string condition_of(const Scheme::Item& group) {
  const bool takes_all = group.count == group.members.size();
  if (group.pools) return takes_all ? "The sum of" : fmt::format("The best {} of", group.count);
  return takes_all ? "All of" : fmt::format("Any {} of", group.count);
}

// By item. The id of a group that holds a hidden check could give that away.
std::vector<std::string> group_names(const Outline& outline) {
  const std::vector<Scheme::Item>& items = outline.scheme.items;
  std::vector<bool> is_secret;
  is_secret.reserve(items.size());
  for (const Outline::Check& check : outline.checks) is_secret.push_back(check.hidden);
  std::vector<std::string> names(items.size());
  for (std::size_t i = outline.checks.size(); i < items.size(); ++i) {
    is_secret.push_back(std::ranges::any_of(
        items[i].members, [&](std::size_t member) -> bool { return is_secret[member]; }));
    names[i] =
        is_secret[i] ? fmt::format("group.{}", i - outline.checks.size() + 1) : items[i].group_id;
  }
  return names;
}

// Where groups earn the points, the checks alone would not explain the score.
void add_groups(Values& page, const Outline& outline, const SubmissionResult& result,
                bool is_final) {
  const Scheme& scheme = outline.scheme;
  const std::size_t checks = result.checks.size();
  const std::vector<std::string> names = group_names(outline);
  const auto add_item = [&](Values& values, std::size_t item) {
    if (item >= checks) {
      values.set("group", names[item]).set("check", "");
      return;
    }
    const CheckResult& check = result.checks[item];
    add_verdict(values.set("check", id_for_student(outline, check.id)), check, is_final);
  };
  const auto add_row = [&](const std::string& name, const std::string& condition,
                           const Total& total, Account account) -> Values& {
    return page.add("groups")
        .set("group", name)
        .set("condition", condition)
        .set("earned", points_text(total.earned))
        .set("worth", points_if_any(total.most))
        .set("waiting", is_final ? "" : points_if_any(total.pending))
        .flag("is_extra", account == Account::extra_credit);
  };
  for (std::size_t i = checks; i < scheme.items.size(); ++i) {
    const Scheme::Item& group = scheme.items[i];
    Values& values =
        add_row(names[i], condition_of(group), total_of(i, scheme, result), group.account);
    for (const std::size_t member : group.members) add_item(values.add("members"), member);
    for (const std::size_t need : group.needs) add_item(values.add("needs"), need);
  }
  if (scheme.items.size() == checks) return;
  for (const Account account : {Account::regular, Account::extra_credit}) {
    Total total;
    std::vector<std::size_t> loose;
    for (std::size_t i = 0; i < checks; ++i) {
      if (scheme.items[i].account != account || scheme.items[i].points == 0) continue;
      const Total own = total_of(i, scheme, result);
      total.earned += own.earned;
      total.pending += own.pending;
      total.most += own.most;
      loose.push_back(i);
    }
    if (loose.empty()) continue;
    Values& values = add_row("single checks", "The sum of", total, account);
    for (const std::size_t check : loose) add_item(values.add("members"), check);
  }
}

void add_evidence(Values& values, const CheckResult& check, const Exhibits& exhibits) {
  for (const auto& [name, value] : check.measured) {
    std::string label = name;
    std::ranges::replace(label, '_', ' ');
    values.add("measured").set("label", label).set("value", sim::to_text(value));
  }
  for (const std::string& note : check.notes) values.add("notes").set("note", note);
  const auto found = exhibits.find(check.id);
  if (found == exhibits.end()) return;
  const Exhibit& exhibit = found->second;
  values.set("replay", exhibit.replay)
      .set("replay_url", url_part(exhibit.replay))
      .set("tick", check.tick ? std::to_string(*check.tick) : "")
      .set("picture", exhibit.picture_url + url_part(exhibit.picture))
      .set("film", exhibit.film)
      .flag("is_clip", exhibit.is_clip)
      .set("terminal", exhibit.text)
      .flag("has_figure",
            !exhibit.picture.empty() || !exhibit.picture_url.empty() || !exhibit.text.empty());
}

void add_check(Values& values, const Outline& outline, const CheckResult& check,
               const Exhibits& exhibits, bool is_final, const std::string& zone) {
  const bool hidden = is_hidden(outline, check);
  const Outline::Check* rule = outline.find(check.id);
  const bool is_pending = !is_final && check.standing() == Standing::pending;
  add_verdict(values, check, is_final);
  values.set("check", id_for_student(outline, check.id))
      .set("rule", hidden ? "" : rule->rule)
      .set("earned", is_pending ? "?" : points_text(check.earned))
      .set("worth", points_if_any(rule ? rule->points : 0))
      .flag("is_extra", rule && rule->extra_credit)
      .flag("veto", check.veto)
      .flag("hidden", hidden)
      .flag("from_trace", rests_on_trace(check))
      .set("unmarked", check.mark ? to_text(check.unmarked) : "");
  if (const auto& mark = check.mark) {
    add_mark(values, *mark, mark->points ? points_phrase(*mark->points) : mark->decision(), zone,
             !hidden);
  }
  if (hidden) return;
  // Such a message only asks for a decision, which has been made or is no longer wanted.
  const bool is_answered = check.mark && check.unmarked != Verdict::pass &&
                           check.unmarked != Verdict::fail && check.measured.empty();
  const bool is_outdated = is_answered || is_moot(check, is_final);
  values.set("message", is_outdated ? "" : message_for_student(outline, check));
  add_evidence(values, check, exhibits);
}

// What a student most needs to read comes first.
std::size_t section_of(const CheckResult& check, bool is_final) {
  if (is_moot(check, is_final)) return 4;
  if (check.verdict == Verdict::fail) return 0;
  if (check.verdict == Verdict::pass) return 3;
  return check.verdict == Verdict::skipped ? 2 : 1;
}

}  // namespace

std::string_view sign_of(Verdict verdict) {
  constexpr std::array<std::string_view, 5> signs{"✓", "✗", "?", "–", "!"};
  return signs.at(static_cast<std::size_t>(verdict));
}

std::string percent_text(double part, double whole) {
  return fmt::format("{:.1f}%", whole > 0 ? 100 * part / whole : 0);
}

// One that has left the rubric may have been hidden while it was there.
bool is_hidden(const Outline& outline, const CheckResult& check) {
  const Outline::Check* rule = outline.find(check.id);
  return !rule || rule->hidden;
}

Values student_values(const std::string& assignment, const Outline& outline,
                      const SubmissionResult& result, const Exhibits& exhibits,
                      const std::vector<std::string>& code) {
  Values page;
  page.set("assignment", assignment);
  add_origin(page, result);
  const bool is_final = result.holdups().empty();
  add_score(page, outline, result, is_final);
  add_lateness(page, result, is_final);
  add_markers_words(page, result, code);
  if (result.rubric == outline.fingerprint) add_groups(page, outline, result, is_final);

  constexpr std::array titles{"Failed", "Waiting for a decision", "Skipped", "Passed",
                              "Not counted: the score is final without them"};
  const auto section_for = [&](const CheckResult& check) { return section_of(check, is_final); };
  for (std::size_t i = 0; i < titles.size(); ++i) {
    const std::size_t count = std::ranges::count(result.checks, i, section_for);
    if (count == 0) continue;
    Values& section = page.add("sections").set("title", titles[i]).set("count", count);
    for (const CheckResult& check : result.checks) {
      if (section_for(check) == i)
        add_check(section.add("checks"), outline, check, exhibits, is_final, result.lateness.zone);
    }
  }
  return page;
}

}  // namespace grading::html
