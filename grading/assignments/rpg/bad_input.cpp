#include "grading/assignments/rpg/bad_input.hpp"

#include <fmt/core.h>

#include "grading/assignments/rpg/steps.hpp"

namespace grading::rpg {
namespace {

// What goes wrong if the first menu is given this, to follow "the program".
std::string trouble_with(const Program& program, const sim::Input& input) {
  constexpr int most_pauses = 8;
  const std::unique_ptr<Subject> subject = program.start(program.game().setup(1));
  for (int pauses = 0; pauses < most_pauses; ++pauses) {
    const auto [seen, doubts, fault] = subject->read();
    if (fault) return {};
    if (scene_of(seen) == "name") {
      subject->advance({.text = "Ann\n"}, 1);
    } else if (scene_of(seen) == "question") {
      subject->advance({.text = key_of(*buttons_of(seen).front()) + '\n'}, 1);
    }
  }
  subject->advance(input, 1);
  const auto [seen, doubts, fault] = subject->read();
  if (!fault || (fault->kind == Fault::Kind::exit && input.text.empty())) return {};
  const std::string_view ending = seen.fields.text("ending");
  if (ending == "output-limit") return "floods the terminal without end";
  return ending == "exited" ? "ends" : ending == "crashed" ? "crashes" : "hangs";
}

}  // namespace

std::vector<std::string> notes_on_bad_input(const Program& program) {
  std::vector<std::string> notes;
  if (const std::string trouble = trouble_with(program, {.text = "z\n"}); !trouble.empty()) {
    notes.push_back(fmt::format("After the letter z at its first menu, the program {}.", trouble));
  }
  if (const std::string trouble = trouble_with(program, {.data = std::string(end_of_input)});
      !trouble.empty()) {
    notes.push_back(fmt::format("At the end of its input (Ctrl-D), the program {}.", trouble));
  }
  return notes;
}

}  // namespace grading::rpg
