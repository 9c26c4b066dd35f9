#include <fmt/core.h>

#include <array>

#include "viewer/painters/widgets.hpp"

namespace viewer::pairs {
namespace {

constexpr Colour paper = rgb(0xFFF9EC);
constexpr Colour leaf_green = rgb(0x3FAE5A);

// Each picture fills the square from (-1, -1) to (1, 1).

void draw_sun(const Canvas& canvas) {
  canvas.polygon(star_shape({}, 1, 12, 0.66F), rgb(0xFF8A2B));
  canvas.circle({}, 0.56F, vertical(rgb(0xFFE36B), rgb(0xFFBD2E)));
}

void draw_heart(const Canvas& canvas) {
  canvas.polygon(heart_shape({}, 0.95F), vertical(rgb(0xFF5F6E), rgb(0xD3213F)));
  canvas.circle({-0.5F, -0.45F}, 0.14F, white.faded(0.6F));
}

void draw_tree(const Canvas& canvas) {
  canvas.rounded({-0.13F, 0.5F, 0.26F, 0.48F}, 0.05F, rgb(0x8A5A33));
  for (int tier = 2; tier >= 0; --tier) {
    const float top = -1 + 0.4F * tier;
    const float half = 0.48F + 0.17F * tier;
    canvas.polygon({{0, top}, {half, top + 0.82F}, {-half, top + 0.82F}},
                   leaf_green.lit(1.05F - 0.17F * tier));
  }
}

void draw_gem(const Canvas& canvas) {
  constexpr Colour glass = rgb(0x25BBD8);
  canvas.polygon({{-0.55F, -0.7F}, {0.55F, -0.7F}, {0.95F, -0.2F}, {0, 0.9F}, {-0.95F, -0.2F}},
                 glass.lit(0.8F));
  canvas.polygon({{-0.55F, -0.7F}, {0.55F, -0.7F}, {0.95F, -0.2F}, {-0.95F, -0.2F}}, glass);
  canvas.polygon({{0, -0.7F}, {0.4F, -0.2F}, {0, 0.9F}, {-0.4F, -0.2F}}, white.faded(0.45F));
}

void draw_flower(const Canvas& canvas) {
  for (int petal = 0; petal < 6; ++petal) {
    canvas.circle(Vec::polar(0.6F, pi * petal / 3), 0.34F, rgb(0xF06FC0));
  }
  canvas.circle({}, 0.36F, gold);
}

void draw_fish(const Canvas& canvas) {
  constexpr Colour scales = rgb(0x3B7BE8);
  canvas.polygon({{0.3F, 0}, {0.98F, -0.5F}, {0.85F, 0}, {0.98F, 0.5F}}, scales.lit(0.8F));
  canvas.polygon({{-0.45F, -0.4F}, {0.1F, -0.8F}, {0.2F, -0.3F}}, scales.lit(0.8F));
  canvas.ellipse({-0.98F, -0.5F, 1.55F, 1}, vertical(scales, mix(scales, white, 0.4F)));
  canvas.circle({-0.55F, -0.1F}, 0.15F, white);
  canvas.circle({-0.58F, -0.1F}, 0.08F, night);
}

void draw_cherries(const Canvas& canvas) {
  canvas.polyline({{-0.45F, 0.3F}, {0.15F, -0.8F}, {0.45F, 0.4F}}, 0.09F, leaf_green.lit(0.7F));
  canvas.ellipse({0.12F, -0.98F, 0.7F, 0.34F}, leaf_green);
  for (const Vec fruit : {Vec(-0.48F, 0.42F), Vec(0.45F, 0.54F)}) {
    canvas.circle(fruit, 0.42F, vertical(rgb(0xC9264B), rgb(0x86122F)));
    canvas.circle(fruit - Vec(0.14F, 0.15F), 0.09F, white.faded(0.6F));
  }
}

void draw_planet(const Canvas& canvas) {
  canvas.circle({}, 0.64F, vertical(rgb(0xA97CF5), rgb(0x6238B8)));
  canvas.line({-0.92F, 0.3F}, {0.92F, -0.3F}, 0.17F, rgb(0xF2A93B));
  canvas.polygon(star_shape({-0.68F, -0.72F}, 0.22F, 4), rgb(0xA97CF5));
  canvas.polygon(star_shape({0.7F, 0.7F}, 0.18F, 4), rgb(0xA97CF5));
}

void draw_boat(const Canvas& canvas) {
  canvas.polygon({{0.05F, -0.98F}, {0.8F, 0.3F}, {0.05F, 0.3F}}, rgb(0x18A999));
  canvas.polygon({{-0.07F, -0.6F}, {-0.07F, 0.3F}, {-0.7F, 0.3F}}, rgb(0x7AD6C8));
  canvas.polygon({{-0.95F, 0.42F}, {0.95F, 0.42F}, {0.6F, 0.88F}, {-0.6F, 0.88F}}, rgb(0x9A6238));
}

void draw_storm(const Canvas& canvas) {
  constexpr Colour cloud = rgb(0x66738F);
  canvas.polygon({{0, 0},
                  {0.4F, 0},
                  {0.18F, 0.4F},
                  {0.42F, 0.4F},
                  {-0.22F, 1},
                  {-0.06F, 0.58F},
                  {-0.3F, 0.58F}},
                 rgb(0xFFB81F));
  canvas.circle({-0.25F, -0.45F}, 0.45F, cloud);
  canvas.circle({0.33F, -0.35F}, 0.36F, cloud);
  canvas.rounded({-0.95F, -0.4F, 1.9F, 0.58F}, 0.29F, cloud);
}

constexpr std::array pictures{draw_sun,  draw_heart,    draw_tree,   draw_gem,  draw_flower,
                              draw_fish, draw_cherries, draw_planet, draw_boat, draw_storm};

Canvas picture_view(const Canvas& canvas, Rect card) {
  return canvas.translated(card.centre()).scaled(std::min(card.w, card.h) * 0.33F);
}

void draw_back(const Canvas& canvas, Rect card) {
  const float rim = card.h / 14;
  canvas.rounded(card, card.h / 10, vertical(rgb(0x4459C9), rgb(0x29348C)));
  canvas.rounded_outline(card.inset(rim), rim / 2, rim / 5, gold.faded(0.7F));
  const Canvas view = picture_view(canvas, card);
  view.ring({}, 0.92F, 0.05F, white.faded(0.25F));
  view.polygon(star_shape({}, 0.62F, 4, 0.4F, pi / 4), white.faded(0.3F));
  view.polygon(star_shape({}, 0.86F, 4, 0.3F), vertical(gold, gold.lit(0.75F)));
}

// Beyond the tenth face the pictures come again on other papers. A face that is not a number from 1
// is written out.
void draw_face(const Canvas& canvas, Rect card, const sim::Fields& shown) {
  constexpr std::array papers{paper, rgb(0xC4E4FF), rgb(0xFFD3DC), rgb(0xD5F2B8)};
  const sim::Value* face = shown.find("face");
  const std::string name = face ? sim::to_text(*face) : "?";
  const std::int64_t index = std::max<std::int64_t>(shown.number("face"), 0) - 1;
  const Colour ground = index < 0 ? paper : papers[index / pictures.size() % papers.size()];
  canvas.rounded(card, card.h / 10, vertical(ground, ground.lit(0.93F)));
  TextStyle style{.size = card.h * 0.4F,
                  .colour = night,
                  .font = Font::bold,
                  .align = Align::centre,
                  .max_width = card.w * 0.85F};
  if (index < 0) return canvas.text(name, card.centre(), style);
  pictures[index % pictures.size()](picture_view(canvas, card));
  style.size = card.h * 0.14F;
  style.max_width = card.w * 0.22F;
  canvas.text(name, card.at(0.15F, 0.14F), style);
}

// A card shows its new side from the very tick when it is turned, and widens from there.
void draw_card(const Canvas& canvas, const sim::Entity& entity, bool mismatch) {
  const sim::Fields& shown = entity.attributes;
  const Rect place = Rect::of(entity);
  const std::int64_t age_ms = shown.number("turn_age_ms", 1000);
  const float open = 0.6F + 0.4F * ease_out(progress(age_ms, 150));
  const Rect card = Rect::around(place.centre(), place.w * open, place.h);
  canvas.rounded(card.moved({0, card.h / 30}), card.h / 10, black.faded(0.3F));
  if (!shown.flag("face_up")) {
    if (open < 1) return draw_back(canvas, card);
    const Rect tile(0, 0, card.w, card.h);
    return canvas.translated({card.x, card.y}).layer("pairs back", tile, [&](Canvas& view) {
      draw_back(view, tile);
    });
  }
  draw_face(canvas, card, shown);
  const bool matched = shown.flag("matched");
  const Colour edge = matched ? success : mismatch ? danger : gold;
  canvas.rounded_outline(card, card.h / 10, card.h / 26, edge);
  if (!matched) return;
  draw_check_mark(canvas, card.at(0.86F, 0.86F), card.h / 10);
  draw_sparks(canvas, card.centre(), card.h, progress(age_ms, 500), gold);
}

void draw_table(const Canvas& canvas, Rect screen) {
  canvas.rect(screen, radial(rgb(0x1F7A5A), rgb(0x0D3F33)));
  for (int row = 0; row < 14; ++row) {
    for (int column = 0; column <= 20; ++column) {
      const Vec at(column * 40 + row % 2 * 20, 92 + row * 40);
      canvas.polygon(star_shape(at, 7, 4), white.faded(0.04F));
    }
  }
  canvas.rect({0, 0, screen.w, 76}, vertical(rgb(0x5C3A22), rgb(0x3C2414)));
  canvas.rect({0, 74, screen.w, 2}, gold.lit(0.7F));
  canvas.rect({0, 76, screen.w, 10}, vertical(black.faded(0.35F), {}));
  canvas.text("Matching Pairs", {20, 39},
              {.size = 28, .colour = gold, .font = Font::bold, .shadow = black.faded(0.5F)});
  draw_hints(canvas, {0, 578, screen.w, 21}, {{"Click", "two cards with the same picture"}});
}

}  // namespace

void paint(Canvas& canvas, const sim::Observation& seen, const Context& context) {
  const sim::Fields& fields = seen.fields;
  const Rect screen(0, 0, context.size.x, context.size.y);
  canvas.layer("pairs table", screen, [&](Canvas& view) { draw_table(view, screen); });
  draw_stat(canvas, {290, 16, 100, 48}, "PAIRS", share_text(fields, "matched", "pairs"));
  draw_stat(canvas, {398, 16, 100, 48}, "MOVES", counter_text(fields, "moves"));
  draw_stat(canvas, {506, 16, 100, 48}, "TIME", time_text(fields));
  for (const sim::Entity* card : seen.all("card")) {
    draw_card(canvas, *card, fields.number("mismatch_left_ms") > 0);
  }
  if (seen.status == sim::Status::won) {
    draw_confetti(canvas, {0, 76, screen.w, screen.h - 76}, context.ms);
    draw_banner(canvas, Rect::around(screen.at(0.5F, 0.55F), 440, 150),
                {.title = fields.text("message", "You win!"),
                 .detail = in_a_row(
                     {counter_text(fields, "moves", "", " moves"), time_text(fields)}, " in "),
                 .next = {"Click", "Restart Game to deal again"}});
  }
  for (const sim::Entity* button : seen.all("button")) draw_button(canvas, *button, rgb(0xD9822B));
}

}  // namespace viewer::pairs
