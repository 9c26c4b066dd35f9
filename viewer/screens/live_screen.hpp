#pragma once

#include "viewer/model/live_game.hpp"
#include "viewer/screens/app.hpp"

namespace viewer {

// A game that a person plays. The host keeps it when the screen ends.
class LiveScreen final : public Screen {
 public:
  LiveScreen(App& app, replays::Session session);

  void handle(const Event& event) override;
  void draw(Ui& ui) override;
  std::string title() const override;
  std::vector<KeyHelp> keys() const override;
  bool is_moving() const override { return !paused_; }
  void advance(double ms) override;
  bool takes_text() const override { return info().takes_text; }
  void cover() override;
  void finish() override;

 private:
  const sim::GameInfo& info() const { return game_.session().info(); }
  bool has_begun() const { return game_.session().game().tick() > first_tick_; }
  std::string clock() const;
  bool run_command(const std::string& key);
  void draw_bar(Ui& ui) const;

  App& app_;
  LiveGame game_;
  sim::Tick first_tick_;
  bool paused_;
  bool can_be_recorded_ = true;
  Rect place_;
};

}  // namespace viewer
