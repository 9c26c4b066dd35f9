#pragma once

#include <map>
#include <memory>
#include <unordered_set>

#include "grading/scene/stage.hpp"

namespace grading::mario {

// A game with no pictures draws each thing as a few shapes, one after another. This makes one
// sprite of them, named by its colours, and gives such a name to a picture that has no file. It
// follows one run, and a copy is a fork.
class Composer {
 public:
  // The reference is good until the next call, and for as long as the scene that is given.
  const scene::Scene& compose(const scene::Scene& screen);

 private:
  using Shapes = std::vector<const scene::Node*>;
  using Looks = std::map<std::string, std::shared_ptr<const scene::Look>>;
  using Renamed = std::map<std::shared_ptr<const scene::Look>, std::shared_ptr<const scene::Look>>;

  bool goes_on(const Shapes& shapes, const scene::Node& next);
  scene::Node sprite_of(const Shapes& shapes, std::string_view sign);
  scene::Node with_a_name(scene::Node node);

  // Pairs that were drawn in turn and apart. They belong to two things, even when those meet.
  std::unordered_set<std::size_t> strangers_;
  std::shared_ptr<Looks> looks_ = std::make_shared<Looks>();
  // By the look as it came, which is kept so that its address stays its own.
  std::shared_ptr<Renamed> renamed_ = std::make_shared<Renamed>();
  scene::Scene last_;
  int last_id_ = 0;
};

// The same program, showing composed scenes.
scene::Stage composed(scene::Stage stage);

}  // namespace grading::mario
