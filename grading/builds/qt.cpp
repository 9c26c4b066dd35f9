#include "grading/builds/qt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "grading/builds/cache.hpp"
#include "grading/builds/rescues.hpp"
#include "grading/sandbox/process.hpp"
#include "io/descriptor.hpp"
#include "io/shell.hpp"
#include "sim/core/counted.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

// For fewer, compiling the header would cost more than it saves.
constexpr std::size_t fewest_qt_units = 4;

// The header is emptied afterwards. A compiler that cannot use the compiled copy, because of a
// project's own flags, then reads nothing more than the student wrote. The sum saves ccache from
// reading all of the copy for each file.
constexpr const char* header_script = R"(set -e
for name in QApplication QDebug QGraphicsPixmapItem QGraphicsScene QGraphicsView QKeyEvent QLabel \
    QMainWindow QMessageBox QPainter QPushButton QRandomGenerator QTimer iostream; do
  echo "#include <$name>"
done >qt.h
top=$({qmake} -query QT_INSTALL_HEADERS)
g++ -x c++-header qt.h -o qt.h.gch -std=gnu++17 -fPIC -D_REENTRANT -DQT_NO_DEBUG -DQT_WIDGETS_LIB \
  -DQT_GUI_LIB -DQT_CORE_LIB -I"$top" -I"$top/QtWidgets" -I"$top/QtGui" -I"$top/QtCore" {flags}
: >qt.h
sha256sum qt.h.gch >qt.h.gch.sum
)";

std::shared_ptr<const Scratch> compiled_header(const std::string& qmake) {
  const std::string script =
      fmt::format(fmt::runtime(header_script), fmt::arg("qmake", io::shell_word(qmake)),
                  fmt::arg("flags", forgiving_optimisation));
  const std::string key = sim::hash_text(sim::hash_bytes(toolchain_stamp() + script));
  return cached_folder(key, [&](const std::string& folder) {
    const Scratch work;
    const Job job{.command = {"sh", "-c", script},
                  .folder = work.path(),
                  .limits = BuildSettings().build_limits};
    if (!run_sandboxed(job).ending.succeeded()) return false;
    copy_folder(work.path(), folder);
    return true;
  });
}

bool is_resource_list(const std::string& name) {
  return has_extension(name, {".qrc"});
}

std::string path_of(const Resource& one, const std::string& list) {
  return (std::filesystem::path(folder_of(list)) / sim::trimmed(one.path)).lexically_normal();
}

bool is_named_in(const std::string& path, const Names& files, const Sources& sources) {
  const std::string name = std::filesystem::path(path).filename();
  return std::ranges::any_of(files,
                             [&](const auto& file) { return contains(sources.text(file), name); });
}

}  // namespace

std::vector<Resource> resources_in(const std::string& text) {
  constexpr std::string_view closing = "</file>";
  std::vector<Resource> found;
  for (std::size_t at = 0; (at = text.find('<', at)) != std::string::npos; ++at) {
    if (text.compare(at, 4, "<!--") == 0) at = std::min(text.find("-->", at), text.size());
    const std::size_t end = text.compare(at, 5, "<file") == 0 ? text.find(closing, at) : text.npos;
    const std::size_t name = end == text.npos ? end : text.find('>', at) + 1;
    if (name < end) found.push_back({at, end + closing.size(), text.substr(name, end - name)});
  }
  return found;
}

std::string quick_resources(const Sources& sources) {
  // rcc finds its place in the object by a mark of 8 bytes. There is none if the resources are
  // shorter than that, or with link-time optimisation. Files that RESOURCES names itself are not
  // measured here.
  for (const std::string& list : sources.where(is_resource_list)) {
    const auto has_room = [&](const Resource& one) {
      const std::string path = path_of(one, list);
      return sources.has(path) && io::file_start(sources.folder() + '/' + path, 8).size() == 8;
    };
    if (std::ranges::none_of(resources_in(sources.text(list)), has_room)) return {};
  }
  return io::shell_word(
      "!contains(QMAKE_CXXFLAGS, -flto.*):!contains(RESOURCES, "
      ".*[^c]|.*[^r]c|.*[^q]rc):CONFIG+=resources_big");
}

QtHeader precompiled_qt_header(const Recipe& recipe, const Sources& sources) {
  const Tool qt = recipe.tools.empty() ? Tool::cpp : recipe.tools.front();
  if ((qt != Tool::qt5 && qt != Tool::qt6) || sources.where(is_c_source).size() < fewest_qt_units) {
    return {};
  }
  QtHeader header{compiled_header(find_toolchain(qt).program)};
  if (!header.folder) return {};
  header.flags =
      "-std=gnu++17 -UQT_DEPRECATED_WARNINGS -fpch-preprocess -include "
      "\"$PLAYGRADE_TOP/.playgrade/qt/qt.h\"";
  header.preparation =
      fmt::format("ln -sfn {} .playgrade/qt\n", io::shell_word(header.folder->path()));
  return header;
}

std::optional<Build> settle_absent_resources(Sources& sources) {
  const Names code =
      sources.where([](const auto& name) { return is_c_source(name) || is_c_header(name); });
  const Names projects = sources.where([](const auto& name) {
    return has_extension(name, {".pro", ".pri"}) || is_named(name, {"CMakeLists.txt"});
  });
  for (const std::string& list : sources.where(is_resource_list)) {
    if (!projects.empty() && !is_named_in(list, projects, sources)) continue;
    std::string text = sources.text(list);
    std::vector<Resource> absent = resources_in(text);
    std::erase_if(absent, [&](const Resource& one) {
      const std::string path = path_of(one, list);
      return contains(one.path, "&") || std::ranges::any_of(sources.names(), [&](const auto& name) {
               return (name + '/').starts_with(path + '/');
             });
    });
    if (absent.empty()) continue;
    const auto needed = std::ranges::find_if(absent, [&](const Resource& one) {
      return !has_extension(one.path, {".mp3", ".ogg", ".wav"}) &&
             is_named_in(one.path, code, sources);
    });
    const std::string said =
        fmt::format("{} names {} not handed in, such as {}.", sim::printable(list),
                    sim::counted(std::ssize(absent), "file that was", "files that were"),
                    sim::printable((needed == absent.end() ? absent.front() : *needed).path));
    if (needed != absent.end()) {
      return Build{Build::Result::undecided,
                   said + " Add them to the submission, and grade it again."};
    }
    for (; !absent.empty(); absent.pop_back()) {
      text.erase(absent.back().start, absent.back().end - absent.back().start);
    }
    sources.write(list, std::move(text));
    sources.log_rescue(said + " They were left out.");
  }
  return std::nullopt;
}

}  // namespace grading::builds
