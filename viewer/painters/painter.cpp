#include "viewer/painters/painter.hpp"

#include "viewer/painters/plain.hpp"

namespace viewer {

Painter& painter_of(std::string_view game) {
#define PAINTER(name) \
  if (game == #name) return name::paint;
#include "viewer/painters/painters.def"
#undef PAINTER
  return paint_plain;
}

}  // namespace viewer
