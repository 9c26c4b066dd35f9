#include "sim/nano/idle/routine.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <span>
#include <utility>

#include "sim/nano/cpu/machine.hpp"

namespace sim::nano {
namespace {

using Value = Routine::Value;

constexpr int longest_routine = 3000;  // In cycles. Drawing one point, window and all, fits.
constexpr int longest_preamble = 200;  // In instructions, before the first byte.
constexpr Word deepest_stack = 512;
constexpr Word speed_count = 5;  // Dividers of 2 to 32.

// Runs code with the registers unknown, for as long as nothing that is unknown steers it.
class Follower {
 public:
  Follower(Word head, Word speed) {
    routine_.end = head;
    for (std::uint8_t index = 0; index < discard; ++index) x_[index] = {index};
    spi_.write(0, Spi::master_on | speed << 3, 0, 1);
    routine_.frame_cycles = spi_.frame_cycles();
  }

  // Gives how many instructions lead to the last place at which a routine could end.
  int follow(const std::vector<Instruction>& instructions, int most) {
    int good = 0;
    while (routine_.end < instructions.size()) {
      if (!routine_.bytes.empty() && spi_.at_rest()) good = routine_.instructions;
      if (routine_.instructions == most || routine_.cycles >= longest_routine) break;
      if (!sending_ && routine_.instructions == longest_preamble) break;
      const Instruction& instruction = instructions[routine_.end];
      if (!follow(instruction)) break;
      routine_.cycles += cycles_of(instruction.op);
      ++routine_.instructions;
    }
    return good;
  }

  Routine finish() {
    for (std::uint8_t index = 1; index < discard; ++index) {
      if (x_[index] != Value{index}) routine_.results.push_back({index, x_[index]});
    }
    for (Word index = 0; index < routine_.bytes.size(); ++index) {
      if (index == 0 || routine_.messages.back().count == 4 ||
          routine_.bytes[index].pins != routine_.bytes[index - 1].pins)
        routine_.messages.push_back({index});
      ++routine_.messages.back().count;
    }
    std::bitset<256> used;
    for (const auto& step : routine_.steps) used.set(step.a.source).set(step.b.source);
    for (const auto& push : routine_.pushes) used.set(push.value.source);
    for (const auto& byte : routine_.bytes) used.set(byte.value.source);
    for (const auto& result : routine_.results) used.set(result.value.source);
    for (std::uint8_t index = 1; index < discard; ++index) {
      if (used[index]) routine_.inputs.push_back(index);
    }
    return std::move(routine_);
  }

 private:
  bool follow(const Instruction& instruction) {
    const Op op = instruction.op;
    const Value a = x_[instruction.rs1];
    const Value b = instruction.immediate ? Value{0, instruction.imm} : x_[instruction.rs2];
    const Value indexed{a.source, a.plus + instruction.imm};
    const Word pc = 2 * routine_.end;
    const Value relative{Routine::code_source, pc + instruction.imm};
    routine_.end += instruction.length / 2;
    if (is_arithmetic(op)) return set(instruction.rd, combine(op, a, b));
    if (is_load(op)) return set(instruction.rd, load(op, indexed));
    if (is_store(op)) return store(access_size(op), indexed, x_[instruction.rs2], pc);
    if (op == Op::auipc) return set(instruction.rd, relative);
    if (op == Op::jal || op == Op::jalr) {
      return set(instruction.rd, Value{Routine::code_source, pc + instruction.length}) &&
             jump(op == Op::jal ? relative : indexed);
    }
    if (!is_branch(op) || !a.constant() || !b.constant()) return false;
    if (compute(op, a.plus, b.plus) == 0) return true;
    routine_.cycles += taken_branch_cycles - cycles_of(op);
    return jump(relative);
  }

  bool jump(Value target) {
    routine_.end = target.plus / 2;
    return target.source == Routine::code_source;
  }

  bool set(std::uint8_t rd, std::optional<Value> value) {
    if (!value) return false;
    if (rd == stack_pointer) {
      const Word depth = -value->plus;
      if (value->source != stack_pointer || depth > deepest_stack || depth % 4 != 0) return false;
      routine_.depth = std::max(routine_.depth, depth);
    }
    x_[rd] = *value;
    return true;
  }

  std::optional<Value> combine(Op op, Value a, Value b) {
    if (a.constant() && b.constant()) return Value{0, compute(op, a.plus, b.plus)};
    if (op == Op::add && a.constant()) std::swap(a, b);
    if (op == Op::add && b.constant()) return Value{a.source, a.plus + b.plus};
    if (routine_.steps.size() == Routine::most_steps) return std::nullopt;
    routine_.steps.push_back({op, a, b});
    return Value{static_cast<std::uint8_t>(Routine::code_source + routine_.steps.size())};
  }

  // Only what the routine itself has pushed is known, and only in the size in which it was.
  std::optional<Value> pop(Op op, Word depth) {
    const Word size = access_size(op);
    const auto push = std::find_if(
        routine_.pushes.rbegin(), routine_.pushes.rend(), [depth, size](const Routine::Push& one) {
          return one.depth < depth + one.size && depth < one.depth + size;
        });
    if (push == routine_.pushes.rend() || push->depth != depth || push->size != size) {
      return std::nullopt;
    }
    if (size == 4) return push->value;
    if (op == Op::lbu || op == Op::lhu) {
      return combine(Op::bit_and, push->value, {0, size_mask(size)});
    }
    const Value shift{0, 32 - 8 * size};
    const std::optional<Value> at_top = combine(Op::sll, push->value, shift);
    return at_top ? combine(Op::sra, *at_top, shift) : std::nullopt;
  }

