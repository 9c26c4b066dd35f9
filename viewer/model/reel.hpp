#pragma once

#include "replays/playback.hpp"
#include "viewer/model/frame.hpp"
#include "viewer/model/verdict.hpp"

namespace viewer {

// A replay that is open.
class Reel {
 public:
  // The stretches in which one key is down, or clicks or text come, in order of time.
  struct Lane {
    struct Span {
      sim::Tick from = 0;
      sim::Tick to = 0;
    };

    std::string name;
    std::vector<Span> spans;
  };

  struct LastInput {
    sim::Tick tick = 0;  // When it began.
    std::string label;   // "click", "key Right" or "typed 'run'"
    std::optional<sim::Point> click;
  };

  // Both throw InputError, naming the replay.
  static Reel open(const std::string& path);
  Reel(std::string name, replays::Replay replay);

  const std::string& name() const { return name_; }
  const replays::Replay& replay() const { return playback_.replay(); }
  replays::Playback& playback() { return playback_; }
  const std::optional<replays::Desync>& desync() const { return playback_.desync(); }
  const std::optional<Verdict>& verdict() const { return verdict_; }
  // Only those that are used.
  const std::vector<Lane>& lanes() const { return lanes_; }
  // In order of time.
  const std::vector<sim::Marker>& markers() const { return markers_; }

  // The click, keys or text that a moment is about: the last to begin by then, unless that ended
  // long ago. Where two could be meant, the label names both.
  std::optional<LastInput> last_input(sim::Tick moment);

  // "Mario · simulated · seed 7 · 1:02.50 · won"
  std::string description() const;

  // It lasts as long as the reel. Throws InputError where an observed replay is malformed.
  Frame frame(sim::Tick tick);

 private:
  std::string name_;
  replays::Playback playback_;
  const sim::GameInfo* game_;  // Null for an observed replay of a game that is not in the table.
  std::vector<Lane> lanes_;
  std::vector<sim::Marker> markers_;
  std::optional<Verdict> verdict_;
};

// "1:02.50", with milliseconds where ticks are that fine.
std::string timecode(sim::Tick tick, int tick_ms);

}  // namespace viewer
