#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "grading/builds/wpf.hpp"

// Skips the test where WPF is not set up. In CI it fails instead.
#define NEEDS_WPF()                                       \
  if (grading::builds::find_wpf().program.empty()) {      \
    if (std::getenv("CI")) FAIL() << "WPF is not set up"; \
    GTEST_SKIP() << "needs `playgrade setup wpf`";        \
  }
