// A game that polls between short delays comes to the same few loops over and over, and to trace
// one takes far longer than to check that an earlier trace still holds.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/nano/idle/loop.hpp"

namespace sim::nano {

struct ProvedLoop {
  std::shared_ptr<const Loop> loop;
  std::int64_t laps = 0;

  // A short inner loop is better left to be part of the loop around it.
  static bool is_worth_skipping(const Loop& loop, std::int64_t laps) {
    return laps >= 4 && laps * loop.lap.cycles >= 512;
  }
};

class KnownLoops {
 public:
  void remember(const ProvedLoop& proved);

  // One that the machine is at the start of, proved anew. It has no loop if there is none.
  ProvedLoop recall(const Machine& machine);

  // The loop that was last remembered or recalled has ended. Gives how long it then was until the
  // next began, the time before; 0 if that is not known.
  Cycle note_end(Cycle now);

 private:
  struct Known {
    Word pc = 0;  // The loop's, kept at hand since it is asked for at every jump.
    // The premise that last failed, which is the likeliest to fail again.
    Premises::Fixed doubted;
    ProvedLoop last_time;
    Cycle gap_after = 0;
  };

  static bool memory_suits(Known& known, const Machine& machine);
  void note_start(Cycle now);

  std::vector<Known> known_;  // The most lately used first.
  bool is_in_first_ = false;
  std::optional<Cycle> first_ended_at_;
};

}  // namespace sim::nano
