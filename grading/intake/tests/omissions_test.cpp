// What is left out of a submission, and when that holds up its grade.
#include <fmt/core.h>

#include "grading/intake/archive.hpp"
#include "grading/intake/fingerprint.hpp"
#include "grading/intake/tests/class_fixture.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

class Omissions : public TakingIn {
 protected:
  void large_file(const std::string& name) {
    fs::resize_file(folder.write(name, ""), VideoRoom::most_bytes + 1);
  }

  // A zip whose last file claims to be larger than any that is unpacked.
  static std::string with_large_last_file(const std::vector<Packed>& files) {
    std::string zip = packed(files);
    zip[zip.rfind("PK\3\4") + 25] = zip[zip.rfind("PK\1\2") + 27] = 0x30;
    return zip;
  }
};

TEST_F(Omissions, AFolderSkipsTheSameCachesAsAnArchive) {
  std::vector<Packed> project{{"Assets/Library/a.cs", "1"},
                              {"ProjectSettings/v.txt", "2"},
                              {"Temp/x"},
                              {"tools/__pycache__/a.pyc"}};
  for (const Packed& file : project) folder.write("in/a/" + file.name, file.bytes);
  const std::string cached = folder.write("in/a/Library/metadata/first", "");
  for (int n = 0; n < 10'100; ++n) {
    project.push_back({fmt::format("Library/metadata/{}", n)});
    fs::create_hard_link(cached, folder / ("in/a/" + project.back().name));
  }
  folder.write("in/b.zip", packed(project));
  take("in");
  EXPECT_THAT(files("a"), ElementsAre("a/Assets/Library/a.cs=1", "a/ProjectSettings/v.txt=2"));
  EXPECT_EQ(fingerprint_of(of("a")), fingerprint_of(of("b")));
  EXPECT_THAT(all_holdups(), IsEmpty());
}

TEST_F(Omissions, AnArchiveNeedsNoExtensionButADocumentIsNone) {
  const std::string zip = packed({{"run.txt", "1"}});
  for (const char* name : {"in/a", "in/b/work", "in/c.docx", "in/d/game.jar"})
    folder.write(name, zip);
  take("in");
  EXPECT_THAT(files("a"), ElementsAre("run.txt=1"));
  EXPECT_THAT(files("b"), ElementsAre("b/work/run.txt=1"));
  EXPECT_THAT(files("c"), ElementsAre("c.docx=" + zip));
  EXPECT_THAT(files("d"), ElementsAre("d/game.jar=" + zip));
}

TEST_F(Omissions, TwoDifferentFilesOfOneNameAreHeldOnEveryRun) {
  const std::string twice = packed({{"p/x.c", "1"}, {"./p\\x.c", "2"}});
  download({{"A_1_assignsubmission_file/a.zip", twice},
            {"B_2_assignsubmission_file/x.c", "1"},
            {"B_2_assignsubmission_file/x.c", "2"},
            {"C_3_assignsubmission_file/x.c", "1"},
            {"C_3_assignsubmission_file_/x.c", "2"},
            {"D_4_assignsubmission_file/a.zip", packed({{"x.c", "1"}, {"x.c", "1"}})}});
  for (int run = 0; run < 2; ++run, take("download.zip")) {
    for (const char* id : {"1", "2", "3"}) {
      EXPECT_THAT(of(id).holdups, ElementsAre(holds(Cause::duplicate_file, "x.c"))) << id;
    }
    EXPECT_THAT(of("4").holdups, IsEmpty());
  }
}

