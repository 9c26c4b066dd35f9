#include <fmt/core.h>

#include <utility>

#include "viewer/painters/plain.hpp"
#include "viewer/painters/widgets.hpp"

namespace viewer::wheel {
namespace {

constexpr int full_turn = 360'000;
constexpr float top = -pi / 2;

// In the view of the wheel, whose rim has radius 1.
constexpr float face_radius = 0.9F;
constexpr float hub_radius = 0.23F;

Colour colour_named(std::string_view name) {
  if (name == "red") return rgb(0xE23D42);
  if (name == "blue") return rgb(0x2F7BE5);
  if (name == "green") return rgb(0x27A35A);
  if (name == "grey" || name == "gray") return rgb(0x6E7482);
  return colour_of_kind(name).lit(0.75F);
}

std::string dollars(std::optional<std::int64_t> amount, std::string_view plus = "") {
  if (!amount) return {};
  const std::string digits = std::to_string(*amount);
  return *amount < 0 ? "-$" + digits.substr(1) : fmt::format("{}${}", plus, digits);
}

float radians(std::int64_t angle) {
  return static_cast<float>(angle % full_turn) * (2 * pi / full_turn);
}

struct Sector {
  std::string_view colour;
  std::optional<std::int64_t> payout;
  float from = 0;  // Clockwise from the pointer, from 0 to a full turn.
  float width = 0;

