#include "grading/intake/timing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grading/intake/causes.hpp"
#include "grading/intake/written_time.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::string_view between_statuses = " - ";

bool is_blank_cell(std::string_view cell) {
  return cell.empty() || cell == "-" || cell == "'-";
}

bool has_a_year(std::string_view text) {
  int digits = 0;
  return std::ranges::any_of(text, [&](char sign) {
    digits = sign >= '0' && sign <= '9' ? digits + 1 : 0;
    return digits == 4;
  });
}

// In any language and calendar.
bool looks_like_a_time(std::string_view text) {
  const auto digits = std::ranges::count_if(text, [](char c) { return c >= '0' && c <= '9'; });
  return has_a_year(text) && digits >= 8 && text.size() > 12 && text.size() < 100;
}

template <class Test>
std::ptrdiff_t count_cells(const Sheet& sheet, std::size_t column, Test test) {
  return std::ranges::count_if(sheet.rows(),
                               [&](const Sheet::Row& row) { return test(row[column]); });
}

// Moodle ends a Status with the extension, as in "Submitted for grading - Extension granted until:
// Friday, 14 March 2025, 11:59 PM". No other part of it has a date.
std::string extension_in(std::string_view status) {
  const std::size_t whole_size = status.size();
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = status.find(between_statuses);
    const std::string part = sim::lower_case(status.substr(0, end));
    const bool is_first = status.size() == whole_size;
    if ((!is_first && has_a_year(part)) || part.find("extension") != std::string::npos) {
      const std::size_t digit = status.find_first_of("0123456789");
      for (const std::string_view colon : {":", "："}) {
        const std::size_t at = status.find(colon);
        if (at < digit) return std::string(sim::trimmed(status.substr(at + colon.size())));
      }
      return std::string(status);
    }
    if (end != std::string_view::npos) status.remove_prefix(end + between_statuses.size());
  }
  return {};
}

// How Moodle's language packs start "Submitted for grading".
bool says_submitted(std::string_view status) {
  return std::ranges::any_of(
      std::vector{"Submitted", "Zur Bewertung abgegeben", "Remis pour", "Enviado para",
                  "Submetido para", "Entregado para", "Consegnato per", "Opdracht ingestuurd",
                  "已提交", "已经提交", "已繳交", "已經繳交"},
      [&](const char* start) { return status.starts_with(start); });
}

struct TimingColumns {
  std::optional<std::size_t> handed_in;
  std::optional<std::size_t> status;
  std::optional<std::size_t> due;
  bool is_translated = false;         // A Moodle worksheet that is not in English.
  std::vector<std::size_t> settings;  // Its other times, among which is a due date.
};

// Moodle's first column is "Participant N", in any language.
bool lists_participants(const Sheet& sheet) {
  const auto is_participant = [](std::string_view cell) {
    const std::size_t number = cell.find_first_of("0123456789");
    return number > 1 && number != std::string_view::npos &&
           sim::parse_unsigned(cell.substr(number));
  };
  return !sheet.rows().empty() && count_cells(sheet, 0, is_participant) == std::ssize(sheet.rows());
}

// A worksheet's maximum grade is the same in every row.
std::optional<std::size_t> maximum_of_worksheet(const Sheet& sheet) {
  const std::ptrdiff_t rows = std::ssize(sheet.rows());
  for (std::size_t column = 3; column < sheet.header().cells.size(); ++column) {
    const std::string_view first = sheet.rows()[0][column];
    const bool is_number =
        !first.empty() && first.find_first_not_of("0123456789.,") == std::string_view::npos;
    const auto is_same = [&](std::string_view cell) { return cell == first; };
    if (is_number && count_cells(sheet, column, is_same) == rows) return column;
  }
  return std::nullopt;
}

// Headings are translated, but the order of the columns is fixed: the status and any overridden
// dates come before the maximum grade, and the first time after it is the submission's.
void find_translated_columns(const Sheet& sheet, TimingColumns& columns) {
  const std::size_t width = sheet.header().cells.size();
  const std::size_t maximum = maximum_of_worksheet(sheet).value_or(width);
  const auto is_time_or_dash = [](std::string_view cell) {
    return looks_like_a_time(cell) || (!cell.empty() && is_blank_cell(cell));
  };
  for (std::size_t column = maximum + 1; column < width && !columns.handed_in; ++column) {
    if (count_cells(sheet, column, is_time_or_dash) * 2 > std::ssize(sheet.rows())) {
      columns.handed_in = column;
    }
  }
  const auto is_status = [](std::string_view cell) {
    return says_submitted(cell) || looks_like_a_time(extension_in(cell));
  };
  for (std::size_t column = 1; column < maximum && !columns.status; ++column) {
    if (count_cells(sheet, column, is_status) > 0) columns.status = column;
  }
  const auto is_translated = [](std::string_view cell) {
    return says_submitted(cell) && !cell.starts_with("Submitted");
  };
  columns.is_translated =
      columns.handed_in ||
      (columns.status && count_cells(sheet, *columns.status, is_translated) > 0);
  const auto is_date = [](std::string_view cell) {
    return looks_like_a_time(cell) && cell.find(' ') != std::string_view::npos;
  };
  for (std::size_t column = 1; column < maximum && columns.handed_in; ++column) {
    if (column == columns.status || column == columns.due) continue;
    if (count_cells(sheet, column, is_date) > 0) columns.settings.push_back(column);
  }
}

