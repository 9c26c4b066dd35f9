#include "grading/reports/words.hpp"

#include <fmt/core.h>

#include "sim/core/text.hpp"

namespace grading {

std::string signed_points_text(Points points) {
  return (points < 0 ? "" : "+") + points_text(points);
}

}  // namespace grading
