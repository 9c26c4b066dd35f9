#include "grading/own/watched_play.hpp"

#include <fmt/core.h>

namespace grading {
namespace {

constexpr std::string_view the_screen = "screen";

void overlay(sim::Settings& settings, const sim::Fields& values) {
  for (const auto& [name, value] : values) settings.set(name, sim::to_text(value));
}

Play started(Lab& lab, const Optics& optics, sim::Setup& setup) {
  overlay(setup.settings, optics.reader.settings);
  return lab.start(setup);
}

Finding judge_conclusion(const Evidence& evidence, const sim::Settings& /*parameters*/) {
  const sim::Fields& facts = evidence.facts;
  Finding finding{.outcome = static_cast<Finding::Outcome>(facts.number("outcome")),
                  .message = std::string(facts.text("message")),
                  .moment = Moment{0, facts.number("tick")},
                  .rests_on = {std::string(the_screen)}};
  if (facts.number("line") > 0) finding.measured.set("line", facts.number("line"));
  for (const auto& [name, value] : facts) {
    if (name.starts_with("note ")) finding.notes.push_back(sim::to_text(value));
  }
  // What a run goes on to do cannot have caused what it did before.
  finding.span = TickSpan{0, facts.number("tick")};
  return finding;
}

}  // namespace

sim::Setup OwnContext::setup() const {
  sim::Setup made = game->setup();
  overlay(made.settings, settings);
  return made;
}

sim::Setup OwnContext::setup(const Optics& optics) const {
  sim::Setup made = setup();
  overlay(made.settings, optics.reader.settings);
  return made;
}

std::shared_ptr<const Optics> OwnContext::optics(Examiner& examiner) const {
  std::shared_ptr<const Optics> made;
  const auto look = [&](Lab& lab) {
    made = optics(lab);
    return Recordings();
  };
  examiner.gather_own({.scenario = look});
  return made;
}

std::shared_ptr<const Optics> OwnContext::optics(Lab& lab) const {
  return std::make_shared<const Optics>(
      Optics{game, fonts_for(lab.program().firmware(), fonts),
             picture_reader ? picture_reader(lab) : PictureReader()});
}

WatchedPlay::WatchedPlay(Lab& lab, std::shared_ptr<const Optics> optics, sim::Setup setup)
    : Watcher(std::move(optics)), play_(started(lab, this->optics(), setup)) {
  play_.allow_exit();
  if (play_.game().takes_firmware) play_.watch_every(50);
}

void WatchedPlay::advance(const sim::Input& input, sim::Tick ticks) {
  sim::Input whole = input;
  whole.keys |= pressed;
  notice(whole);
  play_.advance(whole, ticks);
}

void WatchedPlay::keep_moment(std::string_view label) {
  play_.keep(std::string(label), annotated());
}

void WatchedPlay::begin_play() {
  if (!optics().reader.way_in) return;
  const sim::InputLog way = optics().reader.way_in();
  way.play(0, way.length(),
           [&](const sim::Input& input, sim::Tick ticks) { advance(input, ticks); });
}

Recordings concluded(Lab& lab, const WatchedPlay& play, const Conclusion& conclusion) {
  Evidence evidence{{play.play().recording()}};
  sim::Fields& facts = evidence.facts;
  facts.set("outcome", static_cast<int>(conclusion.outcome));
  facts.set("message", conclusion.message);
  facts.set("tick", conclusion.tick);
  facts.set("line", conclusion.line);
  for (const std::string& note : conclusion.notes) {
    facts.set(fmt::format("note {}", facts.size()), note);
  }
  if (!conclusion.doubt.empty()) {
    evidence.doubts.push_back({conclusion.doubt, std::string(the_screen), true});
  }
  return lab.hand_over(std::move(evidence));
}

Check own_check(std::string id, std::string rule, std::string first) {
  Check check = check_of(
      behaviour({.id = std::move(id), .rule = std::move(rule), .judge = judge_conclusion}));
  check.needs = {std::move(first)};
  return check;
}

}  // namespace grading
