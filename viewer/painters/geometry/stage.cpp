#include "viewer/painters/geometry/stage.hpp"

#include <array>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace viewer::geometry {
namespace {

constexpr double near_distance = 0.1;

glm::dmat3 rotation_of(const Camera& camera) {
  const double level = std::cos(camera.pitch);
  const Place right(std::cos(camera.heading), 0, -std::sin(camera.heading));
  const Place ahead(-right.z * level, -std::sin(camera.pitch), right.x * level);
  return glm::transpose(glm::dmat3(right, glm::cross(ahead, right), ahead));
}

// The first pixel whose centre is at or after `at`, within 0 to `limit`.
int first_pixel(double at, int limit) {
  return at > 0 ? static_cast<int>(std::ceil(std::min<double>(at - 0.5, limit))) : 0;
}

}  // namespace

Stage::Stage(Bitmap& target, std::vector<float>& depths, const Camera& camera)
    : target_(target),
      depths_(depths),
      eye_(camera.eye),
      rotation_(rotation_of(camera)),
      focal_pixels_(camera.focal_length * target.height) {
  depths_.clear();
  depths_.resize(target.pixels.size());
}

Place Stage::to_screen(Place in_view) const {
  const double depth = 1 / in_view.z;
  return {target_.width / 2.0 + in_view.x * depth * focal_pixels_,
          target_.height / 2.0 - in_view.y * depth * focal_pixels_, depth};
}

// Sutherland and Hodgman's algorithm. Leaves the result in clipped_, in screen coordinates.
void Stage::clip_to_view(Face corners) {
  const double across = target_.width / 2.0 / focal_pixels_;
  const double up = target_.height / 2.0 / focal_pixels_;
  const std::array<std::pair<Place, double>, 5> planes{{{{0, 0, 1}, near_distance},
                                                        {{1, 0, across}, 0},
                                                        {{-1, 0, across}, 0},
                                                        {{0, 1, up}, 0},
                                                        {{0, -1, up}, 0}}};
  clipped_.clear();
  for (const Place& corner : corners) clipped_.push_back(to_view(corner));
  for (const auto& [normal, offset] : planes) {
    spare_.clear();
    for (std::size_t i = 0; i < clipped_.size(); ++i) {
      const Place& from = clipped_[i];
      const Place& to = clipped_[i + 1 == clipped_.size() ? 0 : i + 1];
      const double start = glm::dot(normal, from) - offset;
      const double end = glm::dot(normal, to) - offset;
      if (start >= 0) spare_.push_back(from);
      if ((start >= 0) != (end >= 0)) spare_.push_back(glm::mix(from, to, start / (start - end)));
    }
    clipped_.swap(spare_);
  }
  for (Place& corner : clipped_) corner = to_screen(corner);
}

template <class Paint>
void Stage::for_each_run(Face corners, Paint paint) {
  const Place normal = rotation_ * glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  const double distance = glm::dot(normal, to_view(corners[0]));
  if (std::abs(distance) < 1e-12) return;  // Edge on, or with no area.
  clip_to_view(corners);
  if (clipped_.size() < 3) return;

  const Place slope =
      Place(normal.x / focal_pixels_, -normal.y / focal_pixels_, normal.z) / distance;
  const std::size_t count = clipped_.size();
  const auto [top, bottom] =
      std::ranges::minmax_element(clipped_, {}, [](const Place& corner) { return corner.y; });

  // Each side walks down from the top corner, one each way round.
  struct Side {
    std::size_t corner;
    std::size_t stride;
    double x = 0;
    double step = 0;
  };
  const std::size_t first = top - clipped_.begin();
  std::array<Side, 2> sides{{{first, 1}, {first, count - 1}}};
  const int end_row = first_pixel(bottom->y, target_.height);
  for (int y = first_pixel(top->y, target_.height); y < end_row; ++y) {
    const double middle = y + 0.5;
    for (Side& side : sides) {
      side.x += side.step;
      while (clipped_[side.corner].y <= middle && middle < bottom->y) {
        const Place& from = clipped_[side.corner];
        side.corner = (side.corner + side.stride) % count;
        const Place along = clipped_[side.corner] - from;
        side.step = along.y > 0 ? along.x / along.y : 0;
        side.x = from.x + (middle - from.y) * side.step;
      }
    }
    const int left = first_pixel(std::min(sides[0].x, sides[1].x), target_.width);
    const int right = first_pixel(std::max(sides[0].x, sides[1].x), target_.width);
    const double depth = slope.x * (left + 0.5 - target_.width / 2.0) +
                         slope.y * (middle - target_.height / 2.0) + slope.z;
    paint(Run{target_.row(y) + left, depths_.data() + y * target_.width + left, right - left,
              static_cast<float>(depth), static_cast<float>(slope.x)});
  }
}

// With no branch, so that it is vectorised.
void Stage::fill(const Run& run, Pixel pixel) {
  const auto [pixels, depths, count, start, step] = run;
  for (int i = 0; i < count; ++i) {
    const float depth = start + step * static_cast<float>(i);
    const Pixel nearer = depth > depths[i] ? ~Pixel{0} : 0;
    pixels[i] = (pixel & nearer) | (pixels[i] & ~nearer);
    depths[i] = depth > depths[i] ? depth : depths[i];
  }
}

