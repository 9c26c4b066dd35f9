#include "grading/hosts/qt/probe/report.hpp"

#include <cxxabi.h>

#include <QtGui/QPaintEngine>
#include <QtGui/QPainterPath>
#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "grading/hosts/qt/probe/canvases.hpp"
#include "grading/hosts/qt/probe/origins.hpp"

namespace probe {
namespace {

constexpr int margin = 300;
constexpr int most_pieces = 4'000;
// A larger picture is sent smaller, and after so many in all, none is.
constexpr qint64 most_pixels_of_one = 240'000;
constexpr qint64 most_pixels = 3'000'000;

std::string column(const QString& text) {
  return '\t' + text.left(300).simplified().toStdString();
}

QString spelt_out(const char* type) {
  char* const name = abi::__cxa_demangle(type, nullptr, nullptr, nullptr);
  QString text = QString::fromUtf8(name);
  std::free(name);
  return text;
}

QImage reduced(QImage image) {
  int divisor = 1;
  while (qint64{image.width()} * image.height() > most_pixels_of_one * divisor * divisor) ++divisor;
  if (divisor > 1) {
    image =
        image.scaled(std::max(image.width() / divisor, 1), std::max(image.height() / divisor, 1));
  }
  return image.convertToFormat(QImage::Format_ARGB32);
}

QString variety_of(qint64 key, const QRectF& part, bool is_mirrored) {
  const QRect whole = part.toRect();
  const qint64 numbers[] = {key, whole.x(), whole.y(), whole.width(), whole.height(), is_mirrored};
  return QString::fromLatin1(reinterpret_cast<const char*>(numbers), sizeof numbers);
}

// Empty unless the path is several equal figures that do not overlap, such as cells of a board.
QList<QPolygonF> cells_of(const QPainterPath& path) {
  constexpr int most_of_a_rectangle = 5;
  if (path.elementCount() <= most_of_a_rectangle) return {};
  QList<QPolygonF> figures = path.toSubpathPolygons();
  if (figures.size() < 2 || figures.size() > most_pieces / 4) return {};
  std::vector<QRect> places;
  for (const QPolygonF& figure : figures) {
    const QRect place = figure.boundingRect().toRect();
    const auto is_unlike = [&](const QRect& other) {
      return other.size() != place.size() || other.intersects(place);
    };
    if (std::ranges::any_of(places, is_unlike)) return {};
    places.push_back(place);
  }
  return figures;
}

// Qt gives black for every gradient.
QColor colour_of(const QBrush& brush) {
  return brush.gradient() ? brush.gradient()->stops().back().second : brush.color();
}

// A paint device that lists what is drawn on it.
class Recorder final : public QPaintDevice, public QPaintEngine {
 public:
  Recorder(Report& report, int id, const char* type)
      : QPaintEngine(AllFeatures), report_(report), id_(id), type_(type) {}

  QPaintEngine* paintEngine() const override { return const_cast<Recorder*>(this); }
  bool begin(QPaintDevice* /*device*/) override { return true; }
  bool end() override { return true; }
  Type type() const override { return User; }
  void updateState(const QPaintEngineState& /*state*/) override {}

  void drawPixmap(const QRectF& place, const QPixmap& pixmap, const QRectF& part) override {
    const Cut* cut = cut_behind(pixmap);
    const QRectF shown = cut ? part.translated(cut->part.topLeft()) : part;
    const QPixmap& source = cut ? cut->whole : pixmap;
    // A view into a backdrop is told as the backdrop at another place, so that it stays one look.
    const bool is_a_view = shown.width() >= 600 && shown.height() >= 300;
    const qreal across = place.width() / shown.width();
    const qreal down = place.height() / shown.height();
    const QRectF whole(place.x() - shown.x() * across, place.y() - shown.y() * down,
                       source.width() * across, source.height() * down);
    report_.add_pixmap(std::exchange(id_, 0), std::exchange(type_, ""),
                       {source, is_a_view ? source.rect() : shown, true}, is_a_view ? whole : place,
                       state->transform(), state->opacity());
  }

