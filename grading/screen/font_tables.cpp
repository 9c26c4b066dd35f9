#include "grading/screen/font_tables.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <optional>
#include <set>

namespace grading::screen {
namespace {

constexpr int most_glyphs = '~' - ' ' + 1;
constexpr int fewest_glyphs = 'Z' - ' ' + 1;
constexpr std::size_t most_fonts = 6;

// A glyph is `lines` rows or columns, of `depth` bytes each.
struct Layout {
  enum class Order {
    in_turn,   // The bytes of a line stand together.
    reversed,  // Each line is a little-endian number whose high bit comes first.
    in_pages,  // The first byte of every line, and then the second of every line.
  };

  bool is_by_columns = false;
  int lines = 0;
  int depth = 1;
  bool has_high_bit_first = false;
  Order order = Order::in_turn;

  int bytes() const { return lines * depth; }

  Rows rows_of(std::string_view table, char letter) const {
    const std::string_view glyph = table.substr(std::size_t(letter - ' ') * bytes(), bytes());
    Rows rows(is_by_columns ? 8 * depth : lines);
    for (int at = 0; at < bytes(); ++at) {
      const int line = order == Order::in_pages ? at % lines : at / depth;
      const int part = order == Order::in_pages   ? at / lines
                       : order == Order::reversed ? depth - 1 - at % depth
                                                  : at % depth;
      for (unsigned bits = static_cast<unsigned char>(glyph[at]); bits != 0; bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        const int along = 8 * part + (has_high_bit_first ? 7 - bit : bit);
        rows[is_by_columns ? along : line] |= std::uint64_t{1} << (is_by_columns ? line : along);
      }
    }
    return rows;
  }
};

std::vector<Layout> all_layouts() {
  using enum Layout::Order;
  std::vector<Layout> layouts;
  for (const bool high : {false, true}) {
    for (int lines = 5; lines <= 16; ++lines) layouts.push_back({false, lines, 1, high});
    for (int lines = 3; lines <= 8; ++lines) layouts.push_back({true, lines, 1, high});
    for (const int lines : {6, 7, 8}) {
      layouts.push_back({true, lines, 2, high});
      layouts.push_back({true, lines, 2, high, in_pages});
    }
    for (const int lines : {7, 8, 10, 12, 16, 18, 20, 24, 26, 32}) {
      layouts.push_back({false, lines, 2, high});
      if (high) layouts.push_back({false, lines, 2, high, reversed});
    }
  }
  return layouts;
}

// An L has a stem on the left and a foot at the bottom, which no other way of reading gives it.
bool is_upright_ell(const Rows& rows) {
  const Extent ell(rows);
  if (ell.height() < 5 || ell.width() < 3) return false;
  const std::uint64_t stem = rows[(ell.top + ell.bottom - 1) / 2];
  const int stem_end = static_cast<int>(std::bit_width(stem)) - std::countr_zero(ell.columns);
  return stem != 0 && 2 * stem_end <= ell.width() + 1 &&
         std::popcount(rows[ell.bottom - 1]) >= ell.width() - 1;
}

// Machine code can have the outline of a letter by chance, but not a stem that runs all the way.
bool has_a_stem(const Rows& rows) {
  const Extent letter(rows);
  std::uint64_t stem = letter.columns;
  for (int row = letter.top; row < letter.bottom; ++row) stem &= rows[row];
  return stem != 0;
}

bool is_a_font(std::string_view table, const Layout& layout) {
  const auto extent = [&](char letter) { return Extent(layout.rows_of(table, letter)); };
  if (!is_upright_ell(layout.rows_of(table, 'L'))) return false;
  const Extent ell = extent('L');
  const Extent dash = extent('-');
  const Extent stop = extent('.');
  if (3 * dash.height() > ell.height() + 1 || 2 * stop.height() > ell.height()) return false;
  if (stop.ink > 0 && stop.bottom < ell.bottom - 1) return false;
  for (const char letter : std::string_view("EFHLT")) {
    if (!has_a_stem(layout.rows_of(table, letter))) return false;
  }
  std::set<Rows> seen;
  return std::ranges::all_of(std::string_view("0123456789EFHT"), [&](char letter) {
    const Extent one = extent(letter);
    return std::abs(one.height() - ell.height()) <= 2 && std::abs(one.top - ell.top) <= 2 &&
           seen.insert(layout.rows_of(table, letter)).second;
  });
}

// A table that stops at Z is followed by other data.
int glyphs_in(std::string_view table, const Layout& layout) {
  const int room =
      static_cast<int>(std::min<std::size_t>(table.size() / layout.bytes(), most_glyphs));
  if (room <= 'z' - ' ') return fewest_glyphs;
  const Extent ell(layout.rows_of(table, 'L'));
  const bool has_small_letters = std::ranges::all_of(std::string_view("aceosx"), [&](char letter) {
    const Extent small(layout.rows_of(table, letter));
    return small.ink > 0 && small.bottom == ell.bottom && small.top >= ell.top;
  });
  return has_small_letters ? room : fewest_glyphs;
}

// Read a line too early or too late, some glyphs take in a piece of their neighbours.
int sprawl_of(std::string_view table, const Layout& layout) {
  int sprawl = 0;
  for (int index = 0; index < glyphs_in(table, layout); ++index) {
    const Extent one(layout.rows_of(table, static_cast<char>(' ' + index)));
    sprawl += one.height() + one.width();
  }
  return sprawl;
}

Drawings drawings_at(std::string_view table, const Layout& layout) {
  Drawings drawings;
  for (int index = 1; index < glyphs_in(table, layout); ++index) {
    const auto letter = static_cast<char>(' ' + index);
    drawings[letter] = layout.rows_of(table, letter);
  }
  return drawings;
}

// The best place for a table whose blank space ends at, or a little before, this byte.
std::optional<std::size_t> table_before(std::string_view bytes, std::size_t ink, std::size_t blanks,
                                        const Layout& layout) {
  const std::size_t size = layout.bytes();
  std::optional<std::pair<int, std::size_t>> best;
  // The ! may be left blank too, and so may all the signs before the digits.
  for (std::size_t back = size; back <= std::min(blanks, ('0' - ' ' + 1) * size); ++back) {
    const std::string_view table = bytes.substr(ink - back);
    if (table.size() < fewest_glyphs * size || !is_a_font(table, layout)) continue;
    const std::pair scored(sprawl_of(table, layout), ink - back);
    if (!best || scored < *best) best = scored;
  }
  return best ? std::optional(best->second) : std::nullopt;
}

}  // namespace

std::vector<Drawings> tables_in(std::string_view bytes) {
  static const std::vector<Layout> layouts = all_layouts();
  std::vector<Drawings> fonts;
  std::size_t blanks = 0;
  for (std::size_t at = 0; at < bytes.size() && fonts.size() < most_fonts; ++at) {
    if (bytes[at] == 0) {
      ++blanks;
      continue;
    }
    for (const Layout& layout : layouts) {
      if (blanks < static_cast<std::size_t>(layout.bytes())) continue;
      const std::optional<std::size_t> start = table_before(bytes, at, blanks, layout);
      if (!start) continue;
      fonts.push_back(drawings_at(bytes.substr(*start), layout));
      at = *start + std::size_t{fewest_glyphs} * layout.bytes() - 1;
      break;
    }
    blanks = 0;
  }
  return fonts;
}

}  // namespace grading::screen
