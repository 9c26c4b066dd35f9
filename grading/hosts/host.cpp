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

const std::vector<Host>& all_hosts() {
  const auto named = [](Host host, std::string_view name) {
    host.name = name;
    return host;
  };
  static const std::vector<Host> hosts{
#define HOST(name) named(name::host(), #name),
#include "grading/hosts/hosts.def"
#undef HOST
  };
  return hosts;
}

const Host* host_needed_by(const Build& build) {
  for (const Host& host : all_hosts()) {
    if (!host.system.empty() && host.system == build.system) return &host;
  }
  return nullptr;
}

scene::Launch open_in_a_host(const Build& build, scene::Medium medium, std::string_view name) {
  for (const Host& host : all_hosts()) {
    if (host.medium != medium || (!name.empty() && host.name != name)) continue;
    if (!host.system.empty() && host.system != build.system) continue;
    if (scene::Launch launch = host.open(build)) return launch;
  }
  return {};
}

std::string show_library(Job& job, std::string_view name, std::string_view library) {
  static std::mutex mutex;
  static const Scratch folder;
  const std::lock_guard lock(mutex);
  std::string path = fmt::format("{}/{}.so", folder.path(), name);
  if (!std::filesystem::exists(path)) {
    io::write_file_atomically(path, library);
    std::filesystem::permissions(path, std::filesystem::perms(0555));
  }
  job.read_only.push_back(path);
  return path;
}

void preload(Job& job, std::string_view name, std::string_view library) {
  job.environment.push_back("LD_PRELOAD=" + show_library(job, name, library));
}

}  // namespace grading