  bool at_pointer() const { return from == 0 || from + width > 2 * pi; }
};

std::vector<Sector> sectors_of(const sim::Observation& seen) {
  constexpr std::size_t most = 96;
  const std::int64_t turned = seen.fields.number("angle") % full_turn + full_turn;
  std::vector<Sector> sectors;
  for (const sim::Entity* entity : seen.all("sector")) {
    if (sectors.size() == most) break;
    const sim::Fields& shown = entity->attributes;
    const std::int64_t start = shown.number("start_angle") % full_turn;
    const std::int64_t end = shown.number("end_angle") % full_turn;
    sectors.push_back({shown.text("colour"), reported(shown, "payout"),
                       radians(start + turned + full_turn), radians(end - start + 2 * full_turn)});
  }
  return sectors;
}

Canvas wheel_view(const Canvas& canvas, Rect area) {
  return canvas.translated(area.centre()).scaled(std::min(area.w, area.h) / 2);
}

void draw_stage(const Canvas& canvas, Rect screen, Rect area) {
  constexpr int rays = 18;
  canvas.rect(screen, vertical(rgb(0x35175E), rgb(0x150C2E)));
  for (int ray = 0; ray < rays; ++ray) {
    const float from = 2 * pi * ray / rays;
    canvas.sector(area.centre(), 0, 900, from, from + pi / rays, white.faded(0.035F));
  }
  const Canvas wheel = wheel_view(canvas, area);
  wheel.circle({}, 1.5F, radial(rgb(0xC05CFF, 0.7F), rgb(0xC05CFF, 0)));
  wheel.polygon({{-0.2F, 0.6F}, {0.2F, 0.6F}, {0.42F, 1.09F}, {-0.42F, 1.09F}}, rgb(0x5E3D12));
  wheel.rounded({-0.58F, 1.04F, 1.16F, 0.06F}, 0.03F, vertical(gold, gold.lit(0.55F)));
  wheel.circle({}, 1, vertical(gold, gold.lit(0.6F)));
  wheel.circle({}, 0.985F, vertical(rgb(0x8F2338), rgb(0x571225)));
  wheel.circle({}, face_radius + 0.015F, gold.lit(0.9F));
  wheel.circle({}, face_radius, night);
  canvas.text("WHEEL OF FORTUNE", {280, 28},
              {.size = 30,
               .colour = gold,
               .font = Font::bold,
               .align = Align::centre,
               .shadow = black.faded(0.6F)});
}

void draw_face(const Canvas& wheel, const std::vector<Sector>& sectors, bool paid) {
  for (const Sector& sector : sectors) {
    const float from = top + sector.from;
    const float light = !paid ? 1 : sector.at_pointer() ? 1.15F : 0.68F;
    wheel.sector({}, 0, face_radius, from, from + sector.width,
                 colour_named(sector.colour).lit(light));
  }
  for (const Sector& sector : sectors) {
    const float from = top + sector.from;
    const float middle = from + sector.width / 2;
    wheel.line({}, Vec::polar(face_radius, from), 0.009F, rgb(0xFFF1C9));
    wheel.circle(Vec::polar(face_radius - 0.025F, from), 0.018F, rgb(0xFFF1C9));
    wheel.text(dollars(sector.payout), Vec::polar(face_radius - 0.09F, middle),
               {.size = std::min(0.12F, sector.width * 0.5F),
                .font = Font::bold,
                .align = Align::right,
                .shadow = black.faded(0.4F),
                .max_width = 0.42F,
                .angle = middle});
  }
}

void draw_bulbs(const Canvas& wheel, std::int64_t ms, bool turning) {
  constexpr int bulbs = 36;
  const int lit = static_cast<int>(3 * cycle(ms, turning ? 300 : 1500));
  for (int bulb = 0; bulb < bulbs; ++bulb) {
    const Vec at = Vec::polar(0.95F, 2 * pi * bulb / bulbs);
    if (bulb % 3 == lit) wheel.circle(at, 0.036F, gold.faded(0.4F));
    wheel.circle(at, 0.019F, bulb % 3 == lit ? rgb(0xFFFBE0) : rgb(0xB9803A));
  }
}

// Each peg that passes flicks it.
void draw_pointer(const Canvas& wheel, const std::vector<Sector>& sectors, bool turning) {
  constexpr float flick_angle = 0.12F;
  constexpr Vec pivot(0, -1.0F);
  float flick = 0;
  for (const Sector& sector : sectors) {
    if (turning) flick = std::max(flick, 1 - sector.from / flick_angle);
  }
  const float down = pi / 2 - 0.45F * flick;
  const Vec side = Vec::polar(0.062F, down + pi / 2);
  const Vec tip = pivot + Vec::polar(0.17F, down);
  wheel.polyline({pivot + side, tip, pivot - side}, 0.022F, night);
  wheel.circle(pivot, 0.074F, night);
  wheel.polygon({pivot + side, tip, pivot - side}, white);
  wheel.circle(pivot, 0.063F, white);
  wheel.circle(pivot, 0.028F, gold.lit(0.9F));
}

void draw_hub(const Canvas& wheel, const sim::Fields& fields, bool paid) {
  wheel.circle({}, hub_radius + 0.025F, vertical(gold, gold.lit(0.6F)));
  wheel.circle({}, hub_radius, night);
  if (!paid || !reported(fields, "payout"))
    return wheel.polygon(star_shape({}, 0.16F, 5, 0.45F, radians(fields.number("angle"))), gold);
  const std::int64_t payout = fields.number("payout");
  wheel.text(dollars(payout, "+"), {},
             {.size = 0.12F,
              .colour = payout < 0 ? danger : success,
              .font = Font::bold,
              .align = Align::centre,
              .max_width = 1.8F * hub_radius});
  if (payout > 0) draw_sparks(wheel, {}, 0.8F, progress(fields.number("phase_age_ms"), 700), gold);
}

// The best payout first.
void draw_legend(const Canvas& canvas, Rect area, std::vector<Sector> sectors,
                 const sim::Fields& fields) {
  std::ranges::sort(sectors, std::greater{},
                    [](const Sector& sector) { return std::pair(sector.payout, sector.colour); });
  const auto alike = [](const Sector& a, const Sector& b) { return a.colour == b.colour; };
  sectors.erase(std::unique(sectors.begin(), sectors.end(), alike), sectors.end());
  draw_panel(canvas, area);
  const Rect inside = area.inset(10);
  if (sectors.empty()) {
    Vec at = inside.at(0, 0.1F);
    for (const std::string_view line : wrap_text(fields.text("legend"), inside.w, {})) {
      canvas.clipped(inside).text(line, std::exchange(at, at + Vec(0, 22)), {});
    }
    return;
  }
  Rect row(inside.x, inside.y, inside.w, inside.h / std::max<float>(4, sectors.size()));
  for (const Sector& sector : sectors) {
    if (sector.colour == fields.text("colour")) canvas.rounded(row, 6, white.faded(0.12F));
    canvas.circle(row.at(0.09F, 0.5F), row.h * 0.3F, colour_named(sector.colour));
    canvas.text(sector.colour, row.at(0.19F, 0.5F),
                {.size = row.h * 0.5F, .max_width = row.w * 0.33F});
    canvas.text(dollars(sector.payout, "+"), row.at(0.96F, 0.5F),
                {.size = row.h * 0.5F,
                 .colour = sector.payout.value_or(0) < 0 ? danger : white,
                 .font = Font::bold,
                 .align = Align::right,
                 .max_width = row.w * 0.42F});
    row.y += row.h;
  }
}

Hint hint_for(std::string_view phase) {
  if (phase == "idle") return {"Click", "Spin to turn the wheel"};
  if (phase == "spinning") return {"Click", "Stop when you feel lucky"};
  return {"", phase == "slowing" ? "The colour under the pointer pays" : ""};
}

Colour colour_of_button(std::string_view name) {
  return rgb(name == "spin" ? 0x27A35A : name == "stop" ? 0xE23D42 : 0x7654C8);
}

}  // namespace

void paint(Canvas& canvas, const sim::Observation& seen, const Context& context) {
  const sim::Fields& fields = seen.fields;
  const Rect screen(0, 0, context.size.x, context.size.y);
  const Rect area = seen.first("wheel") ? Rect::of(*seen.first("wheel")) : Rect(40, 70, 480, 480);
  canvas.layer(fmt::format("wheel stage {} {} {} {}", area.x, area.y, area.w, area.h), screen,
               [&](Canvas& view) { draw_stage(view, screen, area); });

  const std::string_view phase = fields.text("phase");
  const bool turning = phase == "spinning" || phase == "slowing";
  const bool paid = !turning && fields.number("spins") > 0;
  const std::vector<Sector> sectors = sectors_of(seen);
  const Canvas wheel = wheel_view(canvas, area);
  draw_face(wheel, sectors, paid);
  draw_bulbs(wheel, context.ms, turning);
  draw_hub(wheel, fields, paid);
  draw_pointer(wheel, sectors, turning);

  const auto money = reported(fields, "money");
  const std::string best = dollars(reported(fields, "best_money"));
  draw_stat(canvas, {560, 24, 220, 92}, "MONEY", dollars(money),
            money.value_or(0) > 0 ? gold : danger);
  draw_stat(canvas, {560, 124, 106, 50}, "BEST", best);
  draw_stat(canvas, {674, 124, 106, 50}, "SPINS", counter_text(fields, "spins"));
  draw_legend(canvas, {560, 182, 220, 160}, sectors, fields);
  draw_hints(canvas, {40, 576, 480, 23}, {hint_for(phase)});
  if (seen.status == sim::Status::lost) {
    draw_banner(canvas, {70, 385, 420, 145},
                {.title = fields.text("message", "Game Over"),
                 .colour = danger,
                 .detail = best.empty() ? "" : "The money is gone. At best you had " + best,
                 .next = {"Click", "Restart to play again"}});
  }
  for (const sim::Entity* button : seen.all("button")) {
    draw_button(canvas, *button, colour_of_button(button->attributes.text("name")));
  }
}

}  // namespace viewer::wheel
