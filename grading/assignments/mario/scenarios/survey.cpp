#include "grading/assignments/mario/scenarios/survey.hpp"

#include <algorithm>
#include <array>

#include "grading/assignments/mario/facts.hpp"
#include "grading/assignments/mario/player/barrier.hpp"
#include "grading/assignments/mario/player/trace.hpp"
#include "grading/assignments/mario/rounds.hpp"
#include "grading/assignments/mario/scenarios/errand.hpp"
#include "grading/assignments/mario/scenarios/scenarios.hpp"
#include "grading/checks/student_work.hpp"

namespace grading::mario {
namespace {

// Of the game's time, on all forks together.
constexpr int sweep_seconds = 240;
constexpr int find_seconds = 90;
constexpr int box_seconds = 40;

constexpr int most_boxes_opened = 8;
// With no chance anywhere in the source, this many only confirm it.
constexpr int seeds_to_confirm_no_chance = 3;

std::optional<Find> fetch_a_loose_one(Explorer& map, const Checkpoints& from,
                                      const std::string& kind) {
  std::vector<Box> places = map.sightings(kind);
  for (int tries = 0; tries < 3 && !places.empty(); ++tries) {
    const auto one_near = [&](const Pilot& pilot) -> const sim::Entity* {
      for (const sim::Entity* item : pilot.now().all(kind)) {
        const auto is_there = [&](const Box& place) {
          return gap_between(place, area_of(*item)) < 300;
        };
        if (grown(pilot.box(), 300).overlaps(area_of(*item)) &&
            std::ranges::any_of(places, is_there))
          return item;
      }
      return nullptr;
    };
    const auto targets = [&](const Pilot& latest) {
      // It has been taken, or has walked off.
      std::erase_if(places, [&](const Box& place) {
        return &latest != from.back().get() && grown(latest.box(), 200).overlaps(place);
      });
      std::vector<Box> around = places;
      for (Box& place : around) place = grown(place, 180);
      return around;
    };
    Checkpoints tree = from;
    const std::optional<Pilot> near =
        map.reach(tree, {.targets = targets,
                         .is_met = [&](const Pilot& pilot) { return one_near(pilot) != nullptr; },
                         .is_spoilt = is_wounded,
                         .avoided = places});
    if (!near) break;
    const sim::Entity item = *one_near(*near);
    const Meeting sighting{*near, item.id};
    if (std::optional<Pilot> taken = map.take(sighting)) return Find{sighting, std::move(*taken)};
    std::erase_if(places,
                  [&](const Box& place) { return gap_between(place, area_of(item)) < 300; });
  }
  return std::nullopt;
}

bool is_sighted(const Explorer& map, std::string_view feature) {
  return std::ranges::any_of(
      map.sighted(), [&](const sim::Entity& thing) { return thing.kind.starts_with(feature); });
}

}  // namespace

std::optional<Find> fetch(Explorer& map, Checkpoints from, const std::string& kind,
                          std::vector<Box> boxes) {
  std::optional<Find> found = fetch_a_loose_one(map, from, kind);
  if (found) return found;
  const bool is_one_game = from.size() == 1;
  const auto open = [&](Pilot& pilot, const sim::Entity& box) {
    const Gift gift = strike(pilot, area_of(box), true);
    if (!pilot.is_playing()) return false;
    const Meeting sighting{pilot, gift.id};
    std::optional<Pilot> taken = gift.kind == kind ? map.take(sighting) : std::nullopt;
    if (taken) found = Find{sighting, std::move(*taken), area_of(box)};
    // On a fork, a game that draws lots would draw the same one for each box.
    if (is_one_game) from = only(pilot);
    return found.has_value();
  };
  map.visit(from, "box_brick", std::move(boxes), Stance::beneath, most_boxes_opened, open);
  return found;
}

// The time that it takes is not charged to the errand that happens to ask.
template <class Work>
auto Survey::apart(int seconds, Work work) {
  const std::int64_t spent = map_.handling().looks_spent;
  Explorer map = map_;
  map.allow_seconds(seconds);
  auto result = work(map);
  map_.handling().looks_spent = spent;
  return result;
}

Survey::Survey(Explorer map, const SourceTraces& traces)
    : map_(std::move(map)), may_have_chance_(traces.features.contains("chance")) {
  sweep(traces.features.contains("flag"));

  note_facts(traces);
  trace("swept to x = {} in {} looks", map_.furthest().box().x, map_.handling().looks_spent);

  for (const auto& [name, value] : facts_) trace("fact {}: {}", name, sim::to_text(value));
}

// In many games big Mario jumps higher, so he is sent for before much is spent on a hard place.
void Survey::sweep(bool may_have_a_flag) {
  map_.allow_seconds(sweep_seconds);
  std::optional<int> last_sent_for_at;
  std::optional<int> last_barred_at;
  const auto is_over = [&] { return !map_.has_time() || map_.fault() || map_.is_at_the_pole(); };
  for (const int patience_seconds : {15, 25, 40}) {
    map_.sweep(patience_seconds);
    if (is_over()) return;
    const int x = map_.furthest().box().x;
    if (!map_.furthest().is_big() && (!last_sent_for_at || x > *last_sent_for_at + 300)) {
      last_sent_for_at = x;
      sweep_as_big_mario(patience_seconds);
      needs_big_mario_ |= map_.furthest().is_big() && map_.furthest().box().x > x + 300;
      if (is_over()) return;
      if (!map_.furthest().is_big()) continue;
    }
    const int end = map_.furthest().box().x;
    const bool may_be_barred = may_have_a_flag && std::exchange(last_barred_at, end) != end;
    if (std::optional<Pilot> breaker = may_be_barred ? break_through(map_) : std::nullopt) {
      at_the_barrier_ = std::move(breaker);
    } else if (map_.has_swept_all()) {
      return;
    }
  }
}

void Survey::sweep_as_big_mario(int patience_seconds) {
  std::optional<Find> found =
      fetch(map_, map_.trail(), "super_mushroom", map_.sightings("box_brick"));
  if (!found) return;
  found->taken.wait(effect_ms);
  found->taken.settle();
  if (found->taken.is_playing()) map_.sweep_from(std::move(found->taken), patience_seconds);
}

void Survey::note_facts(const SourceTraces& traces) {
  const bool is_swept = map_.has_swept_all();
  const auto count = [&](std::string_view kind) { return std::ssize(map_.sightings(kind)); };
  // With a flag in the source and none in sight, the map may go on beyond a place that he cannot
  // pass.
  const bool is_all_seen = is_swept && (map_.pole() || !traces.features.contains("flag"));
  facts_.set(fact::swept, is_all_seen);
  facts_.set(fact::has_loose_coins, count("coin") > 0);
  facts_.set(fact::normal_bricks, count("normal_brick"));
  facts_.set(
      fact::coins_on_the_map,
      is_all_seen ? count("coin") + 5 * count("normal_brick") + count("box_brick") : farthest);
  if (traces.coins_to_win) facts_.set(fact::coins_in_the_source, *traces.coins_to_win);

  constexpr std::array features{"floor_brick", "stone_brick",    "broken_brick", "normal_brick",
                                "box_brick",   "pipe",           "coin",         "super_mushroom",
                                "fire_flower", "toxic_mushroom", "bullet",       "flag",
                                "ending",      "restart"};
  const auto has_trace = [&](const char* feature) { return traces.features.contains(feature); };
  // A source in other words than ours would seem to lack everything.
  const auto is_untraced = [&](const char* feature) {
    return is_sighted(map_, feature) && !has_trace(feature);
  };
  if (std::ranges::count_if(features, is_untraced) > 1 ||
      std::ranges::count_if(features, has_trace) < 2)
    return;
  if (!traces.has_chance_at_boxes) {
    facts_.set(fact::games_to_call_boxes_fixed,
               may_have_chance_ ? seeds_to_see_no_chance : seeds_to_confirm_no_chance);
  }
  if (!is_swept || is_sighted(map_, "unknown")) return;
  for (const char* feature : features) {
    const bool may_be_misnamed = is_solid_kind(feature) && is_sighted(map_, "other_brick");
    if (!has_trace(feature) && !is_sighted(map_, feature) && !may_be_misnamed &&
        !may_lie_hidden(feature)) {
      facts_.set(fact::lacks(feature), true);
    }
  }
}

// A sweep opens no box and fires no shot, so it cannot show that those lack anything.
bool Survey::may_lie_hidden(std::string_view feature) {
  try {
    if (feature == "bullet") return may_fire();
    return (feature == "coin" || feature == "super_mushroom" || feature == "fire_flower") &&
           may_be_in_a_box(feature);
  } catch (const Mishap& mishap) {
    if (!mishap.fault) throw;
    return true;
  }
}

bool Survey::may_be_in_a_box(std::string_view kind) {
  const std::vector<Box> boxes = map_.sightings("box_brick");
  if (boxes.empty()) return is_sighted(map_, "other_brick");
  if (!first_box()) return true;
  const auto may_be_it = [&](std::string_view gift) {
    return gift == kind || gift == "unknown" || gift == "bonus";
  };
  for (int seed = 1; seed <= (may_have_chance_ ? seeds_to_see_no_chance : 1); ++seed) {
    if (may_be_it(opened_in(seed).gift)) return true;
  }
  return apart(find_seconds, [&](Explorer& map) {
    std::size_t others = 0;
    Checkpoints from = map.trail();
    map.visit(from, "box_brick", boxes, Stance::beneath, static_cast<int>(boxes.size()),
              [&](Pilot& pilot, const sim::Entity& box) {
                if (may_be_it(strike(pilot, area_of(box), true).kind)) return true;
                ++others;
                return false;
              });
    return others < boxes.size();
  });
}

bool Survey::may_fire() {
  if (facts_.flag(fact::lacks("fire_flower"))) return false;
  const std::optional<Find>& flower = find("fire_flower");
  if (!flower) return true;
  return apart(0, [&](Explorer& /*map*/) {
    Pilot armed = flower->taken;
    armed.settle();
    return shoot_into_the_air(armed) || armed.now().fields.find("bullets") ||
           armed.now().first("unknown") || !armed.is_playing();
  });
}

const std::optional<Box>& Survey::first_box() {
  return first_box_.reached_by([&] {
    return apart(box_seconds, [&](Explorer& map) {
      std::optional<Box> first;
      Checkpoints from = only(map.start());
      map.visit(from, "box_brick", map.sightings("box_brick"), Stance::beneath, 3,
                [&](Pilot& pilot, const sim::Entity& box) {
                  if (!strike(pilot, area_of(box), true).kind.empty()) first = area_of(box);
                  return first.has_value();
                });
      way_to_the_box_ = map;
      return first;
    });
  });
}

const Opened& Survey::opened_in(std::uint64_t seed) {
  const Box box = first_box().value();
  return opened_[seed].reached_by([&] {
    return apart(0, [&](Explorer& map) {
      map = *way_to_the_box_;
      map.allow_seconds(box_seconds);
      Checkpoints from = only(map.start(seed));
      Opened opened{from.front()->recording()};
      map.visit(from, "box_brick", {box}, Stance::beneath, 1,
                [&](Pilot& pilot, const sim::Entity&) {
                  const Gift gift = strike(pilot, box, true);
                  opened = {pilot.recording(), gift.kind};
                  return true;
                });
      return opened;
    });
  });
}

std::optional<Find> Survey::search_for(const std::string& kind, Explorer& map) {
  const std::vector<Box> boxes = map.sightings("box_brick");
  if (facts_.flag(fact::lacks(kind))) return std::nullopt;
  if (!may_have_chance_ || !first_box()) return fetch(map, map.trail(), kind, boxes);
  if (auto found = fetch(map, map.trail(), kind, {*first_box()})) return found;
  std::set<std::string> gifts;
  int tries = 0;
  for (int seed = 1; seed <= seeds_to_see_no_chance && tries < 2; ++seed) {
    const std::string& gift = opened_in(seed).gift;
    gifts.insert(gift);
    if (gifts.size() == 1 && seed == seeds_to_see_no_chance / 2) break;
    if (gift != kind) continue;
    ++tries;
    if (auto found = fetch(map, only(map.start(seed)), kind, {*first_box()})) return found;
    // What comes out of that box may be out of reach, and the same lot be drawn for another.
    std::vector<Box> others = boxes;
    std::erase(others, *first_box());
    if (auto found = fetch(map, seed == 1 ? map.trail() : only(map.start(seed)), kind, others))
      return found;
  }
  if (auto found = fetch(map, only(map.start()), kind, boxes)) return found;
  return fetch(map, map.trail(), kind, boxes);
}

const std::optional<Find>& Survey::find(const std::string& kind) {
  return finds_[kind].reached_by(
      [&] { return apart(find_seconds, [&](Explorer& map) { return search_for(kind, map); }); });
}

Surveys::Surveys(const Program& /*program*/, StudentWork& work) {
  const HandIn& hand_in = work.hand_in();
  if (hand_in.unread.empty())
    traces_ = traces_in(hand_in.sources, Words(word_files(), work.hints.values));
  // Nothing is known to be missing from a source that could not be read.
  if (traces_.features.empty()) traces_.features.insert("chance");
}

Survey& Surveys::of(Lab& lab, const std::string& level) {
  const std::string staged = lab.takes("level") ? level : "";
  const auto measure = [&] { return Explorer(lab, course("........M............G.")).handling(); };
  return *by_level_[staged].reached_by([&] {
    const Handling* measured = staged.empty() ? nullptr : &on_stage_.reached_by(measure);
    return std::make_shared<Survey>(Explorer(lab, staged, measured), traces_);
  });
}

}  // namespace grading::mario
