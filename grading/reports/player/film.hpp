#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replays/shot_list.hpp"

// A film is a replay that has been drawn, as JSON, for player.ts to play in a browser.
namespace grading {

struct FilmRequest {
  std::string replay;               // Its path.
  std::optional<sim::Tick> moment;  // The verdict's.
  replays::FilmQuality quality;
};

// Has up to `jobs` processes of the `viewer`, which is the path of playgrade-view, draw them. A
// film is empty if its replay cannot be read. It has no "<", so it can stand in a <script>. Any
// number of threads may call this. Throws std::runtime_error if the viewer fails.
std::vector<std::string> make_films(const std::string& viewer,
                                    const std::vector<FilmRequest>& requests, int jobs = 1);

}  // namespace grading
