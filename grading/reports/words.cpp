#include "grading/reports/words.hpp"

#include <fmt/core.h>

#include "sim/core/text.hpp"

namespace grading {

std::string first_few(const std::vector<std::string>& ids) {
  constexpr std::size_t most = 10;
  const std::string list = sim::joined({ids.begin(), ids.begin() + std::min(ids.size(), most)});
  return ids.size() > most ? fmt::format("{} and {} more", list, ids.size() - most) : list;
}

std::string signed_points_text(Points points) {
  return (points < 0 ? "" : "+") + points_text(points);
}

}  // namespace grading
