#include "grading/builds/rescues.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "embedded/conio_stand_in.hpp"
#include "embedded/windows_stand_in.hpp"
#include "grading/builds/blame.hpp"
#include "grading/builds/kept_objects.hpp"
#include "grading/builds/other_platforms.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/sandbox/box.hpp"
#include "grading/source/includes.hpp"
#include "grading/source/uses.hpp"
#include "io/shell.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

struct StandardHeader {
  std::string_view name;
  std::string_view declares;  // With a space on each side of each name.
};

// Other compilers' headers include these on their own account, so students never miss them.
constexpr StandardHeader standard_headers[] = {
    {"algorithm",
     " all_of any_of clamp copy count count_if fill find find_if for_each max max_element min"
     " min_element none_of random_shuffle remove remove_if replace reverse shuffle sort"
     " stable_sort transform unique "},
    {"array", " array "},
    {"cassert", " assert "},
    {"cctype", " isalnum isalpha isdigit isspace tolower toupper "},
    {"cfloat", " DBL_MAX FLT_MAX "},
    {"chrono", " chrono "},
    {"climits", " INT_MAX INT_MIN LONG_MAX UINT_MAX "},
    {"cmath", " M_PI atan2 ceil cos exp fabs floor fmod hypot log pow round sin sqrt tan "},
    {"cstdint", " int16_t int32_t int64_t int8_t uint16_t uint32_t uint64_t uint8_t "},
    {"cstdio", " getchar printf scanf snprintf sprintf "},
    {"cstdlib", " RAND_MAX abs atoi exit free malloc rand srand system "},
    {"cstring", " memcpy memset strcat strcmp strcpy strlen strncmp strncpy strtok "},
    {"ctime", " clock clock_t difftime localtime strftime time time_t "},
    {"functional", " function "},
    {"iomanip", " setfill setprecision setw "},
    {"limits", " numeric_limits "},
    {"memory", " make_shared make_unique shared_ptr unique_ptr weak_ptr "},
    {"numeric", " accumulate iota "},
    {"optional", " nullopt optional "},
    {"sstream", " istringstream ostringstream stringstream "},
    {"stdexcept", " invalid_argument logic_error out_of_range runtime_error "},
    {"string", " getline stoi string to_string "},
    {"thread", " this_thread thread "},
    {"unistd.h", " STDIN_FILENO STDOUT_FILENO getpid isatty sleep usleep "},
    {"unordered_map", " unordered_map "},
    {"vector", " vector "},
};

// The standard header, or the Qt class, whose absence the error shows; empty if none.
std::string header_behind(const Diagnostic& error) {
  const std::string& message = error.message;
  if (error.file.empty() || error.file.ends_with(".c") || error.file.ends_with(".cs")) return {};
  if (!error.suggested_header.empty()) return error.suggested_header;
  std::string name = quoted_name(message);
  const bool is_incomplete = contains(message, "incomplete type");
  if (!is_incomplete &&
      !contains_any(message, {"not declared", "not been declared", "not a member of 'std",
                              "does not name a", "no matching function for call to 'remove(",
                              "no matching function for call to 'find("})) {
    return {};
  }
  for (const std::string_view prefix : {"const ", "class ", "std::"}) {
    if (name.starts_with(prefix)) name.erase(0, prefix.size());
  }
  name = name.substr(0, name.find_first_of(" <(:"));
  if (is_incomplete && name.starts_with('Q')) return name;
  for (const StandardHeader& header : standard_headers) {
    if (contains(header.declares, ' ' + name + ' ')) return std::string(header.name);
  }
  return {};
}

class Rescuer {
 public:
  Rescuer(const BuildLog& log, Sources& sources, CompilerFlags& flags)
      : log_(log), sources_(sources), flags_(flags) {}

  bool rescue() && {
    lower_cmake_minimum();
    for (const Diagnostic& error : log_.errors) {
      if (const auto header = missing_header(error)) supply(*header, error.file);
      add_include(error);
      stand_in_for(unknown_name_in(error));
      link_mathematics(error);
      link_curses(error);
      drop_using(error);
      if (contains(error.message, "'::main' must return 'int'")) mend_main(error.file);
      relax_compiler(error.message);
    }
    if (!changed_) change_standard();
    return changed_;
  }

 private:
  void edit(const std::string& name, std::string text, const std::string& sentence) {
    sources_.write(name, std::move(text));
    sources_.log_rescue(sentence);
    changed_ = true;
  }

  void add_flag(std::string& flags, const std::string& flag, const std::string& sentence) {
    if (contains(flags + ' ', ' ' + flag + ' ')) return;
    flags += ' ' + flag;
    sources_.log_rescue(sentence);
    changed_ = true;
  }

