#pragma once

#include <optional>
#include <string>

#include "grading/builds/recipe.hpp"

// What only Qt programs need of a build.
namespace grading::builds {

// Qt's headers are most of what a compiler reads, so a class shares one compiled copy of them.
struct QtHeader {
  std::shared_ptr<const Scratch> folder;  // For the build to read. Null if it is of no use.
  // Shell that gives the folder the same name in every build, as ccache needs.
  std::string preparation;
  std::string flags;
};

QtHeader precompiled_qt_header(const Recipe& recipe, const Sources& sources);

// A <file> element of a .qrc.
struct Resource {
  std::size_t start = 0;
  std::size_t end = 0;
  std::string path;
};

std::vector<Resource> resources_in(const std::string& text);

// A word for qmake's command line, or nothing. It has rcc write the resources straight into an
// object file, as a compiler takes seconds over their bytes.
std::string quick_resources(const Sources& sources);

// Takes out of each .qrc the absent files that the game can do without. Gives what to say instead
// of building, if it needs one that is absent.
std::optional<Build> settle_absent_resources(Sources& sources);

}  // namespace grading::builds
