// The parts of a real rig that need no GPIO device. `./dev test-hil` tries those that do.
#include <gmock/gmock.h>
#include <poll.h>

#include <filesystem>
#include <future>
#include <thread>

#include "hil/core/bench.hpp"
#include "hil/emulated/emulated_board.hpp"
#include "hil/real/flashers.hpp"
#include "hil/real/live_analyser.hpp"
#include "hil/real/serial_port.hpp"
#include "hil/tests/bootloader.hpp"
#include "hil/tests/faulty_rig.hpp"
#include "hil/tests/test_access_port.hpp"
#include "io/program.hpp"
#include "io/tests/temporary_folder.hpp"
#include "sim/core/error.hpp"

namespace hil {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view small_pin_file = R"(chip = "chip"
serial = "/dev/serial0"
[buttons]
PA0 = 17
[lines]
reset = 5
boot0 = 13
[flash]
tool = "dfu-util"
)";

std::string with(std::string_view old_text, std::string_view new_text) {
  std::string text(small_pin_file);
  return text.replace(text.find(old_text), old_text.size(), new_text);
}

TEST(PinFile, EachReadyOneWiresItsBoardsButtonsAndAllAgreeOnTheLines) {
  std::array<std::optional<Offset>, button_pins.size()> lines;
  ASSERT_EQ(ready_pin_files().size(), 6);
  for (const std::string_view name : ready_pin_files()) {
    const PinFile file = load_pin_file(std::string(name));
    EXPECT_EQ(file.carrier, name.substr(4));
    EXPECT_EQ(file.chip, name.starts_with("pi4") ? "pinctrl-bcm2711" : "pinctrl-rp1");
    sim::Settings settings = sim::nano::info().setup().settings;
    settings.set("board", file.carrier);
    for (std::size_t pin = 0; pin < lines.size(); ++pin) {
      EXPECT_TRUE(file.buttons[pin] || (pins_of(settings, 0x3F) >> pin & 1) == 0) << name;
      if (!file.buttons[pin]) continue;
      EXPECT_EQ(lines[pin].value_or(*file.buttons[pin]), file.buttons[pin]) << name;
      lines[pin] = file.buttons[pin];
    }
  }
}

TEST(PinFile, AWrongOneIsRefusedWithTheLineAndTheFix) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {with("PA0", "PA5"), "rig.toml:4: unknown pin 'PA5'"},
      {with("PA0 = 17", "PA0 = 17\npa0 = 18"), "rig.toml:5: PA0 is given twice"},
      {with("17", "5"), "rig.toml:6: line 5 is already PA0's"},
      {with("17", "\"GPIO17\""), "rig.toml:4: 'PA0' must be a whole number"},
      {with("reset = 5", ""), "rig.toml:5: reset is missing; add"},
      {with("boot0 = 13", ""), "rig.toml:9: dfu-util needs BOOT0"},
      {with("dfu-util", "openocd"), "rig.toml:9: openocd needs jtag"},
      {with("dfu-util", "dfu-utl"), "did you mean dfu-util"},
      {with("[buttons]", "baud = 1234\n[buttons]"), "rig.toml:3: baud must be one of 9600"},
      {with("[buttons]", "board = \"2025\"\n[buttons]"), "2023-v0, 2023-v1, 2024"},
      {with("[flash]", "[analyser]\nrate_mhz = 24\n[flash]"), "40.5 MS/s"},
      {with("chip =", "chip"), "rig.toml:1: not valid TOML"},
      {"", "rig.toml:1: chip is missing"}};
  for (const auto& wrong : cases) {
    EXPECT_THAT([&] { parse_pin_file(wrong.first, "rig.toml"); },
                ThrowsMessage<sim::InputError>(HasSubstr(wrong.second)));
  }
  EXPECT_THAT([] { load_pin_file("pi5"); }, ThrowsMessage<sim::InputError>(HasSubstr("pi5-2024")));
}

// Passes what the emulated board sends through a pseudo-terminal and a real port.
class OverTheWire final : public Serial {
 public:
  explicit OverTheWire(std::shared_ptr<Serial> board) : board_(std::move(board)) {}

  void restart() override {
    board_->restart();
    port_->restart();
  }

  std::string read() override {
    const std::string sent = board_->read();
    terminal_.send(sent);
    std::string received;
    for (int tries = 0; received.size() < sent.size() && tries < 60'000; ++tries) {
      std::this_thread::sleep_for(1ms);
      received += port_->read();
    }
    return received;
  }

 private:
  std::shared_ptr<Serial> board_;
  PseudoTerminal terminal_;
  std::shared_ptr<Serial> port_ = open_serial_port(terminal_.path(), 115200);
};

