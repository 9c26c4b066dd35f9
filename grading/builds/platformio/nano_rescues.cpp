#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "grading/builds/blame.hpp"
#include "grading/builds/platformio/project_files.hpp"
#include "grading/builds/platformio/slips.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/source/uses.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

namespace fs = std::filesystem;

// The vendor's assembler knows the core's own registers by name.
constexpr std::string_view core_registers =
    "mtvt=0x307 mnxti=0x345 mintstatus=0x346 mscratchcsw=0x348 mscratchcswl=0x349 mnvec=0x7C3 "
    "msubm=0x7C4 mmisc_ctl=0x7D0 msavestatus=0x7D6 msaveepc1=0x7D7 msavecause1=0x7D8 "
    "msaveepc2=0x7D9 msavecause2=0x7DA pushmsubm=0x7EB mtvt2=0x7EC jalmnxti=0x7ED "
    "pushmcause=0x7EE pushmepc=0x7EF sleepvalue=0x811 txevt=0x812 wfe=0x810 mbadaddr=0x343";

// There is no C++ library for the chip, but these of its headers only wrap C's.
constexpr std::pair<std::string_view, std::string_view> cpp_wrappers[] = {
    {"cassert", ""},
    {"cctype", "isalnum isalpha isdigit isspace tolower toupper"},
    {"cfloat", ""},
    {"cinttypes", ""},
    {"climits", ""},
    {"cmath", "atan atan2 ceil cos exp fabs floor fmod log pow round sin sqrt tan"},
    {"cstdarg", "va_list"},
    {"cstddef", "size_t ptrdiff_t"},
    {"cstdint", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t uintptr_t"},
    {"cstdio", "size_t printf puts snprintf sprintf sscanf vsnprintf"},
    {"cstdlib", "size_t abs atoi calloc free malloc qsort rand realloc srand"},
    {"cstring", "size_t memcmp memcpy memmove memset strcat strcmp strcpy strlen strncmp strncpy"},
    {"ctime", "time_t time"},
};

class NanoRescuer {
 public:
  NanoRescuer(const BuildLog& log, const VendorLibrary& library, PlatformioProject& project,
              Sources& sources)
      : log_(log), library_(library), project_(project), sources_(sources) {}

  bool rescue() && {
    for (const Diagnostic& error : log_.errors) {
      if (const auto header = missing_header(error)) supply(*header, error.file);
      settle_booleans(error);
      link_as_older_compilers_do(error);
      name_core_register(error);
      const std::string name = unknown_name_in(error);
      if (error.line > 0 && name.ends_with("_t") && contains(name, "int") &&
          !is_declared(name, sources_)) {
        add_flag("-includeplaygrade_integers.h",
                 "<stdint.h> was included, as newlib's other headers include it.");
        write_header("playgrade_integers.h",
                     "#ifndef __ASSEMBLER__\n#include <stdint.h>\n#endif\n");
      }
    }
    return changed_;
  }

 private:
  void add_to(Names& flags, const std::string& flag, const std::string& sentence) {
    if (std::ranges::count(flags, flag) > 0) return;
    flags.push_back(flag);
    if (!sentence.empty()) sources_.log_rescue(sentence);
    changed_ = true;
  }

  void add_flag(const std::string& flag, const std::string& sentence) {
    add_to(project_.flags.compile, flag, sentence);
  }

  void write_header(const std::string& name, const std::string& text,
                    const std::string& sentence = {}) {
    const std::string path = stand_in_folder + '/' + name;
    if (contains(name, "..") || name.starts_with('/') || !sources_.text(path).empty()) return;
    sources_.write(path, text);
    if (!sentence.empty()) sources_.log_rescue(sentence);
    changed_ = true;
  }

  void supply(const std::string& header, const std::string& user) {
    std::string path = header;
    std::ranges::replace(path, '\\', '/');
    const std::string lower = sim::lower_case(path);
    const auto is_meant = [&](const std::string& name) {
      return ends_in(sim::lower_case(name), lower);
    };
    const auto respell = [&](const std::string& right) {
      write_header(header, fmt::format("#include <{}>\n", right),
                   fmt::format("{}: {} was respelt {}.", user, header, right));
    };
    Names own = files_under(sources_, project_.folder);
    std::erase_if(own, [&](const std::string& name) { return !is_meant(name); });
    const auto vendors = std::ranges::find_if(library_.headers, is_meant);
    const auto* wrapper =
        std::ranges::find(cpp_wrappers, header, [](auto& row) { return row.first; });
    if (own.size() == 1) {
      const std::size_t start = own[0].size() - path.size();
      const std::string folder = folder_of(own[0].substr(0, start) + "file");
      add_to(project_.flags.include_folders, folder,
             fmt::format("The folder ./{} was added to the include path.", folder));
      if (own[0].substr(start) != header) respell(own[0].substr(start));
    } else if (vendors != library_.headers.end()) {
      if (const std::string name = fs::path(*vendors).filename(); name != header) respell(name);
    } else if (wrapper != std::end(cpp_wrappers)) {
      std::string text = fmt::format("#include <{}.h>\n", header.substr(1));
      for (const std::string& name : split_flags(wrapper->second)) {
        text += fmt::format("namespace std {{ using ::{}; }}\n", name);
      }
      write_header(header, text);
    } else if (sim::index_of({"reent.h", "sys/reent.h", "_ansi.h"}, header)) {
      write_header(header, "#include <stdio.h>\n");
    } else if (std::error_code error;
               lower != header &&
               fs::exists(fs::path(picolibc_folder) / "include" / lower, error)) {
      respell(lower);
    }
  }

  // The flags are those that our own gd32vf103.h reads.
  void settle_booleans(const Diagnostic& error) {
    if (library_.folder.empty() || error.line == 0) return;
    const std::string sentence =
        "It was written for a copy of the vendor's library that differs on `bool`, TRUE and FALSE.";
    const std::string unknown = unknown_name_in(error);
    const std::string name = quoted_name(error.message);
    const bool is_in_chip_header = contains(error.text, "/gd32vf103.h:");
    const std::string line = source_line(error, sources_);
    if (unknown == "bool" || unknown == "true" || unknown == "false") {
      add_flag("-DPLAYGRADE_LACKS_BOOL", sentence);
    } else if (unknown == "TRUE" || unknown == "FALSE") {
      add_flag("-DPLAYGRADE_LACKS_TRUE", sentence);
    } else if (name == "TRUE" || name == "FALSE") {
      add_flag("-DPLAYGRADE_OWN_TRUE", sentence);
    } else if (name == "bool" || (contains_any(line, {"typedef", "enum", "} bool", "}bool"}) &&
                                  contains_any(line, {"bool", "false"}))) {
      add_flag("-DPLAYGRADE_OWN_BOOL", sentence);
    } else if (is_in_chip_header) {
      // A header beside the vendor's has included it without passing through ours.
      write_header("playgrade_chip.h", "#ifndef __ASSEMBLER__\n#include <gd32vf103.h>\n#endif\n");
      add_flag("-includeplaygrade_chip.h", sentence);
    }
  }

  // Whether `inline` stands shortly before the name, anywhere in the student's code.
  bool is_inline(const std::string& name) const {
    return std::ranges::any_of(sources_.names(), [&](const std::string& file) {
      for (const source::Use& use :
           source::uses_in(sources_.text(file), {"inline", "__inline", "__inline__"})) {
        const std::string_view head = use.rest.substr(0, 200);
        if (sim::trimmed(head.substr(0, head.find('('))).ends_with(name)) return true;
      }
      return false;
    });
  }

  void link_as_older_compilers_do(const Diagnostic& error) {
    const std::string first_wins = "-Wl,--allow-multiple-definition";
    if (error.message.starts_with("multiple definition")) {
      if (clashes_with_a_library()) {
        add_to(project_.flags.link, first_wins,
               "Where it defines a name that a library has too, its own definition is used.");
      } else if (std::erase(project_.flags.compile, "-fno-common") > 0 ||
                 std::ranges::count(project_.flags.compile, "-fcommon") == 0) {
        add_flag("-fcommon", "It was compiled with -fcommon, as older compilers do by default.");
        changed_ = true;
      }
    } else if (const std::string name = unknown_name_in(error);
               error.line == 0 && !name.empty() && is_inline(name)) {
      add_flag("-fgnu89-inline", "Its `inline` functions were also compiled as ordinary ones.");
      add_to(project_.flags.link, first_wins, "");
    }
  }

  bool clashes_with_a_library() const {
    return std::ranges::any_of(sim::split_lines(log_.text), [](std::string_view line) {
      return contains(line, "multiple definition") &&
             contains_any(line, {support_folder, "picolibc"});
    });
  }

  void name_core_register(const Diagnostic& error) {
    if (!contains(error.message, "unknown CSR")) return;
    for (const std::string& definition : split_flags(core_registers)) {
      if (contains(error.message, '`' + definition.substr(0, definition.find('=')) + '\'')) {
        add_flag("-Wa,--defsym," + definition, "");
      }
    }
  }

  const BuildLog& log_;
  const VendorLibrary& library_;
  PlatformioProject& project_;
  Sources& sources_;
  bool changed_ = false;
};

}  // namespace

bool rescue_nano_build(const BuildLog& log, const VendorLibrary& library,
                       PlatformioProject& project, Sources& sources) {
  return NanoRescuer(log, library, project, sources).rescue();
}

}  // namespace grading::builds
