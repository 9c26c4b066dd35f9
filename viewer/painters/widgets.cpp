#include "viewer/painters/widgets.hpp"

#include <fmt/core.h>

#include <array>

#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace viewer {
namespace {

// Lays hints out rightwards from 0 in a row of height 1, and gives their width. With no canvas it
// only measures.
float lay_out(const Canvas* canvas, std::initializer_list<Hint> hints) {
  constexpr TextStyle on_cap{
      .size = 0.44F, .colour = night, .font = Font::bold, .align = Align::centre};
  constexpr TextStyle words{.size = 0.5F, .colour = rgb(0xE4E9F5), .shadow = black.faded(0.5F)};
  constexpr float between_hints = 0.9F;
  float x = 0;
  for (const Hint& hint : hints) {
    for (std::string_view keys = hint.keys; !keys.empty();) {
      const std::string_view key = sim::take_until(keys, ' ');
      const Rect cap(x, 0.1F, std::max(0.76F, text_width(key, on_cap) + 0.4F), 0.72F);
      if (canvas) {
        canvas->rounded(cap.moved({0, 0.09F}), 0.16F, rgb(0x7D87A1));
        canvas->rounded(cap, 0.16F, rgb(0xE9EDF7));
        canvas->text(key, cap.centre(), on_cap);
      }
      x = cap.right() + (keys.empty() ? 0.26F : 0.1F);
    }
    if (canvas) canvas->text(hint.action, {x, 0.5F}, words);
    x += text_width(hint.action, words) + between_hints;
  }
  return x - between_hints;
}

TextStyle heading(float size, Colour colour, float max_width) {
  return {.size = size,
          .colour = colour,
          .font = Font::bold,
          .align = Align::centre,
          .shadow = black.faded(0.4F),
          .max_width = max_width};
}

}  // namespace

float cycle(std::int64_t ms, int period_ms, float head_start) {
  const float turns = static_cast<float>(ms % period_ms) / period_ms + head_start;
  return turns - std::floor(turns);
}

float wave(std::int64_t ms, int period_ms, float head_start) {
  return std::sin(2 * pi * cycle(ms, period_ms, head_start));
}

float scatter(std::int64_t index, int salt) {
  sim::Hasher hasher;
  hasher.add(index, salt);
  return static_cast<float>(hasher.value() >> 40) / (1 << 24);
}

Canvas grid_view(const Canvas& canvas, Rect area, Vec cells) {
  const float pixel = 1 / canvas.pixels_per_unit();
  const float fitting = area.fit(cells).w / cells.x;
  const float cell = fitting > 3 * pixel ? std::floor(fitting / pixel + 0.001F) * pixel : fitting;
  const Vec corner = area.centre() - cells * (cell / 2);
  return canvas.translated(Vec(std::round(corner.x / pixel), std::round(corner.y / pixel)) * pixel)
      .scaled(cell);
}

int grid_side(const sim::Fields& fields, std::string_view name, int usual, int longest) {
  return static_cast<int>(std::clamp<std::int64_t>(fields.number(name, usual), 1, longest));
}

Outline star_shape(Vec centre, float radius, int points, float waist, float turn) {
  Outline outline;
  for (int corner = 0; corner < 2 * points; ++corner) {
    const float reach = corner % 2 == 0 ? radius : radius * waist;
    outline.push_back(centre + Vec::polar(reach, turn - pi / 2 + pi * corner / points));
  }
  return outline;
}

Outline heart_shape(Vec centre, float radius) {
  constexpr int steps = 12;
  Outline outline{centre + Vec(0, 0.92F * radius)};
  for (const float side : {-1.0F, 1.0F}) {
    const Vec lobe = centre + Vec(side * 0.46F, -0.34F) * radius;
    const float from = side < 0 ? 0.76F * pi : 1.17F * pi;
    for (int step = 0; step <= steps; ++step) {
      outline.push_back(lobe + Vec::polar(0.53F * radius, from + 1.07F * pi * step / steps));
    }
  }
  return outline;
}

void draw_check_mark(const Canvas& canvas, Vec centre, float radius) {
  const Canvas mark = canvas.translated(centre).scaled(radius);
  mark.circle({}, 1, rgb(0x1C8443));
  mark.polyline({{-0.45F, 0}, {-0.12F, 0.38F}, {0.48F, -0.35F}}, 0.3F, white);
}

std::optional<std::int64_t> reported(const sim::Fields& fields, std::string_view name) {
  const auto* number = std::get_if<std::int64_t>(fields.find(name));
  return number ? std::optional(*number) : std::nullopt;
}

std::string counter_text(const sim::Fields& fields, std::string_view name, std::string_view before,
                         std::string_view after) {
  const auto number = reported(fields, name);
  return number ? fmt::format("{}{}{}", before, *number, after) : "";
}

std::string share_text(const sim::Fields& fields, std::string_view part, std::string_view whole,
                       std::string_view stroke) {
  return counter_text(fields, part, "", counter_text(fields, whole, stroke));
}

