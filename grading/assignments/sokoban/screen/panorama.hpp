#pragma once

#include <optional>
#include <vector>

#include "grading/assignments/sokoban/screen/grid.hpp"
#include "grading/assignments/sokoban/screen/reaction.hpp"

namespace grading::sokoban {

// A step that the view followed.
struct Scroll {
  Reaction reaction;
  Point cells;  // How far the view moved.
  Point from;   // The player's cell on the LCD before the step, and after it.
  Point to;
};

// What has been seen of a level, and where on that the LCD's window now lies.
struct View {
  Screen picture;
  Point corner;         // The cell of the window's top left.
  bool is_sure = true;  // What is in view fits no other place as well.
};

// What is known of the player when the view may have moved.
struct Bearings {
  Point last;                   // Its cell of the panorama, when last seen.
  Point step;                   // The way of the key that was pressed since, if it was one.
  bool has_stepped = false;     // Whether to believe that it went, where the picture cannot tell.
  std::optional<Point> on_lcd;  // Its cell there now.
};

// Makes a board that scrolls stand still. Its pictures have the LCD at the top, less the window in
// which the board scrolls, and below that all of the board that has passed through the window.
class Panorama {
 public:
  // Finds the window from steps that scrolled, and from the cells that the player has `stood` in.
  Panorama(const std::vector<Scroll>& scrolls, const Cells& stood, const Grid& lcd);

  // Of its pictures.
  const Grid& grid() const { return whole_; }
  const Area& window() const { return window_; }

  View first_view(const sim::Picture& lcd) const;
  View view_after(const View& last, const sim::Picture& lcd, const Bearings& player) const;
  // Adds the cells that only `later` has seen, but for the one that has its `player`.
  Screen filled_in(const Screen& first, const sim::Picture& later, Point player) const;

  // Whether the cell is of the board, and has been in the window.
  bool is_charted(const sim::Picture& picture, Point cell) const;
  // From a cell of the LCD to one of the view, and back.
  Point from_lcd(const View& view, Point cell) const { return cell - window_.low + view.corner; }
  std::optional<Point> to_lcd(const View& view, Point cell) const;

 private:
  View pasted(sim::Picture picture, const sim::Picture& lcd, Point corner) const;
  int misfits(const View& last, const sim::Picture& lcd, Point corner,
              const Bearings& player) const;

  Area window_;  // In cells of the LCD.
  Area board_;   // In cells of the whole.
  Grid whole_;
};

}  // namespace grading::sokoban
