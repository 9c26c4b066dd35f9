#include <fmt/core.h>
#include <link.h>
#include <sys/auxv.h>

#include <filesystem>

#include "embedded/autolab_makefile.hpp"
#include "embedded/autolab_run.hpp"
#include "embedded/bundled_check.hpp"
#include "embedded/gradescope_run.hpp"
#include "embedded/gradescope_setup.hpp"
#include "grading/builds/platformio/vendor_library.hpp"
#include "grading/reports/autograders.hpp"
#include "grading/reports/packer.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;
using Files = std::vector<DraftFile>;

constexpr std::size_t largest_file = std::size_t{1} << 30;

void add_file(Files& files, const fs::path& name, const std::string& path) {
  files.push_back({name.string(), io::read_file(path, largest_file)});
}

// With the loader and the C library too, it runs on any Linux of the same processor.
void add_this_program(Files& files) {
  std::vector<std::pair<std::string, bool>> libraries;
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t /*size*/, void* list) {
        static_cast<decltype(libraries)*>(list)->emplace_back(
            object->dlpi_name, object->dlpi_addr == getauxval(AT_BASE));
        return 0;
      },
      &libraries);
  add_file(files, "playgrade/program", "/proc/self/exe");
  for (const auto& [path, is_loader] : libraries) {
    if (path.find('/') == std::string::npos) continue;  // The program, and the kernel's own.
    add_file(files, is_loader ? "playgrade/loader" : "playgrade/lib" / fs::path(path).filename(),
             path);
  }
}

// The files keep their places beside one another. The name goes in a file, not in a script.
void add_rubric(Files& files, const std::string& name, const Rubric& rubric) {
  if (name.find_first_of("./") == std::string::npos) {
    files.push_back({"playgrade/rubric-name", name});
    return;
  }
  const auto whole = [](const std::string& path) { return fs::absolute(path).lexically_normal(); };
  const std::string text = io::read_file(name, largest_file);
  fs::path root = whole(name).parent_path();
  for (const std::string& file : rubric.files) {
    if (file.starts_with('/') && text.find(file) != std::string::npos) {
      throw sim::InputError(fmt::format("{}: a bundle needs a relative path to {}", name, file));
    }
    while (*whole(file).lexically_relative(root).begin() == "..") root = root.parent_path();
  }
  for (const std::string& file : rubric.files) {
    add_file(files, "playgrade/rubric" / whole(file).lexically_relative(root), file);
  }
  files.push_back(
      {"playgrade/rubric-name", ("rubric" / whole(name).lexically_relative(root)).string()});
}

// With no library to carry, the bundle still grades images.
void add_vendor_library(Files& files, const BuildSettings& settings) {
  if (!builds::has_vendor_library(settings)) return;
  const builds::VendorLibrary library = builds::find_vendor_library(settings);
  for (const std::string& name : library.files()) {
    add_file(files, fs::path("playgrade/sdk") / name, fs::path(library.folder) / name);
  }
}

std::string setup_script(const Rubric& rubric) {
  std::string packages = rubric.late && rubric.late->due ? " tzdata" : "";
  // A run that is judged by goals is only read, so nothing is built.
  if (rubric.game.empty()) {
    packages +=
        " bubblewrap cmake g++ make python3 gcc-riscv64-unknown-elf libncurses-dev mono-mcs "
        "qtbase5-dev qtmultimedia5-dev qttools5-dev-tools";
  }
  if (rubric.firmware_build) packages += " picolibc-riscv64-unknown-elf";
  return std::string(embedded::gradescope_setup) +
         (packages.empty() ? "" : "install" + packages + '\n');
}

std::string pack(const Files& files, Packer::Format format) {
  std::string bytes;
  Packer packer(format, [&](std::string_view part) { bytes += part; });
  for (const auto& [name, content] : files) packer.add(name, content);
  packer.finish();
  return bytes;
}

}  // namespace

Files autograder_bundle(std::string_view service, const std::string& rubric_name,
                        const Rubric& rubric) {
  if (service != "autolab" && service != "gradescope") {
    throw sim::InputError(sim::unknown_name("service", service, {"autolab", "gradescope"}));
  }
  Files files{{"playgrade/check", std::string(embedded::bundled_check)}};
  add_rubric(files, rubric_name, rubric);
  if (rubric.firmware_build) add_vendor_library(files, *rubric.firmware_build);
  add_this_program(files);
  if (service == "autolab") {
    files.push_back({"playgrade/run", std::string(embedded::autolab_run)});
    return {{"autograde-Makefile", std::string(embedded::autolab_makefile)},
            {"autograde.tar", pack(files, Packer::Format::tar)}};
  }
  files.push_back({"run_autograder", std::string(embedded::gradescope_run)});
  files.push_back({"setup.sh", setup_script(rubric)});
  return {{"autograder.zip", pack(files, Packer::Format::zip)}};
}

}  // namespace grading
