#pragma once

#include "replays/shot_list.hpp"
#include "viewer/model/reel.hpp"

namespace viewer {

// The whole replay as JSON, for the player in a browser. grading/reports/player/film.ts has its
// form.
std::string film_of(Reel& reel, std::optional<sim::Tick> moment, replays::FilmQuality quality);

// The ticks that a film draws: each that may look new if they are few enough, and otherwise fewer
// and fewer with distance from the moment. The first, the last and the moment are always among
// them.
std::vector<sim::Tick> ticks_to_film(replays::Playback& playback, sim::Tick moment,
                                     int most_frames);

}  // namespace viewer
