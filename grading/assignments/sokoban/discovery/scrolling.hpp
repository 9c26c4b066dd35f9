#pragma once

#include "grading/assignments/sokoban/discovery/controls.hpp"

namespace grading::sokoban {

// Walks towards the ends of the level, if the LCD has too few cells for the handout's board. If
// the view follows, `controls` get a panorama, and from then on their cells are its cells.
// `scrolls` are those that have been seen already.
void watch_for_scrolling(const RecordedSubject& play, std::vector<Scroll> scrolls,
                         Controls& controls);

}  // namespace grading::sokoban
