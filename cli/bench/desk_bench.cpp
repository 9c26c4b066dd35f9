// How long a marker waits in a class of 3,000, by the browser's clock: it needs two idle cores.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>

#include "cli/tests/desk/driver/driver.hpp"

namespace {

constexpr int class_size = 3000;
constexpr double most_ms_to_open = 1000;
constexpr double most_ms_to_next = 100;

// Notes when each key comes, and when the next student's source has been drawn after it.
constexpr const char* watch = R"(window.waits = [];
  addEventListener('keydown', ({timeStamp}) => {
    const before = document.querySelector('.line').textContent;
    const look = () => {
      const now = document.querySelector('.line')?.textContent ?? before;
      now === before ? requestAnimationFrame(look) : setTimeout(() => waits.push(performance.now() - timeStamp));
    };
    look();
  }, true); '')";

// With as many checks as the RPG has, nearly all of them waiting, and 300 lines of source each.
void grade_large_class(const cli::Playgrade& playgrade) {
  std::string parts;
  for (int i = 1; i <= 28; ++i)
    parts += fmt::format("part-{0} = {{ manual = 'Part {0} works.', points = 1 }}\n", i);
  cli::write_puzzle_rubric(playgrade.folder, parts);
  std::string source;
  for (int line = 0; line < 300; ++line)
    source += fmt::format("int step{0}(int x) {{ return x + {0}; }}\n", line);
  for (int i = 0; i < class_size; ++i) {
    const std::string own = playgrade.folder / fmt::format("in/s{:04}", i);
    std::filesystem::create_directories(own);
    std::ofstream(own + "/run.txt") << "rRR";
    std::ofstream(own + "/main.c") << "// " << i << '\n' << source;
  }
  // With no viewer beside it, it spends no time on the report's pictures.
  const cli::Outcome graded = playgrade.shell(
      "cp \"$(command -v playgrade)\" . && PATH=/nowhere ./playgrade grade r.toml in");
  if (graded.status != 0) throw std::runtime_error(graded.err);
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

void desk_of_3000(benchmark::State& state) {
  const cli::Playgrade playgrade;
  grade_large_class(playgrade);
  const auto start = std::chrono::steady_clock::now();
  const cli::ServedDesk desk(playgrade);
  state.counters["command_to_address_ms"] =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  cli::DeskPage page(desk.address);
  std::vector<double> openings;
  std::vector<double> nexts;
  while (state.KeepRunning()) {
    for (int i = 0; i < 5; ++i) {
      page.visit(desk.address + fmt::format("#check=style&student=s{:04}", 500 * i + 1));
      page.wait_until("document.querySelector('.code')");
      openings.push_back(std::stod(page.evaluate("String(performance.now())")));
    }
    page.evaluate(watch);
    for (int i = 0; i < 40; ++i) {
      page.type("p");
      page.wait_until(fmt::format("waits.length > {}", i));
      nexts.push_back(std::stod(page.evaluate("String(waits.at(-1))")));
      page.evaluate("new Promise(go => setTimeout(go, 200, ''))");  // A very quick marker.
    }
  }
  state.counters["open_ms"] = median(openings);
  state.counters["worst_open_ms"] = std::ranges::max(openings);
  state.counters["mark_to_next_ms"] = median(nexts);
  state.counters["worst_mark_to_next_ms"] = std::ranges::max(nexts);
  if (median(openings) > most_ms_to_open || median(nexts) > most_ms_to_next) {
    state.SkipWithError(fmt::format("the page took {:.0f} ms to open, and the next item {:.0f} ms",
                                    median(openings), median(nexts))
                            .c_str());
  }
}
BENCHMARK(desk_of_3000)->Unit(benchmark::kSecond)->Iterations(1);

}  // namespace
