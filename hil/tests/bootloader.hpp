// A stand-in for the chip's serial bootloader, for the real stm32flash to talk to.
#pragma once

#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "io/descriptor.hpp"
#include "sim/nano/chip.hpp"

namespace hil {

// The board's end of a serial line.
class PseudoTerminal {
 public:
  PseudoTerminal() : master_(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
    if (master_.get() < 0 || unlockpt(master_.get()) != 0)
      throw std::runtime_error("no pseudo-terminal");
    termios raw{};
    tcgetattr(master_.get(), &raw);
    cfmakeraw(&raw);
    tcsetattr(master_.get(), TCSANOW, &raw);
  }

  std::string path() const { return ptsname(master_.get()); }
  int descriptor() const { return master_.get(); }

  // As on a wire, what nobody takes is lost.
  bool send(const std::string& bytes) const {
    return bytes.empty() || write(master_.get(), bytes.data(), bytes.size()) > 0;
  }
  std::string receive() const {
    std::array<char, 1024> bytes;
    const ssize_t count = read(master_.get(), bytes.data(), bytes.size());
    return {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
  }

 private:
  io::Descriptor master_;
};

// The commands of ST's protocol that identify, erase, write and read. Checksums are not checked.
class Bootloader {
 public:
  std::string flash = std::string(sim::nano::flash_size, '\xFF');

  void reset() {
    await(Part::greeting, 1);
    heard_.clear();
  }

  std::string answer(const std::string& bytes) {
    heard_ += bytes;
    std::string answers;
    // Each run of stm32flash starts so, and in a test no reset comes before it.
    if (part_ == Part::command && heard_ == "\x7F") await(Part::greeting, 1);
    while (heard_.size() >= wanted_) {
      // Data has its length in front, and a checksum behind.
      if (part_ == Part::data) wanted_ = byte(heard_[0]) + 3;
      if (heard_.size() < wanted_) break;
      const std::string part = heard_.substr(0, wanted_);
      heard_.erase(0, wanted_);
      answers += ack + take(part);
    }
    return answers;
  }

 private:
  enum class Part { greeting, command, address, length, data, pages };
  static constexpr char ack = 0x79;
  static constexpr char get = 0x00, version = 0x01, identify = 0x02, read = 0x11, write = 0x31,
                        erase = 0x43;

  static std::size_t byte(char value) { return static_cast<unsigned char>(value); }

  void await(Part part, std::size_t bytes) {
    part_ = part;
    wanted_ = bytes;
  }

  std::string take_command(char command) {
    command_ = command;
    if (command == read || command == write) await(Part::address, 5);
    if (command == erase) await(Part::pages, 2);
    if (command == get) return {6, 0x22, get, version, identify, read, write, erase, ack};
    if (command == version) return {0x22, 0, 0, ack};
    return command == identify ? std::string{1, 0x04, 0x10, ack} : "";
  }

  // Gives what follows the acknowledgement.
  std::string take(const std::string& bytes) {
    const Part part = part_;
    await(Part::command, 2);
    if (part == Part::command) return take_command(bytes[0]);
    if (part == Part::length) return flash.substr(offset_, byte(bytes[0]) + 1);
    if (part == Part::pages && byte(bytes[0]) == 0xFF) flash.assign(flash.size(), '\xFF');
    if (part == Part::address) {
      offset_ = byte(bytes[1]) << 16 | byte(bytes[2]) << 8 | byte(bytes[3]);
      await(command_ == read ? Part::length : Part::data, 2);
    }
    // Flash can only have bits cleared.
    for (std::size_t i = 0; part == Part::data && i <= byte(bytes[0]); ++i)
      flash.at(offset_ + i) &= bytes[1 + i];
    return {};
  }

  std::string heard_;
  Part part_ = Part::greeting;
  std::size_t wanted_ = 1;
  char command_ = 0;
  std::size_t offset_ = 0;
};

}  // namespace hil
