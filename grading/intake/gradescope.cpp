#include <fmt/core.h>
#include <yaml.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <memory>
#include <set>

#include "grading/intake/causes.hpp"
#include "grading/intake/contents.hpp"
#include "grading/intake/downloads.hpp"
#include "grading/intake/first_few.hpp"
#include "grading/intake/written_time.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

// It holds the autograder's output for every attempt.
constexpr std::size_t largest_index = std::size_t{1} << 30;
constexpr std::size_t longest_value = 16 << 20;
constexpr std::size_t deepest = 64;
// Of the names, ids and times, and of whatever an alias may stand for.
constexpr std::size_t longest_kept_value = 1024;
constexpr std::size_t most_kept_bytes = 128 << 20;
constexpr std::size_t bytes_to_keep_anything = 128;

struct MetadataRecord {
  std::vector<std::map<std::string, std::string>> submitters;
  std::string created_at;
  int earlier_attempts = 0;
};

std::ifstream open_index(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);  // Fails for all but a plain file.
  std::ifstream file;
  if (!error) file.open(path, std::ios::binary);
  if (!file.is_open()) throw sim::InputError(path.string() + ": cannot read it as a file");
  if (size > largest_index) {
    throw sim::InputError(
        fmt::format("{}: too large; the limit is {} MiB", path.string(), largest_index >> 20));
  }
  return file;
}

// Reads the index as a stream, which takes no memory for the parts that are of no use:
//
//   submission_123:
//     :submitters:
//     - {":name": ..., ":sid": ..., ":email": ...}
//     :created_at: 2025-03-01 23:59:12.000000000 -08:00
//     :history: [...]
class IndexReader {
 public:
  explicit IndexReader(const fs::path& path)
      : name_(path.filename().string()), file_(open_index(path)) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_input(&parser_, feed, this);
  }
  IndexReader(const IndexReader&) = delete;
  IndexReader& operator=(const IndexReader&) = delete;
  ~IndexReader() { yaml_parser_delete(&parser_); }

  std::map<std::string, MetadataRecord> read() && {
    for (;;) {
      yaml_event_t event;
      bytes_since_event_ = 0;
      if (!yaml_parser_parse(&parser_, &event)) {
        if (bytes_since_event_ > longest_value) {
          refuse(fmt::format("a value is longer than {} MiB", longest_value >> 20));
        }
        throw sim::InputError(name_, static_cast<int>(parser_.problem_mark.line) + 1,
                              parser_.problem ? parser_.problem : "cannot be read");
      }
      const std::unique_ptr<yaml_event_t, decltype(&yaml_event_delete)> owner(&event,
                                                                              yaml_event_delete);
      if (event.type == YAML_STREAM_END_EVENT) return std::move(records_);
      take(event);
    }
  }

 private:
  struct Level {
    bool is_mapping = false;
    bool has_key = false;
    std::string key;
  };

  static int feed(void* reader, unsigned char* buffer, std::size_t size, std::size_t* count) {
    IndexReader& self = *static_cast<IndexReader*>(reader);
    self.file_.read(reinterpret_cast<char*>(buffer), static_cast<std::streamsize>(size));
    *count = self.file_.gcount();
    self.bytes_since_event_ += *count;
    return !self.file_.bad() && self.bytes_since_event_ <= longest_value ? 1 : 0;
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    throw sim::InputError(name_, static_cast<int>(parser_.mark.line) + 1, cause);
  }

  void keep(std::size_t bytes) {
    kept_bytes_ += bytes + bytes_to_keep_anything;
    if (kept_bytes_ > most_kept_bytes) {
      refuse(fmt::format("its names, ids and times take more than {} MiB", most_kept_bytes >> 20));
    }
  }

  void take(const yaml_event_t& event) {
    if (event.type == YAML_MAPPING_START_EVENT || event.type == YAML_SEQUENCE_START_EVENT) {
      if (levels_.size() == deepest) refuse(fmt::format("nested more than {} deep", deepest));
      if (is_in("submitters", 3)) record().submitters.emplace_back();
      if (is_in("history", 3)) ++record().earlier_attempts;
      levels_.push_back({.is_mapping = event.type == YAML_MAPPING_START_EVENT});
    } else if (event.type == YAML_MAPPING_END_EVENT || event.type == YAML_SEQUENCE_END_EVENT) {
      levels_.pop_back();
      if (!levels_.empty()) levels_.back().has_key = false;
    } else if (event.type == YAML_ALIAS_EVENT) {
      const auto anchor = anchors_.find(text_of(event.data.alias.anchor));
      take_scalar(anchor != anchors_.end() ? anchor->second : "");
    } else if (event.type == YAML_SCALAR_EVENT) {
      const auto& scalar = event.data.scalar;
      const bool is_base64 = text_of(scalar.tag).ends_with("binary");
      const std::string text =
          is_base64 || scalar.length > longest_kept_value ? "" : text_of(scalar.value);
      if (scalar.anchor) {
        keep(text_of(scalar.anchor).size() + text.size());
        anchors_[text_of(scalar.anchor)] = text;
      }
      take_scalar(text);
    }
  }

  void take_scalar(const std::string& text) {
    if (levels_.empty() || !levels_.back().is_mapping) return;
    Level& level = levels_.back();
    level.has_key = !level.has_key;
    if (level.has_key) {
      level.key = text.substr(text.starts_with(':'));  // Ruby's symbols.
    } else if (is_in("created_at", 2)) {
      record(text.size()).created_at = text;
    } else if (is_in("submitters", 4) && !record().submitters.empty()) {
      record(level.key.size() + text.size()).submitters.back()[level.key] = text;
    }
  }

  bool is_in(std::string_view field, std::size_t depth) const {
    return levels_.size() == depth && levels_[1].key == field;
  }

  MetadataRecord& record(std::size_t more_bytes = 0) {
    keep(levels_[0].key.size() + more_bytes);
    return records_[levels_[0].key];
  }

  static std::string text_of(const yaml_char_t* text) {
    return text ? reinterpret_cast<const char*>(text) : "";
  }

  std::string name_;
  std::ifstream file_;
  std::size_t bytes_since_event_ = 0;
  std::size_t kept_bytes_ = 0;
  yaml_parser_t parser_{};
  std::vector<Level> levels_;
  std::map<std::string, std::string> anchors_;
  std::map<std::string, MetadataRecord> records_;
};

