#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "grading/builds/unity.hpp"

// Skips the test where the stand-in for Unity is not set up. In CI it fails instead.
#define NEEDS_UNITY()                                       \
  if (grading::builds::find_unity().program.empty()) {      \
    if (std::getenv("CI")) FAIL() << "Unity is not set up"; \
    GTEST_SKIP() << "needs `playgrade setup unity`";        \
  }
