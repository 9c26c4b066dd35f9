#include "grading/checks/runs.hpp"

#include <algorithm>
#include <tuple>

#include "sim/core/buttons.hpp"

namespace grading {
namespace {

// How much a click at the point looks meant for the entity: 0 not at all, 2 at its very middle.
int aim_at(const sim::Entity& entity, sim::Point point) {
  const sim::Area area{{entity.position.x, entity.position.y}, {entity.size.x, entity.size.y}};
  return sim::click_on(entity).click == point ? 2 : area.clicked({.click = point}) ? 1 : 0;
}

}  // namespace

Run::Run(const Recording& recording, std::size_t index)
    : recording_(&recording),
      index_(index),
      readings_(recording.frames()),
      inputs_(recording.inputs()) {
  for (const Reading* reading : readings_) seen_.push_back(&reading->seen);
}

const Reading& Run::reading_at(sim::Tick tick) const {
  return *readings_[place_at(seen_, tick, &sim::Observation::tick)];
}

const Doubt* Run::wide_doubt_in(TickSpan span) const {
  for (std::size_t index = place_at(seen_, span.from, &sim::Observation::tick);
       span.from <= span.to && index < seen_.size() && seen_[index]->tick <= span.to; ++index) {
    if (const Doubt* doubt = readings_[index]->wide_doubt()) return doubt;
  }
  return nullptr;
}

const sim::Observation& Run::at(sim::Tick tick) const {
  return *seen_[place_at(seen_, tick, &sim::Observation::tick)];
}

std::span<const sim::Observation* const> Run::seen_between(sim::Tick from, sim::Tick to) const {
  return {std::ranges::upper_bound(seen_, from, {}, &sim::Observation::tick),
          std::ranges::upper_bound(seen_, std::max(from, to), {}, &sim::Observation::tick)};
}

std::span<const sim::InputChange> Run::inputs_between(sim::Tick from, sim::Tick to) const {
  const std::vector<sim::InputChange>& changes = inputs_.changes();
  return {std::ranges::lower_bound(changes, from, {}, &sim::InputChange::tick),
          std::ranges::lower_bound(changes, std::max(from, to), {}, &sim::InputChange::tick)};
}

const sim::Observation* Run::last_marked(std::string_view label) const {
  return recording_->last_reading(label);
}

Finding Run::passed(std::string message, sim::Tick tick) const {
  return {Finding::Outcome::pass, std::move(message), {}, Moment{index_, tick}};
}

Finding Run::failed(std::string message, sim::Tick tick) const {
  return {Finding::Outcome::fail, std::move(message), {}, Moment{index_, tick}};
}

Finding Run::for_review(std::string message, sim::Tick tick) const {
  return {Finding::Outcome::review, std::move(message), {}, Moment{index_, tick}};
}

Runs::Runs(const Evidence& evidence) {
  reserve(evidence.recordings.size());
  for (const Recording& recording : evidence.recordings) emplace_back(recording, size());
}

const sim::Entity* entity_with_id(const sim::Observation& observation, int id) {
  const auto found = std::ranges::find(observation.entities, id, &sim::Entity::id);
  return found == observation.entities.end() ? nullptr : &*found;
}

const sim::Entity* entity_under(const sim::Observation& observation, sim::Point point,
                                std::string_view kind) {
  // Kits place buttons without regard to the rest, so a hit on another's middle is not this one's.
  int best = 1;
  for (const sim::Entity& entity : observation.entities) {
    if (entity.kind == kind || entity.kind == "button" || entity.kind == "card") {
      best = std::max(best, aim_at(entity, point));
    }
  }
  const sim::Entity* found = nullptr;
  for (const sim::Entity& entity : observation.entities) {
    if (entity.kind == kind && aim_at(entity, point) == best) found = &entity;
  }
  return found;
}

bool presses(const sim::Input& input, const sim::Observation& before, std::string_view button) {
  const sim::Entity* under = input.click ? entity_under(before, *input.click, "button") : nullptr;
  return under && (button.empty() || under->attributes.text("name") == button);
}

std::vector<sim::Tick> presses_of(const Run& run, std::string_view button) {
  std::vector<sim::Tick> ticks;
  for (const auto& [tick, input] : run.inputs().changes()) {
    if (presses(input, run.at(tick), button)) ticks.push_back(tick);
  }
  return ticks;
}

bool is_over(const sim::Observation& seen) {
  const std::string_view phase = seen.fields.text("phase");
  return seen.status == sim::Status::lost || phase == "game_over" || phase == "gameover";
}

std::vector<const sim::Entity*> cards_in(const sim::Observation& observation) {
  std::vector<const sim::Entity*> cards = observation.all("card");
  std::ranges::sort(cards, {}, [](const sim::Entity* card) {
    return std::tuple(card->position.y, card->position.x, card->id);
  });
  return cards;
}

}  // namespace grading
