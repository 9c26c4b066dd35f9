// A platformio.ini and a library.json, as far as the files and flags that they ask for.
#include <algorithm>

#include "grading/builds/platformio/project.hpp"
#include "sim/core/encoding.hpp"
#include "sim/fuzz/harness/harness.hpp"

namespace fuzz {
namespace {

using namespace grading::builds;

// Stands between the two files in an input.
constexpr char divider = '\f';

Sources& project_files() {
  static Sources sources({});
  if (!sources.names().empty()) return sources;
  sources.write("p/src/main.c", "#include \"lcd.h\"\n#include <Game.h>\n");
  sources.write("p/lib/lcd/src/lcd.h", "#include \"../../font/font.h\"\n");
  sources.write("p/more.ini", "[common]\nflags = -DMORE\n");
  for (const char* name : {"p/src/start.S", "p/src/old/main.c", "p/include/game.h", "p/link.lds",
                           "p/lib/lcd/src/lcd.c", "p/lib/font/font.h", "p/lib/font/font.c"}) {
    sources.write(name, "");
  }
  return sources;
}

std::optional<PlatformioProject> project_of(const std::string& ini) {
  project_files().write("p/platformio.ini", ini);
  std::optional<PlatformioProject> project;
  accepts([&] { project = read_platformio_project(project_files(), "p/platformio.ini"); });
  return project;
}

// All that goes into the compiler's and the linker's commands.
Names words_of(const PlatformioProject& project) {
  const ProjectFlags& flags = project.flags;
  Names words{flags.linker_script};
  const auto add = [&](const Names& more) { words.insert(words.end(), more.begin(), more.end()); };
  for (const Names& more : {flags.compile, flags.include_folders, flags.link}) add(more);
  for (const ProjectPart& part : project.parts) {
    add(part.files);
    add(part.flags);
  }
  return words;
}

std::string with_windows_line_ends(std::string_view text) {
  std::string result;
  for (const char letter : text) result += letter == '\n' ? "\r\n" : std::string{letter};
  return result;
}

}  // namespace

std::vector<std::string> seeds() {
  return {
      source_file("examples/pong/solution/platformio.ini"),
      "[platformio]\ndefault_envs = b, a\nextra_configs = *.ini\nsrc_dir = $PROJECT_DIR/src\n"
      "[env]\nplatform = gd32v ; The chip\nframework = gd32vf103-sdk\n"
      "[base]\nbuild_flags = ${common.flags} -D NAME=\\\"${this.__env__}\\\" -I ..\\P\\Include\n"
      "  -O2 -Wl,-T,link.lds -u _printf_float -include include/game.h -L. -lfoo\n  !echo -DX\n"
      "[env:a]\nextends = base\nboard = sipeed-longan-nano\nbuild_unflags = -Os\n"
      "[env:b]\nextends = env:a\nbuild_type = debug\nsrc_filter = +<*> -<old/> +<**/*.S>\n"
      "lib_deps = owner/Screen @ 1.2, file://lib/font\nlib_ignore = x\nlib_archive = no\n\f"
      R"({"name": "Screen", "build": {"srcDir": "src", "includeDir": ".", "libArchive": false,)"
      R"( "flags": ["-DLCD", "-I../font"], "srcFilter": "+<*.c>"}})",
  };
}

void run(std::string_view input) {
  const std::size_t end = std::min(input.find(divider), input.size());
  const std::string ini(input.substr(0, end));
  project_files().write("p/lib/lcd/library.json",
                        std::string(input.substr(std::min(end + 1, input.size()))));
  const std::optional<PlatformioProject> project = project_of(ini);
  if (!project) return;
  check(project->needs.empty() != project->parts.empty(), "it has sources, or says what it needs");
  check_printable(project->needs + project->goes_without);
  for (const ProjectPart& part : project->parts) {
    for (const std::string& file : part.files) {
      check(project_files().has(file), "only what was handed in is compiled");
    }
  }
  const Names words = words_of(*project);
  for (const std::string& word : words) {
    check(word.find('\0') == std::string::npos, "a word can be given to a program");
    check(!word.starts_with("-Werror"), "a warning is never an error");
  }

  if (!sim::is_utf8(ini) || ini.find_first_of({"\r\0", 2}) != std::string::npos) return;
  const auto saved_on_windows = project_of("\uFEFF; A comment\r\n" + with_windows_line_ends(ini));
  check(ini.starts_with("\uFEFF") || (saved_on_windows && words_of(*saved_on_windows) == words),
        "a BOM, a comment and Windows' line ends change nothing");
}

}  // namespace fuzz
