#pragma once

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "io/tests/temporary_folder.hpp"

namespace cli {

struct Outcome {
  int status = 0;  // 128 + N after signal N.
  std::string out;
  std::string err;
};

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

// Runs the real program in a fresh folder, which is also its home and holds its scoreboard.
//
//   Playgrade playgrade;
//   playgrade.folder.write("a.txt", "tap right\n");
//   const Outcome outcome = playgrade({"run", "sokoban", "a.txt"});
struct Playgrade {
  Outcome operator()(const std::vector<std::string>& words, std::string_view input = {}) const;

  // A line for sh, in which `playgrade` is the program: for redirections and variables.
  Outcome shell(const std::string& line) const;

  io::TemporaryFolder folder;
};

}  // namespace cli
