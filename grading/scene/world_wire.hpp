#pragma once

#include <functional>
#include <string>

#include "grading/scene/world.hpp"

// A world as a probe sends it: as changes from the one before. Columns are split by tabs.
//
//   s LEVEL LOADS SKY FIELD_OF_VIEW LIGHT UNSHOWN_CHANGES ERROR
//   b ID PARENT TRAITS SHAPE COLOUR POSITION(3) SCALE(3) ROTATION(4) MIDDLE(3) EXTENT(3)
//       NAME TAG DOUBT                            a body that is new or has changed
//   x ID                                          one that has gone
//   v NAME VALUE                                  a variable, once in each level
//   f                                             there are too many bodies to send
//   end
namespace grading::scene {

// Throws Fault for text that is malformed or past the limits.
World read_world(const World& before, const std::function<std::string()>& next_line);

}  // namespace grading::scene