  // IDEs write their own version there, whatever the project uses.
  void lower_cmake_minimum() {
    if (!contains(log_.text, "or higher is required.  You are running version")) return;
    const std::string lowered = "cmake_minimum_required(VERSION ${CMAKE_VERSION}";
    for (const std::string& name :
         sources_.where([](const auto& file) { return is_named(file, {"CMakeLists.txt"}); })) {
      std::string text = sources_.text(name);
      const std::size_t start = sim::lower_case(text).find("cmake_minimum_required");
      const std::size_t end = text.find(')', start);
      if (end == std::string::npos || contains(text, lowered)) continue;
      edit(name, text.replace(start, end - start, lowered),
           name + ": its minimum version of CMake was lowered to the installed one.");
    }
  }

  void supply(const std::string& header, const std::string& includer) {
    const Names found =
        sources_.where([&](const std::string& name) { return ends_in(name, header); });
    if (found.size() == 1) {
      const std::string folder = found[0].substr(0, found[0].size() - header.size());
      add_flag(flags_.common, "-idirafter \"$PLAYGRADE_TOP\"/" + io::shell_word(folder),
               fmt::format("The folder ./{} was added to the include path.", folder));
    } else if (found.empty() && contains(header, "/") && !contains(header, "..") &&
               !header.starts_with('/') && contains(sources_.text(includer), '"' + header + '"')) {
      forward_to_a_namesake(header);
    } else if (is_named(header, {"windows.h", "conio.h", "direct.h", "io.h", "mmsystem.h"}) &&
               !contains(header, "/")) {
      const std::string name = ".playgrade/include/" + header;
      if (!sources_.text(name).empty()) return;
      // What the others declare is in those two, or is supplied name by name as a build asks.
      const std::string_view text = is_named(header, {"windows.h"}) ? embedded::windows_stand_in
                                    : is_named(header, {"conio.h"}) ? embedded::conio_stand_in
                                                                    : "#pragma once\n";
      edit(name, std::string(text), fmt::format("A small stand-in took the place of {}.", header));
      flags_.goes_without = "Win32";
    }
  }

  // An upload of loose files loses their folders.
  void forward_to_a_namesake(const std::string& header) {
    const std::string file = header.substr(header.rfind('/') + 1);
    const Names namesakes =
        sources_.where([&](const std::string& name) { return ends_in(name, file); });
    const std::string name = ".playgrade/include/" + header;
    if (namesakes.size() != 1 || contains(namesakes[0], "\"") || !sources_.text(name).empty())
      return;
    std::string way_up;
    for (auto folders = std::ranges::count(name, '/'); folders > 0; --folders) way_up += "../";
    edit(name, fmt::format("#include \"{}{}\"\n", way_up, namesakes[0]),
         fmt::format("{} took the place of {}, whose folder was not handed in.", namesakes[0],
                     header));
  }

  void stand_in_for(const std::string& name) {
    const std::string macro = stand_in_switch(name);
    if (macro.empty() || is_declared(name, sources_)) return;
    const std::string sentence =
        fmt::format("A stand-in took the place of {}, which Linux does not have.", name);
    sources_.write(".playgrade/include/other_libc.h", std::string(stand_ins()));
    add_flag(flags_.common, "-include \"$PLAYGRADE_TOP/.playgrade/include/other_libc.h\"",
             sentence);
    add_flag(flags_.common, "-D" + macro, sentence);
  }

  // Only Linux keeps these functions in a library of their own.
  void link_mathematics(const Diagnostic& error) {
    const auto* cmath = std::ranges::find(standard_headers, "cmath", &StandardHeader::name);
    if (error.line == 0 && contains(cmath->declares, ' ' + unknown_name_in(error) + ' ')) {
      add_flag(flags_.common, "-lm", "It was linked with the mathematics library.");
    }
  }

  void link_curses(const Diagnostic& error) {
    if (error.line == 0 && unknown_name_in(error) == "initscr") {
      add_flag(flags_.common, "-lncursesw", "It was linked with ncurses.");
    }
  }

  void add_include(const Diagnostic& error) {
    const std::string header = header_behind(error);
    std::string text = sources_.text(error.file);
    if (header.empty() || text.empty()) return;
    // An #if may leave out the student's own #include, so then only those of earlier rescues count.
    const std::size_t added =
        contains(text, end_of_added_lines) ? text.find(end_of_added_lines) : 0;
    const std::string counted =
        source::uses_in(text, {"#if", "#ifdef", "#ifndef"}).empty() ? text : text.substr(0, added);
    if (std::ranges::count(source::includes_in(counted), header) > 0) return;
    add_at_the_top(text, fmt::format("#include <{}>\n", header));
    edit(error.file, text,
         fmt::format("{}: the missing #include <{}> was added.", error.file, header));
  }

