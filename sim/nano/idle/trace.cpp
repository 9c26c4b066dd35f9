// Turns one lap into a Loop. A first pass finds what the lap hands on to the next; if there is
// any such thing, a second pass follows it too.
#include <algorithm>
#include <utility>

#include "sim/nano/idle/loop.hpp"

namespace sim::nano {
namespace {

constexpr std::size_t most_cells = 1024;
constexpr std::size_t most_carried = 64;

// A register, or a word of RAM.
struct Cell {
  Word place = 0;
  Word initial = 0;
  Term term;
  bool read_first = false;
  bool written = false;
  bool fixed = false;  // See Premises::fixed.
};

// What one lap leaves for the next to read: a counter if it has a step, else a leftover.
struct Carried {
  Word place = 0;
  std::optional<Word> step;
};

class Tracer {
 public:
  Tracer(const Machine& machine, std::vector<Carried> carried);

  bool follow(std::int64_t instructions);
  std::optional<Loop> follow_idle_lap(Cycle start);
  std::vector<Carried> find_carried() const;
  std::optional<Loop> finish();

 private:
  bool follow_next();
  bool follow(const Instruction& instruction);
  std::optional<Term> load(Op op, Term address);
  bool store(Word size, Word address, Term value);
  std::optional<Term> access_csr(const Instruction& instruction);

  std::uint16_t add_cell(Word place, Word value);
  Cell& cell(Word place);
  Term read(Word place);
  void write(Word place, Term term);

  Term add_formula(const Formula& formula);
  // Nearly all of a lap is the same every time, so that case is kept short.
  [[gnu::always_inline]] Term combine(Op op, Term a, Term b) {
    const Word value = compute(op, a.value, b.value);
    if (a.varies() || b.varies()) return combine_varying(op, a, b, value);
    if (op == Op::add && b.value == 0 && b.input == 0) return a;
    fix(a);
    fix(b);
    return {value};
  }
  void fix(Term term) { cells_[term.input].fixed = true; }
  Term combine_varying(Op op, Term a, Term b, Word value);
  std::optional<Word> step_of(Term term) const;
  Term read_clock(const ClockView& view, Word source);
  Word pin(Term term);
  std::uint64_t leftovers_in(Term term) const;
  bool settle_carried();
  void note_inputs();

