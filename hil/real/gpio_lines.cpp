#include "hil/real/gpio_lines.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <utility>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace hil {
namespace {

using Mode = gpio::Line::Mode;

constexpr std::string_view our_name = "playgrade";
constexpr std::array fatal_signals{SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                   SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ,
                                   SIGABRT, SIGSEGV, SIGBUS,  SIGFPE,  SIGILL};

std::atomic<GpioLines*> lines_in_use;

void release_and_die(int signal) {
  if (GpioLines* lines = lines_in_use) lines->release_all();
  std::raise(signal);
}

void release_on_signals() {
  for (const int signal : fatal_signals) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    action.sa_handler = release_and_die;
    action.sa_flags = SA_RESETHAND;
    sigaction(signal, &action, nullptr);
  }
}

std::vector<std::string> chip_paths() {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator("/dev")) {
    if (entry.path().filename().string().starts_with("gpiochip") && !entry.is_symlink())
      paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

gpio::Chip find_chip(const std::vector<std::string>& labels) {
  std::string others;
  std::string trouble;
  for (const std::string& path : chip_paths()) {
    try {
      gpio::Chip chip = gpio::read_chip(path);
      if (std::ranges::count(labels, chip.label) > 0) return chip;
      others += fmt::format("{}{}", others.empty() ? "" : ", ", chip.label);
    } catch (const std::system_error& error) {
      const bool denied = error.code() == std::errc::permission_denied;
      trouble = fmt::format("{}: {}; {}", path, error.code().message(),
                            denied ? "join the group gpio, and log in again" : "see gpiodetect");
    }
  }
  if (!trouble.empty()) throw RigError(trouble);
  if (others.empty()) {
    throw RigError(
        "this machine has no GPIO chip; run this on the rig's Raspberry Pi, or try --rig emulated");
  }
  throw RigError(fmt::format("no GPIO chip is labelled {}; give --rig a pin file whose chip is {}",
                             sim::joined({labels.begin(), labels.end()}, " or "),
                             others.find(',') == std::string::npos ? others : "one of " + others));
}

GpioLines::GpioLines(const PinFile& file, gpio::Chip chip)
    : chip_(std::move(chip)), dc_offset_(file.dc) {
  if (file.highest_offset >= chip_.lines) {
    throw sim::InputError(fmt::format("{}: {} has lines 0 to {}, and no line {}", file.name,
                                      chip_.label, chip_.lines - 1, file.highest_offset));
  }
  for (std::size_t pin = 0; pin < button_pins.size(); ++pin) {
    if (const auto offset = file.buttons[pin])
      buttons_[pin] = request(*offset, Mode::active_high, button_pins[pin].name);
  }
  reset_ = request(file.reset, Mode::open_drain, "reset");
  if (file.boot0) boot0_ = request(*file.boot0, Mode::active_high, "boot0");
  if (dc_offset_) request(*dc_offset_, Mode::edges, "dc");
  lines_in_use = this;
  release_on_signals();
}

GpioLines::~GpioLines() {
  release_all();
  lines_in_use = nullptr;
}

GpioLines::Held GpioLines::request(Offset offset, Mode mode, std::string_view purpose) const {
  try {
    return std::make_unique<gpio::Line>(chip_.path, offset, mode,
                                        fmt::format("{} {}", our_name, getpid()));
  } catch (const std::system_error& error) {
    const std::string line = fmt::format("line {} of {} ({})", offset, chip_.label, purpose);
    if (error.code() != std::errc::device_or_resource_busy)
      throw RigError(fmt::format("{}: {}; choose another line", line, error.code().message()));
    const std::string holder = gpio::holder_of(chip_.path, offset);
    if (holder.starts_with(our_name))
      throw RigError(fmt::format("another job has the rig ({}); wait for it to end", holder));
    throw RigError(fmt::format("{} is held by {}; turn that off, or choose another line", line,
                               holder.empty() ? "the kernel" : sim::excerpt(holder)));
  }
}

void GpioLines::set(gpio::Line& line, bool active) const {
  if (line.set(active)) return;
  throw RigError(fmt::format("{}: cannot set a line: {}", chip_.path, std::strerror(errno)));
}

void GpioLines::press(PinSet pins) {
  for (std::size_t pin = 0; pin < buttons_.size(); ++pin) {
    if (((pins ^ pressed_) >> pin & 1) != 0) set(*buttons_[pin], (pins >> pin & 1) != 0);
  }
  pressed_ = pins;
}

void GpioLines::hold_reset(bool held) {
  set(*reset_, held);
}

void GpioLines::watch_dc(bool watched) {
  dc_.reset();
  if (watched) dc_ = request(dc_offset_.value(), Mode::edges, "dc");
}

Edges GpioLines::read_edges() {
  return dc_->read_edges();
}

void GpioLines::set_boot0(bool high) {
  if (boot0_) set(*boot0_, high);
}

class GpioLines::HeldJtag final : public JtagLines {
 public:
  HeldJtag(GpioLines& rig, const PinFile::Jtag& offsets)
      : rig_(rig),
        offsets_(offsets),
        tdo_(rig.request(offsets.tdo, Mode::input, purpose)),
        tck_{rig.request(offsets.tck, Mode::active_high, purpose)},
        tms_{rig.request(offsets.tms, Mode::active_high, purpose)},
        tdi_{rig.request(offsets.tdi, Mode::active_high, purpose)} {}

  // A Pi would go on driving them, and firmware may use those pins for something else.
  ~HeldJtag() override {
    tck_.line.reset();
    tms_.line.reset();
    tdi_.line.reset();
    try {
      for (const Offset offset : {offsets_.tck, offsets_.tms, offsets_.tdi}) {
        rig_.request(offset, Mode::input, "JTAG");
      }
    } catch (const RigError&) {  // Whoever has taken one has set it up anew.
    }
  }

  void drive(bool tck, bool tms, bool tdi) override {
    set(tdi_, tdi);
    set(tms_, tms);
    set(tck_, tck);
  }
  bool read_tdo() override { return tdo_->is_high(); }
  void hold_reset(bool held) override { rig_.hold_reset(held); }

 private:
  static constexpr std::string_view purpose = "JTAG; turn SPI off in raspi-config";

  struct Output {
    Held line;
    bool is_high = false;
  };

  // Each change is a system call, and most requests change only the clock.
  void set(Output& output, bool high) const {
    if (std::exchange(output.is_high, high) != high) rig_.set(*output.line, high);
  }

  GpioLines& rig_;
  PinFile::Jtag offsets_;
  Held tdo_;
  Output tck_;
  Output tms_;
  Output tdi_;
};

std::unique_ptr<JtagLines> GpioLines::take_jtag(const PinFile::Jtag& offsets) {
  return std::make_unique<HeldJtag>(*this, offsets);
}

void GpioLines::release_all() noexcept {
  for (const Held& button : buttons_) {
    if (button) button->set(false);
  }
  if (boot0_) boot0_->set(false);
  reset_->set(false);
}

}  // namespace hil
