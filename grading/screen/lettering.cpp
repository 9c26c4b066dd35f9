#include "grading/screen/lettering.hpp"

#include <array>
#include <bit>
#include <cctype>
#include <map>
#include <span>
#include <tuple>

#include "grading/screen/runs_of_pixels.hpp"

namespace grading::screen {
namespace {

constexpr int widest_stroke = 64;
// Letters that touch make one run of their strokes.
constexpr int widest_touching_strokes = 16;
// A picture with more is a photograph.
constexpr std::size_t most_inks = 200;

// Where one colour is, with a margin on both sides.
class InkMask {
 public:
  InkMask(const std::vector<PixelRun>& runs, sim::Colour colour, int height) : rows_(height) {
    for (const PixelRun& run : runs) {
      if (run.colour != colour) continue;
      for (int x = run.x + margin, end = x + run.length; x < end;) {
        const int count = std::min(end - x, 64 - x % 64);
        rows_[run.y][x / 64] |= ~std::uint64_t{0} >> (64 - count) << x % 64;
        x += count;
      }
    }
  }

  // 64 pixels from this one on.
  std::uint64_t from(int x, int y) const {
    if (y < 0 || y >= std::ssize(rows_)) return 0;
    const int word = (x + margin) / 64;
    const int shift = (x + margin) % 64;
    return rows_[y][word] >> shift | (shift == 0 ? 0 : rows_[y][word + 1] << (64 - shift));
  }

 private:
  static constexpr int margin = 64;
  std::vector<std::array<std::uint64_t, 5>> rows_;
};

struct Letter {
  const Font* font = nullptr;
  const Glyph* glyph = nullptr;
  sim::Point corner;  // Of its cell.
  sim::Colour colour = 0;

  template <class Visit>
  void for_each_pixel(int picture_width, Visit visit) const {
    for (int row = glyph->top; row < glyph->bottom; ++row) {
      for (std::uint64_t bits = glyph->rows[row]; bits != 0; bits &= bits - 1) {
        visit((corner.y + row) * picture_width + corner.x + std::countr_zero(bits));
      }
    }
  }
};

// The one with the most ink whose first pixel is there, with `length` pixels of ink from it on.
Letter letter_at(const InkMask& mask, sim::Point at, int length, const std::vector<Font>& fonts) {
  Letter best;
  for (const Font& font : fonts) {
    if (length % font.scale != 0) continue;
    for (const Glyph& glyph : font.glyphs) {
      if (best.glyph && glyph.ink <= best.glyph->ink) break;
      const sim::Point corner = at - sim::Point{glyph.first_column, glyph.first_row};
      const auto fits = [&](int row) {
        return (mask.from(corner.x, corner.y + row) & glyph.columns) == glyph.rows[row];
      };
      if (!fits(glyph.first_row)) continue;
      int row = glyph.top;
      while (row < glyph.bottom && fits(row)) ++row;
      if (row == glyph.bottom) best = {&font, &glyph, corner};
    }
  }
  return best;
}

std::vector<Letter> letters_in(const sim::Picture& picture, const std::vector<Font>& fonts) {
  const std::vector<PixelRun> runs = runs_in(picture);
  std::map<sim::Colour, InkMask> masks;
  std::vector<bool> is_taken(picture.pixels.size());
  std::vector<Letter> letters;
  for (const PixelRun& run : runs) {
    if (run.length > widest_stroke) continue;
    const int starts = run.length > widest_touching_strokes ? 1 : run.length;
    for (int x = run.x; x < run.x + starts; ++x) {
      if (is_taken[run.y * picture.width + x]) continue;
      if (run.y > 0 && picture.at(x, run.y - 1) == run.colour) continue;
      if (masks.size() == most_inks && !masks.contains(run.colour)) break;
      const InkMask& mask =
          masks.try_emplace(run.colour, runs, run.colour, picture.height).first->second;
      Letter letter = letter_at(mask, {x, run.y}, run.x + run.length - x, fonts);
      if (!letter.glyph) continue;
      letter.colour = run.colour;
      letter.for_each_pixel(picture.width, [&](int place) { is_taken[place] = true; });
      letters.push_back(letter);
    }
  }
  return letters;
}

bool follows(const Letter& last, const Letter& next) {
  return last.font == next.font && last.corner.y == next.corner.y && last.colour == next.colour &&
         4 * (next.corner.x - last.corner.x) <= 9 * last.font->advance;
}

// A ball would pass for a full stop or an o, and a paddle for an I.
bool is_writing(std::span<const Letter> letters) {
  return std::ranges::any_of(letters, [&](const Letter& letter) {
    const char shown = letter.glyph->letter;
    const bool is_a_ring = letters.size() == 1 && (shown == 'o' || shown == 'O');
    return std::isalnum(shown) != 0 && !letter.glyph->is_plain_block && !is_a_ring;
  });
}

Thing lifted(std::span<const Letter> letters, sim::Picture& picture) {
  const Letter& first = letters.front();
  Thing thing{.kind = "text",
              .x = first.corner.x,
              .y = first.corner.y,
              .width = letters.back().corner.x + first.font->advance - first.corner.x,
              .height = first.font->height,
              .colour = first.colour};
  for (const Letter& letter : letters) {
    const bool is_apart = &letter != &first && 2 * (letter.corner.x - (&letter - 1)->corner.x) >=
                                                   3 * first.font->advance;
    thing.text += std::string(is_apart ? " " : "") + letter.glyph->letter;
    const sim::Point start =
        letter.corner + sim::Point{letter.glyph->first_column, letter.glyph->first_row};
    const int beside = start.y > 0 ? start.y - 1 : letter.corner.y + letter.glyph->bottom;
    const sim::Colour paper = picture.at(start.x, std::min(beside, picture.height - 1));
    letter.for_each_pixel(picture.width, [&](int place) { picture.pixels[place] = paper; });
  }
  return thing;
}

}  // namespace

std::vector<Thing> lift_text(sim::Picture& picture, const std::vector<Font>& fonts) {
  if (fonts.empty()) return {};
  std::vector<Letter> letters = letters_in(picture, fonts);
  std::ranges::sort(letters, {}, [](const Letter& letter) {
    return std::tuple(letter.corner.y, letter.font, letter.colour, letter.corner.x);
  });
  std::vector<Thing> texts;
  for (auto first = letters.begin(), end = first; first != letters.end(); first = end) {
    for (++end; end != letters.end() && follows(end[-1], *end);) ++end;
    if (is_writing({first, end})) texts.push_back(lifted({first, end}, picture));
  }
  return texts;
}

}  // namespace grading::screen
