#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "grading/assignments/programs/hand_in.hpp"
#include "grading/assignments/programs/play.hpp"
#include "grading/assignments/programs/runs.hpp"
#include "grading/checks/assignment.hpp"

// An assignment that is graded as a program is a list of rules.
namespace grading::programs {

using Recordings = std::vector<Recording>;
// Rules that name the same function share one run of it.
using Scenario = Recordings (*)(Lab& lab);
// Pure. It is given at least one run, and none that ends in a crash.
using Judge = std::function<Finding(const Runs& runs, const sim::Settings& parameters)>;
using Inspection = std::function<Finding(const HandIn& hand_in)>;

// Made by the functions below.
struct Rule {
  Check check;
  Scenario scenario = nullptr;
  Inspection inspection;
  bool is_automatic = false;
};

struct Behaviour {
  std::string id;
  // A sentence from which a person could check it by hand. See `with_parameters` for its numbers.
  std::string rule;
  std::vector<std::string> needs;  // Besides `starts`. It is skipped if one of them fails.
  std::vector<sim::SettingSpec> parameters;
  Scenario scenario = nullptr;
  Judge judge;  // If empty, a person decides, with the scenario's last run to watch.
};

// A crash or a hang in the scenario fails it. Where the program cannot be played, the judge reads
// the student's traces instead, and with none the verdict is `review`.
Rule behaviour(Behaviour behaviour);

// About the files, so it is checked whether or not they build. Its `fail` becomes `review` if some
// of them could not be read.
Rule inspection(std::string id, std::string rule, Inspection inspect);
// Passes if a file that is not empty fits one of the patterns; see HandIn::named.
Rule required_file(std::string id, std::string rule, std::vector<std::string> patterns);
// Passes if the code has a match; see HandIn::matches.
Rule required_code(std::string id, std::string rule, std::string pattern);

// For a person to decide.
Rule manual(std::string id, std::string rule);

std::vector<Rule> concatenated(std::initializer_list<std::vector<Rule>> parts);

enum class Kit { csharp, cpp };

StarterFile kit_file(Kit kit);

struct Adapter;

struct Definition {
  const sim::GameInfo* game = nullptr;  // Its name is the assignment's.
  std::string_view rubric;
  Kit kit = Kit::csharp;
  StarterFile starter;
  int frame_ms = 50;        // How often a program is looked at, unless a scenario says otherwise.
  std::vector<Rule> rules;  // They follow `builds` and `starts`.
  const Adapter* adapter = nullptr;  // For submissions that do not speak the protocol.
};

// The definition must outlive it.
Assignment make_assignment(const Definition& definition);

}  // namespace grading::programs
