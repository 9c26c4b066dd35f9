#pragma once

#include "grading/checks/rules.hpp"

// Reads a Typing Game from its window.
namespace grading::typing {

ReaderSpec reader_spec();

}  // namespace grading::typing
