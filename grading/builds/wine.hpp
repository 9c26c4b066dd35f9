#pragma once

#include <string>

#include "grading/builds/tools_folder.hpp"
#include "grading/sandbox/job.hpp"

// Runs Windows programs in the sandbox, with no display.
namespace grading::builds {

// Empty if Wine is not installed.
std::string find_wine();

// The path of the prefix that every run starts from. It is made once for each version of Wine.
std::string wine_prefix(const Announce& announce);

// Makes the job's command one for Wine. The job gets a server and a copy of the registry to itself.
void run_in_wine(Job& job);

}  // namespace grading::builds
