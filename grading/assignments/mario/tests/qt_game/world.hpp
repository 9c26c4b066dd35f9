// The rules of a small Mario, in pixels and steps of 10 ms. $VARIANT lists the changes to it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <list>
#include <string>

inline bool is(const std::string& variant) {
  static const std::string all =
      ' ' + std::string(getenv("VARIANT") ? getenv("VARIANT") : "") + ' ';
  return all.find(' ' + variant + ' ') != std::string::npos;
}

constexpr int cell = 50;
constexpr int view_width = 1400;
constexpr int view_height = 620;
constexpr int platform_top = 300;

// A bullet's letter is '*', the flag's is 'f', and that of a plant that bites is 'p'.
struct Thing {
  int id = 0;
  char letter = 0;
  double x = 0, y = 0, width = 0, height = 0;
  double across = 0, down = 0;
  bool grounded = false;
  bool gone = false;
  bool hidden = false;
  int coins_given = 0;
  int harmless_until = 0;
  int shown_until = 0;  // Of a coin that is only for show.
  char first_struck_as = 0;

  bool touches(const Thing& other) const {
    return x < other.x + other.width && other.x < x + width && y < other.y + other.height &&
           other.y < y + height;
  }
  double middle() const { return x + width / 2; }
};

class World {
 public:
  enum class State { playing, won, lost };

  World() {
    const std::string rows[] = {
        ".....?.B.N.....................................................N.N.N........", "",
        "..M.o........X.S.X.F.P.......X...T..X...T.X.S..X.....T..T..X...........o..G..",
        "##########################..##################################################"};
    for (int row = 0; row < 4; ++row) {
      for (std::size_t at = 0; at < rows[row].size(); ++at) {
        const char letter = rows[row][at];
        if (letter == '.' || (is("unfinished") && (letter == 'T' || letter == 'G'))) continue;
        if (is("boxed-items") && (letter == 'S' || letter == 'F')) continue;
        place(letter, at * cell, view_height - (3 - row) * cell);
      }
    }
    if (is("floating-floor")) place('#', 300, 200);
    if (is("plant")) place('p', 21 * cell, view_height - cell - 90);
    if (is("coin-on-box")) place('o', 5 * cell, view_height - 4 * cell);
    if (is("platform")) place('N', 10 * cell, platform_top + cell);
    if (is("stone-before")) place('X', 6 * cell, view_height - 3 * cell);
    if (is("stone-after")) place('X', 8 * cell, view_height - 3 * cell);
    if (is("barrier")) build_a_barrier(64 * cell, view_height - 4 * cell);
    length = rows[3].size() * cell;
  }

  void walk(double distance) {
    if (distance < 0 && is("no-way-back")) return;
    mario.across =
        is("momentum") ? mario.across + std::clamp(distance - mario.across, -0.2, 0.2) : distance;
    const double wanted = mario.across;
    slide(mario);
    if (mario.across != wanted) mario.across = 0;
  }

  void jump() {
    if (mario.grounded || is("double-jump")) mario.down = is("floaty") ? -6 : -8;
  }

  void shoot(double x, double y) {
    if (bullets == 0) return;
    --bullets;
    Thing bullet{++last_id_, '*', mario.middle() - 8, mario.y + mario.height / 2 - 8, 16, 16};
    const double angle = std::atan2(y - bullet.y - 8, x - bullet.middle());
    bullet.across = 9 * std::cos(angle);
    bullet.down = 9 * std::sin(angle);
    things.push_back(bullet);
  }

