#pragma once

#include <optional>

#include "grading/checks/hand_in.hpp"
#include "grading/checks/hints.hpp"
#include "grading/checks/routes.hpp"

namespace grading {

// One submission while it is examined. Its files are read when they are first needed.
class StudentWork {
 public:
  // Throws InputError for a route in the hints that cannot be read.
  StudentWork(const sim::GameInfo& game, Submission handed_in, Hints given);

  const HandIn& hand_in();
  // Those of the hints, and then those that were handed in.
  const std::vector<Route>& routes();

  // For the check `starts`. A later note on the same topic takes the place of an earlier one.
  void note(const std::string& topic, std::string text) {
    start_facts.set("note " + topic, std::move(text));
  }

  const Submission submission;
  const Hints hints;
  sim::Fields start_facts;

 private:
  const sim::GameInfo& game_;
  std::optional<HandIn> hand_in_;
  std::vector<Route> routes_;
  bool has_all_routes_ = false;
};

}  // namespace grading
