// Stands in front of QPainter. Qt still does the painting, so the program sees no difference.
#include "grading/hosts/qt/probe/canvases.hpp"

#include <QtGui/QPainterPath>
#include <QtGui/QStaticText>
#include <algorithm>
#include <cstring>
#include <list>
#include <vector>

#include "grading/hosts/qt/probe/flat_pictures.hpp"
#include "grading/hosts/qt/probe/origins.hpp"
#include "grading/hosts/qt/probe/probe.hpp"

namespace probe {
namespace {

// A smaller picture is a sprite, and a larger one is the backdrop of a whole level.
constexpr QSize smallest_canvas(200, 150);
constexpr QSize largest_canvas(2'000, 1'500);
// A picture too small for a canvas is watched from this size up, since it may be shown enlarged.
constexpr QSize smallest_watched(64, 48);
constexpr int most_canvases = 32;  // And as many that are only watched.
constexpr std::size_t most_strokes = 3'000;

struct Stroke {
  std::function<void(QPainter&)> paint;
  QTransform transform;
  qreal opacity = 1;
  QPen pen;
  QBrush brush;
  QFont font;
  QBrush background;
};

// Qt gives a picture another key whenever it may change, other than by the painter that it has.
using CanvasKey = std::pair<int, qint64>;

struct Canvas {
  CanvasKey key;
  bool is_small = false;
  bool is_known = true;  // Its strokes account for all that it shows.
  std::vector<Stroke> strokes;
};

// The one that was used last comes first. Never destroyed, as the program's statics may outlive it.
std::list<Canvas>& canvases() {
  thread_local auto* const all = new std::list<Canvas>;
  return *all;
}

QSize size_of(const QPaintDevice& device) {
  return {device.width(), device.height()};
}

bool is_between(const QSize& least, const QSize& size) {
  return size.expandedTo(least).boundedTo(largest_canvas) == size;
}

// Its second half is 0 for what cannot be a canvas.
CanvasKey key_of(const QPaintDevice* device) {
  const int type = device ? device->devType() : 0;
  if (type != QInternal::Pixmap && type != QInternal::Image) return {};
  if (!is_between(smallest_watched, size_of(*device))) return {};
  return {type, type == QInternal::Pixmap ? static_cast<const QPixmap*>(device)->cacheKey()
                                          : static_cast<const QImage*>(device)->cacheKey()};
}

Canvas* canvas_of(const QPaintDevice* device) {
  std::list<Canvas>& all = canvases();
  if (all.empty()) return nullptr;
  const auto found = std::ranges::find(all, key_of(device), &Canvas::key);
  if (found == all.end()) return nullptr;
  all.splice(all.begin(), all, found);
  return &*found;
}

void keep(Canvas canvas, const QPaintDevice* device) {
  canvas.key = key_of(device);
  if (canvas.key.second == 0) return;
  const bool is_small = canvas.is_small = !is_between(smallest_canvas, size_of(*device));
  canvases().push_front(std::move(canvas));
  int alike = 0;
  canvases().remove_if(
      [&](const Canvas& one) { return one.is_small == is_small && ++alike > most_canvases; });
}

QImage image_of(const QPaintDevice& picture) {
  return picture.devType() == QInternal::Image ? static_cast<const QImage&>(picture)
                                               : static_cast<const QPixmap&>(picture).toImage();
}

bool is_from_a_file(const QPaintDevice& picture) {
  return !(picture.devType() == QInternal::Image
               ? origin_of_image(static_cast<const QImage&>(picture).cacheKey())
               : origin_of_pixmap(static_cast<const QPixmap&>(picture).cacheKey()))
              .isEmpty();
}

std::function<void(QPainter&)> painting_from_pixels(const QPaintDevice& picture,
                                                    const QSizeF& shown) {
  if (is_from_a_file(picture) || !is_between({1, 1}, size_of(picture))) return {};
  std::vector<Patch> patches = patches_of(image_of(picture), shown);
  if (patches.empty()) return {};
  return [patches = std::move(patches)](QPainter& painter) {
    for (const auto& [place, colour] : patches) {
      if (colour.alpha() > 0) painter.fillRect(place, colour);
    }
  };
}

bool has_one_colour(const QImage& image) {
  const int step = image.depth() / 8;
  return step > 0 &&
         std::memcmp(image.constBits(), image.constBits() + step, image.sizeInBytes() - step) == 0;
}

// What a painter that is about to begin will paint over.
Canvas ground_of(const QPaintDevice* device) {
  if (key_of(device).second == 0) return {};
  if (const Canvas* earlier = canvas_of(device)) return *earlier;
  const QImage image = image_of(*device);
  if (has_one_colour(image)) {
    const auto fill = [all = image.rect(), colour = image.pixelColor(0, 0)](QPainter& painter) {
      if (colour.alpha() > 0) painter.fillRect(all, colour);
    };
    return {.strokes = {{fill}}};
  }
  if (!is_from_a_file(image)) return {.is_known = false};
  return {.strokes = {{[image](QPainter& painter) { painter.drawImage(0, 0, image); }}}};
}

bool is_on_a_canvas(const QPainter& painter) {
  return painter.isActive() && canvas_of(painter.device());
}

template <class... Arguments>
void lose(const QPainter& painter, const Arguments&... /*arguments*/) {
  Canvas& canvas = *canvas_of(painter.device());
  canvas.is_known = false;
  canvas.strokes.clear();
}

template <class Paint, class... Arguments>
void note_stroke(const QPainter& painter, const Paint& paint, const Arguments&... arguments) {
  Stroke stroke{[=](QPainter& again) { paint(&again, arguments...); },
                painter.combinedTransform(),
                painter.opacity(),
                painter.pen(),
                painter.brush(),
                painter.font(),
                painter.background()};
  Canvas& canvas = *canvas_of(painter.device());
  const bool only_adds = painter.compositionMode() == QPainter::CompositionMode_SourceOver;
  if (!canvas.is_known || !only_adds || canvas.strokes.size() == most_strokes) return lose(painter);
  canvas.strokes.push_back(std::move(stroke));
}

// A canvas that serves for every frame starts afresh each time that it is painted over.
void forget_if_covered(const QPainter& painter, const QRectF& place, const QBrush& brush) {
  const QRectF all(0, 0, painter.device()->width(), painter.device()->height());
  const QTransform transform = painter.combinedTransform();
  if (!brush.isOpaque() || painter.opacity() < 1 || painter.hasClipping()) return;
  if (transform.isRotating() || !transform.mapRect(place).contains(all)) return;
  Canvas& canvas = *canvas_of(painter.device());
  canvas.is_known = true;
  canvas.strokes.clear();
}

template <class Paint, class Rect, class With>
void note_fill(const QPainter& painter, Paint paint, const Rect& place, const With& with) {
  forget_if_covered(painter, place, with);
  note_stroke(painter, paint, place, with);
}

template <class Paint, class Item, class... More>
void note_list(const QPainter& painter, Paint paint, const Item* all, int count, More... more) {
  if constexpr (std::is_convertible_v<Item, QRectF>) {
    if (count > 0) forget_if_covered(painter, *all, painter.brush());
  }
  note_stroke(painter, [=, kept = std::vector(all, all + std::max(count, 0))](QPainter* again) {
    paint(again, kept.data(), count, more...);
  });
}

template <class Paint, class Rect>
void note_text(const QPainter& painter, Paint paint, const Rect& place, int flags,
               const QString& text, Rect* /*bounds*/) {
  note_stroke(painter, paint, place, flags, text, nullptr);
}

}  // namespace

std::function<void(QPainter&)> painting_of(const QPaintDevice& picture, const QSizeF& shown) {
  // A canvas may show another, or an older copy of itself.
  static int depth = 0;
  const QSize size = size_of(picture).expandedTo(shown.toSize());
  if (depth >= 3 || size.expandedTo(smallest_canvas) != size) return {};
  const Canvas* const canvas = canvas_of(&picture);
  if (!canvas || !canvas->is_known) return painting_from_pixels(picture, shown);
  return [strokes = canvas->strokes](QPainter& painter) {
    const QTransform to_window = painter.transform();
    const qreal opacity = painter.opacity();
    ++depth;
    for (const Stroke& stroke : strokes) {
      painter.setTransform(stroke.transform * to_window);
      painter.setOpacity(stroke.opacity * opacity);
      painter.setPen(stroke.pen);
      painter.setBrush(stroke.brush);
      painter.setFont(stroke.font);
      painter.setBackground(stroke.background);
      stroke.paint(painter);
    }
    --depth;
  };
}

void pass_painting_on(const QPaintDevice& source, const QPaintDevice& made) {
  const Canvas* const canvas = canvas_of(&source);
  if (!canvas || key_of(&made) == canvas->key) return;
  Canvas copy = *canvas;
  const QTransform scale = QTransform::fromScale(1.0 * made.width() / source.width(),
                                                 1.0 * made.height() / source.height());
  for (Stroke& stroke : copy.strokes) stroke.transform *= scale;
  keep(std::move(copy), &made);
}

// These two constructors have private members, so they are written as the functions that they are.
[[gnu::visibility("default")]] void construct_painter(QPainter* self, QPaintDevice* device) __asm__(
    "_ZN8QPainterC1EP12QPaintDevice");
[[gnu::visibility("default")]] void copy_pixmap(QPixmap* self,
                                                const QPixmap& other) __asm__("_ZN7QPixmapC1ERKS_");

void construct_painter(QPainter* self, QPaintDevice* device) {
  static const auto real = original<void(QPainter*, QPaintDevice*)>();
  Canvas ground = ground_of(device);
  real(self, device);
  keep(std::move(ground), device);
}

// A copy has a key of its own while the original is still being painted.
void copy_pixmap(QPixmap* self, const QPixmap& other) {
  static const auto real = original<void(QPixmap*, const QPixmap&)>();
  real(self, other);
  if (other.paintingActive()) pass_painting_on(other, *self);
}

}  // namespace probe

