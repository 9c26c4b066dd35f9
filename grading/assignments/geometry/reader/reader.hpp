#pragma once

#include "grading/checks/rules.hpp"

// Reads a Geometry Game that knows nothing of Playgrade from its world and its screen.
namespace grading::geometry {

ReaderSpec reader_spec();

}  // namespace grading::geometry
