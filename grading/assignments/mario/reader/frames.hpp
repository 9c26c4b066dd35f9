#pragma once

#include <map>
#include <string>

#include "grading/checks/play.hpp"

namespace grading::mario {

// Which sprites of no known kind are frames of one animation.
class Frames {
 public:
  // What keeps its size and shows another sprite has turned or taken a step. A brick may have been
  // used up, so it counts only once it has changed back.
  void watch(const Recording& run);

  // The same name for all the frames of the thing's animation; empty if its kind is known.
  std::string name_of(const sim::Entity& thing) const;
  // Gives every frame the kind of its animation.
  void share(std::map<std::string, std::string>& kinds) const;

 private:
  std::string first_of(std::string name) const;
  void join(const std::string& earlier, const std::string& later);

  std::map<std::string, std::string> earlier_;
};

}  // namespace grading::mario
