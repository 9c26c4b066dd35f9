#include <fmt/core.h>

#include <set>

#include "viewer/painters/mario/art.hpp"
#include "viewer/painters/plain.hpp"
#include "viewer/painters/widgets.hpp"

namespace viewer::mario {
namespace {

constexpr float effect_ms = 500;
// More than the smallest bricks put in view, and few enough that no observation stalls the window.
constexpr int most_entities = 800;

bool faces_left(const sim::Entity& entity) {
  return entity.attributes.text("facing") == "left";
}

void draw_player(const Canvas& canvas, const sim::Entity& player, const sim::Observation& seen,
                 const Context& context) {
  const bool immune = player.attributes.number("immune_ms") > 0;
  const bool beaten = seen.fields.number("hp", 1) <= 0;
  const bool flashes = immune && !beaten && cycle(context.ms, 200) < 0.5F;
  draw_hero(canvas, Rect::of(player),
            {.motion = player.attributes.text("motion"),
             .faces_left = faces_left(player),
             .big = seen.fields.flag("big"),
             .armed = seen.fields.number("bullets") > 0,
             .beaten = beaten,
             .cheering = seen.status == sim::Status::won,
             .tint = flashes ? white.faded(0.65F) : Colour{}},
            context.seconds());
}

// An item grows out of the box that it was in.
Rect item_box(const sim::Entity& item) {
  const Rect box = Rect::of(item);
  const float grown = 0.3F + 0.7F * ease_out(progress(item.attributes.number("age_ms", 250), 250));
  return Rect::around(box.at(0.5F, 1 - grown / 2), box.w * grown, box.h * grown);
}

void draw_actor(const Canvas& canvas, const sim::Entity& entity, float seconds) {
  const std::string_view kind = entity.kind;
  const Rect box = Rect::of(entity);
  const float own_time = seconds + 3 * scatter(entity.id);
  if (kind == "coin") return draw_coin(canvas, item_box(entity), seconds + box.x / 300);
  if (kind == "fire_flower") return draw_fire_flower(canvas, item_box(entity), own_time);
  if (kind == "bullet") return draw_bullet(canvas, box, own_time);
  if (kind == "flag") return draw_flag(canvas, box, seconds);
  if (kind == "super_mushroom") {
    return draw_super_mushroom(canvas, item_box(entity), faces_left(entity), own_time);
  }
  if (kind == "toxic_mushroom") {
    return draw_toxic_mushroom(canvas, box, faces_left(entity), own_time);
  }
  if (kind == "effect") {
    return draw_effect(canvas, box, entity.attributes.text("type"),
                       progress(entity.attributes.number("age_ms"), effect_ms));
  }
  canvas.rect_outline(box, 2, colour_of_kind(kind));
  canvas.text(kind, box.centre(), {.colour = night, .align = Align::centre, .max_width = box.w});
}

void draw_level(const Canvas& canvas, const sim::Observation& seen, const Context& context) {
  const Rect view = canvas.visible().inset(-100);
  std::vector<const sim::Entity*> shown;
  std::set<std::pair<float, float>> under_floors;
  for (const sim::Entity& entity : seen.entities) {
    const Rect box = Rect::of(entity);
    const bool in_view = box.w > 0 && box.h > 0 && box.overlaps(view);
    if (!in_view || entity.kind == "invisible_brick" || entity.kind == "button") continue;
    if (shown.size() < most_entities) shown.push_back(&entity);
    if (entity.kind == "floor_brick") under_floors.emplace(box.x, box.bottom());
  }
  // Terrain goes first, so that nothing is hidden whatever order a student's game lists things in.
  std::vector<const sim::Entity*> actors;
  for (const sim::Entity* entity : shown) {
    const Rect box = Rect::of(*entity);
    const float hop = std::sin(pi * progress(entity->attributes.number("bumped_ms", 220), 220));
    if (!draw_terrain(canvas, entity->kind, box.moved({0, -12 * hop}),
                      under_floors.contains({box.x, box.y}))) {
      actors.push_back(entity);
    }
  }
  for (const sim::Entity* actor : actors) {
    if (actor->kind == "player") {
      draw_player(canvas, *actor, seen, context);
    } else {
      draw_actor(canvas, *actor, context.seconds());
    }
  }
}

void draw_hud(const Canvas& canvas, const sim::Fields& fields, const Context& context) {
  Rect panel(4, 12, 0, 50);
  if (const auto hp = reported(fields, "hp")) {
    const auto hearts = std::clamp<std::int64_t>(std::max(*hp, fields.number("max_hp")), 1, 9);
    panel = Rect(14, 12, 20 + 38 * hearts, 50);
    draw_panel(canvas, panel);
    for (int heart = 0; heart < hearts; ++heart) {
      canvas.polygon(heart_shape({panel.x + 29 + 38 * heart, 37}, 16),
                     heart < *hp ? danger : white.faded(0.2F));
    }
  }

  if (const auto coins = reported(fields, "coins")) {
    const auto goal = reported(fields, "coins_to_win");
    panel = {panel.right() + 10, 12, 176, 50};
    draw_panel(canvas, panel);
    draw_coin(canvas, {panel.x + 8, 16, 42, 42}, 0);
    canvas.text(share_text(fields, "coins", "coins_to_win", " / "), {panel.x + 54, 37},
                {.size = 26,
                 .colour = goal && *coins >= *goal ? success : white,
                 .font = Font::bold,
                 .max_width = 112});
  }

  if (const std::int64_t bullets = fields.number("bullets"); bullets > 0) {
    panel = {panel.right() + 10, 12, 112, 50};
    draw_panel(canvas, panel);
    draw_bullet(canvas, {panel.x + 16, 26, 22, 22}, 0);
    canvas.text(fmt::format("×{}", bullets), {panel.x + 48, 37},
                {.size = 26, .font = Font::bold, .max_width = 56});
  }

  draw_stat(canvas, {context.size.x - 154, 12, 140, 50}, fields.text("level", "Time"),
            time_text(fields));
  const Rect keys(context.size.x - 634, 12, 470, 50);
  draw_panel(canvas, keys);
  draw_hints(canvas, Rect::around(keys.centre(), keys.w - 24, 32),
             {{"A D", "walk"}, {"W", "jump"}, {"Click", "fire"}, {"R", "restart"}});
}

std::string reason_of(const sim::Fields& fields) {
  const std::string_view ending = fields.text("ending");
  if (ending == "hole") return "You fell down a hole.";
  if (ending == "no_hp") return "You ran out of HP.";
  if (ending == "flag") {
    return in_a_row({counter_text(fields, "coins", "Coins: "), time_text(fields, "Time: ")});
  }
  if (ending != "too_few_coins") return std::string(fields.text("message"));
  return in_a_row({"Too few coins", share_text(fields, "coins", "coins_to_win", " of ")}, ": ") +
         '.';
}

void draw_ending(const Canvas& canvas, const sim::Observation& seen, const Context& context) {
  const bool won = seen.status == sim::Status::won;
  canvas.clear(night.faded(0.45F * progress(seen.fields.number("ending_ms", 400), 400)));
  if (won) draw_confetti(canvas, {0, 0, context.size.x, context.size.y}, context.ms);
  draw_banner(canvas, Rect::around({context.size.x / 2, 260}, 540, 180),
              {won ? "You win!" : "You lose", won ? gold : danger, reason_of(seen.fields)});
}

}  // namespace

void paint(Canvas& canvas, const sim::Observation& seen, const Context& context) {
  const auto camera_x = static_cast<float>(seen.fields.number("camera_x"));
  draw_backdrop(canvas, context.size, camera_x, context.seconds());
  // By whole pixels, or each tile would round on its own and they would jostle.
  const float scale = canvas.pixels_per_unit();
  draw_level(canvas.translated({-std::round(camera_x * scale) / scale, 0}), seen, context);
  if (seen.status == sim::Status::won || seen.status == sim::Status::lost) {
    draw_ending(canvas, seen, context);
  }
  draw_hud(canvas, seen.fields, context);
  if (const sim::Entity* button = seen.first("button")) draw_button(canvas, *button, rgb(0x2F86E8));
}

}  // namespace viewer::mario
