#include "hil/judging/forecast.hpp"

#include <algorithm>
#include <set>

namespace hil {
namespace {

constexpr sim::Tick aftermath_ms = 1500;
constexpr sim::Tick forecast_step_ms = 20;
// About what one step changes. If more than this moves by itself, a step can hide behind it.
constexpr int most_slack = 100;

Likeness likeness_of(EmulatedBoard board) {
  Likeness likeness{board.screen().picture};
  const std::vector<sim::Colour>& first = likeness.picture->pixels;
  likeness.moving.resize(first.size());
  board.press(0);
  auto last = likeness.picture;
  for (sim::Tick ms = 0; ms < aftermath_ms; ms += forecast_step_ms) {
    board.run(forecast_step_ms);
    if (std::exchange(last, board.screen().picture) == board.screen().picture) continue;
    int differing = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
      if (last->pixels[i] == first[i]) continue;
      likeness.moving[i] = true;
      ++differing;
    }
    likeness.slack = std::max(likeness.slack, differing);
  }
  return likeness;
}

bool draws_in(EmulatedBoard board, sim::Tick ms) {
  const std::int64_t written = board.screen().pixels_written;
  board.press(0);
  board.run(ms);
  return board.screen().pixels_written != written;
}

std::set<sim::Tick> ends_of_legs(const sim::InputLog& inputs, const std::vector<Cue>& cues,
                                 sim::Tick ticks) {
  std::set<sim::Tick> ends{ticks};
  sim::KeySet held = 0;
  for (const sim::InputChange& change : inputs.changes()) {
    if (std::exchange(held, change.input.keys) == 0 && held != 0) ends.insert(change.tick);
  }
  for (const Cue& cue : cues) {
    const sim::Tick tick = cue.reading->observation.tick;
    if (!cue.reading->label.empty() && inputs.at(tick).keys == 0) ends.insert(tick);
  }
  std::erase_if(ends, [&](sim::Tick tick) { return tick <= 0 || tick > ticks; });
  return ends;
}

}  // namespace

int Likeness::stray_pixels(const sim::Picture& other) const {
  int stray = 0;
  for (std::size_t i = 0; i < moving.size(); ++i)
    stray += other.pixels[i] != picture->pixels[i] && !moving[i] ? 1 : 0;
  return stray;
}

bool Forecast::can_be_seen_by(Means means) const {
  if (legs.empty()) return false;
  const auto last =
      std::find_if(legs.rbegin(), legs.rend(), [](const Leg& leg) { return leg.keys; });
  const bool pressed = last != legs.rend();
  switch (means) {
    case Means::serial: {
      const auto first = std::ranges::find_if(legs, &Leg::keys);
      return legs.back().events > (pressed && first != legs.begin() ? first[-1].events : 0);
    }
    case Means::edges:
      return pressed ? !last->draws_unasked : legs.front().draws;
    case Means::pixels:
      return !pressed || last + 1 == legs.rend() || last[1].screen.slack <= most_slack;
  }
  return false;
}

Forecast forecast(const std::string& flash, const grading::Recording& recording, sim::Tick ticks,
                  bool with_pictures) {
  Forecast made{recording.setup(), recording.inputs(), {}, {}, {}, EmulatedBoard(flash)};
  for (const grading::LabelledReading* reading : recording.readings()) {
    if (with_pictures && reading->observation.tick <= ticks) made.cues.push_back({reading});
  }
  EmulatedBoard& board = made.end;
  EventLog log;
  sim::Tick now = 0;
  const auto play_to = [&](sim::Tick tick) {
    made.inputs.play(now, tick, [&](const sim::Input& input, sim::Tick length) {
      board.press(pins_of(made.setup.settings, input.keys));
      board.run(length);
    });
    now = std::max(now, tick);
  };

  auto cue = made.cues.begin();
  for (const sim::Tick end : ends_of_legs(made.inputs, made.cues, ticks)) {
    Leg leg{.from = now, .to = end, .keys = made.inputs.at(now).keys};
    leg.draws_unasked = leg.keys != 0 && draws_in(board, end - now);
    const std::int64_t written = board.screen().pixels_written;
    for (; cue != made.cues.end() && cue->reading->observation.tick <= end; ++cue) {
      const sim::Observation& seen = cue->reading->observation;
      play_to(seen.tick);
      cue->is_the_screen = seen.picture && *seen.picture == *board.screen().picture;
    }
    play_to(end);
    log.feed(board.take_sent());
    leg.events = log.events().size();
    leg.draws = board.screen().pixels_written != written;
    if (with_pictures) leg.screen = likeness_of(board);
    made.legs.push_back(std::move(leg));
  }
  board.press(0);
  EmulatedBoard later = board;
  later.run(aftermath_ms);
  log.feed(later.take_sent());
  made.events = log.events();
  return made;
}

}  // namespace hil
