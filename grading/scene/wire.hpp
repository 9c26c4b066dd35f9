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
//   t TITLE
//   d SENTENCE                                    a doubt of the host's
//   c SHORTEST_TIMER FROZEN                       the program's clocks
//   l ROLE FILE CLASS TEXT WIDTH PIXELS           a look, with its pixels in hexadecimal
//   p ID LOOK X Y WIDTH HEIGHT OPACITY            a node, from back to front, which may go on:
//       ANGLE BUTTON PANE ENABLED FOCUS NAME [COVERED]
//   k FIRST COUNT                                 nodes that are as in the scene before
//   end
namespace grading::scene {

constexpr std::size_t most_pixels_in_a_run = 4'000'000;

// Says whether a class is the toolkit's own.
using IsStock = bool (*)(std::string_view type);
// By the `::` before it.
bool is_marked_stock(std::string_view type);

// Reads scenes just as they were sent. A copy shares the looks so far.
class WireDecoder {
 public:
  // Gives the object that is to stand for a new look.
  using Keep = std::function<std::shared_ptr<const Look>(Look look)>;

  WireDecoder(IsStock is_stock, std::size_t most_pixels, Keep keep = {})
      : is_stock_(is_stock), pixels_left_(most_pixels), keep_(std::move(keep)) {}

  // Throws Fault for text that is malformed or past the limits.
  Scene read(const Scene& before, const std::function<std::string()>& next_line);

 private:
  using Looks = std::vector<std::shared_ptr<const Look>>;

  void add(Look look);

  IsStock is_stock_;
  std::size_t pixels_left_;
  Keep keep_;
  std::shared_ptr<Looks> looks_ = std::make_shared<Looks>();
};

// Reads the scenes of one run, hides what is covered and follows what has no id.
class WireReader {
 public:
  explicit WireReader(IsStock is_stock) : decoder_(is_stock, most_pixels_in_a_run) {}

  // Throws as WireDecoder does, and keeps the scene before.
  void read(const std::function<std::string()>& next_line);
  const Scene& scene() const { return scene_; }

 private:
  WireDecoder decoder_;
  Scene scene_;
  int last_id_ = 0;
};

// So that a reader can be tested on what a real program showed, with no toolkit. The pixels are
// most of the text.
std::string write_scenes(const std::vector<Scene>& scenes, bool with_pixels = true);
std::vector<Scene> read_scenes(std::string_view text);

}  // namespace grading::scene