// A student can be in two submissions, as when a group was formed after they had handed in alone,
// and two students can have been given one id. Neither is a second attempt: each submission keeps
// an id of its own. `people` has the emails and ids of each claim's submitters.
void keep_groups_apart(std::vector<Claim>& claims,
                       const std::vector<std::set<std::string>>& people) {
  std::map<std::string, std::set<std::set<std::string>>> groups_with;
  std::map<std::string, std::set<std::string>> owners;
  std::vector<std::size_t> smallest_first;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    for (const Member& member : claims[i].origin.members) groups_with[member.id].insert(people[i]);
    smallest_first.push_back(i);
  }
  std::ranges::stable_sort(smallest_first, {}, [&](std::size_t i) { return people[i].size(); });
  for (const std::size_t i : smallest_first) {
    Claim& claim = claims[i];
    std::vector<Member>& members = claim.origin.members;
    std::vector<std::string> shared;
    for (const Member& member : members) {
      if (groups_with[member.id].size() > 1) shared.push_back(member.id);
    }
    if (!shared.empty()) {
      claim.holdups.push_back(
          {Cause::unclear_owner, "another submission also names " + first_few(shared, 3)});
    }
    claim.id = std::ranges::min(members, {}, &Member::id).id;
    while (owners.emplace(claim.id, people[i]).first->second != people[i]) claim.id += '~';
    if (members.size() == 1 && members[0].id == claim.id) members.clear();
  }
}

}  // namespace

std::vector<Claim> gradescope_claims(const Listing& entries) {
  const auto index = std::ranges::find(entries, fs::path(gradescope_index), &fs::path::filename);
  if (index == entries.end()) return {};
  std::map<std::string, MetadataRecord> records = IndexReader(*index).read();
  std::vector<Claim> claims;
  std::vector<std::set<std::string>> people;
  std::map<std::string, fs::path> by_name;
  for (const fs::path& entry : entries) by_name[entry.filename().string()] = entry;
  for (auto& [name, record] : records) {
    Origin origin{.attempt = record.earlier_attempts + 1,
                  .attempts = record.earlier_attempts + 1,
                  .handed_in = parse_hand_in_time(record.created_at)};
    std::set<std::string> submitters;
    std::vector<Holdup> holdups;
    for (auto& submitter : record.submitters) {
      const std::string& id = submitter["sid"].empty() ? submitter["email"] : submitter["sid"];
      if (id.empty()) {
        holdups.push_back({Cause::unclear_owner,
                           sim::excerpt(submitter["name"]) + " is a member with no id or email"});
      } else {
        origin.members.push_back({id, submitter["name"]});
        submitters.insert(id + ' ' + submitter["email"]);
      }
      origin.name += (origin.name.empty() ? "" : ", ") + submitter["name"];
    }
    if (origin.members.empty()) continue;
    Claim claim{.part = {index->string(), ""},
                .origin = origin,
                .order = origin.handed_in.value_or(HandInTime{}).seconds,
                .is_work = by_name.contains(name),
                .holdups = holdups};
    if (claim.is_work) {
      claim.part = {by_name[name].string(), is_folder_on_disk(by_name[name]) ? "" : name};
    } else {  // Or else a roster would show its students as having handed in nothing.
      claim.holdups.push_back(
          {Cause::file_left_out,
           sim::excerpt(name) + " is in Gradescope's index, and not in the download"});
    }
    claims.push_back(std::move(claim));
    people.push_back(std::move(submitters));
  }
  keep_groups_apart(claims, people);
  return claims;
}

}  // namespace grading
