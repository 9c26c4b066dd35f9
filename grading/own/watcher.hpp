#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "grading/screen/finding.hpp"
#include "grading/screen/optics.hpp"
#include "sim/core/onlooker.hpp"

namespace grading {

using screen::Optics;

// Follows the screen of one run, and answers what a TA's check asks about it. A copy follows a
// fork.
class Watcher : public sim::Onlooker {
 public:
  sim::Answer test(const sim::Script::Expect& expect) override;
  std::optional<sim::Point> locate(std::string_view label) override;
  std::string why_not_located(std::string_view label) override;
  void remember() override;

  // It is read when it is first asked for, and is good until time passes.
  const screen::Screen& screen();
  std::vector<screen::Thing> find(const screen::Description& description);
  // Why a text that is not in the screen's `text` may be there all the same; empty if it cannot.
  std::string why_text_may_be_missed();
  sim::Point aim_at(const screen::Thing& thing) { return screen::aim_at(subject(), thing); }
  std::shared_ptr<const sim::Picture> picture() { return screen::picture_of(subject(), screen()); }
  sim::Observation annotated() { return screen::annotated(subject(), seen(), screen()); }

 protected:
  explicit Watcher(std::shared_ptr<const Optics> optics) : optics_(std::move(optics)) {}

  virtual const Subject& subject() = 0;
  virtual const sim::Observation& seen() = 0;
  virtual bool is_in_doubt(std::string_view /*thing*/) { return false; }

  // To be called with each input, before the subject has it.
  void notice(const sim::Input& input);
  const Optics& optics() const { return *optics_; }

 private:
  bool is_behind_a_dialog(const screen::Thing& thing);
  sim::Answer test_text(const sim::Script::Expect& expect);
  sim::Answer test_things(const sim::Script::Expect& expect);
  sim::Answer unless_missed(const sim::Script::Expect& expect, sim::Answer answer);

  std::shared_ptr<const Optics> optics_;
  sim::KeySet held_ = 0;
  sim::Tick screen_tick_ = -1;
  std::shared_ptr<const screen::Screen> screen_;
  std::shared_ptr<const screen::Screen> first_;  // At the start.
  std::shared_ptr<const screen::Screen> remembered_;
  // By description: where things were first seen, if they were not on the remembered screen.
  std::map<std::string, std::vector<screen::Thing>> latecomers_;
  bool has_read_text_ = false;
  std::set<std::string> ever_found_;  // Descriptions.
  // What a dialog last kept from being clicked, and the screen's text at the time.
  std::optional<std::pair<screen::Thing, std::string>> blocked_;
};

}  // namespace grading
