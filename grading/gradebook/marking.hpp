#pragma once

#include <optional>

#include "grading/gradebook/gradebook.hpp"
#include "grading/gradebook/tables.hpp"

// What makes a mark or a comment a sound one, and the storing of it. All throw InputError.
namespace grading {

// In bytes, at the desk and in a sheet of marks.
constexpr std::size_t longest_note = 10'000;

// Gives the mark that stood before.
std::optional<Mark> make_mark(SQLite::Database& sql, RecordLoader& loader, const Marking& marking,
                              const Gradebook::Guard& guard);

// What can be known of a mark on a check or on `late_item` before it is made.
void require_markable(const Outline& outline, const std::string& item, std::optional<Mark> mark);

void require_sound(SQLite::Database& sql, const Comment& comment, const Outline& outline);

bool is_about_marks(Cause cause);

// To accept a mark is to make it again. Whether there was any.
bool settle_marks(SQLite::Database& sql, RecordLoader& loader, const SubmissionResult& result,
                  const Settling& settling);

}  // namespace grading
