#pragma once

#include <string>
#include <string_view>

#include "replays/session.hpp"

namespace grading {
class RouteRecorder;
}

namespace cli {

// Plays the RPG on standard input and output, a line at a time, until the player exits, the input
// ends, or the program is interrupted, hung up on or told to stop. From then on those signals do
// nothing, so that the caller can always record the session. Throws InputError for input past its
// limits, and std::system_error if the terminal fails.
void play_in_terminal(replays::Session& session);

// Plays a student's RPG on standard input and output, showing its text without control characters.
// A console program that ends can be started again. Stops and throws as the overload for a Session
// does.
void play_in_terminal(grading::RouteRecorder& route);

// The RPG's screen in colour.
std::string coloured_screen(std::string_view screen);

}  // namespace cli
