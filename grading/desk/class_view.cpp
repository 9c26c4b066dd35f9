#include "grading/desk/class_view.hpp"

#include <algorithm>

#include "grading/desk/http.hpp"
#include "grading/gradebook/holdups.hpp"
#include "grading/gradebook/marking.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading::desk {
namespace {

bool is_undecided(const CheckResult& check) {
  return check.verdict == Verdict::review || check.verdict == Verdict::error;
}

// The letters are listed in page/api.ts.
char letter_of(const SubmissionResult& result, const Outline::Check& rule) {
  const CheckResult* check = result.find(rule.id);
  if (!check || is_absent(result)) return '-';
  if (is_undecided(*check) || has_mark_in_doubt(result, check->id)) {
    return check->grounds == Grounds::bare_image && result.unsettled.empty() ? 'v' : 'w';
  }
  if (check->verdict == Verdict::skipped) return check->is_not_run_yet() ? 'r' : 's';
  if (check->verdict == Verdict::fail) return check->mark ? 'F' : 'f';
  if (!check->mark) return 'p';
  return check->earned < rule.points ? 'H' : 'P';
}

char letter_of_lateness(const SubmissionResult& result) {
  const Lateness& late = result.lateness;
  if (late.undecided || has_mark_in_doubt(result, late_item)) return 'w';
  if (late.mark) return late.penalty == 0 ? 'P' : 'H';
  return late.penalty == 0 ? '-' : 'f';
}

// As it was given, before the points of its comments.
json given(const std::optional<Mark>& mark, const Disguise& disguise) {
  if (!mark) return nullptr;
  json ids = json::array();
  for (const Comment& comment : mark->comments) ids.push_back(comment.id);
  const std::optional<Points> points = mark->before_comments ? mark->before_comments : mark->points;
  return {{"passes", points ? *points > 0 : mark->passes},
          {"points", points ? json(*points) : json()},
          {"note", disguise.text(mark->note)},
          {"comments", ids},
          {"start", start_names.at(static_cast<std::size_t>(mark->start))},
          {"by", mark->by}};
}

json markable(const Student& student, std::string_view item) {
  const SubmissionResult& result = student.result;
  return {{"mark", given(mark_on(result, item), student.disguise)},
          {"note", student.disguise.text(note_on(result, item))},
          {"seen", state_of_item(result, item)},
          {"in_doubt", has_mark_in_doubt(result, item)}};
}

json finding_of(const Student& student, const CheckResult& check) {
  json item = markable(student, check.id);
  json measured = json::array();
  for (const auto& [name, value] : check.measured) {
    measured.push_back(json::array({name, student.disguise.text(sim::to_text(value))}));
  }
  json notes = json::array();
  for (const std::string& note : check.notes) notes.push_back(student.disguise.text(note));
  item.update({{"verdict", to_text(check.unmarked)},
               {"message", student.disguise.text(check.message)},
               {"measured", measured},
               {"notes", notes},
               {"earned", check.earned},
               {"can_run", check.is_not_run_yet()},
               {"has_replay", check.replay.has_value()}});
  return item;
}

json finding_of_lateness(const Student& student) {
  const Lateness& late = student.result.lateness;
  json item = markable(student, late_item);
  item.update({{"verdict", late.undecided ? "review" : (late.seconds > 0 ? "fail" : "pass")},
               {"message", late.message.empty() ? "It was not late." : late.message},
               {"measured", json::array()},
               {"notes", json::array()},
               {"earned", late.penalty},
               {"can_run", false},
               {"has_replay", false}});
  return item;
}

json rules_of(const Outline& outline) {
  json rules = json::array();
  for (const Outline::Check& check : outline.checks) {
    rules.push_back({{"id", check.id},
                     {"rule", check.rule},
                     {"points", check.points},
                     {"veto", check.veto},
                     {"manual", check.manual},
                     {"is_penalty", false}});
  }
  if (outline.find(late_item)) return rules;
  rules.push_back({{"id", late_item},
                   {"rule", "The penalty for handing in late. Pass waives it."},
                   {"points", whole_percent},
                   {"veto", false},
                   {"manual", false},
                   {"is_penalty", true}});
  return rules;
}

// Its detail names people other than the student whose holdup it is.
bool names_others(Cause cause) {
  return cause == Cause::not_on_roster || cause == Cause::teams ||
         cause == Cause::several_submissions || cause == Cause::same_student ||
         cause == Cause::unclear_owner;
}

}  // namespace