TEST_F(Omissions, ALinkIsHeldOnlyIfABuildCouldMissIt) {
  const std::vector<Packed> stray{{"loop", "loop", symbolic_link},
                                  {"compile_commands.json", "/nowhere/c.json", symbolic_link},
                                  {"up", "..", symbolic_link},
                                  {"same.c", "x.c", symbolic_link}};
  const Packed needed{"hero.h", "../hero.h", symbolic_link};
  folder.write("in/hero.h", "");
  for (const std::string id : {"a", "b"}) {
    std::vector<Packed> all = stray;
    if (id == "b") all.push_back(needed);
    folder.write("in/" + id + "/x.c", "1");
    for (const Packed& link : all)
      fs::create_symlink(link.bytes, folder / ("in/" + id + '/' + link.name));
    all.push_back({"x.c", "1"});
    folder.write("in/" + id + "2.tar", packed(all, ".tar"));
  }
  for (int run = 0; run < 2; ++run) {
    take("in");
    for (const std::string id : {"a", "a2", "b", "b2"}) {
      EXPECT_THAT(files(id), ElementsAre(id + "/same.c=1", id + "/x.c=1"));
      const std::vector<Holdup> held{
          {Cause::file_left_out, "hero.h is a link to no file of the submission"}};
      EXPECT_EQ(of(id).holdups, id[0] == 'b' ? held : std::vector<Holdup>{}) << id;
    }
  }
}

TEST_F(Omissions, ALoopInAnUnzippedDownloadCostsNoOtherStudentAnything) {
  folder.write("in/A_1_assignsubmission_file/x.c", "a");
  for (const std::string name :
       {"A_1_assignsubmission_file_demo.zip", "B_2_assignsubmission_file"}) {
    fs::create_symlink(name, folder / ("in/" + name));
  }
  take("in");
  EXPECT_THAT(ids(), ElementsAre("1", "2"));
  EXPECT_THAT(files("1"), ElementsAre("x.c=a"));
  EXPECT_THAT(of("1").holdups, ElementsAre(holds(Cause::file_left_out, "demo.zip")));
  EXPECT_THROW(require_readable(of("2")), std::runtime_error);
}

TEST_F(Omissions, ALargeVideoIsLeftOutAndTheWorkIsGraded) {
  folder.write("in/a/run.txt", "1");
  large_file("in/a/demo.mp4");
  folder.write("in/b.zip", with_large_last_file({{"run.txt", "1"}, {"demo.MOV", "x"}}));
  folder.write("in/c.zip", packed({{"run.txt", "1"}}));
  large_file("in/c.mkv");
  take("in");
  for (const char* id : {"a", "b", "c"}) {
    EXPECT_THAT(files(id), ElementsAre(testing::EndsWith("run.txt=1"))) << id;
  }
  EXPECT_THAT(all_holdups(), IsEmpty());

  folder.write("download.zip",
               with_large_last_file({{"a_101_51_run.txt", "1"}, {"a_101_52_v.mp4", "x"}}));
  take("download.zip");
  EXPECT_THAT(files("101"), ElementsAre("run.txt=1"));
  EXPECT_THAT(all_holdups(), IsEmpty());
}

TEST_F(Omissions, ALargeVideoIsHeldIfTheGameOrTheGradeCouldRestOnIt) {
  folder.write("in/a/main.c", "");
  large_file("in/a/Assets/intro.mp4");
  large_file("in/b/demo.mp4");
  take("in");
  EXPECT_THAT(all_holdups(), ElementsAre(holds(Cause::file_left_out, "Assets/intro.mp4 is a video"),
                                         holds(Cause::file_left_out, "demo.mp4 is a video")));
  folder.write("download.zip", with_large_last_file({{"a_101_51_r.txt"}, {"b_102_52_v.mp4", "x"}}));
  take("download.zip");
  EXPECT_THAT(of("102").refusal, HasSubstr("v.mp4 is a video past the limit"));
}

TEST_F(Omissions, AVideoTakesNoneOfTheWorksRoom) {
  const std::string bytes(1000, 'x');
  Allowance allowance{.bytes = 1000};
  const std::string tar = folder.write("a.tar", packed({{"v.mp4", bytes}, {"x.c", bytes}}, ".tar"));
  EXPECT_THAT(unpack(tar, folder / "a", allowance), IsEmpty());
  EXPECT_EQ(folder.read("a/v.mp4") + folder.read("a/x.c"), bytes + bytes);
}

}  // namespace
}  // namespace grading
