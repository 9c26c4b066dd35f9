// The images that programs/ builds.
#pragma once

#include <fstream>
#include <iterator>
#include <string>

#include "sim/nano/board.hpp"
#include "sim/nano/nano.hpp"

namespace sim::nano {

inline std::string program_path(const std::string& name) {
  return PLAYGRADE_BUILD_DIR "/sim/nano/tests/programs/" + name;
}

inline std::string program_file(const std::string& name) {
  std::ifstream file(program_path(name), std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

inline Game boot(const std::string& image, FastPaths fast_paths = {}) {
  return Game::of(Board(load_image(image), {.fast_paths = fast_paths}));
}

}  // namespace sim::nano
