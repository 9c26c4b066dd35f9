#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

namespace grading::mario {

inline bool is_tracing() {
  static const bool is_on = std::getenv("PLAYGRADE_TRACE_MARIO") != nullptr;
  return is_on;
}

// A replay shows only the way that was kept. This tells a developer of all that was tried.
template <class... Values>
void trace(fmt::format_string<Values...> line, Values&&... values) {
  if (is_tracing()) fmt::print(stderr, "{}\n", fmt::format(line, std::forward<Values>(values)...));
}

}  // namespace grading::mario
