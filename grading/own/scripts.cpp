#include "grading/own/scripts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/buttons.hpp"
#include "sim/core/error.hpp"
#include "sim/core/script_player.hpp"

namespace grading {
namespace {

// For a built-in game, `click X Y` is a place in the reference game, and each student lays things
// out differently. So the reference is played alongside, and a click on one of its buttons or cards
// goes to the same one of the student's.
class Relay final : public WatchedPlay {
 public:
  Relay(Lab& lab, const OwnContext& context, const sim::Setup& setup)
      : WatchedPlay(lab, context.optics(lab), setup) {
    const sim::GameInfo& game = *context.game;
    if (game.make && game.takes_clicks) reference_ = game.make(setup);
  }

  std::optional<sim::Point> locate(std::string_view label) override {
    const std::optional<sim::Point> place = WatchedPlay::locate(label);
    if (place) label_ = label;
    return place;
  }

  void advance(const sim::Input& input, sim::Tick ticks) override {
    if (!reference_) return WatchedPlay::advance(input, ticks);
    sim::Input ours = input;
    sim::Input theirs = input;
    if (input.click && label_.empty()) theirs.click = counterpart(*input.click);
    if (input.click && !label_.empty()) {
      const sim::Observation meant = reference_->observe();
      const sim::Entity* button = sim::labelled_button(meant, std::exchange(label_, {}));
      ours.click = button ? sim::click_on(*button).click : std::nullopt;
    }
    reference_->advance(ours, ticks);
    WatchedPlay::advance(theirs, ticks);
  }

 private:
  std::optional<sim::Point> counterpart(sim::Point point) const {
    const sim::Observation meant = reference_->observe();
    if (const sim::Entity* button = entity_under(meant, point, "button")) {
      const std::string_view name = button->attributes.text("name");
      return middle_of(sim::find_button(play().now(), name), fmt::format("button `{}`", name));
    }
    const sim::Entity* card = entity_under(meant, point, "card");
    if (!card) return point;
    const auto ours = cards_in(meant);
    const auto theirs = cards_in(play().now());
    const auto place = std::ranges::find(ours, card) - ours.begin();
    return middle_of(place < std::ssize(theirs) ? theirs[place] : nullptr,
                     fmt::format("card {}", place + 1));
  }

  std::optional<sim::Point> middle_of(const sim::Entity* entity, std::string_view what) const {
    if (entity) return sim::click_on(*entity).click;
    throw Mishap{play().recording(),
                 fmt::format("The script clicks {}, which the program does not show.", what)};
  }

  std::optional<sim::Game> reference_;
  std::string label_;  // Of what the next click is on.
};

}  // namespace

Recordings play_own_script(Lab& lab, const OwnContext& context, const sim::Script& script,
                           const sim::Setup& setup) {
  using Outcome = Finding::Outcome;
  Relay relay(lab, context, setup);
  std::vector<sim::UnmetExpectation> unmet =
      sim::play_script(script, lab.game(), setup.settings, relay, relay);
  if (unmet.empty()) {
    relay.keep_moment("end of the script");
    return concluded(lab, relay,
                     {{Outcome::pass, "Every expect line holds."}, relay.play().now().tick});
  }
  // A line that could not be read says nothing against one that was read and is wrong.
  const sim::UnmetExpectation first =
      std::ranges::min(unmet, {}, &sim::UnmetExpectation::is_unknown);
  return concluded(lab, relay,
                   {{first.is_unknown ? Outcome::not_exercised : Outcome::fail,
                     fmt::format("Line {}: {}.", first.line, first.message)},
                    first.tick,
                    first.line});
}

void require_known_things(const screen::Description& description, const OwnContext& context) {
  if (!context.has_reader) screen::require_known_words(description);
}

void require_known_things(const sim::Script& script, const OwnContext& context) {
  for (const sim::Script::Command* command : sim::expectations_in(script.commands)) {
    try {
      require_known_things(std::get<sim::Script::Expect>(command->action).things, context);
    } catch (const sim::InputError& error) {
      throw sim::InputError(script.file, command->line, error.what());
    }
  }
}

}  // namespace grading
