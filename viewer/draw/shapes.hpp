#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/core/observation.hpp"

namespace viewer {

constexpr float pi = std::numbers::pi_v<float>;

// Within 0 to 1, and 0 for what is not a number.
constexpr float unit(float value) {
  return value > 0 ? std::min(value, 1.0F) : 0;
}

// The constructors take any kind of number, since observations hold integers.
struct Vec {
  constexpr Vec() = default;
  constexpr Vec(auto across, auto down)
      : x(static_cast<float>(across)), y(static_cast<float>(down)) {}

  // Angles are in radians, clockwise from the right.
  static Vec polar(float length, float angle) {
    return {length * std::cos(angle), length * std::sin(angle)};
  }

  constexpr Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
  constexpr Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
  constexpr Vec operator*(float factor) const { return {x * factor, y * factor}; }
  float length() const { return std::hypot(x, y); }

  float x = 0;
  float y = 0;
};

struct Rect {
  constexpr Rect() = default;
  constexpr Rect(auto left, auto top, auto width, auto height)
      : x(static_cast<float>(left)),
        y(static_cast<float>(top)),
        w(static_cast<float>(width)),
        h(static_cast<float>(height)) {}

  static constexpr Rect around(Vec centre, float width, float height) {
    return {centre.x - width / 2, centre.y - height / 2, width, height};
  }
  static Rect of(const sim::Entity& entity) {
    return {entity.position.x, entity.position.y, entity.size.x, entity.size.y};
  }

  constexpr float right() const { return x + w; }
  constexpr float bottom() const { return y + h; }
  constexpr Vec centre() const { return at(0.5F, 0.5F); }
  // The point at these fractions of the width and height.
  constexpr Vec at(float across, float down) const { return {x + w * across, y + h * down}; }
  constexpr Rect inset(float by) const { return {x + by, y + by, w - 2 * by, h - 2 * by}; }
  constexpr Rect moved(Vec by) const { return {x + by.x, y + by.y, w, h}; }
  constexpr bool contains(Vec point) const {
    return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
  }

  constexpr bool overlaps(Rect other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }

  // The largest rectangle with the proportions of `size` that fits in the middle of this.
  constexpr Rect fit(Vec size) const {
    const float scale = std::min(w / size.x, h / size.y);
    return around(centre(), size.x * scale, size.y * scale);
  }

  float x = 0;
  float y = 0;
  float w = 0;
  float h = 0;
};

}  // namespace viewer
