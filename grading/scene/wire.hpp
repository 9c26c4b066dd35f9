#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/scene/scene.hpp"

// A window's scenes as text: what a probe sends, and what a recording of scenes holds. A look is
// sent once in a run, and named by its number after that. Columns are split by tabs.
//
//   w WIDTH HEIGHT SCROLL DIALOG                  the window
//   l ROLE FILE CLASS TEXT WIDTH PIXELS           a look, with its pixels in hexadecimal
//   p ID LOOK X Y WIDTH HEIGHT OPACITY            a node, from back to front
//   end
namespace grading::scene {

constexpr std::size_t most_pixels_in_a_run = 4'000'000;

// Reads the scenes of one run. A copy shares the looks so far.
class WireReader {
 public:
  // Says whether a class is the toolkit's own.
  using IsStock = bool (*)(std::string_view type);

  explicit WireReader(IsStock is_stock) : is_stock_(is_stock) {}

  // Throws Fault for text that is malformed or past the limits, and keeps the scene before.
  void read(const std::function<std::string()>& next_line);
  const Scene& scene() const { return scene_; }

 private:
  using Looks = std::vector<std::shared_ptr<const Look>>;

  void add(Look look);

  IsStock is_stock_;
  Scene scene_;
  std::shared_ptr<Looks> looks_ = std::make_shared<Looks>();
  std::size_t pixels_ = 0;
  int last_id_ = 0;
};

// So that a reader can be tested on what a real program showed, with no toolkit. The pixels are
// most of the text.
std::string write_scenes(const std::vector<Scene>& scenes, bool with_pixels = true);
std::vector<Scene> read_scenes(std::string_view text);

}  // namespace grading::scene
