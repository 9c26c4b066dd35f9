#pragma once

#include <string>
#include <vector>

namespace fuzz {

// Makes NAME.dll in the scratch folder from the compiler's arguments, and gives its path. Without
// the .NET SDK the fuzzer is skipped, which CI does not allow.
std::string compile_csharp(const std::string& name, const std::vector<std::string>& arguments);

// The command that runs such a program.
std::vector<std::string> dotnet_command(const std::vector<std::string>& arguments);

}  // namespace fuzz
