#pragma once

#include "grading/checks/rules.hpp"

// The hand-in rules that the WPF games' one handout sets for more than one of them.
namespace grading {

Rule uses_wpf();               // wpf
Rule visual_studio_project();  // project
Rule readme_doc();             // readme
Rule sound_design();           // design

}  // namespace grading
