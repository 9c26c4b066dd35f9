// What RV32IMAC's instructions mean and cost, for all that runs or reasons about them.
#pragma once

#include <cstdint>

#include "sim/nano/chip.hpp"

namespace sim::nano {

// clang-format off
enum class Op : std::uint8_t {
  add, sll, slt, sltu, bit_xor, srl, bit_or, bit_and, sub, sra,
  mul, mulh, mulhsu, mulhu, div, divu, rem, remu,
  beq, bne, blt, bge, bltu, bgeu,
  lb, lh, lw, lbu, lhu,
  sb, sh, sw,
  auipc, jal, jalr,
  atomic, csr_write, csr_set, csr_clear, ecall, ebreak, mret, wfi, illegal,
};
// clang-format on

constexpr std::uint8_t link_register = 1;
constexpr std::uint8_t stack_pointer = 2;
constexpr std::uint8_t discard = 32;  // Stands for x0 as a destination, so that x0 stays 0.

// A compressed instruction decodes to the one that it stands for, and lui and fence to additions.
struct Instruction {
  Op op = Op::illegal;
  std::uint8_t rd = discard;
  std::uint8_t rs1 = 0;
  std::uint8_t rs2 = 0;
  std::uint8_t length = 4;
  bool immediate = false;  // Arithmetic takes `imm` for rs2; a CSR takes the number in rs1 itself.
  Word imm = 0;            // Also a CSR's number, or an atomic's function.
};

Instruction decode(Word encoding);

constexpr bool is_arithmetic(Op op) {
  return op <= Op::remu;
}
constexpr bool is_branch(Op op) {
  return op >= Op::beq && op <= Op::bgeu;
}
constexpr bool is_load(Op op) {
  return op >= Op::lb && op <= Op::lhu;
}
constexpr bool is_store(Op op) {
  return op >= Op::sb && op <= Op::sw;
}
constexpr bool has_target(Op op) {
  return is_branch(op) || op == Op::jal;
}
constexpr bool is_commutative(Op op) {
  return op == Op::add || op == Op::bit_and || op == Op::bit_or || op == Op::bit_xor ||
         op == Op::mul || op == Op::beq || op == Op::bne;
}
constexpr bool is_csr(Op op) {
  return op >= Op::csr_write && op <= Op::csr_clear;
}

// The core's maker publishes no table of cycles, so these are estimates for a two-stage pipeline.
constexpr int taken_branch_cycles = 2;
constexpr int cycles_of(Op op) {
  if (op >= Op::div && op <= Op::remu) return 17;
  return is_load(op) || op == Op::jal || op == Op::jalr || op == Op::atomic ? 2 : 1;
}

constexpr Word access_size(Op op) {
  if (op == Op::lw || op == Op::sw) return 4;
  return op == Op::lh || op == Op::lhu || op == Op::sh ? 2 : 1;
}

constexpr std::int32_t as_signed(Word word) {
  return static_cast<std::int32_t>(word);
}

constexpr Word sign_extended(Word word, unsigned width) {
  return as_signed(word << (32 - width)) >> (32 - width);
}

// What a load leaves in its register, given the bytes that it read.
constexpr Word loaded(Op op, Word bytes) {
  return op == Op::lb || op == Op::lh ? sign_extended(bytes, 8 * access_size(op)) : bytes;
}

// The result of arithmetic, or whether a branch is taken.
[[gnu::always_inline]] constexpr Word compute(Op op, Word a, Word b) {
  const std::int64_t signed_a = as_signed(a);
  const std::int64_t signed_b = as_signed(b);
  const bool negates = signed_b == -1;  // The one quotient that can overflow.
  // clang-format off
  switch (op) {
    case Op::add: return a + b;
    case Op::sub: return a - b;
    case Op::sll: return a << (b & 31);
    case Op::srl: return a >> (b & 31);
    case Op::sra: return as_signed(a) >> (b & 31);
    case Op::bit_xor: return a ^ b;
    case Op::bit_or: return a | b;
    case Op::bit_and: return a & b;
    case Op::mul: return a * b;
    case Op::mulh: return static_cast<Word>(signed_a * signed_b >> 32);
    case Op::mulhsu: return static_cast<Word>(signed_a * std::int64_t{b} >> 32);
    case Op::mulhu: return static_cast<Word>(std::uint64_t{a} * b >> 32);
    case Op::div: return b == 0 ? ~Word{0} : negates ? -a : as_signed(a) / as_signed(b);
    case Op::divu: return b == 0 ? ~Word{0} : a / b;
    case Op::rem: return b == 0 ? a : negates ? 0 : as_signed(a) % as_signed(b);
    case Op::remu: return b == 0 ? a : a % b;
    case Op::beq: return a == b;
    case Op::bne: return a != b;
    case Op::slt: case Op::blt: return signed_a < signed_b;
    case Op::bge: return signed_a >= signed_b;
    case Op::sltu: case Op::bltu: return a < b;
    case Op::bgeu: return a >= b;
    default: return 0;
  }
  // clang-format on
}

// What a CSR instruction leaves in a register that held `old`.
constexpr Word csr_result(Op op, Word old, Word operand) {
  if (op == Op::csr_write) return operand;
  return op == Op::csr_set ? old | operand : old & ~operand;
}

constexpr bool writes_csr(const Instruction& instruction) {
  return instruction.op == Op::csr_write || instruction.rs1 != 0;
}

// The values of `imm` in an Op::atomic.
enum class Atomic : Word {
  add = 0,
  swap = 1,
  load_reserved = 2,
  store_conditional = 3,
  bit_xor = 4,
  bit_or = 8,
  bit_and = 12,
  min = 16,
  max = 20,
  min_unsigned = 24,
  max_unsigned = 28,
};

}  // namespace sim::nano
