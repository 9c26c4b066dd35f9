#pragma once

#include <memory>
#include <string>

#include "cli/command.hpp"
#include "grading/checks/routes.hpp"
#include "grading/own/script_writer.hpp"
#include "grading/rubric/rubric.hpp"
#include "grading/sandbox/scratch.hpp"

namespace cli {

// What GAME names beside --submission: an assignment's own rubric, or a file with its [build].
grading::Rubric rubric_to_play_by(const Arguments& arguments);

// `play GAME --submission PATH`: a student's program, built and running in the sandbox.
class SubmissionGame {
 public:
  // Throws InputError if it cannot be played, or if its route could not be kept.
  explicit SubmissionGame(const Arguments& arguments);

  grading::RouteRecorder& route() { return *route_; }
  grading::ScriptWriter& writer() { return *writer_; }
  bool is_for_a_script() const { return !script_file_.empty(); }

  // Writes the route or the script, unless nothing was played, and says what to do with it.
  void keep();

 private:
  grading::Rubric rubric_;
  std::string route_file_;  // Each is empty if it is not wanted.
  std::string script_file_;
  grading::Scratch unpacked_;
  std::unique_ptr<grading::Examiner> examiner_;
  std::unique_ptr<grading::RouteRecorder> route_;
  std::unique_ptr<grading::ScriptWriter> writer_;
};

}  // namespace cli
