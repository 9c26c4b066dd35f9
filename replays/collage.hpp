#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/core/observation.hpp"

// A picture that is kept as the sprites it is made of, since a scrolling game changes every pixel
// in every frame. The observation's `picture` is then a sheet with each sprite once, and a field
// says where they go.
namespace replays {

constexpr std::string_view collage_field = "collage";

// `share` is out of 256.
sim::Colour blended(sim::Colour top, sim::Colour under, std::uint32_t share);

// Where a sprite lies. It is turned about its middle, clockwise, by hundredths of a degree.
class TurnedBox {
 public:
  TurnedBox(sim::Point place, sim::Point size, int angle);

  // Which of a sprite's pixels, counted row by row, is drawn at the point; nothing if none is.
  std::optional<std::int64_t> index_of(sim::Point point, std::int64_t columns,
                                       std::int64_t rows) const;

 private:
  sim::Point place_;
  sim::Point size_;
  double cosine_;
  double sine_;
};

// Makes the collages of one run.
class Collage {
 public:
  // The picture shows `window` of the level from `corner`, and is black beyond that.
  void begin(sim::Point size, sim::Point window, sim::Point corner);
  // From back to front. `key` names the pixels, which are 0xAARRGGBB; `place` is in the level.
  void paste(int key, std::span<const std::uint32_t> pixels, int width, sim::Point place,
             sim::Point size, int opacity_percent, int angle = 0);
  void finish(sim::Observation& observation);

 private:
  std::shared_ptr<const sim::Picture> sheet_;
  std::vector<sim::Colour> added_;  // Since the sheet was made.
  std::size_t used_ = 0;
  std::map<int, std::string> sprites_;  // Each as the layout names it.
  sim::Point window_;
  sim::Point corner_;
  std::string layout_;
};

// Turns a collage into the picture itself, and leaves any other observation alone. What a damaged
// layout does not account for is left black.
void develop(sim::Observation& observation);

}  // namespace replays