  void step() {
    now_ += 10;
    for (Thing& brick : bricks) {
      if (brick.y == platform_top) brick.x += now_ / 1000 % 2 == 0 ? 1 : -1;
    }
    const double feet_before = mario.y + mario.height;
    if (Thing* brick = drop(mario)) bump(*brick);
    for (Thing& thing : things) {
      if (thing.letter == 'S' || thing.letter == 'T') roam(thing);
      if (thing.letter == '*') fly(thing);
      thing.gone |= thing.shown_until == now_;
      if (thing.letter == 'f' && pole_touched_) thing.y = std::min(thing.y + 5, 530.0);
      if (!thing.gone && thing.touches(mario)) meet(thing, feet_before);
    }
    for (std::list<Thing>* list : {&things, &bricks}) {
      list->remove_if([](const Thing& thing) { return thing.gone; });
    }
    if (mario.y > view_height && is("respawns")) mario.x = mario.y = 100;
    if (mario.y > view_height || (hp <= 0 && !is("immortal"))) state = State::lost;
  }

  bool is_blinked_out() const { return now_ < blinks_until_ && now_ / 100 % 2 == 0; }

  Thing mario;
  std::list<Thing> bricks, things;
  int coins = 0, bullets = 0, hp = 3;
  double length = 0;
  State state = State::playing;

 private:
  void place(char letter, double left, double foot) {
    const auto make = [&](double width, double height) {
      return Thing{++last_id_, letter, left + (cell - width) / 2, foot - height, width,
                   height,     -0.8};
    };
    if (letter == 'M') {
      mario = make(40, 46);
    } else if (letter == 'G') {
      things.push_back(make(8, 320));
      things.push_back({++last_id_, 'f', left + 29, foot - 320, 40, 40});
    } else if (letter == 'P' && is("tiled-pipe")) {
      for (const int part : {0, 1, 2, 3})
        bricks.push_back({++last_id_, 'P', left + part % 2 * cell,
                          foot - (part < 2 ? cell : 2 * cell), cell, cell});
    } else if (std::string("#XBN?P").find(letter) != std::string::npos) {
      bricks.push_back(letter == 'P' ? make(64, 90) : make(cell, cell));
    } else {
      things.push_back(make(40, 40));
    }
  }

  // The only way on is at that height, and is plugged. The brick is broken from the floor, and the
  // gap is reached from a stone far back.
  void build_a_barrier(double left, double foot) {
    place('B', left, foot);
    for (const int cells : {15, 16, 17, 18})
      place('o', left - cells * cell, view_height - 2 * cell);
    for (int level = 0; level < 8; ++level) place('X', left, foot - 80 - level * cell);
    for (const int level : {2, 3}) place('X', left + cell, foot + level * cell);
  }

  static bool blocks(const Thing& brick, const Thing& body) {
    if (!brick.touches(body)) return false;
    const bool is_let_in = is("one-way-pipe") && body.letter == 'M' &&
                           body.middle() > brick.middle() && body.y > brick.y;
    return brick.letter != 'P' || !(is("hollow-pipe") || is_let_in);
  }

  void slide(Thing& body) {
    const double wanted = body.x + body.across;
    body.x = std::clamp(wanted, 0.0, length - body.width);
    for (const Thing& brick : bricks) {
      if (!blocks(brick, body)) continue;
      body.x = body.middle() < brick.middle() ? brick.x - body.width : brick.x + brick.width;
    }
    if (body.x != wanted) body.across = -body.across;
  }

  // Gives the brick that its head has struck, if any.
  Thing* drop(Thing& body) {
    body.down += gravity_;
    body.y += body.down;
    Thing* struck = nullptr;
    for (Thing& brick : bricks) {
      if (!blocks(brick, body)) continue;
      const double offset = std::abs(brick.middle() - body.middle());
      if (!struck || offset < std::abs(struck->middle() - body.middle())) struck = &brick;
    }
    body.grounded = struck && body.down > 0;
    if (!struck) return nullptr;
    body.y = body.grounded ? struck->y - body.height : struck->y + struck->height;
    body.down = 0;
    return body.grounded ? nullptr : struck;
  }

  void roam(Thing& mushroom) {
    if (std::abs(mushroom.x - mario.x) > 800) return;
    if (!is(mushroom.letter == 'S' ? "still-mushroom" : "still-toxic")) slide(mushroom);
    drop(mushroom);
    mushroom.gone |= mushroom.y > view_height;
  }

