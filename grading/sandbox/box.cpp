#include "grading/sandbox/box.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <filesystem>

#include "grading/sandbox/orders.hpp"
#include "grading/sandbox/tiers.hpp"
#include "io/program.hpp"

extern "C" const char playgrade_warden_start[], playgrade_warden_end[];

namespace grading {
namespace {

namespace fs = std::filesystem;
using io::checked;
using io::Descriptor;
using Words = std::vector<std::string>;

// Neither Debian nor systemd gives these uids to anyone, and containers still map them.
constexpr std::uint32_t first_user = 60706;
constexpr std::uint32_t last_user = 61183;

// A larger file that a program starts with is linked, not copied, and so cannot be changed.
constexpr std::uintmax_t largest_copied_file = 1 << 20;

// Containers often keep their own work here, so it is not part of the system.
constexpr const char* hidden_system_folder = "/usr/src";

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

// What programs and compilers need, of which nothing is private.
const Words& system_paths() {
  static const Words paths = [] {
    Words found;
    for (const char* path :
         {"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/fonts",
          "/etc/group", "/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/mono",
          "/etc/passwd", "/sys/devices/system/cpu", "/var/cache/fontconfig"}) {
      if (access(path, F_OK) == 0) found.emplace_back(path);
    }
    return found;
  }();
  return paths;
}

// Landlock can only allow, so to hide a folder it allows those beside it.
Words landlock_system_paths() {
  Words paths = system_paths();
  std::erase(paths, "/usr");
  for (const fs::path& path : fs::directory_iterator("/usr")) {
    if (path != hidden_system_folder) paths.push_back(path);
  }
  return paths;
}

const Descriptor& warden_image() {
  static const Descriptor image = [] {
    const Descriptor file(checked(memfd_create("warden", MFD_CLOEXEC), "make the warden"));
    write_all(file, {playgrade_warden_start, playgrade_warden_end}, "write the warden");
    // Nobody gets it open for writing.
    fchmod(file.get(), 0555);
    const std::string path = "/proc/self/fd/" + std::to_string(file.get());
    return Descriptor(checked(open(path.c_str(), O_RDONLY | O_CLOEXEC), "open the warden"));
  }();
  return image;
}

void fill_folder(const fs::path& from, const fs::path& to) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
    const fs::path copy = to / entry.path().lexically_relative(from);
    if (entry.is_symlink()) continue;
    if (entry.is_directory()) {
      fs::create_directory(copy);
    } else if (entry.is_regular_file() && entry.file_size() > largest_copied_file) {
      fs::create_symlink(entry.path(), copy);
    } else if (entry.is_regular_file()) {
      fs::copy_file(entry.path(), copy);
    }
  }
}

void give_folder(const std::string& folder, std::uint32_t user) {
  checked(lchown(folder.c_str(), user, user), "hand over " + folder);
  for (const fs::path& path : fs::recursive_directory_iterator(folder)) {
    checked(lchown(path.c_str(), user, user), "hand over " + path.string());
  }
}

Words shown_paths(const Job& job) {
  Words paths = job.read_only;
  if (!job.copy_of.empty()) paths.push_back(job.copy_of);
  return paths;
}

// The job's own variables replace these.
Words environment_of(const Job& job, const std::string& temporary) {
  Words variables{"PATH=/usr/local/bin:/usr/bin:/bin", "HOME=" + temporary, "TMPDIR=" + temporary,
                  "LANG=C.UTF-8", "TZ=UTC", job.terminal ? "TERM=xterm" : "TERM=dumb",
                  // Or .NET dies of the limit on a file's size, or under Wine in a long run.
                  "DOTNET_EnableWriteXorExecute=0", "DOTNET_EnableDiagnostics=0",
                  "MONO_DISABLE_SHARED_AREA=1"};
  for (const std::string& variable : job.environment) {
    const std::string name = variable.substr(0, variable.find('=')) + '=';
    std::erase_if(variables, [&](const std::string& old) { return old.starts_with(name); });
    variables.push_back(variable);
  }
  return variables;
}

}  // namespace

std::string find_program(const std::string& name, const Words& folders) {
  Words places = folders;
  append(places, {"/usr/local/bin", "/usr/bin", "/bin"});
  return io::find_program(name, places).value_or("");
}

