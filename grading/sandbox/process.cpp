#include "grading/sandbox/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <termios.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "grading/sandbox/box.hpp"
#include "grading/sandbox/orders.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using Clock = std::chrono::steady_clock;
using io::checked;
using io::Descriptor;
using Kind = Ending::Kind;
using warden::Report;
using warden::Request;

constexpr std::size_t kept_error_bytes = 32 << 10;
constexpr int idle_limits_in_a_life = 12;
constexpr std::chrono::milliseconds longest_nap{20};
constexpr char end_of_file_key = 4;

std::string size_text(std::int64_t bytes) {
  return bytes % (1 << 20) == 0 ? fmt::format("{} MiB", bytes >> 20)
                                : fmt::format("{} bytes", bytes);
}

std::string crash_text(int signal) {
  switch (signal) {
    case SIGSEGV:
      return "crashed with a segmentation fault";
    case SIGABRT:
      return "aborted, as after an uncaught exception or a failed assertion";
    case SIGFPE:
      return "crashed with an arithmetic error, such as a division by zero";
    case SIGILL:
      return "crashed on an illegal instruction";
    case SIGBUS:
      return "crashed with a bus error";
    default:
      return fmt::format("was ended by signal {}", signal);
  }
}

// One way between us and the program. We keep its end open too, so that a write raises no SIGPIPE
// and unread input can be seen; the warden says when it has ended.
struct Channel {
  Descriptor ours;
  Descriptor theirs;
};

Channel make_pipe(bool to_program) {
  auto [ours, theirs] = io::open_pipe();
  if (to_program) std::swap(ours, theirs);
  fcntl(ours.get(), F_SETFL, O_NONBLOCK);
  return {std::move(ours), std::move(theirs)};
}

Channel make_terminal() {
  constexpr int flags = O_RDWR | O_NOCTTY | O_CLOEXEC;
  Descriptor ours(checked(posix_openpt(flags | O_NONBLOCK), "open a terminal"));
  checked(unlockpt(ours.get()), "open a terminal");
  Descriptor theirs(checked(ioctl(ours.get(), TIOCGPTPEER, flags), "open a terminal"));
  const winsize size{.ws_row = 24, .ws_col = 80};
  termios modes{};
  tcgetattr(theirs.get(), &modes);
  modes.c_lflag &= ~ECHO;
  tcsetattr(theirs.get(), TCSANOW, &modes);
  ioctl(theirs.get(), TIOCSWINSZ, &size);
  return {std::move(ours), std::move(theirs)};
}

Channel duplicate(const Channel& channel) {
  const auto copy = [](const Descriptor& end) {
    return Descriptor(checked(fcntl(end.get(), F_DUPFD_CLOEXEC, 0), "open a terminal"));
  };
  return {copy(channel.ours), copy(channel.theirs)};
}

bool has_data(const Descriptor& end) {
  pollfd event{end.get(), POLLIN};
  return poll(&event, 1, 0) > 0 && (event.revents & POLLIN) != 0;
}

}  // namespace

std::string describe(const Ending& ending, const Limits& limits) {
  switch (ending.kind) {
    case Kind::exited:
      return fmt::format("exited with status {}", ending.code);
    case Kind::crashed:
      return crash_text(ending.code);
    case Kind::cpu_time:
      return fmt::format("used more than {:g} s of CPU time", limits.cpu_ms / 1e3);
    case Kind::idle:
      return "slept or stayed blocked for too long";
    case Kind::memory:
      return fmt::format("used more than {} of memory", size_text(limits.memory_bytes));
    case Kind::processes:
      return fmt::format("ran more than {} processes and threads", limits.processes);
    case Kind::disk:
      return fmt::format("wrote more than {} to disk", size_text(limits.disk_bytes));
    case Kind::output:
      return fmt::format("printed more than {}", size_text(limits.output_bytes));
    case Kind::stopped:
      break;
  }
  return "was stopped";
}

std::string Ending::name() const {
  constexpr std::array names{"exited",     "crashed",      "cpu-limit",
                             "idle",       "memory-limit", "process-limit",
                             "disk-limit", "output-limit", "stopped"};
  return names.at(static_cast<std::size_t>(kind));
}

class Process::Running {
 public:
  explicit Running(const Job& job)
      : limits_(job.limits),
        terminal_(job.terminal),
        input_(terminal_ ? make_terminal() : make_pipe(true)),
        output_(terminal_ ? duplicate(input_) : make_pipe(false)),
        error_(terminal_ ? Channel{} : make_pipe(false)),
        box_(job, {input_.theirs.get(), output_.theirs.get(),
                   (terminal_ ? output_ : error_).theirs.get()}) {}

