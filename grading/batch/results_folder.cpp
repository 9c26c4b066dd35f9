#include "grading/batch/results_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "io/files.hpp"
#include "replays/limits.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

std::string prepared(const fs::path& folder) {
  make_folder(folder);
  const fs::path gradebook = folder / gradebook_name;
  for (const std::string_view name : {json_name, csv_name}) {
    if (fs::exists(folder / name) && !fs::exists(gradebook)) {
      throw sim::InputError(fmt::format(
          "{}: would be overwritten, and has no gradebook.db beside it; move it or use -o",
          (folder / name).string()));
    }
  }
  return folder.string();
}

}  // namespace

ResultsFolder::ResultsFolder(std::string path, const std::string& assignment,
                             const std::string& game)
    : path_(std::move(path)), gradebook_(prepared(path_), assignment, game) {}

void ResultsFolder::claim() {
  claim_ = claim_results(path_);
}

void ResultsFolder::expect(const std::vector<std::string>& ids) {
  for (const std::string& id : ids) ids_by_lower_case_[sim::lower_case(id)].push_back(id);
}

std::string ResultsFolder::replay_folder(const std::string& id) const {
  const auto alike = ids_by_lower_case_.find(sim::lower_case(id));
  const bool clashes = alike != ids_by_lower_case_.end() && alike->second.size() > 1 &&
                       id != std::ranges::max(alike->second);
  return "replays/" + (clashes ? with_hash(file_name_of(id), id) : file_name_of(id));
}

std::string ResultsFolder::replay_name(const std::string& id, std::string_view check) const {
  return fmt::format("{}/{}.replay", replay_folder(id), check);
}

std::optional<std::string> ResultsFolder::replay_of(const Judgement& judgement) const {
  const fs::path file = fs::path(path_) / judgement.result.replay.value_or("");
  if (!fs::is_regular_file(file)) return std::nullopt;
  std::string bytes = io::read_file(file, replays::limits::file_bytes);
  if (sim::hash_text(sim::hash_bytes(bytes)) != judgement.replay_hash) return std::nullopt;
  return bytes;
}

bool ResultsFolder::has_replay(const Record& record, const Judgement& judgement) const {
  const std::optional<std::string>& name = judgement.result.replay;
  if (!name) return true;
  if (*name != replay_name(record.id, judgement.result.id)) return false;
  // Only a regrade that did not end can have put another replay in its place.
  return record.outdated ? replay_of(judgement).has_value() : io::file_exists(path_ + '/' + *name);
}

std::string ResultsFolder::keep_replay(const std::string& id, std::string_view check,
                                       std::string_view bytes) {
  std::string name = replay_name(id, check);
  make_folder(fs::path(path_) / replay_folder(id));
  io::write_file_atomically((fs::path(path_) / name).string(), bytes);
  return name;
}

std::string ResultsFolder::keep_replay_of(const std::string& id, std::string_view check,
                                          std::string_view other_check) {
  std::string name = replay_name(id, check);
  share_replay(fs::path(path_) / replay_name(id, other_check), fs::path(path_) / name);
  return name;
}

std::string ResultsFolder::evidence(const std::string& id) {
  const std::scoped_lock lock(gradebook_mutex_);
  return gradebook_.evidence(id);
}

// In both, the files go first: were they left by a kill, nothing would know to come back for them.
SubmissionResult ResultsFolder::store(const Record& record, const Outline& outline,
                                      const std::optional<std::string>& evidence) {
  remove_replays(record.id, record.judgements);
  const std::scoped_lock lock(gradebook_mutex_);
  return gradebook_.store(record, outline, evidence);
}

void ResultsFolder::remove(const std::string& id) {
  remove_replays(id, {});
  gradebook_.remove(id);
}

void ResultsFolder::remove_replays(const std::string& id,
                                   const std::vector<Judgement>& except) const {
  std::error_code missing_or_in_use;
  // A look-alike that has since left the class may have given it the second name.
  for (const std::string& name :
       {replay_folder(id), "replays/" + with_hash(file_name_of(id), id)}) {
    const fs::path folder = fs::path(path_) / name;
    for (const fs::path& file : fs::directory_iterator(folder, missing_or_in_use)) {
      const std::string path = fmt::format("{}/{}", name, file.filename().string());
      const auto names_it = [&](const Judgement& kept) { return kept.result.replay == path; };
      if (file.extension() == ".replay" && std::ranges::none_of(except, names_it)) fs::remove(file);
    }
    io::remove_abandoned_files(folder);
    if (!fs::is_symlink(folder)) fs::remove(folder, missing_or_in_use);
  }
}

}  // namespace grading
