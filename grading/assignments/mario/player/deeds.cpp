#include "grading/assignments/mario/player/deeds.hpp"

#include <algorithm>
#include <cstdlib>

#include "grading/checks/runs.hpp"
#include "sim/core/buttons.hpp"

namespace grading::mario {
namespace {

// Until the game has ended or the time is up.
void keep_at(Pilot& pilot, int centre_x, int ms, bool jumps = false) {
  for (int looks = 0; looks * look_ms < ms && pilot.is_playing(); ++looks) {
    pilot.steer_to(centre_x - pilot.box().width / 2, jumps && looks < pilot.gait().hold);
  }
}

void await_the_flags_fall(Pilot& pilot, int centre_x) {
  std::optional<int> height;
  for (int waits = 0; waits < 12 && pilot.is_playing(); ++waits) {
    keep_at(pilot, centre_x, 600);
    const sim::Entity* flag = pilot.now().first("flag");
    if (!flag || std::exchange(height, flag->position.y) == flag->position.y) return;
  }
}

// Some games will not jump again at once.
void take_off(Pilot& pilot) {
  const Box start = pilot.box();
  for (int tries = 0; tries < 8 && pilot.is_playing() && pilot.box().y >= start.y - 2; ++tries) {
    for (int looks = 0; looks < 5 && pilot.box().y >= start.y - 2; ++looks)
      pilot.step(0, looks < 2);
  }
}

bool is_playing_anew(const sim::Observation& now) {
  return now.status == sim::Status::playing && now.first("player");
}

// A title page may follow the page that tells the result.
bool try_to_restart(Pilot& pilot, int pages) {
  constexpr std::size_t most_buttons = 3;
  std::vector<const sim::Entity*> buttons = pilot.now().all("button");
  std::stable_partition(buttons.begin(), buttons.end(), [](const sim::Entity* button) {
    return button->attributes.text("name") == "restart";
  });
  const sim::GameInfo& game = pilot.play().game();
  std::vector<sim::Input> inputs;
  for (const sim::Entity* button : buttons) {
    if (inputs.size() < most_buttons) inputs.push_back(sim::click_on(*button));
  }
  inputs.push_back({.keys = game.key("r")});
  inputs.push_back({.click = sim::Point{game.size.x / 2, game.size.y / 2}});
  for (const sim::Input& input : inputs) {
    Pilot trial = pilot;
    trial.play().advance(input, input.click ? 1 : 9);
    const bool has_begun = trial.play().wait_until(is_playing_anew, 1'200);
    const bool has_turned_a_page = trial.now().all("button").size() != buttons.size() ||
                                   (!buttons.empty() && !trial.entity(buttons[0]->id));
    if (has_begun || (has_turned_a_page && pages > 1 && try_to_restart(trial, pages - 1))) {
      pilot = std::move(trial);
      return true;
    }
  }
  return false;
}

}  // namespace

Gift strike(Pilot& pilot, const Box& brick, bool hasty) {
  pilot.line_up(brick.centre_x() - pilot.box().width / 2);
  const sim::Observation before = pilot.now();
  const int scored = pilot.scored();
  Gift gift;
  const auto look_for_a_gift = [&] {
    for (const sim::Entity& item : pilot.now().entities) {
      if ((is_item(item) || is_stranger(item)) &&
          grown(brick, brick.height).overlaps(area_of(item)) && !entity_with_id(before, item.id) &&
          (gift.id == 0 || gift.kind == "coin")) {
        gift = {item.kind, item.id};
      }
    }
    if (gift.kind.empty() && pilot.scored() > scored) gift.kind = "coin";
  };
  take_off(pilot);
  constexpr int patient_looks = 44;
  for (int looks = 0; looks < patient_looks && pilot.is_playing(); ++looks) {
    look_for_a_gift();
    const bool has_come = gift.kind == "coin" ? pilot.scored() > scored : !gift.kind.empty();
    if (hasty && has_come && pilot.is_grounded()) break;
    pilot.step(0, looks + 2 < pilot.gait().hold && !pilot.is_grounded() &&
                      pilot.box().y > brick.bottom() + 4);
  }
  pilot.settle();
  return gift;
}

int jump_straight_up(Pilot& pilot) {
  take_off(pilot);
  int top = pilot.box().y;
  for (int looks = 0; looks < 100 && pilot.is_playing() && !pilot.is_grounded(); ++looks) {
    pilot.step(0, looks < pilot.gait().hold && pilot.box().y <= top);
    top = std::min(top, pilot.box().y);
  }
  pilot.settle();
  return top;
}

void push_against(Pilot& pilot, const Box& solid) {
  const int side = side_of(solid, pilot.box());
  for (int looks = 0; looks < 30 && pilot.is_playing(); ++looks) {
    if (side * (pilot.box().centre_x() - solid.centre_x()) > 0) return;
    pilot.step(side, false);
  }
}

void chase(Pilot& pilot, int id, const std::function<bool()>& done, int most_ms, bool grazes) {
  const std::int64_t end = pilot.elapsed_ms() + most_ms;
  bool has_met = false;
  while (pilot.is_playing() && pilot.elapsed_ms() < end && pilot.entity(id) && !done()) {
    const Box box = area_of(*pilot.entity(id));
    const Box mario = pilot.box();
    const int side = side_of(box, mario);
    const int offset = grazes ? side * (box.width * 2 / 7 + mario.width / 2) : 0;
    has_met |= overlap_deeply(mario, box);
    // The moment of meeting is watched tick by tick, to tell one great wound from several small.
    if (!has_met && !grazes && gap_between(box, mario) < 2 * pilot.gait().speed / fine &&
        pilot.gait().least_step < mario.width / 2) {
      pilot.step(side, false, 1);
    } else {
      pilot.steer_to(box.centre_x() - mario.width / 2 - offset);
    }
  }
}

bool get_hurt_by(Pilot& pilot, int id, int most_ms, bool grazes) {
  const int wounds = pilot.wounds();
  chase(
      pilot, id, [&] { return pilot.wounds() > wounds; }, most_ms, grazes);
  return pilot.wounds() > wounds;
}

bool get_hurt_again_by(Pilot& pilot, int id, bool grazes) {
  if (get_hurt_by(pilot, id, 4'500, grazes)) return true;
  if (!pilot.is_playing() || !pilot.entity(id)) return false;
  const int wounds = pilot.wounds();
  const Box box = area_of(*pilot.entity(id));
  keep_at(pilot, box.centre_x() - side_of(box, pilot.box()) * 3 * box.width, 600);
  return pilot.wounds() > wounds || get_hurt_by(pilot, id, 1'500, grazes);
}

bool jump_on(Pilot& pilot, int id) {
  if (!pilot.entity(id)) return false;
  Pilot ahead = pilot;
  Box toxic = area_of(*pilot.entity(id));
  int looks = 0;
  for (int feet = ahead.box().bottom(); ahead.is_playing() && looks < 100; ++looks) {
    ahead.step(0, looks < ahead.gait().hold);
    if (ahead.entity(id)) toxic = area_of(*ahead.entity(id));
    const bool is_falling = std::exchange(feet, ahead.box().bottom()) < ahead.box().bottom();
    if (is_falling && feet >= toxic.y - 4) break;
  }
  const int x = toxic.centre_x() - pilot.box().width / 2;
  const Gait& gait = pilot.gait();
  const int setting_off = gait.speed / std::max(2 * gait.gain, 1) + 2;
  if (std::abs(x - pilot.box().x) * fine > gait.speed * (looks - setting_off)) return false;
  // He must be above it before he is at it.
  const int head_start =
      gap_between(area_of(*pilot.entity(id)), pilot.box()) * fine < 4 * gait.speed ? 3 : 0;
  for (int look = 0; look <= looks + 1 && pilot.is_playing(); ++look) {
    const sim::Entity* now = pilot.entity(id);
    // It may have turned to meet him.
    const int aim = now && look + 3 > looks ? area_of(*now).centre_x() - pilot.box().width / 2 : x;
    pilot.steer_to(look < head_start ? pilot.box().x : aim, look < gait.hold);
  }
  return true;
}

bool shoot_at(Pilot& pilot, sim::Point place) {
  const sim::Observation before = pilot.now();
  const auto has_fired = [&] {
    return pilot.field("bullets") < before.fields.number("bullets") ||
           std::ranges::any_of(pilot.now().all("bullet"), [&](const sim::Entity* bullet) {
             return !entity_with_id(before, bullet->id);
           });
  };
  pilot.click_on(place);
  bool fired = has_fired();
  for (int looks = 0; looks < 12; ++looks) {
    pilot.step(0, false);
    fired |= has_fired();
  }
  return fired;
}

bool shoot_into_the_air(Pilot& pilot) {
  const Box& mario = pilot.box();
  const bool is_walled = solid_in(pilot.now(), {mario.right(), mario.y - 60, 90, 80}) != nullptr;
  return shoot_at(pilot, {mario.centre_x() + (is_walled ? -200 : 200), mario.centre_y() - 120});
}

void await_the_bullets(Pilot& pilot) {
  for (int waits = 0; waits < 30 && pilot.is_playing() && pilot.now().first("bullet"); ++waits) {
    const sim::Observation before = pilot.now();
    pilot.wait(150);
    if (!has_a_bullet_in_flight(before, pilot.now())) return;
  }
}

void seize_the_flag(Pilot& pilot, const Box& pole) {
  await_the_flags_fall(pilot, pole.centre_x());
  const sim::Entity* flag = pilot.now().first("flag");
  const int flag_x = flag ? area_of(*flag).centre_x() : pole.centre_x();
  keep_at(pilot, flag_x, 900);
  keep_at(pilot, flag_x, 1'200, true);
  keep_at(pilot, pole.centre_x(), 1'200, true);
  keep_at(pilot, flag_x, 2 * ending_ms);
}

void await_the_end(Pilot& pilot) {
  // Pacing shows whether a game that says nothing has stopped.
  for (int looks = 0; looks * look_ms < ending_ms + 500 && !pilot.has_ended(); ++looks) {
    pilot.step(looks < 80 ? 0 : looks / 4 % 2 == 0 ? -1 : 1, false);
  }
  if (pilot.now().status == sim::Status::playing) pilot.wait(300);
}

bool restart_the_game(Pilot& pilot) {
  Play& play = pilot.play();
  const auto offers_a_restart = [](const sim::Observation& now) {
    return is_playing_anew(now) || sim::find_button(now, "restart");
  };
  play.wait_until(offers_a_restart, 3'000);
  // A button may still be sliding into place.
  if (!play.wait_until(is_playing_anew, 600) && !try_to_restart(pilot, 2)) {
    pilot.play().press("restart");
    if (!pilot.play().wait_until(is_playing_anew, ending_ms)) return false;
  }
  pilot.begin_again();
  pilot.wait(660);
  return true;
}

}  // namespace grading::mario
