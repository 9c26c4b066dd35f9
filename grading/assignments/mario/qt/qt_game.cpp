#include "grading/assignments/mario/qt/qt_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "grading/assignments/mario/pilot.hpp"
#include "grading/assignments/mario/qt/reader.hpp"
#include "grading/subjects/protocol/channel.hpp"
#include "replays/collage.hpp"
#include "sim/games/mario/mario.hpp"

namespace grading::mario {
namespace {

using protocol::Fault;

constexpr int frame_ticks = Pilot::look_ms / 10;
// Most scenarios start with one of these, so their way in is played once. Any other seed gets a
// new process, which is what shows whether a program repeats.
constexpr std::uint64_t most_kept_seed = 2;
constexpr std::uint64_t sample_seed = 3;

const sim::GameInfo& info() {
  return sim::mario::info();
}

// A window that is larger than the game's view is shrunk to fit it.
class Fit {
 public:
  Fit() = default;
  explicit Fit(sim::Point window) {
    const sim::Point view = info().size;
    const int needed = std::max(window.x * whole / view.x, window.y * whole / view.y);
    if (needed > whole * 102 / 100) window_units_ = needed;
  }

  int to_view(int length) const {
    const std::int64_t scaled = std::int64_t{length} * whole;
    return static_cast<int>((scaled - (scaled < 0 ? window_units_ - 1 : 0)) / window_units_);
  }
  sim::Point to_window(sim::Point at) const {
    const auto scaled = [&](int length) {
      return std::clamp(length, 0, 10'000) * window_units_ / whole;
    };
    return {scaled(at.x), scaled(at.y)};
  }

  // By its edges, so that neighbours still meet.
  void shrink(sim::Vector3& position, sim::Vector3& size, bool keeps_size) const {
    const sim::Vector3 corner{to_view(position.x), to_view(position.y)};
    const sim::Vector3 end{to_view(position.x + size.x), to_view(position.y + size.y)};
    size = keeps_size ? sim::Vector3{to_view(size.x), to_view(size.y)}
                      : sim::Vector3{end.x - corner.x, end.y - corner.y};
    position = {corner.x, end.y - size.y};
  }

 private:
  static constexpr int whole = 1'000;
  int window_units_ = whole;
};

class QtRun final : public Subject {
 public:
  QtRun(const Knowledge& known, const std::function<qt::App()>& launch)
      : known_(known), reader_(known) {
    guarded([&] {
      app_ = launch();
      for (const Opening& opening : known.way_in) opening.perform(*app_);
      look(0);
    });
  }

  void advance(const sim::Input& input, sim::Tick ticks) override {
    const sim::Point* click = input.click ? &*input.click : nullptr;
    for (const sim::Tick end = tick_ + ticks; tick_ < end; click = nullptr) {
      // The reader follows things from look to look, so it never misses a frame.
      sim::Tick part = std::min(end - tick_, frame_ticks - tick_ % frame_ticks);
      if (click) part = 1;
      if (app_) {
        guarded([&] {
          const int ms = static_cast<int>(part) * info().tick_ms;
          app_->step(events_for(input.keys, click), ms);
          look(ms);
        });
      }
      tick_ += part;
    }
  }

  sim::Observation observe() override {
    now_.tick = tick_;
    return now_;
  }

  std::unique_ptr<Subject> fork() const override { return std::make_unique<QtRun>(*this); }

 private:
  template <class Work>
  void guarded(Work work) {
    try {
      work();
    } catch (Fault& fault) {
      app_.reset();
      // Many games close when they are over, and not all of them cleanly.
      const bool has_exited = fault.name == protocol::exit_fault;
      if ((has_exited || now_.status != sim::Status::playing) && reader_.accept_exit(now_)) return;
      now_.fields.set("fault", has_exited ? std::string(protocol::protocol_fault) : fault.name);
      now_.fields.set("fault_detail", std::move(fault.detail));
    }
  }

