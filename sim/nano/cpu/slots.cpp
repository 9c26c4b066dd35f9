#include "sim/nano/cpu/slots.hpp"

#include <utility>

#include "sim/nano/cpu/handlers.hpp"

namespace sim::nano {
namespace {

// Such a slot is left to Machine::step().
Slot plain_slot(Word halfword) {
  return {.run = handler_of({}), .offset = 2 * halfword};
}

// `latest` is the register that the slot before writes.
Slot slot_for(const std::vector<Instruction>& instructions, Word halfword, std::uint8_t latest) {
  if (halfword >= instructions.size()) return plain_slot(halfword);
  const Instruction& one = instructions[halfword];
  const bool adjusts_stack =
      one.op == Op::add && one.immediate && one.rd == stack_pointer && one.rs1 == stack_pointer;
  if (one.op > Op::jalr || (one.rd == stack_pointer && !adjusts_stack) ||
      (has_target(one.op) && halfword + as_signed(one.imm) / 2 >= instructions.size())) {
    return plain_slot(halfword);
  }
  Slot slot{.imm = one.imm,
            .offset = 2 * halfword,
            .rd = one.rd,
            .first = one.rs1,
            .second = one.rs2,
            .form = {one.op},
            .is_ordinary = true};
  if (one.immediate) {
    slot.form.operands = adjusts_stack ? Form::stack : Form::immediate;
  } else if (one.rs2 == latest && one.rs1 != latest) {
    std::swap(slot.first, slot.second);
    if (!is_commutative(one.op)) slot.form.operands = Form::swapped;
  }
  return slot;
}

}  // namespace

// Code cannot be told from data, so any halfword may start an instruction. The first pass follows
// the image from its start, and each later one goes from a halfword that has been stepped over
// until it meets an earlier pass.
Slots::Slots(const std::vector<Instruction>& instructions) : by_halfword(instructions.size() + 2) {
  slots.reserve(2 * by_halfword.size());
  for (Word start = 0; start < by_halfword.size(); ++start) {
    if (by_halfword[start] != nullptr) continue;
    std::uint8_t latest = discard;
    for (Word at = start;; at += instructions[at].length / 2) {
      if (const Slot* known = by_halfword[at]) {
        slots.push_back(
            {.run = rejoin, .target = known, .offset = known->offset, .first = known->first});
        break;
      }
      by_halfword[at] = &slots.emplace_back(slot_for(instructions, at, latest));
      latest = slots.back().rd;
      // The last two catch a program that runs off its end.
      if (at >= instructions.size()) break;
    }
  }
  for (Slot& slot : slots) {
    if (!slot.is_ordinary) continue;
    const Op op = slot.form.op;
    if (has_target(op)) slot.target = by_halfword[(slot.offset + slot.imm) / 2];
    slot.form.feeds_next = (is_arithmetic(op) || is_load(op)) && (&slot + 1)->first == slot.rd;
    slot.run = handler_of(slot.form);
  }
}

}  // namespace sim::nano
