#include "grading/screen/font.hpp"

#include <algorithm>
#include <cstdlib>

#include "embedded/reference_font.hpp"
#include "grading/screen/font_tables.hpp"
#include "grading/source/tokens.hpp"
#include "io/charset.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::screen {
namespace {

using Lines = std::vector<std::string_view>;

constexpr int largest_scale = 4;
constexpr std::size_t widest_glyph = 16;
constexpr std::size_t tallest_glyph = 32;

Rows enlarged(const Rows& rows, int scale) {
  Rows large;
  for (const std::uint64_t row : rows) {
    std::uint64_t wide = 0;
    for (int column = 0; row >> column != 0; ++column) {
      if ((row >> column & 1) != 0) wide |= ((std::uint64_t{1} << scale) - 1) << column * scale;
    }
    large.insert(large.end(), scale, wide);
  }
  return large;
}

Font font_of(const Drawings& drawings, int scale) {
  const Rows model =
      enlarged(drawings.lower_bound(std::min('0', drawings.rbegin()->first))->second, scale);
  const Extent usual(model);
  Font font{.scale = scale, .height = static_cast<int>(model.size())};
  std::uint64_t all_columns = usual.columns;
  for (const auto& [letter, rows] : drawings) {
    Glyph glyph{letter, enlarged(rows, scale)};
    const Extent own(glyph.rows);
    if (own.ink == 0) continue;
    if (glyph.letter >= 'A' && glyph.letter <= 'Z') all_columns |= own.columns;
    glyph.ink = own.ink;
    glyph.first_row = own.top;
    glyph.first_column = std::countr_zero(glyph.rows[own.top]);
    glyph.top = std::min(own.top, usual.top);
    glyph.bottom = std::max(own.bottom, usual.bottom);
    const std::uint64_t both = own.columns | usual.columns;
    glyph.columns = (~std::uint64_t{0} >> std::countl_zero(both)) & -(both & -both);
    glyph.is_plain_block = own.ink == own.width() * own.height();
    font.glyphs.push_back(std::move(glyph));
  }
  const int width = Extent({all_columns}).width() / scale;
  font.advance = scale * (width == 8 ? width : width + 1);
  // Of two letters that look the same, such as 0 and O, the digit is the likelier.
  std::ranges::stable_sort(font.glyphs, {}, [](const Glyph& glyph) {
    return std::pair(-glyph.ink, glyph.letter < '0');
  });
  return font;
}

std::vector<Font> at_every_scale(const std::vector<Drawings>& all) {
  std::vector<Font> fonts;
  for (const Drawings& drawings : all) {
    for (int scale = 1; scale <= largest_scale && !drawings.empty(); ++scale) {
      fonts.push_back(font_of(drawings, scale));
    }
  }
  return fonts;
}

// Each number within braces, as one byte or as two, the low one first.
std::string table_in_source(std::string_view text, int bytes_each) {
  std::string table;
  int depth = 0;
  for (const source::Token& token : source::code_tokens(text)) {
    depth += token == "{" ? 1 : token == "}" ? -1 : 0;
    if (depth <= 0 || token.kind != source::Token::Kind::number) continue;
    const std::string digits(token.text);
    const bool is_binary = digits.starts_with("0b") || digits.starts_with("0B");
    const auto value =
        std::strtoull(digits.c_str() + (is_binary ? 2 : 0), nullptr, is_binary ? 2 : 0);
    for (int part = 0; part < bytes_each; ++part) table += static_cast<char>(value >> 8 * part);
  }
  return table;
}

// What stands between double quotes, but for the names of headers.
Lines strings_in_source(std::string_view text) {
  Lines strings;
  for (const source::Token& token : source::code_tokens(text)) {
    if (token.is_in_directive || !token.text.starts_with('"') || token.text.size() < 2) continue;
    strings.push_back(token.text.substr(1, token.text.size() - 2));
  }
  return strings;
}

// Glyphs are drawn side by side in # and ., with a blank between them. Any other line has their
// letters, in order. Empty if the lines are no such sheet.
Drawings sheet_in(Lines lines) {
  std::string letters;
  std::erase_if(lines, [&](std::string_view line) {
    const bool is_drawing = line.find_first_not_of(".# ") == line.npos;
    if (!is_drawing) letters += line;
    return !is_drawing || sim::trimmed(line).empty();
  });
  std::erase(letters, ' ');
  if (lines.empty() || letters.empty()) return {};
  for (std::string_view& line : lines) line = sim::trimmed(line);
  const std::size_t width = std::min(lines[0].find(' '), lines[0].size());
  const std::size_t across = (lines[0].size() + 1) / (width + 1);
  const std::size_t bands = (letters.size() + across - 1) / across;
  const std::size_t height = lines.size() / bands;
  if (width > widest_glyph || height > tallest_glyph || lines.size() % bands != 0) return {};
  Drawings drawings;
  for (std::size_t index = 0; index < letters.size(); ++index) {
    Rows& rows = drawings[letters[index]] = Rows(height);
    for (std::size_t row = 0; row < height; ++row) {
      const std::string_view line = lines[index / across * height + row];
      for (std::size_t x = 0, at = index % across * (width + 1); x < width; ++x, ++at) {
        if (at < line.size() && line[at] == '#') rows[row] |= std::uint64_t{1} << x;
      }
    }
  }
  return drawings;
}

}  // namespace

std::vector<Font> find_fonts(std::string_view image) {
  std::vector<Drawings> found = tables_in(image);
  // Playgrade's own firmware keeps its font as a sheet, and so does any that starts from it.
  static const Lines reference = strings_in_source(embedded::reference_font);
  if (image.find(reference.front()) != image.npos) found.push_back(sheet_in(reference));
  return at_every_scale(found);
}

std::vector<Font> fonts_in_file(std::string_view bytes) {
  std::string text;
  try {
    text = io::decode_text(bytes, "font");
  } catch (const sim::InputError&) {
    return find_fonts(bytes);
  }
  for (const std::vector<Drawings>& found : {tables_in(table_in_source(text, 1)),
                                             tables_in(table_in_source(text, 2)),
                                             {sheet_in(strings_in_source(text))},
                                             {sheet_in(sim::split_lines(text))}}) {
    if (std::vector<Font> fonts = at_every_scale(found); !fonts.empty()) return fonts;
  }
  return {};
}

}  // namespace grading::screen
