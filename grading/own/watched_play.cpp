#include "grading/own/watched_play.hpp"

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
      Optics{game, screen::fonts_for(lab.program().firmware(), fonts),
             picture_reader ? picture_reader(lab) : PictureReader()});
}

WatchedPlay::WatchedPlay(Lab& lab, std::shared_ptr<const Optics> optics, sim::Setup setup)
    : Watcher(std::move(optics)), play_(started(lab, this->optics(), setup)) {
  play_.allow_exit();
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

Recordings concluded(Lab& lab, const WatchedPlay& play, Conclusion conclusion) {
  Finding& finding = conclusion.finding;
  finding.moment = {0, conclusion.tick};
  finding.rests_on.emplace_back(the_screen);
  // What a run goes on to do cannot have caused what it did before.
  finding.span = {0, conclusion.tick};
  if (conclusion.line > 0) finding.measured.set("line", conclusion.line);
  Evidence evidence{.recordings = {play.play().recording()}, .finding = std::move(finding)};
  if (!conclusion.doubt.empty()) {
    evidence.doubts.push_back({conclusion.doubt, std::string(the_screen), true});
  }
  return lab.hand_over(std::move(evidence));
}

Check own_check(std::string id, std::string rule, std::string first) {
  Check check =
      check_of(behaviour({.id = std::move(id), .rule = std::move(rule), .judge = as_found}));
  check.needs = {std::move(first)};
  return check;
}

}  // namespace grading
