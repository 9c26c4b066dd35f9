#pragma once

#include <optional>
#include <set>
#include <string>

#include "grading/assignments/typing/reader/lives.hpp"
#include "grading/assignments/typing/reader/sky.hpp"
#include "grading/reading/controls.hpp"
#include "grading/reading/way_in.hpp"

namespace grading::typing {

// What has been found out about one student's game by trying it.
struct Survey {
  reading::Words words;
  reading::Way way_in;  // Up to the Start button, which is left to the scenarios.
  std::optional<reading::Control> start;
  Sky sky;  // To begin each run with.
  bool words_fall = false;
  std::optional<Gauge> lives;
  bool shows_no_lives = false;  // Nothing but the word changes when one lands.
  std::set<std::string> usual_notices;
  std::string obstacle;  // Why nothing that is read can be relied on, if that is so.
};

// The one in which words are typed; null if there is none.
const scene::Node* text_box_on(const scene::Scene& scene);
// Whether a window lies over the game that takes no words.
bool is_interrupted(const scene::Scene& scene);

Survey survey_of(const scene::Launch& launch, reading::Words words, const sim::Fields& hints);

}  // namespace grading::typing
