// The same work here and in QEMU, both counting every instruction. No loop is skipped.
#include <benchmark/benchmark.h>

#include <cstdio>
#include <cstdlib>

#include "sim/core/bench/usage.hpp"
#include "sim/nano/tests/programs.hpp"

namespace sim::nano {
namespace {

struct Run {
  std::string printed;
  double seconds = 0;
  std::int64_t instructions = 0;
};

Run run_here(const std::string& program, FastPaths fast_paths) {
  const double before = cpu_seconds(usage_of(RUSAGE_SELF));
  Game game = boot(program_file(program + ".elf"), fast_paths);
  while (!game.observe().text.ends_with('\n') && game.progress().status == Status::playing) {
    game.advance({}, 1);
  }
  const Observation seen = game.observe();
  return {seen.text, cpu_seconds(usage_of(RUSAGE_SELF)) - before,
          seen.fields.number("instructions")};
}

Run run_in_qemu(const std::string& program) {
  const double before = cpu_seconds(usage_of(RUSAGE_CHILDREN));
  setenv("NANO_PROGRAM", program_path(program + "_virt.elf").c_str(), 1);
  FILE* output = popen(
      "qemu-system-riscv32 -machine virt -bios none -icount shift=0,sleep=off -display none "
      "-serial stdio -kernel \"$NANO_PROGRAM\" </dev/null",
      "r");
  if (output == nullptr) return {};
  std::string printed(64, '\0');
  printed.resize(std::fread(printed.data(), 1, printed.size(), output));
  pclose(output);
  return {printed, cpu_seconds(usage_of(RUSAGE_CHILDREN)) - before};
}

// QEMU is not charged for starting up; this emulator is.
void against_qemu(benchmark::State& state, const std::string& program, bool translation) {
  Run here;
  while (state.KeepRunning()) {
    here = run_here(program, {.skipping = false, .translation = translation});
  }
  const Run peer = run_in_qemu(program);
  if (peer.printed != here.printed) {
    return state.SkipWithError("qemu-system-riscv32 is missing, or gave another result");
  }
  const double peer_seconds = peer.seconds - run_in_qemu("no_work").seconds;
  const double millions = static_cast<double>(here.instructions) / 1e6;
  state.counters["mips"] = millions / here.seconds;
  state.counters["qemu_mips"] = millions / peer_seconds;
  state.counters["times_qemu"] = peer_seconds / here.seconds;
}
BENCHMARK_CAPTURE(against_qemu, computing, "compute", true)->Iterations(1);
BENCHMARK_CAPTURE(against_qemu, computing_interpreted, "compute", false)->Iterations(1);
BENCHMARK_CAPTURE(against_qemu, polling, "poll_clock", true)->Iterations(1);
BENCHMARK_CAPTURE(against_qemu, polling_interpreted, "poll_clock", false)->Iterations(1);

}  // namespace
}  // namespace sim::nano
