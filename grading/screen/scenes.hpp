#pragma once

#include "grading/scene/scene.hpp"
#include "grading/screen/screen.hpp"

// The screen of a program that runs in a host.
namespace grading::screen {

// A window that has been closed shows nothing.
Screen screen_of_window(const scene::Scene& scene);
Screen screen_of_terminal(const scene::Scene& scene);

// At the window's own size.
std::shared_ptr<const sim::Picture> picture_of_window(const scene::Scene& scene);

}  // namespace grading::screen
