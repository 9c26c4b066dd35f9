#pragma once

#include <optional>
#include <string>

#include "sim/core/observation.hpp"
#include "sim/games/mario/box.hpp"

// Where things are in an observation, and what they are. Lengths are in pixels.
namespace grading::mario {

using sim::mario::Box;

// How long an animation may put off the end of a game.
constexpr int ending_ms = 4'000;
// Between two frames; more is a respawn.
constexpr int longest_stride = 150;
// Above Mario, to the top of the view.
constexpr int room_for_a_shot = 150;

// Numbers are kept within this, so that sums do not overflow whatever a program reports.
constexpr int farthest = 1'000'000;

int bounded_number(const sim::Fields& fields, std::string_view name, int if_missing = 0);

Box area_of(const sim::Entity& entity);
Box grown(const Box& box, int margin);
// The one pixel at the middle of his soles.
Box feet_of(const Box& mario);
// From that x on, at any height.
Box all_beyond(int x);
int shared_height(const Box& one, const Box& other);
// Along the x axis.
int gap_between(const Box& one, const Box& other);
// 1 if the thing is to his right, and else -1.
int side_of(const Box& thing, const Box& mario);
// So far into each other that any game would call it a touch, whatever the sprites' shapes.
bool overlap_deeply(const Box& one, const Box& other);
// Mario cannot have walked or jumped from one to the other in a frame.
bool is_a_leap(const Box& before, const Box& now);

bool is_solid_kind(std::string_view kind);
bool is_solid(const sim::Entity& entity);
bool is_item(const sim::Entity& entity);
// Not of the handout: a bonus, or a sprite that could not be made out. It is evidence of nothing.
bool is_stranger(const sim::Entity& entity);
// Of Mario while he blinks. His box is then where he was last seen.
bool is_out_of_sight(const sim::Entity& player);
// "box brick" for box_brick.
std::string spoken(std::string_view kind);

const sim::Entity* solid_in(const sim::Observation& seen, const Box& area);
// The brick that stands where this one did, give or take a bounce. It may have another id.
const sim::Entity* solid_at(const sim::Observation& seen, const Box& place);
// The thing of that kind at that place, give or take a bounce. Null if there is none.
const sim::Entity* thing_at(const sim::Observation& seen, std::string_view kind, const Box& place);
bool has_one_in(const sim::Observation& seen, std::string_view kind, const Box& area);
bool has_stranger_in(const sim::Observation& seen, const Box& area);
// Some games leave a spent bullet where it stopped.
bool has_a_bullet_in_flight(const sim::Observation& before, const sim::Observation& now);
// Whether a walk on level ground would take Mario to it.
bool is_open_between(const sim::Observation& seen, const Box& mario, const Box& other);

// In the level. `width` is for a program that does not say how wide its view is.
Box view_of(const sim::Observation& seen, int width);

// The top of the lowest floor brick, if there is one.
std::optional<int> lowest_floor(const sim::Observation& seen);
// Whether Mario is at the flag or its pole. Some games react well before the pictures meet.
bool is_at_the_flag(const Box& mario, const sim::Observation& seen, int within = 45);
// Growth is by more than the frames of an animation differ.
bool is_taller(const Box& one, const Box& other);

}  // namespace grading::mario
