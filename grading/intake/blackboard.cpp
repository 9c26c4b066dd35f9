// Blackboard names a file ASSIGNMENT_OWNER_attempt_TIME_FILE, and its receipt ..._TIME.txt. The
// owner is a username or a group's name. Both it and the assignment can have underscores.
#include <algorithm>

#include "grading/intake/downloads.hpp"
#include "grading/intake/name_words.hpp"
#include "grading/intake/written_time.hpp"
#include "io/descriptor.hpp"
#include "sim/core/encoding.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

// It starts "Name: FULL NAME (USERNAME)" or "Name: GROUP", and then "Assignment: TITLE". The
// labels are in any language.
struct Receipt {
  std::string name;
  std::string assignment;
};

Receipt read_receipt(const fs::path& path) {
  if (std::error_code unreadable; !fs::is_regular_file(path, unreadable)) return {};
  const std::string start = sim::as_utf8(io::file_start(path, 1024));
  std::vector<std::string> values;
  for (std::size_t at = 0; values.size() < 2 && at != std::string::npos;) {
    const std::size_t end = start.find_first_of("\r\n", at);
    std::string line = start.substr(at, end - at);
    constexpr std::string_view wide_colon = "\uFF1A";
    if (const auto colon = line.find(wide_colon); colon != std::string::npos) {
      line.replace(colon, wide_colon.size(), ":");
    }
    values.emplace_back(sim::trimmed(line.substr(line.find(':') + 1)));
    at = start.find_first_not_of("\r\n", end);
  }
  values.resize(2);
  return {values[0], values[1]};
}

// `both` is ASSIGNMENT_OWNER. The id is empty if the receipt does not say where the owner starts.
Member owner_by(const Receipt& receipt, const std::string& both) {
  const std::string& name = receipt.name;
  if (!name.empty() && both.ends_with('_' + name)) return {name, name};
  const std::size_t open = name.rfind('(');
  const std::size_t close = name.rfind(')');
  if (open < close && close != std::string::npos) {
    const std::string username = name.substr(open + 1, close - open - 1);
    if (!username.empty() && both.ends_with('_' + username)) {
      return {username, std::string(sim::trimmed(name.substr(0, open)))};
    }
  }
  const bool has_title = !receipt.assignment.empty() && both.starts_with(receipt.assignment + '_');
  return {has_title ? both.substr(receipt.assignment.size() + 1) : ""};
}

// From 2025-03-09-23-59-00.
std::optional<HandInTime> time_of_attempt(std::string text) {
  if (text[10] != '-' || text[13] != '-' || text[16] != '-') return std::nullopt;
  text[10] = ' ';
  text[13] = text[16] = ':';
  return parse_hand_in_time(text);
}

struct BlackboardEntry {
  std::string both;  // ASSIGNMENT_OWNER
  Claim claim;       // With no id, unless the receipt gives it.
};

std::optional<BlackboardEntry> blackboard_entry(const fs::path& entry) {
  constexpr std::size_t time_size = sizeof "2000-01-01-00-00-00" - 1;
  const NameWords words(entry);
  for (std::size_t at = 3; at < words.size(); ++at) {
    const bool is_receipt = at + 1 == words.size();
    if (words[at].size() < time_size || words[at].substr(time_size) != (is_receipt ? ".txt" : "")) {
      continue;
    }
    const std::string time_text = words[at].substr(0, time_size);
    const std::optional<HandInTime> time = time_of_attempt(time_text);
    if (!time) continue;
    const std::string both = words.between(0, at - 1);
    const Member owner = owner_by(
        read_receipt(entry.parent_path() / (words.between(0, at) + '_' + time_text + ".txt")),
        both);
    // The word is translated too, but without it only a receipt shows that this is Blackboard.
    if (words[at - 1] != "attempt" && owner.id.empty()) continue;
    return BlackboardEntry{both,
                           {.id = owner.id,
                            .part = {entry.string(), words.between(at + 1)},
                            .origin = {.name = owner.name, .handed_in = time},
                            .order = time->seconds,
                            .is_work = !is_receipt}};
  }
  return std::nullopt;
}

// Any receipt shows where the assignment ends. Failing that it is what all the names start with,
// less the words that the roster gives to the owners, or that they need: Team_1 is not 1.
std::size_t size_of_assignment(const std::vector<BlackboardEntry>& entries,
                               const RosterWords& roster) {
  std::vector<std::string> starts;
  starts.reserve(entries.size());
  for (const auto& [both, claim] : entries) {
    starts.push_back(both.substr(0, both.size() - claim.id.size()));
  }
  const std::string shared = shared_words(starts);
  if (std::ranges::any_of(entries, [](const auto& entry) { return !entry.claim.id.empty(); })) {
    return shared.size();
  }
  std::size_t shorter = 0;
  for (std::size_t cut = shared.find('_') + 1; cut != 0; cut = shared.find('_', cut) + 1) {
    const auto is_known = [&](const std::string& both) {
      return roster.has_id(both.substr(cut)) || roster.has_group(both.substr(cut));
    };
    if (std::ranges::any_of(starts, is_known)) return cut;
    if (cut < shared.size()) shorter = cut;
  }
  const auto is_a_label = [&](const std::string& both) {
    const std::string rest = both.substr(shared.size());
    return rest.size() == 1 || (rest.size() == 2 && sim::parse_unsigned(rest));
  };
  return shorter > 0 && std::ranges::all_of(starts, is_a_label) ? shorter : shared.size();
}

}  // namespace

std::vector<Claim> blackboard_claims(const Listing& entries, const RosterWords& roster) {
  std::vector<BlackboardEntry> found;
  for (const fs::path& entry : entries) {
    if (auto one = blackboard_entry(entry)) found.push_back(std::move(*one));
  }
  const std::size_t assignment = size_of_assignment(found, roster);
  std::vector<Claim> claims;
  for (auto& [both, claim] : found) {
    if (claim.id.empty()) claim.id = both.substr(assignment);
    claims.push_back(std::move(claim));
  }
  return claims;
}

}  // namespace grading
