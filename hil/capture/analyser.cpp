// A live logic analyser, through sigrok-cli.
#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <sstream>
#include <thread>

#include "grading/sandbox/scratch.hpp"
#include "hil/capture/capture.hpp"
#include "hil/capture/channel_map.hpp"
#include "hil/capture/session_file.hpp"
#include "hil/capture/sigrok_process.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace hil::capture {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Arguments = std::vector<std::string>;
using Bytes = std::vector<std::uint8_t>;

constexpr auto time_to_start = 20s;  // The first use loads the analyser's firmware.
constexpr auto longest_lag = 3s;
constexpr std::size_t pipe_read_size = 1 << 20;
constexpr std::size_t largest_backlog = 256 << 20;

std::string analyser_name(const AnalyserOptions& options) {
  return "the logic analyser " + sim::excerpt(options.driver);
}

[[noreturn]] void report(const AnalyserOptions& options, std::string_view what,
                         const SigrokProcess& process) {
  std::string said = process.complaint();
  const auto mentions = [&said](std::string_view words) {
    return sim::contains(sim::lower_case(said), words);
  };
  std::string_view advice;
  if (mentions("no devices found")) advice = "; check its USB cable, and sigrok-cli --scan";
  if (mentions("driver") && mentions("not found")) advice = "; sigrok-cli -L lists the drivers";
  if (mentions("firmware")) advice = "; install the package sigrok-firmware-fx2lafw";
  if (mentions("libusb_error_access")) advice = "; join the group plugdev, and plug it in again";
  if (mentions("claim")) advice = "; close any other program that is using it";
  if (mentions("only sent")) advice = "; give it a USB controller of its own";
  if (!said.empty()) said = " (" + said + ")";
  throw CaptureError(fmt::format("{} {}{}{}", analyser_name(options), what, said, advice));
}

std::string run_to_end(const AnalyserOptions& options, const Arguments& arguments) {
  SigrokProcess process(options.program, arguments);
  std::string output;
  Bytes buffer(4096);
  while (output.size() < pipe_read_size) {
    const auto count = process.read(buffer, time_to_start);
    if (!count) report(options, "does not answer", process);
    if (*count == 0) break;
    output.append(reinterpret_cast<const char*>(buffer.data()), *count);
  }
  if (!process.stop()) report(options, "cannot be used", process);
  return output;
}

// From the line "demo - Demo device with 13 channels: D0 D1 ...".
std::vector<std::string> channel_names(const AnalyserOptions& options) {
  constexpr std::string_view label = " channels: ";
  const std::string shown = run_to_end(options, {"--driver", options.driver, "--show"});
  const std::size_t start = shown.find(label);
  if (start == std::string::npos) {
    throw CaptureError(analyser_name(options) + " lists no channels; try sigrok-cli --scan");
  }
  std::istringstream line(shown.substr(0, shown.find('\n', start)).substr(start + label.size()));
  std::vector<std::string> names;
  for (std::string name; line >> name;) names.push_back(name);
  return names;
}

// Drivers differ in where they put a channel when those below it are off, so none of them is.
Arguments capture_arguments(const AnalyserOptions& options) {
  const std::vector<std::string> names = channel_names(options);
  std::vector<std::string_view> used(names.begin(), names.end());
  used.resize(ChannelMap(options.channels, names, analyser_name(options)).highest_channel() + 1);
  return {"--driver",   options.driver,
          "--config",   fmt::format("samplerate={}", options.rate),
          "--channels", sim::joined(used, ",")};
}

