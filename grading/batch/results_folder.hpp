#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/gradebook/gradebook.hpp"
#include "grading/intake/results_files.hpp"

namespace grading {

// What `grade` and `check` leave behind: gradebook.db, results.json, grades.csv and replays/.
class ResultsFolder {
 public:
  // Throws InputError, having changed nothing, if the folder holds anything else by those names,
  // such as another assignment's results.
  ResultsFolder(std::string path, const std::string& assignment, const std::string& game);
  ResultsFolder(const ResultsFolder&) = delete;
  ResultsFolder& operator=(const ResultsFolder&) = delete;

  const std::string& path() const { return path_; }
  Gradebook& gradebook() { return gradebook_; }

  // Keeps other batches out for as long as this lasts, or throws InputError. Marking goes on.
  void claim();

  // Call it first, with every id, to keep Ann's replays from ann's where file names ignore case.
  void expect(const std::vector<std::string>& ids);

  // Whether its replay, if it has one, is where it belongs.
  bool has_replay(const Record& record, const Judgement& judgement) const;
  // None if the file is gone, or is another replay.
  std::optional<std::string> replay_of(const Judgement& judgement) const;

  // Any number of threads may call these four at once.
  std::string keep_replay(const std::string& id, std::string_view check, std::string_view bytes);
  // For a check whose replay is the same as the one that was kept for `other_check`.
  std::string keep_replay_of(const std::string& id, std::string_view check,
                             std::string_view other_check);
  std::string evidence(const std::string& id);
  SubmissionResult store(const Record& record, const Outline& outline,
                         const std::optional<std::string>& evidence);

  void remove(const std::string& id);

 private:
  std::string replay_folder(const std::string& id) const;
  std::string replay_name(const std::string& id, std::string_view check) const;
  void remove_replays(const std::string& id, const std::vector<Judgement>& except) const;

  std::string path_;
  Gradebook gradebook_;
  std::mutex gradebook_mutex_;
  std::map<std::string, std::vector<std::string>> ids_by_lower_case_;
  io::Descriptor claim_;
};

}  // namespace grading
