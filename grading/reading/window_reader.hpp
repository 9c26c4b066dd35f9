#pragma once

#include <optional>

#include "grading/reading/way_in.hpp"
#include "grading/subjects/reader.hpp"
#include "replays/collage.hpp"

namespace grading::reading {

// What the readers of all windows do alike: the way in, the mouse, and the picture for the replay.
// A game's reader works in the window's own pixels.
class WindowReader : public Reader {
 public:
  void enter(scene::Stage& stage) const final;
  scene::Events act(const sim::Input& input, bool begins_frame) override;
  Reading read(const scene::Scene& scene, const scene::Step& cause) final;
  sim::Point aim(sim::Point at) const final { return {to_view(at.x), to_view(at.y)}; }

 protected:
  // `view` is the reference game's size.
  WindowReader(sim::Point view, Way way_in) : view_(view), way_in_(std::move(way_in)) {}

  // `ms` have passed since the scene before.
  virtual Reading read_window(const scene::Scene& scene, int ms) = 0;
  virtual scene::Events press(sim::KeySet /*keys*/, bool /*begins_frame*/) { return {}; }
  virtual scene::Events type(const std::string& /*text*/) { return {}; }
  // Where the window is in the level.
  virtual sim::Point corner() const { return {}; }
  // The program has ended after this reading. Says whether the game gave it cause.
  virtual bool accepts_end(Reading& last) { return last.seen.status != sim::Status::playing; }

  // From now on a window of this size is shrunk to fit the view, if it is larger.
  void fit(sim::Point window);
  int to_view(int length) const;
  // Has the next step click there, unless the mouse is down or that step has a click of its own.
  void click_next(sim::Point at) { own_click_ = at; }
  bool is_mouse_down() const { return mouse_.has_value(); }
  // Has the next step do what a player does with a dialog or a further window: press a button that
  // goes on, or else close it.
  void dismiss_next(const scene::Scene& scene, const Words& words);
  // Where the step before this scene was told to click; not one of those above.
  const std::optional<sim::Point>& given_click() const { return given_click_; }
  const Way& way_in() const { return way_in_; }

 private:
  static constexpr int whole = 1'000;

  void shrink(sim::Vector3& position, sim::Vector3& size, bool keeps_size) const;
  void draw(const scene::Scene& scene);

  sim::Point view_;
  Way way_in_;
  int window_units_ = whole;         // To a `whole` of the view.
  std::optional<sim::Point> mouse_;  // Where it is held down.
  std::optional<sim::Point> own_click_;
  std::optional<sim::Point> given_click_;
  bool closes_next_ = false;
  replays::Collage collage_;
  Reading last_;
};

}  // namespace grading::reading
