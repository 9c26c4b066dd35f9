#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grading {

// A table as a spreadsheet or an LMS saves it: in any charset, with commas, semicolons or tabs, and
// perhaps with titles above it. Cells can be changed while every other byte stays as it was. Of an
// .xlsx workbook it is the first sheet that has a header, and can only be read.
class Sheet {
 public:
  static constexpr std::size_t most_bytes = std::size_t{16} << 20;
  static constexpr std::ptrdiff_t most_lines = 200'000;
  static constexpr std::ptrdiff_t most_cells = 2'000'000;

  struct Row {
    int line = 0;
    std::vector<std::string> cells;  // UTF-8, trimmed.

    // Empty past the end of the row.
    std::string_view operator[](std::size_t column) const;
  };
  using FindHeader = std::function<std::optional<std::size_t>(const std::vector<Row>& rows)>;

  // The separator is the one with which `find_header` finds the widest header. Throws InputError if
  // the file cannot be read, or, with the words `no_header`, if there is none.
  Sheet(const std::string& path, const FindHeader& find_header, std::string_view no_header);

  const std::string& path() const { return path_; }
  const Row& header() const { return header_; }
  const std::vector<Row>& rows() const { return rows_; }  // Those below it that are not blank.
  char separator() const { return separator_; }
  const std::string& charset() const { return charset_; }

  // `content` must be of characters that the charset has. Both throw InputError for a workbook.
  void set(std::size_t row, std::size_t column, const std::string& content);
  std::string bytes() const;

  // Where a cell is written, from its first byte up to the separator after it.
  struct Span {
    std::size_t start = 0;
    std::size_t end = 0;
  };

 private:
  void take_from_workbook(const FindHeader& find_header, std::string_view no_header);
  void require_text() const;

  std::string path_;
  bool is_workbook_ = false;
  std::string charset_;
  std::string text_;
  char separator_ = ',';
  Row header_;
  std::vector<Row> rows_;
  std::vector<std::vector<Span>> spans_;
  std::map<std::size_t, std::pair<std::size_t, std::string>> edits_;  // By start: end, new text.
};

// In lower case, without spaces or ASCII punctuation: "SIS Login ID" is "sisloginid".
std::string folded(std::string_view text);

// The first column with one of these headings, which are folded.
std::optional<std::size_t> column_named(const Sheet::Row& header,
                                        const std::vector<std::string_view>& headings);

// The first row that has such a column and is as wide as the table, as a title is not.
std::optional<std::size_t> row_naming(const std::vector<Sheet::Row>& rows,
                                      const std::vector<std::string_view>& headings);

}  // namespace grading
