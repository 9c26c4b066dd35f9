// One lap of a loop, as formulas in the lap's number.
//
// A lap that changes no device can differ from the next only through the time, or through what the
// lap before left behind. Each value that derives from those is a formula; all others are the same
// in every lap. The formulas that steer the lap (branches, addresses) are pinned to what they were
// in lap 0, and interval arithmetic shows how many laps the pins hold for. All those laps run the
// same instructions, so the state after any of them follows from the formulas alone.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/nano/cpu/machine.hpp"
#include "sim/nano/idle/range.hpp"

namespace sim::nano {

struct Term {
  static constexpr std::int16_t constant = -1;

  Word value = 0;  // In lap 0.
  std::int16_t formula = constant;
  // For a constant that is a mere copy of what the lap found, an index into Premises::places.
  std::uint16_t input = 0;

  bool varies() const { return formula != constant; }
};

struct Formula {
  enum Kind : std::uint8_t {
    linear,     // value + lap * b
    clock,      // Loop::clocks[a], b cycles into the lap
    operation,  // a op b
    table,      // What the load `op` finds in flash at a
    leftover,   // What the lap before left in Loop::results[a]; it may be anything.
  };

  Kind kind = linear;
  Op op = Op::add;
  bool pinned = false;
  Word value = 0;  // In lap 0.
  Term a;
  Term b;
  std::uint64_t leftovers = 0;  // A bit for each that it derives from.
};

// What a trace took from the machine. Wherever these hold, and the pins do, it is right again.
struct Premises {
  struct Fixed {
    Word place = 0;
    Word value = 0;
  };

  struct Reading {
    Word address = 0;
    Word size = 0;
    Word value = 0;
  };

  bool are_complete = true;  // Not if the lap stores to a device or touches mstatus.
  Word pc = 0;
  std::vector<Word> places;
  // The inputs that went into other constants. One that is only saved, or only meets what varies,
  // as the time at which a delay began does, may be anything.
  std::vector<Fixed> fixed;
  std::vector<Word> stack_pointers;
  std::vector<Reading> readings;    // Of devices.
  std::vector<Word> clock_sources;  // For each of Loop::clocks, its address or its CSR.
};

struct Loop {
  static constexpr std::size_t most_formulas = 1024;

  // A register, by its number, or a word of RAM, by its address.
  struct Result {
    Word place = 0;
    Term term;
  };

  // How many laps, from lap 0, are proved to be alike. A good guess saves searching.
  std::int64_t count_laps(const Bus& bus, std::int64_t guess = 0) const;

  // Puts the machine where it would be after that many laps, which must be two or more.
  void finish_laps(std::int64_t laps, Machine& machine) const;

  Elapsed start;
  Elapsed lap;
  Cycle until = never;  // A device that it reads may change then.
  std::vector<Formula> formulas;
  std::vector<ClockView> clocks;
  std::vector<Result> results;  // All that a lap writes.
  bool has_leftovers = false;
  Premises premises;

 private:
  using Ranges = std::array<Range, most_formulas>;

  // Bounds each formula over those laps; false as soon as a pin may not hold. `before` has the
  // formulas in the lap before, where that is known.
  bool evaluate(std::int64_t first, std::int64_t last, const Bus& bus, const Ranges* before,
                Ranges& ranges) const;
};

// Follows the machine's next `instructions` without running them. Gives nothing unless they lead
// back to the same pc, and change nothing but registers and RAM.
std::optional<Loop> trace_loop(const Machine& machine, std::int64_t instructions);

// Follows the machine as if the time were `start`. Gives nothing unless it soon comes back to the
// same pc, with no device changed and with all that it has read as it found it. Only `lap` and
// `until` are of use.
std::optional<Loop> trace_idle_lap(const Machine& machine, Cycle start);

}  // namespace sim::nano