TEST(SerialPort, CarriesTheLogUnchanged) {
  Rig rig = emulated_rig(false);
  rig.serial = std::make_shared<OverTheWire>(rig.serial);
  Bench bench(rig);
  bench.install(flash_of(reference));
  bench.restart(Means::serial);
  bench.schedule(pa0, 1s);
  bench.run_until(1100ms);
  EXPECT_THAT(bench.log().text(), HasSubstr("0 boot sokoban\r\n"));
  EXPECT_EQ(bench.log().triggers("left", 0), 1);
}

TEST(SerialPort, SaysWhenItIsTakenMissingOrGone) {
  auto terminal = std::make_unique<PseudoTerminal>();
  const auto port = open_serial_port(terminal->path(), 9600);
  EXPECT_EQ(port->read(), "");
  EXPECT_THAT([&] { open_serial_port(terminal->path(), 9600); },
              ThrowsMessage<RigError>(HasSubstr("another job")));
  terminal.reset();
  EXPECT_THAT([&] { port->read(); }, ThrowsMessage<RigError>(HasSubstr("has gone")));

  const io::TemporaryFolder folder;
  EXPECT_THAT([&] { open_serial_port(folder / "absent", 9600); },
              ThrowsMessage<RigError>(HasSubstr("raspi-config")));
  EXPECT_THAT([&] { open_serial_port(folder.write("plain", ""), 9600); },
              ThrowsMessage<RigError>(HasSubstr("to a serial port")));
}

struct LineLog final : BootLines {
  void hold_reset(bool held) override { done.emplace_back(held ? "reset" : "run"); }
  void set_boot0(bool high) override { done.emplace_back(high ? "boot0" : "flash"); }
  std::unique_ptr<JtagLines> take_jtag(const PinFile::Jtag& /*offsets*/) override {
    done.emplace_back("jtag");
    return std::move(jtag);
  }

  std::vector<std::string> done;
  std::unique_ptr<JtagLines> jtag;
};

struct Flashing : testing::Test {
  io::TemporaryFolder folder;
  PinFile file = parse_pin_file(small_pin_file, "rig.toml");
  std::shared_ptr<LineLog> lines = std::make_shared<LineLog>();

  void use(FlashTool tool) {
    file.flash = {tool, std::string(flash_tool_names.at(static_cast<std::size_t>(tool)))};
  }
  void use_script(const std::string& body) {
    file.flash.program = folder.write("tool", "#!/bin/sh\n" + body);
    std::filesystem::permissions(file.flash.program, std::filesystem::perms::owner_all);
  }
  std::shared_ptr<Flasher> flasher() {
    return make_flasher(file, lines, emulated_rig(false).clock).flasher;
  }
};

TEST_F(Flashing, TheRealStm32flashErasesWritesAndReadsBack) {
  const PseudoTerminal terminal;
  const auto kept_open = open_serial_port(terminal.path(), 115200);
  Bootloader chip;
  chip.flash.assign(chip.flash.size(), 'x');
  use(FlashTool::stm32flash);
  file.serial = terminal.path();
  file.flash.options = {"-m", "8n1"};  // A pseudo-terminal has no parity.
  const std::string image = flash_of(reference).substr(0, 2048);
  {
    const std::jthread board([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        pollfd waiting{terminal.descriptor(), POLLIN, 0};
        poll(&waiting, 1, 10);
        terminal.send(chip.answer(terminal.receive()));
      }
    });
    flasher()->write(image);
    EXPECT_EQ(flasher()->read(image.size()), image);
  }
  EXPECT_EQ(chip.flash.find_first_not_of('\xFF', image.size()), std::string::npos);
  lines->done.resize(4);
  EXPECT_THAT(lines->done, ElementsAre("boot0", "reset", "run", "flash"));

  EXPECT_THAT(
      [&] { flasher()->read(4); },
      ThrowsMessage<RigError>(AllOf(HasSubstr("Failed to init device"), HasSubstr("BOOT0"))));
}

TEST_F(Flashing, TheRealOpenocdReadsTheChipsIdThroughTheLinesOfEachReadyFile) {
  for (const std::string_view name : ready_pin_files()) {
    file.flash = load_pin_file(std::string(name)).flash;
    file.flash.options = {"-c", "log_output {" + folder / "log" + "}"};
    lines->jtag = std::make_unique<TestAccessPort>(0x1000563D);
    EXPECT_THROW(flasher()->read(4), RigError);  // No processor is behind that port.
    EXPECT_THAT(folder.read("log"), AllOf(HasSubstr("gd32vf103.cpu tap/device found: 0x1000563d"),
                                          testing::Not(HasSubstr("IR capture error"))));
  }
}

