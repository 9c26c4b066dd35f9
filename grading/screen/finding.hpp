#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/screen/screen.hpp"
#include "sim/core/script.hpp"

// How things are found on a screen, never by where one student put them.
namespace grading::screen {

using Description = sim::Script::Description;

// Throws InputError for a word that is no colour, role or shape, as a reader's kinds are not.
void require_known_words(const Description& description);

// In reading order. In a terminal, each place in the reply where the text stands is a thing.
std::vector<Thing> find(const Screen& screen, const Description& description);

// What a person would click for that label. Null if there is none.
const Thing* find_label(const Screen& screen, std::string_view label);

// How far each thing has gone, of those that are not where they were.
std::vector<sim::Point> movements(std::vector<Thing> before, std::vector<Thing> after);

}  // namespace grading::screen
