// Firmware images, and the first milliseconds of whatever they hold, fast and plain.
#include <fmt/core.h>

#include "sim/fuzz/harness/harness.hpp"
#include "sim/nano/board.hpp"

namespace fuzz {
namespace {

using namespace sim::nano;
using namespace std::string_view_literals;

// A run takes far longer than loading, so the loader has inputs of its own.
enum Job { load_file, load_records, run_file, jobs };

void compare_runs(const Image& image) {
  sim::Game fast = sim::Game::of(Board(image, {}));
  sim::Game plain = sim::Game::of(Board(image, {.fast_paths = no_fast_paths}));
  for (const auto& [keys, ticks] : {std::pair(0U, 2), std::pair(0b10101U, 1), std::pair(0U, 1)}) {
    fast.advance({.keys = keys}, ticks);
    for (int tick = 0; tick < ticks; ++tick) plain.step({.keys = keys});
    check(fast.hash() == plain.hash(), "the fast paths change no state");
    fast = sim::Game(fast);
  }
  check(fast.observe() == plain.observe(), "the fast paths change nothing that is seen");
}

// Chance seldom keeps a checksum right, so the input is the records' bytes without theirs.
std::string hex_of(std::string_view records) {
  std::string text;
  while (!records.empty()) {
    const std::string_view record = records.substr(0, std::uint8_t(records.front()) + 4);
    records.remove_prefix(record.size());
    unsigned sum = 0;
    text += ':';
    for (const std::uint8_t byte : record) {
      text += fmt::format("{:02X}", byte);
      sum += byte;
    }
    text += fmt::format("{:02X}\n", -sum % 256);
  }
  return text;
}

std::string program(const std::string& name) {
  return built_file("sim/nano/tests/programs/" + name);
}

}  // namespace

std::vector<std::string> seeds() {
  std::vector<std::string> inputs{
      with_choice(load_file, program("illegal.elf")),
      with_choice(load_file, program("illegal.hex")),
      // The flash's address, a jump to itself, and the end.
      with_choice(load_records, "\2\0\0\4\x08\0\4\0\0\0\x6F\0\0\0\0\0\0\1"sv),
      with_choice(run_file, program("endless_stack.elf"))};
  for (const std::string name :
       {"buttons", "code_in_ram", "compute", "counted", "counted_unoptimised", "cycle_delay",
        "draw_by_bytes", "draw_by_dma", "handled_trap", "interrupt_flag", "nested_interrupts",
        "sleeper", "software_reset", "timer_flag", "wild"}) {
    inputs.push_back(with_choice(run_file, program(name + ".bin")));
  }
  return inputs;
}

void run(std::string_view input) {
  const std::size_t job = take_choice(input, jobs);
  Image image;
  if (!accepts([&] { image = load_image(job == load_records ? hex_of(input) : input); })) return;
  check(!image.flash.empty() && image.flash.size() <= flash_size, "an image fits the flash");
  if (job == run_file) compare_runs(image);
}

}  // namespace fuzz
