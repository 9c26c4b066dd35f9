// Views and shapes.
#include "viewer/draw/canvas.hpp"

namespace viewer {
namespace {

void append(Outline& outline, const Outline& more) {
  outline.insert(outline.end(), more.begin(), more.end());
}

}  // namespace

Canvas Canvas::translated(Vec by) const {
  Canvas view = *this;
  view.origin_ = to_pixels(by);
  return view;
}

Canvas Canvas::scaled(float factor) const {
  Canvas view = *this;
  view.scale_ *= factor;
  return view;
}

Canvas Canvas::clipped(Rect to) const {
  Canvas view = *this;
  view.clip_ = clip_.within(PixelBox::nearest(to_pixels(to)));
  return view;
}

Canvas Canvas::faded(float opacity) const {
  Canvas view = *this;
  view.opacity_ *= unit(opacity);
  return view;
}

Canvas Canvas::fitted(Rect area, Vec size) const {
  const Rect place = area.fit(size);
  Canvas view = clipped(place).translated({place.x, place.y}).scaled(place.w / size.x);
  view.origin_ = {std::floor(view.origin_.x + 0.5F), std::floor(view.origin_.y + 0.5F)};
  return view;
}

Rect Canvas::visible() const {
  return {(clip_.left - origin_.x) / scale_, (clip_.top - origin_.y) / scale_,
          clip_.width() / scale_, clip_.height() / scale_};
}

void Canvas::clear(const Fill& fill) const {
  fill_box(*target_, clip_, clip_, with_opacity(fill));
}

void Canvas::rect(Rect rect, const Fill& fill) const {
  fill_box(*target_, clip_, PixelBox::nearest(to_pixels(rect)), with_opacity(fill));
}

void Canvas::rect_outline(Rect rect, float width, Colour colour) const {
  const PixelBox box = PixelBox::nearest(to_pixels(rect));
  const int thickness = std::max(1, PixelBox::nearest({0, 0, width * scale_, 0}).right);
  const int top = std::min(box.top + thickness, box.bottom);
  const int bottom = std::max(box.bottom - thickness, top);
  const int left = std::min(box.left + thickness, box.right);
  const int right = std::max(box.right - thickness, left);
  for (const PixelBox side : {PixelBox{box.left, box.top, box.right, top},
                              {box.left, bottom, box.right, box.bottom},
                              {box.left, top, left, bottom},
                              {right, top, box.right, bottom}}) {
    fill_box(*target_, clip_, side, with_opacity(colour));
  }
}

void Canvas::rounded(Rect rect, float radius, const Fill& fill) const {
  fill_shape({rounded_corners(rect, radius)}, fill);
}

void Canvas::rounded_outline(Rect rect, float radius, float width, const Fill& fill) const {
  Outline hole = rounded_corners(rect.inset(width), radius - width);
  std::ranges::reverse(hole);
  fill_shape({rounded_corners(rect, radius), hole}, fill);
}

void Canvas::circle(Vec centre, float radius, const Fill& fill) const {
  ellipse(Rect::around(centre, 2 * radius, 2 * radius), fill);
}

void Canvas::ring(Vec centre, float radius, float width, const Fill& fill) const {
  sector(centre, radius - width, radius, 0, 2 * pi, fill);
}

void Canvas::ellipse(Rect bounds, const Fill& fill) const {
  if (bounds.w <= 0 || bounds.h <= 0) return;
  fill_shape({arc(bounds.centre(), {bounds.w / 2, bounds.h / 2}, 0, 2 * pi)}, fill);
}

void Canvas::sector(Vec centre, float inner, float outer, float from, float to,
                    const Fill& fill) const {
  if (outer <= 0) return;
  Outline outline = arc(centre, {outer, outer}, from, to);
  append(outline, inner > 0 ? arc(centre, {inner, inner}, to, from) : Outline{centre});
  fill_shape({outline}, fill);
}

void Canvas::polygon(Outline corners, const Fill& fill) const {
  fill_shape({std::move(corners)}, fill);
}

void Canvas::line(Vec from, Vec to, float width, const Fill& fill) const {
  polyline({from, to}, width, fill);
}

void Canvas::polyline(const Outline& points, float width, const Fill& fill) const {
  const Vec radii(width / 2, width / 2);
  std::vector<Outline> strokes;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec along = points[i] - points[i - 1];
    const float side = std::atan2(along.y, along.x) + pi / 2;
    strokes.push_back(arc(points[i - 1], radii, side, side + pi));
    append(strokes.back(), arc(points[i], radii, side + pi, side + 2 * pi));
  }
  fill_shape(std::move(strokes), fill);
}

Rect Canvas::to_pixels(Rect rect) const {
  const Vec from = to_pixels(Vec(rect.x, rect.y));
  const Vec to = to_pixels(Vec(rect.right(), rect.bottom()));
  return {from.x, from.y, to.x - from.x, to.y - from.y};
}

Fill Canvas::with_opacity(const Fill& fill) const {
  return {fill.kind, fill.from.faded(opacity_), fill.to.faded(opacity_)};
}

Outline Canvas::arc(Vec centre, Vec radii, float from, float to) const {
  // Enough that no chord strays a tenth of a pixel from the curve.
  constexpr int most_steps = 256;
  const float wanted = 1.2F * std::abs(to - from) * std::sqrt(std::max(radii.x, radii.y) * scale_);
  const int steps = 2 + static_cast<int>(unit(wanted / most_steps) * most_steps);
  Outline points;
  points.reserve(steps + 1);
  for (int step = 0; step <= steps; ++step) {
    const Vec way = Vec::polar(1, from + (to - from) * step / steps);
    points.push_back(centre + Vec(way.x * radii.x, way.y * radii.y));
  }
  return points;
}

Outline Canvas::rounded_corners(Rect rect, float radius) const {
  if (rect.w <= 0 || rect.h <= 0) return {};
  radius = std::max(0.0F, std::min({radius, rect.w / 2, rect.h / 2}));
  const Rect centres = rect.inset(radius);
  Outline outline;
  float angle = 0;
  for (const Vec centre :
       {centres.at(1, 1), centres.at(0, 1), centres.at(0, 0), centres.at(1, 0)}) {
    append(outline, arc(centre, {radius, radius}, angle, angle + pi / 2));
    angle += pi / 2;
  }
  return outline;
}

void Canvas::fill_shape(std::vector<Outline> outlines, const Fill& fill) const {
  for (Outline& outline : outlines) {
    for (Vec& point : outline) point = to_pixels(point);
  }
  fill_outlines(*target_, clip_, outlines, with_opacity(fill));
}

}  // namespace viewer
