// Debian has no library that reads .xlsx. It is a zip of XML files, laid out as in ECMA-376.
#include "grading/intake/workbook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <map>
#include <pugixml.hpp>

#include "grading/intake/archive_reader.hpp"
#include "grading/intake/written_time.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::size_t most_xml_bytes = std::size_t{32} << 20;
constexpr std::ptrdiff_t most_xml_tags = 4'000'000;
constexpr std::size_t most_workbook_parts = 10'000;
constexpr double days_from_1900_to_1904 = 1462;
constexpr auto no_workbook = "is not an .xlsx workbook; save the sheet as CSV";

// Some programs write x:row for row.
std::string_view local_name(const char* name) {
  const std::string_view whole = name;
  return whole.substr(whole.find(':') + 1);
}

std::vector<pugi::xml_node> elements_in(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent) {
    if (local_name(child.name()) == name) found.push_back(child);
  }
  return found;
}

pugi::xml_node element_in(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return local_name(child.name()) == name; });
}

// Plain, or in runs of several styles.
std::string text_of_string(pugi::xml_node string) {
  std::string text = element_in(string, "t").text().get();
  for (const pugi::xml_node run : elements_in(string, "r"))
    text += element_in(run, "t").text().get();
  return text;
}

// From 0, for the B of B7.
std::optional<std::size_t> column_of_cell(std::string_view reference) {
  std::size_t column = 0;
  for (const char letter : reference.substr(0, 3)) {
    if (letter < 'A' || letter > 'Z') break;
    column = column * 26 + (letter - 'A' + 1);
  }
  return column > 0 ? std::optional(column - 1) : std::nullopt;
}

enum class NumberShown { number, percent, date, date_and_clock };

NumberShown shown_by_code(std::string_view code) {
  std::string letters;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == '"' || code[at] == '[') {
      at = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
    } else if (code[at] == '\\') {
      ++at;
    } else {
      letters += sim::lower_case(code.substr(at, 1));
    }
  }
  if (letters.find('%') != std::string::npos) return NumberShown::percent;
  if (letters.find('h') != std::string::npos) return NumberShown::date_and_clock;
  return letters.find_first_of("dy") != std::string::npos ? NumberShown::date : NumberShown::number;
}

// Those that a workbook uses without giving their codes.
NumberShown shown_by_built_in(int format) {
  if (format == 9 || format == 10) return NumberShown::percent;
  if (format == 22) return NumberShown::date_and_clock;
  const bool is_date = (format >= 14 && format <= 21) || (format >= 27 && format <= 36) ||
                       (format >= 50 && format <= 58);
  return is_date ? NumberShown::date : NumberShown::number;
}

// Throws InputError with a cause that reads on from the file's name.
class Workbook {
 public:
  explicit Workbook(const std::string& path) {
    inflate(path);
    pugi::xml_document links;
    for (const pugi::xml_node link : parse("xl/_rels/workbook.xml.rels", links)) {
      const std::string target = (std::filesystem::path("/xl") / link.attribute("Target").value())
                                     .lexically_normal()
                                     .relative_path();
      const std::string_view type = link.attribute("Type").value();
      targets_[link.attribute("Id").value()] = target;
      if (type.ends_with("/sharedStrings")) read_strings(target);
      if (type.ends_with("/styles")) read_styles(target);
    }
    pugi::xml_document document;
    const pugi::xml_node book = parse("xl/workbook.xml", document);
    counts_from_1904_ = element_in(book, "workbookPr").attribute("date1904").as_bool();
    for (const pugi::xml_node sheet : elements_in(element_in(book, "sheets"), "sheet")) {
      if (std::string_view(sheet.attribute("state").as_string("visible")) != "visible") continue;
      const pugi::xml_attribute link = sheet.find_attribute(
          [](pugi::xml_attribute attribute) { return local_name(attribute.name()) == "id"; });
      sheets_.push_back(targets_[link.value()]);
    }
  }

  const std::vector<std::string>& sheets() const { return sheets_; }

  std::vector<Sheet::Row> rows_of(const std::string& sheet) {
    pugi::xml_document document;
    std::vector<Sheet::Row> rows;
    int line = 0;
    for (const pugi::xml_node xml :
         elements_in(element_in(parse(sheet, document), "sheetData"), "row")) {
      line = std::clamp(xml.attribute("r").as_int(line + 1), 1, 1 << 30);
      Sheet::Row row = row_from(xml);
      row.line = line;
      if (!row.cells.empty()) rows.push_back(std::move(row));
      if (std::ssize(rows) > Sheet::most_lines) {
        throw sim::InputError(fmt::format("has more than {} lines", Sheet::most_lines));
      }
    }
    return rows;
  }

