// Requests, and the sleeping copies of the process that let Playgrade go back in time.
#include <fcntl.h>
#include <poll.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <sstream>

#include "grading/hosts/qt/probe/probe.hpp"

namespace probe {
namespace {

constexpr int retired = 213;  // The exit status of a copy that is no longer wanted.
constexpr int most_slots = 64;

// In memory that all the copies share, as a sandbox may forbid signals between them.
struct ForkSlot {
  sem_t alarm;
  pid_t sleeper;
  std::atomic<bool> is_taken;
  std::atomic<bool> goes_on;
};

ForkSlot* slots = nullptr;
int requests = -1;
int replies = -1;

void say(const std::string& text) {
  for (std::size_t done = 0; done < text.size();) {
    const ssize_t written = write(replies, text.data() + done, text.size() - done);
    if (written < 0 && errno != EINTR) _exit(0);
    if (written > 0) done += written;
  }
}

// Each has a reply, so there is never a second one to read.
std::string next_request() {
  std::string line;
  while (line.empty() || line.back() != '\n') {
    std::array<char, 512> buffer;
    const ssize_t size = read(requests, buffer.data(), buffer.size());
    if (size == 0 || (size < 0 && errno != EINTR)) _exit(0);
    if (size > 0) line.append(buffer.data(), size);
  }
  return line;
}

// SIGPROF ends a program that works for this long without a reply.
void restart_watchdog() {
  static const char* const text = std::getenv("PLAYGRADE_REPLY_MS");
  const long ms = text ? std::atol(text) : 0;
  const itimerval timer{{}, {ms / 1'000, ms % 1'000 * 1'000}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

// Replies with the copy's number, or 0 if there can be none. The copy replies when it is woken.
void save() {
  static bool keeps_threads = false;
  end_pooled_threads();
  for (int naps = 0; naps < 500 && !keeps_threads && has_other_threads(); ++naps) {
    poll(nullptr, 0, 1);
  }
  keeps_threads = has_other_threads();
  int number = 1;
  while (number < most_slots && slots[number].is_taken) ++number;
  const pid_t copy = keeps_threads || number == most_slots ? -1 : fork();
  if (copy < 0) return say("0\n");
  ForkSlot& slot = slots[number];
  if (copy > 0) {
    slot.is_taken = true;
    slot.sleeper = copy;
    return say(std::to_string(number) + '\n');
  }
  while (sem_wait(&slot.alarm) < 0) {
  }
  const bool goes_on = slot.goes_on;
  slot.is_taken = false;
  if (!goes_on) _exit(retired);
  say("resumed\n");
}

void wake(int number, bool to_go_on) {
  ForkSlot& slot = slots[number % most_slots];
  slot.goes_on = to_go_on;
  sem_post(&slot.alarm);
  if (to_go_on) _exit(retired);
  waitpid(slot.sleeper, nullptr, 0);
}

[[noreturn]] void end_as_the_program_does() {
  int status = 0;
  while (wait(&status) > 0 && WIFEXITED(status) && WEXITSTATUS(status) == retired) {
  }
  if (WIFSIGNALED(status)) {
    std::signal(WTERMSIG(status), SIG_DFL);
    std::raise(WTERMSIG(status));
  }
  _exit(WEXITSTATUS(status));
}

}  // namespace

void open_conversation() {
  if (requests >= 0) return;
  requests = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 100);
  replies = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 100);
  const int nothing = open("/dev/null", O_RDWR);
  dup2(nothing, STDIN_FILENO);
  dup2(nothing, STDOUT_FILENO);
  close(nothing);
  unsetenv("LD_PRELOAD");
  say("\nplaygrade-probe\n");
  slots = static_cast<ForkSlot*>(mmap(nullptr, most_slots * sizeof(ForkSlot),
                                      PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  for (int number = 0; number < most_slots; ++number) sem_init(&slots[number].alarm, 1, 0);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  if (fork() > 0) end_as_the_program_does();
  restart_watchdog();
}

int serve() {
  std::string report;
  describe_screen(report);
  say(report + "end\n");
  for (;;) {
    std::istringstream words(next_request());
    restart_watchdog();
    std::string word;
    for (int number = 0; words >> word >> number;) {
      if (word == "run") return number;
      if (word == "save") save();
      if (word == "resume" || word == "drop") wake(number, word == "resume");
      if (word == "down" || word == "up") send_key(number, word == "down", false);
      if (word == "repeat") {
        send_key(number, false, true);
        send_key(number, true, true);
      }
      if (int y = 0; (word == "press" || word == "release") && words >> y) {
        send_mouse(number, y, word == "press");
      }
    }
  }
}

}  // namespace probe
