#include "grading/subjects/recording.hpp"

#include <algorithm>
#include <optional>

#include "grading/subjects/recording_entry.hpp"
#include "replays/collage.hpp"

namespace grading {
namespace {

bool same_size(const sim::Picture* left, const sim::Picture* right) {
  return left && right && left->width == right->width && left->height == right->height;
}

std::vector<std::uint32_t> changed_runs(const sim::Picture& before, const sim::Picture& after) {
  std::vector<std::uint32_t> runs;
  if (&before == &after) return runs;
  const auto begin = after.pixels.begin();
  for (auto at = begin; at != after.pixels.end();) {
    // Most of a picture is as it was, and whole blocks compare far faster than single pixels.
    constexpr std::ptrdiff_t block = 64;
    while (after.pixels.end() - at >= block &&
           std::equal(at, at + block, before.pixels.begin() + (at - begin)))
      at += block;
    const auto [start, old] =
        std::mismatch(at, after.pixels.end(), before.pixels.begin() + (at - begin));
    at = std::mismatch(start, after.pixels.end(), old, std::not_equal_to()).first;
    if (at == start) break;
    runs.push_back(static_cast<std::uint32_t>(start - begin));
    runs.push_back(static_cast<std::uint32_t>(at - start));
    runs.insert(runs.end(), start, at);
  }
  return runs;
}

std::shared_ptr<const sim::Picture> with_runs(sim::Picture picture,
                                              const std::vector<std::uint32_t>& runs) {
  for (auto at = runs.begin(); at != runs.end(); at += 2 + at[1]) {
    std::copy_n(at + 2, at[1], picture.pixels.begin() + at[0]);
  }
  return std::make_shared<const sim::Picture>(std::move(picture));
}

// Fields alone do not count, as some are counters that never stand still.
bool looks_the_same(const sim::Observation& left, const sim::Observation& right) {
  const bool goes_by_fields = !left.picture || left.fields.find(replays::collage_field);
  const bool same_content = (!left.picture || left.picture == right.picture) &&
                            (!goes_by_fields || left.fields == right.fields);
  return same_content && left.status == right.status && left.entities == right.entities &&
         left.text == right.text;
}

}  // namespace

Recording::Recording(const sim::GameInfo& game, sim::Setup setup)
    : game_(&game), setup_(std::make_shared<const sim::Setup>(std::move(setup))) {}

Recording::Entry& Recording::add_entry() {
  auto entry = std::make_shared<Entry>();
  entry->earlier = std::move(newest_);
  newest_ = std::move(entry);
  return *newest_;
}

void Recording::add_input(const sim::Input& input, sim::Tick ticks) {
  if (ticks <= 0) return;
  length_ += ticks;
  auto* open = newest_.use_count() == 1 ? std::get_if<Stretch>(&newest_->content) : nullptr;
  if (open && open->input.keys == input.keys && !input.has_event()) {
    open->ticks += ticks;
  } else {
    add_entry().content = Stretch{input, ticks};
  }
}

void Recording::add_frame(const Reading& now) {
  if (last_frame_ && looks_the_same(last_frame_->seen, now.seen) &&
      last_frame_->doubts == now.doubts && last_frame_->fault == now.fault) {
    return;
  }
  Frame frame{now, {}};
  if (last_frame_ && same_size(last_frame_->seen.picture.get(), now.seen.picture.get())) {
    frame.runs = changed_runs(*last_frame_->seen.picture, *now.seen.picture);
    // An empty run marks a frame that keeps the picture before it.
    if (frame.runs.empty()) frame.runs = {0, 0};
    frame.reading.seen.picture = nullptr;
  }
  add_entry().content = std::move(frame);
  ++frame_count_;
  last_frame_ = std::make_shared<const Reading>(now);
}

void Recording::add_reading(std::string label, sim::Observation observation) {
  add_entry().content = LabelledReading{std::move(label), std::move(observation)};
}

std::vector<const Recording::Entry*> Recording::entries() const {
  std::vector<const Entry*> entries;
  for (const Entry* entry = newest_.get(); entry; entry = entry->earlier.get()) {
    entries.push_back(entry);
  }
  std::reverse(entries.begin(), entries.end());
  return entries;
}

sim::InputLog Recording::inputs() const {
  sim::InputLog log;
  for (const Entry* entry : entries()) {
    if (const auto* stretch = std::get_if<Stretch>(&entry->content)) {
      log.append(stretch->input, stretch->ticks);
    }
  }
  return log;
}

std::vector<const LabelledReading*> Recording::readings() const {
  std::vector<const LabelledReading*> found;
  for (const Entry* entry : entries()) {
    if (const auto* reading = std::get_if<LabelledReading>(&entry->content))
      found.push_back(reading);
  }
  return found;
}

std::vector<const sim::Observation*> Recording::readings(std::string_view label) const {
  std::vector<const sim::Observation*> found;
  for (const LabelledReading* reading : readings()) {
    if (reading->label == label) found.push_back(&reading->observation);
  }
  return found;
}

const sim::Observation* Recording::last_reading(std::string_view label) const {
  const auto found = readings(label);
  return found.empty() ? nullptr : found.back();
}

std::vector<const Reading*> Recording::frames() const {
  std::vector<const Reading*> found;
  for (const Entry* entry : entries()) {
    if (const auto* frame = std::get_if<Frame>(&entry->content)) {
      found.push_back(&frame->reading);
    }
  }
  return found;
}

void Recording::for_each_observation(
    const std::function<void(const sim::Observation&)>& visit) const {
  std::shared_ptr<const sim::Picture> picture;
  const Reading* last = nullptr;
  std::optional<sim::Observation> waiting;
  bool waiting_is_reading = false;
  const auto offer = [&](sim::Observation observation, bool is_reading) {
    if (waiting && waiting->tick < observation.tick) {
      visit(*waiting);
    } else if (waiting_is_reading && !is_reading) {
      return;
    }
    waiting = std::move(observation);
    waiting_is_reading = is_reading;
  };
  for (const Entry* entry : entries()) {
    if (const auto* frame = std::get_if<Frame>(&entry->content)) {
      sim::Observation observation = frame->reading.shown();
      if (!frame->runs.empty()) {
        observation.picture = frame->runs.size() == 2 ? picture : with_runs(*picture, frame->runs);
      }
      picture = observation.picture;
      last = &frame->reading;
      offer(std::move(observation), false);
    } else if (const auto* reading = std::get_if<LabelledReading>(&entry->content)) {
      offer(last ? Reading{reading->observation, last->doubts, last->fault}.shown()
                 : reading->observation,
            true);
    }
  }
  if (waiting) visit(*waiting);
}

}  // namespace grading
