// What a canvas copies from bitmaps: text, pictures and layers.
#include <fmt/core.h>

#include "viewer/draw/cache.hpp"
#include "viewer/draw/canvas.hpp"

namespace viewer {
namespace {

constexpr std::size_t layer_cache_bytes = 96 << 20;

std::uint32_t to_share(float opacity) {
  return std::lround(unit(opacity) * 255);
}

// Which of `count` source pixels lies under the centre of pixel `offset` of `length`.
int source_index(std::int64_t offset, std::int64_t length, int count) {
  return static_cast<int>((2 * offset + 1) * count / (2 * length));
}

PixelBox box_at(Vec corner, int width, int height) {
  const PixelBox point = PixelBox::nearest({corner.x, corner.y, 0, 0});
  if (!std::isfinite(corner.x + corner.y)) return {};
  return {point.left, point.top, point.left + width, point.top + height};
}

}  // namespace

void Canvas::text(std::string_view line, Vec at, const TextStyle& style) const {
  constexpr float half_capital = 0.365F;
  const float natural = text_width(line, style);
  const float shrink = style.max_width > 0 ? std::min(1.0F, style.max_width / natural) : 1;
  const float pixels = style.size * shrink * scale_;
  if (!std::isfinite(pixels + style.angle) || pixels < 1 || pixels > largest_glyph_pixels) return;
  const float before = natural * shrink * scale_ * static_cast<int>(style.align) / 2;
  const Vec pen = to_pixels(at) - Vec::polar(before, style.angle) +
                  Vec::polar(pixels * half_capital, style.angle + pi / 2);
  const std::u32string codes = visible_characters(line);
  if (style.shadow.a > 0) {
    const float drop = std::max(1.0F, std::round(pixels / 16));
    glyphs(codes, pen + Vec(drop, drop), pixels, style, style.shadow.faded(style.colour.a));
  }
  glyphs(codes, pen, pixels, style, style.colour);
}

void Canvas::glyphs(const std::u32string& codes, Vec pen, float pixels, const TextStyle& style,
                    Colour colour) const {
  const Pixel ink = to_pixel(colour.faded(opacity_));
  const Vec along = Vec::polar(pixels, style.angle);
  for (const char32_t code : codes) {
    const Vec at = std::exchange(pen, pen + along * advance(style.font, code));
    if (PixelBox::nearest(Rect::around(at, 4 * pixels, 4 * pixels)).within(clip_).empty()) continue;
    const auto shape = glyph(style.font, code, pixels, style.angle);
    const PixelBox box = box_at(at + Vec(shape->left, shape->top), shape->width, shape->height);
    const PixelBox seen = box.within(clip_);
    if (seen.empty()) continue;
    for (int y = seen.top; y < seen.bottom; ++y) {
      const std::uint8_t* coverage =
          &shape->coverage[(y - box.top) * shape->width + seen.left - box.left];
      Pixel* row = target_->row(y) + seen.left;
      for (int i = 0; i < seen.width(); ++i)
        row[i] = over(viewer::scaled(ink, coverage[i]), row[i]);
    }
  }
}

void Canvas::picture(const sim::Picture& picture, Rect to) const {
  if (std::ssize(picture.pixels) != std::int64_t{picture.width} * picture.height) return;
  const PixelBox box = PixelBox::nearest(to_pixels(to));
  const PixelBox seen = box.within(clip_);
  if (box.empty() || seen.empty() || picture.width <= 0 || picture.height <= 0) return;
  std::vector<int> columns(seen.width());
  for (int i = 0; i < seen.width(); ++i) {
    columns[i] = source_index(seen.left + i - box.left, box.width(), picture.width);
  }
  const std::uint32_t opacity = to_share(opacity_);
  std::vector<Pixel> row(seen.width());
  int last_index = -1;
  for (int y = seen.top; y < seen.bottom; ++y) {
    const int index = source_index(y - box.top, box.height(), picture.height);
    if (std::exchange(last_index, index) != index) {
      const Pixel* line = picture.pixels.data() + static_cast<std::size_t>(index) * picture.width;
      for (int i = 0; i < seen.width(); ++i) row[i] = line[columns[i]] | opaque_alpha;
    }
    blend_row(target_->row(y) + seen.left, row.data(), seen.width(), opacity);
  }
}

void Canvas::layer(std::string_view key, Rect area,
                   const std::function<void(Canvas&)>& draw) const {
  static Cache<std::string, Bitmap> cache(layer_cache_bytes);
  // Rounded up, so that layers side by side leave no gap wherever they fall.
  const PixelBox size = PixelBox::nearest({0, 0, area.w * scale_ + 0.49F, area.h * scale_ + 0.49F});
  const PixelBox box = box_at(to_pixels(Vec(area.x, area.y)), size.right, size.bottom);
  const PixelBox seen = box.within(clip_);
  if (seen.empty()) return;
  constexpr int longest_side = 16384;
  if (std::max(size.right, size.bottom) > longest_side ||
      sizeof(Pixel) * size.right * size.bottom > layer_cache_bytes / 2) {
    Canvas view = clipped(area);
    return draw(view);
  }
  const auto bitmap =
      cache.get(fmt::format("{} {} {} {} {} {}", key, area.x, area.y, area.w, area.h, scale_), [&] {
        Bitmap made(size.right, size.bottom);
        Canvas view = Canvas(made).scaled(scale_).translated({-area.x, -area.y});
        draw(view);
        return made;
      });
  for (int y = seen.top; y < seen.bottom; ++y) {
    blend_row(target_->row(y) + seen.left, bitmap->row(y - box.top) + seen.left - box.left,
              seen.width(), to_share(opacity_));
  }
}

}  // namespace viewer
