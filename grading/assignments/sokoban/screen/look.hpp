#pragma once

#include "grading/assignments/sokoban/vocabulary.hpp"
#include "grading/checks/recorded_subject.hpp"

namespace grading::sokoban {

// What a person would say is on the screen. One sample can catch a frame half drawn, so this
// waits until the picture rests; if it never does, it blends a moment's samples so that flicker
// and passing specks drop out.
Screen look(RecordedSubject& recorded);

// The pixels in which two pictures of one size differ.
std::vector<Point> changed_pixels(const sim::Picture& before, const sim::Picture& after);

// Whether two pictures are one screen, perhaps with another cursor or number on it.
bool same_scene(const sim::Picture& left, const sim::Picture& right);

// One flat colour.
bool is_blank(const sim::Picture& picture);

// The pixels that have been seen to change with no key pressed.
class Motion {
 public:
  void add(const sim::Picture& before, const sim::Picture& after);
  // Lets the time pass, and adds all that changes meanwhile.
  void watch(RecordedSubject& recorded, int ms);

  bool covers(Point pixel) const;
  bool none() const { return moving_.empty(); }
  // Like a starfield, and unlike a cursor that blinks.
  bool is_everywhere() const;

  // The pixels that differ for some other reason.
  std::vector<Point> changes(const sim::Picture& before, const sim::Picture& after) const;

  // Whether something moves, and most of what stood still is left as it was. A new scene wipes
  // that, while an echo of a key only adds to it.
  bool keeps_backdrop(const sim::Picture& before, const sim::Picture& after) const;

 private:
  int width_ = 0;
  std::vector<bool> moving_;
};

}  // namespace grading::sokoban
