#pragma once

namespace grading {

// What a verdict rests on. The gradebook stores these numbers.
enum class Grounds {
  own_work = 0,  // What the student wrote, as Playgrade read or played it.
  // A `review` of source, where only a firmware image was handed in. Even as a veto it holds
  // nothing up, unless others in the class handed in source.
  bare_image = 1,
  shipped_image = 2,  // An image that came with source that could not be built.
  self_reported = 3,  // A trace that the student recorded.
};

}  // namespace grading