QPixmap& QPixmap::operator=(const QPixmap& other) {  // NOLINT(bugprone-unhandled-self-assignment)
  static const auto real = probe::original<QPixmap&(QPixmap*, const QPixmap&)>();
  real(this, other);
  if (other.paintingActive()) probe::pass_painting_on(other, *this);
  return *this;
}

bool QPainter::begin(QPaintDevice* device) {
  static const auto real = probe::original<bool(QPainter*, QPaintDevice*)>();
  probe::Canvas ground = probe::ground_of(device);
  if (!real(this, device)) return false;
  probe::keep(std::move(ground), device);
  return true;
}

// Defines a member that calls Qt's, and then `note` with the painter, the member and the arguments.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define AFTER_PAINTING(note, member, parameters, ...)                        \
  void QPainter::member parameters {                                         \
    using Member = void(QPainter::*) parameters;                             \
    static const auto real = probe::original<probe::Plain<Member>::Type>();  \
    real(this, __VA_ARGS__);                                                 \
    if (probe::is_on_a_canvas(*this)) probe::note(*this, real, __VA_ARGS__); \
  }
#define STROKE(...) AFTER_PAINTING(note_stroke, __VA_ARGS__)

#define STROKES_IN(Rect, Point)                                                                   \
  STROKE(drawEllipse, (const Rect& place), place)                                                 \
  AFTER_PAINTING(note_fill, fillRect, (const Rect& place, const QBrush& with), place, with)       \
  AFTER_PAINTING(note_fill, fillRect, (const Rect& place, const QColor& with), place, with)       \
  AFTER_PAINTING(note_list, drawRects, (const Rect* all, int count), all, count)                  \
  AFTER_PAINTING(note_list, drawConvexPolygon, (const Point* all, int count), all, count)         \
  AFTER_PAINTING(note_list, drawPolygon, (const Point* all, int count, Qt::FillRule rule), all,   \
                 count, rule)                                                                     \
  AFTER_PAINTING(note_text, drawText,                                                             \
                 (const Rect& place, int flags, const QString& text, Rect* bounds), place, flags, \
                 text, bounds)
