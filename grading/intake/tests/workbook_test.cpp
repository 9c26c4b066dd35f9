#include <fmt/core.h>

#include "grading/intake/roster.hpp"
#include "grading/intake/tests/class_fixture.hpp"

namespace grading {
namespace {

class Workbooks : public testing::Test {
 protected:
  // It has a hidden sheet and a sheet of notes before the one with these rows.
  Sheet with_rows(const std::string& rows, const std::string& settings = "") {
    const auto sheet = [](const std::string& data) {
      return "<worksheet><sheetData>" + data + "</sheetData></worksheet>";
    };
    return read_roster(folder.write(
        "roster.xlsx",
        packed({{"xl/workbook.xml",
                 fmt::format(
                     R"(<x:workbook><x:workbookPr {}/><x:sheets><x:sheet state="hidden" r:id="h"/>
<x:sheet r:id="n"/><x:sheet r:id="c"/></x:sheets></x:workbook>)",
                     settings)},
                {"xl/_rels/workbook.xml.rels", R"(<Relationships>
<Relationship Id="c" Target="/xl/s/1.xml"/><Relationship Id="n" Target="s/2.xml"/>
<Relationship Id="h" Target="s/3.xml"/><Relationship Type="a/styles" Target="styles.xml"/>
<Relationship Type="a/sharedStrings" Target="strings.xml"/></Relationships>)"},
                {"xl/strings.xml",
                 "<sst><si><t>ID</t></si><si><r><t>学生</t></r><r><t> </t></r>"
                 "<r><t>&amp; Co </t></r><rPh><t>x</t></rPh></si><si><t>" +
                     std::string(30'000, 'x') + "</t></si></sst>"},
                {"xl/styles.xml", R"(<styleSheet><numFmts>
<numFmt numFmtId="164" formatCode="[$-409]d/m/yy\ h:mm"/><numFmt numFmtId="165" formatCode="0&quot;d&quot;"/>
<numFmt numFmtId="166" formatCode="0.0%"/><numFmt numFmtId="167" formatCode="0\%"/>
</numFmts><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/>
<xf numFmtId="9"/><xf numFmtId="166"/><xf numFmtId="167"/></cellXfs></styleSheet>)"},
                {"xl/s/1.xml", sheet(R"(<row r="3"><c t="s"><v>0</v></c></row>)" + rows)},
                {"xl/s/2.xml", sheet(R"(<row><c t="str"><v>Notes</v></c></row>)")},
                {"xl/s/3.xml", sheet(R"(<row><c t="s"><v>0</v></c></row>)")}})));
  }

  std::string error_with(const std::string& rows, int times = 1) {
    std::string all;
    for (int i = 0; i < times; ++i) all += rows;
    try {
      with_rows(all);
    } catch (const sim::InputError& error) {
      return error.what();
    }
    return "no error";
  }

  io::TemporaryFolder folder;
};

TEST_F(Workbooks, GiveTheFirstSheetThatHasAHeader) {
  const Sheet sheet = with_rows(R"(<row><c s="1"/></row><row r="7"><c><v>2.021001E6</v></c>
<c r="C7" t="s"><v>1</v></c><c t="inlineStr"><is><t>007</t></is></c><c><f>1/4</f><v>0.25</v></c></row>)");
  EXPECT_EQ(sheet.header().line, 3);
  ASSERT_EQ(sheet.rows().size(), 1);
  EXPECT_EQ(sheet.rows()[0].line, 7);
  EXPECT_THAT(sheet.rows()[0].cells, ElementsAre("2021001", "", "学生 & Co", "007", "0.25"));
}

TEST_F(Workbooks, GiveADateWithAClockOnlyWhereItHasOne) {
  EXPECT_THAT(with_rows(R"(<row><c s="1"><v>45727.916666666664</v></c><c s="1"><v>45727</v></c>
<c s="2"><v>45727</v></c><c s="3"><v>45727</v></c></row>)")
                  .rows()[0]
                  .cells,
              ElementsAre("2025-03-11 22:00:00", "2025-03-11", "2025-03-11 00:00:00", "45727"));
  EXPECT_EQ(with_rows(R"(<row><c s="2"><v>44265.5</v></c></row>)", "date1904='1'").rows()[0][0],
            "2025-03-11 12:00:00");
}

TEST_F(Workbooks, GivePercentagesAndTickedBoxesAsTheyAreShown) {
  EXPECT_THAT(
      with_rows(R"(<row><c s="4"><v>0.07</v></c><c s="5"><v>0.125</v></c><c s="4"><v>1</v></c>
<c s="6"><v>5</v></c><c t="b"><v>1</v></c><c t="b"><v>0</v></c></row>)")
          .rows()[0]
          .cells,
      ElementsAre("7%", "12.5%", "100%", "5", "TRUE", "FALSE"));
}

TEST_F(Workbooks, CannotBeFilledIn) {
  Sheet sheet = with_rows("<row><c><v>1</v></c></row>");
  EXPECT_THROW(sheet.set(0, 0, "2"), sim::InputError);
  EXPECT_THROW(sheet.bytes(), sim::InputError);
}

TEST_F(Workbooks, ThatAreDamagedOrPastTheLimitsAreRefused) {
  EXPECT_THAT(error_with("<row>"), HasSubstr("roster.xlsx: is a damaged workbook"));
  EXPECT_THAT(error_with(R"(<row><c t="s"><v>3</v></c></row>)"), HasSubstr("damaged"));
  EXPECT_THAT(error_with(std::string(1 << 20, ' '), 33), HasSubstr("limit of 32 MiB"));
  EXPECT_THAT(error_with("<a/>", 4'000'000), HasSubstr("XML tags"));
  EXPECT_THAT(error_with(R"(<row><c r="XFD1"><v>1</v></c></row>)", 200),
              HasSubstr("2000000 cells"));
  EXPECT_THAT(error_with(R"(<row><c t="s"><v>2</v></c></row>)", 600), HasSubstr("16 MiB of text"));
}

}  // namespace
}  // namespace grading
