#include "grading/intake/sheet.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <span>

#include "grading/intake/workbook.hpp"
#include "io/charset.hpp"
#include "io/files.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::string_view separators = ",;\t|";

// Pasting from a web page brings no-break and zero-width spaces along.
std::string tidied(std::string_view cell) {
  constexpr std::u32string_view spaces = U"\u00A0\u200B\u3000\uFEFF";
  std::string text;
  while (!cell.empty()) {
    const sim::Character character = sim::first_character(cell);
    text +=
        spaces.find(character.code) != std::string::npos ? " " : cell.substr(0, character.length);
    cell.remove_prefix(character.length);
  }
  return std::string(sim::trimmed(text));
}

// By counting, as a parsed cell takes some fifty times the room of its separator.
void refuse_oversized(std::string_view text, const std::string& path) {
  const auto count = [&](char sign) { return std::ranges::count(text, sign); };
  if (std::max(count('\n'), count('\r')) > Sheet::most_lines) {
    throw sim::InputError(fmt::format("{}: more than {} lines", path, Sheet::most_lines));
  }
  if (std::ranges::any_of(separators, [&](char sign) { return count(sign) > Sheet::most_cells; })) {
    throw sim::InputError(fmt::format("{}: more than {} cells", path, Sheet::most_cells));
  }
}

bool is_well_quoted(std::string_view raw) {
  raw = sim::trimmed(raw);
  if (!raw.starts_with('"')) return true;
  for (std::size_t at = 1; (at = raw.find('"', at)) != std::string::npos; at += 2) {
    if (at + 1 == raw.size()) return true;
    if (raw[at + 1] != '"') return false;
  }
  return false;
}

// libcsv does not say where a cell lies, so it is fed a byte at a time.
class Parser {
 public:
  Parser(std::string_view text, char separator) : text_(text) {
    csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, separator);
    start_ = text.size() - sim::without_byte_order_mark(text).size();
    for (at_ = start_; at_ < text.size(); ++at_) {
      csv_parse(&parser, &text[at_], 1, end_cell, end_row, this);
      if (text[at_] == '\n' || (text[at_] == '\r' && !text.substr(at_).starts_with("\r\n")))
        ++line_;
      if (row_.cells.empty() && start_ == at_ + 1) row_.line = line_;
    }
    csv_fini(&parser, end_cell, end_row, this);
    csv_free(&parser);
  }

  std::vector<Sheet::Row> rows;
  std::vector<std::vector<Sheet::Span>> spans;
  // Where a quote is left open, which swallows the rows after it. Titles may quote as they like.
  std::vector<int> badly_quoted_lines;

 private:
  static void end_cell(void* bytes, std::size_t size, void* parser) {
    Parser& self = *static_cast<Parser*>(parser);
    if (!is_well_quoted(self.text_.substr(self.start_, self.at_ - self.start_))) {
      self.badly_quoted_lines.push_back(self.row_.line);
    }
    self.row_.cells.push_back(tidied({static_cast<const char*>(bytes), size}));
    self.row_spans_.push_back({self.start_, self.at_});
    self.start_ = self.at_ + 1;
  }

  static void end_row(int /*last_byte*/, void* parser) {
    Parser& self = *static_cast<Parser*>(parser);
    if (!std::ranges::all_of(self.row_.cells, &std::string::empty)) {
      self.rows.push_back(self.row_);
      self.spans.push_back(self.row_spans_);
    }
    self.row_.cells.clear();
    self.row_spans_.clear();
    self.start_ = self.at_ + 1;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t start_ = 0;
  int line_ = 1;
  Sheet::Row row_{.line = 1};
  std::vector<Sheet::Span> row_spans_;
};

std::size_t filled_cells(const Sheet::Row& row) {
  return row.cells.size() - std::ranges::count(row.cells, "");
}

// How well a separator explains the text. A spreadsheet gives every row as many cells as the
// header, and what looks like a header below such a one is only the text of a cell.
using Fit = std::tuple<bool, int, std::size_t>;

Fit fit_of(std::span<const Sheet::Row> table) {
  const std::size_t width = table[0].cells.size();
  const bool is_even =
      width > 1 && table.size() > 1 &&
      std::ranges::all_of(table, [&](const Sheet::Row& row) { return row.cells.size() == width; });
  return {is_even, is_even ? -table[0].line : 0, width};
}

}  // namespace

std::string_view Sheet::Row::operator[](std::size_t column) const {
  return column < cells.size() ? std::string_view(cells[column]) : "";
}