// NOLINTEND(bugprone-macro-parentheses)

// Every other way to fill a shape, or to draw a picture or text, is an inline call of these.
STROKES_IN(QRect, QPoint)
STROKES_IN(QRectF, QPointF)
STROKE(drawRoundedRect, (const QRectF& place, qreal across, qreal down, Qt::SizeMode mode), place,
       across, down, mode)
STROKE(drawPie, (const QRectF& place, int start, int span), place, start, span)
STROKE(drawChord, (const QRectF& place, int start, int span), place, start, span)
STROKE(drawPath, (const QPainterPath& path), path)
STROKE(fillPath, (const QPainterPath& path, const QBrush& with), path, with)
STROKE(drawPixmap, (const QPointF& corner, const QPixmap& pixmap), corner, pixmap)
STROKE(drawPixmap, (const QRectF& place, const QPixmap& pixmap, const QRectF& part), place, pixmap,
       part)
STROKE(drawTiledPixmap, (const QRectF& place, const QPixmap& tile, const QPointF& start), place,
       tile, start)
STROKE(drawImage, (const QPointF& corner, const QImage& image), corner, image)
STROKE(drawImage,
       (const QRectF& place, const QImage& image, const QRectF& part,
        Qt::ImageConversionFlags flags),
       place, image, part, flags)
STROKE(drawText, (const QPointF& baseline, const QString& text), baseline, text)
STROKE(drawText, (const QRectF& place, const QString& text, const QTextOption& option), place, text,
       option)
STROKE(drawStaticText, (const QPointF& corner, const QStaticText& text), corner, text)
STROKE(eraseRect, (const QRectF& place), place)
AFTER_PAINTING(lose, drawPicture, (const QPointF& corner, const QPicture& picture), corner, picture)
AFTER_PAINTING(lose, drawPixmapFragments,
               (const PixmapFragment* all, int count, const QPixmap& pixmap,
                PixmapFragmentHints hints),
               all, count, pixmap, hints)
