#pragma once

#include <QtGui/QPainter>
#include <functional>

// A canvas is a picture of about a window's size that the program paints for itself, and then
// shows. What was painted on it is kept, so that it can be reported piece by piece.
namespace probe {

// Paints the same again, in the canvas's coordinates. Empty unless the picture is a canvas when it
// is shown at that size, and all of its painting is known or can be told from its pixels.
std::function<void(QPainter&)> painting_of(const QPaintDevice& picture, const QSizeF& shown);

// Says that `made` shows all of `source`, perhaps at another size.
void pass_painting_on(const QPaintDevice& source, const QPaintDevice& made);

}  // namespace probe
