#pragma once

#include "grading/builds/build.hpp"
#include "grading/scene/stage.hpp"

// A host runs the programs of one toolkit, unmodified. It knows the toolkit, and no game.
namespace grading {

struct Host {
  scene::Medium medium;
  // Empty if the program is not of its toolkit. Throws if it is, and this Playgrade cannot run it.
  scene::Launch (*open)(const Build& build);
  // If it has one: it takes only builds of this Build::system, and those cannot run without it.
  std::string_view system;
  // Whether a run that breaks down as it starts gets another seed; see
  // checks/loaders/other_seeds.hpp.
  bool tries_other_seeds = false;
  std::string_view name;  // As in hosts.def, which sets it.
};

// In the order of hosts.def.
const std::vector<Host>& all_hosts();

// The one without which the build cannot run. Null if it runs by itself.
const Host* host_needed_by(const Build& build);

// By the first host that has the medium and fits the build, or by the named one alone. Empty if
// there is none.
scene::Launch open_in_a_host(const Build& build, scene::Medium medium, std::string_view name = {});

// Lets the job see a library of ours, which is compiled into Playgrade, and gives its path.
std::string show_library(Job& job, std::string_view name, std::string_view library);
// Has the job's program load one.
void preload(Job& job, std::string_view name, std::string_view library);

}  // namespace grading
