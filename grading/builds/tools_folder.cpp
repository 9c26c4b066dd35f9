#include "grading/builds/tools_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <filesystem>

#include "grading/sandbox/scratch.hpp"
#include "io/descriptor.hpp"
#include "io/environment.hpp"
#include "io/files.hpp"
#include "io/program.hpp"
#include "sim/core/error.hpp"
#include "sim/core/one_line.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

namespace fs = std::filesystem;

// The cause is seldom on the very last line, where micromamba says how to report a bug.
std::string last_lines_of(const io::Finished& finished) {
  constexpr std::size_t most_lines = 10;
  const std::vector<std::string_view> lines = sim::split_lines(sim::trimmed(finished.output));
  return sim::one_line(std::span(lines).last(std::min(lines.size(), most_lines)), " | ");
}

void install_packages(const Download& download, const fs::path& place) {
  std::optional<std::string> conda;
  for (const char* name : {"micromamba", "mamba", "conda"}) {
    if (!conda) conda = io::find_program(name);
  }
  if (!conda) {
    throw std::runtime_error(
        fmt::format("none of micromamba, mamba and conda is on PATH; install one, or download {} "
                    "from Microsoft and name its folder with --from",
                    download.archive));
  }
  // The user's own cache of packages is left as it is.
  std::vector<std::string> words{"env",
                                 "CONDA_PKGS_DIRS=" + (place / "cache").string(),
                                 "CONDA_SUBDIR=" + download.platform,
                                 *conda,
                                 "create",
                                 "--yes"};
  words.insert(words.end(),
               {"--prefix", place / "packages", "--override-channels", "--channel", "conda-forge"});
  words.insert(words.end(), download.packages.begin(), download.packages.end());
  if (const io::Finished finished = io::run_program(words); finished.status != 0) {
    throw std::runtime_error(fmt::format("{} could not install {}: {}", *conda,
                                         download.packages.front(), last_lines_of(finished)));
  }
}

void unpack(const fs::path& archive, const fs::path& place) {
  if (!fs::is_regular_file(archive)) {
    throw sim::InputError(archive.string() + " is not there; download it from Microsoft");
  }
  fs::create_directories(place);
  const io::Finished finished = io::run_program(
      archive.extension() == ".zip"
          ? std::vector<std::string>{"unzip", "-q", archive, "-d", place}
          : std::vector<std::string>{"tar", "--no-same-owner", "-xf", archive, "-C", place});
  if (finished.status != 0) {
    throw sim::InputError(
        fmt::format("{} could not be unpacked: {}", archive.string(), last_lines_of(finished)));
  }
}

// The sandbox's user is another, when Playgrade runs as root.
void let_anyone_read(const fs::path& folder) {
  const auto open_up = [](const fs::path& path) {
    const bool runs = (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none;
    fs::permissions(path, fs::perms(runs ? 0755 : 0644));
  };
  open_up(folder);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_symlink()) open_up(entry);
  }
}

}  // namespace

std::string tools_folder() {
  const std::string path = io::user_path("PLAYGRADE_TOOLS", io::UserFolder::data, "tools");
  // Root's sandbox runs as another user, who may not enter root's home.
  if (path.empty() || path == "/root/.local/share/playgrade/tools")
    return "/var/lib/playgrade/tools";
  return fs::absolute(path).lexically_normal();
}

std::string make_tool_once(const std::string& name,
                           const std::function<void(const std::string& folder)>& make) {
  const fs::path top = tools_folder();
  std::string path = top / name;
  if (io::file_exists(path)) return path;
  std::error_code unwritable;
  fs::create_directories(top, unwritable);
  const std::string lock_path = top / ('.' + name + ".lock");
  const io::Descriptor lock(io::checked(open(lock_path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644),
                                        "write in " + top.string()));
  io::checked(flock(lock.get(), LOCK_EX), "lock " + lock_path);
  if (io::file_exists(path)) return path;
  const std::string unfinished = top / ('.' + name + ".unfinished");
  remove_folder(unfinished);
  fs::create_directory(unfinished);
  try {
    make(unfinished);
  } catch (...) {
    remove_folder(unfinished);
    throw;
  }
  let_anyone_read(unfinished);
  fs::rename(unfinished, path);
  fs::remove(lock_path);
  return path;
}

void fetch(const Download& download, const std::string& from, const std::string& folder) {
  const fs::path place = fs::path(folder) / ".download";
  const fs::path whole = place / "packages" / download.inside_packages;
  if (from.empty()) {
    install_packages(download, place);
  } else {
    unpack(fs::absolute(fs::path(from) / download.archive), whole);
  }
  for (const fs::path part : download.kept) {
    if (!fs::exists(whole / part)) {
      throw sim::InputError(fmt::format("{} has no {}",
                                        from.empty() ? download.packages.front() : download.archive,
                                        part.string()));
    }
    fs::create_directories((folder / part).parent_path());
    fs::rename(whole / part, folder / part);
  }
  remove_folder(place);
}

}  // namespace grading::builds
