#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "grading/checks/rules.hpp"
#include "grading/checks/student_work.hpp"

// Takes a submission from its files to the evidence for each rule.
namespace grading {

// Among the facts of a scenario's evidence.
constexpr std::string_view mishap_fact = "mishap";  // A flag: the scenario was cut short.
constexpr std::string_view self_reported_fact = "self_reported";  // A flag.
// How many recordings follow the scenario's own: another scenario's, and then a person's routes.
constexpr std::string_view borrowed_fact = "borrowed";
constexpr std::string_view routes_fact = "routes";

// What a submission turned out to be.
struct Loaded {
  std::unique_ptr<Program> program;  // Null if it cannot be played.
  std::string why_not;
  Evidence stand_in;          // Then the evidence for every scenario, such as a student's traces.
  std::vector<Doubt> doubts;  // About all that the program does.
  Survey survey = nullptr;    // See ReaderSpec.
};

// Makes something to play from one kind of hand-in: a program's sources, firmware, or a run.
class Loader {
 public:
  virtual ~Loader() = default;

  // For the check `builds`.
  virtual Evidence build() = 0;
  virtual Loaded load() = 0;
  // Once the program is known to start. What it finds goes in the work's notes.
  virtual void try_out(Lab& /*lab*/) {}
};

// Cheap. Throws InputError if a hint does not fit the submission.
using MakeLoader = std::function<std::unique_ptr<Loader>(StudentWork& work)>;

// An assignment with the check `builds`, and then one for each of the definition's rules.
Assignment assemble(std::string name, Check builds, Definition definition, MakeLoader make_loader);

// It lasts as long as the examiner, which an assembled assignment must have made. Throws InputError
// with the reason if the submission cannot be played.
const Program& program_of(Examiner& examiner);

}  // namespace grading
