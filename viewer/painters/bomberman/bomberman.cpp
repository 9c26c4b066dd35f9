#include <fmt/core.h>

#include <array>

#include "viewer/painters/bomberman/art.hpp"
#include "viewer/painters/figure.hpp"
#include "viewer/painters/widgets.hpp"

namespace viewer::bomberman {
namespace {

// The game's own size is in cells and takes no clicks, so the screen has units of its own.
constexpr Rect screen(0, 0, 750, 650);
constexpr Rect stage_area(8, 56, 734, 562);
constexpr int longest_side = 64;

constexpr Outfit miner{rgb(0xF2F5FF), rgb(0xFF8A3D), rgb(0x2D4FB5), rgb(0xFFE566)};
constexpr Outfit scorched{rgb(0x55555F), rgb(0x3A3438), rgb(0x26262E), rgb(0x777777)};

Vec place_of(const sim::Entity& entity) {
  return {entity.position.x, entity.position.y};
}

void draw_backdrop(const Canvas& canvas) {
  canvas.rect(screen, vertical(rgb(0x232B45), rgb(0x121626)));
  for (int stripe = -20; stripe < 25; ++stripe) {
    const float x = 32.0F * stripe;
    canvas.polygon({{x, 0}, {x + 14, 0}, {x + 14 + screen.h, screen.h}, {x + screen.h, screen.h}},
                   white.faded(0.018F));
  }
  draw_hints(canvas, {10, 621, 730, 26},
             {{"← → ↑ ↓", "move"}, {"Space", "drop a bomb"}, {"R", "restart"}});
}

void draw_ground(const Canvas& grid, const sim::Observation& seen, sim::Point size) {
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      grid.rect({x, y, 1, 1}, rgb((x + y) % 2 == 0 ? 0x4FA653 : 0x469A4B));
    }
  }
  for (const sim::Entity& entity : seen.entities) {
    if (entity.kind != "block" && entity.kind != "brick") continue;
    grid.rect(square.moved(place_of(entity) + Vec(0, 0.16F)), black.faded(0.25F));
  }
  for (const sim::Entity& entity : seen.entities) {
    if (entity.kind != "block" && entity.kind != "brick") continue;
    grid.translated(place_of(entity))
        .layer("bomberman " + entity.kind, square,
               entity.kind == "block" ? draw_block : draw_brick);
  }
}

void draw_items(const Canvas& grid, const sim::Observation& seen, std::int64_t ms) {
  const Vec hover(0, 0.035F * wave(ms, 1100) - 0.02F);
  for (const sim::Entity& entity : seen.entities) {
    const Canvas cell = grid.translated(place_of(entity));
    const sim::Fields& shown = entity.attributes;
    if (entity.kind == "door") draw_door(cell, shown.flag("locked", !seen.fields.flag("has_key")));
    if (entity.kind == "power_up") draw_power_up(cell.translated(hover), shown.text("type"));
    if (entity.kind == "key") {
      cell.circle(square.centre(), 0.6F, radial(white.faded(0.9F), gold.faded(0)));
      draw_key(cell.translated(hover));
    }
  }
}

// How much of its life a bomb or a flame has had.
float spent(const sim::Fields& shown) {
  const auto age = static_cast<float>(shown.number("age_ms"));
  return unit(age / (age + static_cast<float>(shown.number("left_ms", 1000))));
}

