#include "grading/assignments/sokoban/discovery/planned_level.hpp"

namespace grading::sokoban {
namespace {

// Fewer changed cells than this may be a counter or a small effect, and not the level's end.
constexpr int cells_in_a_banner = 12;

std::size_t covered(const Cells& targets, const Cells& boxes) {
  return std::ranges::count_if(targets, [&](Point target) { return has(boxes, target); });
}

}  // namespace

Step PlannedLevel::step(int direction) {
  const Screen before = walker.screen();
  const Point from = walker.player();
  const Step result = walker.step(direction);
  if (result == Step::stayed) return result;
  const bool went_two = result == Step::strayed && walker.player() == from + steps[direction] * 2;
  const Point ahead = from + steps[direction] * (went_two ? 2 : 1);
  std::ranges::replace(boxes, ahead, ahead + steps[direction]);
  ++moves;
  if (result == Step::moved && !is_complete()) add_new(busy, news_since(*before, from, direction));
  return result;
}

Cells PlannedLevel::news_since(const sim::Picture& before, Point from, int direction) const {
  const Area path = Area::around({from, from + steps[direction] * 2});
  Cells news = walker.grid().changed(before, *walker.screen());
  std::erase_if(news, [&](Point cell) {
    return path.contains(cell) || has(busy, cell) || walker.controls().may_change_anyway(cell);
  });
  return news;
}

bool PlannedLevel::is_complete() const {
  return !targets.empty() && covered(targets, boxes) == std::min(targets.size(), boxes.size());
}

void PlannedLevel::keep(std::string_view label, const sim::Fields& extra) {
  sim::Fields fields = extra;
  fields.set("moves", moves);
  walker.keep(std::string(label), things({{"target", targets}, {"box", boxes}}), fields);
}

void finish(PlannedLevel& planned, int direction) {
  const Screen before = planned.walker.screen();
  const Point from = planned.walker.player();
  planned.keep(before_last_push);
  planned.walker.expect_ending();
  const Step step = planned.step(direction);
  const auto news = [&] { return std::ssize(planned.news_since(*before, from, direction)); };
  for (int i = 0; i < 6 && planned.walker.in_sight() && news() < cells_in_a_banner; ++i) {
    planned.walker.recorded().wait(500);
    planned.walker.follow();
  }
  if (step == Step::stayed && news() == 0 && planned.walker.in_sight() && planned.walker.responds())
    return;
  // A game may show its ending without first drawing the push.
  if (step == Step::stayed)
    std::ranges::replace(planned.boxes, from + steps[direction], from + steps[direction] * 2);
  sim::Fields fields;
  fields.set("cells_changed", news());
  planned.keep(last_push, fields);
  if (ending_of(planned.walker.recording()) != Ending::unclear) return;
  planned.walker.step(opposite(direction));
  planned.walker.keep("one more step");
}

Ending ending_of(const Recording& recording) {
  const sim::Observation* pushed = recording.last_reading(last_push);
  const sim::Observation* before = recording.last_reading(before_last_push);
  if (!pushed || !before || pushed->tick < before->tick) return Ending::unreached;
  const Cells targets = cells_of(*pushed, "target");
  const Cells boxes = cells_of(*pushed, "box");
  if (covered(targets, boxes) < std::min(targets.size(), boxes.size())) return Ending::won_early;

  const std::optional<Point> player = player_of(*pushed);
  const std::int64_t changed = pushed->fields.number("cells_changed");
  if (!player || changed >= cells_in_a_banner) return Ending::won;
  // The next level may have begun.
  if (steps_apart(*player, player_of(*before).value_or(*player)) > 1) return Ending::won;

  const sim::Observation* later = recording.last_reading("one more step");
  if (!later || later->tick < pushed->tick) return Ending::unclear;
  if (!player_of(*later)) return Ending::won;
  const bool moves_on = player_of(*later) != player;
  if (moves_on) return changed == 0 ? Ending::goes_on : Ending::unclear;
  return changed > 0 ? Ending::won : Ending::unclear;
}

}  // namespace grading::sokoban
