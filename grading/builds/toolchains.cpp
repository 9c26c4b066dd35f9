#include "grading/builds/toolchains.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>

#include "grading/builds/dotnet_sdk.hpp"
#include "grading/builds/sources.hpp"
#include "grading/builds/unity.hpp"
#include "grading/builds/wpf.hpp"
#include "grading/sandbox/box.hpp"
#include "grading/sandbox/process.hpp"
#include "io/descriptor.hpp"
#include "io/environment.hpp"
#include "io/files.hpp"
#include "io/program.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

namespace fs = std::filesystem;

constexpr const char* dotnet_name = ".NET SDK";
constexpr const char* picolibc_name = "picolibc";

// In `first`, on the user's own PATH or among the system's programs.
std::string find_users_program(const std::string& name, const std::string& first) {
  Names folders = io::path_folders();
  if (first.starts_with('/')) folders.insert(folders.begin(), first);
  const std::string found = find_program(name, folders);
  return found.empty() ? found : fs::canonical(found).string();
}

void show(Toolchain& toolchain, const fs::path& path) {
  std::error_code missing;
  const std::string text = path.string();
  const bool is_the_systems = text.starts_with("/usr/") || text.starts_with("/bin") ||
                              text.starts_with("/lib") || !text.starts_with('/');
  if (!is_the_systems && fs::exists(path, missing) &&
      std::ranges::count(toolchain.read_only, text) == 0) {
    toolchain.read_only.push_back(text);
  }
}

// Never the whole prefix, which may be the user's home.
void show_python_prefix(Toolchain& toolchain, const fs::path& program) {
  const fs::path prefix = program.parent_path().parent_path();
  for (const char* part : {"bin", "lib", "pyvenv.cfg"}) show(toolchain, prefix / part);
}

Toolchain find_platformio() {
  const fs::path home = platformio_home();
  Toolchain found{"PlatformIO", "other frameworks than gd32vf103-sdk",
                  "PlatformIO Core, and build one project with it while online"};
  found.program = find_users_program("pio", home / "penv/bin");
  if (found.program.empty()) found.program = find_users_program("platformio", "");
  if (found.program.empty()) return found;
  show_python_prefix(found, found.program);
  if (const std::string start = io::file_start(found.program, 256); start.starts_with("#!/")) {
    std::error_code missing;
    const fs::path python = start.substr(2, start.find_first_of(" \r\n") - 2);
    show_python_prefix(found, python);
    show_python_prefix(found, fs::canonical(python, missing));
  }
  for (const char* part : {"boards", "lib", "packages", "platforms"}) show(found, home / part);
  found.environment = {"PYTHONUSERBASE=" + folder_of(folder_of(found.program)),
                       "PLATFORMIO_SETTING_ENABLE_TELEMETRY=no", "PLATFORMIO_NO_ANSI=true"};
  return found;
}

Toolchain find_dotnet() {
  Toolchain found{dotnet_name, "C# newer than version 7", "Microsoft's .NET SDK"};
  const DotnetSdk own;
  const fs::path program = own.is_installed()
                               ? own.program
                               : find_users_program("dotnet", io::environment("DOTNET_ROOT"));
  const fs::path root = program.parent_path();
  if (std::error_code missing; program.empty() || !fs::exists(root / "sdk", missing)) return found;
  found.program = program;
  for (const char* part : {"dotnet", "host", "sdk", "shared"}) show(found, root / part);
  found.environment = {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "DOTNET_gcServer=0"};
  return found;
}

std::string stamp_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return "none;";
  return fmt::format("{} {} {}.{};", path, status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

}  // namespace

std::string platformio_home() {
  const std::string chosen = io::environment("PLATFORMIO_CORE_DIR");
  return chosen.empty() ? io::environment("HOME") + "/.platformio" : fs::absolute(chosen).string();
}

