// Autolab keeps a hand-in as VERSION_HANDIN, and a download puts the student's email before the
// last two words of that. So run.txt comes as EMAIL_1_run.txt, my_run.txt as 1_EMAIL_my_run.txt,
// and p4_my_run.txt as 1_p4_EMAIL_my_run.txt.
#include "grading/intake/downloads.hpp"
#include "grading/intake/name_words.hpp"

namespace grading {
namespace {

constexpr std::int64_t most_versions = 999;  // A longer number is the start of an address.

// Where the version comes first, the id that this gives still starts with the hand-in's words.
std::optional<Claim> autolab_claim(const std::filesystem::path& entry, bool& has_version_first) {
  const NameWords words(entry);
  for (std::size_t at = 0; at + 2 < words.size(); ++at) {
    if (words[at].find('@') == std::string::npos) continue;
    const std::optional<std::int64_t> first = words.number(0);
    const std::optional<std::int64_t> next = words.number(at + 1);
    has_version_first = first && (!next || *first <= most_versions);
    if (has_version_first) {
      return Claim{words.between(1, at + 1), {entry.string(), words.between(at + 1)}, {}, *first};
    }
    if (next) {
      return Claim{words.between(0, at + 1), {entry.string(), words.between(at + 2)}, {}, *next};
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Claim> autolab_claims(const Listing& entries, const RosterWords& roster) {
  std::vector<Claim> claims;
  std::vector<std::size_t> mixed;
  std::vector<std::string> starts;
  for (const std::filesystem::path& entry : entries) {
    bool has_version_first = false;
    std::optional<Claim> claim = autolab_claim(entry, has_version_first);
    if (!claim) continue;
    if (has_version_first) {
      mixed.push_back(claims.size());
      starts.push_back(claim->id);
    }
    claims.push_back(std::move(*claim));
  }
  // An address can have underscores too, but the hand-in has one name for the whole class.
  const std::string shared = shared_words(starts);
  for (const std::size_t index : mixed) {
    Claim& claim = claims[index];
    std::size_t cut = 0;
    while (cut < shared.size() && !roster.has_id(claim.id.substr(cut))) {
      cut = shared.find('_', cut) + 1;
    }
    claim.part.name.insert(0, claim.id, 0, cut);
    claim.id.erase(0, cut);
  }
  return claims;
}

}  // namespace grading
