#include "sim/nano/cpu/interpreter.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/nano/cpu/burst.hpp"
#include "sim/nano/cpu/machine.hpp"

namespace sim::nano {
namespace {

using Handler = decltype(Slot::run);

// It bounds the depth of calls in a build that does not turn the handlers' calls into jumps.
constexpr Cycle longest_burst = 8192;
constexpr std::size_t most_shortcuts = 256;  // Of each kind.

void stop(const Slot* slot, Machine& machine, Meter meter, Burst& burst) {
  machine.pc = burst.pc(slot);
  machine.elapsed.cycles = burst.now(meter);
  machine.elapsed.instructions += static_cast<Word>(meter);
}

[[gnu::noinline]] void step_plainly(const Slot* slot, Machine& machine, Meter meter, Burst& burst) {
  stop(slot, machine, meter, burst);
  machine.step();
}

template <Op op, int length>
[[gnu::always_inline]] inline void go_on(const Slot* slot, Machine& machine, Meter meter,
                                         Burst& burst) {
  slot += length / 2;
  slot->run(slot, machine, meter + charge(cycles_of(op)), burst);
}

[[gnu::always_inline]] inline void go_to(const Slot* target, Machine& machine, Meter meter,
                                         Burst& burst) {
  meter += charge(taken_branch_cycles);
  if (meter >= 0) [[unlikely]] {
    return stop(target, machine, meter, burst);
  }
  target->run(target, machine, meter, burst);
}

template <Op op, int length>
[[gnu::noinline]] void access_device(const Slot* slot, Machine& machine, Meter meter,
                                     Burst& burst) {
  const Word address = machine.x[slot->rs1] + slot->imm;
  if (address % access_size(op) != 0 || address < ram_base) {
    return step_plainly(slot, machine, meter, burst);
  }
  burst.access = {address, access_size(op), burst.now(meter), burst.pc(slot)};
  if (is_load(op)) machine.x[slot->rd] = loaded(op, machine.bus.read_device(burst.access));
  if (is_store(op)) machine.bus.write_device(burst.access, machine.x[slot->rs2]);
  go_on<op, length>(slot, machine, burst.heed(machine.bus.next_event(), meter), burst);
}

template <Op op, int length, bool immediate>
void handle(const Slot* slot, Machine& machine, Meter meter, Burst& burst) {
  auto& x = machine.x;
  if constexpr (is_arithmetic(op)) {
    x[slot->rd] = compute(op, x[slot->rs1], immediate ? slot->imm : x[slot->rs2]);
  } else if constexpr (is_branch(op)) {
    if (compute(op, x[slot->rs1], x[slot->rs2]) != 0) {
      return go_to(slot + as_signed(slot->imm), machine, meter, burst);
    }
  } else if constexpr (is_load(op) || is_store(op)) {
    constexpr Word size = access_size(op);
    const Word address = x[slot->rs1] + slot->imm;
    if (in_ram(address, size)) [[likely]] {
      if (is_load(op)) x[slot->rd] = loaded(op, machine.bus.read_ram(address, size));
      if (is_store(op)) machine.bus.write_ram(address, size, x[slot->rs2]);
    } else if (is_load(op) && in_flash(address, size)) {
      x[slot->rd] = loaded(op, machine.bus.read_flash(address, size));
    } else {
      return access_device<op, length>(slot, machine, meter, burst);
    }
  } else if constexpr (op == Op::auipc) {
    x[slot->rd] = burst.pc(slot) + slot->imm;
  } else if constexpr (op == Op::jal) {
    x[slot->rd] = burst.pc(slot) + length;
    return go_to(slot + as_signed(slot->imm), machine, meter, burst);
  } else {
    const Word offset = x[slot->rs1] + slot->imm - burst.base;
    if (offset >= burst.size) return step_plainly(slot, machine, meter, burst);
    x[slot->rd] = burst.pc(slot) + length;
    return go_to(burst.slots + offset / 2, machine, meter, burst);
  }
  go_on<op, length>(slot, machine, meter, burst);
}

template <int length>
void adjust_stack(const Slot* slot, Machine& machine, Meter meter, Burst& burst) {
  const Word sp = machine.x[stack_pointer] + slot->imm;
  if (!machine.stack.has_seen(sp)) return step_plainly(slot, machine, meter, burst);
  machine.x[stack_pointer] = sp;
  go_on<Op::add, length>(slot, machine, meter, burst);
}

// Skips the laps of a poll that would find SPI0 still busy with the same frame.
void wait_for_spi(const Slot* slot, Machine& machine, Meter meter, Burst& burst) {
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
  wait.run(slot, machine, meter, burst);
}

// Does at once the laps of a fill that end before the burst would stop.
void fill_memory(const Slot* slot, Machine& machine, Meter meter, Burst& burst) {
  const Slots::Clear& clear = burst.code->clears[slot->shortcut];
  const Fill& fill = clear.fill;
  if (const Cycle left = burst.deadline - burst.now(meter); left > fill.cycles) {
    const Word laps = fill.apply(machine, static_cast<Word>(left - 1) / fill.cycles);
    meter += laps * ((Meter{fill.cycles} << 32) + fill.instructions);
  }
  clear.run(slot, machine, meter, burst);
}

// Does at once what a routine that sends bytes would, if the burst would not stop within it.
void send_bytes(const Slot* slot, Machine& machine, Meter meter, Burst& burst) {
  const Slots::Send& send = burst.code->sends[slot->shortcut];
  const Cycle speed = machine.bus.idle_link_speed();
  for (const Routine& routine : send.routines) {
    if (routine.frame_cycles != speed) continue;
    const Meter after = meter + (Meter{routine.cycles} << 32) + routine.instructions;
    if (after >= 0 || !routine.suits_stack(machine)) break;
    routine.apply(machine, burst.base);
    slot = burst.slots + routine.end;
    return slot->run(slot, machine, after, burst);
  }
  send.run(slot, machine, meter, burst);
}

// By operation, then by whether the second operand is an immediate.
template <int length, std::size_t... ops>
constexpr auto handlers_for(std::index_sequence<ops...> /*ops*/) {
  return std::array{std::array<Handler, 2>{handle<Op{ops}, length, false>,
                                           handle<Op{ops}, length, is_arithmetic(Op{ops})>}...};
}

template <int length>
Handler handler_of(const Instruction& instruction) {
  constexpr auto handlers =
      handlers_for<length>(std::make_index_sequence<static_cast<std::size_t>(Op::jalr) + 1>());
  if (instruction.op > Op::jalr) return step_plainly;
  if (instruction.rd == stack_pointer) {
    const bool adjusts =
        instruction.op == Op::add && instruction.immediate && instruction.rs1 == stack_pointer;
    return adjusts ? adjust_stack<length> : step_plainly;
  }
  return handlers[static_cast<std::size_t>(instruction.op)][instruction.immediate];
}

void mark_polls(const std::vector<Instruction>& instructions, Slots& code) {
  constexpr Word longest_jump_back = 64;
  for (Word index = 0; index < instructions.size() && code.waits.size() < most_shortcuts; ++index) {
    const Instruction& jump = instructions[index];
    const Word back = -jump.imm / 2;
    if (!is_branch(jump.op) && jump.op != Op::jal) continue;
    if (back > std::min(index, longest_jump_back)) continue;
    Slot& head = code.slots[index - back];
    const std::optional<Poll> poll = find_poll(instructions, index - back);
    if (!poll || head.run == wait_for_spi) continue;
    head.shortcut = static_cast<std::uint8_t>(code.waits.size());
    code.waits.push_back({*poll, std::exchange(head.run, wait_for_spi)});
  }
}

void mark_fills(const std::vector<Instruction>& instructions, Slots& code) {
  for (Word index = 0; index < instructions.size() && code.clears.size() < most_shortcuts;
       ++index) {
    const Word back = -instructions[index].imm / 2;
    if (instructions[index].op != Op::bne || back > index) continue;
    Slot& head = code.slots[index - back];
    std::optional<Fill> fill = find_fill(instructions, index - back);
    if (!fill || !is_ordinary(head)) continue;
    head.shortcut = static_cast<std::uint8_t>(code.clears.size());
    code.clears.push_back({std::move(*fill), std::exchange(head.run, fill_memory)});
  }
}

void mark_routines(const std::vector<Instruction>& instructions, Slots& code) {
  std::vector<bool> tried(instructions.size());
  for (Word index = 0; index < instructions.size() && code.sends.size() < most_shortcuts; ++index) {
    const Instruction& call = instructions[index];
    const Word target = index + as_signed(call.imm) / 2;
    if (call.op != Op::jal || target >= instructions.size() || tried[target]) continue;
    tried[target] = true;
    Slot& head = code.slots[target];
    std::vector<Routine> routines = find_routines(instructions, target);
    if (routines.empty() || head.run == wait_for_spi) continue;
    head.shortcut = static_cast<std::uint8_t>(code.sends.size());
    code.sends.push_back({std::move(routines), std::exchange(head.run, send_bytes)});
  }
}

}  // namespace

Slots prepare_slots(const std::vector<Instruction>& instructions, bool with_shortcuts) {
  // Two more catch a program that runs off its end.
  Slots code{std::vector<Slot>(instructions.size() + 2, {step_plainly})};
  for (Word index = 0; index < instructions.size(); ++index) {
    const Instruction& instruction = instructions[index];
    Slot slot{instruction.length == 2 ? handler_of<2>(instruction) : handler_of<4>(instruction),
              instruction.imm, instruction.rd, instruction.rs1, instruction.rs2};
    if (is_branch(instruction.op) || instruction.op == Op::jal) {
      slot.imm = as_signed(slot.imm) / 2;
      if (index + slot.imm >= instructions.size()) continue;
    }
    code.slots[index] = slot;
  }
  if (with_shortcuts) {
    mark_polls(instructions, code);
    mark_routines(instructions, code);
    mark_fills(instructions, code);
  }
  return code;
}

bool is_ordinary(const Slot& slot) {
  return slot.run != step_plainly && slot.run != wait_for_spi && slot.run != send_bytes &&
         slot.run != fill_memory;
}

bool is_polling(const Machine& machine) {
  const Program& program = *machine.program;
  return program.instruction_at(machine.pc) != nullptr &&
         program.code.slots[machine.pc % flash_size / 2].run == wait_for_spi;
}

void run(Machine& machine, Cycle deadline) {
  const Program& program = *machine.program;
  const Cycle now = machine.elapsed.cycles;
  Burst burst{.slots = program.code.slots.data(),
              .code = &program.code,
              .base = machine.pc & flash_base,
              .size = static_cast<Word>(program.instructions.size() * 2),
              .deadline = std::min({deadline, machine.bus.next_event(), now + longest_burst})};
  burst.deadline = std::max(burst.deadline, now);
  const Word offset = machine.pc - burst.base;
  if (offset >= burst.size) return machine.step();
  const Slot* slot = burst.slots + offset / 2;
  slot->run(slot, machine, (now - burst.deadline) << 32, burst);
}

}  // namespace sim::nano
