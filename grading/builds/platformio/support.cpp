#include "grading/builds/platformio/support.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "embedded/nano_chip_header.hpp"
#include "embedded/nano_last_resort.hpp"
#include "embedded/nano_newlib.hpp"
#include "embedded/nano_stdio_header.hpp"
#include "grading/builds/cache.hpp"
#include "grading/builds/platformio/project_files.hpp"
#include "grading/builds/rescues.hpp"
#include "grading/sandbox/process.hpp"
#include "io/shell.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

namespace fs = std::filesystem;

// Since GCC 12, CSR instructions are in RV32IMAC only by the older specification. GCC 10, which an
// autograder's image may have, knows no other and refuses the flag.
// GCC 14 makes errors of habits in C that the vendor's compiler only warns of, and 13 makes a
// missing `return` in C++ a crash.
std::string choose_flags() {
  constexpr std::string_view compiler = "riscv64-unknown-elf-gcc";
  return flag_if_known("isa", compiler, "-misa-spec=2.2") +
         flag_if_known("old_c_habits", compiler, "-fpermissive") +
         flag_if_known("no_traps", compiler, "-fno-unreachable-traps");
}

constexpr std::string_view chip_compiler =
    "riscv64-unknown-elf-gcc --specs=picolibc.specs -march=rv32imac -mabi=ilp32 $isa";

// The vendor's compiler is GCC 9. These keep a newer one from building on a slip that did no harm
// on the student's board, such as reading one past the end of an array.
constexpr std::string_view forgiving_flags =
    "-fno-aggressive-loop-optimizations -fno-delete-null-pointer-checks -fno-strict-aliasing "
    "-fwrapv -fno-tree-loop-distribute-patterns";

constexpr std::size_t largest_vendor_file = 4 << 20;

// Only these can change the library's code. A macro that it never mentions cannot.
Names flags_for_library(const Names& flags, const std::string& text) {
  Names kept = flags;
  std::erase_if(kept, [&](const std::string& flag) {
    if (flag.starts_with("-D") || flag.starts_with("-U")) {
      return !contains(text, flag.substr(2, flag.find_first_of("=(") - 2));
    }
    return !flag.starts_with("-O") && flag != "-fshort-enums";
  });
  return kept;
}

// The vendor leaves this header to each project, and PlatformIO's package has one that names all.
std::string header_of_all_drivers(const VendorLibrary& library) {
  std::string text = "#pragma once\n";
  for (const std::string& header : library.headers) {
    const std::string name = fs::path(header).filename();
    if (name.starts_with("gd32vf103_") ? !contains(name, "libopt") : name.ends_with("_func.h")) {
      text += fmt::format("#include <{}>\n", name);
    }
  }
  return text +
         "#if __has_include_next(<gd32vf103_libopt.h>)\n#include_next "
         "<gd32vf103_libopt.h>\n#endif\n";
}

void write_support_sources(Sources& sources, const VendorLibrary& library) {
  sources.write("newlib.c", std::string(embedded::nano_newlib));
  sources.write("last_resort.c", std::string(embedded::nano_last_resort));
  sources.write("include/stdio.h", std::string(embedded::nano_stdio_header));
  if (library.folder.empty()) return;
  sources.write("include/gd32vf103.h", std::string(embedded::nano_chip_header));
  sources.write("trial.c", "#include <gd32vf103.h>\nint main(void) { return 0; }\n");
  if (!sources.has(fs::path("vendor") / folder_of(library.chip_header) / "gd32vf103_libopt.h")) {
    sources.write("include/gd32vf103_libopt.h", header_of_all_drivers(library));
  }
}

// A file that does not compile is left out, as it may be for another compiler or board. The trial
// program shows whether what is left will do.
std::string support_script(const Sources& sources, const VendorLibrary& library,
                           const Names& flags) {
  const NanoCommands commands{".", library};
  const auto compile = [&](const std::string& file, const Names& own, const std::string& object) {
    return fmt::format("{} -w -o {} {}", commands.compile(file, sources.text(file), own, ""),
                       object, io::shell_word(file));
  };
  const Names common{"-Os", "-std=gnu11", "-fsigned-char", "-ffunction-sections",
                     "-fdata-sections"};
  std::string script = compile("newlib.c", common, "newlib.o") + " || exit\n" +
                       compile("last_resort.c", common, "last_resort.o") + " || exit\n";
  if (library.folder.empty()) return script;
  Names all(common.begin() + 1, common.end());
  all.insert(all.end(), flags.begin(), flags.end());
  script += "mkdir objects\n";
  int count = 100;
  for (const std::string& name : library.sources) {
    script += compile("vendor/" + name, all, fmt::format("objects/{}.o", ++count)) + '\n';
  }
  return script + "riscv64-unknown-elf-ar rcD vendor.a objects/*.o &&\n" +
         compile("trial.c", all, "objects/trial.o") + " &&\n" +
         commands.link("objects/trial.o", "", commands.vendor_file(library.linker_scripts.front()),
                       false) +
         " -Wl,--require-defined=_start -o objects/trial.elf &&\n"
         "rm -r objects && find . -name '*.c' -delete\n";
}

}  // namespace

std::string NanoCommands::vendor_file(const std::string& name) const {
  return support + io::shell_word("/vendor/" + name);
}

