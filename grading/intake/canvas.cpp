// Canvas names a file NAME[_LATE]_USER_ATTACHMENT_FILE, or [LATE_]anon_ID_ATTACHMENT_FILE. A text
// entry or a link has no attachment, and is called text.html or link.html.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "grading/intake/canvas_renames.hpp"
#include "grading/intake/causes.hpp"
#include "grading/intake/downloads.hpp"
#include "grading/intake/file_kinds.hpp"
#include "grading/intake/name_words.hpp"
#include "sim/core/error.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

constexpr double most_teams = 99;

struct CanvasReading {
  Claim claim;
  double user = 0;  // Both are 0 where the name has none.
  double attachment = 0;
};

std::optional<CanvasReading> canvas_reading(const fs::path& entry, const NameWords& words,
                                            std::size_t user) {
  const bool is_anonymous =
      words.between(0, user) == "anon" || words.between(0, user) == "LATE_anon";
  const std::string rest = words.between(user + 1);
  const bool is_entry = rest == "text.html" || rest == "link.html";
  const bool is_upload = words.number(user + 1) && user + 2 < words.size();
  if (!(is_anonymous || words.number(user)) || !(is_entry || is_upload)) return std::nullopt;
  const bool is_late = words[is_anonymous ? 0 : user - 1] == "LATE";
  return CanvasReading{{.id = (is_anonymous ? "anon_" : "") + words[user],
                        .part = {entry.string(), words.between(user + 2)},
                        .origin = {.name = is_anonymous ? "" : words.between(0, user - is_late),
                                   .flagged_late = is_late},
                        .is_work = is_upload},
                       static_cast<double>(is_anonymous ? 0 : words.number(user).value_or(0)),
                       static_cast<double>(words.number(user + 1).value_or(0))};
}

// Canvas lets a name end in a number, and so three numbers in a row can be read in two ways: as
// team_1 and user 4101 in team_1_4101_90001_run.txt, or as user 1 and a file called 90001_run.txt.
std::vector<CanvasReading> canvas_readings(const fs::path& entry) {
  const NameWords words(entry);
  for (std::size_t user = 1; user + 1 < words.size(); ++user) {
    const std::optional<CanvasReading> first = canvas_reading(entry, words, user);
    if (!first) continue;
    const std::optional<CanvasReading> second = canvas_reading(entry, words, user + 1);
    if (!second || first->user == 0 || first->claim.origin.flagged_late) return {*first};
    return {*first, *second};
  }
  return {};
}

// Chooses between two readings by the roster, or else by the rest of the download.
class ReadingChooser {
 public:
  ReadingChooser(const std::vector<std::vector<CanvasReading>>& all, const RosterWords& roster)
      : roster_(roster) {
    std::vector<double> users;
    std::vector<double> attachments;
    for (const std::vector<CanvasReading>& readings : all) {
      const CanvasReading& first = readings[0];
      if (readings.size() > 1) {
        numbers_after_[first.claim.origin.name].insert(first.claim.id);
      } else if (first.user > 0 && first.attachment > 0) {
        users.push_back(first.user);
        attachments.push_back(first.attachment);
      }
    }
    usual_user_ = median(users);
    usual_attachment_ = median(attachments);
  }

  const Claim& choose(const std::vector<CanvasReading>& readings) const {
    return readings[readings.size() > 1 && is_second(readings[0], readings[1]) ? 1 : 0].claim;
  }

 private:
  static double median(std::vector<double>& numbers) {
    std::ranges::sort(numbers);
    return numbers.empty() ? 0 : numbers[numbers.size() / 2];
  }

  // The users of a class have numbers of much the same size, and so have its attachments.
  double oddness(const CanvasReading& reading) const {
    const double of_attachment =
        reading.attachment > 0 ? std::abs(std::log(reading.attachment / usual_attachment_)) : 0;
    return std::abs(std::log(reading.user / usual_user_)) + of_attachment;
  }

  bool is_second(const CanvasReading& first, const CanvasReading& second) const {
    if (roster_.has_group(second.claim.origin.name) && roster_.has_id(second.claim.id)) return true;
    if (roster_.has_id(first.claim.id) != roster_.has_id(second.claim.id)) {
      return roster_.has_id(second.claim.id);
    }
    if (usual_user_ > 0) return oddness(second) < oddness(first);
    return first.user <= most_teams ? second.user > most_teams
                                    : numbers_after_.at(first.claim.origin.name).size() > 2;
  }

  const RosterWords& roster_;
  std::map<std::string, std::set<std::string>> numbers_after_;  // By the name before them.
  double usual_user_ = 0;
  double usual_attachment_ = 0;
};

using ClaimsByOwner = std::map<std::string, std::vector<const Claim*>>;

// The name of a piece of coursework, or one that Canvas would have put in lower case.
bool is_no_canvas_name(const Claim& claim) {
  const std::string& name = claim.origin.name;
  const std::string word = name.substr(0, name.find_first_of("0123456789_-"));
  return name != sim::lower_case(name) ||
         sim::index_of({"assignment", "class", "ex", "exercise", "homework", "hw", "lab", "proj",
                        "project", "section", "task", "week"},
                       word);
}

