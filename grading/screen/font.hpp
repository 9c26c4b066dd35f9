#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The bitmap fonts that firmware draws its text with.
namespace grading::screen {

struct Glyph {
  char letter = ' ';
  std::vector<std::uint64_t> rows;  // From the top of its cell; bit 0 is the leftmost column.
  int ink = 0;                      // How many pixels it has.

  // The first pixel, in reading order.
  int first_row = 0;
  int first_column = 0;
  // The part of its cell that must match. The rest may be overlapped by other text.
  int top = 0;
  int bottom = 0;
  std::uint64_t columns = 0;
  // Like a full stop or a dash, which a ball or a line would pass for.
  bool is_plain_block = false;
};

struct Font {
  int scale = 1;
  int advance = 0;  // From one letter to the next.
  int height = 0;
  std::vector<Glyph> glyphs;  // Those with the most ink first.
};

// Those that a firmware's flash holds, each also at two, three and four times its size.
std::vector<Font> find_fonts(std::string_view image);

// The fonts in a file that a rubric names: C source with a table of glyphs, the table's own bytes,
// or a sheet on which glyphs are drawn in # and dots.
std::vector<Font> fonts_in_file(std::string_view bytes);

}  // namespace grading::screen
