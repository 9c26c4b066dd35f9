#include "grading/reports/mark_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "grading/gradebook/marking.hpp"
#include "grading/intake/identity.hpp"
#include "grading/intake/sheet.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

// Each may take a search of the class for the id that was meant.
constexpr std::size_t most_faults = 100;

bool is_all_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
}

// "2", "2.5" or ".25", in hundredths.
std::optional<Points> parse_hundredths(std::string_view text) {
  const std::size_t point = std::min(text.find('.'), text.size());
  const std::string_view decimals = text.substr(std::min(point + 1, text.size()));
  const std::string whole = std::string(text.substr(0, point)) + std::string(decimals);
  if (decimals.size() > 2 || !is_all_digits(whole)) return std::nullopt;
  return sim::parse_integer(whole + std::string(2 - decimals.size(), '0'));
}

// A spreadsheet writes 7.3 as 7,3 in many countries, and as 7.300 or 7.2999999999999998 anywhere.
std::string as_plain_number(std::string_view cell) {
  std::string text(sim::trimmed(cell));
  std::ranges::replace(text, ',', '.');
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !(value >= 0 && value < 1e6)) {
    return std::string(sim::trimmed(cell));
  }
  if (std::abs(value * 100 - std::round(value * 100)) > 1e-6) {
    throw sim::InputError(sim::excerpt(cell) + " has more than two decimals; round it");
  }
  return points_text(static_cast<Points>(std::lround(value * 100)));
}

std::optional<Mark> decision_in(std::string_view cell, const Outline::Check* check) {
  if (cell.empty()) throw sim::InputError("there is no mark; give one, or delete the line");
  const std::size_t sign = std::min(cell.find_first_of("/%"), cell.size());
  const std::string number = as_plain_number(cell.substr(0, sign));
  if (!check || !cell.substr(sign).starts_with('/')) {
    return read_decision(number + std::string(cell.substr(sign)), check == nullptr);
  }
  if (as_plain_number(cell.substr(sign + 1)) != points_text(check->points)) {
    throw sim::InputError(fmt::format("{} is not out of {}, as {} is", sim::excerpt(cell),
                                      points_text(check->points), check->id));
  }
  return read_decision(number, false);
}

class MarkSheetReader {
 public:
  MarkSheetReader(const std::string& path, const Results& results, std::string by)
      : results_(results),
        by_(std::move(by)),
        sheet_(
            path,
            [](const auto& rows) {
              return row_naming(rows, {"check", "checkid"});
            },
            "no line has the headings id, check, mark and note"),
        students_(results.submissions),
        id_(required({"id", "studentid", "student", "username", "email", "name"})),
        check_(required({"check", "checkid"})),
        mark_(required({"mark", "marks", "points", "score", "grade"})),
        note_(column({"note", "notes", "comment", "comments", "feedback"})) {}

  MarkSheet read() && {
    if (sheet_.rows().empty()) throw sim::InputError(sheet_.path() + ": it has no marks");
    for (const Sheet::Row& row : sheet_.rows()) {
      // Sheets that were pasted together repeat their headings.
      if (row.cells == sheet_.header().cells) continue;
      try {
        keep(marking_in(row), row.line);
      } catch (const sim::InputError& error) {
        read_.faults.push_back(fmt::format("{}:{}: {}", sheet_.path(), row.line, error.what()));
      }
      if (read_.faults.size() > most_faults) {
        throw sim::InputError(fmt::format("{}: more than {} bad lines; the first is {}",
                                          sheet_.path(), most_faults, read_.faults[0]));
      }
    }
    return std::move(read_);
  }

 private:
  // The earlier headings are the better.
  std::optional<std::size_t> column(const std::vector<std::string_view>& headings) const {
    const Sheet::Row& header = sheet_.header();
    for (const std::string_view heading : headings) {
      if (std::ranges::count(header.cells, heading, folded) > 1) {
        throw sim::InputError(sheet_.path(), header.line,
                              fmt::format("two columns are headed {}", heading));
      }
      if (const auto found = column_named(header, {heading})) return found;
    }
    return std::nullopt;
  }

