#include "grading/checks/own_scripts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/buttons.hpp"
#include "sim/core/script_player.hpp"

namespace grading {
namespace {

constexpr std::string_view last_label = "end of the script";

// A script is written against the reference game, and each student lays things out differently. So
// the reference is played alongside, and a click on one of its buttons or cards goes to the same
// one of the student's.
class Relay final : public sim::Playable {
 public:
  Relay(Play& play, sim::Game reference) : play_(play), reference_(std::move(reference)) {}

  void advance(const sim::Input& input, sim::Tick ticks) override {
    sim::Input relayed = input;
    if (input.click) relayed.click = counterpart(*input.click);
    reference_.advance(input, ticks);
    play_.advance(relayed, ticks);
  }
  sim::Observation observe() override { return play_.observe(); }
  void mark(std::string_view text) override { play_.mark(text); }

 private:
  std::optional<sim::Point> counterpart(sim::Point point) const {
    const sim::Observation meant = reference_.observe();
    if (const sim::Entity* button = entity_under(meant, point, "button")) {
      const std::string_view name = button->attributes.text("name");
      return middle_of(sim::find_button(play_.now(), name), fmt::format("button `{}`", name));
    }
    const sim::Entity* card = entity_under(meant, point, "card");
    if (!card) return point;
    const auto ours = cards_in(meant);
    const auto theirs = cards_in(play_.now());
    const auto place = std::ranges::find(ours, card) - ours.begin();
    return middle_of(place < std::ssize(theirs) ? theirs[place] : nullptr,
                     fmt::format("card {}", place + 1));
  }

  std::optional<sim::Point> middle_of(const sim::Entity* entity, std::string_view what) const {
    if (entity) return sim::click_on(*entity).click;
    throw Mishap{play_.recording(),
                 fmt::format("The script clicks {}, which the program does not show.", what)};
  }

  Play& play_;
  sim::Game reference_;
};

Finding judge_script(const Runs& runs, const sim::Settings& /*parameters*/) {
  const Run& run = runs.front();
  const sim::Fields& end = run.last_marked(last_label)->fields;
  if (end.flag("expects_hold")) return run.passed("Every expect line holds.", run.length());
  const std::string message =
      fmt::format("Line {}: {}.", end.number("unmet_line"), end.text("unmet"));
  if (end.flag("lacks_field")) return not_exercised(message);
  return with(run.failed(message, end.number("unmet_tick")), "line", end.number("unmet_line"));
}

}  // namespace

Recordings play_own_script(Lab& lab, const OwnScript& own) {
  Play play = lab.start(own.setup);
  Relay relay(play, lab.game().make(own.setup));
  std::vector<sim::UnmetExpectation> unmet =
      sim::play_script(own.script, lab.game(), own.setup.settings, relay);
  // A field that a program does not report is a gap in its wiring, so any real failure goes first.
  std::ranges::stable_sort(unmet, {}, &sim::UnmetExpectation::lacks_field);
  sim::Observation end = play.now();
  end.fields.set("expects_hold", unmet.empty());
  if (!unmet.empty()) {
    end.fields.set("unmet", unmet[0].message);
    end.fields.set("unmet_line", unmet[0].line);
    end.fields.set("unmet_tick", unmet[0].tick);
    end.fields.set("lacks_field", unmet[0].lacks_field);
  }
  play.keep(std::string(last_label), std::move(end));
  return {play};
}

Check own_script_check(std::string id, std::string rule) {
  return check_of(behaviour({.id = std::move(id), .rule = std::move(rule), .judge = judge_script}));
}

}  // namespace grading
