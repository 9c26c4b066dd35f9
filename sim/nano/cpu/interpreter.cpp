#include "sim/nano/cpu/interpreter.hpp"

#include <algorithm>
#include <utility>

#include "sim/nano/cpu/burst.hpp"

namespace sim::nano {
namespace {

// It bounds the depth of calls in a build that does not turn the handlers' calls into jumps.
constexpr Cycle longest_burst = 8192;
constexpr std::size_t most_shortcuts = 256;  // Of each kind.

// Skips the laps of a poll that would find SPI0 still busy with the same frame.
void wait_for_spi(const Slot* slot, Machine& machine, Meter meter, Burst& burst, Word first) {
  const Slots::Wait& wait = burst.code->waits[slot->shortcut];
  const Poll& poll = wait.poll;
  const Spi& spi = machine.bus.lcd_spi();
  if (poll.waits[spi.read(Spi::status_register)] &&
      machine.x[poll.base] + poll.offset == spi0_base + Spi::status_register &&
      !spi.changed_by_reading(Spi::status_register)) {
    // A whole lap must follow before the burst can stop, to leave the registers as they would be.
    const Cycle busy =
        std::min(spi.frame_end() - poll.cycles_before_load, burst.deadline - 2 * poll.cycles) -
        burst.now(meter);
    if (busy > 0) {
      const Word laps = (static_cast<Word>(busy) - 1) / poll.cycles + 1;
      meter += laps * ((Meter{poll.cycles} << 32) + poll.instructions);
    }
  }
  wait.run(slot, machine, meter, burst, first);
}

// Does at once the laps of a fill that end before the burst would stop.
void fill_memory(const Slot* slot, Machine& machine, Meter meter, Burst& burst, Word first) {
  const Slots::Clear& clear = burst.code->clears[slot->shortcut];
  const Fill& fill = clear.fill;
  if (const Cycle left = burst.deadline - burst.now(meter); left > fill.cycles) {
    const Word laps = fill.apply(machine, static_cast<Word>(left - 1) / fill.cycles);
    meter += laps * ((Meter{fill.cycles} << 32) + fill.instructions);
    first = machine.x[slot->first];
  }
  clear.run(slot, machine, meter, burst, first);
}

// Does at once what a routine that sends bytes would, if the burst would not stop within it.
void send_bytes(const Slot* slot, Machine& machine, Meter meter, Burst& burst, Word first) {
  const Slots::Send& send = burst.code->sends[slot->shortcut];
  const Cycle speed = machine.bus.idle_link_speed();
  for (const Routine& routine : send.routines) {
    if (routine.frame_cycles != speed) continue;
    const Meter after = meter + (Meter{routine.cycles} << 32) + routine.instructions;
    if (after >= 0 || !routine.suits_stack(machine)) break;
    routine.apply(machine, burst.base);
    return enter(burst.by_halfword[routine.end], machine, after, burst);
  }
  send.run(slot, machine, meter, burst, first);
}

// Gives the handler that the slot had.
Handler put_shortcut(Slot& head, Handler shortcut, std::size_t index) {
  head.shortcut = static_cast<std::uint8_t>(index);
  head.is_ordinary = false;
  return std::exchange(head.run, shortcut);
}

void mark_polls(const std::vector<Instruction>& instructions, Slots& code) {
  constexpr Word longest_jump_back = 64;
  for (Word index = 0; index < instructions.size() && code.waits.size() < most_shortcuts; ++index) {
    const Instruction& jump = instructions[index];
    const Word back = -jump.imm / 2;
    if (!has_target(jump.op)) continue;
    if (back > std::min(index, longest_jump_back)) continue;
    Slot& head = *code.by_halfword[index - back];
    const std::optional<Poll> poll = find_poll(instructions, index - back);
    if (!poll || head.run == wait_for_spi) continue;
    code.waits.push_back({*poll, put_shortcut(head, wait_for_spi, code.waits.size())});
  }
}

void mark_fills(const std::vector<Instruction>& instructions, Slots& code) {
  for (Word index = 0; index < instructions.size() && code.clears.size() < most_shortcuts;
       ++index) {
    const Word back = -instructions[index].imm / 2;
    if (instructions[index].op != Op::bne || back > index) continue;
    Slot& head = *code.by_halfword[index - back];
    std::optional<Fill> fill = find_fill(instructions, index - back);
    if (!fill || !head.is_ordinary) continue;
    code.clears.push_back({std::move(*fill), put_shortcut(head, fill_memory, code.clears.size())});
  }
}

void mark_routines(const std::vector<Instruction>& instructions, Slots& code) {
  std::vector<bool> tried(instructions.size());
  for (Word index = 0; index < instructions.size() && code.sends.size() < most_shortcuts; ++index) {
    const Instruction& call = instructions[index];
    const Word target = index + as_signed(call.imm) / 2;
    if (call.op != Op::jal || target >= instructions.size() || tried[target]) continue;
    tried[target] = true;
    Slot& head = *code.by_halfword[target];
    std::vector<Routine> routines = find_routines(instructions, target);
    if (routines.empty() || head.run == wait_for_spi) continue;
    code.sends.push_back({std::move(routines), put_shortcut(head, send_bytes, code.sends.size())});
  }
}

}  // namespace

void add_shortcuts(const std::vector<Instruction>& instructions, Slots& code) {
  mark_polls(instructions, code);
  mark_routines(instructions, code);
  mark_fills(instructions, code);
}

bool is_polling(const Machine& machine) {
  const Program& program = *machine.program;
  return program.instruction_at(machine.pc) != nullptr &&
         program.code.by_halfword[machine.pc % flash_size / 2]->run == wait_for_spi;
}

void run(Machine& machine, Cycle deadline) {
  const Program& program = *machine.program;
  const Cycle now = machine.elapsed.cycles;
  Burst burst{.by_halfword = program.code.by_halfword.data(),
              .code = &program.code,
              .base = machine.pc & flash_base,
              .size = static_cast<Word>(program.instructions.size() * 2),
              .deadline = std::min({deadline, machine.bus.next_event(), now + longest_burst})};
  burst.deadline = std::max(burst.deadline, now);
  const Word offset = machine.pc - burst.base;
  if (offset >= burst.size) return machine.step();
  enter(burst.by_halfword[offset / 2], machine, (now - burst.deadline) << 32, burst);
}

}  // namespace sim::nano