void Stage::face(Face corners, Colour colour) {
  for_each_run(corners, [pixel = to_pixel(colour)](const Run& run) { fill(run, pixel); });
}

// The camera never rolls, so a row of a level face has one depth.
void Stage::ground(Face corners, Colour colour, Colour haze) {
  constexpr float half_hazy_metres = 45;
  for_each_run(corners, [clear = to_pixel(colour), hazy = to_pixel(haze)](const Run& run) {
    const auto share =
        static_cast<std::uint32_t>(255 * unit(1 / (1 + run.depth * half_hazy_metres)));
    fill(run, scaled(hazy, share) + scaled(clear, 255 - share));
  });
}

void Stage::shadow(Face corners, float darkness) {
  constexpr float tolerance = 1e-4F;
  for_each_run(corners, [shade = to_pixel(black.faded(darkness))](const Run& run) {
    const auto [pixels, depths, count, start, step] = run;
    for (int i = 0; i < count; ++i) {
      const float depth = start + step * static_cast<float>(i);
      if (std::abs(depths[i] - depth) > depth * tolerance) continue;
      pixels[i] = over(shade, pixels[i]);
      depths[i] = depth * (1 + 3 * tolerance);  // Out of the next shadow's reach.
    }
  });
}

void Stage::show_through(Face corners, Colour tint) {
  for_each_run(corners, [pixel = to_pixel(tint)](const Run& run) {
    for (int i = 0; i < run.count; ++i) {
      if (run.depths[i] > run.depth + run.step * i) run.pixels[i] = over(pixel, run.pixels[i]);
    }
  });
}

void Stage::blend(int x, int y, float depth, Pixel pixel) {
  const int index = y * target_.width + x;
  if (depth >= depths_[index]) target_.pixels[index] = over(pixel, target_.pixels[index]);
}

// Lines are smooth, and those along a solid's edges cover the steps that its faces leave.
void Stage::line(Place from, Place to, Colour colour) {
  constexpr double lift = 1.012;  // Clear of the faces that the line lies on.
  clip_to_view(std::array{from, to});
  if (clipped_.empty()) return;
  const auto ends_along = [this](int axis) {
    return std::ranges::minmax(clipped_, {}, [axis](const Place& end) { return end[axis]; });
  };
  const auto length_along = [&](int axis) {
    const auto [low, high] = ends_along(axis);
    return high[axis] - low[axis];
  };
  const int major = length_along(1) > length_along(0) ? 1 : 0;
  const int minor = 1 - major;
  const auto [start, end] = ends_along(major);
  if (end[major] - start[major] < 0.01) return;

  const std::array limits{target_.width, target_.height};
  const Place step = (end - start) / (end[major] - start[major]);
  const double reach = std::max(0.6, target_.height / 900.0) * std::hypot(1, step[minor]);
  const Pixel ink = to_pixel(colour);
  const int last = first_pixel(end[major], limits[major]);
  for (int along = first_pixel(start[major], limits[major]); along < last; ++along) {
    const Place at = start + step * (along + 0.5 - start[major]);
    const double low = std::clamp<double>(at[minor] - reach, 0, limits[minor]);
    const double high = std::clamp<double>(at[minor] + reach, 0, limits[minor]);
    for (int across = static_cast<int>(low); across < high; ++across) {
      const double covered = std::min<double>(high, across + 1) - std::max<double>(low, across);
      blend(major == 0 ? along : across, major == 0 ? across : along,
            static_cast<float>(at.z * lift), scaled(ink, static_cast<int>(covered * 255)));
    }
  }
}

void Stage::ball(Place centre, double radius, Colour core, Colour rim) {
  const Place in_view = to_view(centre);
  if (radius <= 0 || in_view.z < near_distance + radius) return;
  const Place at = to_screen(in_view);
  const auto depth = static_cast<float>(1 / (in_view.z - radius));
  const double reach = radius * at.z * focal_pixels_;
  constexpr int shades = 32;
  std::array<Pixel, shades + 1> ramp{};
  for (int shade = 0; shade <= shades; ++shade) {
    ramp[shade] = to_pixel(mix(core, rim, static_cast<float>(shade) / shades));
  }
  const auto per_square = static_cast<float>(shades / (reach * reach));
  const int bottom = first_pixel(at.y + reach, target_.height);
  for (int y = first_pixel(at.y - reach, target_.height); y < bottom; ++y) {
    const auto down = static_cast<float>(y + 0.5 - at.y);
    const double half = std::sqrt(std::max(0.0, reach * reach - down * down));
    const int right = first_pixel(at.x + half, target_.width);
    for (int x = first_pixel(at.x - half, target_.width); x < right; ++x) {
      const auto across = static_cast<float>(x + 0.5 - at.x);
      const float shade = std::min<float>(shades, (across * across + down * down) * per_square);
      blend(x, y, depth, ramp[static_cast<int>(shade)]);
    }
  }
}

}  // namespace viewer::geometry
