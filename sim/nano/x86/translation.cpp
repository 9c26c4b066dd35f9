// A translation is a slot's handler like any other, and covers only the usual case of each
// instruction. Before anything else (a device, a deeper stack, a division by zero, the deadline) it
// jumps to the interpreter's handler of that instruction, so those rules are written once.
//
// The flash never changes, so all is translated at once and then made read-only. Firmware can reach
// only its registers, and RAM, flash and slots at offsets that are checked.
#include "sim/nano/cpu/translation.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "sim/nano/cpu/burst.hpp"
#include "sim/nano/x86/assembler.hpp"
#include "sim/nano/x86/routine_translation.hpp"

namespace sim::nano {
namespace x86 {
namespace {

// The other arguments of a handler. rax, r8 and r9 are scratch.
constexpr Xbyak::Reg64 slot = rdi;
constexpr Xbyak::Reg64 meter = rdx;
constexpr Xbyak::Reg64 burst = rcx;
constexpr Xbyak::Reg32 first = r8d;

constexpr std::size_t most_bytes_each = 160;  // For one instruction, on either path.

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

std::vector<Routine*> routines_to_translate(Program& program) {
  std::vector<Routine*> routines;
  for (Slots::Send& send : program.code.sends) {
    for (Routine& routine : send.routines) {
      if (can_translate(routine)) routines.push_back(&routine);
    }
  }
  return routines;
}

class Translator {
 public:
  Translator(Program& program, std::uint8_t* memory, std::size_t size)
      : program_(program),
        slots_(program.code.by_halfword),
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
      if (!slots_[index]->is_ordinary) continue;
      slots_[index]->run = reinterpret_cast<Handler>(const_cast<std::uint8_t*>(code));
    }
  }

 private:
  const Instruction& instruction() const { return program_.instructions[index_]; }
  Word following() const { return index_ + instruction().length / 2; }
  Word target() const { return index_ + as_signed(instruction().imm) / 2; }

  // Data is swept as if it were code, which does no harm. Code that the sweep is out of step with,
  // or that only a pointer leads to, is interpreted as far as the next run.
  void find_runs() {
    bool after_break = true;
    for (index_ = 0; index_ < swept_.size(); index_ = following()) {
      const bool ordinary = slots_[index_]->is_ordinary;
      swept_[index_] = true;
      if (after_break) starts_run_[index_] = true;
      if (ordinary && has_target(instruction().op)) starts_run_[target()] = true;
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
    if (!slots_[index_]->is_ordinary || (has_target(op) && !swept_[target()])) {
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
    to.mov(slot, address_of(slots_[index_]));
    to.mov(first, x(slots_[index_]->first));
    to.mov(rax, reinterpret_cast<std::uintptr_t>(slots_[index_]->run));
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
    usual_.mov(slot, qword[burst + offsetof(Burst, by_halfword)]);
    usual_.mov(slot, qword[slot + rax * sizeof(void*)]);
    write_pc_plus(one.length);
    usual_.movzx(eax, byte[slot + offsetof(Slot, first)]);
    usual_.mov(first, dword[machine + rax * sizeof(Word) + Layout::registers]);
    usual_.jmp(qword[slot + offsetof(Slot, run)]);
  }

  const Program& program_;
  const std::vector<Slot*>& slots_;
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
}  // namespace x86

std::shared_ptr<void> translate(Program& program) {
  using namespace x86;
  if (!__builtin_cpu_supports("bmi2")) return nullptr;
  const std::vector<Routine*> routines = routines_to_translate(program);
  const std::size_t for_slots = 2 * (margin + most_bytes_each * (program.instructions.size() + 1));
  std::size_t size = for_slots + margin;
  for (const Routine* routine : routines) size += most_bytes_for(*routine);
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  std::shared_ptr<void> owner(memory, [size](void* start) { munmap(start, size); });
  Translator translator(program, static_cast<std::uint8_t*>(memory), for_slots);
  translator.translate();
  Assembler rest(size - for_slots, static_cast<std::uint8_t*>(memory) + for_slots);
  std::vector<decltype(Routine::translation)> starts;
  for (const Routine* routine : routines) {
    starts.push_back(rest.getCurr<decltype(Routine::translation)>());
    translate_routine(*routine, rest);
  }
  // A hardened system may refuse.
  if (mprotect(memory, size, PROT_READ | PROT_EXEC) != 0) return nullptr;
  translator.install();
  for (std::size_t index = 0; index < routines.size(); ++index)
    routines[index]->translation = starts[index];
  return owner;
}

}  // namespace sim::nano
