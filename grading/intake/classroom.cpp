#include "grading/intake/classroom.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "grading/intake/class_list.hpp"
#include "grading/intake/identity.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

// As in a repository's name: "Team 1" is team-1.
std::string slug_of(std::string_view name) {
  std::string slug;
  for (const char letter : sim::lower_case(name)) {
    const bool is_kept = std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
    if (is_kept || (!slug.empty() && slug.back() != '-')) slug += is_kept ? letter : '-';
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug;
}

}  // namespace

std::map<std::string, std::string> classroom_owners(const Sheet& roster,
                                                    const std::vector<Submission>& submissions) {
  const auto usernames = column_named(roster.header(), {"githubusername"});
  if (!usernames) return {};
  const std::optional<std::size_t> teams = group_column(roster);
  std::map<std::string, std::map<std::string, std::string>> spellings_by_slug;
  for (const Sheet::Row& row : roster.rows()) {
    for (const std::string_view owner : {row[*usernames], teams ? row[*teams] : ""}) {
      if (!owner.empty()) spellings_by_slug[slug_of(owner)].emplace(id_key(owner), owner);
    }
  }
  // Both parts can hold a -, so the assignment is the start that gives the most clones an owner.
  std::map<std::string, std::map<std::string, std::string>> owners_by_start;
  for (const Submission& submission : submissions) {
    const std::string name = sim::lower_case(submission.id);
    for (std::size_t start = 0; start < name.size(); ++start) {
      if (start > 0 && name[start - 1] != '-') continue;
      const auto owner = spellings_by_slug.find(name.substr(start));
      if (owner == spellings_by_slug.end() || owner->second.size() > 1) continue;
      owners_by_start[name.substr(0, start)][submission.id] = owner->second.begin()->second;
    }
  }
  if (owners_by_start.empty()) return {};
  const auto owned = [](const auto& entry) { return entry.second.size(); };
  return std::ranges::max_element(owners_by_start, {}, owned)->second;
}

}  // namespace grading