TimingColumns timing_columns(const Sheet& sheet) {
  const Sheet::Row& header = sheet.header();
  TimingColumns columns{
      .handed_in = column_named(header, {"handedin", "submittedat", "submittedon", "datesubmitted",
                                         "submissiondate", "submissiontime", "submissiontimestamp",
                                         "lastmodifiedsubmission", "提交时间", "繳交時間"}),
      .status = column_named(header, {"status"}),
      .due = column_named(header, {"duedate"})};
  if (!columns.handed_in && lists_participants(sheet)) find_translated_columns(sheet, columns);
  return columns;
}

std::vector<std::string> cells_of(const Sheet& sheet, std::optional<std::size_t> column) {
  std::vector<std::string> cells;
  cells.reserve(sheet.rows().size());
  for (const Sheet::Row& row : sheet.rows()) {
    cells.emplace_back(column && !is_blank_cell(row[*column]) ? row[*column] : "");
  }
  return cells;
}

// The whole sheet is written in one way, so its columns are read together.
void add_written_times(const Sheet& roster, const TimingColumns& columns,
                       std::vector<Timing>& timings) {
  std::vector<std::string> texts = cells_of(roster, columns.handed_in);
  for (const std::string& status : cells_of(roster, columns.status)) {
    texts.push_back(extension_in(status));
  }
  for (std::string& due : cells_of(roster, columns.due)) texts.push_back(std::move(due));
  const std::vector<TimeReading> readings = read_times(texts);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    Timing& timing = timings[i % timings.size()];
    const bool is_deadline = i >= timings.size();
    const std::optional<HandInTime>& time = readings[i].time;
    if (texts[i].empty()) continue;
    if (!time) {
      timing.holdups.push_back(
          {is_deadline ? Cause::unread_deadline : Cause::no_time, readings[i].fault});
    } else if (!is_deadline) {
      timing.handed_in = time;
    } else if (!timing.extension || time->seconds > timing.extension->seconds) {
      timing.extension = time;
    }
  }
}

// Which of a translated worksheet's dates is the due date is not known, so any that is not the
// class's is for a person to read.
void hold_overrides(const Sheet& roster, std::size_t column, std::vector<Timing>& timings) {
  const std::vector<std::string> cells = cells_of(roster, column);
  std::map<std::string, std::size_t> counts;
  for (const std::string& cell : cells) ++counts[cell];
  for (std::size_t row = 0; row < cells.size(); ++row) {
    if (cells[row].empty() || counts[cells[row]] * 2 > cells.size()) continue;
    timings[row].holdups.push_back(
        {Cause::unread_deadline,
         fmt::format("{} is {}, which is not the class's", sim::excerpt(roster.header()[column]),
                     sim::excerpt(cells[row]))});
  }
}

std::optional<std::string> doubt_of_draft(const Sheet::Row& row, const TimingColumns& columns) {
  const std::string_view whole = columns.status ? row[*columns.status] : "";
  const std::string_view status = whole.substr(0, whole.find(between_statuses));
  const std::string lower = sim::lower_case(status);
  if (lower.starts_with("draft") || lower.starts_with("reopened")) {
    return "its status is " + sim::excerpt(status);
  }
  const bool has_nothing = columns.handed_in && is_blank_cell(row[*columns.handed_in]);
  if (!columns.is_translated || has_nothing || says_submitted(status)) return std::nullopt;
  return columns.status ? fmt::format("its status, {}, is not known to mean that it was submitted",
                                      sim::excerpt(status))
                        : "the worksheet's language is not known; download it in English";
}

}  // namespace

std::vector<Timing> timings_of(const Sheet& roster) {
  const TimingColumns columns = timing_columns(roster);
  std::vector<Timing> timings(roster.rows().size());
  add_written_times(roster, columns, timings);
  for (const std::size_t column : columns.settings) hold_overrides(roster, column, timings);
  for (std::size_t row = 0; row < timings.size(); ++row) {
    if (const auto doubt = doubt_of_draft(roster.rows()[row], columns)) {
      timings[row].holdups.push_back({Cause::draft, *doubt});
    }
  }
  return timings;
}

}  // namespace grading
