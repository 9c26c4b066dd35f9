// The rescues that need no build to show them.

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <filesystem>

#include "grading/builds/qt.hpp"
#include "grading/builds/rescues.hpp"
#include "grading/source/includes.hpp"
#include "io/charset.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"

namespace grading::builds {
namespace {

namespace fs = std::filesystem;

// A path as Windows would take it, spelt as the files are; unchanged if no file is meant.
std::string respelt(const std::string& written, const Sources& sources) {
  std::string path = written;
  std::ranges::replace(path, '\\', '/');
  std::size_t start = 0;
  while (path.compare(start, 3, "../") == 0 || path.compare(start, 2, "./") == 0) {
    start = path.find('/', start) + 1;
  }
  const std::string ending = path.substr(start);
  std::string found;
  for (const std::string& name : sources.names()) {
    if (name.size() < ending.size()) continue;
    const char* tail = &name[name.size() - ending.size()];
    if ((tail != name.data() && tail[-1] != '/') || strcasecmp(tail, ending.c_str()) != 0) continue;
    if (tail == ending) return path;
    if (found.empty()) found = tail;
  }
  return found.empty() ? written : path.substr(0, start) + found;
}

// The new spelling is as long as the old, so places in the text stay as they are.
void respell(std::string& text, std::size_t start, std::size_t end, const std::string& name,
             Sources& sources) {
  const std::string written = text.substr(start, end - start);
  const std::string right = respelt(written, sources);
  if (right == written) return;
  text.replace(start, end - start, right);
  sources.log_rescue(fmt::format("{}: {} was respelt {}.", name, written, right));
}

void respell_includes(std::string& text, const std::string& name, Sources& sources) {
  const std::string written = text;
  for (const std::string_view header : source::includes_in(written)) {
    const std::size_t start = header.data() - written.data();
    if (written[start - 1] == '"') respell(text, start, start + header.size(), name, sources);
  }
}

void respell_file_lists(std::string& text, const std::string& name, Sources& sources) {
  constexpr const char* breaks = " \t\r\n\"'()=:;";
  for (std::size_t at = 0; (at = text.find_first_not_of(breaks, at)) != std::string::npos;) {
    const std::size_t end = std::min(text.find_first_of(breaks, at), text.size());
    const std::string word = text.substr(at, end - at);
    if (is_c_source(word) || is_c_header(word) || has_extension(word, {".qrc", ".ui"})) {
      respell(text, at, end, name, sources);
    }
    at = end;
  }
}

// The program still asks for a resource by its old spelling, so that stays as its alias.
void mend_resources(std::string& text, const std::string& name, Sources& sources) {
  const std::string before = text;
  for (const auto& [start, end, written] : resources_in(before)) {
    if (before.compare(start, 6, "<file>") != 0) continue;
    const std::size_t at = start + text.size() - before.size();
    const std::string right = respelt(written, sources);
    if (right != written) {
      text.replace(at, end - start, fmt::format("<file alias=\"{}\">{}</file>", written, right));
      sources.log_rescue(fmt::format("{}: {} was respelt {}.", name, written, right));
    } else if (written.ends_with(".qm") &&
               !sources.has((fs::path(folder_of(name)) / written).lexically_normal())) {
      text.replace(at, end - start, " ");
      sources.log_rescue(
          fmt::format("{}: the unbuilt translation {} was left out.", name, written));
    }
  }
}

void mend_encoding(std::string& text, const std::string& name, Sources& sources) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    try {
      text = io::decode_text(text, name);
      sources.log_rescue(name + " was converted from UTF-16.");
    } catch (const sim::InputError&) {  // The compiler will say what is wrong with it.
    }
  }
  // Visual Studio reads such a file in the code page of the student's Windows.
  if (has_extension(name, {".cs", ".xaml", ".csproj", ".sln", ".slnx", ".resx"}) &&
      !io::converted(text, "UTF-8")) {
    text = io::decoded(text, io::charset_of(text, "WINDOWS-1252"));
    sources.log_rescue("Sources that are not UTF-8 were converted.");
  }
  const bool is_for_unix = is_makefile(name) || has_extension(name, {".mk", ".sh"});
  if ((is_for_unix || has_extension(name, {".pri", ".pro"})) &&
      text.starts_with(sim::byte_order_mark)) {
    text.erase(0, sim::byte_order_mark.size());
    sources.log_rescue(name + ": its byte order mark was removed.");
  }
  if (is_for_unix && std::erase(text, '\r') > 0) {
    sources.log_rescue(name + ": its Windows line ends were converted.");
  }
}

}  // namespace

void rescue_before_building(Sources& sources) {
  for (const std::string& name : Names(sources.names())) {
    std::string text = sources.text(name);
    mend_encoding(text, name, sources);
    if (is_c_source(name) || is_c_header(name)) {
      respell_includes(text, name, sources);
    } else if (is_makefile(name) || has_extension(name, {".txt", ".pri", ".pro"})) {
      respell_file_lists(text, name, sources);
    } else if (has_extension(name, {".qrc"})) {
      mend_resources(text, name, sources);
    }
    if (text != sources.text(name)) sources.write(name, std::move(text));
  }
}

}  // namespace grading::builds
