#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/builds/settings.hpp"
#include "sim/core/observation.hpp"

namespace grading {

// What a TA has said about one student's program, where Playgrade could not work it out.
struct Hints {
  std::string file;     // For messages, and where relative paths start.
  sim::Fields values;   // Nested names are joined with dots: grid.left.
  BuildSettings build;  // The rubric's, but where this student's hints say otherwise.

  // Of the file that a hint names.
  std::string path_of(const sim::Value& value) const;
};

// Throws InputError with the cause.
using HintCheck = std::function<void(const sim::Field& hint, const Hints& all)>;

struct HintSpec {
  // A last part in capitals stands for any name, as in sprites.FILE.
  std::string_view name;
  HintCheck check;         // If empty, any value will do.
  std::string_view group;  // The hints of a group are given together or not at all.
};

// The hints that an assignment takes.
using HintSchema = std::vector<HintSpec>;

HintCheck whole_number(int lowest, int highest);

// Throws InputError unless the text can be given to a program.
void require_passable(const std::string& name, const std::string& text);

void add_build_hints(HintSchema& schema);
// The hints with the rubric's settings in `build`, but where their own `build.*` say otherwise.
Hints with_build_settings(Hints hints, BuildSettings settings);

// Throws InputError, naming the hint and the cause.
void check_hints(const Hints& hints, const HintSchema& schema);

}  // namespace grading
