#include "grading/assignments/assignments.hpp"

#include "grading/checks/rules.hpp"
#include "grading/formats/toml.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {

#define FIRMWARE(name)            \
  namespace name {                \
  const Assignment& assignment(); \
  }
#define ASSIGNMENT(name)                                          \
  namespace name {                                                \
  const Definition& definition();                                 \
  static const Assignment& assignment() {                         \
    static const Assignment made = make_assignment(definition()); \
    return made;                                                  \
  }                                                               \
  }
#include "grading/assignments/assignments.def"
#undef ASSIGNMENT
#undef FIRMWARE

const std::vector<const Assignment*>& all_assignments() {
  static const std::vector<const Assignment*> assignments{
#define ASSIGNMENT(name) &name::assignment(),
#define FIRMWARE ASSIGNMENT
#include "grading/assignments/assignments.def"
#undef ASSIGNMENT
#undef FIRMWARE
  };
  return assignments;
}

namespace {

std::vector<std::string_view> assignment_names() {
  std::vector<std::string_view> names;
  for (const Assignment* assignment : all_assignments()) names.push_back(assignment->name);
  return names;
}

}  // namespace

const Assignment& find_assignment(std::string_view name) {
  const std::vector<std::string_view> names = assignment_names();
  if (const auto index = sim::index_of(names, name)) return *all_assignments()[*index];
  throw sim::InputError(sim::unknown_name("assignment", name, names));
}

Rubric load_rubric(const std::string& name_or_file) {
  std::vector<std::string_view> names = assignment_names();
  if (const auto index = sim::index_of(names, name_or_file)) {
    const Assignment& assignment = *all_assignments()[*index];
    Rubric rubric =
        parse_rubric(assignment.rubric, assignment.name + "/rubric.toml", all_assignments());
    rubric.is_built_in = true;
    return rubric;
  }
  if (name_or_file.find_first_of("./") == std::string::npos) {
    names.emplace_back("or give the path of a RUBRIC.toml");
    throw sim::InputError(sim::unknown_name("assignment", name_or_file, names));
  }
  return parse_rubric(io::read_file(name_or_file, most_toml_bytes), name_or_file,
                      all_assignments());
}

}  // namespace grading
