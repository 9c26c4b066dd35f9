#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "grading/checks/assignment.hpp"
#include "grading/checks/hand_in.hpp"
#include "grading/checks/play.hpp"
#include "grading/checks/runs.hpp"
#include "grading/subjects/reader.hpp"

// An assignment is a list of rules.
namespace grading {

// Rules that name the same function share one run of it.
using Scenario = Recordings (*)(Lab& lab);
// Pure. It is given at least one run, and none that ends in a crash. It may take `const Runs&`.
using Judge = std::function<Finding(const Evidence& evidence, const sim::Settings& parameters)>;
using Inspection = std::function<Finding(const HandIn& hand_in)>;
// A scenario that explores the whole program, and hands over what that shows of the one rule as the
// evidence's finding, with its doubts and the run that shows it best.
using Survey = Recordings (*)(Lab& lab, std::string_view check);

// Most are made by the functions below.
struct Rule {
  Check check;
  // The evidence comes from one of these three; with none, a person decides.
  Scenario scenario = nullptr;
  Inspection inspection;
  Evidence (*read_files)(const Submission& submission) = nullptr;
  // Its judge goes by what was seen and pressed alone, so it can read a route, a trace or the runs
  // of another rule's scenario.
  bool reads_any_play = false;
};

// The rule's check as it is graded: with what a crash, a doubt or a route does to its verdict.
Check check_of(const Rule& rule);

struct Behaviour {
  std::string id;
  // A sentence from which a person could check it by hand. See `with_parameters` for its numbers.
  std::string rule;
  std::vector<std::string> needs;  // Besides `starts`. It is skipped if one of them fails.
  std::vector<sim::SettingSpec> parameters;
  Scenario scenario = nullptr;
  Judge judge;  // If empty, a person decides, with the scenario's last run to watch.
  std::vector<std::string> rests_on;  // What all of its findings do; see doubts.hpp.
};

// A crash or a hang in the scenario fails it. Where the program cannot be played, the judge reads
// the student's traces instead, and with none the verdict is `review`.
Rule behaviour(Behaviour behaviour);

// About the files, so it is checked whether or not they build. Its `fail` becomes `review` if some
// of them could not be read.
Rule inspection(std::string id, std::string rule, Inspection inspect);
// Passes if a file that is not empty fits one of the patterns; see HandIn::named.
Rule required_file(std::string id, std::string rule, std::vector<std::string> patterns);
// Passes if the code has the phrase; see HandIn::uses.
Rule required_code(std::string id, std::string rule, std::string phrase);

// For a person to decide.
Rule manual(std::string id, std::string rule);

std::vector<Rule> concatenated(std::initializer_list<std::vector<Rule>> parts);

enum class Kit { csharp, cpp };

StarterFile kit_file(Kit kit);

// How a game is read from programs that know nothing of Playgrade, so that the same rules apply.
struct ReaderSpec {
  scene::Medium medium = scene::Medium::window;
  // It may try the program out first, to learn its controls and its looks.
  std::unique_ptr<Reader> (*make)(const scene::Launch& launch, const sim::Fields& hints) = nullptr;
  HintSchema hints;  // Those that it reads.

  // Its last run is played again, to see that the program repeats. By default, the game's bot
  // plays for 3 s.
  Scenario sample = nullptr;
  // Sentences for the notes of `starts`. They cost no points, so the program has a second of CPU.
  std::vector<std::string> (*notes)(const Program& program) = nullptr;
  // For a game whose form is too free for a scenario to follow. It takes the place of each
  // behaviour's scenario and judge, and of the routes, which it is to learn from by itself.
  Survey survey = nullptr;
  // If it names a host, a program is run in that one or not at all.
  std::string_view host;
};

struct Definition {
  const sim::GameInfo* game = nullptr;
  std::string_view rubric;
  Kit kit = Kit::csharp;
  StarterFile starter;
  int frame_ms = 50;  // How often a program is looked at, unless a scenario says otherwise.
  std::vector<Rule> rules;
  HintSchema hints;  // Besides `build`, `route` and the reader's.
  std::optional<ReaderSpec> reader;
  // As in Assignment.
  PictureReader (*picture_reader)(Lab& lab) = nullptr;
  FurtherParameters further_parameters;
};

// For a program, with the game's name. Its rules follow `builds` and `starts`. The definition must
// outlive it.
Assignment make_assignment(const Definition& definition);
// For firmware, where the definition's game is the board. Its rules follow `builds`.
Assignment make_firmware_assignment(std::string name, Definition definition);

}  // namespace grading