Box::Box(const Job& job, const std::array<int, 3>& streams)
    : tier_(job.tier ? *job.tier : sandbox_tier()) {
  if (job.command.empty()) throw std::logic_error("a job needs a command");
  if (geteuid() == 0) take_user();
  prepare_folders(job);
  if (user_ != 0) {
    // The program could not open /dev/stdout unless its user owned the stream.
    for (const int stream : streams) std::ignore = fchown(stream, user_, user_);
  }

  auto [near_end, far_end] = io::open_socket_pair(SOCK_SEQPACKET);
  control_ = std::move(near_end);
  const warden::Orders orders{tier_, job.limits, user_, job.terminal};
  checked(send(control(), &orders, sizeof orders, MSG_NOSIGNAL), "instruct the warden");

  Words words = tier_ == Tier::bubblewrap ? bubblewrap_arguments(job) : Words{};
  append(words, warden_arguments(job));
  // In its own session the warden outlives a Ctrl-C, to clear up after it.
  warden_ = io::start_program(
      {.words = std::move(words),
       .streams = {streams[0], streams[1], streams[2], far_end.get(), warden_image().get()},
       .signal_if_orphaned = 0,
       .has_own_session = true,
       .has_environment = false});
}

Box::~Box() {
  shutdown(control(), SHUT_RDWR);
  io::wait_for_program(warden_);
}

// A uid that no other box has, so that it can neither signal them nor use up their processes.
// An abstract socket's name is a lock that needs no file and is freed however its holder ends.
void Box::take_user() {
  user_lock_ = Descriptor(checked(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), "make a socket"));
  for (user_ = first_user; user_ <= last_user; ++user_) {
    sockaddr_un name{AF_UNIX};
    ("playgrade-user-" + std::to_string(user_)).copy(name.sun_path + 1, sizeof name.sun_path - 1);
    if (bind(user_lock_.get(), reinterpret_cast<sockaddr*>(&name), sizeof name) == 0) return;
  }
  throw std::runtime_error("too many sandboxes are running at once");
}

void Box::prepare_folders(const Job& job) {
  for (const std::string& path : shown_paths(job)) {
    checked(access(path.c_str(), F_OK), "show " + path + " to the sandbox");
  }
  temporary_ = scratch_.path() + "/tmp";
  folder_ = job.folder.empty() ? scratch_.path() + "/box" : job.folder;
  seen_folder_ = tier_ == Tier::bubblewrap ? "/box" : folder_;
  fs::create_directory(temporary_);
  fs::create_directory(folder_);
  if (!job.copy_of.empty()) fill_folder(job.copy_of, folder_);
  if (user_ != 0) {
    give_folder(temporary_, user_);
    give_folder(folder_, user_);
  }
}

Words Box::bubblewrap_arguments(const Job& job) const {
  const std::string program = find_program("bwrap");
  if (program.empty()) throw std::runtime_error("bwrap is not installed");
  // Root needs no user namespace: the warden gives the program a real uid of its own.
  Words words{program,         "--unshare-ipc", "--unshare-net", "--unshare-pid",
              "--unshare-uts", "--hostname",    "playgrade",     "--as-pid-1"};
  if (user_ == 0) words.emplace_back("--unshare-user");
  append(words, {"--proc", "/proc", "--dev", "/dev", "--bind", folder_, seen_folder_});
  append(words, {"--bind", temporary_, "/tmp", "--bind", temporary_, "/dev/shm"});
  Words paths = system_paths();
  append(paths, shown_paths(job));
  for (const fs::path path : paths) {
    if (path.parent_path() == "/" && fs::is_symlink(path)) {
      append(words, {"--symlink", fs::read_symlink(path), path});
      continue;
    }
    // Left to itself, bubblewrap makes the folders above a mount for their owner alone.
    if (path.parent_path() != "/") append(words, {"--dir", path.parent_path()});
    append(words, {"--ro-bind", path, path});
    if (path == "/usr" && fs::exists(hidden_system_folder)) {
      append(words, {"--tmpfs", hidden_system_folder, "--remount-ro", hidden_system_folder});
    }
  }
  append(words, {"--remount-ro", "/dev", "--remount-ro", "/", "--"});
  return words;
}

Words Box::warden_arguments(const Job& job) const {
  using enum warden::Argument;
  Words words{"/proc/self/fd/" + std::to_string(warden::image_descriptor)};
  const auto add = [&](warden::Argument kind, const Words& texts) {
    for (const std::string& text : texts) words.push_back(static_cast<char>(kind) + text);
  };
  const std::string seen_temporary = tier_ == Tier::bubblewrap ? "/tmp" : temporary_;
  add(word, job.command);
  add(variable, environment_of(job, seen_temporary));
  add(directory, {fs::path(seen_folder_) / job.directory});
  add(writable, {seen_folder_, seen_temporary});
  add(readable, shown_paths(job));
  if (tier_ == Tier::landlock) add(warden::Argument::system, landlock_system_paths());
  return words;
}

std::string Box::without_folder(std::string text) const {
  const std::string prefix = seen_folder_ + '/';
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = text.find(prefix, at)) != std::string::npos; at += prefix.size()) {
    const bool inside_a_path = at > 0 && std::isalnum(static_cast<unsigned char>(text[at - 1]));
    if (inside_a_path) continue;
    result.append(text, done, at - done);
    done = at + prefix.size();
  }
  return done == 0 ? std::move(text) : result.append(text, done);
}

}  // namespace grading
