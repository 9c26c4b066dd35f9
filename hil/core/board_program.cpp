#include "hil/core/board_program.hpp"

#include "sim/core/input_log.hpp"
#include "sim/nano/nano.hpp"

namespace hil {
namespace {

class BoardSubject final : public grading::Subject {
 public:
  BoardSubject(Bench& bench, Means means, bool bounce, sim::Settings settings)
      : bench_(bench), means_(means), bounce_(bounce), settings_(std::move(settings)) {}

  void advance(const sim::Input& input, sim::Tick ticks) override {
    take_board();
    inputs_.append(input, ticks);
    play(input.keys, inputs_.length() - ticks, ticks);
  }

  grading::Reading read() override {
    take_board();
    sim::Observation seen{.tick = inputs_.length(),
                          .fields = bench_.log().fields(),
                          .picture = bench_.screen().picture,
                          .text = bench_.log().text()};
    if (means_ == Means::edges) seen.fields.set("drawings", bench_.drawings());
    if (means_ == Means::pixels) {
      seen.fields.set("pixels_written", bench_.screen().pixels_written);
      seen.fields.set("pixels_changed", bench_.screen().pixels_changed);
    }
    return {std::move(seen)};
  }

  std::unique_ptr<Subject> fork() const override {
    auto copy = std::make_unique<BoardSubject>(bench_, means_, bounce_, settings_);
    copy->inputs_ = inputs_;
    return copy;
  }

 private:
  void take_board() {
    if (run_ == bench_.runs()) return;
    bench_.restart(means_);
    run_ = bench_.runs();
    sim::Tick tick = 0;
    inputs_.play(0, inputs_.length(), [&](const sim::Input& input, sim::Tick ticks) {
      play(input.keys, tick, ticks);
      tick += ticks;
    });
  }

  void play(sim::KeySet keys, sim::Tick from, sim::Tick ticks) {
    bench_.schedule(pins_of(settings_, keys), milliseconds(from), bounce_);
    bench_.run_until(milliseconds(from + ticks));
  }

  Bench& bench_;
  Means means_;
  bool bounce_;
  sim::Settings settings_;
  sim::InputLog inputs_;
  std::optional<int> run_;  // The bench's run that is this subject's.
};

}  // namespace

const sim::GameInfo& board_game() {
  static const sim::GameInfo game = [] {
    static const EventLog log;
    sim::GameInfo nano = sim::nano::info();
    for (const sim::Field& field : log.fields()) nano.fields.emplace_back(field.name);
    nano.fields.emplace_back("drawings");
    return nano;
  }();
  return game;
}

std::unique_ptr<grading::Subject> BoardProgram::start(const sim::Setup& setup) const {
  return std::make_unique<BoardSubject>(bench_, means_, bounce_, setup.settings);
}

}  // namespace hil
