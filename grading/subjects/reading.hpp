#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/core/observation.hpp"

// What Playgrade knows of a subject at one tick. Doubts and faults are kept apart from the
// observation, because a student's program may put anything in that.
namespace grading {

// A reason why what was seen may not be what the program does. checks/doubts.hpp has its effect.
struct Doubt {
  std::string why;    // A sentence.
  std::string about;  // The thing that may be wrong, if there is one: a field, say.
  // Otherwise it may also be behind a violation of any other rule.
  bool is_narrow = false;

  bool operator==(const Doubt&) const = default;
};

// What a finding that rests on a fault is `about`.
constexpr std::string_view the_fault = "fault";

// Why a program is of no more use. Hosts throw it, and a subject's reading holds it.
struct Fault {
  enum class Kind {
    breakdown,     // It crashed, hung or went past a limit.
    exit,          // It ended by itself.
    unrepeatable,  // The same seed and inputs gave another game.
    unsure,        // Playgrade, or the program's wiring to it, may be the cause.
  };

  Kind kind = Kind::breakdown;
  std::string name;    // As the field `fault` shows it.
  std::string detail;  // A sentence.

  static Fault exited(std::string detail) { return {Kind::exit, "exited", std::move(detail)}; }
  static Fault unsure(std::string detail) { return {Kind::unsure, "protocol", std::move(detail)}; }
  static Fault unrepeatable(std::string_view advice = {}) {
    return {Kind::unrepeatable, "unrepeatable",
            "The program does not repeat: the same seed and inputs gave another game." +
                std::string(advice)};
  }

  bool operator==(const Fault&) const = default;
};

struct Reading {
  sim::Observation seen;
  std::vector<Doubt> doubts;
  std::optional<Fault> fault;

  // Null if there is none.
  const Doubt* doubt_about(std::string_view thing) const;
  const Doubt* wide_doubt() const;
  bool has_fault(Fault::Kind kind) const { return fault && fault->kind == kind; }

  // For a person, with the fields `doubt`, `fault` and `fault_detail`. Nothing is judged by those.
  sim::Observation shown() const;
};

}  // namespace grading
