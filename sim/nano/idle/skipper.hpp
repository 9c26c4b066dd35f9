#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/nano/idle/known_loops.hpp"

namespace sim::nano {

// Runs a machine as `run` would, to the cycle, but jumps over the laps of idle loops. From time to
// time it watches where the program jumps, and tries to prove a loop in any pattern that repeats.
class Skipper {
 public:
  // With `dozes`, it also jumps over a loop that cannot be proved, such as one that divides the
  // time in floating point, for as long as a lap that is tried in each millisecond changes nothing.
  // The program then does the same, but up to a lap sooner or later.
  explicit Skipper(bool dozes) : dozes_(dozes) {}
  // Stops as `run` does for `deadline`, except that a skip may go on as far as `limit`.
  void run(Machine& machine, Cycle deadline, Cycle limit);

  // The world outside has changed, so what was proved no longer holds.
  void forget(Cycle now);

  std::int64_t skipped_instructions() const { return skipped_instructions_; }

 private:
  struct Landing {
    Word pc = 0;
    Word border = 0;  // The longest run of landings that both starts the watch and ends here.
    std::int64_t instructions = 0;
    bool read_clock = false;  // On the way here.
  };

  void skip(Machine& machine, Cycle deadline, Cycle limit);
  void await_next_loop(const Machine& machine);
  void watch(Machine& machine, Cycle deadline);
  // Gives the length of the shortest pattern that explains all the landings so far.
  std::size_t note_landing(const Machine& machine, bool read_clock);
  bool ends_long_lap(const Machine& machine);
  bool is_good_start(std::size_t period) const;
  bool prove(const Machine& machine, std::size_t period);
  void rest(Cycle now, Cycle longest);
  void give_up_watch(Cycle now);
  void doze(Machine& machine, Cycle deadline, Cycle limit);

  ProvedLoop proved_;
  KnownLoops known_;
  std::vector<Landing> landings_;
  std::optional<decltype(Machine::x)> first_registers_;  // At the first landing.
  std::size_t longest_period_ = 0;                       // Of any loop that has been proved.
  std::size_t period_ = 0;
  int tries_left_ = 0;
  std::int64_t changes_at_start_ = 0;
  Cycle watch_at_ = 0;
  Cycle busy_since_ = 0;  // The end of the last skip that was worth its proof.
  std::int64_t skipped_instructions_ = 0;

  bool dozes_;
  Word doze_from_ = 0;  // A landing just before the clock is read; 0 while there is no such loop.
  int landings_left_ = 0;
  Cycle proved_at_ = 0;  // The end of the last skip. Where proofs work, they are far cheaper.
};

}  // namespace sim::nano
