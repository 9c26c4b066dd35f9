#include "parts.h"
#include "screen/font.h"

enum { clear = -1, longest_row = lcd_width };

void paint(int x, int y, int width, int height, Colour colour) {
  static Colour row[longest_row];
  if (x + width > lcd_width) width = lcd_width - x;
  for (int i = 0; i < width; ++i) row[i] = colour;
  for (int line = y; line < y + height && line < lcd_height && width > 0; ++line) {
    lcd_write((Rect){x, line, width, 1}, row);
  }
}

void paint_screen(void) {
  paint(0, 0, lcd_width, lcd_height, traits.backdrop);
}

void paint_floor(int x, int y, bool is_odd) {
  const int spill = traits.overrun > 0 && !traits.paints_floor;
  const bool is_other = traits.floor_style == floor_chequered && is_odd;
  paint(x, y, traits.pitch.x + spill, traits.pitch.y + spill,
        is_other ? traits.other_floor : traits.floor);
  if (traits.floor_style != floor_ruled) return;
  paint(x, y, traits.pitch.x, 1, traits.other_floor);
  paint(x, y, 1, traits.pitch.y, traits.other_floor);
}

static int shape_pixel(int shape, Colour colour, int x, int y, int width, int height) {
  const bool on_rim = x == 0 || y == 0 || x == width - 1 || y == height - 1;
  const int across = 2 * x - width + 1;
  const int down = 2 * y - height + 1;
  const int darker = colour >> 1 & 0x7BEF;
  switch (shape) {
    case shape_outline:
      return on_rim ? colour : clear;
    case shape_crossed:
      return on_rim || x == y || x == width - 1 - y ? colour : clear;
    case shape_framed:
      return on_rim ? darker : colour;
    case shape_dot:
      return across * across <= 4 && down * down <= 4 ? colour : clear;
    case shape_plus:
      return !on_rim && (across * across <= 1 || down * down <= 1) ? colour : clear;
    case shape_bricks:
      return y % 3 == 2 || (x + y / 3 * 2) % 4 == 3 ? darker : colour;
    default:
      return colour;
  }
}

// Six by six, stretched to the cell. The last is the letter @, which keeps its size.
static int figure_pixel(int x, int y, int width, int height, int pose) {
  static const char* const figures[] = {
      ".bbb...ffb..bbbbb..bbb...b.b..bb.bb.", "..ff....ffb.bbbbbb..bb...b..b.b....b",
      ".bbbb.bfbfbbbbbbbbbbffbbbbbbbbb.bb.b", "..bb....bb.bbbbbb.b.bb...b.b..b...b.",
      ".bbbb.b....bb.bb.bb.bbbbb......bbbb.", "..bb...bbbb.bbbbbbbbbbbb.bbbb...bb.."};
  if (traits.player_style >= player_letter) width = height = 6;
  if (x >= width || y >= height) return clear;
  const int column = (pose & 1 ? width - 1 - x : x) * 6 / width;
  const int row = y * 6 / height;
  if (pose & 2 && row == 5) return column == 2 || column == 3 ? traits.body : clear;
  const int figure = traits.player_style == player_letter ? 4
                     : traits.player_style == player_disc ? 5
                                                          : traits.figure;
  const char letter = figures[figure][row * 6 + column];
  return letter == '.' ? clear : letter == 'b' ? traits.body : traits.face;
}

static int thing_pixel(Look look, int x, int y, int width, int height, int pose) {
  const Colour home = traits.fault == fault_same_at_home ? traits.box : traits.home;
  switch (look) {
    case look_wall:
      return shape_pixel(traits.wall_shape, traits.wall, x, y, width, height);
    case look_target:
      return shape_pixel(traits.target_shape, pose ? traits.ink : traits.target, x, y, width,
                         height);
    case look_box:
    case look_home:
      return shape_pixel(traits.box_shape, look == look_box ? traits.box : home, x, y, width,
                         height);
    case look_player:
      if (traits.fault == fault_block_player) return traits.body;
      return figure_pixel(x, y, width, height, pose);
    default:
      return clear;
  }
}

void paint_thing(Look look, int x, int y, int pose) {
  // A floor that is drawn cell by cell would not wipe what the player spilt.
  const int overrun = look == look_player && traits.paints_floor ? 0 : traits.overrun;
  const int width = traits.pitch.x + overrun;
  const int height = traits.pitch.y + overrun;
  for (int row = 0; row < height && y + row < lcd_height && look != look_floor; ++row) {
    Colour run[longest_row];
    int length = 0;
    for (int column = 0; column <= width; ++column) {
      const bool is_inside = column < width && x + column < lcd_width;
      const int colour = is_inside ? thing_pixel(look, column, row, width, height, pose) : clear;
      if (colour != clear) {
        run[length++] = colour;
      } else if (length > 0) {
        lcd_write((Rect){x + column - length, y + row, length, 1}, run);
        length = 0;
      }
    }
  }
}

static void print_character(char character, int x, int y) {
  const Font* font = &plain_font;
  const int advance = font->width + 1;
  const int scale = traits.tall_text ? 2 : 1;
  int index = 0;
  while (font->characters[index] && font->characters[index] != character) ++index;
  const char* glyph = font->sheet + index / font->across * font->height * font->across * advance +
                      index % font->across * advance;
  Colour pixels[6 * 14];
  for (int i = 0; i < advance * font->height * scale; ++i) {
    const bool is_ink = font->characters[index] &&
                        glyph[i / advance / scale * font->across * advance + i % advance] == '#';
    pixels[i] = is_ink ? traits.ink : traits.backdrop;
  }
  if (x + advance <= lcd_width && y + font->height * scale <= lcd_height) {
    lcd_write((Rect){x, y, advance, font->height * scale}, pixels);
  }
}

int print(const char* text, int x, int y) {
  for (; *text; ++text, x += plain_font.width + 1) print_character(*text, x, y);
  return x;
}

int print_number(int number, int digits, char padding, int x, int y) {
  char text[12] = {0};
  int start = sizeof text - 1;
  do {
    text[--start] = '0' + number % 10;
    number /= 10;
  } while (number > 0);
  while ((int)sizeof text - 1 - start < digits) text[--start] = padding;
  return print(text + start, x, y);
}
