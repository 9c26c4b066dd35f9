#include "grading/rubric/first_draft.hpp"

#include <fmt/core.h>

#include "embedded/draft_checks.hpp"
#include "embedded/draft_rubric.hpp"
#include "grading/own/declared.hpp"
#include "grading/own/python_file.hpp"
#include "sim/core/error.hpp"
#include "sim/core/replaced.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

std::string parameter_lines(const Check& check) {
  std::string text;
  const sim::Fields defaults = sim::Settings(check.parameters).values();
  for (const sim::SettingSpec& spec : check.parameters) {
    const std::string value = sim::to_text(*defaults.find(spec.name));
    const bool is_number = spec.choices.empty();
    text += fmt::format(
        "#   {:<24} {} ({})\n",
        fmt::format("{} = {}", spec.name, is_number ? value : sim::quote(value)), spec.meaning,
        is_number ? fmt::format("{} to {}", spec.lowest, spec.highest) : sim::joined(spec.choices));
  }
  return text;
}

std::string parameters_comment(const Assignment& assignment) {
  std::string text;
  std::string example;
  for (const Check& check : assignment.checks) {
    std::string lines = parameter_lines(check);
    if (const auto further = assignment.further_parameters.find(check.id);
        further != assignment.further_parameters.end()) {
      const auto names = sim::names_of(further->second, &sim::SettingSpec::name);
      lines += fmt::format("#   Unset unless you give them: {}\n#   {:<24} {}\n",
                           sim::joined(names), "", further->second.front().meaning);
    }
    if (!lines.empty()) text += fmt::format("#\n# {}\n{}", check.id, lines);
    if (example.empty() && !check.parameters.empty() && check.parameters[0].choices.empty()) {
      example = fmt::format("#   {} = {{ points = 5, parameters = {{ {} = {} }} }}\n", check.id,
                            check.parameters[0].name, check.parameters[0].initial);
    }
  }
  if (text.empty()) return {};
  return "\n# The checks' parameters, with their defaults. To change one, add it to its check's "
         "line:\n" +
         example + text;
}

std::string first_script(const sim::GameInfo& game) {
  const bool has_lines = !game.takes_clicks && !game.takes_firmware;
  const std::string_view ideas =
      game.takes_firmware ? "#   hold down 500ms\n#   expect blue moved down\n"
      : has_lines         ? "#   enter 50\n#   expect reply contains \"Too high\"\n"
                          : "#   click \"Start\"\n#   tap left\n#   expect red moved left\n";
  return fmt::format(
      "# A script gives input and says what should follow, one command a line. For example:\n"
      "{}#   expect number \"Score\" == 0\n{}\n",
      ideas, has_lines ? R"(expect text != "")" : "await count everything > 0 within 5s");
}

}  // namespace

std::vector<DraftFile> draft_of(const Assignment& assignment) {
  std::vector<DraftFile> files{
      {"rubric.toml", std::string(assignment.rubric) + parameters_comment(assignment)},
      {"playgrade.py", std::string(python_module())}};
  for (const auto& [name, text] : assignment.starter) {
    files.push_back({std::string(name), std::string(text)});
  }
  return files;
}

std::vector<DraftFile> draft_of_new_assignment(std::string_view name, std::string_view host) {
  const Assignment& assignment = declared_assignment(host);
  if (sim::trimmed(name).empty() || sim::printable(name) != name) {
    throw sim::InputError(fmt::format("{} cannot be an assignment's name", sim::excerpt(name)));
  }
  const std::string rubric = sim::replaced(embedded::draft_rubric, "HOST", assignment.name);
  return {{"rubric.toml", sim::replaced(rubric, R"("NAME")", sim::quote(name))},
          {"first-screen.txt", first_script(*assignment.game)},
          {"checks.py", std::string(embedded::draft_checks)},
          {"playgrade.py", std::string(python_module())}};
}

}  // namespace grading
