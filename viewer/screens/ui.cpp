#include "viewer/screens/ui.hpp"

#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"

namespace viewer {
namespace {

constexpr std::string_view ellipsis = "…";

std::string with_ellipsis(std::string_view line, float width, const TextStyle& style) {
  width -= text_width(ellipsis, style);
  std::size_t end = 0;
  while (end < line.size()) {
    const std::size_t length = sim::first_character(line.substr(end)).length;
    width -= text_width(line.substr(end, length), style);
    if (width < 0) break;
    end += length;
  }
  return std::string(line.substr(0, end)).append(ellipsis);
}

}  // namespace

Rect cut_top(Rect& rest, float height) {
  height = std::min(height, rest.h);
  rest = {rest.x, rest.y + height, rest.w, rest.h - height};
  return {rest.x, rest.y - height, rest.w, height};
}

Rect cut_bottom(Rect& rest, float height) {
  height = std::min(height, rest.h);
  rest.h -= height;
  return {rest.x, rest.bottom(), rest.w, height};
}

Rect cut_left(Rect& rest, float width) {
  width = std::min(width, rest.w);
  rest = {rest.x + width, rest.y, rest.w - width, rest.h};
  return {rest.x - width, rest.y, width, rest.h};
}

Rect cut_right(Rect& rest, float width) {
  width = std::min(width, rest.w);
  rest.w -= width;
  return {rest.right(), rest.y, width, rest.h};
}

std::vector<std::string> fit_text(std::string_view text, float width, const TextStyle& style,
                                  std::size_t most_lines) {
  // More than any box here can show, and little enough to lay out on every frame.
  constexpr std::size_t most_bytes = 1500;
  constexpr float rounding = 0.01F;
  text = text.substr(0, most_bytes);
  std::vector<std::string_view> rows = wrap_text(text, width + rounding, style);
  if (rows.size() <= most_lines) return {rows.begin(), rows.end()};
  const std::string_view rest = text.substr(rows[most_lines - 1].data() - text.data());
  rows.resize(most_lines - 1);
  std::vector<std::string> lines(rows.begin(), rows.end());
  lines.push_back(with_ellipsis(rest, width, style));
  return lines;
}

void Ui::label(std::string_view text, Rect box, const TextStyle& style) const {
  if (box.w < style.size / 2) return;
  for (const std::string& line : fit_text(text, box.w, style)) {
    canvas.text(line, box.at(static_cast<float>(style.align) / 2, 0.5F), style);
  }
}

void Ui::lines(const std::vector<std::string>& texts, Rect box, const TextStyle& style) const {
  Vec pen = box.at(static_cast<float>(style.align) / 2, 0) + Vec(0, line_height(style) / 2);
  for (const std::string& line : texts) {
    canvas.text(line, pen, style);
    pen.y += line_height(style);
  }
}

void Ui::button(Rect& row, const Button& button, Align side) {
  constexpr float padding = 9;
  constexpr float gap = 5;
  const TextStyle label_style{.size = 13, .colour = button.is_on ? theme::backdrop : theme::ink};
  const TextStyle key_style{.size = 11, .colour = button.is_on ? theme::raised : theme::dim};
  const float label_width = text_width(button.label, label_style);
  const float content =
      label_width + (button.key_label.empty() ? 0 : gap + text_width(button.key_label, key_style));
  const float width = std::max(content + 2 * padding, button.least_width);
  if (width > row.w) return;
  const auto cut = side == Align::right ? cut_right : cut_left;
  const Rect box = Rect::around(cut(row, width).centre(), width, 26);
  cut(row, gap);

  const Colour face = button.is_on ? theme::accent : theme::raised;
  canvas.rounded(box, 5, box.contains(mouse) ? face.lit(1.3F) : face);
  const Vec pen = box.centre() - Vec(content / 2, 0);
  canvas.text(button.label, pen, label_style);
  canvas.text(button.key_label, pen + Vec(label_width + gap, 0), key_style);
  hotspots.push_back({box, std::string(button.key)});
}

void Ui::chip(Rect& row, std::string_view text, Colour colour, Colour ink) const {
  const TextStyle style{.size = 12, .colour = ink, .font = Font::bold, .align = Align::centre};
  const float width = text_width(text, style) + 14;
  if (width > row.w) return;
  const Rect box = Rect::around(cut_left(row, width).centre(), width, 21);
  canvas.rounded(box, 4, colour);
  canvas.text(text, box.centre(), style);
  cut_left(row, 6);
}

void Ui::key_caps(Rect& row, std::string_view keys) const {
  while (!keys.empty()) chip(row, sim::take_until(keys, ' '), theme::raised.lit(1.25F), theme::ink);
}

void Ui::key_overlay(const std::vector<KeyHelp>& keys) const {
  constexpr float row_height = 29;
  constexpr float column_width = 430;
  constexpr float margin = 24;
  constexpr float title_height = 40;
  const std::size_t columns = keys.size() > 12 ? 2 : 1;
  const std::size_t rows = (keys.size() + columns - 1) / columns;
  Rect card = Rect::around(area.centre(), columns * column_width + 2 * margin,
                           rows * row_height + title_height + 2 * margin);
  canvas.clear(black.faded(0.65F));
  canvas.rounded(card, 10, theme::panel);
  canvas.rounded_outline(card, 10, 1, theme::raised);
  card = card.inset(margin);
  Rect title = cut_top(card, title_height);
  title.h -= 14;
  label("Keys", title, theme::heading);
  label("Any key closes this", title, aligned(theme::aside, Align::right));
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::size_t column = i / rows;
    Rect row(card.x + column * column_width, card.y + (i % rows) * row_height, column_width,
             row_height);
    Rect key_cell = cut_left(row, 150);
    key_caps(key_cell, keys[i].keys);
    label(keys[i].meaning, row, theme::body);
  }
}

}  // namespace viewer
