#include "grading/intake/downloads.hpp"

#include <algorithm>

#include "grading/intake/class_list.hpp"
#include "grading/intake/contents.hpp"
#include "grading/intake/identity.hpp"
#include "grading/intake/name_words.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

// NAME_ID_assignsubmission_PLUGIN[_][FILE]. The team of those who are in none has no id.
std::optional<Claim> moodle_claim(const fs::path& entry) {
  const NameWords words(entry);
  for (std::size_t mark = 1; mark + 1 < words.size(); ++mark) {
    if (words[mark] != "assignsubmission") continue;
    const bool has_id = mark > 1 && words.number(mark - 1);
    const std::string name = words.between(0, mark - has_id);
    return Claim{.id = has_id ? words[mark - 1] : name,
                 .part = {entry.string(), words.between(mark + 2)},
                 .origin = {.name = name},
                 .is_work = words[mark + 1] == "file"};
  }
  return std::nullopt;
}

std::vector<Claim> moodle_claims(const Listing& entries) {
  std::vector<Claim> claims;
  for (const fs::path& entry : entries) {
    if (std::optional<Claim> claim = moodle_claim(entry)) claims.push_back(std::move(*claim));
  }
  return claims;
}

}  // namespace

RosterWords::RosterWords(const Sheet& roster) {
  const std::vector<IdColumn> columns = id_columns(roster, false);
  const std::optional<std::size_t> groups = group_column(roster);
  for (const Sheet::Row& row : roster.rows()) {
    for (const IdColumn& column : columns) ids_.insert(id_key(column.id_in(row)));
    if (groups) groups_.insert(folded(row[*groups]));
  }
  ids_.erase("");
  groups_.erase("");
}

bool RosterWords::has_id(std::string_view text) const {
  return ids_.contains(id_key(text));
}

bool RosterWords::has_group(std::string_view text) const {
  return groups_.contains(folded(text));
}

std::string shared_words(const std::vector<std::string>& names) {
  if (names.empty()) return {};
  std::string shared = names[0];
  for (const std::string& name : names) {
    shared.erase(std::ranges::mismatch(shared, name).in1, shared.end());
  }
  return shared.substr(0, shared.rfind('_') + 1);
}

std::vector<Claim> claims_of(std::string_view lms, const Listing& entries,
                             const RosterWords& roster) {
  std::vector<Claim> claims;
  if (lms == "autolab") claims = autolab_claims(entries, roster);
  if (lms == "blackboard") claims = blackboard_claims(entries, roster);
  if (lms == "canvas") claims = canvas_claims(entries, roster);
  if (lms == "gradescope") claims = gradescope_claims(entries);
  if (lms == "moodle") claims = moodle_claims(entries);
  std::erase_if(claims, [](const Claim& claim) { return claim.id.empty(); });
  for (Claim& claim : claims) {
    claim.origin.lms = lms;
    std::string& name = claim.part.name;
    const bool is_nameless = name.find_first_not_of('.') == std::string::npos;
    if (is_nameless) name = is_folder_on_disk(claim.part.path) ? "" : "file";
  }
  return claims;
}

std::optional<std::string_view> recognise_lms(const Listing& entries, const RosterWords& roster) {
  std::optional<std::string_view> best;
  std::size_t most = 0;
  for (const std::string_view lms : lms_names) {
    const std::vector<Claim> claims = claims_of(lms, entries, roster);
    if (claims.size() <= most || claims.size() * 3 < entries.size()) continue;
    if (lms == "canvas" && !is_canvas_download(claims, entries.size(), roster)) continue;
    best = lms;
    most = claims.size();
  }
  return best;
}

}  // namespace grading
