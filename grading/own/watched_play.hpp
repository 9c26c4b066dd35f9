#pragma once

#include <string>
#include <vector>

#include "grading/checks/rules.hpp"
#include "grading/own/watcher.hpp"

// What a TA's scripts and Python checks share: how a run starts, and how it is judged.
namespace grading {

// What a rubric says about all of its own checks.
struct OwnContext {
  const sim::GameInfo* game = nullptr;
  sim::Fields settings;
  screen::Fonts fonts;
  PictureReader (*picture_reader)(Lab& lab) = nullptr;
  bool has_reader = false;  // It is built in, so it has kinds of thing of its own.

  // With the rubric's settings.
  sim::Setup setup() const;
  // With the rubric's settings, overlaid by those that suit one student's program.
  sim::Setup setup(const Optics& optics) const;
  std::shared_ptr<const Optics> optics(Lab& lab) const;
  // Of a program that can be played. The examiner must outlive them.
  std::shared_ptr<const Optics> optics(Examiner& examiner) const;
};

// A copy is a fork.
class WatchedPlay : public Watcher, public sim::Playable {
 public:
  // What the optics' reader knows of the student's settings goes before those of the setup.
  WatchedPlay(Lab& lab, std::shared_ptr<const Optics> optics, sim::Setup setup);

  void advance(const sim::Input& input, sim::Tick ticks) override;
  sim::Observation observe() override { return play_.observe(); }
  void mark(std::string_view text) override { keep_moment(text); }
  void keep_moment(std::string_view label) override;
  void begin_play() override;
  bool is_in_doubt(std::string_view thing) override { return play_.is_unsure_of(thing); }

  const Play& play() const { return play_; }

  sim::KeySet pressed = 0;  // Held with every input.

 private:
  const Subject& subject() override { return play_.subject(); }
  const sim::Observation& seen() override { return play_.now(); }

  Play play_;
};

// What a check of a TA's has made of a run.
struct Conclusion {
  Finding finding;
  sim::Tick tick = 0;
  int line = 0;       // Of the check's file, if one decided it.
  std::string doubt;  // Why it may rest on a misreading.
};

// For a scenario to return.
Recordings concluded(Lab& lab, const WatchedPlay& play, Conclusion conclusion);

// The check that judges such a scenario. It needs `first`, which is `starts` or `builds`.
Check own_check(std::string id, std::string rule, std::string first);

}  // namespace grading
