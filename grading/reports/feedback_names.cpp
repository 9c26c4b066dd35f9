#include "grading/reports/feedback_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/intake/causes.hpp"
#include "grading/intake/first_few.hpp"
#include "grading/intake/identity.hpp"
#include "grading/intake/name_words.hpp"
#include "grading/intake/results_files.hpp"
#include "grading/reports/words.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

// Both systems look for ids between a name's underscores, so this has none.
std::string without_underscores(std::string_view text) {
  std::string name = file_name_of(sim::as_utf8(text));
  std::ranges::replace(name, '_', '-');
  return name;
}

// Canvas takes a file back only with the number of one that the student had uploaded.
std::map<std::string, std::string> canvas_starts(const Results& results,
                                                 const std::vector<std::string>& download) {
  std::map<std::string, std::string> starts;
  for (const std::filesystem::path file : download) {
    const NameWords words(file);
    for (std::size_t user = 1; user + 2 < words.size(); ++user) {
      const bool is_anonymous = words[user - 1] == "anon" && user <= 2;
      if (!(is_anonymous || words.number(user)) || !words.number(user + 1)) continue;
      const std::string id = (is_anonymous ? "anon_" : "") + words[user];
      if (results.find(id)) starts.emplace(id, id + '_' + words[user + 1]);
    }
  }
  return starts;
}

// Moodle numbers groups and participants apart, so a group's number is some other student's too.
bool could_be_moodle_group(const SubmissionResult& result) {
  if (!result.origin.members.empty()) return false;
  const auto is_a_stranger = [](const std::vector<Holdup>& holdups) {
    return has_holdup(holdups, Cause::not_on_roster);
  };
  return is_a_stranger(result.settled) || is_a_stranger(result.unsettled);
}

class FeedbackNamer {
 public:
  FeedbackNamer(const Results& results, const std::vector<std::string>& download)
      : results_(results), canvas_starts_(canvas_starts(results, download)) {}

  FeedbackNames name() && {
    FeedbackNames names;
    for (const SubmissionResult& result : results_.submissions) {
      std::vector<std::string>& files = names.files.emplace_back();
      if (is_absent(result)) continue;
      for (const Member& student : students_of(result)) files.push_back(file_of(student, result));
    }
    for (const auto& [remark, ids] : remarks_) {
      names.warnings.push_back(fmt::format("{}: {}", first_few(ids, 10), remark));
    }
    return names;
  }

 private:
  // Until the TA says that a group is a team, the work is its maker's alone.
  static std::vector<Member> students_of(const SubmissionResult& result) {
    const bool may_share = !has_holdup(result.unsettled, Cause::teams);
    if (may_share && !result.origin.members.empty()) return result.origin.members;
    return {{result.id, result.origin.name}};
  }

  std::string file_of(const Member& student, const SubmissionResult& result) {
    const std::string& lms = result.origin.lms;
    std::string stem = file_name_of(student.id);
    if (lms == "canvas") stem = canvas_stem(student, result);
    if (lms == "moodle") stem = moodle_stem(student, result);
    // Ann and ann must not share one, wherever the zip is unpacked.
    while (!taken_.insert(sim::lower_case(stem)).second) stem = with_hash(stem, result.id);
    return stem + ".html";
  }

  std::string canvas_stem(const Member& student, const SubmissionResult& result) {
    const auto start = canvas_starts_.find(result.id);
    if (start == canvas_starts_.end()) {
      return by_hand(student,
                     "the download has no file of theirs, which Canvas needs to take a page back");
    }
    // Canvas gives what one member gets to the whole of their group.
    if (id_key(student.id) != id_key(result.id)) return "team/" + plain_stem(student);
    if (result.id.starts_with("anon_")) return start->second + "_feedback";
    return fmt::format("for-{}_{}_feedback", without_underscores(student.name), start->second);
  }

  std::string moodle_stem(const Member& student, const SubmissionResult& result) {
    if (could_be_moodle_group(result)) {
      return by_hand(student, "the worksheet does not have it, so its number may be another's");
    }
    return fmt::format("{}_{}_assignsubmission_file_feedback", without_underscores(student.name),
                       without_underscores(student.id));
  }

  static std::string plain_stem(const Member& student) {
    return without_underscores(student.name + '-' + student.id);
  }

  std::string by_hand(const Member& student, const std::string& why) {
    remarks_[why + "; send the page in by-hand/ yourself"].push_back(student.id);
    return "by-hand/" + plain_stem(student);
  }

  const Results& results_;
  std::map<std::string, std::string> canvas_starts_;  // By id: "4101_90001".
  std::set<std::string> taken_;
  std::map<std::string, std::vector<std::string>> remarks_;
};

}  // namespace

FeedbackNames name_feedback(const Results& results, const std::vector<std::string>& download) {
  return FeedbackNamer(results, download).name();
}

}  // namespace grading
