#include "grading/hosts/console/terminal.hpp"

#include <algorithm>

#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"

namespace grading::console {
namespace {

constexpr std::ptrdiff_t usual_rows = 30;
constexpr std::ptrdiff_t most_rows = 300;
constexpr std::ptrdiff_t most_columns = 400;

}  // namespace

void Terminal::print(std::string_view bytes) {
  const std::string whole = decoder_.decode(bytes);
  for (std::string_view text = whole; !text.empty();) {
    auto [code, length, valid] = sim::first_character(text);
    if (code == '\033') {
      length = obey_escape(text);
    } else if (code == '\n') {
      go_to_row(row_ + 1);
      column_ = 0;
    } else if (code == '\r' || code == '\b') {
      column_ = code == '\r' ? 0 : std::max<std::ptrdiff_t>(column_ - 1, 0);
    } else if (code == '\t') {
      column_ = (column_ / 8 + 1) * 8;
    } else if (code >= ' ' && (code < 0x7F || code >= 0xA0)) {
      put(code);
    }
    text.remove_prefix(length);
  }
}

std::size_t Terminal::obey_escape(std::string_view text) {
  if (text.size() < 3 || text[1] != '[') {
    if (text.starts_with("\033c")) clear();
    if (text.starts_with("\033]")) return std::min(text.find_first_of("\a\n"), text.size() - 1) + 1;
    return std::min<std::size_t>(text.starts_with("\033(") ? 3 : 2, text.size());
  }
  const std::size_t end = std::min(text.find_first_not_of("0123456789;:?", 2), text.size() - 1);
  const std::string_view numbers = text.substr(2, end - 2);
  const std::size_t split = std::min(numbers.find(';'), numbers.size());
  const auto number = [](std::string_view digits) {
    return static_cast<int>(std::min(sim::parse_integer(digits).value_or(0), most_columns));
  };
  obey_control(text[end], number(numbers.substr(0, split)),
               number(numbers.substr(std::min(split + 1, numbers.size()))));
  return end + 1;
}

void Terminal::obey_control(char command, int first, int second) {
  const int count = std::max(first, 1);
  std::u32string& row = rows_[row_];
  switch (command) {
    case 'A':
    case 'B':
      return go_to_row(std::max(top_, row_ + (command == 'A' ? -count : count)));
    case 'C':
    case 'D':
      column_ = std::max<std::ptrdiff_t>(column_ + (command == 'C' ? count : -count), 0);
      return;
    case 'G':
      column_ = count - 1;
      return;
    case 'H':
    case 'f':
      column_ = std::max(second, 1) - 1;
      return go_to_row(top_ + count - 1);
    case 'J':
      if (first > 0 || (row_ == top_ && column_ == 0)) return clear();
      rows_.resize(row_ + 1);
      first_new_ = std::min(first_new_, row_ + 1);
      [[fallthrough]];
    case 'K':
      row.resize(first == 0 ? std::min(std::ssize(row), column_) : 0);
      return;
    default:
      return;
  }
}

void Terminal::put(char32_t code) {
  if (column_ >= most_columns) return;
  std::u32string& row = rows_[row_];
  if (std::ssize(row) <= column_) row.resize(column_ + 1, ' ');
  row[column_++] = code;
  first_new_ = std::min(first_new_, row_);
}

void Terminal::go_to_row(std::ptrdiff_t row) {
  row_ = row;
  if (row_ >= std::ssize(rows_)) rows_.resize(row_ + 1);
  if (std::ssize(rows_) < 4 * most_rows) return;
  const std::ptrdiff_t dropped = std::ssize(rows_) - most_rows;
  rows_.erase(rows_.begin(), rows_.begin() + dropped);
  for (std::ptrdiff_t* index : {&top_, &first_new_, &row_}) {
    *index = std::max<std::ptrdiff_t>(*index - dropped, 0);
  }
}

void Terminal::clear() {
  top_ = std::ssize(rows_) - (rows_.back().empty() ? 1 : 0);
  column_ = 0;
  go_to_row(top_);
}

void Terminal::enter(std::string_view line) {
  print(sim::printable(line) + '\n');
  first_new_ = row_;
}

scene::Scene Page::scene() const {
  scene::Scene shown{.first_new = first_new};
  for (const std::string& row : rows) {
    const scene::Look look{.role = scene::Look::Role::text, .text = row};
    shown.nodes.push_back({.look = std::make_shared<const scene::Look>(look),
                           .y = static_cast<int>(shown.nodes.size())});
  }
  return shown;
}

Page Terminal::page() const {
  const std::ptrdiff_t end = std::ssize(rows_);
  const std::ptrdiff_t start =
      std::max(std::min(first_new_, std::max(top_, end - usual_rows)), end - most_rows);
  Page page{.first_new = static_cast<std::size_t>(std::max(first_new_, start) - start)};
  for (std::ptrdiff_t index = start; index < end; ++index) {
    std::string& row = page.rows.emplace_back();
    for (const char32_t code : rows_[index]) sim::append_utf8(row, code);
  }
  return page;
}

}  // namespace grading::console
