#pragma once

#include <optional>
#include <set>
#include <string>

#include "grading/assignments/wheel/reader/disc.hpp"
#include "grading/reading/controls.hpp"
#include "grading/reading/figures.hpp"
#include "grading/reading/way_in.hpp"

namespace grading::wheel {

// What has been found out about one student's game by trying it.
struct Survey {
  reading::Words words;
  reading::Way way_in;
  int pane = 0;              // The game's own; any in front of it is a dialog.
  std::optional<Disc> disc;  // Nothing if no button set anything going.
  int still_ms = 900;        // For this long a wheel has to stand, to be at rest.
  std::optional<reading::Control> spin;
  std::optional<reading::Control> stop;
  std::optional<reading::Readout> purse;
  std::string purse_doubt;
  std::set<std::string> usual_notices;
  std::string obstacle;  // Why nothing that is read can be relied on, if that is so.

  // "spin", "stop", "restart" or "leave"; empty if its words do not say. Start is "spin".
  std::string_view purpose_of(const reading::Control& control) const;
  std::optional<std::int64_t> money_on(const scene::Scene& scene) const;
};

Survey survey_of(const scene::Launch& launch, reading::Words words, const sim::Fields& hints);

}  // namespace grading::wheel
