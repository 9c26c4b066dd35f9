// A turn takes one tick in the rules. Here it is acted out: the player's half, then the opponent's.
#include <fmt/core.h>

#include "viewer/painters/rpg/art.hpp"
#include "viewer/painters/widgets.hpp"

namespace viewer::rpg {
namespace {

constexpr float act_ms = 500;
constexpr float impact = 0.5F;  // When a blow lands, as a share of an act.
constexpr Colour venom = rgb(0x9BF05A);
constexpr Colour fire = rgb(0xFF8A3D);

struct Actor {
  explicit Actor(const sim::Entity& entity)
      : shown(entity.attributes),
        box(Rect::of(entity)),
        is_opponent(entity.kind == "opponent"),
        action(shown.text("action")),
        time(static_cast<float>(shown.number("action_age_ms", 5000)) / act_ms - is_opponent) {}

  bool attacks() const {
    return !action.empty() && action != "defend" && action != "item" && action != "rest" &&
           action != "flee";
  }
  bool throws() const { return shown.text("type") == "wizard" || action == "flurry"; }
  float forwards() const { return is_opponent ? -1 : 1; }
  // In acts; negative before the blow.
  float since_impact() const { return time - impact; }

  const sim::Fields& shown;
  Rect box;
  bool is_opponent;
  std::string_view action;
  float time;  // Runs from 0 to 1 through this fighter's half of the turn.
};

// Up to 1 at the impact, and back to 0.
float thrust_of(const Actor& actor) {
  if (!actor.attacks()) return 0;
  return ease_out(unit(actor.time / 0.4F)) - unit((actor.time - 0.65F) / 0.35F);
}

float swing_of(const Actor& actor) {
  if (!actor.attacks()) return 0;
  const float strike = actor.throws() ? 0.12F : 0.36F;
  return 2 * unit((actor.time - strike) / 0.14F) - unit(actor.time / strike) -
         unit((actor.time - 0.7F) / 0.3F);
}

// Rises and fades as `share` goes from 0 to 1.
void draw_popup(const Canvas& canvas, Vec from, std::string_view text, Colour colour, float share) {
  if (share <= 0 || share >= 1) return;
  canvas.faded(4 * (1 - share))
      .text(text, from - Vec(0, 34 * ease_out(share)),
            {.size = 28,
             .colour = colour,
             .font = Font::bold,
             .align = Align::centre,
             .shadow = black,
             .max_width = 120});
}

void draw_motes(const Canvas& canvas, Rect box, Colour colour, float seconds) {
  for (int mote = 0; mote < 9; ++mote) {
    const float risen = std::fmod(seconds * 0.8F + scatter(mote, 1), 1.0F);
    canvas.circle(box.at(0.2F + 0.6F * scatter(mote, 2), 0.85F - 0.65F * risen), 5 - 3 * risen,
                  colour.faded(1.6F * (1 - risen)));
  }
}

void draw_actor(const Canvas& canvas, const Actor& actor, const Actor* foe, float seconds) {
  const bool hit =
      foe && foe->attacks() && foe->shown.number("dealt") > 0 && foe->since_impact() > 0;
  const float flinch = hit ? 1 - unit(foe->since_impact() / 0.5F) : 0;
  // With no blow to fell it, a fighter drops at the end of its own half.
  const float since_fall = foe && foe->attacks() && !(actor.is_opponent && !actor.action.empty())
                               ? foe->since_impact()
                               : actor.time - 1;
  const bool defeated = actor.shown.number("health", 1) <= 0;
  const float fled = actor.action == "flee" ? unit(actor.time / 1.5F) : 0;
  const float gap = foe && !actor.throws() ? std::abs(foe->box.x - actor.box.x) - actor.box.w : 12;
  const float advance = gap * thrust_of(actor) - 14 * flinch - 360 * fled * fled;
  const Rect box = actor.box.moved({advance * actor.forwards(), 0});
  const bool guarding = actor.shown.flag("guarding") && actor.time >= 0 && !defeated;
  draw_fighter(canvas, box,
               {.type = actor.shown.text("type"),
                .weapon = actor.shown.text("weapon", actor.action),
                .is_opponent = actor.is_opponent,
                .guarding = guarding,
                .swing = swing_of(actor),
                .fallen = defeated ? ease_out(unit(since_fall / 0.6F)) : 0,
                .tint = white.faded(0.8F * flinch)},
               seconds);
  if (guarding) {
    const float facing = actor.is_opponent ? pi : 0;
    canvas.sector(box.at(0.5F, 0.55F), 74, 88, facing - 0.9F, facing + 0.9F, rgb(0x9FE4FF, 0.3F));
    canvas.sector(box.at(0.5F, 0.55F), 86, 89, facing - 0.9F, facing + 0.9F, rgb(0xD9F5FF, 0.9F));
  }
  const std::string_view ailment = actor.shown.text("ailment");
  if (!defeated && (ailment == "burning" || ailment == "poisoned")) {
    draw_motes(canvas, box, ailment == "burning" ? fire : venom, seconds);
  }
}

void draw_missile(const Canvas& canvas, const Actor& actor, Vec target) {
  const float flown = (actor.time - 0.15F) / (impact - 0.15F);
  if (flown <= 0 || flown >= 1) return;
  const bool meteor = actor.action == "meteor";
  Vec from = meteor ? target - Vec(180 * actor.forwards(), 240)
                    : actor.box.at(0.5F + 0.45F * actor.forwards(), 0.25F);
  if (actor.action == "drain") std::swap(from, target);
  const auto at = [&](float share) { return from + (target - from) * unit(share); };
  if (actor.action == "flurry") {
    for (int knife = -2; knife <= 2; ++knife) {
      const Vec spread(-8 * std::abs(knife) * actor.forwards(), 14 * knife * flown);
      canvas.line(at(flown - 0.05F) + spread, at(flown) + spread, 3, white);
    }
    return;
  }
  const Colour colour = actor.action == "spark"   ? rgb(0x6FE0FF)
                        : actor.action == "drain" ? rgb(0xC46BFF)
                                                  : fire;
  const float radius = meteor ? 26 : actor.action == "spark" ? 9 : 16;
  for (int behind = 7; behind >= 0; --behind) {
    const float fade = 1 - behind / 8.0F;
    canvas.circle(at(flown - 0.03F * behind), radius * fade, colour.faded(fade));
  }
  canvas.circle(at(flown), radius * 0.6F, rgb(0xFFF8DC));
}

void draw_outcome(const Canvas& canvas, const Actor& actor, const Actor* foe) {
  const float popup = actor.since_impact() / 1.8F;
  if (const std::int64_t healed = actor.shown.number("healed"); healed > 0) {
    draw_popup(canvas, actor.box.at(0.5F + 0.6F * actor.forwards(), 0.35F),
               fmt::format("+{}", healed), success, popup);
    if (actor.time > 0) draw_sparks(canvas, actor.box.centre(), 80, actor.time / 1.3F, success);
  }
  if (!actor.attacks() || !foe) return;
  const Vec target = foe->box.at(0.5F, 0.45F);
  if (actor.throws()) draw_missile(canvas, actor, target);
  if (!reported(actor.shown, "dealt")) return;
  const std::int64_t dealt = actor.shown.number("dealt");
  if (dealt > 0 && popup > 0) draw_sparks(canvas, target, 75, actor.since_impact() / 0.6F, gold);
  draw_popup(canvas, foe->box.at(0.5F + 0.6F * actor.forwards(), 0.35F),
             dealt > 0 ? fmt::format("−{}", dealt) : "miss", dealt > 0 ? gold : white, popup);
}

}  // namespace

void draw_duel(const Canvas& canvas, const sim::Observation& seen, float seconds) {
  std::vector<Actor> actors;
  for (const std::string_view kind : {"player", "opponent"}) {
    if (const sim::Entity* entity = seen.first(kind)) actors.emplace_back(*entity);
  }
  const auto foe_of = [&](const Actor& actor) -> const Actor* {
    return actors.size() < 2 ? nullptr : &actors[actor.is_opponent ? 0 : 1];
  };
  for (const Actor& actor : actors) draw_actor(canvas, actor, foe_of(actor), seconds);
  for (const Actor& actor : actors) draw_outcome(canvas, actor, foe_of(actor));
}

}  // namespace viewer::rpg
