// Stands in front of the Qt functions that load and reshape pictures, and of Qt's own chance.
#include "grading/hosts/qt/probe/origins.hpp"

#include <QtCore/QRandomGenerator>
#include <QtGui/QIcon>
#include <QtGui/QPixmap>
#include <map>
#include <mutex>
#include <tuple>
#include <unordered_map>

#include "grading/hosts/qt/probe/canvases.hpp"
#include "grading/hosts/qt/probe/probe.hpp"

namespace probe {
namespace {

class Origins {
 public:
  QString find(qint64 key) {
    const std::lock_guard lock(mutex_);
    const auto found = files_.find(key >> 32);
    return found == files_.end() ? QString() : found->second;
  }

  template <class Picture>
  const Picture& note(const Picture& picture, const QString& file) {
    const std::lock_guard lock(mutex_);
    // The lower half of a key counts the changes to the picture.
    if (!file.isEmpty() && !picture.isNull()) files_[picture.cacheKey() >> 32] = file;
    return picture;
  }

 private:
  std::mutex mutex_;
  std::unordered_map<qint64, QString> files_;
};

// Never destroyed, as the program's own statics may outlive ours.
template <class Picture>
Origins& origins() {
  static auto* const all = new Origins;
  return *all;
}

template <class Picture>
QString origin(const Picture& picture) {
  return origins<Picture>().find(picture.cacheKey());
}

template <class Picture>
Picture from(const QString& file, const Picture& picture) {
  return origins<Picture>().note(picture, file);
}

template <class Source, class Picture>
Picture taken_from(const Source& source, const Picture& picture) {
  return from(origin(source), picture);
}

// For a picture that shows all of its source, the same way up.
template <class Source, class Picture>
Picture made_of(const Source& source, const Picture& picture) {
  pass_painting_on(source, picture);
  return taken_from(source, picture);
}

bool defers_cuts = false;

struct DeferredCut {
  Cut cut;
  QPixmap blank;
};

DeferredCut& deferred_cut() {
  static auto* const last = new DeferredCut;
  return *last;
}

// Many games scale each picture afresh for every frame. The same result also keeps its look's
// number with no need to compare pixels.
template <class Scale>
QPixmap scaled_once(const QPixmap& pixmap, const QSize& to, int manner, Scale scale) {
  constexpr std::size_t most_kept = 200;
  static auto& kept = *new std::map<std::tuple<qint64, int, int, int>, QPixmap>;
  if (preloaded::keeps_real_time) return scale();
  if (kept.size() == most_kept) kept.clear();
  const auto [entry, is_new] =
      kept.try_emplace({pixmap.cacheKey(), to.width(), to.height(), manner});
  if (is_new) entry->second = scale();
  return entry->second;
}

}  // namespace

void defer_large_cuts(bool is_on) {
  defers_cuts = is_on;
}

const Cut* cut_behind(const QPixmap& pixmap) {
  return pixmap.cacheKey() == deferred_cut().blank.cacheKey() ? &deferred_cut().cut : nullptr;
}

QString origin_of_pixmap(qint64 key) {
  return origins<QPixmap>().find(key);
}
QString origin_of_image(qint64 key) {
  return origins<QImage>().find(key);
}
QString origin_of_icon(qint64 key) {
  return origins<QIcon>().find(key);
}

QString origin_of_part(const QString& origin, const QRect& whole, const QRect& part) {
  // A wider part is a view into a backdrop, and has another corner in each frame.
  constexpr int widest_sprite = 300;
  const bool is_a_sprite = !part.isEmpty() && part != whole && part.width() <= widest_sprite;
  if (origin.isEmpty() || !is_a_sprite) return origin;
  return origin + '#' + QString::number(part.x()) + ',' + QString::number(part.y());
}

}  // namespace probe

using namespace probe;

#define PASS_ON(how, Result, Class, member, parameters, ...)                       \
  Result Class::member parameters {                                                \
    static const auto real = original<Plain<Result(Class::*) parameters>::Type>(); \
    return how(*this, real(this __VA_OPT__(, ) __VA_ARGS__));                      \
  }
#define PASS_ORIGIN_ON(...) PASS_ON(taken_from, __VA_ARGS__)
#define PASS_ALL_ON(...) PASS_ON(made_of, __VA_ARGS__)

