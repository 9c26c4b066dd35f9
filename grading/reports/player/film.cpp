#include "grading/reports/player/film.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "grading/reports/html/pictures.hpp"
#include "grading/sandbox/scratch.hpp"
#include "io/files.hpp"
#include "sim/core/replaced.hpp"

namespace grading {

std::vector<std::string> make_films(const std::string& viewer,
                                    const std::vector<FilmRequest>& requests, int jobs) {
  constexpr std::size_t most_bytes = 1 << 30;
  const Scratch scratch;
  std::vector<replays::Shot> shots;
  shots.reserve(requests.size());
  for (const FilmRequest& request : requests) {
    shots.push_back({.replay = request.replay,
                     .tick = request.moment,
                     .output = fmt::format("{}/{}.json", scratch.path(), shots.size()),
                     .film = request.quality});
  }
  if (!html::draw_shots(viewer, shots, jobs)) {
    throw std::runtime_error(viewer + " failed to draw the replays");
  }
  std::vector<std::string> films;
  films.reserve(shots.size());
  for (const replays::Shot& shot : shots) {
    const std::string json =
        io::file_exists(shot.output) ? io::read_file(shot.output, most_bytes) : "";
    // In JSON a "<" can only be in a string, where its escape means the same.
    films.push_back(sim::replaced(json, "<", "\\u003c"));
  }
  return films;
}

}  // namespace grading