  std::size_t required(const std::vector<std::string_view>& headings) const {
    if (const auto found = column(headings)) return *found;
    throw sim::InputError(sheet_.path(), sheet_.header().line,
                          fmt::format("no column is headed {}", headings[0]));
  }

  // A comma that was typed without quotes cuts a note or a mark in two.
  void refuse_split_cells(const Sheet::Row& row) const {
    for (std::size_t place = 0; place < row.cells.size(); ++place) {
      if (row[place].empty() || place < sheet_.header().cells.size()) continue;
      throw sim::InputError(
          fmt::format("{} is under no heading; put quotes around a cell that has a '{}' in it",
                      sim::excerpt(row[place]), sheet_.separator()));
    }
    const std::string_view next = row[mark_ + 1];
    if (sheet_.separator() == ',' && note_ == mark_ + 1 && is_all_digits(row[mark_]) &&
        is_all_digits(next) && next.size() <= 2) {
      throw sim::InputError(
          fmt::format("{0},{1} could be the mark {0}.{1}; write that, or put words in the note",
                      row[mark_], next));
    }
  }

  Marking marking_in(const Sheet::Row& row) const {
    refuse_split_cells(row);
    if (row[id_].empty()) throw sim::InputError("there is no id");
    const SubmissionResult& result = results_.submissions[students_.only(row[id_])];
    const std::string item = sim::lower_case(row[check_]);
    require_markable(results_.outline, item, std::nullopt);
    std::optional<Mark> mark = decision_in(row[mark_], results_.outline.find(item));
    require_markable(results_.outline, item, mark);
    if (mark && note_) mark->note = sim::joined(sim::split_lines(row[*note_]), "\n");
    if (mark) require_short(mark->note);
    return {result.id, item, mark, by_};
  }

  static void require_short(const std::string& note) {
    if (note.size() <= longest_note) return;
    throw sim::InputError(fmt::format("the note is longer than {} bytes", longest_note));
  }

  // A team's members may each have a line, if they agree.
  void keep(Marking marking, int line) {
    const auto [known, is_new] =
        earlier_.try_emplace({marking.student, marking.item}, read_.markings.size(), line);
    if (is_new) return read_.markings.push_back(std::move(marking));
    std::optional<Mark>& first = read_.markings[known->second.first].mark;
    const auto text_of = [](const auto& mark) { return mark ? mark->decision() : "clear"; };
    if (text_of(first) != text_of(marking.mark)) {
      throw sim::InputError(fmt::format("{} gets {} for {} here, but {} on line {}; keep one",
                                        sim::excerpt(marking.student), text_of(marking.mark),
                                        marking.item, text_of(first), known->second.second));
    }
    if (!first || !marking.mark || first->note.find(marking.mark->note) != std::string::npos)
      return;
    const std::string both = first->note + (first->note.empty() ? "" : "\n") + marking.mark->note;
    require_short(both);
    first->note = both;
  }

  const Results& results_;
  std::string by_;
  Sheet sheet_;
  Directory students_;
  std::size_t id_;
  std::size_t check_;
  std::size_t mark_;
  std::optional<std::size_t> note_;
  MarkSheet read_;
  // By student and item: the marking's place, and its line.
  std::map<std::pair<std::string, std::string>, std::pair<std::size_t, int>> earlier_;
};

}  // namespace

std::optional<Mark> read_decision(const std::string& typed, bool is_penalty) {
  std::string word = sim::lower_case(sim::trimmed(typed));
  if (word == "clear") return std::nullopt;
  if (word == "pass" || word == "fail") return Mark{.passes = word == "pass"};
  if (word.ends_with('%') == is_penalty) {
    if (is_penalty) word.pop_back();
    if (const auto points = parse_hundredths(word)) return Mark{.points = points};
  }
  throw sim::InputError(fmt::format("{} is not a mark; give {}", sim::excerpt(typed),
                                    is_penalty ? "a penalty such as 10%, pass for none, or clear"
                                               : "pass, fail, points such as 2.5, or clear"));
}

MarkSheet read_mark_sheet(const std::string& path, const Results& results, const std::string& by) {
  return MarkSheetReader(path, results, by).read();
}

}  // namespace grading
