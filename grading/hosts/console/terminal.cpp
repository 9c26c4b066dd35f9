#include "grading/hosts/console/terminal.hpp"

#include <fmt/core.h>
#include <utf8proc.h>
#include <vterm.h>

#include <algorithm>

#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"

namespace grading::console {
namespace {

constexpr int screen_rows = 50;
constexpr int screen_columns = 400;
constexpr std::ptrdiff_t usual_rows = 30;
constexpr std::ptrdiff_t most_rows = 300;
constexpr std::uint32_t usual_ink = 0xFFE0E0E0;
constexpr std::uint32_t usual_paper = 0xFF000000;

// How many bytes the escape sequence at the start takes, and whether libvterm may have it.
std::pair<std::size_t, bool> escape_at(std::string_view text) {
  constexpr int most_arguments = 14;
  constexpr std::size_t most_digits = 3;
  if (text.size() < 3 || text[1] != '[') {
    if (text.starts_with("\033]"))
      return {std::min(text.find_first_of("\a\n"), text.size() - 1) + 1, false};
    if (text.starts_with("\033(")) return {std::min<std::size_t>(3, text.size()), false};
    const bool is_plain = text.size() > 1 && text[1] > ' ' && text[1] < 0x7F;
    return {is_plain ? 2 : 1, is_plain && std::string_view("78DEMc").find(text[1]) != text.npos};
  }
  const std::size_t end = std::min(text.find_first_not_of("0123456789;:?", 2), text.size() - 1);
  const std::string_view numbers = text.substr(2, end - 2);
  bool is_safe = std::string_view("@ABCDEFGHJKLMPSTXdfm").find(text[end]) != text.npos &&
                 numbers.find_first_of(":?") == text.npos &&
                 std::ranges::count(numbers, ';') < most_arguments;
  for (std::size_t at = 0; at < numbers.size();) {
    const std::size_t stop = std::min(numbers.find(';', at), numbers.size());
    is_safe &= stop - at <= most_digits;
    at = stop + 1;
  }
  return {(text[end] & 0x80) != 0 ? end : end + 1, is_safe};
}

// libvterm trusts its input, and a student's program may print anything. So it is given only
// characters that take up room, and the sequences that move the cursor, erase and colour.
std::string vetted(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    auto [code, length, valid] = sim::first_character(text);
    if (code == '\033') {
      const auto [size, is_safe] = escape_at(text);
      length = size;
      if (is_safe) safe += text.substr(0, size);
      if (text.substr(0, size) == "\033[s") safe += "\0337";
      if (text.substr(0, size) == "\033[u") safe += "\0338";
    } else if (code == '\n') {
      safe += "\r\n";
    } else if (code == '\r' || code == '\b' || code == '\t' || (code >= ' ' && code < 0x7F) ||
               (code >= 0xA0 && valid && utf8proc_charwidth(static_cast<int>(code)) > 0)) {
      safe += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return safe;
}

}  // namespace

// libvterm's state cannot be copied. So a thread has one, which is put in each terminal's place.
class Terminal::Emulator {
 public:
  Emulator() : vterm_(vterm_new(screen_rows, screen_columns), vterm_free) {
    static const VTermStateCallbacks callbacks{
        .putglyph = put, .scrollrect = scroll, .erase = erase, .setpenattr = set_pen};
    vterm_set_utf8(vterm_.get(), 1);
    state_ = vterm_obtain_state(vterm_.get());
    vterm_state_set_callbacks(state_, &callbacks, this);
  }

