#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "grading/scene/scene.hpp"
#include "io/charset.hpp"

namespace grading::console {

// A terminal's screen, which libvterm writes on. It is a value, and a copy shares its rows. It does
// not wrap. What is cleared before the program next waits stays on the page, as a person had time
// to read it.
class Terminal {
 public:
  // In UTF-8, GBK, Big5 or the code page of an English Windows console.
  void print(std::string_view bytes);
  // Shows it as typed, and begins the next page.
  void enter(std::string_view line);
  // Begins the next page, as after a key that is not shown.
  void turn_page();

  // The rows that are in sight, and all that were written since the page began.
  scene::Scene page();

 private:
  class Emulator;

  struct Pen {
    std::uint32_t ink = 0;  // 0xFFRRGGBB, or 0 for the terminal's own colour.
    std::uint32_t paper = 0;
    bool is_reversed = false;

    bool operator==(const Pen&) const = default;
  };

  struct Cell {
    char32_t code = ' ';  // 0 for the right half of a wide character.
    Pen pen;

    bool operator==(const Cell&) const = default;
  };

  struct Row {
    std::vector<Cell> cells;
    std::shared_ptr<const scene::Look> look;  // Null once the cells have changed.
  };

  // By the hash of their cells. A game prints the same few rows in thousands of forks.
  using KnownRows = std::unordered_map<std::size_t, std::shared_ptr<Row>>;

  static scene::Look look_of(const std::vector<Cell>& cells);
  // Gives the row its look, or puts an equal one in its place.
  void finish(std::shared_ptr<Row>& row);
  Row& row_to_change(std::ptrdiff_t index);
  void forget_rows_before(std::ptrdiff_t index);

  std::vector<std::shared_ptr<Row>> rows_;  // Null for an empty one.
  std::ptrdiff_t top_ = 0;                  // The screen's first.
  std::ptrdiff_t first_new_ = 0;
  sim::Point cursor_;  // On the screen.
  Pen pen_;
  io::ConsoleDecoder decoder_;
  std::shared_ptr<KnownRows> known_rows_ = std::make_shared<KnownRows>();
};

}  // namespace grading::console