  void write(std::string_view bytes) {
    if (ending_ || input_closed_ || bytes.empty()) return;
    unsent_ += bytes;
    idle_ms_ = 0;
    printed_bytes_ = 0;
    send_input();
  }

  void close_input() {
    if (terminal_ && !input_closed_) unsent_ += end_of_file_key;
    input_closed_ = true;
    send_input();
  }

  std::optional<std::string> read_line() {
    std::size_t end = 0;
    std::size_t searched = taken_;
    wait_until([&] {
      end = unread_.find('\n', std::exchange(searched, unread_.size()));
      return end != std::string::npos;
    });
    if (end == std::string::npos) end = unread_.size();
    if (taken_ == unread_.size()) return std::nullopt;
    std::string line = unread_.substr(taken_, end - taken_);
    taken_ = std::min(end + 1, unread_.size());
    if (taken_ > unread_.size() / 2) unread_.erase(0, std::exchange(taken_, 0));
    if (line.ends_with('\r')) line.pop_back();
    return line;
  }

  std::string read_until(bool waiting, std::string_view sign = {}) {
    wants_input_ = false;
    const auto has_signed = [&] { return !sign.empty() && unread_.ends_with(sign); };
    wait_until([&] { return waiting && (wants_input_ || has_signed()); },
               waiting && !signs_ ? std::chrono::milliseconds(1) : longest_nap);
    signs_ = has_signed();
    if (signs_) {
      waited_ = {};
      idle_ms_ = printed_bytes_ = 0;
    }
    return std::exchange(unread_, {}).substr(std::exchange(taken_, 0));
  }

  const Ending& stop(Kind reason) {
    if (!ending_) tell(Request::stop);
    while (!ending_) receive_report(reason);
    return *ending_;
  }

  const std::optional<Ending>& ending() const { return ending_; }
  bool reads_single_keys() const {
    termios modes{};
    return tcgetattr(input_.theirs.get(), &modes) == 0 && (modes.c_lflag & ICANON) == 0;
  }
  const Box& box() const { return box_; }
  std::string errors() const { return box_.without_folder(errors_); }

 private:
  // The wait also stops when the program ends. After each nap's worth of waiting, however it is
  // split up, the warden is asked what the program is doing, and the nap counts against it only if
  // it was then asleep. So neither its wait for a core nor ours counts.
  template <class Done>
  void wait_until(Done done, std::chrono::milliseconds nap = longest_nap) {
    const auto give_up_at = Clock::now() + std::chrono::minutes(10) +
                            std::chrono::milliseconds(100 * (limits_.cpu_ms + limits_.idle_ms));
    while (!done() && !ending_) {
      const auto start = Clock::now();
      if (printed_bytes_ > limits_.output_bytes) {
        stop(Kind::output);
      } else if (start > give_up_at) {
        throw std::runtime_error("the machine gave the program next to no CPU time");
      } else if (waited_ >= nap) {
        look(nap.count());
        waited_ = {};
        nap = std::min(2 * nap, longest_nap);
      } else {
        exchange_data(std::chrono::ceil<std::chrono::milliseconds>(nap - waited_));
        waited_ += Clock::now() - start;
      }
    }
  }

  void exchange_data(std::chrono::milliseconds patience) {
    std::array<pollfd, 4> events{{{output_.ours.get(), POLLIN},
                                  {error_.ours.get(), POLLIN},
                                  {unsent_.empty() ? -1 : input_.ours.get(), POLLOUT},
                                  {box_.control(), POLLIN}}};
    poll(events.data(), events.size(), patience.count());
    if (events[0].revents != 0) receive_output();
    if (events[1].revents != 0) receive_errors();
    if (events[2].revents != 0) send_input();
    if (events[3].revents != 0) receive_report(Kind::stopped);
  }

  void look(std::int64_t nap_ms) {
    const bool input_is_used_up = unsent_.empty() && !has_data(input_.theirs);
    tell(Request::look);
    const Report::Kind activity = receive_report(Kind::stopped);
    if (ending_ || activity == Report::Kind::busy) return;
    const std::int64_t printed_before = printed_bytes_;
    receive_all();
    wants_input_ = input_is_used_up && activity == Report::Kind::reading_input;
    // It may have been waiting for us to make room in a pipe.
    const bool held_up = printed_bytes_ - printed_before >= PIPE_BUF / 2 ||
                         (activity == Report::Kind::reading_input && !input_is_used_up);
    if (!held_up) idle_ms_ += nap_ms;
    const bool has_answered = wants_input_ || printed_bytes_ > printed_before;
    if (!held_up && !has_answered) life_idle_ms_ += nap_ms;
    if (printed_bytes_ > limits_.output_bytes) {
      stop(Kind::output);
    } else if (idle_ms_ > limits_.idle_ms ||
               life_idle_ms_ > idle_limits_in_a_life * limits_.idle_ms) {
      stop(Kind::idle);
    }
  }

