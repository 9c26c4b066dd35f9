#pragma once

#include "cli/command.hpp"

// `view` and `play` as both programs take them: playgrade checks the words, and hands
// them over to playgrade-view.
namespace cli {

Command view_syntax(Exit (*run)(const Arguments&));
Command play_syntax(Exit (*run)(const Arguments&));

// The playgrade-view that is beside this program, or else on the PATH.
std::optional<std::string> find_viewer();

// Becomes that program.
[[noreturn]] void hand_over_to_viewer(const std::string& command, const Arguments& arguments);

}  // namespace cli
