#include "sim/nano/idle/fill.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/nano/cpu/machine.hpp"

namespace sim::nano {

Word Fill::apply(Machine& machine, Word most) const {
  const Word gap = machine.x[limit] - machine.x[counter.rd];
  const auto to_go = static_cast<Word>(
      std::max<std::int64_t>(0, std::int64_t{as_signed(gap)} / as_signed(counter.step)));
  const Word first = machine.x[base] + offset;
  if (to_go == 0 || !in_ram(first, size)) return 0;
  const Word laps = std::min({most, to_go - 1, (ram_base + ram_size - first) / stride});
  machine.bus.fill_ram(first, size, stride, laps, machine.x[value]);
  for (const Count& count : counts) machine.x[count.rd] += laps * count.step;
  return laps;
}

std::optional<Fill> find_fill(const std::vector<Instruction>& instructions, Word head) {
  constexpr int longest_fill = 6;
  Fill fill;
  std::array<Word, discard + 1> steps{};
  for (Word at = head; at < instructions.size() && ++fill.instructions <= longest_fill;) {
    const Instruction& one = instructions[at];
    if (one.op == Op::bne && 2 * at + one.imm == 2 * head) {
      const auto [moving, still] =
          steps[one.rs1] != 0 ? std::pair(one.rs1, one.rs2) : std::pair(one.rs2, one.rs1);
      fill.counter = {moving, steps[moving]};
      fill.limit = still;
      fill.stride = steps[fill.base];
      fill.cycles += taken_branch_cycles;
      const bool holds = fill.size != 0 && steps[moving] != 0 && steps[still] == 0 &&
                         steps[fill.value] == 0 && as_signed(fill.stride) > 0 &&
                         fill.stride % fill.size == 0;
      return holds ? std::optional(fill) : std::nullopt;
    }
    if (is_store(one.op) && fill.size == 0) {
      fill.value = one.rs2;
      fill.base = one.rs1;
      fill.offset = steps[one.rs1] + one.imm;
      fill.size = access_size(one.op);
    } else if (one.op == Op::add && one.immediate && one.rd == one.rs1 && one.rd != stack_pointer) {
      steps[one.rd] += one.imm;
      fill.counts.push_back({one.rd, one.imm});
    } else {
      break;
    }
    fill.cycles += cycles_of(one.op);
    at += one.length / 2;
  }
  return std::nullopt;
}

}  // namespace sim::nano
