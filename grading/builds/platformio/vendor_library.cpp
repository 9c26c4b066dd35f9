#include "grading/builds/platformio/vendor_library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "grading/builds/platformio/project_files.hpp"
#include "grading/builds/recipe.hpp"
#include "grading/builds/toolchains.hpp"
#include "io/descriptor.hpp"
#include "io/environment.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

namespace fs = std::filesystem;

constexpr int most_vendor_entries = 100'000;
constexpr int deepest_vendor_folder = 12;
constexpr std::size_t vendor_file_start = 256 << 10;

bool is_linker_script(const std::string& name) {
  return has_extension(name, {".ld", ".lds"});
}

// The nearest to the top first. A folder with a stdio.h is some compiler's C library.
Names vendor_files_in(const std::string& folder) {
  Names names;
  int entries = 0;
  std::error_code error;
  const auto how = fs::directory_options::follow_directory_symlink |
                   fs::directory_options::skip_permission_denied;
  for (fs::recursive_directory_iterator entry(folder, how, error), last; entry != last;
       entry.increment(error)) {
    if (++entries > most_vendor_entries) {
      throw sim::InputError("it holds more than 100,000 files; name the library's own folder");
    }
    const std::string name = entry->path().lexically_relative(folder);
    const bool is_hidden = entry->path().filename().string().starts_with('.');
    if (entry->is_directory(error)) {
      if (is_hidden || entry.depth() == deepest_vendor_folder ||
          fs::exists(entry->path() / "stdio.h", error)) {
        entry.disable_recursion_pending();
      }
    } else if (!is_hidden && entry->is_regular_file(error) &&
               (has_extension(name, {".c", ".h", ".s", ".inc"}) || is_linker_script(name))) {
      names.push_back(name);
    }
  }
  std::ranges::sort(names, nearer_the_top);
  return names;
}

// Examples, boards' own code and other compilers' start-up code come with the library. Of its USB
// stack, PlatformIO offers only the driver's headers.
bool is_vendor_extra(const std::string& name) {
  const std::string folder = '/' + sim::lower_case(folder_of(name)) + '/';
  if (contains(folder, "usb")) return !is_c_header(name) || !contains(folder, "driver");
  return contains_any(folder, {"example", "template", "/utilities/", "/demo", "/test/", "/tests/",
                               "_iar/", "/iar/", "_ses/", "segger"});
}

// What lies under `root` of the library that `chip_header` belongs to.
VendorLibrary vendor_library_under(const fs::path& top, const Names& names, const std::string& root,
                                   const std::string& chip_header, bool& has_start) {
  const std::string prefix = root.empty() ? root : root + '/';
  VendorLibrary library{root.empty() ? top : top / root, chip_header.substr(prefix.size())};
  std::set<std::string> taken;
  for (const std::string& whole : names) {
    if (!whole.starts_with(prefix)) continue;
    const std::string name = whole.substr(prefix.size());
    const bool is_code = has_extension(name, {".c", ".s"});
    if (whole != chip_header && (is_vendor_extra(name) || is_named(name, {"gd32vf103.h"})))
      continue;
    const std::string text = is_code ? io::file_start(top / whole, vendor_file_start) : "";
    if (defines_main(text) || !taken.insert(fs::path(name).filename()).second) continue;
    has_start |= is_assembly(name) && contains_any(text, {"_start:", "_start :"});
    (is_code                  ? library.sources
     : is_linker_script(name) ? library.linker_scripts
                              : library.headers)
        .push_back(name);
  }
  // The B in GD32VF103xB, as in GD32VF103CBT6, stands for 128 KiB of flash.
  Names& scripts = library.linker_scripts;
  std::stable_partition(scripts.begin(), scripts.end(), [](const std::string& name) {
    return contains_any(sim::lower_case(fs::path(name).filename().string()), {"xb", "cb", "vb"});
  });
  return library;
}

// The library is the smallest folder round the chip's header that has all the parts.
VendorLibrary vendor_library_in(const std::string& folder) {
  if (std::error_code error; !fs::is_directory(folder, error)) {
    throw sim::InputError("it is not a folder; if it is an archive, unpack it");
  }
  const Names names = vendor_files_in(folder);
  std::string lack = "gd32vf103.h";
  for (const std::string& header : names) {
    if (!is_named(header, {"gd32vf103.h"})) continue;
    std::string root = header;
    do {
      root = folder_of(root);
      bool has_start = false;
      VendorLibrary library = vendor_library_under(folder, names, root, header, has_start);
      if (has_start && !library.linker_scripts.empty()) return library;
      lack = has_start ? "linker script (.lds or .ld)" : "start-up code (a .S file with _start)";
    } while (!root.empty());
  }
  throw sim::InputError("there is no " + lack + " in it or in its folders");
}

std::string given_library(const BuildSettings& settings) {
  return settings.sdk.empty() ? io::environment("PLAYGRADE_GD32V_SDK") : settings.sdk;
}

std::set<std::string> platformio_copies() {
  std::set<std::string> packages;
  std::error_code error;
  for (fs::directory_iterator entry(platformio_home() + "/packages", error), last; entry != last;
       entry.increment(error)) {
    if (contains(entry->path().filename().string(), "gd32vf103")) packages.insert(entry->path());
  }
  return packages;
}

}  // namespace

bool has_vendor_library(const BuildSettings& settings) {
  return !given_library(settings).empty() || !platformio_copies().empty();
}

Names VendorLibrary::files() const {
  Names all = headers;
  all.insert(all.end(), sources.begin(), sources.end());
  all.insert(all.end(), linker_scripts.begin(), linker_scripts.end());
  return all;
}

std::string VendorLibrary::stamp() const {
  std::string text;
  for (const std::string& name : files()) text += folder_stamp(fs::path(folder) / name);
  return text;
}

VendorLibrary find_vendor_library(const BuildSettings& settings) {
  const std::string given = given_library(settings);
  if (!given.empty()) {
    try {
      return vendor_library_in(fs::absolute(given));
    } catch (const sim::InputError& error) {
      throw sim::InputError(
          fmt::format("{} is {}, which does not hold the GD32VF103 firmware library: {}.",
                      settings.sdk.empty() ? "PLAYGRADE_GD32V_SDK" : "The rubric's `sdk`",
                      sim::printable(given), error.what()));
    }
  }
  for (const std::string& package : platformio_copies()) {
    try {
      return vendor_library_in(package);
    } catch (const sim::InputError&) {  // Another version of the package may be whole.
    }
  }
  throw sim::InputError(
      "The GD32VF103 firmware library is needed to build a Longan Nano project. Give its folder as "
      "`sdk = \"PATH\"` under [build] in the rubric, or in PLAYGRADE_GD32V_SDK.");
}

}  // namespace grading::builds
