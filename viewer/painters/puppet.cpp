#include "viewer/painters/puppet.hpp"

#include "viewer/painters/widgets.hpp"

namespace viewer {
namespace {

constexpr Colour puppet_ink = rgb(0x241A2E);

Outline swollen(const Outline& corners, float by) {
  const std::size_t count = corners.size();
  float area = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec from = corners[i] - corners[0];
    const Vec to = corners[(i + 1) % count] - corners[0];
    area += from.x * to.y - from.y * to.x;
  }
  const auto outwards = [side = area > 0 ? 1.0F : -1.0F](Vec edge) {
    return Vec(edge.y, -edge.x) * (side / std::max(edge.length(), 1e-3F));
  };
  Outline result;
  result.reserve(2 * count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec before = outwards(corners[i] - corners[(i + count - 1) % count]);
    const Vec after = outwards(corners[(i + 1) % count] - corners[i]);
    const float alike = std::max(0.4F, 1 + before.x * after.x + before.y * after.y);
    result.push_back(corners[i] + (before + after) * (by / alike));
  }
  return result;
}

}  // namespace

Puppet::Puppet(const Canvas& canvas, Rect box, Vec size)
    : canvas_(canvas),
      origin_(box.at(0.5F, 1)),
      across_(box.w / size.x, 0),
      down_(0, box.h / size.y) {}

Puppet Puppet::moved(Vec by) const {
  Puppet limb = *this;
  limb.origin_ = place(by);
  return limb;
}

Puppet Puppet::turned(float angle) const {
  const Vec way = Vec::polar(1, angle);
  Puppet limb = *this;
  limb.across_ = across_ * way.x + down_ * way.y;
  limb.down_ = down_ * way.x - across_ * way.y;
  return limb;
}

Puppet Puppet::stretched(float across, float down) const {
  Puppet limb = *this;
  limb.across_ = across_ * across;
  limb.down_ = down_ * down;
  return limb;
}

Puppet Puppet::tinted(Colour tint) const {
  Puppet limb = *this;
  limb.tint_ = tint;
  return limb;
}

void Puppet::outlined(float width, const std::function<void(const Puppet&)>& figure) const {
  Puppet silhouette = tinted(puppet_ink);
  silhouette.swell_ = width;
  figure(silhouette);
  figure(*this);
}

Colour Puppet::shade(Colour colour) const {
  return mix(colour, {tint_.r, tint_.g, tint_.b, colour.a}, tint_.a);
}

void Puppet::shape(Outline corners, const Fill& fill) const {
  for (Vec& corner : corners) corner = place(corner);
  if (swell_ > 0) return canvas_.polygon(swollen(corners, swell_), shade(fill.from));
  canvas_.polygon(std::move(corners), {fill.kind, shade(fill.from), shade(fill.to)});
}

// Chaikin's algorithm.
void Puppet::blob(Outline corners, const Fill& fill) const {
  for (int round = 0; round < 2; ++round) {
    Outline cut;
    cut.reserve(2 * corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec edge = corners[(i + 1) % corners.size()] - corners[i];
      cut.push_back(corners[i] + edge * 0.25F);
      cut.push_back(corners[i] + edge * 0.75F);
    }
    corners = std::move(cut);
  }
  const auto same = [](Vec a, Vec b) { return a.x == b.x && a.y == b.y; };
  corners.erase(std::unique(corners.begin(), corners.end(), same), corners.end());
  shape(std::move(corners), fill);
}

void Puppet::box(Rect rect, const Fill& fill) const {
  shape({rect.at(0, 0), rect.at(1, 0), rect.at(1, 1), rect.at(0, 1)}, fill);
}

void Puppet::oval(Vec centre, float across, float down, const Fill& fill) const {
  const float pixels = std::max(across, down) * down_.length() * canvas_.pixels_per_unit();
  const int corners = 8 + static_cast<int>(56 * unit(std::sqrt(pixels) / 14));
  Outline outline;
  outline.reserve(corners);
  for (int corner = 0; corner < corners; ++corner) {
    const Vec way = Vec::polar(1, 2 * pi * corner / corners);
    outline.push_back(centre + Vec(way.x * across, way.y * down));
  }
  shape(std::move(outline), fill);
}

void Puppet::star(Vec centre, float outer, float inner, int points, const Fill& fill) const {
  shape(star_shape(centre, outer, points, inner / outer), fill);
}

void Puppet::stroke(Outline points, float width, Colour colour) const {
  for (Vec& point : points) point = place(point);
  const float scale = std::sqrt(across_.length() * down_.length());
  canvas_.polyline(points, width * scale + 2 * swell_, shade(colour));
}

}  // namespace viewer
