#pragma once

#include "grading/assignments/mario/reader/camera.hpp"
#include "grading/assignments/mario/reader/counters.hpp"
#include "grading/assignments/mario/reader/referee.hpp"
#include "grading/assignments/mario/reader/things.hpp"

namespace grading::mario {

// Turns the scenes of one run into Mario's observations, in the window's own pixels. A sprite of
// no known kind is an entity of the kind `unknown`.
class LevelReader {
 public:
  // The knowledge must outlive it.
  explicit LevelReader(const Knowledge& known)
      : known_(&known),
        figure_(known),
        things_(known),
        counters_(known.words),
        referee_(known.words) {}

  // `ms` have passed since the scene before.
  Reading read(const scene::Scene& screen, int ms, bool has_clicked);
  bool accept_exit(sim::Observation& last) { return referee_.accept_exit(last); }

  sim::Point corner() const { return camera_.corner(); }
  bool is_playing() const { return referee_.is_playing(); }

 private:
  // A scene's nodes, sorted by what they are for.
  struct Cast {
    std::vector<std::pair<const scene::Node*, std::string_view>> things;
    std::vector<Camera::Landmark> landmarks;
    std::vector<const scene::Node*> hearts;
  };

  Cast cast_of(const scene::Scene& screen, const scene::Node* player,
               const std::vector<Caption>& captions);
  void add_entities(const Cast& cast, const scene::Scene& screen, bool with_player,
                    sim::Observation& now);

  const Knowledge* known_;
  Figure figure_;
  Things things_;
  Camera camera_;
  Counters counters_;
  Referee referee_;
};

}  // namespace grading::mario
