#include "grading/checks/recorded_subject.hpp"

#include <algorithm>

namespace grading {

RecordedSubject::RecordedSubject(const Program& program, const sim::Setup& setup)
    : subject_(program.start(setup)), recording_(program.game(), setup), now_(subject_->read()) {
  recording_.add_frame(now_);
}

RecordedSubject::RecordedSubject(const RecordedSubject& other)
    : subject_(other.subject_->fork()),
      recording_(other.recording_),
      now_(other.now_),
      picture_since_(other.picture_since_),
      frame_ms_(other.frame_ms_),
      expects_exit_(other.expects_exit_) {}

void RecordedSubject::advance(const sim::Input& input, sim::Tick ticks) {
  const sim::Tick frame = game().ticks_in(frame_ms_);
  sim::Input next = input;
  while (ticks > 0) {
    const sim::Tick stretch = std::min(ticks, frame - recording_.length() % frame);
    subject_->advance(next, stretch);
    recording_.add_input(next, stretch);
    next = {.keys = input.keys};
    ticks -= stretch;

    Reading reading = subject_->read();
    if (reading.seen.picture != now().picture) picture_since_ = reading.seen.tick;
    const bool is_news = reading.doubts != now_.doubts || reading.fault != now_.fault;
    now_ = std::move(reading);
    if (has_exited()) now_.seen.fields.set("scene", std::string("exited"));
    if (is_news || recording_.length() % frame == 0) film();
  }
}

void RecordedSubject::keep(std::string label, sim::Observation observation) {
  recording_.add_reading(std::move(label), std::move(observation));
}

}  // namespace grading
