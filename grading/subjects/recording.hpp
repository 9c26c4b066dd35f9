#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "grading/subjects/reading.hpp"
#include "sim/core/game_info.hpp"
#include "sim/core/input_log.hpp"

namespace grading {

// An observation that a scenario kept for a judge, with whatever it made out there as entities.
// The replay shows it under a marker with the label, if it has one.
struct LabelledReading {
  std::string label;
  sim::Observation observation;
};

// One run of a subject from its start. Scenarios fork thousands of times, so a copy shares all
// that came before it and costs next to nothing.
class Recording {
 public:
  Recording(const sim::GameInfo& game, sim::Setup setup);

  void add_input(const sim::Input& input, sim::Tick ticks);
  // What was there to be seen. Dropped if it shows nothing new.
  void add_frame(const Reading& now);
  void add_reading(std::string label, sim::Observation observation);

  const sim::GameInfo& game() const { return *game_; }
  const sim::Setup& setup() const { return *setup_; }
  sim::Tick length() const { return length_; }
  sim::InputLog inputs() const;

  // In order of time. They last as long as the recording.
  std::vector<const LabelledReading*> readings() const;
  std::vector<const sim::Observation*> readings(std::string_view label) const;
  const sim::Observation* last_reading(std::string_view label) const;

  // In order of time. Most have no picture, as a frame keeps only the changes to its picture.
  std::vector<const Reading*> frames() const;
  std::size_t frame_count() const { return frame_count_; }

  // Every frame and labelled reading as a person is shown it, in order of time and one a tick. A
  // labelled reading hides a frame of its tick.
  void for_each_observation(const std::function<void(const sim::Observation&)>& visit) const;

 private:
  friend class EvidencePacker;
  friend class EvidenceUnpacker;
  struct Entry;

  std::vector<const Entry*> entries() const;
  Entry& add_entry();

  const sim::GameInfo* game_;
  std::shared_ptr<const sim::Setup> setup_;
  std::shared_ptr<Entry> newest_;
  std::shared_ptr<const Reading> last_frame_;
  sim::Tick length_ = 0;
  std::size_t frame_count_ = 0;
};

}  // namespace grading
