#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/gathering.hpp"
#include "grading/intake/sheet.hpp"
#include "grading/intake/submission.hpp"

// How each LMS names the files of its bulk download. docs/tas/lms.md has the patterns.
namespace grading {

// Those whose names are hardest to mistake come first.
constexpr std::array<std::string_view, 5> lms_names{"gradescope", "moodle", "blackboard", "autolab",
                                                    "canvas"};

// What one file or folder of a download says about itself.
struct Claim {
  std::string id;  // Its owner's.
  Part part;
  Origin origin;
  std::int64_t order = 0;  // The same for all the files of an attempt, and higher for a later one.
  bool is_work = true;     // Not a receipt, a text entry or a link.
  std::vector<Holdup> holdups;
};

using Listing = std::vector<std::filesystem::path>;

// What a roster calls its students and groups. It decides where a name can be read in two ways.
class RosterWords {
 public:
  RosterWords() = default;
  explicit RosterWords(const Sheet& roster);

  bool has_id(std::string_view text) const;
  bool has_group(std::string_view text) const;

 private:
  std::set<std::string> ids_;
  std::set<std::string> groups_;
};

// The claims of those entries that the LMS could have made. Throws InputError if its index of them
// cannot be read.
std::vector<Claim> claims_of(std::string_view lms, const Listing& entries,
                             const RosterWords& roster = {});

// The one that could have made the most of the entries, if that is a fair share of them. Throws
// InputError where a wrong guess would take several students for one.
std::optional<std::string_view> recognise_lms(const Listing& entries,
                                              const RosterWords& roster = {});

std::vector<Claim> autolab_claims(const Listing& entries, const RosterWords& roster);
std::vector<Claim> blackboard_claims(const Listing& entries, const RosterWords& roster);
std::vector<Claim> canvas_claims(const Listing& entries, const RosterWords& roster);
bool is_canvas_download(const std::vector<Claim>& claims, std::size_t entries,
                        const RosterWords& roster);

constexpr std::string_view gradescope_index = "submission_metadata.yml";
std::vector<Claim> gradescope_claims(const Listing& entries);

// The start that all the names have, up to and with its last underscore.
std::string shared_words(const std::vector<std::string>& names);

}  // namespace grading