TEST_F(Flashing, TheRealOpenocdsFailureIsOneLineWithTheFix) {
  use(FlashTool::openocd);
  file.flash.options = {"-c", "adapter driver dummy; adapter speed 1000"};
  EXPECT_THAT([&] { flasher()->write("1234"); },
              ThrowsMessage<RigError>(HasSubstr("); check the board's power and the JTAG")));
}

TEST_F(Flashing, AJtagLineThatFailsIsTheCauseAndNotWhatOpenocdMakesOfIt) {
  struct Broken final : JtagLines {
    void drive(bool /*tck*/, bool /*tms*/, bool /*tdi*/) override {
      throw RigError("no such line");
    }
    bool read_tdo() override { return true; }
    void hold_reset(bool /*held*/) override {}
  };
  file.flash = load_pin_file("pi4-2024").flash;
  lines->jtag = std::make_unique<Broken>();
  EXPECT_THAT([&] { flasher()->read(4); }, ThrowsMessage<RigError>(HasSubstr("no such line")));
}

TEST_F(Flashing, AnOpenocdThatNeverAsksForItsLinesIsNotWaitedFor) {
  file.flash = load_pin_file("pi4-2024").flash;
  lines->jtag = std::make_unique<TestAccessPort>(0);
  use_script("echo \"Error: Can't find target/gd32vf103.cfg\"; exit 1");
  EXPECT_THAT([&] { flasher()->read(4); }, ThrowsMessage<RigError>(HasSubstr("correct options")));
  EXPECT_THAT(lines->done, ElementsAre("jtag"));
}

TEST_F(Flashing, DfuUtilIsGivenTheDeviceAndTheAddress) {
  use_script("echo dfu-util 0.11; echo \"$*\" >>" + folder / "calls" +
             "; case $* in *-U*) printf abcd >image.bin; esac");
  const auto dfu = flasher();
  dfu->write("abcd");
  EXPECT_EQ(dfu->read(4), "abcd");
  EXPECT_EQ(folder.read("calls"),
            "--version\n"
            "-d 28e9:0189 -a 0 -s 0x08000000:mass-erase:force -D image.bin\n"
            "-d 28e9:0189 -a 0 -s 0x08000000:4 -U image.bin\n");
}

// A serial number that no device has keeps it off any board that is plugged in.
TEST_F(Flashing, TheRealDfuUtilTakesThoseWordsAndGetsAsFarAsUsb) {
  file.flash.options = {"--serial", "none-such"};
  EXPECT_THAT([&] { flasher()->write(flash_of(reference)); },
              ThrowsMessage<RigError>(testing::ContainsRegex("No DFU capable|initialize libusb")));
}

TEST_F(Flashing, AMissingOrOldProgramIsRefusedBeforeItIsUsed) {
  file.flash.program = "no-such-flasher";
  EXPECT_THAT([&] { flasher(); }, ThrowsMessage<RigError>(HasSubstr("apt install dfu-util")));
  use_script("echo dfu-util 0.9");
  EXPECT_THAT([&] { flasher(); }, ThrowsMessage<RigError>(HasSubstr("install 0.10 or later")));
}

// Half a second of the reference firmware, and then an analyser that is unplugged.
class ShortLivedSource final : public capture::Source {
 public:
  explicit ShortLivedSource(std::shared_future<void> unplug) : unplug_(std::move(unplug)) {}

  capture::Hertz rate() const override { return capture::usual_rate; }
  capture::Samples read() override {
    if (++ms_ <= 500) return board_.run(synthesiser_);
    unplug_.wait();
    throw capture::CaptureError("unplugged");
  }

 private:
  std::shared_future<void> unplug_;
  EmulatedBoard board_{flash_of(reference)};
  capture::Synthesiser synthesiser_{{}};
  int ms_ = 0;
};

TEST(LiveAnalyser, ShowsTheLatestPictureAndThenTheFailure) {
  std::promise<void> unplug;
  const auto analyser =
      live_analyser([&] { return std::make_unique<ShortLivedSource>(unplug.get_future().share()); },
                    capture::usual_spi_clock);
  EmulatedBoard board(flash_of(reference));
  board.run(500);
  analyser->start();
  for (int i = 0; i < 60'000 && analyser->latest().pixels_written < board.screen().pixels_written;
       ++i)
    std::this_thread::sleep_for(1ms);
  const Screen seen = analyser->latest();
  EXPECT_TRUE(seen.picture && *seen.picture == *board.screen().picture);
  unplug.set_value();
  EXPECT_THAT(
      [&] {
        for (int i = 0; i < 60'000; ++i, std::this_thread::sleep_for(1ms)) analyser->latest();
      },
      ThrowsMessage<Glitch>("unplugged"));
}

}  // namespace
}  // namespace hil
