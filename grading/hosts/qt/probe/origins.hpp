#pragma once

#include <QtCore/QString>

namespace probe {

// The file that a picture came from, through any scaling and mirroring; empty if it is not known.
// Each takes a cacheKey(), and the three kinds of picture count theirs separately.
QString origin_of_pixmap(qint64 key);
QString origin_of_image(qint64 key);
QString origin_of_icon(qint64 key);

}  // namespace probe
