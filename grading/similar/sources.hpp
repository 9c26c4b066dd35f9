#pragma once

#include <string>
#include <vector>

#include "grading/intake/intake.hpp"
#include "grading/similar/prints.hpp"

namespace grading::similar {

// The source files that a person wrote, each named by its path within the submission. Throws
// InputError as files_of() does.
std::vector<HandedInFile> sources_of(const Submission& submission);

// None for a file that a tool says it made, or that is not text.
std::vector<Print> prints_of_file(std::string_view name, std::string_view bytes);

// Empty if it cannot be read, or is too large to be anyone's own work.
std::string read_source(const HandedInFile& file);

}  // namespace grading::similar
