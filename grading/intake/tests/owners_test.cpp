// Whose files are whose, and which of their attempts counts.
#include <fmt/core.h>

#include "grading/intake/tests/class_fixture.hpp"

namespace grading {
namespace {

class Owners : public TakingIn {
 protected:
  // Of one student who made these attempts on Blackboard.
  std::vector<Holdup> holdups_after(const std::vector<std::vector<Packed>>& attempts) {
    std::vector<Packed> entries;
    for (std::size_t day = 1; day <= attempts.size(); ++day) {
      for (const Packed& file : attempts[day - 1]) {
        entries.push_back(
            {fmt::format("Lab_ann_attempt_2025-03-0{}-10-00-00_{}", day, file.name), file.bytes});
      }
    }
    download(entries);
    return all_holdups();
  }
};

TEST_F(Owners, ALastAttemptThatLacksEarlierWorkIsHeld) {
  EXPECT_THAT(
      holdups_after({{{"run.txt"}}, {{"report.pdf"}}}),
      ElementsAre(Holdup{Cause::earlier_attempt, "attempt 2 lacks run.txt, which attempt 1 had"}));
  const Packed game{"game.zip", packed({{"g/main.c"}, {"g/hero.c"}, {"g/hero.h"}})};
  const std::vector<std::vector<std::vector<Packed>>> lacking{
      {{{"run.txt"}}, {{"readme.txt"}}},
      {{{"run.txt"}}, {{"a.pdf"}}, {{"b.pdf"}}},
      {{{"main.c"}, {"hero.c"}}, {{"main_fixed.c"}}},
      {{game}, {{"hero.c"}}},
      {{game}, {{"report.zip", packed({{"report.pdf"}})}}},
      {{game}, {{"game.zip", packed({{"g/main.c"}, {"g/hero.h"}})}}}};
  for (const auto& attempts : lacking) {
    EXPECT_THAT(holdups_after(attempts), ElementsAre(holds(Cause::earlier_attempt)))
        << attempts.back()[0].name;
  }
}

TEST_F(Owners, AnAttemptThatOnlyRenamesRepacksOrTidiesIsNot) {
  const Packed game{"game.zip", packed({{"g/main.c"}, {"g/main.o"}, {"g/build/log.txt"}})};
  const std::vector<std::vector<std::vector<Packed>>> whole{
      {{{"run.txt"}}, {{"final.lurd"}, {"report.pdf"}}},
      {{game}, {{"v2.tar", packed({{"v2/src/main.c"}}, ".tar")}}},
      {{game}, {{"game.c"}}},
      {{{"main.c"}}, {game}},
      {{{"game.zip", "PK\3\4"}}, {{"run.txt"}}}};
  for (const auto& attempts : whole) {
    // That one holds nothing up unless the work fails to build.
    EXPECT_THAT(holdups_after(attempts), testing::Each(holds(Cause::replaced_file)))
        << attempts.back()[0].name;
  }
}

TEST_F(Owners, AnAttemptThatIsNotInTheDownloadIsHeld) {
  download({{"a@x.edu_1_r.txt", "1"},
            {"a@x.edu_3_r.txt", "3"},
            {"b@x.edu_1_r.txt", "1"},
            {"c@x.edu_2_r.txt", "2"},
            {"c@x.edu_3_r.txt", "3"}},
           {.attempt = 2});
  EXPECT_THAT(all_holdups(), ElementsAre(holds(Cause::other_attempt, "attempt 3 was graded")));
  EXPECT_THAT(files("c@x.edu"), ElementsAre("r.txt=2"));
  download({{"a_101_51_r.txt"}}, {.attempt = 1});
  EXPECT_THAT(intake.holdups, ElementsAre(holds(Cause::other_attempt, "canvas")));
}

TEST_F(Owners, AutolabPutsTheEmailBeforeTheLastTwoWords) {
  download({{"1_p4_a@x.edu_final_run.txt", "old"},
            {"2_p4_a@x.edu_final_run.txt", "new"},
            {"1_p4_b_c@x.edu_final_run.txt", "b"}});
  EXPECT_THAT(ids(), ElementsAre("a@x.edu", "b_c@x.edu"));
  EXPECT_THAT(files("a@x.edu"), ElementsAre("p4_final_run.txt=new"));
  download({{"1_p4_b_c@x.edu_2_run.txt", "b"}},
           {.roster = folder.write("r.csv", "email\nb_c@x.edu")});
  EXPECT_THAT(files("b_c@x.edu"), ElementsAre("p4_2_run.txt=b"));
}

TEST_F(Owners, ABlackboardGroupsNameMayHaveUnderscores) {
  const auto entry = [](const std::string& group, const std::string& end) {
    return "Lab_4_" + group + "_attempt_2025-03-09-01-30-00" + end;
  };
  download({{entry("Team_1", "_r.txt")}, {entry("Team_12", "_r.txt")}});
  EXPECT_THAT(ids(), ElementsAre("Team_1", "Team_12"));
  for (const char* receipt :
       {"Name: Team_Red\r\n", "Name: Student A (s_a)\r\nAssignment: Lab_4\r\n"}) {
    download({{entry("Team_Red", "_r.txt")},
              {entry("Team_Red", ".txt"), receipt},
              {entry("Team_Blue", "_r.txt")}});
    EXPECT_THAT(ids(), ElementsAre("Team_Blue", "Team_Red"));
  }
  download({{entry("Team_Red", "_r.txt")}, {entry("Team_Blue", "_r.txt")}},
           {.roster = folder.write("r.csv", "id,team\na,Team_Red\nb,Team_Blue\n")});
  EXPECT_THAT(ids(), ElementsAre("Team_Blue", "Team_Red"));
}

TEST_F(Owners, AStudentInTwoOfGradescopesSubmissionsHoldsBoth) {
  download({{"submission_1/r.txt", "pair"},
            {"submission_2/r.txt", "alone"},
            {"submission_3/r.txt", "other"},
            {"submission_metadata.yml", R"(
submission_1: {":submitters": [{":sid": a}, {":sid": b}], ":created_at": "2025-03-01 10:00Z"}
submission_2: {":submitters": [{":sid": a}], ":created_at": "2025-03-02 10:00Z"}
submission_3: {":submitters": [{":sid": c}, {":sid": d}]})"}});
  ASSERT_THAT(ids(), ElementsAre("a", "a~", "c"));
  EXPECT_THAT(files("a~"), ElementsAre("r.txt=pair"));
  EXPECT_THAT(of("a~").origin.members, ElementsAre(Member{"a"}, Member{"b"}));
  EXPECT_THAT(all_holdups(), ElementsAre(holds(Cause::unclear_owner, "names a"),
                                         holds(Cause::unclear_owner, "names a")));
}

TEST_F(Owners, WorkThatGradescopeListsAndTheDownloadLacksIsHeld) {
  download({{"submission_1/r.txt"},
            {"submission_metadata.yml",
             "submission_1: {submitters: [{sid: a}]}\nsubmission_2: {submitters: [{sid: b}]}"}});
  ASSERT_THAT(ids(), ElementsAre("a", "b"));
  EXPECT_THAT(all_holdups(), ElementsAre(holds(Cause::file_left_out, "'submission_2' is in")));
}

TEST_F(Owners, FilesTakenTogetherOrApartOnAGuessAreHeld) {
  for (const char* name : {"a.elf", "a.elf.bin", "a.mp4", "b.cpp", "b.h", "c/x.c", "c.pdf", "d.elf",
                           "d.lee", "e.elf", "e.ELF", "f/x.c", "jo.ng", "jo.wu"}) {
    folder.write(std::string("in/") + name, "");
  }
  folder.write("in/f.zip", packed({{"x.c"}}));
  take("in");
  ASSERT_THAT(ids(), ElementsAre("a", "b", "c", "d", "e", "f", "jo.ng", "jo.wu"));
  const auto guess = [](const char* text) { return holds(Cause::unclear_owner, text); };
  EXPECT_THAT(all_holdups(), ElementsAre(guess("d.elf, d.lee were taken for one"),
                                         guess("e.ELF, e.elf"), guess("f, f.zip"),
                                         guess("for different students'"), guess("jo.ng, jo.wu")));
}

TEST_F(Owners, AFolderThatIsPassedOverIsHeldIfItCouldBeAStudents) {
  folder.write("in/a.txt", "");
  const std::vector<std::string> rubric{folder.write("in/course/goals.toml", "")};
  EXPECT_THAT(take_in_class(folder / "in", folder / "out", {}, rubric).holdups, IsEmpty());
  folder.write("in/course/run.txt", "");
  EXPECT_THAT(take_in_class(folder / "in", folder / "out", {}, rubric).holdups,
              ElementsAre(holds(Cause::unclaimed_file, "course was passed over")));
}

TEST_F(Owners, AnArchiveOfOneProjectIsNotAClassOfItsFiles) {
  download({{"ann/Makefile"}, {"ann/main.c"}});
  EXPECT_THAT(ids(), ElementsAre("ann"));
}

}  // namespace
}  // namespace grading
