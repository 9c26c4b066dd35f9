#pragma once

#include <string>
#include <string_view>

#include "grading/builds/recipe.hpp"
#include "grading/builds/tools_folder.hpp"

// What Unity projects are built and run with: .NET, and Playgrade's own stand-in for UnityEngine.
namespace grading::builds {

// As Build::system.
constexpr std::string_view unity_system = "Playgrade's stand-in for Unity";

// `playgrade setup unity`. It does only what is still to do. `from` is as for `fetch`.
void set_up_unity(const std::string& from, const Announce& announce);

// Its `program` is empty until that has been done.
Toolchain find_unity();

// Changes with what Unity projects are built by.
std::string unity_stamp();

// Takes out what Unity's editor has made beside a project's own files, which is far more than they.
void drop_unitys_own_files(std::vector<HandedInFile>& files);

// Of the project whose scenes are among the sources.
// unity_builder/ has the steps. Unity must be set up.
Recipes unity_recipes(const Sources& sources);

// Makes the job run the stand-in, hosts/unity/engine/, with its command as the arguments.
void run_in_engine(Job& job);

}  // namespace grading::builds
