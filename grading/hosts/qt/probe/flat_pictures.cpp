// Any doubt gives no patches. The picture is then reported whole, and nothing is misread in it.
#include "grading/hosts/qt/probe/flat_pictures.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <numeric>

namespace probe {
namespace {

constexpr std::size_t most_runs = 10'000;
constexpr std::size_t most_patches = 2'000;
// On the screen. A finer grid is that of a drawing's pixels, and a thinner patch may be lettering.
constexpr int least_cell = 10;
constexpr int least_patch = 4;

// Neighbouring pixels of one colour in a row, and in the equal rows below it.
struct PixelRun {
  QRect place;
  QRgb colour;
};

// In reading order. Empty if there are too many, as in a photograph.
std::vector<PixelRun> runs_in(const QImage& image) {
  std::vector<PixelRun> runs;
  for (int top = 0, bottom = 1; top < image.height(); top = bottom++) {
    const auto* const row = reinterpret_cast<const QRgb*>(image.constScanLine(top));
    while (bottom < image.height() &&
           std::memcmp(row, image.constScanLine(bottom), image.width() * sizeof(QRgb)) == 0) {
      ++bottom;
    }
    for (int left = 0, right = 1; left < image.width(); left = right++) {
      while (right < image.width() && row[right] == row[left]) ++right;
      runs.push_back({QRect(left, top, right - left, bottom - top), row[left]});
    }
    if (runs.size() > most_runs) return {};
  }
  return runs;
}

QRgb commonest_colour(const std::vector<PixelRun>& runs) {
  std::map<QRgb, int> areas;
  for (const PixelRun& run : runs) areas[run.colour] += run.place.width() * run.place.height();
  return std::ranges::max_element(areas, {}, [](const auto& area) { return area.second; })->first;
}

std::vector<PixelRun> cells_on(QRgb ground, const std::vector<PixelRun>& runs, const QSize& cell) {
  std::vector<PixelRun> cells;
  for (const auto& [place, colour] : runs) {
    if (colour == ground) continue;
    for (int y = place.top(); y <= place.bottom(); y += cell.height()) {
      for (int x = place.left(); x <= place.right(); x += cell.width()) {
        cells.push_back({QRect(QPoint(x, y), cell), colour});
      }
    }
    if (cells.size() > most_patches) return {};
  }
  return cells;
}

// Empty unless all that is not ground is rectangles which do not touch.
std::vector<PixelRun> islands_on(QRgb ground, const std::vector<PixelRun>& runs) {
  std::vector<PixelRun> islands;
  for (const PixelRun& run : runs) {
    if (run.colour == ground) continue;
    const QRect around = run.place.adjusted(-1, -1, 1, 0);
    const auto touched = std::ranges::find_if(
        islands, [&](const PixelRun& island) { return island.place.intersects(around); });
    if (touched == islands.end()) {
      islands.push_back(run);
    } else if (touched->colour == run.colour && touched->place.left() == run.place.left() &&
               touched->place.right() == run.place.right()) {
      touched->place |= run.place;
    } else {
      return {};
    }
    if (islands.size() > most_patches) return {};
  }
  return islands;
}

}  // namespace

std::vector<Patch> patches_of(const QImage& picture, const QSizeF& shown) {
  const std::vector<PixelRun> runs = runs_in(picture.convertToFormat(
      picture.hasAlphaChannel() ? QImage::Format_ARGB32 : QImage::Format_RGB32));
  if (runs.empty()) return {};
  const auto is_shown_over = [&](int side, const QSize& size) {
    return size.width() * shown.width() >= side * picture.width() &&
           size.height() * shown.height() >= side * picture.height();
  };
  int pitch = std::gcd(picture.width(), picture.height());
  for (const PixelRun& run : runs) pitch = std::gcd(pitch, std::gcd(run.place.x(), run.place.y()));
  const QSize cell(pitch, pitch);
  QRgb ground = commonest_colour(runs);
  std::vector<PixelRun> pieces =
      is_shown_over(least_cell, cell) ? cells_on(ground, runs, cell) : islands_on(ground, runs);
  // A board's lines run into one of these corners, and all of its cells are islands among them.
  for (const QRgb lines : {runs.front().colour, runs.back().colour}) {
    if (pieces.empty() && lines != ground) pieces = islands_on(ground = lines, runs);
  }
  const auto is_thin = [&](auto& piece) { return !is_shown_over(least_patch, piece.place.size()); };
  if (pieces.empty() || std::ranges::any_of(pieces, is_thin)) return {};
  const auto colour_of = [&](QRgb pixel) {
    return picture.hasAlphaChannel() ? QColor::fromRgba(pixel) : QColor(pixel);
  };
  std::vector<Patch> patches{{picture.rect(), colour_of(ground)}};
  for (const auto& [place, colour] : pieces) patches.push_back({place, colour_of(colour)});
  return patches;
}

}  // namespace probe