Sheet::Sheet(const std::string& path, const FindHeader& find_header, std::string_view no_header)
    : path_(path) {
  const std::string bytes = io::read_file(path, most_bytes);
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw sim::InputError(
        path + ": this workbook is an old .xls or has a password; save the sheet as CSV");
  }
  if (bytes.starts_with("PK\3\4")) {
    take_from_workbook(find_header, no_header);
    return;
  }
  charset_ = io::charset_of(bytes, "CP1252");
  std::optional<std::string> text = io::converted(bytes, charset_);
  if (!text || text->find('\0') != std::string::npos)
    throw sim::InputError(path + ": this is not a text file");
  text_ = std::move(*text);
  refuse_oversized(text_, path);

  std::vector<int> badly_quoted_lines;
  Fit best_fit;
  for (const char separator : separators) {
    // One that does not occur can only give a single column, which the first has given already.
    if (separator != separators[0] && text_.find(separator) == std::string::npos &&
        !header_.cells.empty())
      continue;
    Parser parsed(text_, separator);
    const std::optional<std::size_t> header = find_header(parsed.rows);
    const Fit fit = header ? fit_of(std::span(parsed.rows).subspan(*header)) : Fit();
    if (fit <= best_fit) continue;
    best_fit = fit;
    separator_ = separator;
    header_ = parsed.rows[*header];
    rows_ = std::move(parsed.rows);
    rows_.erase(rows_.begin(), rows_.begin() + *header + 1);
    spans_ = std::move(parsed.spans);
    spans_.erase(spans_.begin(), spans_.begin() + *header + 1);
    badly_quoted_lines = parsed.badly_quoted_lines;
  }
  if (header_.cells.empty()) throw sim::InputError(fmt::format("{}: {}", path, no_header));
  for (const int line : badly_quoted_lines) {
    if (line >= header_.line) throw sim::InputError(path, line, "a quoted cell is not closed");
  }
}

void Sheet::take_from_workbook(const FindHeader& find_header, std::string_view no_header) {
  is_workbook_ = true;
  charset_ = "UTF-8";
  read_workbook(path_, [&](std::vector<Row> rows) {
    for (Row& row : rows) std::ranges::transform(row.cells, row.cells.begin(), tidied);
    std::erase_if(rows, [](const Row& row) { return filled_cells(row) == 0; });
    const std::optional<std::size_t> header = find_header(rows);
    if (!header) return false;
    header_ = rows[*header];
    rows_ = std::move(rows);
    rows_.erase(rows_.begin(), rows_.begin() + *header + 1);
    return true;
  });
  if (header_.cells.empty()) throw sim::InputError(fmt::format("{}: {}", path_, no_header));
}

void Sheet::require_text() const {
  if (!is_workbook_) return;
  throw sim::InputError(path_ + ": a workbook cannot be filled in; save the sheet as CSV");
}

void Sheet::set(std::size_t row, std::size_t column, const std::string& content) {
  require_text();
  const std::vector<Span>& spans = spans_.at(row);
  const Span span =
      column < spans.size() ? spans[column] : Span{spans.back().end, spans.back().end};
  const bool was_quoted = span.start < span.end && text_[span.start] == '"';
  const bool needs_quotes =
      was_quoted || content.find_first_of({separator_, '"', '\r', '\n'}) != std::string::npos;
  std::string quoted = "\"";
  for (const char letter : content) quoted.append(letter == '"' ? 2 : 1, letter);
  const std::string padding(column < spans.size() ? 0 : column + 1 - spans.size(), separator_);
  edits_[span.start] = {span.end, padding + (needs_quotes ? quoted + '"' : content)};
}

std::string Sheet::bytes() const {
  require_text();
  std::string text;
  std::size_t copied = 0;
  for (const auto& [start, edit] : edits_) {
    text.append(text_, copied, start - copied).append(edit.second);
    copied = edit.first;
  }
  std::optional<std::string> encoded = io::converted(text.append(text_, copied), "UTF-8", charset_);
  if (!encoded) throw std::runtime_error(fmt::format("{}: cannot write {}", path_, charset_));
  return std::move(*encoded);
}

std::string folded(std::string_view text) {
  std::string result = sim::lower_case(text);
  std::erase_if(result, [](unsigned char byte) { return byte < 0x80 && !std::isalnum(byte); });
  return result;
}

std::optional<std::size_t> column_named(const Sheet::Row& header,
                                        const std::vector<std::string_view>& headings) {
  for (std::size_t column = 0; column < header.cells.size(); ++column) {
    if (std::ranges::count(headings, folded(header[column])) > 0) return column;
  }
  return std::nullopt;
}

std::optional<std::size_t> row_naming(const std::vector<Sheet::Row>& rows,
                                      const std::vector<std::string_view>& headings) {
  std::optional<std::size_t> best;
  for (std::size_t row = 0; row < std::min<std::size_t>(rows.size(), 50); ++row) {
    const bool is_wider = !best || filled_cells(rows[row]) > filled_cells(rows[*best]);
    if (is_wider && column_named(rows[row], headings)) best = row;
  }
  return best;
}

}  // namespace grading
