#pragma once

#include <string>
#include <string_view>

// What a scenario tells its judge besides the runs. A person's route or a trace has none of these.
namespace grading::mario::fact {

// A flag: Mario has been to the end of the map.
constexpr std::string_view swept = "swept";
// How many the sweep saw.
constexpr std::string_view normal_bricks = "normal_bricks";
// A flag: the sweep saw coins lying about.
constexpr std::string_view has_loose_coins = "has_loose_coins";
// How many coins the map may hold, with those in bricks.
constexpr std::string_view coins_on_the_map = "coins_on_the_map";
// The fewest that win, by the source.
constexpr std::string_view coins_in_the_source = "coins_in_the_source";
// How many games a box must give the same in before it is taken to be fixed. It is given only if
// the source leaves boxes nothing to chance.
constexpr std::string_view games_to_call_boxes_fixed = "games_to_call_boxes_fixed";

// A flag: neither the sweep nor the source shows the feature. See SourceTraces for their names.
inline std::string lacks(std::string_view feature) {
  return "lacks " + std::string(feature);
}

}  // namespace grading::mario::fact