 private:
  void inflate(const std::string& path) {
    std::size_t bytes = 0;
    std::size_t count = 0;
    std::array<char, 1 << 16> block;
    for (ArchiveReader reader(path); const std::optional<ArchiveEntry> entry = reader.next();) {
      if (++count > most_workbook_parts) throw sim::InputError(no_workbook);
      if (!entry->name.ends_with(".xml") && !entry->name.ends_with(".rels")) continue;
      std::string& part = parts_[entry->name];
      for (std::size_t size = 0; (size = reader.read(block)) > 0;) {
        bytes += size;
        if (bytes > most_xml_bytes) {
          throw sim::InputError(fmt::format(
              "passes the limit of {} MiB, unpacked; save the sheet as CSV", most_xml_bytes >> 20));
        }
        part.append(block.data(), size);
      }
    }
  }

  // Each part is given up once it is parsed, so that none can be made to count many times.
  pugi::xml_node parse(const std::string& name, pugi::xml_document& document) {
    const auto part = parts_.extract(name);
    if (part.empty()) throw sim::InputError(no_workbook);
    const std::string& xml = part.mapped();
    if (std::ranges::count(xml, '<') > most_xml_tags) {
      throw sim::InputError(fmt::format("has more than {} XML tags in one part", most_xml_tags));
    }
    if (!document.load_buffer(xml.data(), xml.size(),
                              pugi::parse_default | pugi::parse_ws_pcdata_single)) {
      throw sim::InputError("is a damaged workbook");
    }
    return document.document_element();
  }

  void read_strings(const std::string& name) {
    pugi::xml_document document;
    for (const pugi::xml_node string : elements_in(parse(name, document), "si")) {
      strings_.push_back(text_of_string(string));
    }
  }

  void read_styles(const std::string& name) {
    pugi::xml_document document;
    const pugi::xml_node styles = parse(name, document);
    std::map<int, NumberShown> own;
    for (const pugi::xml_node format : elements_in(element_in(styles, "numFmts"), "numFmt")) {
      own[format.attribute("numFmtId").as_int()] =
          shown_by_code(format.attribute("formatCode").value());
    }
    for (const pugi::xml_node style : elements_in(element_in(styles, "cellXfs"), "xf")) {
      const int format = style.attribute("numFmtId").as_int();
      styles_.push_back(own.contains(format) ? own[format] : shown_by_built_in(format));
    }
  }

  Sheet::Row row_from(pugi::xml_node xml) {
    Sheet::Row row;
    std::size_t next = 0;
    for (const pugi::xml_node cell : elements_in(xml, "c")) {
      const std::size_t column = column_of_cell(cell.attribute("r").value()).value_or(next);
      next = column + 1;
      const std::string text = text_of_cell(cell);
      if (text.empty()) continue;
      const std::size_t width = std::max(row.cells.size(), next);
      cells_ += static_cast<std::ptrdiff_t>(width - row.cells.size());
      text_bytes_ += text.size();
      if (cells_ > Sheet::most_cells || text_bytes_ > Sheet::most_bytes) {
        throw sim::InputError(fmt::format("has more than {} cells or {} MiB of text",
                                          Sheet::most_cells, Sheet::most_bytes >> 20));
      }
      row.cells.resize(width);
      row.cells[column] = sim::as_utf8(text);
    }
    return row;
  }

  std::string text_of_cell(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    const pugi::xml_text value = element_in(cell, "v").text();
    if (type == "inlineStr") return text_of_string(element_in(cell, "is"));
    if (value.empty()) return {};
    if (type == "s") {
      if (value.as_ullong() >= strings_.size()) throw sim::InputError("is a damaged workbook");
      return strings_[value.as_ullong()];
    }
    // Neither a ticked box nor 50% may be taken for the points that they are stored as.
    if (type == "b") return value.as_bool() ? "TRUE" : "FALSE";
    if (type != "n") return value.get();
    const double number = value.as_double();
    const std::size_t style = cell.attribute("s").as_uint();
    const NumberShown shown = style < styles_.size() ? styles_[style] : NumberShown::number;
    if (shown == NumberShown::percent) return fmt::format("{:.13g}%", number * 100);
    const bool is_whole = number == std::floor(number);
    const auto time =
        text_of_serial_time(number + (counts_from_1904_ ? days_from_1900_to_1904 : 0));
    if (time && shown != NumberShown::number) {
      return shown == NumberShown::date && is_whole ? time->substr(0, time->find(' ')) : *time;
    }
    // An id may be written 2.021001E6.
    return is_whole ? fmt::format("{:.0f}", number) : fmt::format("{:.15g}", number);
  }

  std::map<std::string, std::string> parts_;
  std::map<std::string, std::string> targets_;
  std::vector<std::string> sheets_;
  std::vector<std::string> strings_;
  std::vector<NumberShown> styles_;
  bool counts_from_1904_ = false;
  std::ptrdiff_t cells_ = 0;
  std::size_t text_bytes_ = 0;
};

}  // namespace

void read_workbook(const std::string& path,
                   const std::function<bool(std::vector<Sheet::Row> rows)>& take) {
  sim::naming_file(path, [&] {
    Workbook workbook(path);
    for (const std::string& sheet : workbook.sheets()) {
      if (take(workbook.rows_of(sheet))) return;
    }
  });
}

}  // namespace grading
