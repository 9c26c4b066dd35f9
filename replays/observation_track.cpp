#include "replays/observation_track.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/compression.hpp"
#include "replays/limits.hpp"
#include "sim/core/error.hpp"

// A frame is the ticks since the frame before, then a delta.
namespace replays {
namespace {

constexpr int compression_level = 9;

// Deltas may outweigh their keyframe several times before a new one is worth its size.
constexpr std::size_t usual_chunk_bytes = 512 << 10;
constexpr std::size_t largest_open_chunk = 8 << 20;
constexpr std::size_t keyframes_per_chunk = 8;

}  // namespace

void ObservationTrack::append(const sim::Observation& observation) {
  if (observation.tick < last_tick()) throw std::logic_error("observations must be in order");
  const std::size_t full =
      std::clamp(keyframe_bytes_ * keyframes_per_chunk, usual_chunk_bytes, largest_open_chunk);
  if (open_.frames.size() >= full || state_.work() >= DeltaState::work_per_chunk) seal();
  const bool is_keyframe = open_.frames.empty();
  if (is_keyframe) open_.first_tick = open_.last_tick = observation.tick;

  io::ByteWriter frame;
  frame.number(observation.tick - open_.last_tick);
  try {
    state_.write_delta(observation, observation.picture == last_picture_, frame);
    io::require(frame.bytes.size() <= limits::observation_bytes, "an observation is too large");
    // Reading back what was written keeps the state, and proves that a reader will accept it.
    io::ByteReader written(frame.bytes);
    written.number();
    state_.apply_delta(written);
  } catch (const io::Malformed& error) {
    seal();
    throw sim::InputError(fmt::format("cannot record tick {}: {}", observation.tick, error.what()));
  }
  if (is_keyframe) keyframe_bytes_ = frame.bytes.size();
  open_.frames += frame.bytes;
  open_.last_tick = observation.tick;
  last_picture_ = observation.picture;
}

sim::Observation ObservationTrack::at(sim::Tick tick) const {
  return TrackReader(*this).at(tick);
}

std::vector<ObservationTrack::Chunk> ObservationTrack::chunks() const {
  std::vector<Chunk> all = sealed_;
  if (!open_.frames.empty()) all.push_back(compressed_open_chunk());
  return all;
}

ObservationTrack::Chunk ObservationTrack::compressed_open_chunk() const {
  return {open_.first_tick, open_.last_tick, io::compress(open_.frames, compression_level)};
}

void ObservationTrack::seal() {
  if (!open_.frames.empty()) sealed_.push_back(compressed_open_chunk());
  open_ = {};
  state_ = {};
}

sim::Observation TrackReader::at(sim::Tick tick) {
  seek(tick);
  return state_.observation(tick_);
}

std::optional<sim::Tick> TrackReader::next_sample(sim::Tick tick) {
  seek(tick);
  if (offset_ < frames_.size()) {
    return tick_ + io::ByteReader(std::string_view(frames_).substr(offset_)).number();
  }
  if (chunks_begun_ < track_->chunk_count()) return track_->chunk(chunks_begun_).first_tick;
  return std::nullopt;
}

void TrackReader::check() {
  for (std::size_t i = 0; i < track_->chunk_count(); ++i) read(i + 1, track_->chunk(i).last_tick);
}

void TrackReader::seek(sim::Tick tick) {
  const auto& sealed = track_->sealed_;
  std::size_t begun =
      std::ranges::upper_bound(sealed, tick, {}, &ObservationTrack::Chunk::first_tick) -
      sealed.begin();
  if (begun < track_->chunk_count() && track_->chunk(begun).first_tick <= tick) ++begun;
  read(begun, tick);
}

void TrackReader::read(std::size_t chunks_begun, sim::Tick tick) {
  try {
    if (chunks_begun != chunks_begun_ || tick < tick_) load(chunks_begun);
    if (chunks_begun > 0) apply_until(tick);
  } catch (const io::Malformed& error) {
    load(0);
    throw sim::InputError(
        fmt::format("the replay is malformed near tick {}: {}", tick, error.what()));
  }
}

void TrackReader::load(std::size_t chunks_begun) {
  state_ = {};
  offset_ = 0;
  tick_ = 0;
  if (chunks_begun == 0) {
    frames_.clear();
  } else {
    const ObservationTrack::Chunk& chunk = track_->chunk(chunks_begun - 1);
    tick_ = chunk.first_tick;
    if (&chunk == &track_->open_) {
      frames_ = chunk.frames;
    } else if (chunks_begun != chunks_begun_) {
      frames_ = io::decompress(chunk.frames, largest_open_chunk + limits::observation_bytes);
    }
  }
  chunks_begun_ = chunks_begun;
}

void TrackReader::apply_until(sim::Tick tick) {
  const sim::Tick last_tick = track_->chunk(chunks_begun_ - 1).last_tick;
  io::ByteReader in(std::string_view(frames_).substr(offset_));
  while (in.left() > 0) {
    const auto gap = static_cast<sim::Tick>(in.number_up_to(last_tick - tick_));
    if (tick_ + gap > tick) return;
    state_.apply_delta(in);
    tick_ += gap;
    offset_ = frames_.size() - in.left();
  }
}

}  // namespace replays
