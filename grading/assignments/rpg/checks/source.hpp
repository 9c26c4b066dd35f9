#pragma once

#include <vector>

#include "grading/checks/rules.hpp"
#include "grading/source/classes.hpp"

// What the source says of a game's classes and files.
namespace grading::rpg {

// The class that stands for the handout's Character, and all that derive from it.
struct Family {
  source::Hierarchy classes;
  std::string_view base;
  source::Hierarchy::Names heirs;
  bool is_a_fighter = false;               // By its name, or by a variable for health.
  source::Hierarchy::Names own_variables;  // The heirs', but for flags and constants.
};

Family family_in(const HandIn& hand_in);

// Variables that are not named both where a file is written and where one is read.
struct Unsaved {
  std::vector<std::string> variables;  // Among the heirs' own.
  std::vector<std::string> counters;   // Among all that are counted up or down.
};

Unsaved unsaved_in(const HandIn& hand_in, const Family& family);

std::vector<Match> file_writes_in(const HandIn& hand_in);
std::vector<Match> file_reads_in(const HandIn& hand_in);

}  // namespace grading::rpg