std::string note_on(const SubmissionResult& result, std::string_view item) {
  if (const std::optional<Mark> mark = mark_on(result, item)) return mark->note;
  const CheckResult* check = result.find(item);
  return check ? check->left_note : "";
}

std::string state_of_item(const SubmissionResult& result, std::string_view item) {
  sim::Hasher hasher;
  hasher.add(result.fingerprint,
             given(mark_on(result, item), {}).dump(-1, ' ', false, json::error_handler_t::replace));
  if (const CheckResult* check = result.find(item)) hasher.add(to_text(check->unmarked));
  return sim::hash_text(hasher.value());
}

ClassView::ClassView(const std::string& folder, bool is_anonymous)
    : gradebook_(Gradebook::open(folder)), is_anonymous_(is_anonymous) {
  catch_up();
}

const Student& ClassView::student(const std::string& key) const {
  const auto found = std::ranges::lower_bound(students_, key, {}, &Student::key);
  if (found != students_.end() && found->key == key) return *found;
  throw Refusal(not_found, "There is no such student in the class.");
}

const Student* ClassView::with_id(const std::string& id) const {
  const auto found = places_by_id_.find(id);
  return found == places_by_id_.end() ? nullptr : &students_[found->second];
}

void ClassView::catch_up() {
  Revision revision = gradebook_.revision_since(revision_);
  revision_ = revision.number;
  if (revision.outline) {
    outline_ = std::move(*revision.outline);
    shares_ = gradebook_.shares();
    return take_class(std::move(revision.changed));
  }
  std::vector<SubmissionResult> newcomers;
  for (SubmissionResult& result : revision.changed) {
    const auto place = places_by_id_.find(result.id);
    if (place == places_by_id_.end()) {
      newcomers.push_back(std::move(result));
      continue;
    }
    Student& student = students_[place->second];
    if (is_anonymous_) student.disguise = {result.id, result.origin};
    student.result = std::move(result);
    student.revision = revision.number;
  }
  if (newcomers.empty()) return;
  for (Student& student : students_) newcomers.push_back(std::move(student.result));
  std::ranges::sort(newcomers, {}, &SubmissionResult::id);
  take_class(std::move(newcomers));
}

void ClassView::take_class(std::vector<SubmissionResult> results) {
  whole_revision_ = revision_.value_or(0);
  students_.clear();
  places_by_id_.clear();
  std::set<std::string> taken;
  for (SubmissionResult& result : results) {
    Student student{.key = result.id, .revision = whole_revision_};
    if (is_anonymous_) {
      student.key = *taken.insert(pseudonym(gradebook_.assignment(), result.id, taken)).first;
      student.disguise = {result.id, result.origin};
    }
    student.result = std::move(result);
    students_.push_back(std::move(student));
  }
  std::ranges::sort(students_, {}, &Student::key);
  for (const Student& student : students_) {
    places_by_id_.emplace(student.result.id, places_by_id_.size());
  }
}

json ClassView::row_of(const Student& student) const {
  const SubmissionResult& result = student.result;
  std::string states;
  for (const Outline::Check& rule : outline_.checks) states += letter_of(result, rule);
  if (!outline_.find(late_item)) states += letter_of_lateness(result);
  const auto share = shares_.find(result.id);
  return {{"key", student.key},
          {"name", is_anonymous_ ? "Student " + student.key : result.origin.name},
          {"marker", share == shares_.end() ? "" : share->second},
          {"score", result.score.regular.earned},
          {"pending", result.score.regular.pending},
          {"most", result.score.regular.most},
          {"states", states},
          {"is_final", result.open_holdups().empty()},
          {"revision", student.revision}};
}

json ClassView::comments() {
  std::map<std::string_view, int> uses;
  for (const Student& student : students_) {
    for (const CheckResult& check : student.result.checks) {
      if (!check.mark) continue;
      for (const Comment& comment : check.mark->comments) ++uses[comment.id];
    }
  }
  json list = json::array();
  for (const auto& [id, check, text, points] : gradebook_.comments()) {
    const auto used = uses.find(id);
    list.push_back({{"id", id},
                    {"check", check},
                    {"text", text},
                    {"points", points},
                    {"uses", used == uses.end() ? 0 : used->second}});
  }
  return list;
}

json ClassView::changes_since(std::optional<std::int64_t> revision) {
  const bool is_whole = !revision || *revision < whole_revision_;
  json rows = json::array();
  for (const Student& student : students_) {
    if (is_whole || student.revision > *revision) rows.push_back(row_of(student));
  }
  return {{"revision", revision_.value_or(0)},
          {"rules", is_whole ? rules_of(outline_) : json()},
          {"rows", std::move(rows)},
          {"comments", comments()}};
}

