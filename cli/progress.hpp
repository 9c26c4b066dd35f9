#pragma once

#include <chrono>
#include <string>

#include "cli/command.hpp"
#include "grading/batch/batch.hpp"

namespace cli {

// How a batch is going: a bar on a terminal, and anywhere else a line for each submission, or for
// each tenth of a large class.
class Progress final : public grading::Listener {
 public:
  Progress();
  ~Progress() override { erase_bar(); }

  void started(std::size_t total) override;
  void graded(const grading::SubmissionResult& result) override;
  void finished(const grading::BatchCounts& tally) override;

  // Prints the results as --json and --table ask, what changed in them, and what to do next.
  Exit conclude(const grading::Results& results, const std::string& folder,
                const Arguments& arguments) const;

 private:
  std::vector<grading::Change> changes_to_show(bool is_in_full) const;
  std::string time_to_go() const;
  void draw_bar() const;
  void erase_bar() const;

  bool has_bar_;
  std::chrono::steady_clock::time_point start_;
  std::size_t done_ = 0;
  std::size_t total_ = 0;
  grading::BatchCounts tally_;
};

}  // namespace cli
