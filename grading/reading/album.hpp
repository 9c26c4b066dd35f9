#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "grading/scene/scene.hpp"

namespace grading::reading {

// Names pictures by what they show. One file may hold every face, two files may hold the same one,
// and twins may be drawn a pixel apart in size.
class Album {
 public:
  const std::string& name_of(const std::shared_ptr<const scene::Look>& look);

 private:
  static constexpr int side = 12;
  using Thumbnail = std::array<std::uint8_t, std::size_t{4} * side * side>;

  struct Entry {
    std::shared_ptr<const scene::Look> look;
    Thumbnail thumbnail{};
    std::string name;
  };

  static Thumbnail thumbnail_of(const scene::Look& look);
  static bool show_the_same(const Entry& one, const Entry& other);

  std::vector<Entry> entries_;
  std::map<std::shared_ptr<const scene::Look>, std::string> names_;
};

// As 0xAARRGGBB. The look must have pixels.
std::uint32_t most_solid_pixel(const scene::Look& look);

// As #rrggbb; empty if the text has no pixels.
std::string ink_of(const scene::Look& text);

}  // namespace grading::reading
