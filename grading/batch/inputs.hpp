#pragma once

#include <string>
#include <vector>

#include "grading/batch/batch.hpp"

// What `grade` read, so that a regrade can be told the same and an export can see a change.
namespace grading {

// As the files are now. `last` spares reading those whose sizes and dates are the same.
Order order_of(const Rubric& rubric, const Batch& batch, const Order& last);

// Whether they read the same, wherever it lay.
bool read_alike(const Order& left, const Order& right);

// That of the results in `folder`, which may hold none.
Order last_order(const std::string& folder);

// The roster, the attempt and the groups that the results in `folder` were last graded with.
IntakeOptions remembered_options(const std::string& folder);

// The submissions that the results in `folder` were graded from, as they are now. Throws InputError
// if they are gone.
Intake take_in_again(const std::string& folder);

// The names of their files as they were downloaded, with none unpacked. Empty if they are gone.
std::vector<std::string> names_in_download(const std::string& folder);

// Adds those inputs of `from` that `to` lacks, as seen from the folder of `to`.
void add_inputs(const Order& from, const std::string& from_folder, Order& to,
                const std::string& to_folder);

// The paths of those that have changed since the results in `folder` were graded. What is no longer
// there to compare has not.
std::vector<std::string> changed_inputs(const Order& order, const std::string& folder);

// Empty if it had no roster.
std::string roster_fingerprint(const Order& order);

// Adds a holdup for each of those inputs, and for hints that have changed.
void hold_if_changed(Results& results, const Order& order, const std::string& folder);

// The results in `folder`, held up so.
Results results_to_export(const std::string& folder);

// The absolute path of the first input with that role, if it is still there.
std::optional<std::string> graded_place(const Order& order, GradedInput::Role role,
                                        const std::string& folder);

// What to type, in the present folder, to grade the class again.
std::string regrade_command(const Order& order, const std::string& folder);

}  // namespace grading