using Aspect = Qt::AspectRatioMode;
using Flags = Qt::ImageConversionFlags;
using Mode = Qt::TransformationMode;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define PASS_ORIGIN_THROUGH_RESHAPING(Class)                                     \
  PASS_ALL_ON(Class, Class, scaledToWidth, (int to, Mode mode) const, to, mode)  \
  PASS_ALL_ON(Class, Class, scaledToHeight, (int to, Mode mode) const, to, mode) \
  PASS_ORIGIN_ON(Class, Class, transformed, (const QTransform& by, Mode mode) const, by, mode)
// NOLINTEND(bugprone-macro-parentheses)

PASS_ORIGIN_THROUGH_RESHAPING(QPixmap)
PASS_ORIGIN_THROUGH_RESHAPING(QImage)
PASS_ALL_ON(QImage, QImage, scaled, (const QSize& to, Aspect aspect, Mode mode) const, to, aspect,
            mode)
PASS_ALL_ON(QImage, QPixmap, toImage, () const)
PASS_ORIGIN_ON(QImage, QImage, mirrored_helper, (bool across, bool down) const, across, down)
PASS_ALL_ON(QImage, QImage, convertToFormat_helper, (Format to, Flags flags) const, to, flags)

QPixmap QPixmap::scaled(const QSize& to, Aspect aspect, Mode mode) const {
  static const auto real = original<QPixmap(const QPixmap*, const QSize&, Aspect, Mode)>();
  return scaled_once(*this, to, aspect * 2 + mode,
                     [&] { return made_of(*this, real(this, to, aspect, mode)); });
}

QPixmap QPixmap::copy(const QRect& part) const {
  static const auto real = original<QPixmap(const QPixmap*, const QRect&)>();
  const QRect inside = part & rect();
  if (!defers_cuts || inside.width() < 600 || inside.height() < 300 || inside == rect()) {
    return from(origin_of_part(origin(*this), rect(), part), real(this, part));
  }
  DeferredCut& deferred = deferred_cut();
  if (deferred.blank.size() != inside.size()) deferred.blank = real(this, part);
  deferred.cut = {*this, inside};
  return deferred.blank;
}

QImage QImage::copy(const QRect& part) const {
  static const auto real = original<QImage(const QImage*, const QRect&)>();
  return from(origin_of_part(origin(*this), rect(), part), real(this, part));
}

void QImage::mirrored_inplace(bool across, bool down) {
  static const auto real = original<void(QImage*, bool, bool)>();
  const QString file = origin(*this);
  real(this, across, down);
  from(file, *this);
}

bool QPixmap::load(const QString& file, const char* format, Flags flags) {
  static const auto real = original<bool(QPixmap*, const QString&, const char*, Flags)>();
  return real(this, file, format, flags) && !from(file, *this).isNull();
}

bool QImage::load(const QString& file, const char* format) {
  static const auto real = original<bool(QImage*, const QString&, const char*)>();
  return real(this, file, format) && !from(file, *this).isNull();
}

QPixmap::QPixmap(const QString& file, const char* format, Flags flags) : QPixmap() {
  load(file, format, flags);
}

QImage::QImage(const QString& file, const char* format) : QImage() {
  load(file, format);
}

QPixmap QPixmap::fromImage(const QImage& image, Flags flags) {
  static const auto real = original<QPixmap(const QImage&, Flags)>();
  return made_of(image, real(image, flags));
}

QPixmap QPixmap::fromImageInPlace(QImage& image, Flags flags) {
  return fromImage(image, flags);
}

QIcon::QIcon(const QString& file) : QIcon() {
  addFile(file);
}

QIcon::QIcon(const QPixmap& pixmap) : QIcon() {
  addPixmap(pixmap);
  from(origin(pixmap), *this);
}

void QIcon::addFile(const QString& file, const QSize& size, Mode mode, State state) {
  static const auto real = original<void(QIcon*, const QString&, const QSize&, Mode, State)>();
  real(this, file, size, mode, state);
  from(file, *this);
}

QRandomGenerator64 QRandomGenerator64::securelySeeded() {
  return {static_cast<quint32>(next_random())};
}

QRandomGenerator64* QRandomGenerator64::global() {
  static QRandomGenerator64 generator = securelySeeded();
  return &generator;
}

QRandomGenerator64* QRandomGenerator64::system() {
  return global();
}
