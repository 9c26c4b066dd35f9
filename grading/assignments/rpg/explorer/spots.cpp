#include "grading/assignments/rpg/explorer/spots.hpp"

#include <algorithm>

namespace grading::rpg {
namespace {

int cost_of(const scene::Scene& page) {
  if (!page.end || page.end->kind == Fault::Kind::exit) return 1;
  if (page.end->kind == Fault::Kind::unrepeatable) return 100;
  return page.ending == "crashed" ? 5 : page.ending == "output-limit" ? 200 : 4'000;
}

}  // namespace

bool Spot::uses_a_file(scene::FileUse::Kind kind) const {
  return std::ranges::count(page().files, kind, &scene::FileUse::kind) > 0;
}

const Spot& Spots::start(std::uint64_t seed) {
  const Spot*& start = starts_[seed];
  if (!start) start = &add({.seed = seed, .stage = launch_(seed)});
  return *start;
}

const Spot& Spots::after(const Spot& spot, const std::string& line) {
  return spot.has_ended() ? spot : take(spot, {scene::Event::Kind::line, line});
}

const Spot& Spots::restarted(const Spot& spot) {
  return take(spot, {scene::Event::Kind::start});
}

const Spot& Spots::take(const Spot& spot, scene::Event event) {
  const Spot*& next = next_[{&spot, event.kind, event.text}];
  if (next) return *next;
  if (is_spent())
    return *(next = &spots_.emplace_back(Spot{&spot, std::move(event), spot.seed, spot.stage}));
  scene::Stage stage = spot.stage;
  try {
    stage.step({event}, 0);
  } catch (const Fault&) {
    // The scene has it as its `end`.
  }
  return *(next = &add({&spot, std::move(event), spot.seed, std::move(stage)}));
}

const Spot& Spots::add(Spot spot) {
  const scene::Scene& page = spot.page();
  spot.lines = new_lines(page);
  for (std::size_t row = page.first_new; row < page.nodes.size(); ++row)
    spot.text_hash =
        spot.text_hash * 1'000'003 + std::hash<std::string>()(page.nodes[row].look->text);
  steps_ = std::min(most_steps, steps_ + cost_of(page));
  return spots_.emplace_back(std::move(spot));
}

}  // namespace grading::rpg
