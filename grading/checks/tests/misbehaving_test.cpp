// Programs that do everything but play, graded as one class.

#include <gmock/gmock.h>

#include <filesystem>

#include "grading/assignments/assignments.hpp"
#include "grading/batch/batch.hpp"
#include "io/tests/temporary_folder.hpp"

namespace grading {
namespace {

struct Misdeed {
  std::string id;
  std::string code;
  Verdict verdict = Verdict::fail;
  std::string fault;
  bool greets = true;
};

std::string source_of(const Misdeed& misdeed) {
  return std::string("#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n") +
         "#include <unistd.h>\nint main(void) {\n" +
         (misdeed.greets ? R"(puts("{\"playgrade\":1}"); fflush(stdout); getchar();)" : "") +
         misdeed.code + "\nfflush(stdout); while (getchar() != EOF) {} return 0; }\n";
}

struct Deaf final : Listener {
  void started(std::size_t /*total*/) override {}
  void graded(const SubmissionResult& /*result*/) override {}
};

TEST(MisbehavingPrograms, GetANamedVerdictAndNoPointAndTheBatchGoesOn) {
  using enum Verdict;
  const io::TemporaryFolder folder;
  const std::string neighbour = folder / "class/loops/main.c";
  const std::string outside = folder / "written";
  const std::vector<Misdeed> misdeeds{
      {"loops", "for (volatile int i = 0;;) i = 1;", fail, "cpu-limit"},
      {"sleeps", "sleep(1000);", fail, "idle"},
      {"never-answers", "", fail, "idle"},
      {"floods", R"(for (;;) puts("debug debug debug debug debug debug");)", fail, "output-limit"},
      {"floods-one-line", R"(for (;;) fputs("debug debug debug ", stdout);)", fail, "output-limit"},
      {"floods-stderr", R"(for (;;) fprintf(stderr, "%9000d\n", 0);)", fail, "output-limit"},
      {"eats-memory", "for (;;) { char* volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }",
       fail, "memory-limit"},
      {"forks", "for (int i = 0; i < 40 && fork() != 0; ++i) {} pause();", fail, "process-limit"},
      {"fills-the-disk",
       R"(FILE* f = fopen("f", "w"); for (int i = 0; i < 999; ++i) fprintf(f, "%9000d", 0);)", fail,
       "disk-limit"},
      {"reaches-out",
       "if (fopen(\"" + neighbour + "\", \"r\")) abort(); fopen(\"" + outside +
           "\", \"w\"); return 0;",
       fail, "exited"},
      {"crashes", "*(volatile int*)0 = 1;", fail, "crashed"},
      {"leaves", "return 0;", fail, "exited"},
      {"broken-json", R"(puts("{\"playgrade\":1,\"tick\":0,");)", review, "protocol"},
      {"broken-bytes", R"(puts("\xff\xfe\n{\"playgrade\":1,\xc3\x28}");)", review, "protocol"},
      {"console-game", R"(puts("1. Play");)", review, "idle", false},
      {"silent-crash", "abort();", review, "crashed", false},
  };
  for (const Misdeed& misdeed : misdeeds) {
    folder.write("class/" + misdeed.id + "/main.c", source_of(misdeed));
  }
  const Rubric rubric = load_rubric(folder.write("rubric.toml", R"(
      assignment = "pairs"
      checks = { starts = { points = 1 }, grid = { points = 2 }, win = { points = 4 } }
      [limits]
      cpu_seconds = 0.5
      idle_seconds = 0.3
      memory_mib = 32
      output_mib = 1
      processes = 16
      disk_mib = 2)"));
  Deaf listener;
  const Results results = grade_class(
      rubric, {.submissions = folder / "class", .output = folder / "results", .jobs = 2}, listener);

  EXPECT_FALSE(std::filesystem::exists(outside));
  for (const Misdeed& misdeed : misdeeds) {
    SCOPED_TRACE(misdeed.id);
    const SubmissionResult& result = *results.find(misdeed.id);
    const CheckResult& starts = *result.find("starts");
    EXPECT_EQ(to_text(starts.verdict), to_text(misdeed.verdict)) << starts.message;
    EXPECT_EQ(starts.measured.text("fault"), misdeed.fault) << starts.message;
    EXPECT_EQ(result.find("win")->verdict, misdeed.verdict == fail ? skipped : review);
    EXPECT_EQ(result.score.regular.earned, 0);
    EXPECT_EQ(result.score.regular.pending, misdeed.verdict == fail ? 0 : 700);
  }
}

}  // namespace
}  // namespace grading
