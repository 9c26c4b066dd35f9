#include <fmt/core.h>

#include "viewer/painters/geometry/own_scene.hpp"
#include "viewer/painters/geometry/world.hpp"
#include "viewer/painters/widgets.hpp"

namespace viewer::geometry {
namespace {

void draw_menu(const Canvas& canvas, const sim::Observation& seen, const Context& context) {
  draw_world(canvas, context.size, World::showcase(static_cast<double>(context.ms) / 1000));
  const float middle = context.size.x / 2;
  TextStyle title{.size = 76, .font = Font::bold, .align = Align::centre, .shadow = night};
  canvas.text("GEOMETRY GAME", {middle, 104}, title);
  if (seen.fields.text("scene") == "exited") {
    canvas.clear(night.faded(0.6F));
    draw_banner(canvas, Rect::around(context.size * 0.5F, 540, 180),
                {"Goodbye", pale, "The game has been quit."});
    return;
  }
  std::vector<const sim::Entity*> buttons = seen.all("button");
  buttons.resize(std::min<std::size_t>(buttons.size(), 8));
  for (const sim::Entity* button : buttons) {
    const std::string_view name = button->attributes.text("name");
    draw_button(canvas, *button,
                rgb(name == "part1"   ? 0x1899B4
                    : name == "part2" ? 0xD9406A
                                      : 0x5D5A8C));
  }
  const Rect strip(0, context.size.y - 56, context.size.x, 56);
  canvas.rect(strip, night.faded(0.75F));
  draw_hints(canvas, strip.inset(10),
             {{"", "Part 1: glide over the pickups."},
              {"", "Part 2: shoot them, and never touch one."},
              {"Click", "choose"}});
}

// From above, with north up.
void draw_map(const Canvas& canvas, Rect area, const World& world) {
  if (world.floors.empty()) return;
  const Thing& floor = world.floors.front();
  const double scale = (area.w / 2 - 10) / std::max({floor.half.x, floor.half.z, 1.0});
  const auto on_map = [&](Place place) {
    return area.centre() +
           Vec((place.x - floor.centre.x) * scale, (floor.centre.z - place.z) * scale);
  };
  draw_panel(canvas, area);
  const Canvas map = canvas.clipped(area);
  for (const Thing& wall : world.walls) {
    map.rect(Rect::around(on_map(wall.centre), std::max(2.0, 2 * wall.half.x * scale),
                          std::max(2.0, 2 * wall.half.z * scale)),
             wall_colour);
  }
  for (const Thing& pickup : world.pickups) {
    map.circle(on_map(pickup.centre), 3.5F, pickup_colour(world.deadly));
  }
  if (!world.player) return;
  const auto corner = [&](float length, float angle) {
    return on_map(world.player->centre) +
           Vec::polar(length, world.player->heading - pi / 2 + angle);
  };
  map.polygon({corner(9, 0), corner(8, 2.4F), corner(2, pi), corner(8, -2.4F)}, player_colour);
}

void draw_hud(const Canvas& canvas, const sim::Fields& fields, const World& world, Vec size) {
  draw_stat(canvas, {16, 16, 170, 68}, world.deadly ? "PICKUPS SHOT" : "PICKUPS",
            share_text(fields, "collected", "pickup_quota", " / "), pickup_colour(world.deadly));
  draw_stat(canvas, {196, 16, 150, 68}, world.deadly ? "PART 2" : "PART 1", time_text(fields));
  draw_map(canvas, {size.x - 176, 16, 160, 160}, world);

  const Rect strip(0, size.y - 44, size.x, 44);
  canvas.rect(strip, night.faded(0.7F));
  constexpr Hint glide{"↑ ↓", "glide"};
  constexpr Hint turn{"← →", "turn"};
  constexpr Hint quit{"Q", "quit"};
  if (world.deadly) {
    draw_hints(canvas, strip.inset(6), {glide, turn, {"Space", "jump"}, {"Click", "shoot"}, quit});
  } else {
    draw_hints(canvas, strip.inset(6), {glide, turn, quit});
  }
}

}  // namespace

void paint(Canvas& canvas, const sim::Observation& seen, const Context& context) {
  if (has_own_scene(seen)) return draw_own_scene(canvas, context.size, seen);
  const std::string_view scene = seen.fields.text("scene");
  if (scene == "menu" || scene == "exited") return draw_menu(canvas, seen, context);
  const World world = World::of(seen);
  draw_world(canvas, context.size, world);
  if (seen.fields.flag("dimmed")) canvas.clear(black.faded(0.55F));
  draw_hud(canvas, seen.fields, world, context.size);
  if (const std::string_view message = seen.fields.text("message"); !message.empty()) {
    const bool won = seen.status == sim::Status::won;
    const Colour colour = won ? gold : seen.status == sim::Status::lost ? danger : pale;
    if (won) draw_confetti(canvas, {0, 0, context.size.x, context.size.y}, context.ms);
    // Just above the middle, which leaves the player and what struck him in sight.
    draw_banner(canvas, Rect::around({context.size.x / 2, context.size.y * 0.4F}, 480, 140),
                {message, colour});
  }
}

}  // namespace viewer::geometry