// Several archives or several scripts, as several students would hand in.
bool are_all_alike(const std::vector<const Claim*>& claims) {
  return std::ranges::all_of(claims, [&](const Claim* claim) {
    const std::string& name = claim->part.name;
    return role_of_file(name) == role_of_file(claims[0]->part.name) && !before_canvas_rename(name);
  });
}

// Canvas has one name for a user, and one file for an attachment.
bool contradict_each_other(const std::vector<const Claim*>& claims) {
  std::set<std::string> starts;
  return std::ranges::any_of(claims, [&](const Claim* claim) {
    const std::string& path = claim->part.path;
    return claim->origin.name != claims[0]->origin.name ||
           !starts.insert(path.substr(0, path.size() - claim->part.name.size())).second;
  });
}

// What speaks against a folder's being Canvas's.
struct CanvasDoubts {
  explicit CanvasDoubts(const ClaimsByOwner& owners) {
    std::set<std::string> names;
    std::map<std::string, std::set<std::string>> owners_of_file;
    for (const auto& [id, claims] : owners) {
      names.insert(claims[0]->origin.name);
      for (const Claim* claim : claims) owners_of_file[claim->part.name].insert(id);
      odd_names += is_no_canvas_name(*claims[0]);
      small_ids += id.size() <= 2;
      contradictions += contradict_each_other(claims);
      if (claims.size() == 1) continue;
      if (++merged == 1) example = claims;
      alike += are_all_alike(claims);
    }
    share_a_name = names.size() * 2 <= owners.size();
    share_a_file_name = std::ranges::any_of(
        owners_of_file, [](const auto& file) { return file.second.size() > 1; });
  }

  // These count owners.
  std::size_t odd_names = 0;
  std::size_t small_ids = 0;
  std::size_t contradictions = 0;
  std::size_t merged = 0;  // Who have several files.
  std::size_t alike = 0;   // Who have several, all of a kind.
  bool share_a_name = false;
  bool share_a_file_name = false;
  std::vector<const Claim*> example;
};

}  // namespace

std::vector<Claim> canvas_claims(const Listing& entries, const RosterWords& roster) {
  std::vector<std::vector<CanvasReading>> all;
  for (const fs::path& entry : entries) {
    std::vector<CanvasReading> readings = canvas_readings(entry);
    if (!readings.empty()) all.push_back(std::move(readings));
  }
  const ReadingChooser chooser(all, roster);
  std::vector<Claim> claims;
  std::map<std::string, std::string> names;
  for (const std::vector<CanvasReading>& readings : all) {
    Claim& claim = claims.emplace_back(chooser.choose(readings));
    const std::string& name = names.emplace(claim.id, claim.origin.name).first->second;
    if (name == claim.origin.name) continue;
    claim.holdups.push_back(
        {Cause::unclear_owner, fmt::format("the files of {} and of {} have one user's number",
                                           sim::excerpt(name), sim::excerpt(claim.origin.name))});
  }
  return claims;
}

// lab_1_2021001_ann.zip and lab_1_2021002_bo.zip fit Canvas's pattern too, as two files of user 1.
bool is_canvas_download(const std::vector<Claim>& claims, std::size_t entries,
                        const RosterWords& roster) {
  const auto only_canvas_makes = [](const Claim& claim) {
    return claim.origin.flagged_late || !claim.is_work || claim.id.starts_with("anon_");
  };
  if (std::ranges::any_of(claims, only_canvas_makes)) return true;
  ClaimsByOwner owners;
  for (const Claim& claim : claims) owners[claim.id].push_back(&claim);
  const CanvasDoubts doubts(owners);
  const auto most = [&](std::size_t count) { return count * 2 > owners.size(); };
  const bool merges_alike = doubts.merged > 0 && doubts.alike == doubts.merged;
  if (doubts.contradictions * 4 > owners.size() || (doubts.share_a_name && merges_alike)) {
    return false;
  }

  const auto users =
      std::ranges::count_if(owners, [&](const auto& owner) { return roster.has_id(owner.first); });
  const auto plain_names = std::ranges::count_if(claims, [&](const Claim& claim) {
    return roster.has_id(fs::path(claim.part.path).stem().string());
  });
  if (users > 0 || plain_names > 0) return users > plain_names;

  if (claims.size() * 2 < entries) return false;
  if (doubts.share_a_name && (most(doubts.odd_names) || most(doubts.small_ids))) return false;
  const bool could_merge_students =
      (doubts.merged > 0 && most(doubts.odd_names)) ||
      (merges_alike && most(doubts.merged) && !doubts.share_a_file_name);
  if (!could_merge_students) return true;
  const auto name_of = [&](int i) {
    return sim::printable(fs::path(doubts.example[i]->part.path).filename().string());
  };
  throw sim::InputError(
      fmt::format("{} and {} could be one student's files from Canvas, or two students' work; say "
                  "which with --from canvas or --from plain",
                  name_of(0), name_of(1)));
}

}  // namespace grading
