#include "grading/builds/platformio/flags.hpp"

#include <algorithm>
#include <filesystem>

#include "grading/builds/platformio/ini.hpp"
#include "grading/builds/platformio/project_files.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

using sim::starts_with_any;

// "-D" "NAME" becomes "-DNAME".
Names with_values_attached(const Names& words) {
  Names flags;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    const bool has_next = at + 1 < words.size();
    if (has_next && contains(" -D -U -I -L -l -T -u -include -isystem -iquote -imacros -Wl,-T ",
                             ' ' + word + ' ')) {
      flags.push_back(word + words[++at]);
    } else if (has_next && word == "-Xlinker") {
      flags.push_back("-Wl," + words[++at]);
    } else if (has_next && (word == "--param" || word == "-specs" || word == "--specs")) {
      flags.push_back(word + '=' + words[++at]);
    } else {
      flags.push_back(word);
    }
  }
  return flags;
}

// A newer compiler warns of more, so warnings are never errors. The chip and the C library are
// ours to name, and link-time optimisation would hide main() from the start-up code.
bool is_left_out(const std::string& flag) {
  if (starts_with_any(flag, {"-Wl,", "-Wa,", "-Wp,"})) return contains(flag, "fatal-warnings");
  return flag == "-w" ||
         starts_with_any(flag, {"-W", "-pedantic", "-g", "-flto", "-specs", "--specs", "-march",
                                "-mabi", "-mtune", "-misa-spec", "-nostdlib", "-nostartfiles",
                                "-nodefaultlibs", "-fdiagnostics", "-save-temps"}) ||
         sim::index_of({"-lc", "-lm", "-lgcc", "-lc_nano", "-lg_nano", "-lm_nano", "-lnosys",
                        "-lgloss", "-lstdc++", "-lstdc++_nano", "-lsupc++"},
                       flag);
}

}  // namespace

void ProjectFlags::add(const std::string& text, const Sources& sources, const std::string& from,
                       const std::string& project) {
  for (const std::string& flag : with_values_attached(split_flags(text))) {
    std::string path;
    const auto names_a_path = [&](const std::vector<std::string_view>& starts) {
      const auto start = std::ranges::find_if(starts, [&](auto s) { return flag.starts_with(s); });
      if (start != starts.end()) path = resolved_path(sources, from, flag.substr(start->size()));
      return start != starts.end();
    };
    const auto from_project = [&] {
      return std::filesystem::path("./" + path).lexically_relative("./" + project).string();
    };
    if (is_left_out(flag)) continue;
    if (flag.ends_with("_printf_float") || flag.ends_with("_scanf_float")) {
      prints_floats = true;
    } else if (names_a_path({"-I", "-isystem", "-iquote"})) {
      include_folders.push_back(path);
    } else if (names_a_path({"-Wl,-T,", "-Wl,-T", "-Wl,--script=", "-T"})) {
      linker_script = path;
    } else if (names_a_path({"-include"}) && sources.has(path)) {
      compile.push_back("-include" + from_project());
    } else if (names_a_path({"-L"})) {
      link.push_back("-L" + from_project());
    } else if (starts_with_any(flag, {"-Wl,", "-l", "-u", "-static"}) || !flag.starts_with('-')) {
      link.push_back(flag);
    } else {
      compile.push_back(flag);
    }
  }
}

}  // namespace grading::builds
