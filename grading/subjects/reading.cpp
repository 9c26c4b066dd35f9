#include "grading/subjects/reading.hpp"

#include <algorithm>

namespace grading {

const Doubt* Reading::doubt_about(std::string_view thing) const {
  const auto found = std::ranges::find(doubts, thing, &Doubt::about);
  return found == doubts.end() ? nullptr : &*found;
}

const Doubt* Reading::wide_doubt() const {
  const auto found = std::ranges::find(doubts, false, &Doubt::is_narrow);
  return found == doubts.end() ? nullptr : &*found;
}

sim::Observation Reading::shown() const {
  sim::Observation observation = seen;
  if (const Doubt* doubt = wide_doubt()) observation.fields.set("doubt", doubt->why);
  // The emulated board has these fields of its own.
  if (fault && seen.fields.text("fault").empty()) {
    observation.fields.set("fault", fault->name);
    observation.fields.set("fault_detail", fault->detail);
  }
  return observation;
}

}  // namespace grading
