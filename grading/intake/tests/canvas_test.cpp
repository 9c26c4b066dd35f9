#include <fmt/core.h>

#include "grading/intake/fingerprint.hpp"
#include "grading/intake/tests/class_fixture.hpp"

namespace grading {
namespace {

class CanvasNames : public TakingIn {
 protected:
  // The names under which a student's uploads are graded.
  std::vector<std::string> graded_as(std::vector<Packed> uploads) {
    int attachment = 9000;
    for (Packed& file : uploads) file.name = fmt::format("a_101_{}_{}", ++attachment, file.name);
    download(uploads, {.lms = "canvas"});
    std::vector<std::string> names;
    for (const HandedInFile& file : files_of(of("101"))) {
      names.push_back(file.name.substr(file.name.find('/') + 1));
    }
    return names;
  }

  void put(const std::vector<std::string>& names) {
    std::filesystem::remove_all(folder / "in");
    for (const std::string& name : names) folder.write("in/" + name, name);
  }

  std::vector<std::string> ids_from(const std::vector<std::string>& names,
                                    const std::string& roster = "") {
    put(names);
    take("in", {.roster = roster.empty() ? "" : folder.write("roster.csv", roster)});
    return ids();
  }
};

TEST_F(CanvasNames, WhatCanvasAddsToAResubmittedFileIsTakenOff) {
  EXPECT_THAT(graded_as({{"main-2.cpp", "#include \"hero.hpp\"\nint n = hero-1;"},
                         {"hero-1.hpp", ""},
                         {"new.cpp", ""},
                         {"Makefile-1", ""},
                         {"Main-7.xaml.cs", ""},
                         {"App.xaml-3.cs", ""},
                         {"map-0b5c1d2e-77aa-4c1f-9e3d-5a6b7c8d9e0f.dat", ""},
                         {"engine-1.2.dat", ""},
                         {"lab-2021001.pdf", ""}}),
              ElementsAre("App.xaml.cs", "Main.xaml.cs", "Makefile", "engine-1.2.dat", "hero.hpp",
                          "lab-2021001.pdf", "main.cpp", "map.dat", "new.cpp"));
  EXPECT_THAT(graded_as({{"run-1.txt.gz", packed({{"x/run.txt", ""}}, ".tar.gz")}, {"a.pdf", ""}}),
              ElementsAre("a.pdf", "run.txt.gz/x/run.txt"));
  EXPECT_THAT(all_holdups(), IsEmpty());
}

TEST_F(CanvasNames, AStudentsOwnNumbersStay) {
  EXPECT_THAT(graded_as({{"level-1.txt", "1"}, {"level-2.txt", "2"}}),
              ElementsAre("level-1.txt", "level-2.txt"));
  EXPECT_THAT(graded_as({{"level-1-2.txt", "1"}, {"level-2.txt", "2"}}),
              ElementsAre("level-1.txt", "level-2.txt"));
  EXPECT_THAT(graded_as({{"world-1-1.txt", "1"}, {"world-1-2.txt", "2"}}),
              ElementsAre("world-1-1.txt", "world-1-2.txt"));
  for (const char* header : {"part-1.h", "part-1-1.h"}) {
    EXPECT_THAT(graded_as({{"main.c", "#include \"part-1.h\""}, {header, ""}}),
                ElementsAre("main.c", "part-1.h"));
  }
  EXPECT_THAT(graded_as({{"Makefile", "game: part-1.o"}, {"part-1.c", ""}}),
              ElementsAre("Makefile", "part-1.c"));
  EXPECT_THAT(graded_as({{"main.c", "load(\"map-%d.txt\");"}, {"map-1.txt", "1"}, {"map.txt", ""}}),
              ElementsAre("main.c", "map-1.txt", "map.txt"));
  EXPECT_THAT(all_holdups(), IsEmpty());
}

TEST_F(CanvasNames, TwoUploadsOfOneNameAreHeldIfTheyDiffer) {
  EXPECT_THAT(graded_as({{"main.c", "1"}, {"main-1.c", "1"}}), ElementsAre("main.c"));
  EXPECT_THAT(all_holdups(), IsEmpty());
  graded_as({{"main.c", "1"}, {"main-1.c", "2"}});
  EXPECT_THAT(all_holdups(), ElementsAre(holds(Cause::duplicate_file, "main.c")));
}

TEST_F(CanvasNames, TheSameWorkHandedInAgainKeepsItsFingerprint) {
  graded_as({{"main.c", "#include \"hero.h\""}, {"hero.h", ""}, {"lab-3.pdf", ""}});
  const std::string first = fingerprint_of(of("101"));
  graded_as({{"hero-2.h", ""}, {"lab-3-1.pdf", ""}, {"main-1.c", "#include \"hero.h\""}});
  EXPECT_EQ(fingerprint_of(of("101")), first);
}

TEST_F(CanvasNames, AGroupsNameMayEndInANumber) {
  const std::vector<std::string> teams{"team_1_4101_90001_run.txt", "team_2_4102_90002_run.txt"};
  for (const char* roster : {"", "id\n4101\n4102\n"}) {
    EXPECT_THAT(ids_from(teams, roster), ElementsAre("4101", "4102"));
    EXPECT_THAT(files("4101"), ElementsAre("run.txt=" + teams[0]));
  }
  ids_from(teams);
  EXPECT_EQ(of("4101").origin.name, "team_1");
  EXPECT_THAT(ids_from({"team_1_7_8_r.txt", "team_2_9_10_r.txt"}, "id\n7\n9\n"),
              ElementsAre("7", "9"));
  EXPECT_THAT(ids_from({"cs_2025_4101_90001_r.txt", "red_4102_90002_r.txt", "t_3_4103_text.html",
                        "t_4_LATE_4104_90004_r.txt"}),
              ElementsAre("4101", "4102", "4103", "4104"));
}

TEST_F(CanvasNames, AFilesNameMayStartWithANumber) {
  EXPECT_THAT(ids_from({"a_101_51_2021001_run.txt", "b_102_61_run.txt"}),
              ElementsAre("101", "102"));
  EXPECT_THAT(ids_from({"a_4101_90001_2021001_r.txt", "b_4102_90002_2021002_r.txt"}),
              ElementsAre("4101", "4102"));
}

TEST_F(CanvasNames, APlainFolderIsNotTakenForADownload) {
  const std::vector<std::vector<std::string>> classes{
      {"lab_1_2021001_a.txt", "lab_1_2021002_b.txt", "lab_2_2021003_c.txt", "lab_2_2021004_d.txt"},
      {"hw_1_2021001_a.txt", "hw_2_2021002_b.txt"},
      {"cs_101_2021001_a.txt", "cs_101_2021002_b.txt", "cs_102_2021003_c.txt"},
      {"a_2025_1_run.txt", "b_2025_2_run.txt"},
      {"a.txt", "b.txt", "c_2025_3_final.txt"}};
  for (const std::vector<std::string>& names : classes) {
    EXPECT_EQ(ids_from(names).size(), names.size()) << names[0];
    EXPECT_EQ(intake.submissions[0].origin.lms, "") << names[0];
  }
}

TEST_F(CanvasNames, WhereTheyCouldBeEitherTheRosterOrTheTaDecides) {
  const std::vector<std::string> names{"cs_101_2021001_a.txt", "cs_101_2021002_b.txt"};
  put({"mon_1_2021001_a.txt", "mon_1_2021002_b.txt", "tue_2_2021003_c.txt", "tue_2_2021004_d.txt"});
  EXPECT_THAT(error_of("in"), HasSubstr("--from canvas or --from plain"));
  put(names);
  EXPECT_THAT(error_of("in"), HasSubstr("--from canvas or --from plain"));
  EXPECT_THAT(ids_from(names, "id\n101\n"), ElementsAre("101"));
  EXPECT_EQ(ids_from(names, "id\ncs_101_2021001_a\ncs_101_2021002_b\n").size(), 2);
  EXPECT_THAT(ids_from({"a_101_51_main.cpp", "a_101_52_hero.hpp"}), ElementsAre("101"));
}

TEST_F(CanvasNames, TwoNamesWithOneNumberAreHeld) {
  put({"a_2025_1_x.txt", "b_2025_2_y.txt"});
  take("in", {.lms = "canvas"});
  EXPECT_THAT(all_holdups(), ElementsAre(holds(Cause::unclear_owner, "'a' and of 'b'")));
}

}  // namespace
}  // namespace grading
