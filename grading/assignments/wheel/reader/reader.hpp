#pragma once

#include "grading/checks/rules.hpp"

// Reads a Wheel of Fortune from its window.
namespace grading::wheel {

ReaderSpec reader_spec();

}  // namespace grading::wheel
