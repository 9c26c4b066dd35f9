#include "grading/checks/play.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/checks/examiner.hpp"
#include "grading/hosts/protocol/messages.hpp"
#include "sim/core/buttons.hpp"
#include "sim/core/encoding.hpp"

namespace grading {
namespace {

constexpr std::size_t most_recorded_bytes = 384 << 20;
constexpr int frames_between_stocktakes = 16;

}  // namespace

Play::Play(Lab& lab, const sim::Setup& setup) : lab_(&lab), recorded_(lab.program_, setup) {
  watch_every(lab.frame_ms_);
  take_stock();
}

void Play::advance(const sim::Input& input, sim::Tick ticks) {
  pass(input, ticks);
  film();
}

void Play::hold(std::string_view key, std::int64_t ms) {
  advance({.keys = game().key(key)}, game().ticks_in(ms));
}

void Play::tap(std::string_view key) {
  const sim::Settings& settings = recording().setup().settings;
  hold(key, settings["tap_ms"]);
  wait(std::max(settings["tap_period_ms"] - settings["tap_ms"], 1));
}

void Play::type(std::string_view text) {
  // The text may be part of the present observation.
  const std::string whole(text);
  for (std::string_view left = whole; !left.empty();) {
    advance({.text = std::string(sim::take_character(left))}, 1);
  }
}

void Play::click(const sim::Entity& entity) {
  advance(sim::click_on(entity), 1);
}

bool Play::press(std::string_view button) {
  const sim::Entity* found = sim::find_button(now(), button);
  if (found) click(*found);
  return found != nullptr;
}

bool Play::hold_until(sim::KeySet keys, const Condition& done, std::int64_t most_ms) {
  const sim::Tick end = now().tick + game().ticks_in(most_ms);
  const sim::Tick frame = game().ticks_in(frame_ms_);
  while (!done(now())) {
    if (now().tick >= end) return false;
    advance({.keys = keys}, std::min(frame - now().tick % frame, end - now().tick));
  }
  return true;
}

bool Play::follow_bot(const Condition& done, std::int64_t most_ms, int look_ms) {
  const auto bot = game().make_bot(recording().setup().seed);
  const sim::Tick end = now().tick + game().ticks_in(most_ms);
  sim::KeySet held = 0;
  sim::Tick owed = 0;  // Ticks that the bot has played and the program has not.
  const auto catch_up = [&] { pass({.keys = held}, std::exchange(owed, 0)); };
  while (now().tick + owed < end && !done(now())) {
    const std::optional<sim::Input> input = bot->act(now());
    if (!input) break;
    if (input->has_event() || input->keys != held) {
      catch_up();
      film();
      held = input->keys;
      advance(*input, 1);
    } else if (++owed >= game().ticks_in(look_ms)) {
      catch_up();
    }
  }
  catch_up();
  film();
  return done(now());
}

void Play::keep(std::string label, sim::Observation reading) {
  recorded_.keep(std::move(label), std::move(reading));
}

void Play::watch_every(int ms) {
  frame_ms_ = ms;
  recorded_.watch_every(ms);
}

void Play::pass(const sim::Input& input, sim::Tick ticks) {
  const sim::Tick frame = game().ticks_in(frame_ms_);
  for (sim::Input next = input; ticks > 0; next = {.keys = input.keys}) {
    const sim::Tick part = std::min(ticks, frames_between_stocktakes * frame - now().tick % frame);
    recorded_.advance(next, part);
    ticks -= part;
    take_stock();
  }
}

void Play::film() {
  recorded_.film();
  take_stock();
}

void Play::take_stock() {
  if (recorded_.crashed() && !has_exited())
    throw Mishap{recording(), {}, recorded_.reading().fault};
  const std::size_t counted = std::exchange(frames_counted_, recording().frame_count());
  if (counted == frames_counted_) return;
  lab_->recorded_bytes_ += (frames_counted_ - counted) * protocol::weight_of(now());
  if (lab_->recorded_bytes_ > most_recorded_bytes) {
    throw Mishap{std::nullopt,
                 fmt::format("The program's observations came to over {} MiB in this check. It "
                             "should leave out what no rule is about.",
                             most_recorded_bytes >> 20)};
  }
}

Evidence Lab::gather(const std::function<Recordings(Lab&)>& scenario) {
  recorded_bytes_ = 0;
  try {
    Recordings recordings = scenario(*this);
    gathered_.recordings = std::move(recordings);
  } catch (Mishap& mishap) {
    gathered_ = {.obstacle = std::move(mishap.obstacle), .fault = std::move(mishap.fault)};
    if (mishap.recording) gathered_.recordings.push_back(std::move(*mishap.recording));
    gathered_.facts.set(mishap_fact, true);
  }
  return std::exchange(gathered_, {});
}

Recordings Lab::hand_over(Evidence evidence) {
  gathered_ = std::move(evidence);
  return std::move(gathered_.recordings);
}

Play Lab::start(const sim::Setup& setup) {
  for (const std::string& name : protocol::staged_in(setup)) {
    if (takes(name)) continue;
    throw Mishap{std::nullopt,
                 fmt::format("This needs a staged {}, which the program does not take.", name)};
  }
  return {*this, setup};
}

Play Lab::start_level(std::string level, std::uint64_t seed) {
  sim::Setup setup = game().setup(seed);
  setup.level = sim::Level{.text = std::move(level)};
  return start(setup);
}

}  // namespace grading
