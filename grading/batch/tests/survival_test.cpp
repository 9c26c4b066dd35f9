// Batches that are killed, starved of disk, or run beside people who are marking.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <set>
#include <thread>

#include "grading/batch/results_folder.hpp"
#include "grading/batch/tests/fixture.hpp"
#include "sim/core/rng.hpp"

namespace grading {
namespace {

constexpr int class_size = 8;
constexpr int threw = 3;

pid_t start_process(const std::function<void()>& work) {
  const pid_t child = fork();
  if (child != 0) return child;
  try {
    work();
  } catch (const std::exception&) {
    _exit(threw);
  }
  _exit(0);
}

// The exit status, or minus the signal.
int ending_of(pid_t child) {
  int status = 0;
  if (waitpid(child, &status, 0) != child) throw std::runtime_error("no such process");
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

std::string student(int number) {
  return fmt::format("s{}", number);
}

// Grades one class in out/ with interruptions, and in calm/ without.
class Survival : public Grading {
 protected:
  void grade_into(const std::string& name) {
    grade_class(rubric, {folder / "in", folder / name, 2}, *this);
  }

  // Each round changes the tolerance and some of the submissions, and one student is away.
  void change_class(int round) {
    const std::array texts{"", "speed=slow", "boots=fail", "move=unseen"};
    for (int i = 0; i < class_size; ++i) {
      hand_in({student(i) + ".elf"}, texts[(i + round * (i % 2)) % texts.size()]);
    }
    fs::remove(folder / ("in/" + student(1 + round % (class_size - 1)) + ".elf"));
    rubric = toy::rubric(fmt::format(
        "win.points = 1\nlooks.points = 2\nspeed = {{points = 4, parameters.most_ms = {}}}",
        round % 2 == 0 ? 100 : 300));
  }

  void mark_in_both(int round) {
    Gradebook calm = Gradebook::open(folder / "calm");
    calm.set_mark("s0", "looks", {.points = round % 200, .note = "round " + std::to_string(round)});
    Gradebook::open(folder / "out").add_decisions_of(calm);
  }

  // Those whose results stand under the present rubric.
  std::set<std::string> finished_ids() {
    std::set<std::string> ids;
    for (const auto& result : Gradebook(folder / "out", "toy", "").results().submissions) {
      if (!result.outdated && result.rubric == rubric.fingerprint) ids.insert(result.id);
    }
    return ids;
  }

  void expect_resumption_to_match() {
    const std::set<std::string> finished = finished_ids();
    grade_into("out");
    EXPECT_EQ(tally.unchanged, finished.size());
    EXPECT_EQ(files_in("out"), files_in("calm"));
    EXPECT_EQ(Gradebook::open(folder / "out").results().submissions,
              Gradebook::open(folder / "calm").results().submissions);
  }
};

TEST_F(Survival, FiftyKillsAtRandomMomentsLoseNothing) {
  sim::Rng rng(9);
  int kills = 0;
  for (int round = 0; kills < 50; ++round) {
    ASSERT_LT(round, 200) << "the batches end before they can be killed";
    change_class(round);
    if (round > 0) mark_in_both(round);
    const auto start = std::chrono::steady_clock::now();
    grade_into("calm");
    const auto whole_batch = std::chrono::steady_clock::now() - start;

    std::set<std::string> finished;
    for (int tries = 0; tries < 8; ++tries) {
      const pid_t child = start_process([&] { grade_into("out"); });
      ASSERT_GT(child, 0);
      std::this_thread::sleep_for(whole_batch * rng.below(500) / 1000);
      kill(child, SIGKILL);
      const int ending = ending_of(child);
      if (ending == 0) break;
      ASSERT_EQ(ending, -SIGKILL);
      ++kills;
      const std::set<std::string> now = finished_ids();
      ASSERT_TRUE(std::ranges::includes(now, finished));
      finished = now;
    }
    expect_resumption_to_match();
  }
}

// A limit on the size of files makes writes fail as a full disk does, at a later one each time.
TEST_F(Survival, WritesThatFailLoseNothing) {
  change_class(0);
  grade_into("calm");
  grade_into("out");
  mark_in_both(1);
  change_class(1);
  grade_into("calm");
  int failures = 0;
  for (rlim_t bytes = 0;; bytes += 20'000, ++failures) {
    const int ending = ending_of(start_process([&] {
      std::signal(SIGXFSZ, SIG_IGN);
      const rlimit limit{bytes, bytes};
      setrlimit(RLIMIT_FSIZE, &limit);
      grade_into("out");
    }));
    if (ending == 0) break;
    ASSERT_EQ(ending, threw);
    ASSERT_LT(failures, 100);
  }
  EXPECT_GT(failures, 3);
  expect_resumption_to_match();
}

class Interrupted : public Grading {
 protected:
  void graded(const SubmissionResult& /*result*/) override {
    if (stops) throw sim::InputError("stopped");
  }

  bool stops = false;
};

TEST_F(Interrupted, ARegradeHoldsUpWhatItDidNotReachAndReportsItAllLater) {
  rubric = toy::rubric("boots.points = 1");
  hand_in({"a.elf", "b.elf"});
  grade();
  hand_in({"a.elf", "b.elf", "c.elf"}, "boots=fail");
  stops = true;
  EXPECT_THAT([&] { grade(); }, refused("stopped"));
  EXPECT_THAT(holdups_of(Gradebook::open(folder / "out").results()),
              ElementsAre("b: it must be graded again", "c: it has not been graded"));
  stops = false;
  grade();
  EXPECT_THAT(ids_of(tally.changes), ElementsAre("a", "b"));
}

TEST_F(Interrupted, AReplayOfASubmissionThatWasTakenBackIsNotKept) {
  hand_in({"a.elf", "b.elf"});
  grade();
  const auto before = files_in("out");
  hand_in({"a.elf", "b.elf"}, "boots=unseen");
  stops = true;
  EXPECT_THAT([&] { grade(); }, refused("stopped"));
  folder.write("out/replays/b/boots.replay", folder.read("out/replays/a/boots.replay"));
  hand_in({"a.elf", "b.elf"});
  stops = false;
  grade();
  EXPECT_EQ(files_in("out"), before);
}

TEST_F(Survival, TwoPeopleMarkDuringARegrade) {
  for (int i = 0; i < class_size; ++i) hand_in({student(i) + ".elf"});
  grade();
  const auto marker = [&](const std::string& name, const std::string& check) {
    return start_process([&] {
      Gradebook gradebook = Gradebook::open(folder / "out");
      for (int i = 0; i < class_size; ++i) {
        gradebook.set_mark(student(i), check, {.passes = name == "kim", .by = name});
        gradebook.write_reports();
      }
    });
  };
  const std::array people{marker("kim", "looks"), marker("lee", "win")};
  grade_class(rubric, {.submissions = folder / "in", .output = folder / "out", .afresh = true},
              *this);
  for (const pid_t person : people) EXPECT_EQ(ending_of(person), 0);
  const std::string csv = folder.read("out/grades.csv");
  for (int i = 0; i < class_size; ++i) EXPECT_THAT(csv, HasSubstr(student(i) + ",11,0,15,"));
}

TEST_F(Survival, ASecondBatchInOneFolderIsRefused) {
  hand_in({"a.elf"});
  ResultsFolder first(folder / "out", "toy", "");
  first.claim();
  EXPECT_THAT([&] { grade(); }, refused("another grade or merge is writing here"));
}

}  // namespace
}  // namespace grading