Toolchain find_toolchain(Tool tool) {
  switch (tool) {
    case Tool::cpp:
      return {"GCC", "C and C++", "g++", find_program("g++")};
    case Tool::make:
      return {"Make", "Makefiles, CMake and qmake", "make", find_program("make")};
    case Tool::cmake:
      return {"CMake", "CMakeLists.txt", "cmake", find_program("cmake")};
    case Tool::qt5: {
      std::string qmake = find_program("qmake", {"/usr/lib/qt5/bin", "/usr/lib64/qt5/bin"});
      return {"Qt 5", "Qt games", "qtbase5-dev",
              contains(qmake, "qt5") ? qmake : find_program("qmake-qt5")};
    }
    case Tool::qt6:
      return {"Qt 6", "Qt games that need it", "qt6-base-dev", find_program("qmake6")};
    case Tool::mono:
      return {"Mono", "C#", "mono-mcs", find_program("mono").empty() ? "" : find_program("mcs")};
    case Tool::dotnet:
      return find_dotnet();
    case Tool::wpf:
      return find_wpf();
    case Tool::unity:
      return find_unity();
    case Tool::python:
      return {"Python", "scripts", "python3", find_program("python3")};
    case Tool::riscv:
      return {"RISC-V GCC", "Longan Nano sources", "gcc-riscv64-unknown-elf",
              find_program("riscv64-unknown-elf-gcc")};
    case Tool::picolibc: {
      const std::string specs = std::string(picolibc_folder) + "/picolibc.specs";
      return {picolibc_name, "Longan Nano sources", "picolibc-riscv64-unknown-elf",
              io::file_exists(specs) ? specs : ""};
    }
    case Tool::platformio:
      break;
  }
  return find_platformio();
}

bool is_installed(Tool tool) {
  return !find_toolchain(tool).program.empty();
}

std::vector<Toolchain> all_toolchains() {
  std::vector<Toolchain> all;
  for (int tool = 0; tool <= static_cast<int>(Tool::platformio); ++tool) {
    all.push_back(find_toolchain(static_cast<Tool>(tool)));
  }
  return all;
}

ToolchainTrial try_in_sandbox(const Toolchain& toolchain) {
  if (toolchain.name == picolibc_name) return {true, picolibc_folder};  // It is no program.
  try {
    if (toolchain.name == wpf_system) return try_wpf();
    const char* question = toolchain.name == dotnet_name ? "--list-sdks" : "--version";
    const Completed trial = run_sandboxed({.command = {toolchain.program, question},
                                           .read_only = toolchain.read_only,
                                           .environment = toolchain.environment});
    const std::string& text = trial.ending.succeeded() ? trial.output : trial.errors;
    const std::vector<std::string_view> lines = sim::split_lines(sim::trimmed(text));
    if (!trial.ending.succeeded() || lines.empty()) {
      return {false, fmt::format("it {}: {}", trial.ending.description,
                                 lines.empty() ? "" : lines.back())};
    }
    // qmake's own version says nothing; Qt's is on its last line.
    return {true, std::string(lines.back().starts_with("Using Qt") ? lines.back() : lines.front())};
  } catch (const std::runtime_error& error) {
    return {false, error.what()};
  }
}

std::string toolchain_stamp() {
  std::string stamp = stamp_of(platformio_home() + "/packages");
  for (const Toolchain& toolchain : all_toolchains()) stamp += stamp_of(toolchain.program);
  return stamp + stamp_of(folder_of(find_dotnet().program) + "/sdk");
}

std::string folder_stamp(const std::string& path) {
  // A sum, as the order of a folder's entries is not fixed.
  std::uint64_t sum = sim::hash_bytes(stamp_of(path));
  std::error_code error;
  for (fs::recursive_directory_iterator entry(path, error), last; entry != last;
       entry.increment(error)) {
    sum += sim::hash_bytes(stamp_of(entry->path()));
  }
  return sim::hash_text(sum);
}

}  // namespace grading::builds
