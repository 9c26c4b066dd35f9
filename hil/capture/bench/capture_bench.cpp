// `times_real_time` is seconds of a 48 MS/s capture for each second of CPU: above 1 keeps up.
#include <benchmark/benchmark.h>

#include "hil/capture/tests/captures.hpp"
#include "io/tests/temporary_folder.hpp"

namespace hil::capture {
namespace {

constexpr int milliseconds = 200;
constexpr const char* streaming_firmware = "sim/nano/tests/programs/draw_by_dma.elf";

void report_speed(benchmark::State& state) {
  state.counters["times_real_time"] = {milliseconds / 1000.0,
                                       benchmark::Counter::kIsIterationInvariantRate};
}

std::vector<Sample> capture_of(const char* image) {
  sim::nano::Board board = board_with(image);
  return record(board, milliseconds);
}

void decode_all(Source& source) {
  Decoder decoder({.rate = source.rate()});
  for (Samples samples; !(samples = source.read()).empty();) {
    benchmark::DoNotOptimize(decoder.feed(samples));
  }
}

void decode(benchmark::State& state, const char* image) {
  const std::vector<Sample> capture = capture_of(image);
  while (state.KeepRunning()) {
    Recorded source(capture);
    decode_all(source);
  }
  report_speed(state);
}
BENCHMARK_CAPTURE(decode, busy_wire, streaming_firmware)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(decode, idle_wire, reference_firmware)->Unit(benchmark::kMillisecond);

// Raw binary takes the same steps as a live analyser's output.
void read_and_decode(benchmark::State& state, std::string_view name) {
  const std::vector<Sample> capture = capture_of(streaming_firmware);
  const io::TemporaryFolder folder;
  if (name.ends_with(".sr")) {
    write_session(folder / name, capture);
  } else {
    folder.write(name, std::string(capture.begin(), capture.end()));
  }
  while (state.KeepRunning()) decode_all(*open_capture(folder / name, {}, usual_rate));
  report_speed(state);
}
BENCHMARK_CAPTURE(read_and_decode, busy_raw, "a.bin")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read_and_decode, busy_session, "a.sr")->Unit(benchmark::kMillisecond);

void synthesise(benchmark::State& state, const char* image) {
  while (state.KeepRunning()) {
    sim::nano::Board board = board_with(image);
    Synthesiser synthesiser({});
    for (int tick = 0; tick < milliseconds; ++tick) {
      benchmark::DoNotOptimize(synthesiser.step(board, {}));
    }
  }
  report_speed(state);
}
BENCHMARK_CAPTURE(synthesise, busy_wire, streaming_firmware)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(synthesise, idle_wire, reference_firmware)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace hil::capture
