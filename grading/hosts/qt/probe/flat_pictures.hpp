#pragma once

#include <QtGui/QImage>
#include <vector>

namespace probe {

struct Patch {
  QRect place;
  QColor colour;
};

// The ground of a picture and then the rectangles on it, if that is all that the picture shows.
// They must stand apart, or else be the cells of a grid. `shown` is the picture's size on the
// screen.
std::vector<Patch> patches_of(const QImage& picture, const QSizeF& shown);

}  // namespace probe
