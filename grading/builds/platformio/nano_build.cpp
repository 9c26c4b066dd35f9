#include "grading/builds/platformio/nano_build.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "grading/builds/kept_objects.hpp"
#include "grading/builds/platformio/project_files.hpp"
#include "grading/builds/platformio/slips.hpp"
#include "io/shell.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

namespace fs = std::filesystem;

// The compiler stops at a file's first missing header, so each may take an attempt.
constexpr int most_nano_attempts = 16;
const std::string image_folder = ".playgrade/image";

// An object is named for its command, so that another attempt compiles only what has changed. Of
// the warnings, only an implicit declaration says anything of a later error.
constexpr std::string_view compile_function = R"(failed=
compile() {
  object=$1; shift
  if [ -f "$object" ] || "$@" -o "$object" 2>"$object.log"; then
    grep 'implicit declaration' "$object.log"
  else
    failed=1; cat "$object.log"
  fi
}
)";

class NanoBuilder {
 public:
  NanoBuilder(Sources& sources, PlatformioProject project, const BuildSettings& settings)
      : sources_(sources), project_(std::move(project)), settings_(settings) {}

  Build build() && {
    if (!project_.needs.empty()) return needing(project_.needs);
    for (const Tool tool : {Tool::riscv, Tool::picolibc}) {
      if (const Toolchain found = find_toolchain(tool); found.program.empty())
        return lacking(found);
    }
    try {
      if (project_.uses_vendor_library) library_ = find_vendor_library(settings_);
      install_support(library_, project_, sources_, settings_);
    } catch (const sim::InputError& error) {
      return {Build::Result::missing_toolchain, error.what()};
    }
    if (project_.parts.front().files.empty()) {
      return {Build::Result::undecided,
              "There is a platformio.ini, but no source in its src folder; an upload of loose "
              "files loses their folders."};
    }
    if (linker_script().empty()) return needing("a linker script that was not handed in");
    for (int attempt = 1;; ++attempt) {
      const auto [ending, log] = run_nano_script(script(), sources_, project_.folder, settings_);
      if (ending.succeeded()) return collect();
      if (ending.kind != Ending::Kind::exited || attempt == most_nano_attempts ||
          !rescue_nano_build(log, library_, project_, sources_)) {
        return diagnose_nano_build(log, ending, library_, project_, sources_);
      }
    }
  }

 private:
  // As a word for the shell, in the project's folder.
  std::string path(const std::string& name) const {
    return name.starts_with('/') ? io::shell_word(name)
                                 : shell_path(name.empty() ? "." : name, project_.folder);
  }

  NanoCommands commands() const { return {path(support_folder), library_}; }

  std::string linker_script() const {
    const std::string& own = project_.flags.linker_script;
    if (sources_.has(own)) return path(own);
    const auto vendors = std::ranges::find_if(library_.linker_scripts, [&](const auto& name) {
      return own.empty() || is_named(name, {fs::path(own).filename().string()});
    });
    return vendors == library_.linker_scripts.end() ? "" : commands().vendor_file(*vendors);
  }

  // Adds the lines that compile a part, and gives its objects.
  std::string compile(const ProjectPart& part, std::string& script) const {
    Names flags = project_.flags.compile;
    flags.insert(flags.end(), part.flags.begin(), part.flags.end());
    std::string includes;
    for (const auto& folder : project_.flags.include_folders) includes += " -I" + path(folder);
    std::string objects;
    for (const std::string& file : part.files) {
      // An assembler's own .include looks beside the file only if it is told to.
      const std::string command = fmt::format(
          "{} -idirafter {}{} {}", commands().compile(file, sources_.text(file), flags, includes),
          path(stand_in_folder), is_assembly(file) ? " -I" + path(folder_of(file)) : "",
          path(file));
      const std::string object =
          path(fmt::format(".playgrade/objects/{}.o", sim::hash_text(sim::hash_bytes(command))));
      script += fmt::format("compile {} {}{}\n", object, compiler_launcher(sources_), command);
      objects += ' ' + object;
    }
    return objects;
  }

  std::string script() const {
    std::string script = fmt::format("{}mkdir -p {} {} .playgrade\n", compile_function,
                                     path(".playgrade/objects"), path(image_folder));
    std::string objects;
    std::string libraries;
    std::string archiving;
    for (std::size_t index = 0; index < project_.parts.size(); ++index) {
      const std::string made = compile(project_.parts[index], script);
      if (project_.parts[index].is_archive) {
        const std::string archive = path(fmt::format(".playgrade/objects/{}.a", index));
        archiving += fmt::format("rm -f {0}; riscv64-unknown-elf-ar qcsD {0}{1}\n", archive, made);
        libraries += ' ' + archive;
      } else {
        objects += made;
      }
    }
    for (const std::string& flag : project_.flags.link) libraries += ' ' + io::shell_word(flag);
    return fmt::format(
        "{}[ -z \"$failed\" ] || exit 1\n{}{} -o {}/firmware.elf\n", script, archiving,
        commands().link(objects, libraries, linker_script(), project_.flags.prints_floats),
        path(image_folder));
  }

  Build collect() const {
    Build build{.result = Build::Result::built,
                .message = "Its PlatformIO project builds with RISC-V GCC.",
                .folder = std::make_shared<Scratch>()};
    // The build could have left a link in the folder's place.
    const fs::path made = fs::path(sources_.folder()) / image_folder;
    if (fs::weakly_canonical(made) == fs::canonical(sources_.folder()) / image_folder) {
      copy_folder(made, build.folder->path());
    }
    if (!project_.goes_without.empty()) {
      sources_.log_rescue(fmt::format("It asks for {}, and built without.", project_.goes_without));
    }
    return build;
  }

  Sources& sources_;
  PlatformioProject project_;
  const BuildSettings& settings_;
  VendorLibrary library_;
};

}  // namespace

Build build_nano_project(Sources& sources, const std::string& ini_file,
                         const BuildSettings& settings) {
  PlatformioProject project;
  try {
    project = read_platformio_project(sources, ini_file);
  } catch (const sim::InputError& error) {
    return {Build::Result::undecided,
            fmt::format("{} cannot be followed: {}.", sim::printable(ini_file), error.what())};
  }
  return NanoBuilder(sources, std::move(project), settings).build();
}

std::string nano_build_stamp(const BuildSettings& settings) {
  try {
    return nano_runtime_stamp() + find_vendor_library(settings).stamp();
  } catch (const sim::InputError&) {
    return nano_runtime_stamp();
  }
}

}  // namespace grading::builds
