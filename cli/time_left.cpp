#include "cli/time_left.hpp"

#include <fmt/core.h>

#include <cmath>

namespace cli {

std::string time_left(std::chrono::duration<double> spent, std::size_t done, std::size_t total) {
  if (done == 0 || done >= total) return {};
  const double seconds =
      spent.count() * static_cast<double>(total - done) / static_cast<double>(done);
  if (seconds < 10) return {};
  if (seconds < 90) return fmt::format(", about {} seconds left", std::lround(seconds / 10) * 10);
  if (seconds < 2 * 3600) return fmt::format(", about {} minutes left", std::lround(seconds / 60));
  return fmt::format(", about {:.1f} hours left", seconds / 3600);
}

}  // namespace cli