// A stream of binary says neither how wide a sample is, nor whether the driver chose another rate.
// A short capture into a session file says both.
SessionHeader try_capture(const AnalyserOptions& options, Arguments arguments) {
  const grading::Scratch scratch;
  const std::string file = scratch.path() + "/trial.sr";
  arguments.insert(arguments.end(), {"--samples", "1024", "--output-file", file});
  SigrokProcess process(options.program, arguments);
  for (Bytes ignored(4096); process.read(ignored, time_to_start).value_or(0) > 0;) {
  }
  // It can end with success after the driver has refused.
  const std::string refusal = fmt::format("cannot capture at {} samples a second", options.rate);
  if (!process.stop() || !std::filesystem::exists(file)) report(options, refusal, process);
  try {
    SessionHeader header = read_session_header(file);
    if (header.rate == options.rate) return header;
  } catch (const sim::InputError&) {
    report(options, refusal, process);
  }
  report(options, refusal, process);
}

// A thread of its own empties the pipe, because the analyser cannot wait while the caller is busy.
class Analyser : public Source {
 public:
  Analyser(const AnalyserOptions& options, const SessionHeader& header, const Arguments& arguments)
      : options_(options),
        width_(header.width),
        map_(options.channels, header.names, analyser_name(options), header.width),
        process_(options.program, arguments),
        pump_([this](const std::stop_token& stop) { pump(stop); }) {
    std::unique_lock lock(mutex_);
    wait_for_samples(lock);
  }

  Hertz rate() const override { return options_.rate; }

  Samples read() override {
    while (true) {
      std::unique_lock lock(mutex_);
      wait_for_samples(lock);
      const Bytes bytes = std::move(backlog_.front());
      backlog_.pop_front();
      backlog_size_ -= bytes.size();
      lock.unlock();
      if (const Samples samples = map_.convert(bytes); !samples.empty()) return samples;
    }
  }

 private:
  void wait_for_samples(std::unique_lock<std::mutex>& lock) {
    changed_.wait(lock, [this] { return failure_ || !backlog_.empty(); });
    if (failure_) std::rethrow_exception(failure_);
  }

  void pump(const std::stop_token& stop) {
    try {
      Bytes buffer(pipe_read_size);
      Clock::time_point deadline = Clock::now() + time_to_start;
      while (!stop.stop_requested()) {
        const auto count = process_.read(buffer, 20ms);
        if (count == 0U) {
          process_.stop();
          report(options_, "stopped", process_);
        }
        if (count) deadline = take(std::span(buffer).first(*count)) + longest_lag;
        if (Clock::now() > deadline) {
          report(options_, "is sending fewer samples than its rate makes", process_);
        }
      }
    } catch (...) {
      const std::lock_guard lock(mutex_);
      failure_ = std::current_exception();
      changed_.notify_all();
    }
  }

  // Gives the time at which the last of these was sampled.
  Clock::time_point take(std::span<const std::uint8_t> bytes) {
    received_ += bytes.size();
    const auto length = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(
        static_cast<double>(received_) / static_cast<double>(width_ * options_.rate)));
    const std::lock_guard lock(mutex_);
    started_at_ = std::min(started_at_, Clock::now() - length);
    backlog_size_ += bytes.size();
    if (backlog_size_ > largest_backlog) {
      throw CaptureError("samples were lost: this computer did not keep up with " +
                         analyser_name(options_));
    }
    backlog_.emplace_back(bytes.begin(), bytes.end());
    changed_.notify_all();
    return started_at_ + length;
  }

  AnalyserOptions options_;
  std::size_t width_;
  ChannelMap map_;
  SigrokProcess process_;
  std::uint64_t received_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Bytes> backlog_;
  std::size_t backlog_size_ = 0;
  Clock::time_point started_at_ = Clock::time_point::max();
  std::exception_ptr failure_;

  std::jthread pump_;  // Last, so that it ends first.
};

}  // namespace

std::unique_ptr<Source> open_analyser(const AnalyserOptions& options) {
  if (options.rate <= 0) throw sim::InputError("the logic analyser's rate must be above 0");
  Arguments arguments = capture_arguments(options);
  const SessionHeader header = try_capture(options, arguments);
  arguments.insert(arguments.end(), {"--continuous", "--output-format", "binary"});
  return std::make_unique<Analyser>(options, header, arguments);
}

}  // namespace hil::capture
