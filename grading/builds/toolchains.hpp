#pragma once

#include <string>
#include <vector>

namespace grading::builds {

enum class Tool {
  cpp,
  make,
  cmake,
  qt5,
  qt6,
  mono,
  dotnet,
  wpf,
  unity,
  python,
  riscv,
  picolibc,
  platformio
};

inline constexpr const char* picolibc_folder = "/usr/lib/picolibc/riscv64-unknown-elf";

// A toolchain as the sandbox would see it.
struct Toolchain {
  std::string name;
  std::string used_for;
  std::string install;  // What to install, to follow "install ".
  std::string program;  // Empty if it is not installed.
  // For one that lies outside the system's folders.
  std::vector<std::string> read_only;
  std::vector<std::string> environment;
};

Toolchain find_toolchain(Tool tool);
bool is_installed(Tool tool);
std::vector<Toolchain> all_toolchains();

struct ToolchainTrial {
  bool works = false;
  std::string text;  // Its version, or what went wrong.
};

// For one that is installed.
ToolchainTrial try_in_sandbox(const Toolchain& toolchain);

// Where PlatformIO keeps the platforms and packages that it has downloaded.
std::string platformio_home();

// Changes when a toolchain is installed or upgraded.
std::string toolchain_stamp();

// The sizes and times of all that is under `path`.
std::string folder_stamp(const std::string& path);

}  // namespace grading::builds
