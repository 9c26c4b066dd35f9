#include <fmt/core.h>

#include "viewer/painters/widgets.hpp"

// The words are meteors, and they fall on a town.
namespace viewer::typing {
namespace {

constexpr float ground = 520;
constexpr Colour ember = rgb(0xFF9B4A);
constexpr Colour frost = rgb(0x6FC8FF);

void draw_hills(const Canvas& canvas, float width, float height, float phase, Colour colour) {
  Outline ridge{{width, ground}, {0, ground}};
  for (int step = 0; step <= 80; ++step) {
    const float x = width * step / 80;
    ridge.emplace_back(
        x, ground - height + 22 * std::sin(x / 95 + phase) + 9 * std::sin(x / 37 + 3 * phase));
  }
  canvas.polygon(ridge, colour);
}

void draw_town(const Canvas& canvas, float width) {
  constexpr Colour brick = rgb(0x161531);
  constexpr int houses = 19;
  for (int house = 0; house < houses; ++house) {
    const int storeys = 1 + static_cast<int>(3.4F * scatter(house, 4));
    const float height = 12 + 15 * storeys;
    const Rect walls(width * house / houses + 2, ground - height, 37, height);
    canvas.rect(walls, brick);
    canvas.polygon({walls.at(-0.1F, 0.02F), walls.at(0.5F, 0) - Vec(0, 10 + 14 * scatter(house, 5)),
                    walls.at(1.1F, 0.02F)},
                   brick);
    for (int window = 0; window < 2 * storeys; ++window) {
      const Vec at(walls.x + 8 + window % 2 * 14, walls.y + 7 + (window >> 1) * 15);
      canvas.rect({at.x, at.y, 7, 8}, gold.faded(scatter(house, 6 + window) < 0.6F ? 0.8F : 0.1F));
    }
  }
}

void draw_scenery(const Canvas& canvas, Rect screen) {
  canvas.rect({0, 0, screen.w, 300}, vertical(rgb(0x0B1033), rgb(0x33286B)));
  canvas.rect({0, 300, screen.w, ground - 300}, vertical(rgb(0x33286B), rgb(0xD9708A)));
  for (int star = 0; star < 110; ++star) {
    const float down = scatter(star, 1);
    canvas.circle({screen.w * scatter(star, 2), 380 * down}, 0.6F + 0.8F * scatter(star, 3),
                  white.faded(0.8F - 0.7F * down));
  }
  constexpr Vec moon(660, 110);
  canvas.circle(moon, 120, radial(rgb(0xFFF3D0, 0.25F), rgb(0xFFF3D0, 0)));
  canvas.circle(moon, 42, rgb(0xF3EBD3));
  for (const auto& [crater, radius] :
       {std::pair{Vec(-14, -12), 9.0F}, {Vec(15, 8), 7.0F}, {Vec(-7, 21), 5.0F}}) {
    canvas.circle(moon + crater, radius, rgb(0xD9CFB4));
  }
  draw_hills(canvas, screen.w, 115, 1, rgb(0x59397B));
  draw_hills(canvas, screen.w, 70, 4, rgb(0x37295F));
  draw_town(canvas, screen.w);
  canvas.rect({0, ground, screen.w, screen.h - ground}, vertical(rgb(0x1D2140), rgb(0x101327)));
  canvas.rect({0, ground, screen.w, 2}, danger.faded(0.85F));
}

void draw_twinkles(const Canvas& canvas, float width, std::int64_t ms) {
  for (int star = 0; star < 12; ++star) {
    const float size = 4 + 2.5F * wave(ms, 2400, scatter(star, 7));
    canvas.polygon(star_shape({width * scatter(star, 8), 290 * scatter(star, 9)}, size, 4, 0.22F),
                   white.faded(0.75F));
  }
}

TextStyle letters(Rect word, Colour colour) {
  return {.size = word.h * 0.82F, .colour = colour, .font = Font::mono, .max_width = word.w};
}

// It glows hotter as it nears the ground.
void draw_word(const Canvas& canvas, const sim::Entity& entity, std::int64_t ms) {
  const Rect word = Rect::of(entity);
  const Rect rock(word.x - 9, word.y - 2, word.w + 18, word.h + 2);
  const float heat = unit(word.bottom() / ground * 2.5F - 1.5F);
  const Colour glow = heat == 0 ? frost : mix(ember, danger, heat);
  for (int streak = 0; streak < 5; ++streak) {
    const float length =
        52 - 13 * std::abs(streak - 2) + 7 * wave(ms, 420, scatter(entity.id, streak));
    canvas.polygon({rock.at(0.2F * streak, 0.4F), rock.at(0.2F * streak + 0.1F, 0) - Vec(0, length),
                    rock.at(0.2F * streak + 0.2F, 0.4F)},
                   vertical(glow.faded(0), glow.faded(0.6F)));
  }
  const std::string_view text = entity.attributes.text("text");
  const std::string_view typed =
      text.substr(0, std::clamp<std::int64_t>(entity.attributes.number("typed_letters"), 0, 1000));
  canvas.rounded(rock, 12, night);
  canvas.rounded_outline(rock, 12, 2, typed.empty() ? glow : gold);

  TextStyle style = letters(word, white);
  style.size *= std::min(1.0F, word.w / std::max(text_width(text, style), 1.0F));
  style.max_width = 0;
  const Vec start = word.centre() - Vec(text_width(text, style) / 2, 3);
  canvas.text(text.substr(typed.size()), start + Vec(text_width(typed, style), 0), style);
  style.colour = gold;
  canvas.text(typed, start, style);
}

void draw_burst(const Canvas& canvas, const sim::Entity& entity) {
  const Rect word = Rect::of(entity);
  const float share = progress(entity.attributes.number("age_ms"), 600);
  const bool missed = entity.attributes.flag("missed");
  const Colour colour = missed ? danger : success;
  if (missed) {
    canvas.rect({0, ground - 140, canvas.visible().right(), 140},
                vertical(danger.faded(0), danger.faded(0.6F * (1 - share))));
    canvas.sector({word.centre().x, ground}, 0, 40 + 55 * ease_out(share), pi, 2 * pi,
                  vertical(ember.faded(1 - share), gold.faded(1 - share)));
  }
  draw_sparks(canvas, word.centre(), 75, share, colour);
  canvas.text(entity.attributes.text("text"), word.at(0, 0.5F) - Vec(0, 24 * share),
              letters(word, colour.faded(1 - share)));
}

void draw_text_box(const Canvas& canvas, Rect box, const sim::Fields& fields, std::int64_t ms) {
  const bool running = fields.text("phase") == "running";
  const bool mistyped = fields.flag("mistyped");
  canvas.rounded(box, 10, rgb(0x090B18));
  canvas.rounded_outline(box, 10, 2, mistyped ? danger : running ? frost : rgb(0x4A5063));
  const Rect line(box.x + 14, box.y, box.w - 28, box.h);
  const std::string_view typed = fields.text("typed");
  const TextStyle style{
      .size = 26, .colour = mistyped ? danger : gold, .font = Font::mono, .max_width = line.w};
  canvas.text(typed, line.at(0, 0.5F), style);
  if (typed.empty()) {
    canvas.text("type here", line.at(0.025F, 0.5F), {.size = 18, .colour = pale.faded(0.4F)});
  }
  if (running && cycle(ms, 1000) < 0.6F) {
    canvas.rect({line.x + std::min(text_width(typed, style), line.w), box.y + 10, 2, box.h - 20},
                white);
  }
}

void draw_lives(const Canvas& canvas, Rect area, const sim::Fields& fields) {
  constexpr int most_hearts = 5;
  if (!reported(fields, "lives")) return;
  const std::int64_t lives = fields.number("lives");
  const std::int64_t all = std::max(lives, fields.number("max_lives"));
  if (all > most_hearts || all < 1) {
    return draw_stat(canvas, area, "LIVES", fmt::format("♥ {}", lives), danger);
  }
  draw_stat(canvas, area, "LIVES", " ");  // The hearts take the value's place.
  const float pitch = std::min(27.0F, (area.w - 10) / all);
  for (int heart = 0; heart < all; ++heart) {
    const Vec at = area.at(0.5F, 0.66F) + Vec((heart - (all - 1) / 2.0F) * pitch, 0);
    canvas.polygon(heart_shape(at, pitch * 0.43F), heart < lives ? danger : white.faded(0.15F));
  }
}

void draw_message(const Canvas& canvas, const sim::Observation& seen) {
  constexpr Rect area(160, 160, 480, 165);
  const sim::Fields& fields = seen.fields;
  if (seen.status == sim::Status::lost) {
    draw_banner(canvas, area,
                {.title = fields.text("message", "Game Over"),
                 .colour = danger,
                 .detail = in_a_row({counter_text(fields, "words", "Words: "),
                                     counter_text(fields, "level", "Level: "),
                                     time_text(fields, "Time: ")}),
                 .next = {"Enter", "or click Restart to play again"}});
  } else if (fields.text("phase") == "ready") {
    draw_banner(canvas, area,
                {.title = "Typing Game",
                 .colour = frost,
                 .detail = "Type each word before it hits the town",
                 .next = {"Enter", "or click Start"}});
  }
}

}  // namespace

void paint(Canvas& canvas, const sim::Observation& seen, const Context& context) {
  const sim::Fields& fields = seen.fields;
  const Rect screen(0, 0, context.size.x, context.size.y);
  canvas.layer("typing scenery", screen, [&](Canvas& view) { draw_scenery(view, screen); });
  draw_twinkles(canvas, screen.w, context.ms);
  draw_hints(canvas, {10, 8, 260, 24}, {{"Backspace", "erase"}, {"Enter", "clear"}});
  canvas.text(counter_text(fields, "level", "Level "), {screen.w - 16, 20},
              {.size = 17, .colour = pale, .font = Font::bold, .align = Align::right});

  // The most urgent word goes on top.
  std::vector<const sim::Entity*> words = seen.all("word");
  std::ranges::stable_sort(words, {}, [](const sim::Entity* word) { return word->position.y; });
  for (const sim::Entity* burst : seen.all("burst")) draw_burst(canvas, *burst);
  for (const sim::Entity* word : words) draw_word(canvas, *word, context.ms);

  draw_lives(canvas, {20, 536, 100, 48}, fields);
  draw_stat(canvas, {128, 536, 80, 48}, "WORDS", counter_text(fields, "words"));
  const sim::Entity* box = seen.first("text_box");
  draw_text_box(canvas, box ? Rect::of(*box) : Rect(220, 536, 360, 48), fields, context.ms);
  draw_message(canvas, seen);
  for (const sim::Entity* button : seen.all("button")) draw_button(canvas, *button, rgb(0x3C7FE0));
}

}  // namespace viewer::typing