  std::optional<Value> load(Op op, Value address) {
    if (address.source == stack_pointer) return pop(op, -address.plus);
    const Word offset = address.plus - spi0_base;
    if (!address.constant() || op != Op::lw) return std::nullopt;
    advance_link();
    const bool has_answer = offset == Spi::data_register && !routine_.bytes.empty();
    if (offset != Spi::status_register && !has_answer) return std::nullopt;
    const Word value = spi_.read(offset);
    spi_.after_read(offset);
    return Value{0, value};
  }

  bool store(Word size, Value address, Value value, Word pc) {
    if (address.source == stack_pointer) {
      const Word depth = -address.plus;
      if (depth == 0 || depth > routine_.depth || depth % size != 0) return false;
      std::erase_if(routine_.pushes, [depth, size](const Routine::Push& one) {
        return one.depth == depth && one.size == size;
      });
      routine_.pushes.push_back({depth, size, value});
      return true;
    }
    if (!address.constant() || size != 4) return false;
    advance_link();
    if (address.plus != spi0_base + Spi::data_register) {
      return value.constant() && drive_pins(address.plus - port_b_base, value.plus);
    }
    if (!spi_.at_rest() || routine_.bytes.size() == Routine::most_bytes) return false;
    spi_.write(Spi::data_register, 0, routine_.cycles, 1);
    sending_ = {.sent_at = pc, .value = value};
    return true;
  }

  bool drive_pins(Word offset, Word value) {
    constexpr Word harmless = lcd_is_data_pin | lcd_deselect_pin;
    if (offset != Gpio::set_register && offset != Gpio::clear_register) return false;
    const Word change = offset == Gpio::set_register ? value : value << 16;
    routine_.pins = (routine_.pins & ~(change >> 16)) | change;
    return (change & ~(harmless << 16 | harmless)) == 0;
  }

  void advance_link() {
    if (!sending_ || routine_.cycles < spi_.frame_end()) return;
    spi_.finish_frame();
    sending_->pins = routine_.pins;
    routine_.bytes.push_back(*sending_);
  }

  Routine routine_;
  std::array<Value, discard + 1> x_;
  Spi spi_;
  std::optional<Routine::Byte> sending_;  // The latest.
};

}  // namespace

bool Routine::suits_stack(const Machine& machine) const {
  const Word sp = machine.x[stack_pointer];
  return in_ram(sp - 4, 4) && in_ram(sp - depth - 4) && machine.stack.has_seen(sp) &&
         machine.stack.has_seen(sp - depth);
}

[[gnu::noinline]] void Routine::calculate(Machine& machine, Word code_base,
                                          Scratch& scratch) const {
  auto& sources = scratch.sources;
  sources[0] = 0;
  for (const std::uint8_t input : inputs) sources[input] = machine.x[input];
  sources[code_source] = code_base;
  const auto get = [&sources](Value value) { return sources[value.source] + value.plus; };
  std::size_t last = code_source;
  for (const Step& step : steps) sources[++last] = compute(step.op, get(step.a), get(step.b));
  for (const Push& push : pushes) {
    machine.bus.write_ram(machine.x[stack_pointer] - push.depth, push.size, get(push.value));
  }
  for (std::size_t index = 0; index < messages.size(); ++index) {
    Word& packed = scratch.messages[index] = 0;
    for (const Byte& byte : std::span(bytes).subspan(messages[index].first, messages[index].count))
      packed = packed << 8 | (get(byte.value) & 0xFF);
  }
  scratch.last_value = get(bytes.back().value);
  for (const Result& result : results) machine.x[result.rd] = get(result.value);
}

[[gnu::flatten]] void Routine::apply(Machine& machine, Word code_base) const {
  Scratch scratch;
  translation ? translation(machine, code_base, scratch) : calculate(machine, code_base, scratch);
  Bus& bus = machine.bus;
  Word driven = 0;
  const Word* next = scratch.messages.data();
  for (const auto [first, count] : messages) {
    const Word packed = *next++;
    const Byte& last = bytes[first + count - 1];
    if (std::exchange(driven, last.pins) != last.pins) bus.drive_link_pins(last.pins);
    if (bus.send_whole(packed, count, code_base + last.sent_at)) continue;
    for (Word index = 0; index < count; ++index)
      bus.send_at_once(packed >> 8 * (count - 1 - index), code_base + bytes[first + index].sent_at);
  }
  bus.finish_sending(scratch.last_value, code_base + bytes.back().sent_at, frame_cycles);
  if (driven != pins) bus.drive_link_pins(pins);
}

std::vector<Routine> find_routines(const std::vector<Instruction>& instructions, Word head) {
  std::vector<Routine> found;
  for (Word speed = 0; speed < speed_count; ++speed) {
    const int length = Follower(head, speed).follow(instructions, longest_routine);
    if (length == 0) break;
    Follower follower(head, speed);
    follower.follow(instructions, length);
    found.push_back(follower.finish());
  }
  return found;
}

}  // namespace sim::nano
