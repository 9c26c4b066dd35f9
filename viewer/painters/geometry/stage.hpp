#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "viewer/draw/bitmap.hpp"

namespace viewer::geometry {

// In metres: x east, y up and z north. Doubles keep clipping exact for the largest coordinates.
using Place = glm::dvec3;

// The corners of a flat, convex polygon, in order.
using Face = std::span<const Place>;

struct Camera {
  Place eye{};
  double heading = 0;  // In radians, clockwise from north.
  double pitch = 0;    // Downwards from level.
  // From the eye to the screen, in screen heights. This is a view 60 degrees high.
  double focal_length = 0.866;
};

// Draws in perspective over what a bitmap already holds, with a depth for each pixel.
class Stage {
 public:
  // `depths` is working memory, which the caller keeps to save allocating it for each frame.
  Stage(Bitmap& target, std::vector<float>& depths, const Camera& camera);

  const Place& eye() const { return eye_; }

  void face(Face corners, Colour colour);
  // A level face that fades into `haze` with distance.
  void ground(Face corners, Colour colour, Colour haze);
  // Darkens what has been drawn in the face's plane. Shadows that overlap count once.
  void shadow(Face corners, float darkness);
  // Tints whatever hides the face.
  void show_through(Face corners, Colour tint);

  // These two are hidden by faces, and hide nothing themselves.
  void line(Place from, Place to, Colour colour);
  void ball(Place centre, double radius, Colour core, Colour rim);

 private:
  // A row of a face. Depths are stored as 1 / distance, which is linear across the screen.
  struct Run {
    Pixel* pixels;
    float* depths;
    int count;
    float depth;
    float step;
  };

  Place to_view(Place place) const { return rotation_ * (place - eye_); }
  // Pixels in x and y, and the depth in z.
  Place to_screen(Place in_view) const;
  void clip_to_view(Face corners);
  template <class Paint>
  void for_each_run(Face corners, Paint paint);
  static void fill(const Run& run, Pixel pixel);
  void blend(int x, int y, float depth, Pixel pixel);

  Bitmap& target_;
  std::vector<float>& depths_;
  Place eye_;
  glm::dmat3 rotation_;
  double focal_pixels_;
  std::vector<Place> clipped_;
  std::vector<Place> spare_;
};

}  // namespace viewer::geometry
