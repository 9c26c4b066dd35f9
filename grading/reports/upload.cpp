#include "grading/reports/upload.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/intake/causes.hpp"
#include "grading/intake/class_list.hpp"
#include "grading/intake/first_few.hpp"
#include "grading/intake/identity.hpp"
#include "grading/intake/roster.hpp"
#include "grading/intake/timing.hpp"
#include "grading/reports/feedback_text.hpp"
#include "grading/reports/grade_column.hpp"
#include "grading/reports/words.hpp"
#include "io/shell.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using Part = UploadRequest::Part;
using Scale = UploadRequest::Scale;

constexpr std::size_t blackboard_username = 2;

class SheetFiller {
 public:
  SheetFiller(const Results& results, const UploadRequest& request)
      : results_(results),
        request_(request),
        sheet_(read_gradebook_sheet(request.lms, request.sheet)),
        column_(find_grade_column(request.lms, sheet_, request.column, results.assignment)),
        ids_(id_column()),
        owners_(sheet_.rows().size()) {}

  Upload fill() && {
    match_rows();
    refuse_lost_grades();
    if (!request_.allows_pending) refuse_what_is_newer();
    for (std::size_t row = 0; row < owners_.size(); ++row) fill_row(row);
    refuse_another_assignment();
    for (const auto& [remark, ids] : remarks_) {
      upload_.warnings.push_back(fmt::format("{}: {}", first_few(ids, 10), remark));
    }
    warn_of_dialect();
    upload_.bytes = sheet_.bytes();
    upload_.column = sheet_.header()[column_.index];
    return std::move(upload_);
  }

 private:
  IdColumn id_column() const {
    std::set<std::string> keys;
    bool is_own_download = false;
    for (const SubmissionResult& result : results_.submissions) {
      const std::string& from = result.origin.lms;
      // These two number their students for themselves, so a match elsewhere would be by chance.
      if ((from == "canvas" || from == "moodle") && from != request_.lms) {
        throw sim::InputError(fmt::format(
            "the submissions came from {}, whose ids mean nothing to {}", from, request_.lms));
      }
      is_own_download = from == request_.lms;
      for (const std::string& id : student_ids(result.id, result.origin)) keys.insert(id_key(id));
    }
    if (is_own_download && request_.lms == "moodle") {
      return {column_named(sheet_.header(), {"identifier"}).value_or(0), true};
    }
    const auto canvas_id = column_named(sheet_.header(), {"id"});
    if (is_own_download && request_.lms == "canvas" && canvas_id) return {*canvas_id};
    const std::optional<IdColumn> best = best_id_column(sheet_, keys, request_.lms == "moodle");
    return best && best->matches > 0 ? *best : IdColumn{blackboard_username};
  }

  using Rows = std::multimap<std::string, std::size_t>;

  // Moodle names a team's folder after the group, with a number that is no participant's.
  struct Teams {
    GroupNames names;
    std::vector<std::string> keys;  // Of each name.
    Rows rows;
  };

  std::optional<Teams> moodle_teams() const {
    if (request_.lms != "moodle") return std::nullopt;
    const std::optional<std::size_t> named = group_column(sheet_);
    Teams teams;
    for (std::size_t row = 0; row < owners_.size(); ++row) {
      const std::string_view name = sheet_.rows()[row][named.value_or(column_.index - 1)];
      if (folded(name).empty()) continue;
      if (!teams.rows.contains(id_key(name))) {
        teams.names.add(name);
        teams.keys.push_back(id_key(name));
      }
      teams.rows.emplace(id_key(name), row);
    }
    const bool has_teams = std::ranges::any_of(results_.submissions, [&](const auto& result) {
      return result.origin.lms == "moodle" && !teams.names.find(result.origin.name).empty();
    });
    return has_teams ? std::optional(std::move(teams)) : std::nullopt;
  }

  std::string team_key(const Teams& teams, const std::string& name) const {
    const std::vector<std::size_t> places = teams.names.find(name);
    if (places.size() <= 1) return places.empty() ? "" : teams.keys[places[0]];
    throw sim::InputError(fmt::format("{}: several groups could be {}; rename one in Moodle",
                                      sheet_.path(), sim::excerpt(name)));
  }

