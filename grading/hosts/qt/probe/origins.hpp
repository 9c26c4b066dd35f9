#pragma once

#include <QtCore/QString>
#include <QtGui/QPixmap>

namespace probe {

// The file that a picture came from, through any scaling and mirroring; empty if it is not known.
// Each takes a cacheKey(), and the three kinds of picture count theirs separately.
QString origin_of_pixmap(qint64 key);
QString origin_of_image(qint64 key);
QString origin_of_icon(qint64 key);

// A sprite that is cut from a sheet is told from the others by its corner: `sheet.png#40,0`.
QString origin_of_part(const QString& origin, const QRect& whole, const QRect& part);

// A game may cut its view out of a backdrop for every frame, which costs more than all else. While
// this is on, such a cut is not made: it gives a blank that stands for that part.
void defer_large_cuts(bool is_on);

struct Cut {
  QPixmap whole;
  QRect part;
};
// Null unless the pixmap is such a blank.
const Cut* cut_behind(const QPixmap& pixmap);

}  // namespace probe