  // In that variant only its picture goes.
  static void remove(Thing& thing, const std::string& variant) {
    (is(variant) ? thing.hidden : thing.gone) = true;
  }

  void bump(Thing& brick) {
    if (brick.letter == 'B' && !is("unbreakable")) remove(brick, "unseen-brick");
    if (brick.letter == 'B' && is("breaks-down")) std::abort();
    if (brick.letter == 'N' && brick.x < 1000 && is("one-bad-brick")) std::abort();
    if (brick.first_struck_as == 0) brick.first_struck_as = brick.letter;
    const char acts_as = is("false-stone") ? brick.first_struck_as : brick.letter;
    if (acts_as == 'N') {
      if (is("unpaid-bricks")) {
        place('o', brick.x, brick.y);
        things.back().shown_until = now_ + 300;
      } else {
        ++coins;
      }
      if (++brick.coins_given == (is("six-coins") ? 6 : 5)) brick.letter = 'X';
    } else if (acts_as == '?') {
      const int item = is("fixed-boxes") ? 0 : std::rand() % (is("no-flowers") ? 2 : 3);
      place("oSF"[item], brick.x, brick.y);
      if (!is("box-stays")) brick.letter = 'X';
    }
  }

  void fly(Thing& bullet) {
    bullet.x += bullet.across;
    bullet.y += bullet.down;
    bullet.gone = std::hypot(bullet.x - mario.x, bullet.y - mario.y) > 600;
    for (const Thing& brick : bricks) bullet.gone |= brick.touches(bullet);
    for (Thing& enemy : things) {
      if (enemy.letter != 'T' || !enemy.touches(bullet)) continue;
      bullet.gone = true;
      if (!is("harmless-bullets")) remove(enemy, "unseen-toxic");
    }
  }

  void resize(double height) {
    mario.y += mario.height - height;
    mario.height = height;
  }

  void meet(Thing& thing, double feet_before) {
    if (std::string("oSF").find(thing.letter) != std::string::npos) remove(thing, "unseen-item");
    if (thing.letter == 'o') {
      coins += is("double-score") ? 2 : 1;
    } else if (thing.letter == 'S') {
      if (!is("no-healing")) hp = std::min(hp + 1, is("four-hp") ? 4 : 3);
      if (!is("never-grows")) resize(70);
    } else if (thing.letter == 'F') {
      bullets = is("four-bullets") ? 4 : 3;
      thing.gone &= !is("flower-stays");
    } else if (thing.letter == 'T' || thing.letter == 'p') {
      fight(thing, thing.letter == 'T' && feet_before <= thing.y + 8 && !is("no-stomp"));
    } else if (thing.letter == 'G' && !is("ends-at-the-pole")) {
      pole_touched_ = true;
    } else if (thing.letter == 'G' || (thing.letter == 'f' && pole_touched_)) {
      const bool has_enough = coins > 20 || is("always-wins") || (is("wins-at-20") && coins == 20);
      state = has_enough && !is("never-wins") ? State::won : State::lost;
    }
  }

  void fight(Thing& enemy, bool from_above) {
    if (from_above && !enemy.hidden) {
      remove(enemy, "unseen-toxic");
      mario.down = -4;
    } else if (now_ >= enemy.harmless_until) {
      for (Thing& one : things) {
        if (&one != &enemy && !is("shared-immunity")) continue;
        one.harmless_until = now_ + (is("short-immunity") ? 1000 : 2000);
        if (is("by-the-second")) one.harmless_until -= now_ % 1000;
      }
      blinks_until_ = now_ + 2000;
      if (mario.height < 70 || !is("big-only-shrinks")) hp -= is("double-damage") ? 2 : 1;
      if (!is("keeps-bullets")) bullets = 0;
      resize(46);
    }
  }

  double gravity_ = is("floaty") ? 0.11 : 0.25;
  int last_id_ = 0;
  int now_ = 0;
  int blinks_until_ = 0;
  bool pole_touched_ = false;
};