json ClassView::details_of(const Student& student) const {
  const SubmissionResult& result = student.result;
  json findings = json::object();
  findings[std::string(late_item)] = finding_of_lateness(student);
  for (const CheckResult& check : result.checks) findings[check.id] = finding_of(student, check);
  json lines = json::array();
  for (const LineComment& comment : result.line_comments) {
    json item = markable(student, line_item(comment.file, comment.line));
    item.update({{"file", student.disguise.file_name(comment.file)}, {"line", comment.line}});
    lines.push_back(std::move(item));
  }
  json holdups = json::array();
  for (const auto& [cause, detail] : result.open_holdups()) {
    if (cause != Cause::pending) holdups.push_back(holdup_case(cause, result.id, detail));
  }
  return {{"key", student.key},
          {"revision", student.revision},
          {"work", result.fingerprint},
          {"refusal", student.disguise.text(result.refusal)},
          {"findings", std::move(findings)},
          {"adjustment", markable(student, adjustment_item)},
          {"lines", std::move(lines)},
          {"blank", state_of_item(result, {})},
          {"holdups", std::move(holdups)}};
}

json ClassView::holdup_case(Cause cause, const std::string& id, const std::string& detail) const {
  const Student* student = with_id(id);
  std::string text = student || id.empty() ? detail : id + ": " + detail;
  if (is_anonymous_) {
    text = student && !names_others(cause) ? student->disguise.text(detail)
                                           : "the details are hidden, as they name students";
  }
  return {{"key", student ? student->key : ""}, {"detail", text}};
}

json ClassView::shared_findings() const {
  json findings = json::array();
  for (const Outline::Check& rule : outline_.checks) {
    std::map<std::string_view, std::vector<const Student*>> by_message;
    for (const Student& student : students_) {
      const CheckResult* check = student.result.find(rule.id);
      if (!check || !is_undecided(*check) || is_absent(student.result)) continue;
      by_message[check->message].push_back(&student);
    }
    for (const auto& [message, sharers] : by_message) {
      findings.push_back({{"check", rule.id},
                          {"message", sharers[0]->disguise.text(message)},
                          {"key", sharers[0]->key},
                          {"count", sharers.size()}});
    }
  }
  return findings;
}

json ClassView::holdups_of(const Results& results) const {
  std::vector<HoldupGroup> open = holdups_by_cause(results);
  HoldupGroup absent{Cause::missing};
  std::map<Cause, HoldupGroup> accepted;
  const auto add_accepted = [&](const std::string& id, const std::vector<Holdup>& holdups) {
    for (const auto& [cause, detail] : holdups) {
      accepted.try_emplace(cause, HoldupGroup{cause}).first->second.cases.push_back({id, detail});
    }
  };
  add_accepted("", results.settled);
  for (const SubmissionResult& result : results.submissions) {
    if (is_absent(result)) absent.cases.push_back({result.id, missing_holdup().detail});
    add_accepted(result.id, result.settled);
  }
  if (!absent.cases.empty()) open.push_back(absent);

  json groups = json::array();
  const auto add_group = [&](const HoldupGroup& group, bool is_accepted) {
    constexpr std::array remedies{"settle", "grade", "mark"};
    const CauseInfo& info = info_of(group.cause);
    json cases = json::array();
    for (const auto& [id, detail] : group.cases)
      cases.push_back(holdup_case(info.cause, id, detail));
    groups.push_back({{"cause", cause_name(info.cause)},
                      {"meaning", info.meaning},
                      {"remedy", remedies.at(static_cast<std::size_t>(info.remedy))},
                      {"is_about_marks", is_about_marks(info.cause)},
                      {"is_accepted", is_accepted},
                      {"cases", std::move(cases)}});
  };
  for (const HoldupGroup& group : open) add_group(group, false);
  for (const auto& [cause, group] : accepted) add_group(group, true);
  return {{"groups", std::move(groups)}, {"findings", shared_findings()}};
}

json ClassView::alike(const Student& student, const std::string& check) const {
  const CheckResult* model = student.result.find(check);
  json found = json::array();
  for (const Student& other : students_) {
    const CheckResult* theirs = other.result.find(check);
    if (!model || !theirs || is_absent(other.result)) continue;
    if (!is_undecided(*theirs) || theirs->message != model->message) continue;
    found.push_back({{"key", other.key},
                     {"note", other.disguise.text(theirs->left_note)},
                     {"seen", state_of_item(other.result, check)}});
  }
  return found;
}

}  // namespace grading::desk