// Flames are drawn a shade at a time, so that those of neighbouring cells join. They stay broad to
// the end, because they kill to the end.
void draw_flames(const Canvas& grid, const std::vector<const sim::Entity*>& flames,
                 std::int64_t ms) {
  constexpr std::array<std::pair<float, Colour>, 4> shades{{{0.92F, rgb(0xE5391F)},
                                                            {0.74F, rgb(0xFF8A1F)},
                                                            {0.5F, rgb(0xFFD84A)},
                                                            {0.24F, rgb(0xFFFBE8)}}};
  for (const auto& [full_width, colour] : shades) {
    for (const sim::Entity* flame : flames) {
      const Canvas cell = grid.translated(place_of(*flame));
      const std::string_view arms = flame->attributes.text("arms");
      const auto has = [&](char arm) { return arms.find(arm) != std::string_view::npos; };
      const float age = spent(flame->attributes);
      const float width = full_width - 0.22F * age * age + 0.04F * wave(ms, 140, full_width);
      const float edge = (1 - width) / 2;
      if (has('l')) cell.rect({0, edge, 0.5F, width}, colour);
      if (has('r')) cell.rect({0.5F, edge, 0.5F, width}, colour);
      if (has('u')) cell.rect({edge, 0, width, 0.5F}, colour);
      if (has('d')) cell.rect({edge, 0.5F, width, 0.5F}, colour);
      if (arms == "lr" || arms == "ud") continue;
      cell.polygon(star_shape(square.centre(), width * (arms.size() == 1 ? 0.6F : 0.76F), 9, 0.78F,
                              2 * pi * cycle(ms, 1500)),
                   colour);
    }
  }
  for (const sim::Entity* flame : flames) {
    if (!flame->attributes.flag("on_brick")) continue;
    draw_rubble(grid.translated(place_of(*flame)), spent(flame->attributes));
  }
}

// A walker is in its new cell, and meets what is there, from the tick of its step. So the slide
// is short, and the frame that ends a round shows everyone where they really are.
float slid(const sim::Entity& walker, bool round_over) {
  constexpr float longest_ms = 170;
  const sim::Fields& shown = walker.attributes;
  const auto length = std::clamp<float>(shown.number("step_ms"), 1, longest_ms);
  return round_over ? 1 : progress(shown.number("step_age_ms", 1000), length);
}

Vec way_back(const sim::Entity& walker) {
  const Vec back = Vec(walker.attributes.number("from_x", walker.position.x),
                       walker.attributes.number("from_y", walker.position.y)) -
                   place_of(walker);
  return back.length() > 1 ? Vec() : back;
}

void draw_player(const Canvas& grid, const sim::Entity& player, const sim::Observation& seen,
                 std::int64_t ms) {
  const bool won = seen.status == sim::Status::won;
  const bool lost = seen.status == sim::Status::lost;
  const float share = slid(player, won || lost);
  const Vec back = way_back(player);
  const Canvas cell = grid.translated(place_of(player) + back * (1 - share));
  if (won) {
    draw_figure(cell.translated({0, -0.15F * std::abs(wave(ms, 900))}), miner,
                {.arms = Pose::Arms::cheering});
  } else if (lost) {
    // Knocked aside by a mob, so that both can be seen.
    const bool burnt = seen.fields.text("death") == "flame";
    draw_figure(cell.translated(burnt ? Vec() : Vec(0.3F, 0.12F)), burnt ? scorched : miner,
                {.eyes_shut = true, .smiles = false});
    cell.ring(square.centre(), 0.95F + 0.06F * wave(ms, 700), 0.09F, white);
  } else {
    draw_figure(cell, miner,
                {.facing = facing_of(player),
                 .stride = leading_foot(player) * back.length() * std::sin(pi * share),
                 .eyes_shut = blinks(ms)});
  }
}

void draw_actors(const Canvas& grid, const sim::Observation& seen, std::int64_t ms) {
  const bool over = seen.status != sim::Status::playing;
  const sim::Entity* player = seen.first("player");
  const sim::Entity* underfoot = nullptr;
  for (const sim::Entity* bomb : seen.all("bomb")) {
    if (player && bomb->position == player->position) {
      underfoot = bomb;
      continue;
    }
    draw_bomb(grid.translated(place_of(*bomb)), spent(bomb->attributes), ms);
  }
  draw_flames(grid, seen.all("flame"), ms);
  for (const sim::Entity* mob : seen.all("mob")) {
    const Vec at = place_of(*mob) + way_back(*mob) * (1 - ease_out(slid(*mob, over)));
    draw_mob(grid.translated(at), mob->attributes.text("type"), facing_of(*mob), ms);
  }
  for (const sim::Entity* mob : seen.all("dead_mob")) {
    const float share = progress(mob->attributes.number("age_ms"), 800);
    const Canvas cell = grid.translated(place_of(*mob));
    draw_mob(cell.translated(square.centre() * share).scaled(1 - share),
             mob->attributes.text("type"), {0, -1}, 0);
    draw_sparks(cell, square.centre(), 1.1F, share, pale);
  }
  if (player) draw_player(grid, *player, seen, ms);
  // Smaller and in front, or the player would hide it.
  if (underfoot) {
    draw_bomb(grid.translated(place_of(*underfoot) + Vec(0.16F, 0.36F)).scaled(0.7F),
              spent(underfoot->attributes), ms);
  }
}

