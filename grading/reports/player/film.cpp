#include "grading/reports/player/film.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "grading/reports/html/pictures.hpp"
#include "grading/sandbox/scratch.hpp"
#include "io/files.hpp"

namespace grading {
namespace {

// In JSON a "<" can only be in a string, where its escape means the same.
std::string without_tags(std::string_view json) {
  std::string safe;
  safe.reserve(json.size());
  for (const char letter : json) letter == '<' ? safe += "\\u003c" : safe += letter;
  return safe;
}

}  // namespace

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
    const bool is_drawn = io::file_exists(shot.output);
    films.push_back(is_drawn ? without_tags(io::read_file(shot.output, most_bytes)) : "");
  }
  return films;
}

}  // namespace grading
