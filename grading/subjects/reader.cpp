#include "grading/subjects/reader.hpp"

#include <algorithm>
#include <map>

namespace grading {
namespace {

// Most scenarios start with one of these, so their way in is played once. Any other seed gets a
// new process, which is what shows whether a program repeats.
constexpr std::uint64_t most_kept_seed = 2;

class ReadSubject final : public Subject {
 public:
  ReadSubject(const sim::GameInfo& game, int frame_ms, bool has_frames, scene::Stage stage,
              std::unique_ptr<Reader> reader)
      : tick_ms_(game.tick_ms),
        frame_ticks_(game.ticks_in(frame_ms)),
        has_frames_(has_frames),
        stage_(std::move(stage)),
        reader_(std::move(reader)) {
    read_after({{{scene::Event::Kind::start}}}, [&] { reader_->enter(stage_); });
  }

  ReadSubject(const ReadSubject& other)
      : tick_ms_(other.tick_ms_),
        frame_ticks_(other.frame_ticks_),
        has_frames_(other.has_frames_),
        stage_(other.stage_),
        reader_(other.reader_->fork()),
        tick_(other.tick_),
        now_(other.now_) {}

  void advance(const sim::Input& input, sim::Tick ticks) override {
    sim::Input next = input;
    for (const sim::Tick end = tick_ + ticks; tick_ < end; next = {.keys = input.keys}) {
      // A reader follows things from scene to scene, so it never misses a frame.
      const sim::Tick part =
          next.has_event() ? 1 : std::min(end - tick_, frame_ticks_ - tick_ % frame_ticks_);
      const scene::Events events = reader_->act(next, tick_ % frame_ticks_ == 0);
      if (has_frames_) {
        take({events, static_cast<int>(part) * tick_ms_});
      } else {
        type_in(events, reader_->keeps_time() ? static_cast<int>(part) * tick_ms_ : 0);
      }
      tick_ += part;
    }
  }

  Reading read() override {
    now_.seen.tick = tick_;
    return now_;
  }

  std::unique_ptr<Subject> fork() const override { return std::make_unique<ReadSubject>(*this); }
  const scene::Scene* scene() const override { return &stage_.scene(); }
  sim::Point aim(sim::Point in_scene) const override { return reader_->aim(in_scene); }

 private:
  // A terminal's scene has a timer for as long as its program polls.
  void type_in(const scene::Events& events, int ms) {
    for (const scene::Event& event : events) take({{event}, ms > 0 ? 1 : 0});
    ms -= static_cast<int>(events.size());
    if (ms > 0 && stage_.scene().shortest_timer_ms > 0) take({{}, ms});
  }

  void take(const scene::Step& step) {
    if (stage_.scene().end && !step.has(scene::Event::Kind::start)) return;
    read_after(step, [&] { stage_.step(step.events, step.ms); });
  }

  template <class Work>
  void read_after(const scene::Step& cause, Work work) {
    try {
      work();
    } catch (const Fault&) {
      // The scene has it as its `end`.
    }
    now_ = reader_->read(stage_.scene(), cause);
  }

  int tick_ms_;
  sim::Tick frame_ticks_;
  bool has_frames_;  // Most programs in a terminal stand still until something is typed.
  scene::Stage stage_;
  std::unique_ptr<Reader> reader_;
  sim::Tick tick_ = 0;
  Reading now_;
};

class ReadProgram final : public Program {
 public:
  ReadProgram(const sim::GameInfo& game, int frame_ms, scene::Medium medium, scene::Launch launch,
              std::unique_ptr<Reader> reader)
      : game_(game),
        frame_ms_(frame_ms),
        is_window_(medium != scene::Medium::terminal),
        launch_(std::move(launch)),
        reader_(std::move(reader)) {}

  const sim::GameInfo& game() const override { return game_; }
  bool takes(std::string_view name) const override {
    return (!is_window_ && name == restart) || reader_->takes(name);
  }
  const Reader* reader() const override { return reader_.get(); }

  std::unique_ptr<Subject> start(const sim::Setup& setup) const override {
    const auto is_taken = [&](const sim::Field& setting) { return reader_->takes(setting.name); };
    const bool is_staged = std::ranges::any_of(setup.settings.changed_values(), is_taken);
    const auto afresh = [&] {
      std::unique_ptr<Reader> reader = reader_->fork();
      if (is_staged) reader->stage(setup.settings);
      return std::make_unique<ReadSubject>(game_, frame_ms_, is_window_, launch_(setup.seed),
                                           std::move(reader));
    };
    if (!is_window_ || is_staged || setup.seed > most_kept_seed) return afresh();
    std::unique_ptr<Subject>& kept = starts_[setup.seed];
    if (!kept) kept = afresh();
    return kept->fork();
  }

 private:
  const sim::GameInfo& game_;
  int frame_ms_;
  bool is_window_;
  scene::Launch launch_;
  std::unique_ptr<Reader> reader_;
  mutable std::map<std::uint64_t, std::unique_ptr<Subject>> starts_;
};

}  // namespace

std::unique_ptr<Program> read_program(const sim::GameInfo& game, int frame_ms, scene::Medium medium,
                                      scene::Launch launch, std::unique_ptr<Reader> reader) {
  return std::make_unique<ReadProgram>(game, frame_ms, medium, std::move(launch),
                                       std::move(reader));
}

}  // namespace grading
