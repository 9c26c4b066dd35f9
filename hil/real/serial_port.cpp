#include "hil/real/serial_port.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <termios.h>

#include <cerrno>
#include <cstring>
#include <map>

#include "io/descriptor.hpp"
#include "sim/core/error.hpp"

namespace hil {
namespace {

const std::map<int, speed_t> speeds{{9600, B9600},     {19200, B19200},   {38400, B38400},
                                    {57600, B57600},   {115200, B115200}, {230400, B230400},
                                    {460800, B460800}, {921600, B921600}};

std::string_view advice_for(int error) {
  if (error == EACCES) return "join the group dialout, and log in again";
  if (error == ENOTTY) return "set serial in the pin file to a serial port";
  return "enable the serial port in raspi-config, or correct serial in the pin file";
}

class SerialPort final : public Serial {
 public:
  SerialPort(std::string path, int baud)
      : path_(std::move(path)),
        speed_(speeds.at(baud)),
        port_(open(path_.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
    if (port_.get() < 0 || !isatty(port_.get())) {
      throw RigError(fmt::format("{}: {}; {}", path_, std::strerror(errno), advice_for(errno)));
    }
    if (flock(port_.get(), LOCK_EX | LOCK_NB) != 0)
      throw RigError(path_ + ": another job has this serial port; wait for it to end");
    SerialPort::restart();
  }

  void restart() override {
    termios settings{};
    if (tcgetattr(port_.get(), &settings) != 0) fail_as_gone();
    cfmakeraw(&settings);
    cfsetspeed(&settings, speed_);
    settings.c_cflag = (settings.c_cflag | CLOCAL | CREAD) & ~(CSTOPB | CRTSCTS);
    // A board in reset leaves the line floating, and what that gives is not text.
    settings.c_iflag = IGNBRK | IGNPAR;
    // So that reading nothing is EAGAIN, and a read of no bytes means that the port has gone.
    settings.c_cc[VMIN] = 1;
    settings.c_cc[VTIME] = 0;
    if (tcsetattr(port_.get(), TCSANOW, &settings) != 0 || tcflush(port_.get(), TCIFLUSH) != 0)
      fail_as_gone();
  }

  std::string read() override {
    std::array<char, 4096> bytes;
    const ssize_t count = ::read(port_.get(), bytes.data(), bytes.size());
    if (count > 0) return {bytes.data(), static_cast<std::size_t>(count)};
    if (count == 0 || (errno != EAGAIN && errno != EINTR)) fail_as_gone();
    return {};
  }

 private:
  [[noreturn]] void fail_as_gone() const {
    throw RigError(path_ + ": the serial port has gone; plug it in again");
  }

  std::string path_;
  speed_t speed_;
  io::Descriptor port_;
};

}  // namespace

void require_known_baud(int baud) {
  if (speeds.contains(baud)) return;
  std::string choices;
  for (const auto& [known, code] : speeds)
    choices += fmt::format("{}{}", choices.empty() ? "" : ", ", known);
  throw sim::InputError("baud must be one of " + choices);
}

std::shared_ptr<Serial> open_serial_port(const std::string& path, int baud) {
  return std::make_shared<SerialPort>(path, baud);
}

}  // namespace hil