  void print(Terminal& terminal, std::string_view text) {
    terminal_ = nullptr;
    vterm_state_reset(state_, 1);
    write(fmt::format("\033[?7l\033[{};{}H\0337", terminal.cursor_.y + 1, terminal.cursor_.x + 1));
    terminal_ = &terminal;
    // Some versions of libvterm take room on the stack for all the text that is left.
    while (!text.empty()) {
      std::size_t size = std::min<std::size_t>(text.find('\n'), 1'000) + 1;
      while (size < text.size() && (text[size] & 0xC0) == 0x80) ++size;
      write(text.substr(0, size));
      text.remove_prefix(std::min(size, text.size()));
    }
    VTermPos cursor{};
    vterm_state_get_cursorpos(state_, &cursor);
    terminal.cursor_ = {cursor.col, cursor.row};
  }

 private:
  static Terminal* terminal_of(void* self) { return static_cast<Emulator*>(self)->terminal_; }

  void write(std::string_view text) { vterm_input_write(vterm_.get(), text.data(), text.size()); }

  static int put(VTermGlyphInfo* glyph, VTermPos place, void* self) {
    Terminal* terminal = terminal_of(self);
    if (!terminal || place.col < 0) return 1;
    std::vector<Cell>& cells = terminal->row_to_change(terminal->top_ + place.row).cells;
    const int width = std::max(glyph->width, 1);
    if (std::ssize(cells) < place.col + width) cells.resize(place.col + width);
    cells[place.col] = {glyph->chars[0], terminal->pen_};
    if (width > 1) cells[place.col + 1] = {0, terminal->pen_};
    return 1;
  }

  static int scroll(VTermRect area, int down, int right, void* self) {
    Terminal* terminal = terminal_of(self);
    if (!terminal) return 1;
    auto& rows = terminal->rows_;
    if (right != 0) {
      std::vector<Cell>& cells = terminal->row_to_change(terminal->top_ + area.start_row).cells;
      const auto at = cells.begin() + std::min<std::ptrdiff_t>(area.start_col, std::ssize(cells));
      if (right > 0) cells.erase(at, at + std::min<std::ptrdiff_t>(right, cells.end() - at));
      if (right < 0) cells.insert(at, -right, {});
      cells.resize(std::min<std::size_t>(cells.size(), screen_columns));
    } else if (down > 0 && area.start_row == 0) {
      terminal->top_ += down;
      if (terminal->top_ > 4 * most_rows) terminal->forget_rows_before(terminal->top_ - most_rows);
    } else if (terminal->top_ + area.start_row < std::ssize(rows)) {
      const auto at = rows.begin() + terminal->top_ + area.start_row;
      if (down > 0) rows.erase(at, at + std::min<std::ptrdiff_t>(down, rows.end() - at));
      if (down < 0) rows.insert(at, -down, nullptr);
      rows.resize(std::min(std::ssize(rows), terminal->top_ + screen_rows));
    }
    return 1;
  }

  static int erase(VTermRect area, int /*selective*/, void* self) {
    Terminal* terminal = terminal_of(self);
    if (!terminal) return 1;
    auto& rows = terminal->rows_;
    const bool is_to_the_end =
        area.end_row == screen_rows && area.start_col == 0 && area.end_col == screen_columns;
    if (is_to_the_end && area.start_row == 0) {
      while (std::ssize(rows) > terminal->top_ && !rows.back()) rows.pop_back();
      terminal->top_ = std::max(terminal->top_, std::ssize(rows));
      terminal->first_new_ = std::min(terminal->first_new_, terminal->top_);
      if (terminal->top_ > 4 * most_rows) terminal->forget_rows_before(terminal->top_ - most_rows);
      return 1;
    }
    const std::ptrdiff_t end = std::min(terminal->top_ + area.end_row, std::ssize(rows));
    for (std::ptrdiff_t index = terminal->top_ + area.start_row; index < end; ++index) {
      if (!rows[index] || std::ssize(rows[index]->cells) <= area.start_col) continue;
      const std::ptrdiff_t first_new = terminal->first_new_;
      std::vector<Cell>& cells = terminal->row_to_change(index).cells;
      terminal->first_new_ = first_new;
      if (area.end_col >= std::ssize(cells)) {
        cells.resize(area.start_col);
      } else {
        std::fill(cells.begin() + area.start_col, cells.begin() + area.end_col, Cell{});
      }
      if (cells.empty()) rows[index] = nullptr;
    }
    return 1;
  }

  static int set_pen(VTermAttr attribute, VTermValue* value, void* self) {
    Terminal* terminal = terminal_of(self);
    if (!terminal) return 1;
    if (attribute == VTERM_ATTR_REVERSE) terminal->pen_.is_reversed = value->boolean != 0;
    if (attribute != VTERM_ATTR_FOREGROUND && attribute != VTERM_ATTR_BACKGROUND) return 1;
    VTermColor colour = value->color;
    const bool is_usual = (colour.type & VTERM_COLOR_DEFAULT_MASK) != 0;
    vterm_state_convert_color_to_rgb(static_cast<Emulator*>(self)->state_, &colour);
    (attribute == VTERM_ATTR_FOREGROUND ? terminal->pen_.ink : terminal->pen_.paper) =
        is_usual ? 0 : 0xFF000000U | colour.rgb.red << 16 | colour.rgb.green << 8 | colour.rgb.blue;
    return 1;
  }

  std::unique_ptr<VTerm, void (*)(VTerm*)> vterm_;
  VTermState* state_ = nullptr;
  Terminal* terminal_ = nullptr;
};

void Terminal::print(std::string_view bytes) {
  thread_local Emulator emulator;
  emulator.print(*this, vetted(decoder_.decode(bytes)));
}

void Terminal::enter(std::string_view line) {
  print(sim::printable(line) + '\n');
  turn_page();
}

void Terminal::turn_page() {
  forget_rows_before(top_);
  first_new_ = cursor_.y;
}

Terminal::Row& Terminal::row_to_change(std::ptrdiff_t index) {
  if (index >= std::ssize(rows_)) rows_.resize(index + 1);
  std::shared_ptr<Row>& row = rows_[index];
  if (row.use_count() != 1) row = std::make_shared<Row>(row ? *row : Row{});
  row->look = nullptr;
  first_new_ = std::min(first_new_, index);
  return *row;
}

void Terminal::forget_rows_before(std::ptrdiff_t index) {
  rows_.erase(rows_.begin(), rows_.begin() + std::min(index, std::ssize(rows_)));
  top_ -= index;
  first_new_ = std::max<std::ptrdiff_t>(first_new_ - index, 0);
}

scene::Look Terminal::look_of(const std::vector<Cell>& cells) {
  scene::Look look{.role = scene::Look::Role::text, .width = static_cast<int>(cells.size())};
  for (const Cell& cell : cells) {
    if (cell.code != 0) sim::append_utf8(look.text, cell.code);
  }
  if (std::ranges::count(cells, Pen{}, &Cell::pen) == look.width) return look;
  look.pixels.resize(2 * cells.size());
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const Pen& pen = cells[column].pen;
    look.pixels[column] = pen.ink != 0 ? pen.ink : usual_ink;
    look.pixels[cells.size() + column] = pen.paper != 0 ? pen.paper : usual_paper;
    if (pen.is_reversed) std::swap(look.pixels[column], look.pixels[cells.size() + column]);
  }
  return look;
}

void Terminal::finish(std::shared_ptr<Row>& row) {
  std::size_t hash = 0;
  for (const Cell& cell : row->cells) hash = hash * 1'000'003 + cell.code + cell.pen.ink;
  std::shared_ptr<Row>& known = (*known_rows_)[hash];
  if (!known || known->cells != row->cells) {
    row->look = std::make_shared<const scene::Look>(look_of(row->cells));
    known = row;
  }
  row = known;
}

scene::Scene Terminal::page() {
  static const auto blank = std::make_shared<const scene::Look>(look_of({}));
  std::ptrdiff_t end = std::ssize(rows_);
  while (end > 0 && !rows_[end - 1]) --end;
  end = std::max(end, top_ + cursor_.y + 1);
  const std::ptrdiff_t start =
      std::max(std::min(first_new_, std::max(top_, end - usual_rows)), end - most_rows);
  scene::Scene shown{
      .size = {screen_columns, screen_rows},
      .is_terminal = true,
      .first_new = static_cast<std::size_t>(std::clamp(first_new_, start, end) - start)};
  for (std::ptrdiff_t index = start; index < end; ++index) {
    const bool has_row = index < std::ssize(rows_) && rows_[index];
    if (has_row && !rows_[index]->look) finish(rows_[index]);
    const auto& look = has_row ? rows_[index]->look : blank;
    shown.nodes.push_back(
        {.look = look, .y = static_cast<int>(index - top_), .width = look->width, .height = 1});
  }
  return shown;
}

}  // namespace grading::console
