#pragma once

#include "grading/checks/routes.hpp"
#include "grading/own/script_writer.hpp"
#include "viewer/model/input_queue.hpp"
#include "viewer/screens/app.hpp"
#include "viewer/screens/inspector.hpp"

namespace viewer {

// A student's program, which a person plays in real time. The route and the writer must outlive it.
class RouteScreen final : public Screen {
 public:
  RouteScreen(App& app, grading::RouteRecorder& route, grading::ScriptWriter& writer,
              bool is_for_a_script);

  void handle(const Event& event) override;
  void draw(Ui& ui) override;
  std::string title() const override;
  std::vector<KeyHelp> keys() const override;
  bool is_moving() const override { return !paused_; }
  void advance(double ms) override;
  bool takes_text() const override { return route_.game().takes_text; }
  void cover() override;

 private:
  App& app_;
  grading::RouteRecorder& route_;
  grading::ScriptWriter& writer_;
  std::string_view kept_;  // What the play is kept as.
  Inspector inspector_;
  bool shows_inspector_;
  InputQueue queue_{1};
  double owed_ms_ = 0;
  bool paused_ = false;
  Rect place_;
};

}  // namespace viewer