std::string time_text(const sim::Fields& fields, std::string_view before) {
  const auto given = reported(fields, "time_ms");
  if (!given) return {};
  const std::int64_t ms = std::max<std::int64_t>(*given, 0);
  return fmt::format("{}{}:{:02}.{}", before, ms / 60'000, ms / 1000 % 60, ms / 100 % 10);
}

std::string in_a_row(std::vector<std::string> texts, std::string_view gap) {
  std::erase(texts, "");
  return sim::joined({texts.begin(), texts.end()}, gap);
}

void draw_panel(const Canvas& canvas, Rect area, Colour colour) {
  // Large panels keep small corners.
  const float radius = std::min(std::min(area.w, area.h) / 5, canvas.visible().h / 45);
  canvas.rounded(area, radius, colour);
  canvas.rounded_outline(area, radius, radius / 8, white.faded(0.14F));
}

void draw_stat(const Canvas& canvas, Rect area, std::string_view label, std::string_view value,
               Colour colour) {
  if (value.empty()) return;
  draw_panel(canvas, area);
  canvas.text(label, area.at(0.5F, 0.25F), heading(area.h * 0.22F, pale, area.w * 0.88F));
  canvas.text(value, area.at(0.5F, 0.66F), heading(area.h * 0.44F, colour, area.w * 0.88F));
}

void draw_bar(const Canvas& canvas, Rect area, float share, Colour colour) {
  canvas.rounded(area, area.h / 2, black.faded(0.5F));
  Rect filled = area.inset(area.h / 8);
  filled.w *= unit(share);
  canvas.rounded(filled, filled.h / 2, vertical(mix(colour, white, 0.25F), colour.lit(0.85F)));
}

void draw_button(const Canvas& canvas, const sim::Entity& button, Colour colour) {
  const Rect area = Rect::of(button);
  const bool enabled = button.attributes.flag("enabled", true);
  if (!enabled) colour = rgb(0x4A5063);
  const Rect face(area.x, area.y, area.w, area.h * 0.91F);
  canvas.rounded(area, area.h / 5, colour.lit(0.55F));
  canvas.rounded(face, area.h / 5, vertical(mix(colour, white, 0.15F), colour.lit(0.9F)));
  canvas.text(button.attributes.text("label", button.attributes.text("name")), face.centre(),
              heading(area.h * 0.4F, enabled ? white : rgb(0x9097AB), area.w * 0.86F));
}

void draw_hints(const Canvas& canvas, Rect area, std::initializer_list<Hint> hints) {
  const float width = lay_out(nullptr, hints);
  if (width <= 0) return;
  const Rect row = area.fit({width, 1});
  const Canvas view = canvas.translated({row.x, row.y}).scaled(row.h);
  lay_out(&view, hints);
}

void draw_banner(const Canvas& canvas, Rect area, const Banner& banner) {
  const float radius = area.h / 8;
  canvas.rounded(area, radius, vertical(mix(night, banner.colour, 0.16F), night.faded(0.94F)));
  canvas.rounded_outline(area, radius, area.h / 45, banner.colour);
  const bool has_next = !banner.next.action.empty();
  const float lower = (banner.detail.empty() ? 0.1F : 0) + (has_next ? 0 : 0.1F);
  const float width = area.w * 0.9F;
  canvas.text(banner.title, area.at(0.5F, 0.28F + lower),
              heading(area.h * 0.3F, banner.colour, width));
  canvas.text(banner.detail, area.at(0.5F, 0.56F + 1.5F * lower),
              {.size = area.h * 0.125F, .align = Align::centre, .max_width = width});
  draw_hints(canvas, Rect::around(area.at(0.5F, 0.8F), width, area.h * 0.2F), {banner.next});
}

void draw_confetti(const Canvas& canvas, Rect area, std::int64_t ms) {
  constexpr std::array colours{gold, success, danger, rgb(0x5AB4FF), rgb(0xD78BFF)};
  constexpr int pieces = 70;
  const Canvas view = canvas.clipped(area);
  const float size = area.h / 90;
  for (int piece = 0; piece < pieces; ++piece) {
    const float luck = scatter(piece, 1);
    const Vec at = area.at(scatter(piece, 2) + wave(ms, 1700, luck) / 90,
                           cycle(ms, 3200 + 37 * piece, scatter(piece, 3)) * 1.1F - 0.05F);
    const float angle = 2 * pi * cycle(ms, 1300 + 11 * piece, luck);
    const Vec along = Vec::polar(size, angle);
    const Vec across = Vec::polar(size * (0.4F + 0.25F * wave(ms, 600, luck)), angle + pi / 2);
    view.polygon(
        {at + along + across, at + along - across, at - along - across, at - along + across},
        colours[piece % colours.size()]);
  }
}

void draw_sparks(const Canvas& canvas, Vec centre, float reach, float share, Colour colour) {
  constexpr int sparks = 12;
  if (share >= 1) return;
  for (int spark = 0; spark < sparks; ++spark) {
    const float distance = reach * (0.45F + 0.55F * ease_out(share)) * (spark % 2 == 0 ? 1 : 0.7F);
    const Vec at = centre + Vec::polar(distance, 2 * pi * (spark + scatter(spark) / 2) / sparks);
    canvas.polygon(star_shape(at, reach * 0.14F * (1 - share), 4, 0.4F),
                   spark % 3 == 0 ? white : colour);
  }
}

}  // namespace viewer