std::string NanoCommands::compile(const std::string& file, const std::string& text,
                                  const Names& flags, const std::string& includes) const {
  const bool is_cpp = is_c_source(file) && !has_extension(file, {".c"});
  std::string command = fmt::format("{} -c -pipe -fno-diagnostics-show-caret ", chip_compiler);
  if (is_assembly(file)) {
    // PlatformIO preprocesses a .s file only on Windows, and one that needs it was written there.
    const bool is_plain = (file.ends_with(".s") || has_extension(file, {".asm"})) &&
                          !contains_any(text, {"#include", "#define", "#if", "//"});
    command += is_plain ? "-x assembler" : "-x assembler-with-cpp";
  } else {
    command += forgiving_flags;
    command += is_cpp ? " -x c++ -fno-exceptions -fno-rtti -fno-threadsafe-statics" : " -x c";
    command += is_cpp ? " $no_traps" : " $old_c_habits";
  }
  for (const std::string& flag : flags) {
    if (flag.starts_with("-std=") && (contains(flag, "++") != is_cpp || is_assembly(file)))
      continue;
    command += ' ' + io::shell_word(flag);
  }
  command += fmt::format(" -I{}/include{}", support, includes);
  std::set<std::string> folders;
  for (const std::string& header : library.headers) {
    if (folders.insert(folder_of(header)).second) command += " -I" + vendor_file(folder_of(header));
  }
  return command;
}

// newlib-nano, which PlatformIO links, prints floats only on request.
std::string NanoCommands::link(const std::string& objects, const std::string& libraries,
                               const std::string& script, bool prints_floats) const {
  return fmt::format(
      "{0}{1} -nostdlib -T {2} -Wl,--wrap=main {3} {5}/newlib.o "
      "-Wl,--start-group {4} {6} -lc -lm -lgcc -Wl,--end-group {5}/last_resort.o",
      chip_compiler, prints_floats ? "" : " -Wl,--wrap=vfprintf,--wrap=vfscanf", script, objects,
      libraries, support, library.folder.empty() ? "" : support + "/vendor.a");
}

std::pair<Ending, BuildLog> run_nano_script(const std::string& script, Sources& sources,
                                            const std::string& directory,
                                            const BuildSettings& settings) {
  // In a file, as it may be longer than one argument can be.
  sources.write(".playgrade/build.sh",
                fmt::format("exec 2>&1\nexport PLAYGRADE_TOP=\"$PWD\"\ncd {} || exit\n{}{}",
                            io::shell_word("./" + directory), choose_flags(), script));
  Process process({.command = {"sh", ".playgrade/build.sh"},
                   .folder = sources.folder(),
                   .read_only = settings.read_only,
                   .environment = settings.environment,
                   .limits = settings.build_limits});
  process.close_input();
  BuildLog log = read_log(process.without_folder(process.read_to_end()), directory, sources);
  const Ending ending = process.stop();
  if (!ending.succeeded()) require_free_disk(sources);
  return {ending, std::move(log)};
}

std::string first_nano_errors(const BuildLog& log) {
  if (!log.errors.empty()) return first_errors(log);
  BuildLog linker;
  constexpr std::string_view mark = "/bin/ld:";
  for (const std::string_view line : sim::split_lines(log.text)) {
    const std::size_t at = line.find(mark);
    if (at == std::string::npos || contains(line, "warning: ")) continue;
    linker.errors.push_back({std::string(line.substr(at + mark.size()))});
  }
  return first_errors(linker.errors.empty() ? log : linker);
}

std::string vendor_text(const VendorLibrary& library) {
  std::string text;
  for (const std::string& name : library.files()) {
    text += io::file_start(fs::path(library.folder) / name, largest_vendor_file);
  }
  return text;
}

void install_support(const VendorLibrary& library, const PlatformioProject& project,
                     const Sources& sources, const BuildSettings& settings) {
  const Names flags = flags_for_library(project.flags.compile, vendor_text(library));
  sim::Hasher key;
  key.add(toolchain_stamp(), library.stamp(), nano_runtime_stamp());
  key.add_each(flags);
  const auto compile_into = [&](const std::string& folder) {
    std::vector<HandedInFile> files;
    for (const std::string& name : library.files()) {
      files.push_back({"vendor/" + name, fs::path(library.folder) / name});
    }
    Sources own(files);
    write_support_sources(own, library);
    const auto [ending, log] =
        run_nano_script(support_script(own, library, flags), own, "", settings);
    if (!ending.succeeded()) {
      throw sim::InputError(fmt::format(
          "The GD32VF103 firmware library in {} does not build with the flags {}. The build {}: {}",
          sim::printable(library.folder),
          sim::printable(sim::joined({flags.begin(), flags.end()}, " ")), ending.description,
          first_nano_errors(log)));
    }
    copy_folder(own.folder(), folder);
    return true;
  };
  const auto support = cached_folder("support-" + sim::hash_text(key.value()), compile_into);
  const fs::path place = fs::path(sources.folder()) / support_folder;
  fs::create_directories(place);
  copy_folder(support->path(), place);
}

std::string nano_runtime_stamp() {
  sim::Hasher key;
  for (const std::string_view text :
       {embedded::nano_newlib, embedded::nano_last_resort, embedded::nano_stdio_header,
        embedded::nano_chip_header, chip_compiler, forgiving_flags}) {
    key.add(std::string(text));
  }
  return sim::hash_text(key.value());
}

}  // namespace grading::builds
