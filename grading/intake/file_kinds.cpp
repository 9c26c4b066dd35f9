#include "grading/intake/file_kinds.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "grading/intake/file_names.hpp"
#include "grading/intake/intake.hpp"
#include "io/descriptor.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

bool lies_in_any(const fs::path& name, const std::vector<std::string_view>& folders) {
  const fs::path above = name.parent_path();
  return std::any_of(above.begin(), above.end(),
                     [&](const fs::path& folder) { return is_named(folder, folders); });
}

bool is_named_as_prose(const fs::path& name) {
  const std::string stem = sim::lower_case(name.stem().string());
  return std::ranges::any_of(
      std::vector{"readme", "report", "notes", "comment", "license", "writeup"},
      [&](const char* word) { return stem.find(word) != std::string::npos; });
}

}  // namespace

FileKind kind_of_file(const fs::path& name) {
  using enum FileKind;
  static const std::vector<std::pair<FileKind, std::vector<std::string_view>>> extensions{
      {source, {".asm", ".c", ".cc", ".cpp", ".cs", ".cxx", ".java", ".py", ".s"}},
      {header, {".h", ".hh", ".hpp"}},
      {build_file, {".csproj", ".pro", ".sln"}},
      {firmware, {".bin", ".elf", ".hex", ".ihex"}},
      {run, {".lurd", ".replay", ".script", ".sok", ".sol", ".txt"}},
      {document, {".doc", ".docx", ".md", ".odt", ".pdf", ".ppt", ".pptx", ".rtf"}},
      {picture, {".bmp", ".gif", ".jpeg", ".jpg", ".png"}},
      {video, {".avi", ".flv", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".webm", ".wmv"}},
      {by_product,
       {".bak", ".d", ".exe", ".gch", ".log", ".map", ".o", ".out", ".pdb", ".pyc", ".swp",
        ".user"}}};
  if (is_archive(name.string())) return archive;
  if (is_named(name, {"CMakeLists.txt", "Makefile", "platformio.ini", mark_of_unity_project})) {
    return build_file;
  }
  if (is_named(name, {"compile_commands.json"}) || name.native().ends_with('~')) return by_product;
  if ((!name.has_extension() || has_extension(name, {".txt"})) && is_named_as_prose(name)) {
    return document;
  }
  const std::string extension = sim::lower_case(name.extension().string());
  for (const auto& [kind, known] : extensions) {
    if (std::ranges::find(known, extension) != known.end()) return kind;
  }
  return unknown;
}

std::string role_of_file(const fs::path& name) {
  const FileKind kind = kind_of_file(name);
  return kind == FileKind::unknown ? sim::lower_case(name.extension().string())
                                   : std::to_string(static_cast<int>(kind));
}

bool is_packed_file(const fs::path& path, const fs::path& name) {
  if (name.has_extension() && !is_archive(name.string())) return false;
  if (std::error_code unreadable; !fs::is_regular_file(path, unreadable)) return false;
  if (name.has_extension()) return true;
  const std::string start = io::file_start(path, 6);
  return std::ranges::any_of(
      std::vector{"PK\3\4", "7z\xBC\xAF\x27\x1C", "Rar!\x1A\7", "\x1F\x8B\x08"},
      [&](const char* mark) { return start.starts_with(mark); });
}

bool is_clutter(std::string_view parent, std::string_view name, bool is_in_unity_project) {
  static const std::vector<std::string_view> anywhere{".DS_Store",   ".git",        ".hg",
                                                      ".svn",        ".vs",         "__MACOSX",
                                                      "__pycache__", "desktop.ini", "Thumbs.db"};
  // Unity keeps its caches, which are tens of thousands of files, in these.
  static const std::vector<std::string_view> in_unity_project{"Library", "Temp"};
  static const std::vector<std::string_view> in_any_library{"Artifacts", "Bee", "PackageCache",
                                                            "ShaderCache"};
  return name.starts_with("._") || sim::index_of(anywhere, name) ||
         (is_in_unity_project && sim::index_of(in_unity_project, name)) ||
         (sim::lower_case(parent) == "library" && sim::index_of(in_any_library, name));
}

bool is_clutter_on_disk(const fs::path& path) {
  const fs::path folder = path.parent_path();
  const auto is_so = [&](bool is_in_unity_project) {
    return is_clutter(folder.filename().native(), path.filename().native(), is_in_unity_project);
  };
  std::error_code unreadable;
  return is_so(true) && (is_so(false) || fs::exists(folder / mark_of_unity_project, unreadable));
}

bool is_in_tools_folder(const fs::path& name) {
  return lies_in_any(name, {"bin", "build", "CMakeFiles", "debug", "node_modules", "obj", "release",
                            "venv"}) ||
         std::any_of(name.begin(), name.end(),
                     [](const fs::path& part) { return part.native().starts_with('.'); });
}

bool could_be_missed(const fs::path& name) {
  static const std::vector<std::string_view> of_resources{"assets", "data", "images",   "img",
                                                          "levels", "res",  "resources"};
  if (is_in_tools_folder(name)) return false;
  const FileKind kind = kind_of_file(name);
  if (kind == FileKind::video) return lies_in_any(name, of_resources);
  if (kind == FileKind::unknown && !name.has_extension()) {
    return is_named(name, of_resources) ||
           is_named(name, {"code", "common", "inc", "include", "lib", "libs", "source", "src"});
  }
  return kind != FileKind::document && kind != FileKind::by_product;
}

}  // namespace grading
