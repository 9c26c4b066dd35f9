#pragma once

#include <string>
#include <string_view>

#include "grading/gradebook/results.hpp"
#include "grading/rubric/first_draft.hpp"
#include "grading/rubric/rubric.hpp"

// Services that grade each submission as it is handed in. docs/tas/lms.md describes both.
namespace grading {

// Of the first submission. The score leaves out what is pending, and the text says so.
std::string as_gradescope(const Results& results);
std::string as_autolab(const Results& results);

// What to upload to `service`. It carries this very program with its libraries, so the service
// builds nothing. `rubric_name` is what `rubric` was loaded by.
std::vector<DraftFile> autograder_bundle(std::string_view service, const std::string& rubric_name,
                                         const Rubric& rubric);

}  // namespace grading
