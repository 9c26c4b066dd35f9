#pragma once

#include <unordered_map>

#include "grading/scene/scene.hpp"

namespace grading::wpf {

// Gives nodes ids that follow from the run's scenes alone. The probe's own depend on which of
// those it was asked for, so they differ in a run that has been played again.
class Identities {
 public:
  // The probe has shown as `raw` what the run knows as `known`.
  void align(const scene::Scene& raw, const scene::Scene& known);

  // The next scene, with the run's ids. New ones count up from `last_id`.
  scene::Scene follow(const scene::Scene& raw, const scene::Scene& before, int& last_id);

 private:
  std::unordered_map<int, int> by_probes_;
};

}  // namespace grading::wpf
