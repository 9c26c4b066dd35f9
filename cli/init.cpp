#include <fmt/core.h>

#include <filesystem>

#include "cli/output.hpp"
#include "grading/assignments/assignments.hpp"
#include "grading/builds/platformio/vendor_library.hpp"
#include "grading/intake/results_files.hpp"
#include "grading/reports/autograders.hpp"
#include "grading/rubric/first_draft.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

bool holds(const fs::path& path, std::string_view text) {
  std::error_code error;
  return fs::file_size(path, error) == text.size() && io::read_file(path, text.size()) == text;
}

// Nothing is written unless all of it can be, as a file in the way may be someone's work.
void write_new_files(const fs::path& folder, const std::vector<grading::DraftFile>& files) {
  for (const auto& [name, text] : files) {
    const fs::path path = folder / name;
    std::error_code error;
    if (fs::exists(fs::symlink_status(path, error)) && !holds(path, text)) {
      throw sim::InputError(fmt::format(
          "{}: is there already, and differs; move it or give another DIR", path.string()));
    }
  }
  grading::make_folder(folder);
  for (const auto& [name, text] : files) {
    const fs::path path = folder / name;
    if (!holds(path, text)) io::write_file_atomically(path, text);
    print(sim::printable(path.string()) + '\n');
  }
}

Exit write_bundle(const std::string& service, const Arguments& arguments) {
  const std::string& name = arguments["ASSIGNMENT"];
  const grading::Rubric rubric = grading::load_rubric(name);
  const std::vector<grading::DraftFile> bundle =
      grading::autograder_bundle(sim::lower_case(service), name, rubric);
  if (rubric.firmware_build && !grading::builds::has_vendor_library(*rubric.firmware_build)) {
    warn(
        "this bundle can grade images, but cannot build sources; for that, give the GD32VF103 "
        "firmware library as `sdk` under [build] in the rubric, or in PLAYGRADE_GD32V_SDK");
  }
  write_new_files(arguments.find("DIR").value_or("."), bundle);
  return Exit::done;
}

Exit init(const Arguments& arguments) {
  arguments.refuse_without("--new", {"--runs-on"});
  arguments.refuse_without("--runs-on", {"--new"});
  if (const auto service = arguments.find("--for")) {
    if (arguments.has("--new")) throw sim::InputError("--for takes a rubric that is there already");
    return write_bundle(*service, arguments);
  }
  const std::string& name = arguments["ASSIGNMENT"];
  write_new_files(arguments.find("DIR").value_or("."),
                  arguments.has("--new")
                      ? grading::draft_of_new_assignment(name, arguments["--runs-on"])
                      : grading::draft_of(grading::find_assignment(name)));
  return Exit::done;
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .help = "Write out an assignment's rubric, with its kit and a starter for students",
          .arguments =
              {{"ASSIGNMENT",
                "Such as pairs; with --new, any name; with --for, also the path of a RUBRIC.toml"},
               {"DIR", "Where to write them (default: this folder)", Argument::Count::optional}},
          .options = {{"--new", "", "Start a rubric for a game of your own"},
                      {"--runs-on", "HOST", "With --new: console, qt, wpf, unity or nano"},
                      {"--for", "SERVICE",
                       "Write an autograder bundle instead: autolab or gradescope"}},
          .run = init};
}

}  // namespace cli
