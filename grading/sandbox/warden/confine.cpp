#include "grading/sandbox/warden/confine.hpp"

#include <fcntl.h>
#include <grp.h>
#include <linux/landlock.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <initializer_list>

#include "grading/sandbox/warden/census.hpp"
#include "grading/sandbox/warden/modes.hpp"
#include "io/descriptor.hpp"

namespace grading::warden {
namespace {

using io::checked;
using io::Descriptor;

constexpr std::int64_t stack_bytes = std::int64_t{8} << 20;

void set_limit(int resource, std::int64_t most) {
  rlimit limit{};
  checked(getrlimit(resource, &limit), "read a limit");
  limit.rlim_cur = limit.rlim_max = std::min<rlim_t>(most, limit.rlim_max);
  checked(setrlimit(resource, &limit), "set a limit");
}

// The warden enforces the limits and names them. These lie beyond, for when it is slow to look.
void set_backstops(const Plan& plan) {
  const Limits& limits = plan.limits;
  set_limit(RLIMIT_CORE, 0);
  set_limit(RLIMIT_NOFILE, 1024);
  set_limit(RLIMIT_STACK, stack_bytes);
  set_limit(RLIMIT_CPU, limits.cpu_ms / 1000 + 3);
  set_limit(RLIMIT_FSIZE, limits.disk_bytes + 1);
  // RLIMIT_AS would stop .NET from starting. This one counts each thread's whole stack.
  set_limit(RLIMIT_DATA, 2 * limits.memory_bytes + limits.processes * stack_bytes);
  // Without a uid or a user namespace of its own, it shares the count with all of its user's.
  const bool shared = plan.user == 0 && plan.tier != Tier::bubblewrap;
  set_limit(RLIMIT_NPROC,
            limits.processes + limits.forks + 16 + (shared ? threads_of_user() + 512 : 0));
}

void become(std::uint32_t user) {
  checked(setgroups(0, nullptr), "drop groups");
  checked(setresgid(user, user, user), "change group");
  checked(setresuid(user, user, user), "change user");
}

// Debian 12's first headers know only Landlock's second version.
struct Ruleset {
  std::uint64_t files = 0;
  std::uint64_t network = 0;
  std::uint64_t scopes = 0;
};
constexpr std::uint64_t access_refer = 1 << 13;
constexpr std::uint64_t access_truncate = 1 << 14;
constexpr std::uint64_t scope_sockets_and_signals = 3;
constexpr int version_with_truncate = 3;
constexpr int version_with_scopes = 6;

void allow(const Descriptor& ruleset, const std::string& path, std::uint64_t access) {
  const Descriptor file(open(path.c_str(), O_PATH | O_CLOEXEC));
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) return;
  if (!S_ISDIR(status.st_mode)) {
    access &= LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
              LANDLOCK_ACCESS_FS_WRITE_FILE | access_truncate;
  }
  const landlock_path_beneath_attr rule{access, file.get()};
  checked(syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
          "allow " + path);
}

// Gives Landlock's version.
int restrict_files(const Plan& plan) {
  const int version =
      checked(syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION),
              "use Landlock");
  const Ruleset handled{.files = (access_refer - 1) | (version > 1 ? access_refer : 0) |
                                 (version >= version_with_truncate ? access_truncate : 0),
                        .scopes = version >= version_with_scopes ? scope_sockets_and_signals : 0};
  const Descriptor ruleset(
      checked(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0), "use Landlock"));
  const std::uint64_t read =
      LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
  for (const std::string& path : plan.system) allow(ruleset, path, read);
  for (const std::string& path : plan.readable) allow(ruleset, path, read);
  for (const std::string& path : plan.writable) allow(ruleset, path, handled.files);
  for (const char* path : {"/proc", "/dev/random", "/dev/urandom"}) allow(ruleset, path, read);
  for (const char* path : {"/dev/null", "/dev/zero", "/dev/full", "/dev/tty"}) {
    allow(ruleset, path, handled.files);
  }
  if (plan.terminal) allow(ruleset, "/proc/self/fd/0", handled.files);
  checked(syscall(SYS_landlock_restrict_self, ruleset.get(), 0), "use Landlock");
  return version;
}

// These are newer than Debian 12's libseccomp, and have one number on every processor.
constexpr int call_fchmodat2 = 452;
constexpr int call_setxattrat = 463;
constexpr int call_removexattrat = 466;

class Filter {
 public:
  using Calls = std::initializer_list<const char*>;
  using Conditions = std::initializer_list<scmp_arg_cmp>;

  Filter() : context_(seccomp_init(SCMP_ACT_ALLOW)) {}
  Filter(const Filter&) = delete;
  Filter& operator=(const Filter&) = delete;
  ~Filter() { seccomp_release(context_); }

