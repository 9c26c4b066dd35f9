#include "sim/nano/cpu/handlers.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/nano/cpu/burst.hpp"

namespace sim::nano {
namespace {

[[gnu::noinline]] void stop(const Slot* slot, Machine& machine, Meter meter, Burst& burst) {
  machine.pc = burst.pc(slot);
  machine.elapsed.cycles = burst.now(meter);
  machine.elapsed.instructions += static_cast<Word>(meter);
}

[[gnu::noinline]] void step_plainly(const Slot* slot, Machine& machine, Meter meter, Burst& burst,
                                    Word /*first*/) {
  stop(slot, machine, meter, burst);
  machine.step();
}

[[gnu::always_inline]] inline void go_to(const Slot* target, Machine& machine, Meter meter,
                                         Burst& burst) {
  meter += charge(taken_branch_cycles);
  if (meter >= 0) [[unlikely]] {
    return stop(target, machine, meter, burst);
  }
  enter(target, machine, meter, burst);
}

template <Op op>
[[gnu::noinline]] void access_outside_ram(const Slot* slot, Machine& machine, Meter meter,
                                          Burst& burst, Word address) {
  constexpr Word size = access_size(op);
  if (is_load(op) && in_flash(address, size)) {
    machine.x[slot->rd] = loaded(op, machine.bus.read_flash(address, size));
    return enter(slot + 1, machine, meter + charge(cycles_of(op)), burst);
  }
  if (address % size != 0 || address < ram_base) {
    return step_plainly(slot, machine, meter, burst, 0);
  }
  burst.access = {address, size, burst.now(meter), burst.pc(slot)};
  if (is_load(op)) {
    machine.x[slot->rd] = loaded(op, machine.bus.read_device(burst.access));
  } else {
    const bool swapped = slot->form.operands == Form::swapped;
    machine.bus.write_device(burst.access, machine.x[swapped ? slot->first : slot->second]);
  }
  meter = burst.heed(machine.bus.next_event(), meter);
  enter(slot + 1, machine, meter + charge(cycles_of(op)), burst);
}

[[gnu::always_inline]] inline void dispatch(const Slot* slot, Machine& machine, Meter meter,
                                            Burst& burst, Word first) {
  slot->run(slot, machine, meter, burst, first);
}

// `then` runs the next slot.
template <Form form, Handler then = dispatch>
[[gnu::always_inline]] inline void handle(const Slot* slot, Machine& machine, Meter meter,
                                          Burst& burst, Word first) {
  constexpr Op op = form.op;
  Word* const x = machine.x.data();
  const Word second = form.operands >= Form::immediate ? slot->imm : x[slot->second];
  const Word a = form.operands == Form::swapped ? second : first;
  const Word b = form.operands == Form::swapped ? first : second;
  Word result = 0;
  if constexpr (is_arithmetic(op)) {
    result = compute(op, a, b);
    if (form.operands == Form::stack && !machine.stack.has_seen(result)) [[unlikely]] {
      return step_plainly(slot, machine, meter, burst, first);
    }
    x[slot->rd] = result;
  } else if constexpr (is_branch(op)) {
    if (compute(op, a, b) != 0) return go_to(slot->target, machine, meter, burst);
  } else if constexpr (is_load(op) || is_store(op)) {
    constexpr Word size = access_size(op);
    const Word address = a + slot->imm;
    if (!in_ram(address, size)) [[unlikely]] {
      return access_outside_ram<op>(slot, machine, meter, burst, address);
    }
    if constexpr (is_load(op)) {
      x[slot->rd] = result = loaded(op, machine.bus.read_ram(address, size));
    } else {
      machine.bus.write_ram(address, size, b);
    }
  } else if constexpr (op == Op::auipc) {
    x[slot->rd] = burst.pc(slot) + slot->imm;
  } else if constexpr (op == Op::jal) {
    x[slot->rd] = burst.pc(slot + 1);
    return go_to(slot->target, machine, meter, burst);
  } else {
    const Word offset = a + slot->imm - burst.base;
    if (offset >= burst.size) return step_plainly(slot, machine, meter, burst, first);
    x[slot->rd] = burst.pc(slot + 1);
    return go_to(burst.by_halfword[offset / 2], machine, meter, burst);
  }
  then(slot + 1, machine, meter + charge(cycles_of(op)), burst,
       form.feeds_next ? result : x[slot[1].first]);
}

// Forms are numbered for a table.
constexpr std::size_t form_count = 8 * (static_cast<std::size_t>(Op::jalr) + 1);

constexpr std::size_t number_of(Form form) {
  return 8 * static_cast<std::size_t>(form.op) + 2 * form.operands + form.feeds_next;
}

// A form that no slot has stands for one that some do, so that no handler is compiled for it.
constexpr Form form_of(std::size_t number) {
  const auto op = static_cast<Op>(number / 8);
  const auto operands = static_cast<Form::Operands>(number / 2 % 4);
  const bool can_swap = is_arithmetic(op) || is_branch(op) || is_store(op);
  const bool exists = operands == Form::swapped     ? can_swap && !is_commutative(op)
                      : operands == Form::immediate ? op < Op::mul
                                                    : op == Op::add;
  return {op, exists ? operands : Form::in_order,
          number % 2 != 0 && (is_arithmetic(op) || is_load(op))};
}

template <std::size_t... numbers>
constexpr std::array<Handler, form_count> all_handlers(std::index_sequence<numbers...> /*all*/) {
  return {handle<form_of(numbers)>...};
}

// The commonest forms in the code of 29 compiled games, which make up 94% of it. Every pair is
// compiled, so the time that takes grows with the square of this list.
constexpr auto common_forms = std::to_array<Form>({
    {Op::add, Form::immediate},
    {Op::add, Form::immediate, true},
    {Op::add},
    {Op::add, Form::in_order, true},
    {Op::add, Form::stack},
    {Op::add, Form::stack, true},
    {Op::sub},
    {Op::mul},
    {Op::sll, Form::immediate},
    {Op::sll, Form::immediate, true},
    {Op::srl, Form::immediate},
    {Op::bit_or},
    {Op::bit_or, Form::in_order, true},
    {Op::bit_and, Form::in_order, true},
    {Op::bit_and, Form::immediate},
    {Op::bit_and, Form::immediate, true},
    {Op::lw},
    {Op::lw, Form::in_order, true},
    {Op::sw},
    {Op::sw, Form::swapped},
    {Op::beq},
    {Op::bne},
    {Op::blt},
    {Op::bltu},
    {Op::bgeu},
    {Op::jal},
    {Op::jalr},
});
constexpr std::size_t common_count = common_forms.size();
constexpr std::size_t leading_count = common_count - 2;  // Nothing follows the two jumps.

std::size_t place_among_common(const Slot& slot) {
  if (!slot.is_ordinary) return common_count;
  return std::ranges::find(common_forms, slot.form) - common_forms.begin();
}

template <std::size_t... pairs>
constexpr std::array<Handler, sizeof...(pairs)> all_pairs(std::index_sequence<pairs...> /*all*/) {
  return {
      handle<common_forms[pairs / common_count], handle<common_forms[pairs % common_count]>>...};
}

}  // namespace

Handler handler_of(Form form) {
  static constexpr std::array handlers = all_handlers(std::make_index_sequence<form_count>());
  return form.op > Op::jalr ? step_plainly : handlers[number_of(form)];
}

void rejoin(const Slot* slot, Machine& machine, Meter meter, Burst& burst, Word first) {
  dispatch(slot->target, machine, meter, burst, first);
}

void join_pairs(Slots& code) {
  static constexpr std::array pairs =
      all_pairs(std::make_index_sequence<leading_count * common_count>());
  for (Slot& slot : code.slots) {
    const std::size_t row = place_among_common(slot);
    if (row >= leading_count) continue;
    const std::size_t column = place_among_common(*(&slot + 1));
    if (column < common_count) slot.run = pairs[row * common_count + column];
  }
}

}  // namespace sim::nano
