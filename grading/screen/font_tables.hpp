#pragma once

#include <bit>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

// Finds the tables of glyphs that firmware holds, with no help from its symbols.
namespace grading::screen {

// A glyph, from the top. Bit 0 is the leftmost column.
using Rows = std::vector<std::uint64_t>;
using Drawings = std::map<char, Rows>;

// The part of a glyph's cell that has ink.
struct Extent {
  int top = 0;
  int bottom = 0;
  std::uint64_t columns = 0;
  int ink = 0;

  explicit Extent(const Rows& rows) {
    for (int row = 0; row < std::ssize(rows); ++row) {
      if (rows[row] == 0) continue;
      if (columns == 0) top = row;
      bottom = row + 1;
      columns |= rows[row];
      ink += std::popcount(rows[row]);
    }
  }

  int height() const { return bottom - top; }
  int width() const {
    return columns == 0 ? 0 : std::bit_width(columns) - std::countr_zero(columns);
  }
};

// Every table in ASCII order, from the space to Z at the least. A glyph may be stored by rows or by
// columns, in either order of bits.
std::vector<Drawings> tables_in(std::string_view bytes);

}  // namespace grading::screen