  const Machine& machine_;
  std::vector<Carried> carried_;  // Each starts as the formula with the same index.
  Loop loop_;
  Word pc_;
  Word status_;                  // mstatus
  bool samples_clocks_ = false;  // Their values are taken as they are, not as formulas.
  std::vector<Cell> cells_;
  std::array<std::uint16_t, ram_size / 4> cell_of_word_{};
};

Tracer::Tracer(const Machine& machine, std::vector<Carried> carried)
    : machine_(machine),
      carried_(std::move(carried)),
      pc_(machine.pc),
      status_(machine.csrs.status()) {
  loop_.start = machine.elapsed;
  loop_.until = machine.bus.next_event();
  cells_.reserve(most_cells);
  for (Word index = 0; index <= discard; ++index) add_cell(index, machine.x[index]);
  for (const Carried& one : carried_) {
    Cell& start = cell(one.place);
    const std::uint64_t own_bit = std::uint64_t{1} << loop_.formulas.size();
    start.term = add_formula({.kind = one.step ? Formula::linear : Formula::leftover,
                              .value = start.initial,
                              .b = {one.step.value_or(0)},
                              .leftovers = one.step ? 0 : own_bit});
  }
}

bool Tracer::follow_next() {
  // No instruction adds more than one cell or a few formulas.
  if (cells_.size() >= most_cells || loop_.formulas.size() + 8 > Loop::most_formulas) return false;
  // Code in RAM is left out, because the lap itself might rewrite it.
  const Instruction* instruction = machine_.program->instruction_at(pc_);
  if (instruction == nullptr || !follow(*instruction)) return false;
  loop_.lap.cycles += cycles_of(instruction->op);
  ++loop_.lap.instructions;
  return true;
}

[[gnu::flatten]] bool Tracer::follow(std::int64_t instructions) {
  while (loop_.lap.instructions < instructions) {
    if (!follow_next()) return false;
  }
  return pc_ == machine_.pc && status_ == machine_.csrs.status();
}

[[gnu::flatten]] std::optional<Loop> Tracer::follow_idle_lap(Cycle start) {
  constexpr std::int64_t longest_idle_lap = 6000;
  samples_clocks_ = true;
  loop_.start.cycles = start;
  const auto is_as_found = [](const Cell& one) {
    return !one.read_first || one.term.value == one.initial;
  };
  while (loop_.lap.instructions < longest_idle_lap && follow_next()) {
    if (pc_ == machine_.pc && status_ == machine_.csrs.status() &&
        std::all_of(cells_.begin(), cells_.end(), is_as_found))
      return std::move(loop_);
  }
  return std::nullopt;
}

bool Tracer::follow(const Instruction& instruction) {
  const Op op = instruction.op;
  const Word pc = std::exchange(pc_, pc_ + instruction.length);
  const Term imm{instruction.imm};
  std::optional<Term> result;
  if (is_arithmetic(op)) {
    result =
        combine(op, read(instruction.rs1), instruction.immediate ? imm : read(instruction.rs2));
  } else if (is_branch(op)) {
    if (pin(combine(op, read(instruction.rs1), read(instruction.rs2))) == 0) return true;
    pc_ = pc + imm.value;
    loop_.lap.cycles += taken_branch_cycles - cycles_of(op);
    return true;
  } else if (is_load(op)) {
    result = load(op, combine(Op::add, read(instruction.rs1), imm));
  } else if (is_store(op)) {
    return store(access_size(op), pin(read(instruction.rs1)) + imm.value, read(instruction.rs2));
  } else if (op == Op::jal || op == Op::jalr) {
    result = Term{pc_};
    pc_ = ((op == Op::jal ? pc : pin(read(instruction.rs1))) + imm.value) & ~Word{1};
  } else if (op == Op::auipc) {
    result = Term{pc + imm.value};
  } else if (is_csr(op)) {
    result = access_csr(instruction);
  }
  if (!result) return false;
  if (instruction.rd == stack_pointer) {
    if (!machine_.stack.has_seen(pin(*result))) return false;
    std::vector<Word>& noted = loop_.premises.stack_pointers;
    if (!samples_clocks_ && std::ranges::count(noted, result->value) == 0) {
      noted.push_back(result->value);
    }
  }
  if (instruction.rd != discard) write(instruction.rd, *result);
  return true;
}

std::optional<Term> Tracer::load(Op op, Term address) {
  const Bus& bus = machine_.bus;
  const Word size = access_size(op);
  if (address.value % size != 0) return std::nullopt;
  if (in_flash(address.value)) {
    const Word value = loaded(op, bus.read_flash(address.value, size));
    fix(address);
    if (!address.varies()) return Term{value};
    // It must be aligned and in flash in every lap, so no leftover may decide it.
    if (leftovers_in(address) != 0) return std::nullopt;
    return add_formula({.kind = Formula::table, .op = op, .value = value, .a = address});
  }
  const Word at = pin(address);
  if (in_ram(at)) {
    const Term word = read(at & ~Word{3});
    if (size == 4) return word;
    const Term at_top = combine(Op::sll, word, {32 - 8 * size - at % 4 * 8});
    return combine(op == Op::lb || op == Op::lh ? Op::sra : Op::srl, at_top, {32 - 8 * size});
  }
  if (const auto view = bus.clock_at(at, size)) return read_clock(*view, at);
  const auto steady = bus.steady_value(at, size, loop_.start.cycles);
  if (!steady) return std::nullopt;
  loop_.until = std::min(loop_.until, steady->until);
  if (!samples_clocks_) loop_.premises.readings.push_back({at, size, steady->value});
  return Term{loaded(op, steady->value)};
}

bool Tracer::store(Word size, Word address, Term value) {
  if (address % size != 0) return false;
  if (!in_ram(address)) {
    loop_.premises.are_complete = false;
    return !machine_.stack.crossed(ram_base) &&
           machine_.bus.ignores_write(address, size, pin(value));
  }
  const Word place = address & ~Word{3};
  if (machine_.bus.streams_from(place)) return false;
  if (size < 4) {
    const Word shift = address % 4 * 8;
    const Term kept = combine(Op::bit_and, read(place), {~(size_mask(size) << shift)});
    const Term part = combine(Op::bit_and, value, {size_mask(size)});
    value = combine(Op::bit_or, kept, combine(Op::sll, part, {shift}));
  }
  write(place, value);
  return true;
}

std::optional<Term> Tracer::access_csr(const Instruction& instruction) {
  if (instruction.imm != csr::mstatus) {
    const std::optional<ClockView> view = machine_.clock_in_csr(instruction.imm);
    if (!view || writes_csr(instruction)) return std::nullopt;
    return read_clock(*view, instruction.imm);
  }
  loop_.premises.are_complete = false;
  // A critical section changes nothing so long as no interrupt is waiting.
  if (machine_.bus.eclic().request() || machine_.csrs.enables_standard_interrupts()) {
    return std::nullopt;
  }
  const Word operand = instruction.immediate ? instruction.rs1 : pin(read(instruction.rs1));
  const Word changed = csr_result(instruction.op, status_, operand);
  if (((changed ^ status_) & ~Csrs::interrupts_on) != 0) return std::nullopt;
  return Term{std::exchange(status_, changed)};
}

std::uint16_t Tracer::add_cell(Word place, Word value) {
  const auto index = static_cast<std::uint16_t>(cells_.size());
  cells_.push_back({place, value, {.value = value, .input = index}});
  return index;
}

Cell& Tracer::cell(Word place) {
  if (place < ram_base) return cells_[place];
  std::uint16_t& index = cell_of_word_[(place - ram_base) / 4];
  if (index == 0) index = add_cell(place, machine_.bus.read_ram(place, 4));
  return cells_[index];
}

Term Tracer::read(Word place) {
  Cell& source = cell(place);
  source.read_first = source.read_first || !source.written;
  return source.term;
}

void Tracer::write(Word place, Term term) {
  Cell& target = cell(place);
  target.written = true;
  target.term = term;
}

Term Tracer::add_formula(const Formula& formula) {
  loop_.formulas.push_back(formula);
  return {formula.value, static_cast<std::int16_t>(loop_.formulas.size() - 1)};
}

[[gnu::noinline]] Term Tracer::combine_varying(Op op, Term a, Term b, Word value) {
  const auto is_zero = [this](Term term) {
    if (term.varies() || term.value != 0) return false;
    fix(term);
    return true;
  };
  const bool adds = op == Op::add || op == Op::bit_or;
  if (is_zero(b) && (adds || op == Op::sub)) return a;
  if (is_zero(a) && adds) return b;
  const bool compares = is_branch(op) || op == Op::slt || op == Op::sltu;
  if (a.formula == b.formula && (compares || op == Op::sub)) return {value};
  const std::optional<Word> step_a = step_of(a);
  const std::optional<Word> step_b = step_of(b);
  if (step_a && step_b && (op == Op::add || op == Op::sub)) {
    fix(a);
    fix(b);
    return add_formula({.value = value, .b = {compute(op, *step_a, *step_b)}});
  }
  return add_formula({.kind = Formula::operation,
                      .op = op,
                      .value = value,
                      .a = a,
                      .b = b,
                      .leftovers = leftovers_in(a) | leftovers_in(b)});
}

std::optional<Word> Tracer::step_of(Term term) const {
  if (!term.varies()) return 0;
  const Formula& formula = loop_.formulas[term.formula];
  return formula.kind == Formula::linear ? std::optional(formula.b.value) : std::nullopt;
}

Term Tracer::read_clock(const ClockView& view, Word source) {
  if (samples_clocks_) return {view.at(loop_.start.cycles + loop_.lap.cycles)};
  loop_.clocks.push_back(view);
  loop_.premises.clock_sources.push_back(source);
  const Term time = add_formula({.kind = Formula::clock,
                                 .value = view.at(loop_.start.cycles + loop_.lap.cycles),
                                 .a = {static_cast<Word>(loop_.clocks.size() - 1)},
                                 .b = {static_cast<Word>(loop_.lap.cycles)}});
  // The high word so seldom changes that it is cheaper to start again when it does.
  return view.high ? Term{pin(time)} : time;
}

Word Tracer::pin(Term term) {
  if (term.varies()) loop_.formulas[term.formula].pinned = true;
  fix(term);
  return term.value;
}

std::uint64_t Tracer::leftovers_in(Term term) const {
  return term.varies() ? loop_.formulas[term.formula].leftovers : 0;
}

std::vector<Carried> Tracer::find_carried() const {
  std::vector<Carried> carried;
  for (const Cell& one : cells_) {
    if (!one.read_first) continue;
    if (one.term.varies()) {
      carried.push_back({one.place});
    } else if (one.term.value != one.initial) {
      carried.push_back({one.place, one.term.value - one.initial});
    }
  }
  return carried;
}

// Checks that each counter does count. A leftover that is only saved and restored may be anything,
// but one that steers this lap or feeds the next must stay as it is.
bool Tracer::settle_carried() {
  std::uint64_t needed = 0;
  for (const Formula& formula : loop_.formulas) needed |= formula.pinned ? formula.leftovers : 0;
  for (const Carried& one : carried_) needed |= leftovers_in(cell(one.place).term);
  for (std::size_t index = 0; index < carried_.size(); ++index) {
    Cell& end = cell(carried_[index].place);
    Formula& start = loop_.formulas[index];
    if (carried_[index].step) {
      if (step_of(end.term) != carried_[index].step) return false;
      end.fixed = true;
    } else if ((needed & start.leftovers) != 0) {
      if (pin(end.term) != end.initial) return false;
      start.kind = Formula::linear;
      end.fixed = true;
    } else {
      const auto result = std::find_if(loop_.results.begin(), loop_.results.end(),
                                       [&end](const auto& one) { return one.place == end.place; });
      start.a.value = static_cast<Word>(result - loop_.results.begin());
      loop_.has_leftovers = true;
    }
  }
  return true;
}

void Tracer::note_inputs() {
  Premises& premises = loop_.premises;
  premises.pc = machine_.pc;
  premises.places.reserve(cells_.size());
  for (const Cell& one : cells_) {
    premises.places.push_back(one.place);
    if (one.fixed) premises.fixed.push_back({one.place, one.initial});
  }
}

std::optional<Loop> Tracer::finish() {
  for (Cell& one : cells_) {
    if (!one.written) continue;
    loop_.results.push_back({one.place, one.term});
    // What was taken to be the same in every lap must be.
    const auto is_this = [&one](const Carried& carried) { return carried.place == one.place; };
    const bool is_restored = &cells_[one.term.input] == &one;
    if (one.read_first && !is_restored && std::ranges::none_of(carried_, is_this)) {
      pin(one.term);
      one.fixed = true;
    }
  }
  if (!settle_carried()) return std::nullopt;
  note_inputs();
  return std::move(loop_);
}

}  // namespace

std::optional<Loop> trace_idle_lap(const Machine& machine, Cycle start) {
  return Tracer(machine, {}).follow_idle_lap(start);
}

std::optional<Loop> trace_loop(const Machine& machine, std::int64_t instructions) {
  Tracer first(machine, {});
  if (!first.follow(instructions)) return std::nullopt;
  std::vector<Carried> carried = first.find_carried();
  if (carried.empty()) return first.finish();
  if (carried.size() > most_carried) return std::nullopt;
  Tracer second(machine, std::move(carried));
  return second.follow(instructions) ? second.finish() : std::nullopt;
}

}  // namespace sim::nano
