#include "grading/hosts/nano/simulated.hpp"

#include "sim/nano/nano.hpp"

namespace grading {
namespace {

class SimulatedSubject final : public Subject {
 public:
  explicit SimulatedSubject(sim::Game game) : game_(std::move(game)) {}

  void advance(const sim::Input& input, sim::Tick ticks) override { game_.advance(input, ticks); }

  Reading read() override {
    Reading now{game_.observe()};
    const sim::Fields& fields = now.seen.fields;
    if (const std::string_view part = fields.text("unemulated"); !part.empty()) {
      now.doubts.push_back(
          {"The emulator may be the cause, so try it on a board: " + std::string(part),
           std::string(the_fault)});
    }
    if (const std::string_view name = fields.text("fault"); !name.empty()) {
      now.fault = {Fault::Kind::breakdown, std::string(name),
                   "The firmware crashed: " + std::string(fields.text("fault_detail"))};
      if (name == "misaligned-access") {
        now.doubts.push_back(
            {"The core's two manuals disagree on whether a misaligned access "
             "crashes it, so try it on a board.",
             std::string(the_fault)});
      }
    }
    return now;
  }

  std::unique_ptr<Subject> fork() const override {
    return std::make_unique<SimulatedSubject>(game_);
  }

  int quarter_turns() const override { return sim::nano::quarter_turns(game_); }

 private:
  sim::Game game_;
};

class SimulatedProgram final : public Program {
 public:
  SimulatedProgram(const sim::GameInfo& game, std::string firmware)
      : game_(game), firmware_(std::move(firmware)) {}

  const sim::GameInfo& game() const override { return game_; }
  std::string_view firmware() const override { return firmware_; }

  std::unique_ptr<Subject> start(const sim::Setup& setup) const override {
    sim::Setup loaded = setup;
    loaded.firmware = firmware_;
    return std::make_unique<SimulatedSubject>(game_.takes_firmware ? sim::nano::make_dozing(loaded)
                                                                   : game_.make(loaded));
  }

 private:
  const sim::GameInfo& game_;
  std::string firmware_;
};

}  // namespace

std::unique_ptr<Program> simulated_program(const sim::GameInfo& game, std::string firmware) {
  return std::make_unique<SimulatedProgram>(game, std::move(firmware));
}

}  // namespace grading