  // Visual Studio writes many that are never used, for libraries that only Windows has.
  void drop_using(const Diagnostic& error) {
    const std::string absent = missing_csharp_name(error);
    if (!error.file.ends_with(".cs") || absent.empty()) return;
    std::string text = sources_.text(error.file);
    for (const auto& [name, start, semicolon] : source::name_statements_in(text, "using")) {
      if (!name.starts_with("System.") || !(name + '.').starts_with(absent + '.')) continue;
      flags_.goes_without = "the library " + sim::printable(name);
      std::replace_if(
          &text[start], &text[semicolon + 1], [](char byte) { return byte != '\n'; }, ' ');
      edit(error.file, text,
           fmt::format("{}: `using {}` was left out, as there is no such library here.", error.file,
                       name));
    }
  }

  void mend_main(const std::string& name) {
    std::string text = sources_.text(name);
    const std::vector<source::Use> mains = source::uses_in(text, {"void main"});
    if (mains.empty()) return;
    edit(name, text.replace(mains[0].start, 4, "int "),
         name + ": void main() was changed to int main().");
    add_flag(flags_.cpp, "-fpermissive", permissive_);
  }

  // Only for what Visual C++ or Clang accepts as it stands.
  void relax_compiler(const std::string& message) {
    if (contains(message, "[-Werror")) {
      add_flag(flags_.common, "-w", "Warnings were not treated as errors.");
    } else if (contains(message, "[-fpermissive]") &&
               contains_any(message, {"extra qualification", "taking address of", "loses precision",
                                      "changes meaning", "depend on a template parameter"})) {
      add_flag(flags_.cpp, "-fpermissive", permissive_);
    }
  }

  void change_standard() {
    if (contains(flags_.cpp, "-std=")) return;
    if (contains_any(log_.text,
                     {"only available from C++", "only available with '-std=",
                      "has no member named 'contains'", "has no member named 'starts_with'",
                      "has no member named 'ends_with'", "'std::ranges' has not",
                      "'erase_if' is not a member", "expected primary-expression before '>' token",
                      "'std::filesystem' has not"})) {
      add_flag(flags_.cpp, "-std=gnu++2b", "It was compiled as the newest C++ that GCC has.");
    } else if (contains_any(log_.text,
                            {"reference to 'byte' is ambiguous", "reference to 'size' is ambiguous",
                             "reference to 'data' is ambiguous", "ISO C++17 does not allow"})) {
      add_flag(flags_.cpp, "-std=gnu++14", "It was compiled as C++14.");
    }
  }

  const std::string permissive_ =
      "It was compiled with -fpermissive, for what other compilers accept.";
  const BuildLog& log_;
  Sources& sources_;
  CompilerFlags& flags_;
  bool changed_ = false;
};

}  // namespace

bool rescue_after_failure(const BuildLog& log, Sources& sources, CompilerFlags& flags) {
  return Rescuer(log, sources, flags).rescue();
}

std::string flag_if_known(std::string_view variable, std::string_view compiler,
                          std::string_view flag) {
  return fmt::format("export {0}={2}; {1} -Werror {2} -E - </dev/null >/dev/null 2>&1 || {0}=\n",
                     variable, compiler, flag);
}

// Sanitizers cannot start under a limit on memory, and -fcommon is what older compilers assume.
// Clang is answered by GCC, whose messages are the ones that the rescues know.
std::string install_compilers(Sources& sources, const CompilerFlags& flags) {
  for (const std::string name : {"cc", "gcc", "clang", "c++", "g++", "clang++"}) {
    const bool is_cpp = name.ends_with("++");
    const std::string real = find_program(is_cpp ? "g++" : "gcc");
    if (real.empty()) continue;
    const std::string command = fmt::format(
        "{}{} \"$@\" -fdiagnostics-color=never -fno-sanitize=all $PLAYGRADE_NO_TRAPS "
        "-idirafter \"$PLAYGRADE_TOP/.playgrade/include\"{}{}",
        compiler_launcher(sources), real, flags.common,
        is_cpp ? flags.cpp : " $PLAYGRADE_OLD_C -fcommon");
    const std::string quick = fmt::format(
        "case \" $* {} \" in\n*' -w '*) ;;\n*' -DQT_WIDGETS_LIB '*) {} {} 2>/dev/null && exit "
        ";;\nesac\n",
        flags.common.find(" -w") == std::string::npos ? "" : "-w", command,
        fmt::format("{} {}", forgiving_optimisation, flags.qt_header));
    sources.write(".playgrade/bin/" + name,
                  fmt::format("#!/bin/sh\n{}exec {}\n", is_cpp ? quick : "", command));
  }
  // GCC 13 makes a missing `return` a crash, and 14 makes errors of what C's compilers only warned
  // of.
  return flag_if_known("PLAYGRADE_NO_TRAPS", "gcc", "-fno-unreachable-traps") +
         flag_if_known("PLAYGRADE_OLD_C", "gcc", "-fpermissive") +
         "export PLAYGRADE_TOP=\"$PWD\" PATH=\"$PWD/.playgrade/bin:$PATH\"\n";
}

}  // namespace grading::builds
