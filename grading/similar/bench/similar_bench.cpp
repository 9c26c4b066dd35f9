// 3,000 students, each with 50 KB of their own in ten files, beside a course's library of 250 KB.
#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <chrono>
#include <filesystem>

#include "grading/similar/similar.hpp"
#include "grading/similar/tests/disguise.hpp"
#include "io/tests/temporary_folder.hpp"

namespace grading::similar {
namespace {

constexpr int students = 3000;
constexpr int copies = 30;
constexpr double most_seconds = 30;
constexpr double most_memory_mb = 1000;

std::string random_expression(sim::Rng& rng, int depth) {
  constexpr std::array signs{"+", "-", "*", "/", "%", "<", "==", "&&", "||"};
  std::string name = fmt::format("name{}", rng.below(8));
  switch (rng.below(depth == 0 ? 3 : 7)) {
    case 0:
      return std::to_string(rng.below(100));
    case 1:
      return name;
    case 2:
      return fmt::format("{}->part{}", name, rng.below(4));
    case 3:
      return fmt::format("{}[{}]", name, random_expression(rng, depth - 1));
    case 4:
      return fmt::format("call({})", random_expression(rng, depth - 1));
    default:
      const std::string left = random_expression(rng, depth - 1);
      const char* sign = signs[rng.below(signs.size())];
      return fmt::format("{} {} {}", left, sign, random_expression(rng, depth - 1));
  }
}

std::string random_source(std::uint64_t seed, std::size_t bytes) {
  constexpr std::array starts{"name1 = (", "if (", "return (", "int name2 = (", "name3.set("};
  sim::Rng rng(seed);
  std::string text;
  while (text.size() < bytes) {
    text += "int step(int name0) {\n";
    for (int left = rng.between(3, 15); left > 0; --left) {
      text += starts[rng.below(starts.size())];
      text += random_expression(rng, 3) + ");\n";
    }
    text += "}\n";
  }
  return text;
}

// The last few are disguised copies of the first few.
std::vector<Submission> write_class(const io::TemporaryFolder& folder) {
  const std::string library = folder.write("library.c", random_source(~0U, 250'000));
  std::vector<Submission> submissions;
  for (int student = 0; student < students; ++student) {
    const std::string id = std::to_string(student);
    const int author = student % (students - copies);
    for (int file = 0; file < 10; ++file) {
      std::string text = random_source(author * 10 + file, 5000);
      if (author != student) text = Disguiser(Disguise::edited, student).of(text);
      folder.write(fmt::format("{}/{}.cpp", id, file), text);
    }
    std::filesystem::create_hard_link(library, folder / (id + "/library.c"));
    submissions.push_back({.id = id, .paths = {folder / id}});
  }
  return submissions;
}

void similar_of_3000(benchmark::State& state) {
  const io::TemporaryFolder folder;
  const std::vector<Submission> submissions = write_class(folder);
  const auto start = std::chrono::steady_clock::now();
  std::vector<Pair> pairs;
  while (state.KeepRunning()) pairs = Comparison(submissions, {}, 2).pairs();
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const double memory_mb = static_cast<double>(usage.ru_maxrss) / 1024;
  state.counters["memory_mb"] = memory_mb;
  state.counters["last_copy_percent"] = pairs.at(copies - 1).percent;
  state.counters["first_honest_percent"] = pairs.at(copies).percent;
  const auto is_copy = [](const Pair& pair) {
    return std::stoi(pair.b) - std::stoi(pair.a) == students - copies;
  };
  if (!std::all_of(pairs.begin(), pairs.begin() + copies, is_copy))
    state.SkipWithError("a copy was missed");
  if (taken.count() > most_seconds) state.SkipWithError("over 30 s");
  if (memory_mb > most_memory_mb) state.SkipWithError("over 1 GB");
}
BENCHMARK(similar_of_3000)->Unit(benchmark::kSecond)->Iterations(1)->MeasureProcessCPUTime();

}  // namespace
}  // namespace grading::similar