  // The calls do nothing and give `error`; with 0 they seem to succeed.
  void answer(int error, Calls calls, Conditions when = {}) {
    for (const char* call : calls)
      add(SCMP_ACT_ERRNO(error), seccomp_syscall_resolve_name(call), when);
  }

  void refuse_by_number(int call) { add(SCMP_ACT_ERRNO(ENOSYS), call, {}); }

  void hand_to_warden(Calls calls) {
    for (const char* call : calls) add(SCMP_ACT_NOTIFY, seccomp_syscall_resolve_name(call), {});
  }

  int listener() const { return seccomp_notify_fd(context_); }

  bool load() {
    errno = -seccomp_load(context_);
    return errno == 0;
  }

 private:
  void add(std::uint32_t action, int call, Conditions when) {
    if (call < 0) return;  // This processor has no such call.
    errno = -seccomp_rule_add_array(context_, action, call, when.size(), when.begin());
    checked(-errno, "filter system call " + std::to_string(call));
  }

  scmp_filter_ctx context_;
};

scmp_arg_cmp masked(unsigned argument, std::uint64_t mask, std::uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

void filter_calls(const Plan& plan, int landlock_version, int warden) {
  Filter filter;
  filter.answer(EPERM,
                {"add_key", "bpf", "keyctl", "mount", "perf_event_open", "pidfd_getfd",
                 "process_vm_writev", "ptrace", "request_key", "setns", "unshare", "userfaultfd"});
  filter.answer(EPERM, {"clone"}, {masked(0, CLONE_NEWUSER, CLONE_NEWUSER)});
  filter.answer(EPERM, {"ioctl"}, {masked(1, 0xFFFFFFFF, TIOCSTI)});
  // What these do cannot be filtered, or holds memory that belongs to no process.
  filter.answer(ENOSYS, {"clone3", "io_uring_setup", "mq_open", "msgget", "semget", "shmget"});
  filter.answer(EOPNOTSUPP, {"fallocate"});  // It fills a disk quicker than the warden looks.
  // In one process group, a single signal ends them all, however fast they fork.
  filter.answer(0, {"setpgid", "setsid"});
  // A program that lowered its own priority would never use up its CPU time.
  filter.answer(
      0, {"ioprio_set", "sched_setaffinity", "sched_setattr", "sched_setscheduler", "setpriority"});
  if (plan.tier == Tier::bubblewrap) {
    // The network namespace holds the usual families, but not those such as vsock.
    filter.answer(EACCES, {"socket"}, {{0, SCMP_CMP_GT, AF_NETLINK}});
  } else {
    filter.answer(EACCES, {"socket"});
    filter.answer(EACCES, {"socketpair"}, {masked(1, 0xE, SOCK_DGRAM)});  // And SOCK_RAW.
    filter.answer(EPERM, {"prlimit64"}, {{0, SCMP_CMP_NE, 0}});
    if (landlock_version < version_with_truncate) filter.answer(EACCES, {"truncate"});
    if (plan.user == 0 && landlock_version < version_with_scopes) {
      filter.answer(EPERM, {"kill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo"},
                    {{0, SCMP_CMP_NE, static_cast<scmp_datum_t>(getpid())}});
      filter.answer(EPERM, {"tkill", "pidfd_send_signal"});
    }
  }
  if (plan.tier == Tier::landlock) {
    filter.hand_to_warden({"chmod", "fchmod", "fchmodat"});
    // Access lists are another way to change a mode.
    filter.answer(EOPNOTSUPP, {"setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr",
                               "fremovexattr"});
    filter.answer(0, {"chown", "lchown", "fchown", "fchownat"});
    for (const int call : {call_fchmodat2, call_setxattrat, call_removexattrat})
      filter.refuse_by_number(call);
  }
  if (!filter.load() && plan.tier != Tier::limits) checked(-1, "use seccomp");
  if (plan.tier == Tier::landlock) send_listener(warden, filter.listener());
}

}  // namespace

void confine(const Plan& plan, int warden) {
  checked(setsid(), "start a session");
  if (plan.terminal) checked(ioctl(STDIN_FILENO, TIOCSCTTY, 0), "take the terminal");
  umask(022);
  checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up privileges");
  if (plan.user != 0) become(plan.user);
  for (const std::string& path : plan.readable) {
    checked(access(path.c_str(), R_OK), "read " + path + " as the sandbox's user");
  }
  set_backstops(plan);
  checked(chdir(plan.directory.c_str()), "enter " + plan.directory);
  filter_calls(plan, plan.tier == Tier::landlock ? restrict_files(plan) : 0, warden);
}

}  // namespace grading::warden
