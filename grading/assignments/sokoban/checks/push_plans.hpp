#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "grading/assignments/sokoban/discovery/survey.hpp"

namespace grading::sokoban {

// What stands behind a box that the player faces.
constexpr std::string_view on_floor = "floor";
constexpr std::string_view at_a_wall = "wall";
constexpr std::string_view at_a_box = "box";
constexpr std::string_view at_the_edge = "edge";
// Floor, and there is floor between the player and the box too.
constexpr std::string_view from_afar = "gap";

struct PushCase {
  std::string_view behind;
  int direction = 0;

  bool operator<(const PushCase& other) const {
    return std::pair(behind, direction) < std::pair(other.behind, other.direction);
  }
};

// A walk to `stand`, and then moves that push one box about over plain floor, after which the
// case can be tried.
struct PushPlan {
  Point box;  // Where it starts.
  Point stand;
  std::vector<int> moves;
  int cost = 0;
};

// The shortest plan for each case that moving one of these boxes can bring about.
std::map<PushCase, PushPlan> plan_pushes(const Board& board, const Cells& boxes);

// The game at the end of the plan, if it goes so.
std::optional<Walker> follow_plan(Survey& survey, const PushPlan& plan);

}  // namespace grading::sokoban
