#include "grading/hosts/host.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <mutex>

#include "io/files.hpp"

namespace grading {

#define HOST(name) \
  namespace name { \
  Host host();     \
  }
#include "grading/hosts/hosts.def"
#undef HOST

scene::Launch open_in_a_host(const Build& build, scene::Medium medium) {
  for (const Host& host : {
#define HOST(name) name::host(),
#include "grading/hosts/hosts.def"
#undef HOST
       }) {
    if (host.medium != medium) continue;
    if (scene::Launch launch = host.open(build)) return launch;
  }
  return {};
}

void preload(Job& job, std::string_view name, std::string_view library) {
  static std::mutex mutex;
  static const Scratch folder;
  const std::lock_guard lock(mutex);
  const std::string path = fmt::format("{}/{}.so", folder.path(), name);
  if (!std::filesystem::exists(path)) {
    io::write_file_atomically(path, library);
    std::filesystem::permissions(path, std::filesystem::perms(0555));
  }
  job.read_only.push_back(path);
  job.environment.push_back("LD_PRELOAD=" + path);
}

}  // namespace grading
