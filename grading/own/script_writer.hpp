#pragma once

#include <string>
#include <vector>

#include "grading/checks/routes.hpp"
#include "grading/own/watcher.hpp"

namespace grading {

// Watches a person play, and writes what they did as a script that would play any student's
// program: it clicks labels, and expects the text that appeared. The route must outlive it.
class ScriptWriter final : public Watcher {
 public:
  ScriptWriter(RouteRecorder& route, std::shared_ptr<const Optics> optics);
  ScriptWriter(const ScriptWriter&) = delete;
  ScriptWriter& operator=(const ScriptWriter&) = delete;
  ~ScriptWriter() override { route_.before_input = nullptr; }

  // The present observation, with all that a check could find as its entities.
  sim::Observation inspected();
  std::string script();

 private:
  struct Deed {
    enum class Kind { press, release, click, text };

    Kind kind = Kind::press;
    sim::Tick tick = 0;
    std::string words;              // A key, what follows `click`, or the text.
    std::vector<std::string> news;  // The rows of text that had appeared before it.
  };

  const Subject& subject() override { return route_.subject(); }
  const sim::Observation& seen() override { return route_.now(); }

  void hear(const sim::Input& input);
  std::string target_of(sim::Point click);
  std::vector<std::string> new_rows();
  // Gives the line for the deed at `index`, which it moves past all that the line covers.
  std::string line_for(std::size_t& index, sim::Tick& tick) const;

  RouteRecorder& route_;
  sim::KeySet down_ = 0;
  std::string last_text_;  // On the screen at the last press, click or text.
  std::vector<Deed> deeds_;
};

}  // namespace grading
