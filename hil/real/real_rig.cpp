#include "hil/real/real_rig.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <cerrno>
#include <ctime>

#include "hil/real/gpio_lines.hpp"
#include "hil/real/live_analyser.hpp"
#include "hil/real/serial_port.hpp"

namespace hil {
namespace {

class MonotonicClock final : public Clock {
 public:
  Time now() override {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return std::chrono::seconds(time.tv_sec) + Time(time.tv_nsec);
  }

  void sleep_until(Time deadline) override {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(deadline);
    const timespec time{seconds.count(), (deadline - seconds).count()};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, nullptr) == EINTR) continue;
  }

  bool set_urgent(bool urgent) override {
    // Below the kernel's interrupt threads, at 50, which deliver the edges and the serial bytes.
    const sched_param priority{urgent ? 40 : 0};
    const int policy = (urgent ? SCHED_FIFO : SCHED_OTHER) | SCHED_RESET_ON_FORK;
    return sched_setscheduler(0, policy, &priority) == 0;
  }
};

PinFile pin_file_for_this_pi() {
  PinFile pi4 = load_pin_file("pi4-2023-v0");
  PinFile pi5 = load_pin_file("pi5-2023-v0");
  return find_chip({pi4.chip, pi5.chip}).label == pi4.chip ? std::move(pi4) : std::move(pi5);
}

}  // namespace

Rig open_real_rig(const std::optional<std::string>& pin_file) {
  const PinFile file = pin_file ? load_pin_file(*pin_file) : pin_file_for_this_pi();
  const gpio::Chip chip = find_chip({file.chip});
  const auto lines = std::make_shared<GpioLines>(file, chip);
  Rig rig{.carrier = file.carrier,
          .wired = 0,
          .has_dc = file.dc.has_value(),
          .late_limit = file.late_limit,
          .clock = std::make_shared<MonotonicClock>(),
          .lines = lines,
          .serial = open_serial_port(file.serial, file.baud)};
  for (std::size_t pin = 0; pin < button_pins.size(); ++pin)
    rig.wired |= file.buttons[pin] ? PinSet{1} << pin : 0;

  ReadyFlasher ready = make_flasher(file, lines, rig.clock);
  rig.flasher = std::move(ready.flasher);
  if (const auto& settings = file.capture) {
    rig.analyser = live_analyser([options = settings->analyser] { return open_analyser(options); },
                                 settings->spi_clock);
  }
  rig.parts = {{"pin file", fmt::format("{}, for the board {}", file.name, file.carrier)},
               {"chip", fmt::format("{} at {}, through libgpiod {}; its lines are free", chip.label,
                                    chip.path, gpio::library_version())},
               {"serial", fmt::format("{} at {} baud", file.serial, file.baud)},
               {"flasher", ready.description}};
  return rig;
}

}  // namespace hil