  void drawImage(const QRectF& place, const QImage& image, const QRectF& part,
                 Qt::ImageConversionFlags /*flags*/) override {
    if (report_.add_canvas(0, "", image, part, place, state->transform(), state->opacity())) return;
    const bool is_mirrored = state->transform().m11() < 0;
    add({.file = origin_of_part(origin_of_image(image.cacheKey()), image.rect(), part.toRect()),
         .variety = 'i' + variety_of(image.cacheKey(), part, is_mirrored),
         .draw = [&] { return image.copy(part.toRect()).mirrored(is_mirrored, false); }},
        place);
  }

  void drawTiledPixmap(const QRectF& place, const QPixmap& tile, const QPointF& start) override {
    if (tile.width() < 16 || tile.height() < 16) return;
    const QPointF first = place.topLeft() - start;
    for (int row = 0; row < 50 && first.y() + row * tile.height() < place.bottom(); ++row) {
      for (int one = 0; one < 1'000 && first.x() + one * tile.width() < place.right(); ++one) {
        const QRectF whole(first + QPointF(one * tile.width(), row * tile.height()), tile.size());
        const QRectF shown = whole & place;
        report_.add_pixmap(std::exchange(id_, 0), std::exchange(type_, ""),
                           {tile, shown.translated(-whole.topLeft())}, shown, state->transform(),
                           state->opacity());
      }
    }
  }

  void drawTextItem(const QPointF& baseline, const QTextItem& item) override {
    const QRectF place(baseline.x(), baseline.y() - item.ascent(), item.width(),
                       item.ascent() + item.descent());
    const QColor colour = state->pen().color();
    const auto draw = [&] {
      QImage image = blank_image(place.size());
      QPainter painter(&image);
      painter.setFont(item.font());
      painter.setPen(colour);
      painter.drawText(QPointF(0, item.ascent()), item.text());
      painter.end();
      return image;
    };
    report_.add(0, {'t', {}, "", item.text(), colour.name() + QString::number(item.width()), draw},
                state->transform().mapRect(place), state->opacity());
  }

  void drawPath(const QPainterPath& path) override {
    const QBrush brush = state->brush();
    const QRectF place = path.boundingRect();
    if (brush.style() == Qt::NoBrush || place.isEmpty()) return;
    if (brush.style() == Qt::TexturePattern) return drawTiledPixmap(place, brush.texture(), {});
    if (const QList<QPolygonF> cells = cells_of(path); !cells.isEmpty()) {
      for (const QPolygonF& cell : cells)
        drawPolygon(cell.data(), static_cast<int>(cell.size()), WindingMode);
      return;
    }
    constexpr qreal side = 32;
    const auto draw = [&] {
      QImage image = blank_image({side, side});
      QPainter painter(&image);
      painter.scale(side / place.width(), side / place.height());
      painter.translate(-place.topLeft());
      painter.fillPath(path, brush);
      painter.end();
      return image;
    };
    QString variety = QString::number(path.elementCount() * 256 + brush.color().alpha());
    if (const QGradient* gradient = brush.gradient()) {
      for (const QGradientStop& stop : gradient->stops()) variety += stop.second.name();
    }
    add({.role = 's', .file = colour_of(brush).name(), .variety = variety, .draw = draw}, place);
  }

  void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
    if (mode == PolylineMode || count < 3) return;
    QPainterPath path(points[0]);
    for (int index = 1; index < count; ++index) path.lineTo(points[index]);
    drawPath(path);
  }
  using QPaintEngine::drawPolygon;

 private:
  int metric(PaintDeviceMetric which) const override {
    if (which == PdmWidth || which == PdmHeight) return 8'192;
    if (which == PdmDevicePixelRatio) return 1;
    if (which == PdmDevicePixelRatioScaled) return static_cast<int>(devicePixelRatioFScale());
    static const int dots_an_inch = QImage(1, 1, QImage::Format_RGB32).logicalDpiX();
    return which == PdmDepth ? 32 : dots_an_inch;
  }

  void add(Look look, const QRectF& place) {
    look.type = std::exchange(type_, "");
    report_.add(std::exchange(id_, 0), look, state->transform().mapRect(place), state->opacity());
  }

  Report& report_;
  int id_;
  const char* type_;
};

}  // namespace

QImage blank_image(const QSizeF& size) {
  QImage image(size.toSize().boundedTo({4'096, 4'096}).expandedTo({1, 1}),
               QImage::Format_ARGB32_Premultiplied);
  image.fill(Qt::transparent);
  return image;
}

Report::Report(std::string& text, const QRectF& window)
    : text_(text), surroundings_(window.adjusted(-margin, -margin, margin, margin)) {}

