#include "grading/intake/roster.hpp"
#include "grading/intake/tests/class_fixture.hpp"
#include "grading/intake/timing.hpp"
#include "grading/intake/written_time.hpp"

namespace grading {
namespace {

using testing::Field;

constexpr std::int64_t ten_pm = 1'741'730'400;  // On Tuesday, 11 March 2025.
constexpr std::int64_t day = 86'400;

std::optional<HandInTime> local(std::int64_t seconds) {
  return HandInTime{seconds, false};
}

std::vector<Timing> timings_in(const std::string& csv) {
  const io::TemporaryFolder folder;
  return timings_of(read_roster(folder.write("roster.csv", csv)));
}

TEST(WrittenTimes, AreReadAsMoodleAndSpreadsheetsWriteThem) {
  for (const char* text : {"Tuesday, 11 March 2025, 10:00 PM",
                           "Tuesday, 11 March 2025, 22:00",
                           "Tuesday, March 11, 2025, 10:00\u202Fpm",
                           "Tuesday, 11 March 2025, 22:00 PM",
                           "Mar 11th, 2025 at 10:00 p.m.",
                           "11-Mar-25 22:00",
                           "2025-Mar-11 22:00",
                           "2025-03-11 10:00:00 PM",
                           "2025/3/11 22:00",
                           "11.03.2025 22:00",
                           "11. 3. 25 22:00",
                           "Dienstag, 11. März 2025, 22:00 Uhr",
                           "mardi 11 mars 2025 à 22h00",
                           "martes, 11 de marzo de 2025, 22:00",
                           "terça-feira, 11 mar. 2025, 22:00",
                           "2025年3月11日 22:00",
                           "2025年03月11日 星期二 下午10:00",
                           "2025年 03月 11日(火曜日) 22:00",
                           "2025年3月11日22时00分",
                           "2025/3/11 下午 10:00:00",
                           "2025년 3월 11일, 화요일, 오후 10:00",
                           "45727.9166666667",
                           "45727,916667"}) {
    EXPECT_EQ(parse_hand_in_time(text), local(ten_pm)) << text;
  }
  EXPECT_EQ(parse_hand_in_time("11 March 2025, 12:00 AM"), local(ten_pm - 79'200));
  EXPECT_EQ(parse_hand_in_time("11 March 2025, 12:00 PM"), local(ten_pm - 36'000));
  for (const char* text : {"2025-03-12 06:00:00 +0800", "2025-03-11T22:00Z", "2025-03-11 14:00-8",
                           "2025/03/11 11:00:00 PM GMT+1", "2025-03-12T03:30:00.25+05:30"}) {
    EXPECT_EQ(parse_hand_in_time(text), (HandInTime{ten_pm, true})) << text;
  }
}

TEST(WrittenTimes, ThatAreNotSureSayWhy) {
  const auto fault_of = [](const char* text) { return read_times({text})[0].fault; };
  for (const char* text : {"2025-03-11", "11-Mar-25", "45727", "45727.92"}) {
    EXPECT_THAT(fault_of(text), HasSubstr("has no time of day")) << text;
  }
  for (const char* text : {"soon", "25-03-11 22:00", "25/03/11 22:00", "2025-02-30 22:00", "22:00",
                           "2025-03-11 22:00 CST", "2025-03-11 22:00 AM", "2025-03-11 24:00",
                           "11 jui 2025 22:00", "11 marca 2025 22:00", "2568-03-11 22:00", "nan"}) {
    EXPECT_THAT(fault_of(text), HasSubstr("is not a time that can be read")) << text;
  }
  EXPECT_THAT(fault_of("3/11/2025 22:00"), HasSubstr("the day or the month first"));
}

TEST(WrittenTimes, TakeTheOrderOfDayAndMonthFromTheirColumn) {
  EXPECT_EQ(read_times({"3/11/2025 22:00", "3/13/2025 9:00"})[0].time, local(ten_pm));
  EXPECT_EQ(read_times({"11/3/25 10:00 PM", "13/3/25 9:00 AM"})[0].time, local(ten_pm));
  EXPECT_EQ(read_times({"03.11.2025 22:00", "03.13.2025 9:00"})[0].time, local(ten_pm));
  EXPECT_EQ(read_times({"3/3/2025 22:00"})[0].time, local(ten_pm - 8 * day));
  const auto mixed = read_times({"3/11/2025 22:00", "3/13/2025 22:00", "13/3/2025 22:00"});
  EXPECT_EQ(mixed[0].time, std::nullopt);
  EXPECT_EQ(mixed[1].time, local(ten_pm + 2 * day));
  EXPECT_EQ(mixed[2].time, mixed[1].time);
}

TEST(Timings, ComeFromMoodlesWorksheet) {
  const std::vector<Timing> rows =
      timings_in(R"(Identifier,Status,Due date,Last modified (submission)
Participant 1,"Submitted for grading - Extension granted until: Friday, 14 March 2025, 10:00 PM","Sunday, 9 March 2025, 22:00","Tuesday, 11 March 2025, 22:00"
Participant 2,"Submitted for grading - 1 day 22 hours late - Extension granted until: 10 March 2025, 22:00","12 March 2025, 22:00",-
Participant 3,Draft (not submitted),,11/03/2025 22:00
Participant 4,Submitted for grading - Extension granted until: Friday,,-
Participant 5,No submission - Assignment is overdue by: 2 days,,-
)");
  EXPECT_EQ(rows[0].handed_in, local(ten_pm));
  EXPECT_EQ(rows[0].extension, local(ten_pm + 3 * day));
  EXPECT_EQ(rows[1].extension, local(ten_pm + day));
  EXPECT_THAT(rows[2].holdups, ElementsAre(holds(Cause::no_time), holds(Cause::draft)));
  EXPECT_THAT(rows[3].holdups, ElementsAre(holds(Cause::unread_deadline, "'Friday'")));
  for (const int row : {0, 1, 4}) EXPECT_THAT(rows[row].holdups, IsEmpty()) << row;
}

TEST(Timings, AreReadFromATranslatedWorksheet) {
  const std::vector<Timing> rows = timings_in(
      R"(ID;Name;Status;Fällig;Bewertung;Bestwertung;Änderbar;Geändert (Abgabe);Geändert (Bewertung)
Teilnehmer/in1;A;Zur Bewertung abgegeben - Abgabe möglich bis: Freitag, 14. März 2025, 22:00;;;100,00;Ja;Dienstag, 11. März 2025, 22:00;-
Teilnehmer/in2;B;Entwurf (nicht abgegeben);;;100,00;Ja;Dienstag, 11. März 2025, 22:00;-
Teilnehmer/in3;C;Zur Bewertung abgegeben;Montag, 17. März 2025, 22:00;;100,00;Ja;Dienstag, 11. März 2025, 22:00;-
Teilnehmer/in4;D;Keine Abgabe;;;100,00;Ja;-;Montag, 17. März 2025, 22:00
)");
  EXPECT_EQ(rows[0].handed_in, local(ten_pm));
  EXPECT_EQ(rows[0].extension, local(ten_pm + 3 * day));
  EXPECT_THAT(rows[0].holdups, IsEmpty());
  EXPECT_THAT(rows[1].holdups, ElementsAre(holds(Cause::draft, "Entwurf")));
  EXPECT_THAT(rows[2].holdups, ElementsAre(holds(Cause::unread_deadline, "Fällig")));
  EXPECT_EQ(rows[3].handed_in, std::nullopt);
  EXPECT_THAT(rows[3].holdups, IsEmpty());
}

TEST(Timings, KeepADraftWhereATranslatedWorksheetHasNoTimes) {
  const std::vector<Timing> rows = timings_in(
      "ID,Statut\nParticipant 1,Remis pour évaluation\nParticipant 2,Brouillon (non remis)\n");
  EXPECT_THAT(rows[0].holdups, IsEmpty());
  EXPECT_THAT(rows[1].holdups, ElementsAre(holds(Cause::draft, "Brouillon")));
}

TEST(Timings, AreNotFoundInAnOrdinaryRostersOtherColumns) {
  const Timing row = timings_in("id,status\nab12,Enrolled 2025-01-10 09:00\n")[0];
  EXPECT_EQ(row.extension, std::nullopt);
  EXPECT_THAT(row.holdups, IsEmpty());
}

TEST(Timings, InALanguageThatIsNotKnownAreHeld) {
  EXPECT_THAT(timings_in("Kimlik;Ad;Durum;Not;En yüksek;Son düzenleme\nKatılımcı 1;A;"
                         "Gönderildi - Ek süre: 14 Mart 2025, 22:00;;100;11 Mart 2025, 22:00\n")[0]
                  .holdups,
              testing::Contains(Field(&Holdup::cause, Cause::draft)));
  EXPECT_THAT(
      timings_in("Id;Imię;Stan;Ocena;Maks;Zmiana\nUczestnik 1;A;"
                 "Przesłane - Do: 14 marca 2025, 22:00;;100;11 marca 2025, 22:00\n")[0]
          .holdups,
      ElementsAre(holds(Cause::no_time), holds(Cause::unread_deadline), holds(Cause::draft)));
}

}  // namespace
}  // namespace grading
