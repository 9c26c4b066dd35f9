#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "grading/builds/blame.hpp"
#include "grading/builds/platformio/slips.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

// No other compiler or C library would save this much of the 128 KiB of flash or the 32 KiB of RAM.
constexpr std::int64_t hopeless_flash_bytes = 32 << 10;
constexpr std::int64_t hopeless_ram_bytes = 4 << 10;

// "region `flash' overflowed by 1024 bytes"
std::optional<Build> too_large(const BuildLog& log) {
  constexpr std::string_view lead = "' overflowed by ";
  std::optional<Build> outcome;
  for (const std::string_view line : sim::split_lines(log.text)) {
    const std::size_t at = line.find(lead);
    if (at == std::string::npos || !contains(line, "region `")) continue;
    const std::string_view rest = line.substr(at + lead.size());
    const std::int64_t bytes = sim::parse_integer(rest.substr(0, rest.find(' '))).value_or(0);
    const bool is_ram = sim::lower_case(line.substr(0, at)).ends_with("ram");
    const std::string fact =
        fmt::format("It is {} bytes too large for the chip's {}", bytes, is_ram ? "RAM" : "flash");
    if (bytes > (is_ram ? hopeless_ram_bytes : hopeless_flash_bytes)) {
      return Build{Build::Result::failed, fact + '.'};
    }
    outcome = {Build::Result::undecided,
               fact + ". It may fit with the vendor's compiler, so a person must try it."};
  }
  return outcome;
}

// Such as "gpio_" for gd32vf103_gpio.h. Versions of the library differ in the names that follow.
bool has_vendor_prefix(const std::string& name, const VendorLibrary& library) {
  const std::string lower = sim::lower_case(name);
  return std::ranges::any_of(library.headers, [&](const std::string& header) {
    const std::string stem = std::filesystem::path(header).stem();
    return stem.starts_with("gd32vf103_") && lower.starts_with(stem.substr(10) + '_');
  });
}

// Whether the note that follows the error points into a header that was not handed in.
bool is_at_odds_with_a_header(const Diagnostic& error, const BuildLog& log) {
  const std::size_t at = log.text.find(error.message);
  if (at == std::string::npos) return false;
  for (const std::string_view line : sim::split_lines(log.text.substr(at, 2000))) {
    if (contains(line, error.message)) continue;
    if (contains_any(line, {": error: ", ": warning: "})) break;
    if (contains_any(line, {"note: previous", "note: declared here", "note: originally"})) {
      return line.starts_with("/usr/") || contains(line, support_folder);
    }
  }
  return false;
}

// What the student's own machine had, if the error may come of its absence here.
std::string tool_behind(const Diagnostic& error, const BuildLog& log, const VendorLibrary& library,
                        const Sources& sources) {
  if (const auto header = missing_header(error)) {
    // A course gives out a starter, whose files a student need not hand back.
    return sim::printable(*header) + ", which may be in the course's starter or another library";
  }
  if (contains_any(error.message,
                   {"unknown CSR", "' required", "changed section", "-fexceptions", "-fno-rtti",
                    "<typeinfo>", "initializer_list", "operator new"})) {
    return "the vendor's compiler";
  }
  const std::string unknown = unknown_name_in(error);
  const bool is_mangled = error.line == 0 && contains_any(error.message, {"std::", "__cxxabi"});
  if (unknown.starts_with('_') || (unknown.ends_with("_r") && !is_declared(unknown, sources)) ||
      is_mangled ||
      contains_any(error.message, {"struct __file", "'FILE' has no", "struct _reent", "'stdout'",
                                   "'stdin'", "'stderr'", "of 'std'"})) {
    return "the vendor's C library, newlib";
  }
  const std::string name = unknown.empty() ? quoted_name(error.message) : unknown;
  const bool is_vendors =
      !error.message.starts_with("expected") && !error.message.starts_with("multiple") &&
      (has_vendor_prefix(name, library) ||
       (error.line == 0 && name != "main" && contains(vendor_text(library), ' ' + name + '(')));
  const bool is_elsewhere = error.line > 0 && !sources.was_handed_in(error.file);
  return is_vendors || is_elsewhere || is_at_odds_with_a_header(error, log)
             ? "another version of the vendor's library or of the C library"
             : "";
}

}  // namespace

Build diagnose_nano_build(const BuildLog& log, const Ending& ending, const VendorLibrary& library,
                          const PlatformioProject& project, const Sources& sources) {
  const std::string errors = "The first errors: " + first_nano_errors(log);
  if (!project.goes_without.empty()) return needing(project.goes_without, errors);
  if (std::optional<Build> outcome = too_large(log)) return *outcome;
  if (log.errors.empty()) {
    return {Build::Result::undecided,
            fmt::format("The build {} with no error in its sources, so a person must try it. {}",
                        ending.description, errors)};
  }
  // A compiler's later errors may only follow from its first. A linker's are each their own.
  for (const Diagnostic& error : log.errors) {
    const std::string needs = tool_behind(error, log, library, sources);
    if (!needs.empty()) return needing(needs, errors);
    if (error.line > 0) break;
  }
  BuildLog first = log;
  if (log.errors.front().line > 0) first.errors.resize(1);
  Build outcome = diagnose(first, ending, {}, sources);
  if (outcome.result == Build::Result::failed) outcome.message = "It does not compile. " + errors;
  return outcome;
}

}  // namespace grading::builds
