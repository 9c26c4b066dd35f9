#pragma once

#include <fmt/core.h>

#include <atomic>
#include <stdexcept>
#include <string>

#include "grading/rubric/rubric.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/games.hpp"

// An assignment whose submissions are text that says how each check is to go: "boots=fail".
namespace grading::toy {

inline Recording recording_of(sim::Tick ticks) {
  const sim::GameInfo& game = sim::find_game("sokoban");
  Recording recording(game, game.setup());
  sim::Game played = game.make(game.setup());
  recording.add_frame({played.observe()});
  played.advance({.keys = 1}, ticks);
  recording.add_input({.keys = 1}, ticks);
  recording.add_reading("seen", played.observe());
  return recording;
}

// How many scenarios have been run.
inline std::atomic<int> scenarios_run = 0;

class ToyExaminer final : public Examiner {
 public:
  ToyExaminer(std::string path, sim::Fields hints)
      : path_(std::move(path)), hints_(std::move(hints)) {}

  Evidence gather(std::string_view check) override {
    ++scenarios_run;
    const std::string text = io::read_file(path_, 1000);
    const auto says = [&](std::string_view what) {
      return text.find(fmt::format("{}={}", check, what)) != std::string::npos;
    };
    if (says("throw")) throw std::runtime_error(path_ + ": broke");
    Evidence evidence{.recordings = {recording_of(5), recording_of(9)}, .facts = hints_};
    evidence.facts.set("fails", says("fail"));
    if (says("unseen")) evidence.obstacle = "Give the way in.";
    if (check == "speed") evidence.facts.set("ms", says("slow") ? 200 : 50);
    return evidence;
  }

 private:
  std::string path_;
  sim::Fields hints_;
};

inline Finding judge(const Evidence& evidence, const sim::Settings& /*parameters*/) {
  if (!evidence.obstacle.empty()) return {.message = "It was not reached."};
  const bool fails = evidence.facts.flag("fails");
  return {fails ? Finding::Outcome::fail : Finding::Outcome::pass,
          "Seen.",
          evidence.facts,
          Moment{0, 3},
          {"A note."}};
}

// A pass and a fail have their moments in different recordings.
inline Finding judge_speed(const Evidence& evidence, const sim::Settings& parameters) {
  if (evidence.facts.number("ms") <= parameters["most_ms"]) {
    return {Finding::Outcome::pass, "Quick.", evidence.facts, Moment{0, 2}};
  }
  return {Finding::Outcome::fail, "Slow.", evidence.facts, Moment{1, 7}};
}

inline std::unique_ptr<Examiner> examine(const Submission& submission, const Hints& hints) {
  if (hints.values.find("wrong")) throw sim::InputError(hints.file + ": a wrong hint");
  return std::make_unique<ToyExaminer>(submission.paths.front(), hints.values);
}

constexpr std::string_view every_check = R"(
  boots.points = 1
  move.points = 2
  win.points = 4
  looks.points = 8)";

inline Rubric rubric(std::string_view checks = every_check) {
  static const Assignment toy{
      .name = "toy",
      .checks = {{.id = "builds", .judge = judge},
                 {.id = "boots", .needs = {"builds"}, .judge = judge},
                 {.id = "move", .needs = {"builds"}, .judge = judge},
                 {.id = "push", .needs = {"boots", "move"}, .judge = judge},
                 {.id = "win", .needs = {"push"}, .judge = judge},
                 {.id = "looks", .rule = "It looks good.", .needs = {"builds"}},
                 {.id = "speed",
                  .needs = {"builds"},
                  .parameters = {{"most_ms", 100, 0, 1000}},
                  .judge = judge_speed},
                 {.id = "race", .needs = {"speed"}, .judge = judge}},
      .examine = examine};
  return parse_rubric(fmt::format("assignment = 'toy'\n[checks]\n{}", checks), "toy.toml", {&toy});
}

}  // namespace grading::toy