  void match_rows() {
    Rows by_id;
    for (std::size_t row = 0; row < owners_.size(); ++row) {
      by_id.emplace(id_key(ids_.id_in(sheet_.rows()[row])), row);
    }
    const std::optional<Teams> teams = moodle_teams();
    for (const SubmissionResult& result : results_.submissions) {
      const Origin& origin = result.origin;
      if (teams && !origin.missing) {
        claim(teams->rows, team_key(*teams, origin.name), origin.name, result);
        continue;
      }
      // Until the TA says that the group is a team, the grade is its maker's alone.
      const bool may_share = !has_holdup(result.unsettled, Cause::teams);
      for (const std::string& id : student_ids(result.id, may_share ? origin : Origin())) {
        claim(by_id, id_key(id), id, result);
      }
    }
    if (std::ranges::count(owners_, nullptr) == std::ssize(owners_)) {
      throw sim::InputError(fmt::format("{}: no row has the id of any submission, such as {}",
                                        sheet_.path(),
                                        sim::excerpt(results_.submissions.at(0).id)));
    }
  }

  void claim(const Rows& rows, const std::string& key, const std::string& shown,
             const SubmissionResult& result) {
    const auto [first, last] = rows.equal_range(key);
    if (first == last && !is_absent(result)) {
      remarks_["has no row in the sheet, so this grade is not in it"].push_back(shown);
      // A student whom the LMS itself numbered, and has no row for, has left the course.
      const bool has_left = result.origin.lms == request_.lms && request_.lms != "blackboard";
      const bool is_accepted = has_holdup(result.settled, Cause::not_on_roster);
      if (!has_left && !is_accepted) rowless_.push_back(shown);
    }
    for (auto found = first; found != last; ++found) {
      const SubmissionResult*& owner = owners_[found->second];
      if (owner && owner != &result && !is_absent(*owner) && !is_absent(result)) {
        throw sim::InputError(sheet_.path(), sheet_.rows()[found->second].line,
                              fmt::format("two submissions belong to this row, {} and {}",
                                          sim::excerpt(owner->id), sim::excerpt(result.id)));
      }
      if (!owner || is_absent(*owner)) owner = &result;
    }
  }

  // A misspelt id leaves a grade with no row, and a row with no grade.
  void refuse_lost_grades() const {
    if (rowless_.empty()) return;
    for (std::size_t row = 0; row < owners_.size(); ++row) {
      const std::string id = ids_.id_in(sheet_.rows()[row]);
      if (id.empty() || (owners_[row] && !owners_[row]->origin.missing)) continue;
      throw sim::InputError(fmt::format(
          "{}: has no row for {}, while others, such as {}, have no submission; grade again with "
          "--roster {} to see who is who",
          sheet_.path(), first_few(rowless_, 10), sim::excerpt(id), sheet_.path()));
    }
  }

  // What a row says that its grade took no account of. Empty if there is nothing.
  static std::string_view news_in(const Timing& timing, const SubmissionResult& result) {
    const std::optional<HandInTime>& graded = result.origin.handed_in;
    if (timing.handed_in &&
        (result.origin.missing || (graded && graded->is_utc == timing.handed_in->is_utc &&
                                   graded->seconds < timing.handed_in->seconds))) {
      return "work that came after what was graded";
    }
    if (result.origin.missing) return {};
    if (has_holdup(timing.holdups, Cause::draft) && !has_holdup(result.settled, Cause::draft))
      return "only a draft";
    const bool is_penalised = result.lateness.penalty > 0 && !result.lateness.mark;
    return is_penalised && (timing.extension || has_holdup(timing.holdups, Cause::unread_deadline))
               ? "an extension"
               : "";
  }

  // A sheet that was downloaded for the upload may be newer than the roster and the submissions.
  void refuse_what_is_newer() const {
    const bool is_roster = fingerprint_of(sheet_) == request_.graded_roster;
    const std::vector<Timing> timings = timings_of(sheet_);
    for (std::size_t index = 0; index < owners_.size(); ++index) {
      if (!owners_[index]) continue;
      const Sheet::Row& row = sheet_.rows()[index];
      std::string_view news = is_roster ? "" : news_in(timings[index], *owners_[index]);
      if (owners_[index]->origin.missing && folded(row[column_.index]) == "needsgrading")
        news = "work that is not in the download";
      if (news.empty()) continue;
      throw sim::InputError(
          sheet_.path(), row.line,
          fmt::format("{} has {}; download the submissions again, and grade them with --roster {}",
                      sim::excerpt(ids_.id_in(row)), news, io::shell_word(sheet_.path())));
    }
  }

  // A number, a percentage, a letter or a word such as "complete".
  static bool is_a_grade(std::string_view cell) {
    return !folded(cell).empty() &&
           !sim::index_of({"needsgrading", "inprogress", "ex", "excused", "exempt", "na"},
                          folded(cell));
  }

  void refuse_another_assignment() const {
    if (!column_.is_guessed || !has_other_grades_) return;
    const std::string_view heading = sheet_.header()[column_.index];
    throw sim::InputError(fmt::format(
        "{}: the column {} already has grades, so it may be another assignment's; name the right "
        "one with --column, as in --column {}",
        sheet_.path(), sim::excerpt(heading), io::shell_word(std::string(heading))));
  }