void Report::add(int id, const Look& look, const QRectF& place, qreal opacity) {
  // A game may leave its counters behind as the view moves on.
  if (look.role != 't' && !wants(place)) return;
  if (++pieces_ == most_pieces + 1)
    text_ += "d\tThe window shows more things than can be watched.\n";
  if (pieces_ > most_pieces) return;
  const int number = number_of(look);
  const auto whole = [](qreal value) {
    return static_cast<int>(std::floor(qBound<qreal>(-1e6, value, 1e6) + 0.5));
  };
  text_ += 'p';
  for (const int value : {id, number, whole(place.x()), whole(place.y()), whole(place.width()),
                          whole(place.height()), whole(opacity * 100)}) {
    text_ += '\t';
    text_ += std::to_string(value);
  }
  text_ += '\n';
}

void Report::add_pixmap(int id, const char* type, const Shown& shown, const QRectF& place,
                        const QTransform& to_window, qreal opacity) {
  const QPixmap& pixmap = shown.pixmap;
  const QRectF& part = shown.part;
  if (pixmap.isNull() || !wants(to_window.mapRect(place))) return;
  if (add_canvas(id, type, pixmap, part, place, to_window, opacity)) return;
  const bool is_mirrored = to_window.m11() < 0;
  const QString file = origin_of_pixmap(pixmap.cacheKey());
  add(id,
      {.file = shown.is_cut_out ? origin_of_part(file, pixmap.rect(), part.toRect()) : file,
       .type = type,
       .variety = variety_of(pixmap.cacheKey(), part, is_mirrored),
       .draw = [&] { return pixmap.toImage().copy(part.toRect()).mirrored(is_mirrored, false); }},
      to_window.mapRect(place), opacity);
}

void Report::add_painting(int id, const char* type, const QTransform& to_window, qreal opacity,
                          const std::function<void(QPainter&)>& paint) {
  Recorder recorder(*this, id, type);
  QPainter painter(&recorder);
  painter.setTransform(to_window);
  painter.setOpacity(opacity);
  defer_large_cuts(true);
  paint(painter);
  defer_large_cuts(false);
}

bool Report::add_canvas(int id, const char* type, const QPaintDevice& picture, const QRectF& part,
                        const QRectF& place, const QTransform& to_window, qreal opacity) {
  if (part.isEmpty()) return false;
  QTransform to_place = QTransform::fromTranslate(place.x(), place.y());
  to_place.scale(place.width() / part.width(), place.height() / part.height());
  to_place.translate(-part.x(), -part.y());
  const QRectF whole(0, 0, picture.width(), picture.height());
  const auto paint = painting_of(picture, (to_place * to_window).mapRect(whole).size());
  if (!paint) return false;
  // What was painted past its edge cannot be seen.
  const QRectF outer = std::exchange(surroundings_, surroundings_ & to_window.mapRect(place));
  add_painting(id, type, to_place * to_window, opacity, paint);
  surroundings_ = outer;
  return true;
}

int Report::number_of(const Look& look) {
  // Many programs load or scale a picture afresh for each frame, so pixels are compared as well.
  static std::map<std::pair<const char*, QString>, int> by_key;
  static std::map<std::pair<std::string, std::size_t>, int> by_content;
  static qint64 pixels_sent = 0;
  const auto [known, is_new] = by_key.try_emplace(
      {look.type, QChar::fromLatin1(look.role) + look.file + look.text + look.variety});
  if (!is_new) return known->second;
  QImage image = reduced(look.draw());
  const std::string names = std::string("l\t") + look.role + column(look.file) +
                            column(spelt_out(look.type)) + column(look.text);
  const auto [same, is_unsent] = by_content.try_emplace(
      {names, qHashBits(image.constBits(), image.sizeInBytes())}, by_content.size());
  if (is_unsent) {
    pixels_sent += image.sizeInBytes() / 4;
    if (pixels_sent > most_pixels) image = {};
    const auto bytes = QByteArray::fromRawData(reinterpret_cast<const char*>(image.constBits()),
                                               static_cast<int>(image.sizeInBytes()));
    text_ +=
        names + '\t' + std::to_string(image.width()) + '\t' + bytes.toHex().toStdString() + '\n';
  }
  return known->second = same->second;
}

}  // namespace probe
