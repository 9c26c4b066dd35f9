// A translation is a slot's handler like any other, and covers only the usual case of each
// instruction. Before anything else (a device, a deeper stack, a division by zero, the deadline) it
// jumps to the interpreter's handler of that instruction, so those rules are written once.
//
// The flash never changes, so all is translated at once and then made read-only. Firmware can reach
// only its registers, and RAM, flash and slots at offsets that are checked.
#include "sim/nano/cpu/translation.hpp"

#if defined(__x86_64__) && defined(__linux__)

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#define XBYAK_NO_OP_NAMES
#include <xbyak/xbyak.h>

#include "sim/nano/cpu/burst.hpp"
#include "sim/nano/cpu/machine.hpp"

namespace sim::nano {

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
// Where translated code finds things in a Machine.
struct Layout {
  static constexpr std::size_t registers = offsetof(Machine, x);
  static constexpr std::size_t ram = offsetof(Machine, bus) + offsetof(Bus, ram_);
  static constexpr std::size_t stack_top = offsetof(Machine, stack) + offsetof(StackWatch, top_);
  static constexpr std::size_t stack_lowest =
      offsetof(Machine, stack) + offsetof(StackWatch, lowest_);
};
#pragma GCC diagnostic pop

namespace {

using namespace Xbyak::util;
using Assembler = Xbyak::CodeGenerator;

// The arguments of a handler. rax, r8 and r9 are scratch.
constexpr Xbyak::Reg64 slot = rdi;
constexpr Xbyak::Reg64 machine = rsi;
constexpr Xbyak::Reg64 meter = rdx;
constexpr Xbyak::Reg64 burst = rcx;

constexpr std::size_t most_bytes_each = 160;  // For one instruction, on either path.
constexpr std::size_t margin = 64;            // Sanitizers read the bytes before a function.

Xbyak::Address x(std::uint8_t index) {
  return dword[machine + Layout::registers + sizeof(Word) * index];
}

std::uint64_t address_of(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

bool is_jump(Op op) {
  return op == Op::jal || op == Op::jalr;
}

// Widens what is at `from` into eax.
void fetch(Assembler& to, Op op, const Xbyak::RegExp& from) {
  if (op == Op::lw) return to.mov(eax, dword[from]);
  const Xbyak::Address part = access_size(op) == 1 ? byte[from] : word[from];
  op == Op::lb || op == Op::lh ? to.movsx(eax, part) : to.movzx(eax, part);
}

// Writes Routine::calculate for one routine.
class RoutineTranslator {
 public:
  RoutineTranslator(const Routine& routine, Assembler& to) : routine_(routine), to_(to) {}

  static bool can_translate(const Routine& routine) {
    return std::ranges::all_of(routine.steps, [](const Routine::Step& step) {
      return step.op < Op::mul && step.op != Op::slt && step.op != Op::sltu;
    });
  }
  static std::size_t most_bytes(const Routine& routine) {
    return margin + 48 * (2 + routine.steps.size() + routine.pushes.size() + routine.bytes.size() +
                          routine.results.size());
  }

  void translate() {
    to_.mov(source(Routine::code_source), esi);
    to_.mov(machine, rdi);
    std::size_t last = Routine::code_source;
    for (const Routine::Step& step : routine_.steps) {
      calculate(step);
      to_.mov(source(++last), eax);
    }
    to_.mov(r9d, x(stack_pointer));
    to_.sub(r9d, ram_base);
    for (const Routine::Push& push : routine_.pushes) {
      get(eax, push.value);
      to_.mov(ptr[machine + r9 + (Layout::ram - push.depth)],
              rax.changeBit(static_cast<int>(8 * push.size)));
    }
    pack_messages();
    set_results();
    to_.ret();
  }

 private:
  static Xbyak::Address source(std::size_t index) {
    return dword[rdx + offsetof(Routine::Scratch, sources) + sizeof(Word) * index];
  }

  void get(const Xbyak::Reg32& into, Routine::Value value, bool from_copy = false) {
    if (value.constant()) return to_.mov(into, value.plus);
    const bool is_register = value.source < Routine::code_source && !from_copy;
    to_.mov(into, is_register ? x(value.source) : source(value.source));
    if (value.plus != 0) to_.add(into, value.plus);
  }

  void calculate(const Routine::Step& step) {
    get(eax, step.a);
    get(r8d, step.b);
    // clang-format off
    switch (step.op) {
      case Op::add: return to_.add(eax, r8d);
      case Op::sub: return to_.sub(eax, r8d);
      case Op::bit_xor: return to_.xor_(eax, r8d);
      case Op::bit_or: return to_.or_(eax, r8d);
      case Op::bit_and: return to_.and_(eax, r8d);
      case Op::sll: return to_.shlx(eax, eax, r8d);
      case Op::srl: return to_.shrx(eax, eax, r8d);
      default: return to_.sarx(eax, eax, r8d);
    }
    // clang-format on
  }

  void pack_messages() {
    std::size_t place = offsetof(Routine::Scratch, messages);
    for (const auto [first, count] : routine_.messages) {
      to_.xor_(r8d, r8d);
      for (Word index = first; index < first + count; ++index) {
        get(eax, routine_.bytes[index].value);
        to_.shl(r8d, 8);
        to_.mov(r8b, al);
      }
      to_.mov(dword[rdx + std::exchange(place, place + sizeof(Word))], r8d);
    }
    to_.mov(dword[rdx + offsetof(Routine::Scratch, last_value)], eax);
  }

  // One result may overwrite the register that another comes from.
  void set_results() {
    for (const Routine::Result& result : routine_.results) {
      if (result.value.constant() || result.value.source >= Routine::code_source) continue;
      to_.mov(eax, x(result.value.source));
      to_.mov(source(result.value.source), eax);
    }
    for (const Routine::Result& result : routine_.results) {
      get(eax, result.value, true);
      to_.mov(x(result.rd), eax);
    }
  }

  const Routine& routine_;
  Assembler& to_;
};

std::vector<Routine*> routines_to_translate(Program& program) {
  std::vector<Routine*> routines;
  for (Slots::Send& send : program.code.sends) {
    for (Routine& routine : send.routines) {
      if (RoutineTranslator::can_translate(routine)) routines.push_back(&routine);
    }
  }
  return routines;
}

class Translator {
 public:
  Translator(Program& program, std::uint8_t* memory, std::size_t size)
      : program_(program),
        slots_(program.code.slots),
        usual_(size / 2 - margin, memory + margin),
        rare_(size / 2, memory + size / 2),
        labels_(program.instructions.size()),
        swept_(program.instructions.size()),
        starts_run_(program.instructions.size()) {}

  void translate() {
    find_runs();
    for (index_ = 0; index_ < swept_.size(); index_ = following()) {
      if (starts_run_[index_]) start_run();
      if (reachable_) translate_one();
    }
    if (reachable_) hand_over(usual_);
  }

  void install() const {
    for (const auto& [index, code] : entries_) {
      if (!is_ordinary(slots_[index])) continue;
      slots_[index].run = reinterpret_cast<decltype(Slot::run)>(const_cast<std::uint8_t*>(code));
    }
  }

 private:
  const Instruction& instruction() const { return program_.instructions[index_]; }
  Word following() const { return index_ + instruction().length / 2; }
  Word target() const { return index_ + slots_[index_].imm; }
  bool has_target() const { return is_branch(instruction().op) || instruction().op == Op::jal; }

  // Data is swept as if it were code, which does no harm. Code that the sweep is out of step with,
  // or that only a pointer leads to, is interpreted as far as the next run.
  void find_runs() {
    bool after_break = true;
    for (index_ = 0; index_ < swept_.size(); index_ = following()) {
      const bool ordinary = is_ordinary(slots_[index_]);
      swept_[index_] = true;
      if (after_break) starts_run_[index_] = true;
      if (ordinary && has_target()) starts_run_[target()] = true;
      after_break = !ordinary || is_jump(instruction().op);
    }
  }

  void start_run() {
    if (reachable_) pay(0);
    owed_ = 0;
    in_eax_ = discard;
    reachable_ = true;
    usual_.L(labels_[index_]);
    entries_.emplace_back(index_, usual_.getCurr());
  }

  void translate_one() {
    const Op op = instruction().op;
    if (!is_ordinary(slots_[index_]) || (has_target() && !swept_[target()])) {
      hand_over(usual_);
      reachable_ = false;
      return;
    }
    const bool may_reach_device =
        (op == Op::lw || op == Op::sw) && instruction().rs1 != stack_pointer;
    if (is_branch(op)) {
      branch();
    } else if (is_jump(op)) {
      jump();
    } else if (is_load(op) || is_store(op)) {
      access_memory();
    } else if (op == Op::auipc) {
      write_pc_plus(instruction().imm);
    } else if (instruction().rd == stack_pointer) {
      adjust_stack();
    } else {
      calculate();
      write_result();
    }
    owed_ += charge(cycles_of(op));
    if (may_reach_device) add_way_back();
  }

  // For when the interpreter has done this instruction, and goes on to the next slot.
  void add_way_back() {
    if (following() >= swept_.size() || starts_run_[following()]) return;
    entries_.emplace_back(following(), rare_.getCurr());
    rare_.mov(rax, owed_);
    rare_.sub(meter, rax);
    rare_.mov(eax, x(in_eax_));
    rare_.jmp(usual_.getCurr());
  }

  // The meter is brought up to date only where it is looked at.
  void pay(Meter in_advance) {
    if (owed_ + in_advance != 0) {
      usual_.mov(r8, owed_ + in_advance);
      usual_.add(meter, r8);
    }
    owed_ = -in_advance;
  }

  // Leaves this instruction, which must have changed nothing yet, to the interpreter.
  void hand_over(Assembler& to) const {
    if (owed_ != 0) {
      to.mov(rax, owed_);
      to.add(meter, rax);
    }
    to.mov(slot, address_of(&slots_[index_]));
    to.mov(rax, reinterpret_cast<std::uintptr_t>(slots_[index_].run));
    to.jmp(rax);
  }

  const void* way_out() {
    const void* start = rare_.getCurr();
    hand_over(rare_);
    return start;
  }

  // Into eax, which is then free to change.
  void read(std::uint8_t index, Word plus = 0) {
    if (index == 0) {
      usual_.mov(eax, plus);
    } else {
      if (in_eax_ != index) usual_.mov(eax, x(index));
      if (plus != 0) usual_.add(eax, plus);
    }
    in_eax_ = discard;
  }

  void write_result() {
    usual_.mov(x(instruction().rd), eax);
    in_eax_ = instruction().rd;
  }

  void write_pc_plus(Word offset) {
    if (instruction().rd == discard) return;
    usual_.mov(eax, dword[burst + offsetof(Burst, base)]);
    usual_.add(eax, 2 * index_ + offset);
    write_result();
  }

  void calculate() {
    const Instruction& one = instruction();
    if (one.immediate && one.op == Op::add) return read(one.rs1, one.imm);
    read(one.rs1);
    if (one.op == Op::sll || one.op == Op::srl || one.op == Op::sra) return shift();
    if (one.op >= Op::div) return divide();
    if (one.op >= Op::mul) return multiply();
    one.immediate ? combine(one.imm) : combine(x(one.rs2));
  }

  template <class Operand>
  void combine(const Operand& other) {
    const Op op = instruction().op;
    if (op == Op::add) return usual_.add(eax, other);
    if (op == Op::sub) return usual_.sub(eax, other);
    if (op == Op::bit_xor) return usual_.xor_(eax, other);
    if (op == Op::bit_or) return usual_.or_(eax, other);
    if (op == Op::bit_and) return usual_.and_(eax, other);
    usual_.cmp(eax, other);
    op == Op::slt ? usual_.setl(al) : usual_.setb(al);
    usual_.movzx(eax, al);
  }

  void shift() {
    const Instruction& one = instruction();
    if (one.immediate) {
      const int count = static_cast<int>(one.imm % 32);
      if (one.op == Op::sll) return usual_.shl(eax, count);
      return one.op == Op::srl ? usual_.shr(eax, count) : usual_.sar(eax, count);
    }
    usual_.mov(r8d, x(one.rs2));
    if (one.op == Op::sll) return usual_.shlx(eax, eax, r8d);
    one.op == Op::srl ? usual_.shrx(eax, eax, r8d) : usual_.sarx(eax, eax, r8d);
  }

  void multiply() {
    const Instruction& one = instruction();
    if (one.op == Op::mul) return usual_.imul(eax, x(one.rs2));
    if (one.op != Op::mulhu) usual_.cdqe();
    one.op == Op::mulh ? usual_.movsxd(r8, x(one.rs2)) : usual_.mov(r8d, x(one.rs2));
    usual_.imul(rax, r8);
    usual_.shr(rax, 32);
  }

  void divide() {
    const Op op = instruction().op;
    // The host traps on dividing by 0, and may on dividing by -1.
    usual_.mov(r8d, x(instruction().rs2));
    usual_.lea(r9d, ptr[r8 + 1]);
    usual_.cmp(r9d, 1);
    usual_.jbe(way_out());
    usual_.mov(r9, meter);
    if (op == Op::div || op == Op::rem) {
      usual_.cdq();
      usual_.idiv(r8d);
    } else {
      usual_.xor_(edx, edx);
      usual_.div(r8d);
    }
    if (op == Op::rem || op == Op::remu) usual_.mov(eax, edx);
    usual_.mov(meter, r9);
  }

  void adjust_stack() {
    read(stack_pointer, instruction().imm);
    const void* unseen = way_out();
    usual_.cmp(eax, dword[machine + Layout::stack_lowest]);
    usual_.jb(unseen);
    usual_.cmp(eax, dword[machine + Layout::stack_top]);
    usual_.ja(unseen);
    write_result();
  }

  void access_memory() {
    const Instruction& one = instruction();
    const Word size = access_size(one.op);
    const Xbyak::RegExp in_ram = machine + rax + Layout::ram;
    const void* elsewhere = way_out();
    read(one.rs1, one.imm - ram_base);
    usual_.test(eax, ~(ram_size - size));
    if (is_store(one.op)) {
      usual_.jnz(elsewhere);
      usual_.mov(r8d, x(one.rs2));
      return usual_.mov(ptr[in_ram], r8.changeBit(static_cast<int>(8 * size)));
    }
    usual_.jnz(rare_.getCurr());
    fetch(usual_, one.op, in_ram);

    rare_.add(eax, ram_base);
    rare_.test(eax, ~flash_base & ~(flash_size - size));
    rare_.jnz(elsewhere);
    rare_.and_(eax, flash_size - 1);
    rare_.mov(r8, address_of(program_.flash.data()));
    fetch(rare_, one.op, r8 + rax);
    rare_.jmp(usual_.getCurr());
    write_result();
  }

  // Something is always owed here, so the flags are those of the meter.
  void pay_for_jump() {
    pay(charge(taken_branch_cycles));
    usual_.jns(way_out());
  }

  void branch() {
    const Instruction& one = instruction();
    pay_for_jump();
    read(one.rs1);
    one.rs2 == 0 ? usual_.test(eax, eax) : usual_.cmp(eax, x(one.rs2));
    in_eax_ = one.rs1;
    const Xbyak::Label& label = labels_[target()];
    // clang-format off
    switch (one.op) {
      case Op::beq: return usual_.je(label, Assembler::T_NEAR);
      case Op::bne: return usual_.jne(label, Assembler::T_NEAR);
      case Op::blt: return usual_.jl(label, Assembler::T_NEAR);
      case Op::bge: return usual_.jge(label, Assembler::T_NEAR);
      case Op::bltu: return usual_.jb(label, Assembler::T_NEAR);
      default: return usual_.jae(label, Assembler::T_NEAR);
    }
    // clang-format on
  }

  void jump() {
    const Instruction& one = instruction();
    reachable_ = false;
    pay_for_jump();
    if (one.op == Op::jal) {
      write_pc_plus(one.length);
      return usual_.jmp(labels_[target()], Assembler::T_NEAR);
    }
    read(one.rs1, one.imm);
    usual_.sub(eax, dword[burst + offsetof(Burst, base)]);
    usual_.cmp(eax, static_cast<Word>(2 * swept_.size()));
    usual_.jae(way_out());
    usual_.shr(eax, 1);
    usual_.imul(slot, rax, sizeof(Slot));
    usual_.add(slot, qword[burst + offsetof(Burst, slots)]);
    write_pc_plus(one.length);
    usual_.jmp(qword[slot + offsetof(Slot, run)]);
  }

  const Program& program_;
  std::vector<Slot>& slots_;
  Assembler usual_;
  Assembler rare_;  // Kept apart, so that the usual path is straight.
  std::vector<Xbyak::Label> labels_;
  std::vector<bool> swept_;
  std::vector<bool> starts_run_;
  std::vector<std::pair<Word, const std::uint8_t*>> entries_;

  Word index_ = 0;
  bool reachable_ = false;
  Meter owed_ = 0;                 // What the meter lacks before this instruction.
  std::uint8_t in_eax_ = discard;  // A register whose value eax still has.
};

}  // namespace

std::shared_ptr<void> translate(Program& program) {
  if (!__builtin_cpu_supports("bmi2")) return nullptr;
  const std::vector<Routine*> routines = routines_to_translate(program);
  const std::size_t for_slots = 2 * (margin + most_bytes_each * (program.instructions.size() + 1));
  std::size_t size = for_slots + margin;
  for (const Routine* routine : routines) size += RoutineTranslator::most_bytes(*routine);
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  std::shared_ptr<void> owner(memory, [size](void* start) { munmap(start, size); });
  Translator translator(program, static_cast<std::uint8_t*>(memory), for_slots);
  translator.translate();
  Assembler rest(size - for_slots, static_cast<std::uint8_t*>(memory) + for_slots);
  std::vector<decltype(Routine::translation)> starts;
  for (const Routine* routine : routines) {
    starts.push_back(rest.getCurr<decltype(Routine::translation)>());
    RoutineTranslator(*routine, rest).translate();
  }
  // A hardened system may refuse.
  if (mprotect(memory, size, PROT_READ | PROT_EXEC) != 0) return nullptr;
  translator.install();
  for (std::size_t index = 0; index < routines.size(); ++index)
    routines[index]->translation = starts[index];
  return owner;
}

}  // namespace sim::nano

#else

std::shared_ptr<void> sim::nano::translate(Program& /*program*/) {
  return nullptr;
}

#endif
