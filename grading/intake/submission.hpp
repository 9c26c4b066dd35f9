#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace grading {

struct HandInTime {
  std::int64_t seconds = 0;  // Since 1970.
  // Blackboard gives the reading of a wall clock, whose zone only the course knows.
  bool is_utc = true;

  bool operator==(const HandInTime&) const = default;
};

enum class Cause;  // In causes.hpp, so that a new one does not rebuild every assignment.

// Something that could make a grade wrong. `export` refuses until it is mended or settled.
struct Holdup {
  Cause cause{};
  // What was seen, as a phrase with no full stop: "attempt 2 lacks run.txt, which attempt 1 had".
  // It names no folder of the machine's, as results do not depend on where files lie.
  std::string detail;

  bool operator==(const Holdup&) const = default;
};

// Someone who gets a submission's grade.
struct Member {
  std::string id;  // In the LMS, if there is one.
  std::string name;

  bool operator==(const Member&) const = default;
};

// What the download and the roster say about a submission. It changes no verdict.
struct Origin {
  std::string name;  // The student's or the group's, where it is known.
  std::string lms;   // autolab, blackboard, canvas, gradescope or moodle; else empty.
  // Empty unless it is a group's, or the LMS knows the student by an id other than the
  // submission's.
  std::vector<Member> members;
  int attempt = 1;  // The one that counts, from 1.
  int attempts = 1;
  std::optional<HandInTime> handed_in;
  bool flagged_late = false;  // Canvas says that it was late, but not by how much.
  bool missing = false;       // On the roster, with nothing handed in.
  // The roster's other ids for its students, such as logins and emails.
  std::vector<std::string> aliases;

  bool operator==(const Origin&) const = default;
};

// What one student or group handed in.
struct Submission {
  std::string id;                  // In an LMS download, the student's id in that LMS.
  std::vector<std::string> paths;  // Files, or a folder, in order of name.
  Origin origin;
  // Why there is nothing to grade, as a sentence: it is missing, or its archive was refused. Its
  // checks are then left to a person, and `paths` may be empty.
  std::string refusal;
  std::string known_fingerprint;  // Spares fingerprint_of() from reading what was just unpacked.
  std::optional<HandInTime> extension;  // A deadline that the LMS gave this student.
  std::vector<Holdup> holdups;
};

}  // namespace grading
