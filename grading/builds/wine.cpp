#include "grading/builds/wine.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>

#include "embedded/wine_registry.hpp"
#include "grading/builds/settings.hpp"
#include "grading/intake/fingerprint.hpp"
#include "grading/sandbox/box.hpp"
#include "grading/sandbox/process.hpp"
#include "io/files.hpp"
#include "io/shell.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

namespace fs = std::filesystem;

// Services, a debugger and Direct3D would only cost time, and the others offer downloads.
constexpr const char* unwanted_in_a_run =
    "WINEDLLOVERRIDES=mshtml=;winemenubuilder.exe=;winedbg.exe=;services.exe=;d3d9=";

// Debian 13's Wine aborts if TMPDIR is set. It then takes /tmp, which is the same folder in the
// only tier that can run it.
constexpr const char* forget_tmpdir = "unset TMPDIR";

std::string find_wineserver() {
  return find_program("wineserver", {fs::path(find_wine()).parent_path()});
}

// The folder of Wine's own Windows libraries; empty if it is in none of the usual places.
fs::path wine_libraries() {
  for (const fs::path folder : {"/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib"}) {
    if (fs::exists(folder / "wine/x86_64-windows")) return folder / "wine/x86_64-windows";
  }
  return {};
}

// Nearly all of a prefix is copies of Wine's own files, so those become links.
void keep_windows_folder(const fs::path& from, const fs::path& to) {
  const fs::path libraries = wine_libraries();
  fs::create_directories(to);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
    const fs::path copy = to / entry.path().lexically_relative(from);
    const fs::path original = libraries / entry.path().filename();
    if (entry.is_symlink()) continue;
    if (entry.is_directory()) {
      fs::create_directory(copy);
    } else if (std::error_code missing;
               !libraries.empty() && fs::file_size(original, missing) == entry.file_size()) {
      fs::create_symlink(original, copy);
    } else {
      fs::copy_file(entry, copy);
    }
  }
}

// With no display the screen is 1024 by 768, and larger windows are cut to it. Wine takes another
// size from the registry, under the id that it has given its video adapter.
std::string with_large_screen(std::string registry) {
  constexpr std::string_view lead = R"("VideoID"=")";
  const std::size_t start = registry.find(lead);
  if (start == std::string::npos) return registry;
  const std::size_t id = start + lead.size();
  // A DEVMODEW from dmFields on: which fields are set, then depth, width, height, flags and rate.
  std::array<std::uint8_t, 148> mode{};
  for (const auto& [at, value] :
       {std::pair(0, 0x7C00A0), {96, 32}, {100, 1920}, {104, 1080}, {112, 60}}) {
    for (int byte = 0; byte < 4; ++byte) mode.at(at + byte) = value >> (8 * byte) & 0xFF;
  }
  // Wine 10 keeps it elsewhere than Wine 8, and finds no screen at all if the old place is taken.
  const bool is_newer = registry.find(R"([System\\ControlSet001)") != std::string::npos;
  std::string added = fmt::format(
      R"([System\\CurrentControlSet\\Hardware Profiles\\Current\\System\\CurrentControlSet\\Control\\Video\\{}\\{}])",
      registry.substr(id, registry.find('"', id) - id), is_newer ? R"(Sources\\Default)" : "0000");
  for (const char* name : is_newer ? std::array{"Current", "Registry"}
                                   : std::array{R"(Modes\\FFFFFFFE)", R"(Modes\\FFFFFFFF)"}) {
    added += fmt::format("\n\"{}\"=hex:{:02x}", name, fmt::join(mode, ","));
  }
  return fmt::format("{}\n{}\n", registry, added);
}

void make_prefix(const fs::path& folder) {
  const Scratch made;
  Job job{
      .command =
          {"sh", "-c",
           fmt::format(
               R"(exec 2>&1; export WINEPREFIX="$PWD/prefix"; {}; {} wineboot --init && {} --wait)",
               forget_tmpdir, io::shell_word(find_wine()), io::shell_word(find_wineserver()))},
      .folder = made.path(),
      .environment = {"USER=player", "WINEDEBUG=-all",
                      "WINEDLLOVERRIDES=mscoree=;mshtml=;winemenubuilder.exe="},
      .limits = BuildSettings().build_limits};
  job.limits.disk_bytes *= 4;
  job.limits.idle_ms *= 4;
  if (const Completed done = run_sandboxed(job); !done.ending.succeeded()) {
    throw std::runtime_error(fmt::format("Wine {} while it made its prefix: {}",
                                         done.ending.description,
                                         sim::printable(done.output.substr(0, 1'000))));
  }
  const fs::path prefix = fs::path(made.path()) / "prefix";
  const auto registry = [&](const char* name) { return io::read_file(prefix / name, 64 << 20); };
  io::write_file_atomically(folder / "system.reg", with_large_screen(registry("system.reg")));
  io::write_file_atomically(folder / "user.reg",
                            registry("user.reg").append(embedded::wine_registry));
  io::write_file_atomically(folder / "userdef.reg", registry("userdef.reg"));
  keep_windows_folder(prefix / "drive_c/windows", folder / "windows");
}

}  // namespace

std::string find_wine() {
  // Debian's /usr/bin/wine is a script that asks for a 32-bit Wine as well.
  const std::string wide = find_program("wine64", {"/usr/lib/wine"});
  return wide.empty() ? find_program("wine", {"/usr/lib/wine"}) : wide;
}

std::string wine_prefix(const Announce& announce) {
  static const std::string name = [] {
    sim::Hasher version;
    version.add(hash_of_file(find_wine()), embedded::wine_registry);
    return "wine-" + sim::hash_text(version.value());
  }();
  return make_tool_once(name, [&](const std::string& folder) {
    announce("Making Wine's prefix");
    make_prefix(folder);
  });
}

void run_in_wine(Job& job) {
  const std::string prefix = wine_prefix([](std::string_view) {});
  const std::string script = fmt::format(
      "set -e; export WINEPREFIX=\"$TMPDIR/wine\" USER=player\n"
      "(mkdir \"$WINEPREFIX\" && cd \"$WINEPREFIX\" && profile=drive_c/users/$USER &&\n"
      " mkdir -p dosdevices $profile/AppData/Local $profile/AppData/Roaming $profile/Desktop "
      "$profile/Documents $profile/Temp &&\n"
      " cp {0}/*.reg . && ln -s {0}/windows drive_c && ln -s ../drive_c dosdevices/c: &&\n"
      " ln -s / dosdevices/z: && echo disable >.update-timestamp) || exit\n"
      "{2}; exec {1} \"$@\"",
      io::shell_word(prefix), io::shell_word(find_wine()), forget_tmpdir);
  job.command.insert(job.command.begin(), {"sh", "-c", script, "sh"});
  job.read_only.push_back(prefix);
  job.environment.insert(job.environment.end(), {"WINEDEBUG=-all", unwanted_in_a_run});
}

}  // namespace grading::builds
