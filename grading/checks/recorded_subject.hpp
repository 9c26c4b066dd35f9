#pragma once

#include <memory>
#include <string>

#include "grading/subjects/recording.hpp"
#include "grading/subjects/subject.hpp"
#include "sim/core/playable.hpp"

namespace grading {

// A subject that is being recorded. Copying forks it, so a scenario can try something and keep
// whichever outcome it likes.
class RecordedSubject final : public sim::Playable {
 public:
  RecordedSubject(const Program& program, const sim::Setup& setup);
  RecordedSubject(const RecordedSubject& other);
  RecordedSubject(RecordedSubject&&) = default;
  RecordedSubject& operator=(const RecordedSubject& other) {
    return *this = RecordedSubject(other);
  }
  RecordedSubject& operator=(RecordedSubject&&) = default;
  ~RecordedSubject() override = default;

  void advance(const sim::Input& input, sim::Tick ticks) override;
  sim::Observation observe() override { return now_.shown(); }
  void mark(std::string_view text) override { keep(std::string(text), now()); }

  void hold(sim::KeySet keys, std::int64_t ms) { advance({.keys = keys}, game().ticks_in(ms)); }
  void wait(std::int64_t ms) { hold(0, ms); }

  // How often the subject is looked at and a frame recorded, from now on.
  void watch_every(std::int64_t ms) { frame_ms_ = ms; }
  // From now on, a program that has ended by itself shows the `scene` `exited`.
  void expect_exit() { expects_exit_ = true; }
  bool has_exited() const { return expects_exit_ && now_.has_fault(Fault::Kind::exit); }
  // Records the present tick, even between those frames.
  void film() { recording_.add_frame(now_); }

  // Keeps a reading of the present tick for the judge.
  void keep(std::string label, sim::Observation observation);

  const sim::GameInfo& game() const { return recording_.game(); }
  const sim::Observation& now() const { return now_.seen; }
  const Reading& reading() const { return now_; }
  std::int64_t elapsed_ms() const { return now().tick * game().tick_ms; }
  // For how long the picture has been seen not to change.
  std::int64_t still_ms() const { return (now().tick - picture_since_) * game().tick_ms; }
  bool crashed() const { return now_.fault.has_value(); }
  const Recording& recording() const { return recording_; }
  const Subject& subject() const { return *subject_; }

 private:
  std::unique_ptr<Subject> subject_;
  Recording recording_;
  Reading now_;
  sim::Tick picture_since_ = 0;
  std::int64_t frame_ms_ = 20;
  bool expects_exit_ = false;
};

}  // namespace grading
