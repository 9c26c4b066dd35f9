#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "grading/assignments/rpg/reader/menu.hpp"
#include "grading/scene/stage.hpp"

namespace grading::rpg {

// All that is typed into one game, in every fork together.
constexpr int most_steps = 20'000;

// Where a run waits for input, or has ended.
struct Spot {
  const Spot* before = nullptr;
  scene::Event cause;
  std::uint64_t seed = 0;
  scene::Stage stage;
  std::vector<Line> lines;
  std::size_t text_hash = 0;  // Of all that is new on the page, with its pictures.

  const scene::Scene& page() const { return stage.scene(); }
  bool has_ended() const { return page().end.has_value(); }
  // The last line with a word in it.
  std::string_view question() const {
    return lines.empty() ? std::string_view() : lines.back().text;
  }
  bool uses_a_file(scene::FileUse::Kind kind) const;
};

// Every spot that has been reached. No step is taken twice. Once all are spent, nothing more is
// typed, and each new spot has no lines.
class Spots {
 public:
  explicit Spots(scene::Launch launch) : launch_(std::move(launch)) {}

  const Spot& start(std::uint64_t seed);
  const Spot& after(const Spot& spot, const std::string& line);
  // With the files that the run has written.
  const Spot& restarted(const Spot& spot);

  // A step that hangs or floods counts as many, as it costs as much.
  int steps() const { return steps_; }
  bool is_spent() const { return steps_ >= most_steps; }

 private:
  const Spot& take(const Spot& spot, scene::Event event);
  const Spot& add(Spot spot);

  scene::Launch launch_;
  std::deque<Spot> spots_;
  std::map<std::uint64_t, const Spot*> starts_;
  std::map<std::tuple<const Spot*, scene::Event::Kind, std::string>, const Spot*> next_;
  int steps_ = 0;
};

}  // namespace grading::rpg
