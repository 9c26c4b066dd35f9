#include "grading/checks/wpf_course.hpp"

#include <fmt/core.h>

#include "sim/core/text.hpp"

namespace grading {

Rule uses_wpf() {
  return inspection("wpf", "The game is written with WPF.", [](const HandIn& hand_in) -> Finding {
    const auto markup = hand_in.named("*.xaml");
    const auto code = hand_in.uses({"System.Windows;", "System.Windows.Controls",
                                    "System.Windows.Media", "System.Windows.Window"});
    if (markup.empty() && code.empty()) {
      return {Finding::Outcome::fail, "There is no .xaml file, and no code that uses WPF."};
    }
    return {Finding::Outcome::pass,
            fmt::format("WPF is used, as in {}.",
                        markup.empty() ? code.front().place() : sim::printable(markup[0]->name))};
  });
}

Rule visual_studio_project() {
  return required_file("project", "The Visual Studio project is handed in.", {"*.csproj"});
}

Rule readme_doc() {
  return required_file("readme", "The explanation is named readme.doc.", {"readme.doc"});
}

Rule sound_design() {
  return manual(
      "design",
      "readme.doc explains the design on one page, and the code follows sound principles.");
}

}  // namespace grading
