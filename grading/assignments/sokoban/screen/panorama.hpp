#pragma once

#include <optional>
#include <vector>

#include "grading/assignments/sokoban/screen/grid.hpp"
#include "grading/assignments/sokoban/screen/reaction.hpp"

namespace grading::sokoban {

// What has been seen of a level, and where on that the LCD's window now lies.
struct View {
  Screen picture;
  Point corner;  // The cell of the window's top left.
};

// Makes a board that scrolls stand still. Its pictures have the LCD at the top, less the window in
// which the board scrolls, and below that all of the board that has passed through the window.
class Panorama {
 public:
  // From steps that scrolled, if they show a window.
  static std::optional<Panorama> of(const std::vector<Reaction>& scrolls, const Grid& lcd);

  // Of its pictures.
  const Grid& grid() const { return whole_; }
  const Area& window() const { return window_; }

  View first_view(const sim::Picture& lcd) const;
  // The `busy` cells may have changed since, and so say nothing of how far the view has moved.
  View view_after(const View& last, const sim::Picture& lcd, const Cells& busy) const;
  // Adds what only `later` has seen.
  Screen filled_in(const sim::Picture& first, const sim::Picture& later) const;

  // Whether the cell is of the board, and has been in the window.
  bool is_charted(const sim::Picture& picture, Point cell) const;
  // From a cell of the LCD to one of the view, and back.
  Point from_lcd(const View& view, Point cell) const { return cell - window_.low + view.corner; }
  std::optional<Point> to_lcd(const View& view, Point cell) const;

 private:
  Panorama(const Grid& lcd, Area window);
  View pasted(sim::Picture picture, const sim::Picture& lcd, Point corner) const;

  Area window_;  // In cells of the LCD.
  Area board_;   // In cells of the whole.
  Grid whole_;
};

}  // namespace grading::sokoban
