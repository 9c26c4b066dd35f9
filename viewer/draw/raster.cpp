#include "viewer/draw/raster.hpp"

#include <limits>

#include "viewer/draw/freetype.hpp"

namespace viewer {
namespace {

// Lays a fill on runs of pixels.
class Brush {
 public:
  Brush(Bitmap& target, const Fill& fill, Rect bounds)
      : target_(target), fill_(fill), bounds_(bounds), flat_(to_pixel(fill.from)) {
    if (fill.kind != Fill::Kind::horizontal && fill.kind != Fill::Kind::radial) return;
    for (int step = 0; step <= last_step; ++step) {
      ramp_.push_back(to_pixel(mix(fill.from, fill.to, static_cast<float>(step) / last_step)));
    }
  }

  void run(int x, int y, int count, std::uint32_t coverage) const {
    Pixel* pixels = target_.row(y) + x;
    if (fill_.kind == Fill::Kind::flat) return blend_run(pixels, count, scaled(flat_, coverage));
    const float down = (y + 0.5F - bounds_.y) / bounds_.h;
    if (fill_.kind == Fill::Kind::vertical) {
      return blend_run(pixels, count, scaled(to_pixel(mix(fill_.from, fill_.to, down)), coverage));
    }
    const float per_pixel = 1 / bounds_.w;
    for (int i = 0; i < count; ++i) {
      float share = (x + i + 0.5F - bounds_.x) * per_pixel;
      if (fill_.kind == Fill::Kind::radial) {
        share = 2 * std::sqrt((share - 0.5F) * (share - 0.5F) + (down - 0.5F) * (down - 0.5F));
      }
      const Pixel pixel = ramp_[static_cast<int>(unit(share) * last_step)];
      pixels[i] = over(coverage == 255 ? pixel : scaled(pixel, coverage), pixels[i]);
    }
  }

 private:
  static constexpr int last_step = 127;

  Bitmap& target_;
  Fill fill_;
  Rect bounds_;
  Pixel flat_;
  std::vector<Pixel> ramp_;
};

bool is_finite(Vec point) {
  return std::isfinite(point.x + point.y);
}

// Empty if a point is not a number.
Rect bounds_of(std::span<const Outline> outlines) {
  constexpr float most = std::numeric_limits<float>::max();
  Vec low(most, most);
  Vec high(-most, -most);
  for (const Outline& outline : outlines) {
    for (const Vec point : outline) {
      if (!is_finite(point)) return {};
      low = {std::min(low.x, point.x), std::min(low.y, point.y)};
      high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
  }
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

// The part of an outline on one side of a line: where `side` * (coordinate - `limit`) >= 0.
Outline cut(const Outline& outline, float Vec::*coordinate, float limit, float side) {
  Outline kept;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec from = outline[i];
    const Vec to = outline[(i + 1) % outline.size()];
    const double start = side * (double{from.*coordinate} - limit);
    const double end = side * (double{to.*coordinate} - limit);
    if (start >= 0) kept.push_back(from);
    if ((start >= 0) == (end >= 0)) continue;
    const double share = start / (start - end);
    kept.emplace_back(from.x + (double{to.x} - from.x) * share,
                      from.y + (double{to.y} - from.y) * share);
    kept.back().*coordinate = limit;
  }
  return kept;
}

Outline cut_to(const Outline& outline, PixelBox clip) {
  const Outline column = cut(cut(outline, &Vec::x, clip.left, 1), &Vec::x, clip.right, -1);
  return cut(cut(column, &Vec::y, clip.top, 1), &Vec::y, clip.bottom, -1);
}

}  // namespace

void fill_box(Bitmap& target, PixelBox clip, PixelBox box, const Fill& fill) {
  const PixelBox seen = box.within(clip);
  if (seen.empty()) return;
  const Brush brush(target, fill, {box.left, box.top, box.width(), box.height()});
  for (int y = seen.top; y < seen.bottom; ++y) brush.run(seen.left, y, seen.width(), 255);
}

void fill_outlines(Bitmap& target, PixelBox clip, std::span<const Outline> outlines,
                   const Fill& fill) {
  const Rect bounds = bounds_of(outlines);
  const PixelBox box = PixelBox::nearest(bounds.inset(-1));
  const PixelBox seen = box.within(clip);
  if (bounds.w <= 0 || bounds.h <= 0 || seen.empty()) return;

  using Index = decltype(FT_Outline::n_points);
  std::vector<FT_Vector> points;
  std::vector<Index> ends;
  const auto add = [&](const Outline& outline) {
    if (outline.size() < 3) return;
    for (const Vec point : outline) {
      points.push_back({std::lround(point.x * subpixels), std::lround(point.y * subpixels)});
    }
    ends.push_back(static_cast<Index>(points.size() - 1));
  };
  const bool is_whole = seen.width() == box.width() && seen.height() == box.height();
  for (const Outline& outline : outlines) is_whole ? add(outline) : add(cut_to(outline, clip));
  if (points.empty() || points.size() > std::numeric_limits<short>::max()) return;

  std::vector<std::remove_pointer_t<decltype(FT_Outline::tags)>> tags(points.size(),
                                                                      FT_CURVE_TAG_ON);
  FT_Outline shape{static_cast<Index>(ends.size()), static_cast<Index>(points.size()),
                   points.data(), tags.data(), ends.data()};
  Brush brush(target, fill, bounds);
  FT_Raster_Params params{};
  params.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP;
  params.clip_box = {seen.left, seen.top, seen.right, seen.bottom};
  params.user = &brush;
  params.gray_spans = [](int y, int count, const FT_Span* spans, void* user) {
    for (const FT_Span& span : std::span(spans, count)) {
      static_cast<Brush*>(user)->run(span.x, y, span.len, span.coverage);
    }
  };
  FT_Outline_Render(freetype(), &shape, &params);
}

}  // namespace viewer
