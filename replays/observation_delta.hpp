#pragma once

#include <cstdint>

#include "io/bytes.hpp"
#include "sim/core/observation.hpp"

namespace replays {

// The latest observation of a chunk, less its tick, which each delta changes in place. A keyframe
// is the delta from a fresh one.
class DeltaState {
 public:
  // Writes the delta from this state to `next`. A caller that knows the picture to be the same
  // saves comparing it.
  void write_delta(const sim::Observation& next, bool same_picture, io::ByteWriter& out) const;

  // Throws Malformed, after which the state is of no use.
  void apply_delta(io::ByteReader& in);

  sim::Observation observation(sim::Tick tick);

  // Roughly the words of memory that all the deltas so far have written, which bounds both the
  // time that a seek takes and what a hostile chunk can allocate.
  std::uint64_t work() const { return work_; }
  static constexpr std::uint64_t work_per_chunk = 16 << 20;

 private:
  void spend(std::uint64_t work);
  void apply_fields(io::ByteReader& in, sim::Fields& fields);
  void apply_text(io::ByteReader& in, std::string& text);
  void apply_order(io::ByteReader& in);
  void apply_entities(io::ByteReader& in);
  void apply_picture(io::ByteReader& in);

  sim::Observation seen_;  // Its picture is a copy of `canvas_`, made only when it is asked for.
  sim::Picture canvas_;
  bool has_picture_ = false;
  std::uint64_t work_ = 0;
};

}  // namespace replays
