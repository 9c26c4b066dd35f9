#pragma once

#include <memory>
#include <vector>

#include "grading/screen/font.hpp"
#include "grading/screen/picture_reader.hpp"
#include "grading/screen/screen.hpp"
#include "grading/subjects/subject.hpp"

namespace grading::screen {

using Fonts = std::shared_ptr<const std::vector<Font>>;

// Those that the rubric names, which may be null, and then those that are found in the image.
Fonts fonts_for(std::string_view firmware, const Fonts& named);

// How one program's screen is read. It makes a Screen of a window, a terminal, an LCD or a
// program's own report, so that no check has to know which it has.
struct Optics {
  const sim::GameInfo* game = nullptr;
  Fonts fonts;  // For firmware.
  PictureReader reader;

  // `now` is the subject's present observation, and `held` are the keys that are down.
  Screen read(const Subject& subject, const sim::Observation& now, sim::KeySet held) const;
};

// The `click` of an input that lands on the thing.
sim::Point aim_at(const Subject& subject, const Thing& thing);
// Of the subject's present screen. Null if it has no pixels.
std::shared_ptr<const sim::Picture> picture_of(const Subject& subject, const Screen& screen);
// The observation with all that was read from it, for a person.
sim::Observation annotated(const Subject& subject, sim::Observation now, const Screen& screen);

}  // namespace grading::screen
