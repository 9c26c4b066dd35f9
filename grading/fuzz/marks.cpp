// Sheets of marks, as text and as a workbook.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grading/intake/tests/packing.hpp"
#include "grading/reports/mark_sheet.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"
#include "sim/fuzz/harness/harness.hpp"

namespace fuzz {
namespace {

using namespace grading;

enum Form { text, workbook, forms };

// Stands between the parts of a workbook in an input.
constexpr char divider = '\f';

const Results& the_class() {
  static const Results results{
      .submissions = {{.id = "007"},
                      {.id = "ann", .origin = {.name = "Lee, Ann"}},
                      {.id = "red", .origin = {.members = {{"bo", "Bo"}, {"cy", "Cy"}}}}},
      .outline = {.checks = {{.id = "style", .points = 1'000}, {.id = "builds"}}}};
  return results;
}

std::optional<MarkSheet> sheet_of(std::string_view bytes) {
  std::optional<MarkSheet> sheet;
  accepts([&] { sheet = read_mark_sheet(scratch_file("marks", bytes), the_class(), "kim"); });
  return sheet;
}

std::string as_workbook(std::string_view input) {
  std::vector<Packed> parts;
  for (const char* name :
       {"1.xml", "strings.xml", "styles.xml", "workbook.xml", "_rels/workbook.xml.rels"}) {
    const std::string_view part = input.substr(0, input.find(divider));
    input.remove_prefix(std::min(part.size() + 1, input.size()));
    parts.push_back({std::string("xl/") + name, std::string(part)});
  }
  return packed(parts, ".zip", "compression=store");
}

// With semicolons, so that a note of digits cannot be taken for the rest of its mark.
std::string as_text(const MarkSheet& sheet) {
  std::string lines = "\uFEFFid;check;mark;note\n";
  for (const auto& [student, item, mark, by] : sheet.markings) {
    std::string note;
    for (const char letter : mark ? mark->note : "") note.append(letter == '"' ? 2 : 1, letter);
    lines += fmt::format("{};{};{}{};\"{}\"\n", student, item, mark ? mark->decision() : "clear",
                         mark && mark->points && item == late_item ? "%" : "", note);
  }
  return lines;
}

void check_mark(const Mark& mark, const std::string& item) {
  const Outline::Check* rule = the_class().outline.find(item);
  const Points points = mark.points.value_or(0);
  check(points >= 0 && points <= (rule ? rule->points : whole_percent), "points are in range");
  check(sim::is_utf8(mark.note), "a note is UTF-8");
}

}  // namespace

std::vector<std::string> seeds() {
  return {
      with_choice(text,
                  "id,check,mark,note\nann,style,7.5,\"Neat, \"\"and\"\"\nclear\"\n7,late,10%,\n"
                  "bo,builds,fail,One\ncy,builds,fail,Two\nAnn Lee,late,clear\n"),
      with_choice(text, "Peers\r\n\r\nNote;Check;Student ID;Points\r\nCaf\xE9;Style; ANN ;7,50/10"),
      with_choice(
          workbook,
          R"(<worksheet><sheetData><row r="2"><c t="s"><v>0</v></c><c t="s"><v>1</v></c>)"
          R"(<c t="str"><v>mark</v></c><c t="str"><v>note</v></c></row><row><c><v>7</v></c>)"
          R"(<c t="inlineStr"><is><t>style</t></is></c><c r="C3"><v>7.2999999999999998</v></c>)"
          R"(<c s="1"><v>45727.5</v></c></row></sheetData></worksheet>)"
          "\f<sst><si><t>id</t></si><si><r><t>che</t></r><r><t>ck</t></r></si></sst>\f"
          R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d\ h"/></numFmts>)"
          R"(<cellXfs><xf/><xf numFmtId="164"/></cellXfs></styleSheet>)"
          "\f"
          R"(<workbook><workbookPr date1904="0"/><sheets><sheet r:id="a"/></sheets></workbook>)"
          "\f"
          R"(<R><R Id="a" Target="1.xml"/><R Type="/styles" Target="styles.xml"/>)"
          R"(<R Type="/sharedStrings" Target="strings.xml"/></R>)"),
  };
}

void run(std::string_view input) {
  const bool is_workbook = take_choice(input, forms) == workbook;
  const std::optional<MarkSheet> sheet =
      is_workbook ? sheet_of(as_workbook(input)) : sheet_of(input);
  if (!sheet) return;
  std::set<std::pair<std::string, std::string>> marked;
  for (const auto& [student, item, mark, by] : sheet->markings) {
    check(the_class().find(student) != nullptr, "a mark is for somebody in the class");
    check(item == late_item || the_class().outline.find(item), "a mark is on a check");
    check(marked.emplace(student, item).second, "nobody has two marks on one check");
    if (mark) check_mark(*mark, item);
  }
  if (sheet->markings.empty()) return;
  const std::optional<MarkSheet> again = sheet_of(as_text(*sheet));
  check(again && again->faults.empty() && as_text(*again) == as_text(*sheet),
        "marks read back the same");
}

}  // namespace fuzz
