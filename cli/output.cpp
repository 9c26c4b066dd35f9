#include "cli/output.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "io/environment.hpp"
#include "io/files.hpp"
#include "sim/core/counted.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

[[noreturn]] void fail_to_write() {
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_write();
}

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout)) fail_to_write();
}

void report(std::string_view line) {
  std::fputs((sim::printable(line) + '\n').c_str(), stderr);
}

void warn(std::string_view warning) {
  report(fmt::format("playgrade: warning: {}", warning));
}

Exit reporting_errors(const std::function<Exit()>& work) {
  try {
    return work();
  } catch (const sim::InputError& error) {
    report(fmt::format("playgrade: {}", error.what()));
    return Exit::bad_input;
  } catch (const std::bad_alloc&) {
    report("playgrade: out of memory");
  } catch (const std::logic_error& error) {
    report(fmt::format("playgrade: internal error: {}", error.what()));
  } catch (const std::exception& error) {
    report(fmt::format("playgrade: {}", error.what()));
  }
  return Exit::fault;
}

Exit attempt(const std::function<void()>& work) {
  return reporting_errors([&] {
    work();
    return Exit::done;
  });
}

void refuse_overwriting(const std::string& output, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    if (!io::is_same_file(output, input)) continue;
    throw sim::InputError(fmt::format("{}: the output would overwrite an input", output));
  }
}

void refuse_overwriting(const Arguments& arguments, const std::vector<std::string_view>& outputs,
                        const std::vector<std::string>& inputs) {
  for (const std::string_view option : outputs) {
    if (const auto output = arguments.find(option)) refuse_overwriting(*output, inputs);
  }
}

std::string duration_text(std::int64_t ticks, int tick_ms) {
  return fmt::format("{} ({} s)", sim::counted(ticks, "tick", "ticks"), ticks * tick_ms / 1000.0);
}

bool uses_colour() {
  return isatty(STDOUT_FILENO) && io::environment("NO_COLOR").empty() &&
         io::environment("TERM") != "dumb";
}

std::string styled(std::string_view text, Style style, bool colour) {
  constexpr std::array codes{0, 1, 2, 31, 32, 33};
  if (!colour || style == Style::plain || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(style)), text);
}

}  // namespace cli
