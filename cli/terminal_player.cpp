#include "cli/terminal_player.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <optional>
#include <system_error>

#include "cli/output.hpp"
#include "grading/checks/routes.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

// However long the player thought, so that the same lines give the same replay, at a good pace.
constexpr int ms_per_line = 1500;
constexpr std::size_t most_line_bytes = 4096;
constexpr int most_lines = 50'000;

volatile std::sig_atomic_t stop_requested = 0;

void catch_stop_signals() {
  struct sigaction action {};
  action.sa_handler = [](int) { stop_requested = 1; };
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) sigaction(number, &action, nullptr);
}

class LineReader {
 public:
  // Nothing at the end of input or after a signal. A last line needs no newline.
  std::optional<std::string> next() {
    while (pending_.find('\n') == std::string::npos && pending_.size() <= most_line_bytes &&
           !ended_ && !stop_requested) {
      read_more();
    }
    if (stop_requested || pending_.empty()) return std::nullopt;
    std::string line = pending_.substr(0, pending_.find('\n'));
    pending_.erase(0, line.size() + 1);
    if (++lines_ > most_lines || line.size() > most_line_bytes) {
      throw sim::InputError(
          "standard input", lines_,
          fmt::format("a game takes at most {} lines of {} bytes", most_lines, most_line_bytes));
    }
    if (line.ends_with('\r')) line.pop_back();
    return std::string(sim::without_byte_order_mark(line));
  }

 private:
  void read_more() {
    // The timeout is for a signal that comes just before the wait.
    constexpr int timeout_ms = 250;
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, timeout_ms) <= 0) return;
    std::array<char, most_line_bytes> bytes{};
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count > 0) {
      pending_.append(bytes.data(), count);
    } else if (count == 0 || errno == EIO) {  // EIO: the terminal has gone.
      ended_ = true;
    } else if (errno != EINTR && errno != EAGAIN) {
      throw std::system_error(errno, std::generic_category(), "cannot read standard input");
    }
  }

  std::string pending_;
  int lines_ = 0;
  bool ended_ = false;
};

std::string coloured_line(std::string_view line) {
  const auto paint = [](std::string_view text, Style style) { return styled(text, style, true); };
  if (const std::size_t start = line.find("[#"); line.starts_with("|   ") && start != line.npos) {
    const std::size_t end = line.find_first_not_of('#', start + 1);
    const std::string_view bar = line.substr(start + 1, end - start - 1);
    const Style health = bar.size() > 6 ? Style::green : Style::red;
    return fmt::format("{}{}{}", line.substr(0, start + 1),
                       paint(bar, line.starts_with("|   health") ? health : Style::yellow),
                       line.substr(end));
  }
  if (line.starts_with("+=") || line.starts_with(" > ")) return paint(line, Style::bold);
  if (line.starts_with("  * ")) return paint(line, Style::yellow);
  const bool is_disabled_choice = line.starts_with("   ") && line.ends_with(')');
  return paint(line, is_disabled_choice ? Style::dim : Style::plain);
}

void show(const sim::Observation& observation) {
  print("\n");
  print(uses_colour() ? coloured_screen(observation.text) : observation.text);
  flush_output();
}

// A program that speaks the protocol may have no text of its own.
void show_submission(const sim::Observation& seen) {
  std::vector<std::string> rows;
  for (const std::string_view row : sim::split_lines(seen.text)) rows.emplace_back(row);
  if (seen.text.ends_with('\n')) rows.emplace_back();
  if (seen.text.empty() && !seen.fields.find("first_new_row")) {
    for (const sim::Entity* message : seen.all("message"))
      rows.emplace_back(message->attributes.text("text"));
    std::string& menu = rows.emplace_back();
    for (const sim::Entity* button : seen.all("button"))
      menu += fmt::format("[{}] ", button->attributes.text("name"));
    menu += fmt::format("{}> ", seen.fields.text("scene"));
  }
  for (auto row = static_cast<std::size_t>(seen.fields.number("first_new_row")); row < rows.size();
       ++row) {
    print(sim::printable(rows[row]) + (row + 1 < rows.size() ? "\n" : ""));
  }
  flush_output();
}

}  // namespace

void play_in_terminal(grading::RouteRecorder& route) {
  catch_stop_signals();
  const bool typing_shows = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
  LineReader lines;
  for (;;) {
    const sim::Fields& fields = route.now().fields;
    show_submission(route.now());
    const bool has_ended = route.fault().has_value();
    if (has_ended) {
      print("\n");
      flush_output();
      report(route.fault()->detail);
      if (!fields.find("ending")) return;
      report("Press Enter to start it again with its files, or Ctrl-D to finish.");
    } else if (fields.text("scene") == "exited") {
      return print("\n");
    }
    const auto line = lines.next();
    if (!line) return print("\n");
    if (!typing_shows) print(sim::printable(*line) + '\n');
    route.advance({}, route.game().ticks_in(ms_per_line));
    route.advance(has_ended ? sim::Input{.data = std::string(grading::restart)}
                            : sim::Input{.text = *line + '\n'},
                  1);
  }
}

std::string coloured_screen(std::string_view screen) {
  std::string text;
  for (const std::string_view line : sim::split_lines(screen)) text += coloured_line(line) + '\n';
  if (!screen.empty() && !screen.ends_with('\n')) text.pop_back();
  return text;
}

void play_in_terminal(replays::Session& session) {
  catch_stop_signals();
  const bool typing_shows = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
  LineReader lines;
  show(session.observe());
  while (!session.game().progress().exited) {
    const auto line = lines.next();
    if (!line) return print("\n");
    if (!typing_shows) print(sim::printable(*line) + '\n');
    session.advance({.text = *line + '\n'}, session.info().ticks_in(ms_per_line));
    show(session.observe());
  }
}

}  // namespace cli