  qt::Events events_for(sim::KeySet keys, const sim::Point* click) {
    const Controls& controls = known_.controls;
    const bool is_mapped = known_.obstacle.empty();
    const std::array<std::string_view, 7> names{
        controls.left,
        controls.right,
        controls.jump,
        is_mapped ? controls.left : std::string_view("left"),
        is_mapped ? controls.right : std::string_view("right"),
        is_mapped ? controls.jump : std::string_view("up"),
        "r"};
    std::set<int> down;
    for (int index = 0; index < std::ssize(names); ++index) {
      if ((keys & sim::key_bit(index)) != 0) down.insert(qt::key_named(names[index]).value_or(0));
    }
    for (const Opening& opening : known_.way_in) {
      if (opening.key != 0 && (keys & info().key("r")) != 0) down.insert(opening.key);
    }
    qt::Events events;
    if (mouse_) events.mouse(*std::exchange(mouse_, std::nullopt), false);
    for (const int key : down_) {
      if (!down.contains(key)) events.key(key, false);
    }
    for (const int key : down) {
      const bool walks =
          key == qt::key_named(controls.left) || key == qt::key_named(controls.right);
      if (!down_.contains(key)) {
        events.key(key, true);
      } else if (walks && controls.walks_by_repeats && tick_ % frame_ticks == 0) {
        events.repeat(key);
      }
    }
    down_ = std::move(down);
    if (click) mouse_ = fit_.value_or(Fit()).to_window(*click);
    if (mouse_) events.mouse(*mouse_, true);
    return events;
  }

  void look(int ms) {
    const qt::Screen& screen = app_->screen();
    now_ = reader_.read(screen, ms);
    if (!fit_ && now_.first("player")) fit_.emplace(screen.size);
    const Fit fit = fit_.value_or(Fit());
    for (sim::Entity& entity : now_.entities) {
      fit.shrink(entity.position, entity.size, entity.kind == "player");
    }
    for (const char* field : {"camera_x", "camera_y", "view_width"}) {
      now_.fields.set(field, fit.to_view(static_cast<int>(now_.fields.number(field))));
    }
    const auto& [left, right, jump, by_repeats] = known_.controls;
    if (left != "a" || right != "d") now_.fields.set("walk_keys", left + " and " + right);
    if (jump != "w") now_.fields.set("jump_key", jump);

    const sim::Point corner{fit.to_view(reader_.corner().x), fit.to_view(reader_.corner().y)};
    collage_.begin(info().size, {fit.to_view(screen.size.x), fit.to_view(screen.size.y)}, corner);
    for (const qt::Piece& piece : screen.pieces) {
      sim::Vector3 position{piece.x + reader_.corner().x, piece.y + reader_.corner().y};
      sim::Vector3 size{piece.width, piece.height};
      fit.shrink(position, size, false);
      collage_.paste(piece.look->number, piece.look->pixels, piece.look->width,
                     {position.x, position.y}, {size.x, size.y}, piece.opacity);
    }
    collage_.finish(now_);
  }

  const Knowledge& known_;
  std::optional<qt::App> app_;  // Empty once the program has ended.
  Reader reader_;
  replays::Collage collage_;
  std::optional<Fit> fit_;
  sim::Tick tick_ = 0;
  std::set<int> down_;
  std::optional<sim::Point> mouse_;
  sim::Observation now_;
};

class QtGame final : public Program {
 public:
  QtGame(Job job, int qt_version, const sim::Fields& hints)
      : job_(std::move(job)), qt_version_(qt_version) {
    try {
      known_ = discover(launch(1), hints);
    } catch (const Fault&) {
      // Each run meets it again, and reports it.
    }
  }

  const sim::GameInfo& game() const override { return info(); }
  bool takes(std::string_view /*name*/) const override { return false; }

  std::unique_ptr<Subject> start(const sim::Setup& setup) const override {
    const auto launcher = [&] { return launch(setup.seed); };
    if (setup.seed > most_kept_seed) return std::make_unique<QtRun>(known_, launcher);
    return starts_.try_emplace(setup.seed, known_, launcher).first->second.fork();
  }

 private:
  qt::App launch(std::uint64_t seed) const { return {job_, qt_version_, seed}; }

  Job job_;
  int qt_version_;
  Knowledge known_;
  mutable std::map<std::uint64_t, QtRun> starts_;
};

std::unique_ptr<Program> open(const Build& build, const sim::Fields& hints) {
  const int version = qt::qt_version_of(build);
  if (version == 0) return nullptr;
  if (!qt::has_probe(version)) {
    throw std::runtime_error(
        fmt::format("this Playgrade has no probe for Qt {}: install {}, and build it with "
                    "PLAYGRADE_QT_PROBE on",
                    version, version == 5 ? "qtbase5-dev" : "qt6-base-dev"));
  }
  return std::make_unique<QtGame>(build.job, version, hints);
}

programs::Recordings walk_and_open_a_box(programs::Lab& lab) {
  Pilot pilot(lab.start(sample_seed), 8);
  if (const std::optional<sim::Entity> box = pilot.find("box_brick")) pilot.bump(*box);
  pilot.wait(300);
  return {pilot.play()};
}

}  // namespace

const programs::Adapter& qt_adapter() {
  static const programs::Adapter adapter{
      .open = open, .check_hints = check_qt_hints, .sample = walk_and_open_a_box};
  return adapter;
}

}  // namespace grading::mario