void draw_hud(const Canvas& canvas, const sim::Fields& fields) {
  Rect box(8, 6, 0, 44);
  // Gives a view for an icon in the left of the new panel.
  const auto add = [&](float width, std::string_view text, Colour colour = white) {
    box.w = width;
    draw_panel(canvas, box, rgb(0x39456B));
    canvas.text(text, {box.x + 46, box.centre().y},
                {.size = 19, .colour = colour, .font = Font::bold, .max_width = width - 54});
    const Canvas icon = canvas.translated({box.x + 7, box.y + 6}).scaled(32);
    box.x += width + 6;
    return icon;
  };
  if (reported(fields, "bombs")) draw_bomb(add(128, counter_text(fields, "bombs", "Bombs ")));
  if (reported(fields, "range")) draw_fire(add(128, counter_text(fields, "range", "Range ")));
  if (reported(fields, "mobs"))
    draw_mob(add(120, counter_text(fields, "mobs", "Mobs ")), "straight", {0, 1}, 0);
  if (fields.find("has_key")) {
    const bool has_key = fields.flag("has_key");
    const Canvas goal =
        add(222, has_key ? "Go to the door" : "Find the key", has_key ? success : gold);
    has_key ? draw_door(goal, false) : draw_key(goal);
  }
  draw_stat(canvas, {box.x, box.y, screen.w - 8 - box.x, box.h}, "TIME", time_text(fields));
}

// In the half of the screen where the player is not, so that it hides nothing of how it ended.
void draw_ending(const Canvas& canvas, const sim::Observation& seen, bool at_top, std::int64_t ms) {
  const sim::Fields& fields = seen.fields;
  const bool won = seen.status == sim::Status::won;
  const std::string_view death = fields.text("death");
  std::string detail;
  if (won) detail = "Out through the door" + time_text(fields, " in ");
  if (death == "mob") detail = "Caught by a mob";
  if (death == "flame") detail = "Caught in an explosion";
  if (won) draw_confetti(canvas, stage_area, ms);
  draw_banner(canvas, {165, at_top ? 90 : 445, 420, 140},
              {.title = fields.text("message", won ? "Stage clear!" : "Game Over"),
               .colour = won ? gold : danger,
               .detail = detail,
               .next = {"R", "play again"}});
}

}  // namespace

void paint(Canvas& canvas, const sim::Observation& seen, const Context& context) {
  const Canvas view = canvas.fitted({0, 0, context.size.x, context.size.y}, {screen.w, screen.h});
  view.layer("bomberman backdrop", screen, draw_backdrop);
  draw_hud(view, seen.fields);

  const sim::Point size{grid_side(seen.fields, "columns", 15, longest_side),
                        grid_side(seen.fields, "rows", 13, longest_side)};
  const Canvas grid = grid_view(view, stage_area, {size.x, size.y}).clipped({0, 0, size.x, size.y});
  draw_ground(grid, seen, size);
  draw_items(grid, seen, context.ms);
  draw_actors(grid, seen, context.ms);

  if (seen.status == sim::Status::won || seen.status == sim::Status::lost) {
    const sim::Entity* player = seen.first("player");
    draw_ending(view, seen, player && player->position.y > size.y / 2, context.ms);
  }
}

}  // namespace viewer::bomberman
