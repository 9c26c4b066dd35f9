// Whatever moves. The player is a fox in a scarf.
#include "viewer/painters/mario/art.hpp"
#include "viewer/painters/puppet.hpp"
#include "viewer/painters/widgets.hpp"

namespace viewer::mario {
namespace {

constexpr Vec item_size(50, 50);
constexpr float outline_width = 1.5F;

constexpr Colour dark = rgb(0x2B1D30);
constexpr Colour fur = rgb(0xF5822E);
constexpr Colour cream = rgb(0xFFF3DC);
constexpr Colour flame = rgb(0xFF5A26);
constexpr Colour leaf = rgb(0x2E9E4F);

void draw_head(const Puppet& head, const Hero& hero, float seconds) {
  head.shape({{1, -8}, {8, -21}, {12, -5}}, fur.lit(0.8F));
  head.shape({{-13, -3}, {-11, -21}, {0, -9}}, fur);
  head.shape({{-10.5, -7}, {-9.5, -15.5}, {-4, -9.5}}, dark);
  head.oval({0, 0}, 14, 11.5F, vertical(fur.lit(1.1F), fur));
  head.blob({{-12, 3}, {2, 3}, {10, -2}, {24, 1}, {20, 8}, {6, 13}, {-8, 11}}, cream);
  head.dot({20.5, 1.5}, 2.4F, dark);
  if (hero.beaten) {
    head.stroke({{3, -6}, {9, 0}}, 1.6F, dark);
    head.stroke({{9, -6}, {3, 0}}, 1.6F, dark);
  } else if (hero.cheering || std::fmod(seconds, 3.0F) > 2.88F) {
    head.stroke({{3, -2}, {6, -4.5}, {9, -2}}, 1.6F, dark);
  } else {
    head.oval({6, -3}, 2.3F, 3.3F, dark);
    head.dot({6.8, -4.3}, 0.9F, white);
  }
}

// Big, he has longer legs and a longer body under the same head, and a waistcoat.
void draw_fox(const Puppet& fox, const Hero& hero, float seconds) {
  const bool walking = hero.motion == "walking";
  const bool rising = hero.motion == "jumping" || hero.cheering;
  const bool in_air = rising || hero.motion == "falling";
  const float stride = walking ? 0.85F * std::sin(seconds * 17) : in_air ? 0.7F : 0;
  const float hip = hero.big ? -19 : -10;
  const float neck = (hero.big ? -41 : -23) + 0.6F * std::sin(seconds * (walking ? 34 : 3));
  const Colour scarf = hero.armed ? rgb(0xE8312F) : rgb(0x13B5B1);
  const auto limb = [&](Vec joint, float angle, float length, Colour colour) {
    const Puppet bone = fox.moved(joint).turned(angle);
    bone.stroke({{0, 0}, {0, length - 3}}, 5.5F, colour);
    bone.oval({1, length - 2.5F}, 4.2F, 2.8F, rgb(0x5A3328));
  };

  const Puppet tail = fox.moved({-6, hip - 2}).turned(0.18F * std::sin(seconds * 6));
  tail.blob({{2, 3}, {-15, 5}, {-22, -6}, {-18, -19}, {-18, -19}, {-8, -11}, {0, -4}}, fur);
  tail.blob({{-20.5, -7}, {-18, -19}, {-18, -19}, {-10, -12}, {-15, -9}}, cream);
  limb({3, hip}, -stride, -hip, fur.lit(0.8F));
  limb({-4, hip}, stride, -hip, fur);
  const float chest = (hip + neck) / 2;
  const float half = (hip - neck) / 2 + 4;
  fox.oval({0, chest}, hero.big ? 12 : 10, half, hero.big ? rgb(0x3556B8) : fur);
  fox.oval({4.5, chest + 1}, 4.5F, half - 4, cream);
  limb({-2, neck + 6}, rising ? 2.0F : -stride, hero.big ? 16 : 10, fur.lit(0.92F));
  const float flutter = (walking || in_air ? 3 : 1) * std::sin(seconds * 14);
  fox.shape({{-5, neck - 1}, {-20, neck + flutter}, {-17, neck + 6 + flutter}}, scarf.lit(0.85F));
  fox.stroke({{-7, neck + 1}, {7, neck + 2}}, 6, scarf);
  draw_head(fox.moved({1, neck - 10}), hero, seconds);
}

// A mushroom waddles on two feet.
void draw_mushroom(const Canvas& canvas, Rect box, bool faces_left, float seconds,
                   void (*draw_top)(const Puppet&)) {
  const float step = std::sin(seconds * 11);
  Puppet(canvas, box, item_size)
      .mirrored(faces_left)
      .outlined(outline_width, [&](const Puppet& it) {
        for (const float side : {-1.0F, 1.0F}) {
          it.oval({8 * side + 2, -4.5F - std::max(0.0F, 3 * step * side)}, 7, 3.5F, rgb(0x6B4A55));
        }
        draw_top(it.moved({0, -3}).turned(0.06F * step));
      });
}

void draw_flame(const Puppet& fire, float sway) {
  const Outline tongue{{-11, 2},    {-12, -10}, {-8, -19}, {-8, -19}, {-4, -13}, {sway, -27},
                       {sway, -27}, {5, -13},   {9, -19},  {9, -19},  {12, -9},  {10, 2}};
  fire.blob(tongue, vertical(rgb(0xFF8A2B), rgb(0xE5301F)));
  fire.stretched(0.58F, 0.62F).blob(tongue, vertical(gold, rgb(0xFFF3B0)));
}

}  // namespace

void draw_hero(const Canvas& canvas, Rect box, const Hero& hero, float seconds) {
  Puppet(canvas, box, hero.big ? Vec(50, 70) : Vec(48, 52))
      .mirrored(hero.faces_left)
      .tinted(hero.tint)
      .outlined(outline_width, [&](const Puppet& fox) { draw_fox(fox, hero, seconds); });
}

void draw_super_mushroom(const Canvas& canvas, Rect box, bool faces_left, float seconds) {
  draw_mushroom(canvas, box, faces_left, seconds, [](const Puppet& it) {
    it.blob({{-9, -24}, {9, -24}, {14, 0}, {-14, 0}}, cream);
    it.blob({{-28, -16}, {-14, -34}, {0, -51}, {14, -34}, {28, -16}, {0, -20}},
            vertical(rgb(0xFFE45C), rgb(0xF5A01E)));
    it.stroke({{-5, -31}, {5, -31}}, 4, white);
    it.stroke({{0, -36}, {0, -26}}, 4, white);
    it.dot({0, -13}, 1.6F, dark);
    it.dot({7, -13}, 1.6F, dark);
    it.stroke({{0.5, -8}, {3.5, -6.5}, {6.5, -8}}, 1.2F, dark);
  });
}

void draw_toxic_mushroom(const Canvas& canvas, Rect box, bool faces_left, float seconds) {
  draw_mushroom(canvas, box, faces_left, seconds, [](const Puppet& it) {
    constexpr Colour slime = rgb(0xA8F03A);
    it.blob({{-12, -28}, {12, -28}, {16, -6}, {10, 0}, {-10, 0}, {-16, -6}}, rgb(0xCBDDB4));
    it.blob({{-27, -19}, {-22, -40}, {-4, -48}, {18, -44}, {27, -21}, {10, -25}, {-10, -24}},
            vertical(rgb(0xA846D8), rgb(0x5E2494)));
    it.blob(
        {{-17, -41}, {-3, -47}, {17, -42}, {15, -29}, {9, -39}, {3, -26}, {-4, -40}, {-12, -31}},
        slime);
    it.shape({{-6, -20}, {1, -16.5}, {-4.5, -13.5}}, rgb(0xC21F3A));
    it.shape({{11.5, -20}, {5, -16.5}, {10, -13.5}}, rgb(0xC21F3A));
    it.stroke({{-4, -7}, {-0.5, -10}, {3, -7}, {6.5, -10}, {10, -7}}, 1.5F, dark);
  });
}

void draw_fire_flower(const Canvas& canvas, Rect box, float seconds) {
  canvas.circle(box.at(0.5F, 0.35F), box.w * 0.55F, radial(gold.faded(0.6F), gold.faded(0)));
  Puppet(canvas, box, item_size).outlined(outline_width, [&](const Puppet& plant) {
    plant.stroke({{0, -2}, {0, -22}}, 3.5F, leaf);
    for (const bool left : {false, true}) {
      plant.mirrored(left).blob({{0, -1}, {6, -14}, {21, -16}, {21, -16}, {14, -2}},
                                leaf.lit(1.2F));
    }
    draw_flame(plant.moved({0, -23}).stretched(1.2F, 1), 3 * std::sin(seconds * 9));
  });
}

void draw_coin(const Canvas& canvas, Rect box, float seconds) {
  const float width = 0.3F + 0.7F * std::abs(std::cos(seconds * 2.6F));
  const Puppet coin = Puppet(canvas, box, item_size).moved({0, -25}).stretched(width, 1);
  coin.dot({}, 20, rgb(0x9A5B0C));
  coin.dot({}, 18, vertical(rgb(0xFFEE8A), rgb(0xF7B21E)));
  coin.dot({}, 13, vertical(rgb(0xE89A12), gold));
  coin.star({}, 10, 4.5F, 5, rgb(0xFFF8CF));
}

void draw_bullet(const Canvas& canvas, Rect box, float seconds) {
  canvas.circle(box.centre(), box.w, radial(flame.faded(0.6F), flame.faded(0)));
  const Puppet ball = Puppet(canvas, box, {20, 20}).moved({0, -10}).turned(seconds * 18);
  ball.star({}, 12, 8, 7, flame);
  ball.dot({}, 6.5F, gold);
  ball.dot({}, 3.5F, white);
}

// It flies to the left of its pole.
void draw_flag(const Canvas& canvas, Rect box, float seconds) {
  const auto ripple = [&](float x) { return (25 - x) * 0.06F * std::sin(seconds * 6 + x / 9); };
  Outline cloth;
  for (int x = 25; x >= -25; x -= 5) cloth.emplace_back(x, -47 + ripple(x));
  cloth.emplace_back(-14, -26 + ripple(-14));
  for (int x = -25; x <= 25; x += 5) cloth.emplace_back(x, -5 + ripple(x));
  Puppet(canvas, box, item_size).outlined(outline_width, [&](const Puppet& flag) {
    flag.shape(cloth, vertical(rgb(0xFF5C6E), rgb(0xD92B52)));
    flag.star({6, -26 + ripple(6)}, 12, 5, 5, gold);
  });
}

void draw_effect(const Canvas& canvas, Rect box, std::string_view type, float share) {
  const float left = 1 - share;
  const Canvas fading = canvas.faded(2 * left);
  const Puppet centre = Puppet(fading, box, item_size).moved({0, -25});
  if (type == "coin") {
    draw_coin(fading, box.moved({0, -box.h * ease_out(share)}), share * 3);
  } else if (type == "squash") {
    const float height = box.h * (0.25F + 0.5F * unit(1 - 5 * share));
    draw_toxic_mushroom(fading, {box.x - box.w / 8, box.bottom() - height, box.w * 1.25F, height},
                        false, 0);
  } else if (type == "debris") {
    for (const Vec way : {Vec(-1, -1.7), Vec(1, -1.5), Vec(-0.7, -0.7), Vec(0.8, -0.8)}) {
      centre.moved(way * (12 + 70 * share) + Vec(0, 170 * share * share))
          .turned(way.x * share * 7)
          .outlined(1, [](const Puppet& shard) {
            shard.shape({{-9, -7}, {7, -9}, {10, 5}, {-4, 9}}, rgb(0xE3B877));
          });
    }
  } else if (type == "puff") {
    constexpr int specks = 7;
    for (int speck = 0; speck < specks; ++speck) {
      const Vec at = Vec::polar(8 + 26 * ease_out(share), 2 * pi * speck / specks);
      centre.dot(at, 5 + 9 * left, rgb(0xEDE6F5));
    }
  } else {
    draw_sparks(canvas, box.centre(), box.w, share, gold);
  }
}

}  // namespace viewer::mario
