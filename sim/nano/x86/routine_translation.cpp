#include "sim/nano/x86/routine_translation.hpp"

#include <algorithm>
#include <utility>

namespace sim::nano::x86 {
namespace {

class RoutineTranslator {
 public:
  RoutineTranslator(const Routine& routine, Assembler& to) : routine_(routine), to_(to) {}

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

}  // namespace

bool can_translate(const Routine& routine) {
  return std::ranges::all_of(routine.steps, [](const Routine::Step& step) {
    return step.op < Op::mul && step.op != Op::slt && step.op != Op::sltu;
  });
}

std::size_t most_bytes_for(const Routine& routine) {
  return margin + 48 * (2 + routine.steps.size() + routine.pushes.size() + routine.bytes.size() +
                        routine.results.size());
}

void translate_routine(const Routine& routine, Assembler& to) {
  RoutineTranslator(routine, to).translate();
}

}  // namespace sim::nano::x86
