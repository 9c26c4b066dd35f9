#pragma once

#include <QtCore/QHash>
#include <QtGui/QImage>
#include <QtGui/QPainter>
#include <functional>
#include <string>

namespace probe {

// What a piece of the screen looks like. Each is sent once, and has a number from then on.
struct Look {
  char role = 'p';  // A picture, a 's'hape, 't'ext or a 'b'utton.
  QString file;
  const char* type = "";  // Of the item or widget, as typeid has it.
  QString text;
  QString variety;  // Whatever else tells its pixels from those of another.
  std::function<QImage()> draw;
};

// A pixmap, or a part of it.
struct Shown {
  const QPixmap& pixmap;
  QRectF part;
  bool is_cut_out =
      false;  // The part is a sprite of its own, and not what an edge has left of one.
};

// One list of what is on the screen, from back to front.
class Report {
 public:
  Report(std::string& text, const QRectF& window);

  // Whether it is in the window or not far outside.
  bool wants(const QRectF& place) const { return place.intersects(surroundings_); }

  // `place` is in the window's coordinates. An id of 0 says that the piece has no lasting identity.
  void add(int id, const Look& look, const QRectF& place, qreal opacity);
  void add_pixmap(int id, const char* type, const Shown& shown, const QRectF& place,
                  const QTransform& to_window, qreal opacity);

  // Adds what `paint` draws. The first piece that is not text gets the id and the type.
  void add_painting(int id, const char* type, const QTransform& to_window, qreal opacity,
                    const std::function<void(QPainter&)>& paint);

  // Adds what was painted on the picture, if it is a canvas, and says whether it is.
  bool add_canvas(int id, const char* type, const QPaintDevice& picture, const QRectF& part,
                  const QRectF& place, const QTransform& to_window, qreal opacity);

 private:
  int number_of(const Look& look);

  std::string& text_;
  QRectF surroundings_;
  int pieces_ = 0;
};

QImage blank_image(const QSizeF& size);

}  // namespace probe
