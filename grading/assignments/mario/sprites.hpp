#pragma once

#include <string_view>
#include <vector>

#include "grading/reading/labels.hpp"

// What the names of a Mario's sprites and classes mean.
namespace grading::mario {

using namespace reading;

// Those of the game's entities, and these: `other_brick` is solid and no more is known of it,
// `bonus` is not of the handout and may be harmful, `heart` is one HP, and `scenery` is for looks.
const std::vector<std::string_view>& sprite_kinds();

// For its Words.
std::vector<std::string_view> word_files();

// What hints and the study of sprites know it by. One class may serve for several kinds, so a
// sprite with no file has its colours too, as in `Brick#be551e`.
std::string sprite_name(const scene::Look& look);
// A sprite's name without its colours, or its corner on a sheet.
std::string_view family_of(std::string_view name);

// Of a file or a class; empty if it tells nothing.
std::string_view kind_in_name(std::string_view name, const Words& words);
// The kind that a Look's file is named for, or empty. The file may be a part of a sheet.
std::string_view kind_in_file(std::string_view file, const Words& words);
// By its file, its class and its folder together.
std::string_view kind_in_names(const scene::Look& look, const Words& words);
// For a name such as mushroom.png or flower2.png, which an enemy may have too: the item that it is
// if it comes out of a box.
std::string_view item_in_name(std::string_view name, const Words& words);
bool tells_of_death(std::string_view name, const Words& words);

}  // namespace grading::mario
