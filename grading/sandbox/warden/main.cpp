// The warden: see orders.hpp. It watches from inside the sandbox because bubblewrap hides how a
// program ended and what it used.

#include <fcntl.h>
#include <poll.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <ctime>
#include <optional>
#include <span>
#include <stdexcept>

#include "grading/sandbox/warden/census.hpp"
#include "grading/sandbox/warden/confine.hpp"
#include "grading/sandbox/warden/modes.hpp"
#include "io/descriptor.hpp"

namespace grading::warden {
namespace {

using Clock = std::chrono::steady_clock;
using io::checked;
using io::Descriptor;
using Kind = Ending::Kind;

constexpr std::chrono::milliseconds between_looks{20};
constexpr std::chrono::seconds longest_rest{1};  // Of the disk's watch, while the program is idle.

Plan receive_plan(std::span<char*> arguments) {
  Orders orders;
  if (recv(control_descriptor, &orders, sizeof orders, 0) != sizeof orders) {
    throw std::runtime_error("the warden got no orders");
  }
  Plan plan{orders};
  for (char* argument : arguments) {
    char* text = argument + 1;
    switch (static_cast<Argument>(argument[0])) {
      case Argument::word:
        plan.command.push_back(text);
        break;
      case Argument::variable:
        plan.environment.push_back(text);
        break;
      case Argument::directory:
        plan.directory = text;
        break;
      case Argument::system:
        plan.system.emplace_back(text);
        break;
      case Argument::readable:
        plan.readable.emplace_back(text);
        break;
      case Argument::writable:
        plan.writable.emplace_back(text);
        break;
    }
  }
  plan.command.push_back(nullptr);
  plan.environment.push_back(nullptr);
  return plan;
}

void send_report(const Report& report) {
  send(control_descriptor, &report, sizeof report, MSG_NOSIGNAL);
}

void send_fault(const std::exception& error) {
  Report report{Report::Kind::fault};
  std::strncpy(report.fault, error.what(), sizeof report.fault - 1);
  send_report(report);
}

// Whatever Playgrade had open, the program gets only its three streams.
void close_descriptors_on_exec() {
  if (close_range(control_descriptor, ~0U, CLOSE_RANGE_CLOEXEC) == 0) return;
  for (int number = control_descriptor; number < 4096; ++number) fcntl(number, F_SETFD, FD_CLOEXEC);
}

[[noreturn]] void become_program(Plan& plan, int warden) {
  try {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    confine(plan, warden);
    environ = plan.environment.data();
    checked(execvp(plan.command[0], plan.command.data()), std::string("run ") + plan.command[0]);
  } catch (const std::exception& error) {
    send_fault(error);
  }
  _exit(127);
}

std::int64_t machine_out_of_memory_kills() {
  return number_in("/proc/vmstat", "\noom_kill ");
}

class Warden {
 public:
  explicit Warden(Plan plan) : plan_(std::move(plan)), skipped_(plan_.readable) {
    skipped_.insert(skipped_.end(), plan_.writable.begin(), plan_.writable.end());
    most_disk_bytes_ = named_file_bytes(std::int64_t{1} << 60) + plan_.limits.disk_bytes;
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    child_signals_ = Descriptor(checked(signalfd(-1, &signals, SFD_CLOEXEC), "watch children"));
    checked(prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans");
    prctl(PR_SET_DUMPABLE, 0);  // So that the program cannot reach the control socket by /proc.
    close_descriptors_on_exec();
    auto [from_program, to_warden] = io::open_socket_pair(SOCK_SEQPACKET);
    program_ = checked(fork(), "start a process");
    if (program_ == 0) become_program(plan_, to_warden.get());
    to_warden = {};
    chmod_calls_ = receive_listener(from_program.get());
    if (plan_.user != 0) {
      // Root in a container lacks the capability to look into another user's processes.
      setfsgid(plan_.user);
      setfsuid(plan_.user);
    }
  }

  Report watch() {
    std::optional<Kind> breach;
    for (auto next_look = Clock::now() + between_looks; !status_ && !breach && wait();) {
      if (Clock::now() < next_look) continue;
      breach = look();
      // Sleeping copies use nothing more, and counting dozens so often would cost as much as the
      // game.
      const auto copies = std::min<std::int64_t>(std::ssize(census_.members()), plan_.limits.forks);
      next_look = Clock::now() + between_looks * (1 + copies / 4);
    }
    // Even a program that ended between two looks is held to the limits.
    if (!breach) breach = look();
    const std::optional<int> status = status_;
    end_everything();
    if (!breach) breach = last_look();
    Report report{Report::Kind::ended};
    if (breach) {
      report.ending = *breach;
    } else if (status && WIFEXITED(*status)) {
      report.ending = Kind::exited;
      report.code = WEXITSTATUS(*status);
    } else if (status) {
      report.code = WTERMSIG(*status);
      report.ending = report.code == SIGXFSZ ? Kind::disk : Kind::crashed;
    }
    if (!breach && status && *status != 0 && machine_out_of_memory_kills() > kills_at_start_) {
      throw std::runtime_error("the machine ran out of memory");
    }
    return report;
  }

 private:
  using Usage = Census::Usage;

  // Until the next look, or until something happens. False once Playgrade wants it ended.
  bool wait() {
    std::array<pollfd, 3> events{{{child_signals_.get(), POLLIN},
                                  {control_descriptor, POLLIN},
                                  {chmod_calls_.get(), POLLIN}}};
    poll(events.data(), events.size(), between_looks.count());
    if (signalfd_siginfo signal; events[0].revents != 0) {
      std::ignore = read(child_signals_.get(), &signal, sizeof signal);
    }
    if ((events[2].revents & POLLIN) != 0) answer_chmod(chmod_calls_.get(), plan_.writable);
    reap();
    if (events[1].revents == 0 || status_) return true;
    Request request = Request::stop;
    recv(control_descriptor, &request, sizeof request, 0);
    if (request == Request::stop) return false;
    const Report::Kind activity = census_.activity();
    const bool waits_for_us = poll(&events[2], 1, 0) > 0;
    send_report({waits_for_us ? Report::Kind::busy : activity});
    return true;
  }

  // Whether any child is left.
  bool reap() {
    int status = 0;
    pid_t child = 0;
    while ((child = waitpid(-1, &status, WNOHANG | __WALL)) > 0) {
      if (child == program_) status_ = status;
    }
    return child == 0;
  }

  static Usage reaped() {
    rusage used{};
    getrusage(RUSAGE_CHILDREN, &used);
    return {.cpu_ms = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000 +
                      (used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1000,
            .resident_bytes = std::int64_t{used.ru_maxrss} * 1024};
  }

  std::optional<Kind> look() {
    const Limits& limits = plan_.limits;
    const Usage usage = census_.take();
    if (usage.threads > limits.processes + limits.forks) return Kind::processes;
    const std::int64_t most_bytes = limits.memory_bytes * (1 + limits.forks);
    if ((limits.forks > 0 && usage.largest_resident_bytes > limits.memory_bytes) ||
        (usage.resident_bytes > most_bytes && census_.memory_bytes() > most_bytes)) {
      return Kind::memory;
    }
    const std::int64_t cpu_ms = usage.cpu_ms + reaped().cpu_ms;
    if (Clock::now() >= next_walk_ &&
        (cpu_ms >= next_walk_cpu_ms_ || Clock::now() >= next_walk_ + longest_rest)) {
      // Walking a build's thousands of files may take a thirtieth of what the program itself uses.
      const std::clock_t start = std::clock();
      if (is_disk_over_limit()) return Kind::disk;
      const auto pause = 30 * std::chrono::microseconds(std::clock() - start);
      next_walk_ = Clock::now() + pause;
      next_walk_cpu_ms_ = cpu_ms + pause / std::chrono::milliseconds(1);
    }
    if (cpu_ms > limits.cpu_ms) return Kind::cpu_time;
    return std::nullopt;
  }

  std::optional<Kind> last_look() const {
    const Usage total = reaped();
    if (total.resident_bytes > plan_.limits.memory_bytes) return Kind::memory;
    if (is_disk_over_limit()) return Kind::disk;
    if (total.cpu_ms > plan_.limits.cpu_ms) return Kind::cpu_time;
    return std::nullopt;
  }

  bool is_disk_over_limit() const {
    return named_file_bytes(most_disk_bytes_) + census_.unnamed_file_bytes() > most_disk_bytes_;
  }

  std::int64_t named_file_bytes(std::int64_t most) const {
    std::int64_t bytes = 0;
    for (const std::string& folder : plan_.writable) bytes += folder_bytes(folder, skipped_, most);
    return bytes;
  }

  void end_everything() {
    while (reap()) {
      kill(-program_, SIGKILL);
      census_.take();
      for (const pid_t member : census_.members()) kill(member, SIGKILL);
      poll(nullptr, 0, 1);
    }
  }

  Plan plan_;
  std::vector<std::string> skipped_;
  std::int64_t most_disk_bytes_ = 0;
  std::int64_t kills_at_start_ = machine_out_of_memory_kills();
  Descriptor child_signals_;
  Descriptor chmod_calls_;
  pid_t program_ = 0;
  std::optional<int> status_;
  Census census_;
  Clock::time_point next_walk_;
  std::int64_t next_walk_cpu_ms_ = 0;
};

}  // namespace
}  // namespace grading::warden

int main(int argc, char** argv) {
  using namespace grading::warden;
  try {
    send_report(Warden(receive_plan({argv + 1, argv + argc})).watch());
    return 0;
  } catch (const std::exception& error) {
    send_fault(error);
    return 1;
  }
}