  void fill_row(std::size_t index) {
    const Sheet::Row& row = sheet_.rows()[index];
    const SubmissionResult* result = owners_[index];
    const std::string id = ids_.id_in(row);
    const auto remark = [&](const std::string& text) { remarks_[text].push_back(id); };
    const std::string_view old = row[column_.index];
    if (id.empty()) return;
    const std::optional<SheetNumber> before = parse_sheet_number(old, request_.lms);
    if (!result || is_absent(*result)) {
      // The TA may have given a missing student 0 in the LMS.
      has_other_grades_ |= before ? before->points > 0 : is_a_grade(old);
      return remark("no submission, so left as it was");
    }
    if (sim::index_of({"EX", "Excused", "Exempt"}, old))
      return remark("excused, so left as it was");

    Points points = grade_of(*result);
    if (result->origin.missing && points == 0 && (before ? before->points > 0 : is_a_grade(old))) {
      has_other_grades_ = true;
      return remark("handed in nothing but has a grade, so left as it was");
    }
    if (request_.lms == "moodle" && column_.maximum && points > column_.maximum->points) {
      points = column_.maximum->points;
      remark("cut to the maximum, as Moodle skips a grade above it");
    }
    if (!request_.part && result->score.extra_credit.earned > 0) {
      throw sim::InputError(
          fmt::format("{} has earned extra credit; add --part total to count it, or --part score "
                      "to leave it out",
                      sim::excerpt(id)));
    }
    if (before ? before->points != points : is_a_grade(old))
      remark("had another grade, which is replaced");
    has_other_grades_ |= before ? before->points != points : is_a_grade(old);
    const auto changeable = column_named(sheet_.header(), {"gradecanbechanged"});
    if (changeable && folded(row[*changeable]) == "no") remark("locked, so Moodle will skip it");

    std::string text = points_text(points);
    if (column_.maximum && column_.maximum->has_decimal_comma) std::ranges::replace(text, '.', ',');
    sheet_.set(index, column_.index, text);
    if (const auto comments =
            request_.lms == "moodle" ? moodle_feedback_column(sheet_) : std::nullopt) {
      sheet_.set(index, *comments,
                 moodle_feedback(row[*comments], results_.outline, *result,
                                 !sheet_.charset().starts_with("UTF")));
    }
    ++upload_.filled;
  }

  Points grade_of(const SubmissionResult& result) const {
    const auto& [regular, extra] = result.score;
    const Part part = request_.part.value_or(Part::score);
    const Points earned = (part == Part::extra_credit ? 0 : regular.earned) +
                          (part == Part::score ? 0 : extra.earned);
    const Points most = part == Part::extra_credit ? extra.most : regular.most;
    const Points sheets_most = column_.maximum ? column_.maximum->points : 0;
    // A column for extra credit is out of 0.
    if (sheets_most == 0 || sheets_most == most || most == 0 || request_.scale == Scale::none) {
      return earned;
    }
    if (request_.scale == Scale::fit) return (2 * earned * sheets_most + most) / (2 * most);
    throw sim::InputError(fmt::format(
        "{}: {} is out of {}, and the rubric out of {}; use --scale fit or --scale none",
        sheet_.path(), sim::excerpt(sheet_.header()[column_.index]), points_text(sheets_most),
        points_text(most)));
  }

  // The sheet is written as it was read, which after a spreadsheet may not be as the LMS wrote it.
  void warn_of_dialect() {
    const std::string_view separators = request_.lms == "canvas" ? ",;" : ",";
    const bool is_plain =
        sheet_.charset() == "UTF-8" && separators.find(sheet_.separator()) != std::string::npos;
    if (sheet_.header().line == 1 && (is_plain || request_.lms == "blackboard")) return;
    upload_.warnings.push_back(
        fmt::format("{}: {} may not take this back, as {}; use the sheet as it was downloaded",
                    sheet_.path(), request_.lms,
                    sheet_.header().line > 1 ? "the headings are not its first line"
                                             : "it is not UTF-8 with commas"));
  }

  const Results& results_;
  const UploadRequest& request_;
  Sheet sheet_;
  GradeColumn column_;
  IdColumn ids_;
  std::vector<const SubmissionResult*> owners_;  // Of each row.
  std::map<std::string, std::vector<std::string>> remarks_;
  std::vector<std::string> rowless_;
  bool has_other_grades_ = false;
  Upload upload_;
};

}  // namespace

Upload fill_sheet(const Results& results, const UploadRequest& request) {
  if (results.submissions.empty()) throw sim::InputError("nothing has been graded yet");
  return SheetFiller(results, request).fill();
}

}  // namespace grading
