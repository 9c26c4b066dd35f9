// The emulated board, behind the lines of a gpio-sim chip and a pseudo-terminal.
//
//   hil_guest_board PIN_FILE CHIP_FOLDER_IN_SYSFS NUMBER_OF_ITS_FIRST_LINE TRACE_PIPE
#include <fmt/core.h>
#include <poll.h>

#include <cstdio>
#include <filesystem>

#include "hil/emulated/emulated_board.hpp"
#include "hil/real/pin_file.hpp"
#include "hil/tests/bootloader.hpp"

namespace hil {
namespace {

// Waking is what costs the host most. It delays what the board says, but not when it is pressed.
constexpr int nap_ms = 10;

int open_or_throw(const std::string& path, int flags) {
  const int file = open(path.c_str(), flags);
  if (file < 0) throw std::runtime_error("cannot open " + path);
  return file;
}

// A line that the rig drove, or stopped driving.
struct Change {
  Time time;
  Offset line = 0;
  std::optional<bool> high;
  std::optional<bool> driven;
};

// gpio-sim tells nobody when an output changes, but the kernel's trace does, to the microsecond.
class Trace {
 public:
  Trace(const std::string& pipe, unsigned first_line)
      : pipe_(open_or_throw(pipe, O_RDONLY | O_NONBLOCK)), first_line_(first_line) {}

  std::vector<Change> take() {
    std::array<char, 4096> bytes;
    for (ssize_t count = 0; (count = read(pipe_.get(), bytes.data(), bytes.size())) > 0;)
      text_.append(bytes.data(), count);
    std::vector<Change> changes;
    for (std::size_t end = 0; (end = text_.find('\n')) != std::string::npos;) {
      if (const auto change = parse(text_.substr(0, end))) changes.push_back(*change);
      text_.erase(0, end + 1);
    }
    return changes;
  }

 private:
  // "NAME-12 [000] ..... 3.000250: gpio_value: 529 set 1", or "gpio_direction: 517 out (0)"
  std::optional<Change> parse(const std::string& line) const {
    long seconds = 0;
    long micros = 0;
    unsigned number = 0;
    std::array<char, 4> word{};
    if (std::sscanf(line.c_str(), "%*[^]]] %*s %9ld.%6ld: %*s %9u %3s", &seconds, &micros, &number,
                    word.data()) != 4) {
      throw std::runtime_error("the trace says " + line);
    }
    const std::string_view action = word.data();
    if (action == "get") return std::nullopt;
    Change change{std::chrono::seconds(seconds) + std::chrono::microseconds(micros),
                  number - first_line_};
    if (action == "set") change.high = line.ends_with('1');
    if (action != "set") change.driven = action == "out";
    return change;
  }

  io::Descriptor pipe_;
  unsigned first_line_;
  std::string text_;
};

class WiredBoard {
 public:
  WiredBoard(PinFile file, const std::string& chip)
      : file_(std::move(file)),
        dc_(open_or_throw(fmt::format("{}/sim_gpio{}/pull", chip, file_.dc.value()), O_WRONLY)),
        kept_open_(open_or_throw(serial_.path(), O_RDWR | O_NOCTTY)) {
    std::filesystem::create_symlink(serial_.path(), file_.serial);
  }

  [[noreturn]] void follow(Trace trace) {
    for (;;) {
      pollfd waiting{serial_.descriptor(), POLLIN, 0};
      poll(&waiting, 1, nap_ms);
      const Time now = std::chrono::steady_clock::now().time_since_epoch();
      for (const Change& change : trace.take()) apply(change);
      run_until(now - milliseconds(1));
      const std::string heard = serial_.receive();
      if (in_bootloader_) serial_.send(bootloader_.answer(heard));
    }
  }

 private:
  void apply(const Change& change) {
    run_until(change.time);
    // RST has a pull-up, and may only ever be driven low.
    if (change.line == file_.reset && change.driven) hold_reset(*change.driven, change.time);
    if (!change.high) return;
    if (change.line == file_.boot0) boot0_ = *change.high;
    for (std::size_t pin = 0; pin < button_pins.size(); ++pin) {
      if (change.line != file_.buttons[pin]) continue;
      pins_ = *change.high ? pins_ | PinSet{1} << pin : pins_ & ~(PinSet{1} << pin);
    }
  }

  void hold_reset(bool held, Time time) {
    if (std::exchange(in_reset_, held) == held) return;
    bootloader_.reset();
    in_bootloader_ = !held && boot0_;
    board_.reset();
    if (!held && !boot0_) board_ = std::make_unique<EmulatedBoard>(bootloader_.flash);
    board_time_ = time;
  }

  void run_until(Time time) {
    const auto stretch = std::chrono::round<milliseconds>(time - board_time_);
    if (!board_ || stretch.count() <= 0) return;
    const std::int64_t written = board_->screen().pixels_written;
    board_->press(pins_);
    board_->run(stretch.count());
    board_time_ += stretch;
    serial_.send(board_->take_sent());
    if (board_->screen().pixels_written == written) return;
    // Drawing takes three commands, and DC goes down and up for each.
    for (int edge = 0; edge < 6; ++edge) {
      const std::string_view pull = edge % 2 == 0 ? "pull-down" : "pull-up";
      if (pwrite(dc_.get(), pull.data(), pull.size(), 0) < 0)
        throw std::runtime_error("cannot pull DC");
    }
  }

  PinFile file_;
  io::Descriptor dc_;
  PseudoTerminal serial_;
  io::Descriptor kept_open_;
  Bootloader bootloader_;
  std::unique_ptr<EmulatedBoard> board_;  // Null while it runs no firmware.
  Time board_time_{};
  PinSet pins_ = 0;
  bool boot0_ = false;
  bool in_reset_ = false;
  bool in_bootloader_ = false;
};

}  // namespace
}  // namespace hil

int main(int argc, char** argv) {
  try {
    if (argc == 5) {
      hil::WiredBoard(hil::load_pin_file(argv[1]), argv[2])
          .follow(hil::Trace(argv[4], std::stoul(argv[3])));
    }
  } catch (const std::exception& error) {
    fmt::print(stderr, "board: {}\n", error.what());
  }
  return 2;
}
