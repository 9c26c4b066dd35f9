#pragma once

#include <functional>
#include <string_view>

#include "viewer/draw/raster.hpp"
#include "viewer/draw/text.hpp"

namespace viewer {

// Draws on a bitmap in logical coordinates, at the bitmap's full resolution. It is a small value:
// translated(), scaled() and the like give another view of the same bitmap, and leave this alone.
// Any coordinates are safe, also huge, negative or not numbers. For one thread only.
class Canvas {
 public:
  // One unit is one pixel.
  explicit Canvas(Bitmap& target) : target_(&target), clip_(target.box()) {}

  Canvas translated(Vec by) const;
  Canvas scaled(float factor) const;
  Canvas clipped(Rect to) const;
  Canvas faded(float opacity) const;
  // A view in which (0, 0) to `size` fills as much of `area` as it can, centred and clipped.
  Canvas fitted(Rect area, Vec size) const;

  // What can be seen, in this view's coordinates.
  Rect visible() const;
  float pixels_per_unit() const { return scale_; }

  void clear(const Fill& fill) const;

  // These two keep to whole pixels, so that tiles meet with no seam. An outline lies inside.
  void rect(Rect rect, const Fill& fill) const;
  void rect_outline(Rect rect, float width, Colour colour) const;

  // These have smooth edges.
  void rounded(Rect rect, float radius, const Fill& fill) const;
  void rounded_outline(Rect rect, float radius, float width, const Fill& fill) const;
  void circle(Vec centre, float radius, const Fill& fill) const;
  void ring(Vec centre, float radius, float width, const Fill& fill) const;
  void ellipse(Rect bounds, const Fill& fill) const;
  // A slice of a disc, or of a ring if `inner` is over 0. Angles are those of Vec::polar.
  void sector(Vec centre, float inner, float outer, float from, float to, const Fill& fill) const;
  void polygon(Outline corners, const Fill& fill) const;             // It need not be convex.
  void line(Vec from, Vec to, float width, const Fill& fill) const;  // With round ends.
  void polyline(const Outline& points, float width, const Fill& fill) const;

  // One line of any bytes. `at.y` is the middle of its capitals, and `at.x` is as it is aligned.
  void text(std::string_view line, Vec at, const TextStyle& style) const;

  // Stretched over `to` in crisp pixels.
  void picture(const sim::Picture& picture, Rect to) const;

  // Draws what `draw` does within `area`, which it sees in the same coordinates, and keeps the
  // result for later frames. `key` must name the painter and all that the drawing depends on. To
  // move a layer, as for scrolling, translate the canvas and leave `area` as it is.
  void layer(std::string_view key, Rect area, const std::function<void(Canvas&)>& draw) const;

 private:
  Vec to_pixels(Vec point) const { return point * scale_ + origin_; }
  Rect to_pixels(Rect rect) const;
  Fill with_opacity(const Fill& fill) const;
  Outline arc(Vec centre, Vec radii, float from, float to) const;
  Outline rounded_corners(Rect rect, float radius) const;
  void fill_shape(std::vector<Outline> outlines, const Fill& fill) const;
  void glyphs(const std::u32string& codes, Vec pen, float pixels, const TextStyle& style,
              Colour colour) const;

  Bitmap* target_;
  PixelBox clip_;
  Vec origin_;
  float scale_ = 1;
  float opacity_ = 1;
};

}  // namespace viewer