  void tell(Request request) const { send(box_.control(), &request, sizeof request, MSG_NOSIGNAL); }

  Report::Kind receive_report(Kind reason_for_stopping) {
    Report report;
    ssize_t size = 0;
    // A warden that ends with a request unread resets the socket, but its last report is there.
    do {
      size = recv(box_.control(), &report, sizeof report, 0);
    } while (size < 0 && (errno == EINTR || errno == ECONNRESET));
    if (size != sizeof report) fail_with_what_was_printed();
    if (report.kind == Report::Kind::fault) {
      throw std::runtime_error(
          sim::printable({report.fault, strnlen(report.fault, sizeof report.fault)}));
    }
    if (report.kind == Report::Kind::ended) {
      receive_all();
      Ending ending{report.ending, report.code};
      if (ending.kind == Kind::stopped) ending.kind = reason_for_stopping;
      if (printed_bytes_ > limits_.output_bytes) ending.kind = Kind::output;
      ending.description = describe(ending, limits_);
      ending_ = std::move(ending);
    }
    return report.kind;
  }

  // Bubblewrap says why it could not start on the program's standard error.
  [[noreturn]] void fail_with_what_was_printed() {
    receive_all();
    const std::string& text = terminal_ ? unread_ : errors_;
    throw std::runtime_error(
        text.starts_with("bwrap: ")
            ? sim::printable(sim::trimmed(text.substr(0, std::min(text.find('\n'), text.size()))))
            : "the sandbox ended without a report");
  }

  void send_input() {
    if (!unsent_.empty()) {
      const ssize_t sent = ::write(input_.ours.get(), unsent_.data(), unsent_.size());
      unsent_.erase(0, std::max<ssize_t>(sent, 0));
    }
    if (input_closed_ && unsent_.empty()) input_.ours = {};
  }

  // Appends what there is, up to the limit, and gives whether there was anything.
  bool receive(const Channel& channel, std::string& text) {
    if (!channel.ours || printed_bytes_ > limits_.output_bytes) return false;
    std::array<char, 1 << 16> buffer;
    const ssize_t size = read(channel.ours.get(), buffer.data(), buffer.size());
    if (size <= 0) return false;
    text.append(buffer.data(), std::min<std::int64_t>(size, limits_.output_bytes - printed_bytes_));
    printed_bytes_ += size;
    return true;
  }

  bool receive_output() { return receive(output_, unread_); }

  bool receive_errors() {
    const bool received = receive(error_, errors_);
    if (errors_.size() > 2 * kept_error_bytes) {
      errors_.erase(kept_error_bytes, errors_.size() - 2 * kept_error_bytes);
    }
    return received;
  }

  void receive_all() {
    while (receive_output() || receive_errors()) {
    }
  }

  Limits limits_;
  bool terminal_;
  Channel input_;
  Channel output_;
  Channel error_;
  Box box_;

  std::string unsent_;
  bool input_closed_ = false;
  std::string unread_;
  std::size_t taken_ = 0;  // Of unread_, by read_line.
  std::string errors_;

  std::int64_t printed_bytes_ = 0;
  Clock::duration waited_{};  // Since the last look.
  std::int64_t idle_ms_ = 0;
  std::int64_t life_idle_ms_ = 0;
  bool wants_input_ = false;
  bool signs_ = false;  // It did when it last waited.
  std::optional<Ending> ending_;
};

Process::Process(const Job& job) : running_(std::make_unique<Running>(job)) {}
Process::Process(Process&&) noexcept = default;
Process& Process::operator=(Process&&) noexcept = default;
Process::~Process() = default;

void Process::write(std::string_view bytes) {
  running_->write(bytes);
}
void Process::close_input() {
  running_->close_input();
}
std::optional<std::string> Process::read_line() {
  return running_->read_line();
}
std::string Process::read_until_waiting(std::string_view sign) {
  return running_->read_until(true, sign);
}
bool Process::reads_single_keys() const {
  return running_->reads_single_keys();
}
std::string Process::read_to_end() {
  return running_->read_until(false);
}
const Ending& Process::stop() {
  return running_->stop(Kind::stopped);
}
const std::optional<Ending>& Process::ending() const {
  return running_->ending();
}
std::string Process::errors() const {
  return running_->errors();
}

std::string Process::without_folder(std::string text) const {
  return running_->box().without_folder(std::move(text));
}

Completed run_sandboxed(const Job& job, std::string_view input) {
  Process process(job);
  process.write(input);
  process.close_input();
  std::string output = process.read_to_end();
  return {process.stop(), std::move(output), process.errors()};
}

}  // namespace grading
