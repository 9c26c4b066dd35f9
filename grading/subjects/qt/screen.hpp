#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/core/input.hpp"

// What the probe sees of a Qt program.
namespace grading::qt {

struct Look {
  enum class Role : char { picture = 'p', shape = 's', text = 't', button = 'b' };

  int number = 0;  // From 0, in the order in which this run first showed them.
  Role role = Role::picture;
  std::string file;  // Where its picture was loaded from; a shape's colour, as #rrggbb.
  std::string type;  // The class of its item or widget.
  std::string text;
  bool is_opaque = false;
  int width = 0;
  std::vector<std::uint32_t> pixels;  // 0xAARRGGBB. A large picture is reduced, or left out.
};

// A sprite, a run of text or a widget, in the window's coordinates.
struct Piece {
  int id = 0;  // The same for as long as it lasts.
  std::shared_ptr<const Look> look;
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  int opacity = 100;  // 0 if it is hidden.

  sim::Point middle() const { return {x + width / 2, y + height / 2}; }
  bool is_art() const {
    return look->role == Look::Role::picture || look->role == Look::Role::shape;
  }
};

struct Screen {
  sim::Point size;   // Nothing while no window is open.
  int scroll_x = 0;  // Of the view onto a scene.
  bool has_dialog = false;
  std::vector<Piece> pieces;  // From back to front, with those a little outside the window.

  const Piece* find(int id) const;
  // Whether it is not hidden, and its middle is in the window.
  bool has_in_sight(const Piece& piece) const;
};

bool look_alike(const Screen& one, const Screen& other);

// Some games hide a thing by putting it behind the background.
void hide_covered(Screen& screen);

// What is painted afresh for each frame has no identity, so each such piece gets the id of the one
// that it most likely was. New ones count down from `last_id`.
void follow_pieces(const Screen& before, Screen& now, int& last_id);

}  // namespace grading::qt
