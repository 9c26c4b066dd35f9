#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/checks/runs.hpp"
#include "sim/games/geometry/config.hpp"
#include "sim/games/geometry/route.hpp"

// A run of the Geometry Game, read as the rounds that were played in it. Worlds come in any scale,
// so lengths are judged in sizes of the player.
namespace grading::geometry {

using sim::KeySet;
using sim::Tick;
using sim::Vector3;
using sim::geometry::bearing;
using sim::geometry::Block;
using sim::geometry::blocks_of;
using sim::geometry::degree;
using sim::geometry::is_clear;
using sim::geometry::is_within;
using sim::geometry::operator+;
using sim::geometry::towards;
using sim::geometry::turn_between;
namespace key = sim::geometry::key;

// How long a program may take to act on a hit, which may come after an animation.
constexpr int reaction_ms = 2'500;
// How long a round may count down before it takes keys, and a scene may take to load.
constexpr int loading_ms = 5'000;
// A key that does nothing for this long does nothing.
constexpr int sure_ms = 500;
// A probe counts only if the player has stood still for this long.
constexpr int rest_ms = 200;
// A camera may lag, so it is judged after a rest this long.
constexpr int camera_rest_ms = 3'000;
constexpr int longest_ending_ms = 15'000;

// Fields that only the reader of unmodified games gives.
// As a part is left: it had ended this long before, with nothing to show for it.
constexpr const char* unseen_ending_ms = "unseen_ending_ms";
// Any explosion would be among the entities.
constexpr const char* shows_explosions = "shows_explosions";
// Its name, or empty if there surely is none.
constexpr const char* quota_variable_field = "quota_variable";

// What its doubts are about.
namespace doubted {
constexpr const char* camera = "camera";
constexpr const char* count = "collected";
constexpr const char* dimming = "dimmed";
constexpr const char* endings = "endings";
constexpr const char* explosions = "explosion";
constexpr const char* heading = "heading";
constexpr const char* message = "message";
constexpr const char* pickups = "pickup";
constexpr const char* shots = "projectile";
constexpr const char* way_back = "way back";
}  // namespace doubted

// A program that `takes` this has other frame rates and frictions with the seeds 2 and 3. Runs
// that are there only for that are marked with it.
constexpr std::string_view other_physics = "other physics";

// Seen from above.
int distance(const Vector3& from, const Vector3& to);
// In whole degrees, from 0 to 180.
int degrees_between(int from, int to);
Block bounds_of(const std::vector<Block>& blocks);

struct Thing {
  int id = 0;
  Block box;

  Vector3 centre() const { return box.centre(); }
  int height() const { return box.high.y - box.low.y; }
};

// One observation, which must outlast it.
struct View {
  explicit View(const sim::Observation& observation);

  bool is_in_play() const { return scene == "play" && has_player && (part == 1 || part == 2); }
  Vector3 centre() const { return player.centre(); }
  int size() const;
  std::optional<int> number(std::string_view field) const;
  int collected() const { return number("collected").value_or(0); }
  std::string_view message() const { return seen->fields.text("message"); }
  // Those at the player's height, widened by the margin.
  std::vector<Block> walls(int margin) const;
  // The middle stretches of those that surely do not slant, which makes a box too large.
  std::vector<Block> wall_middles() const;
  // Whether the player, however it is turned, has room to go straight there.
  bool has_room(const Vector3& from, const Vector3& to) const;
  // The nearest within reach, seen from above.
  const Thing* pickup_near(const Vector3& place, int reach) const;
  // Of a kind that the game's page does not name.
  int strangers() const;

  const sim::Observation* seen;
  Tick tick = 0;
  std::string_view scene;
  int part = 0;
  bool has_player = false;  // With a `heading`, and in millimetres.
  Block player;
  int heading = 0;
  std::vector<Thing> pickups;
  std::vector<Thing> projectiles;
};

// A pickup that went, and where it last was.
struct Loss {
  Tick tick = 0;
  Vector3 place;
};

// A time in which the same keys were down.
struct Hold {
  KeySet keys = 0;
  Tick from = 0;
  Tick to = 0;
};

struct Round {
  const Run* run = nullptr;
  int part = 0;
  int size = 0;
  bool is_fresh = false;     // It was seen from its start.
  std::vector<View> views;   // While it was in play.
  std::vector<View> ending;  // From then until the menu.
  Tick play_end = 0;
  Tick end = 0;
  sim::Status outcome = sim::Status::playing;  // Also where the program does not say.
  KeySet quit_key = 0;
  bool reaches_menu = false;
  bool is_replaced = false;  // By another round, with no menu between.
  std::vector<Loss> losses;
  std::vector<Hold> holds;
  std::vector<Tick> clicks;

  std::size_t index_at(Tick tick) const;
  const View& at(Tick tick) const { return views[index_at(tick)]; }
  Tick after(Tick tick, int ms) const { return tick + run->ticks_in(ms); }
  Tick before(Tick tick, int ms) const { return tick - run->ticks_in(ms); }
  bool lasts_to(Tick tick) const { return tick <= play_end; }
  // Whether its ending was watched for long enough that a message would have shown.
  bool was_seen_out() const { return reaches_menu || end >= after(play_end, reaction_ms); }
  // Whether the player neither glides nor turns; and whether it neither rises nor falls.
  bool is_still(Tick from, Tick to) const;
  bool is_level(Tick from, Tick to) const;
  bool is_at_rest(Tick tick) const;
  // Whether any countdown must be over.
  bool is_listening(Tick tick) const;
  int lost_by(Tick tick) const;
  // Of its ending; null if that shows none.
  const View* first_message() const;
};

using Rounds = std::vector<Round>;

// Of that part, or of both for 0.
Rounds rounds_of(const Runs& runs, int part = 0);

// Says what a round needs if there was none, and otherwise what was missed.
std::string unseen(const Rounds& rounds, std::string missed);

}  // namespace grading::geometry
