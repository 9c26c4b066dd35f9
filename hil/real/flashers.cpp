#include "hil/real/flashers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "grading/sandbox/scratch.hpp"
#include "io/files.hpp"
#include "io/program.hpp"
#include "sim/core/text.hpp"

namespace hil {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using grading::Scratch;
using Words = std::vector<std::string>;
using Version = std::pair<int, int>;

constexpr auto time_limit = 5min;

// Something that a program prints when it fails, and what to do about it.
struct Symptom {
  std::string_view text;
  std::string_view fix;
};

struct Tool {
  std::string_view before_version;  // In what --version prints; empty if any version will do.
  Version oldest;
  std::string_view why_no_older;
  Time bootloader_start;          // Zero for a tool that needs no bootloader.
  std::vector<Symptom> symptoms;  // The nearest to a cause come first.
};

// In the order of FlashTool. The symptoms are from the sources of OpenOCD 0.12, dfu-util 0.11 and
// stm32flash 0.7.
const std::array<Tool, 3> tools{{
    {"Debugger ",
     {0, 12},
     "does not know the GD32VF103",
     0ms,
     {{"interrogation failed", "check the board's power and the JTAG wires"},
      {"IR capture error", "check the board's power and the JTAG wires"},
      {"was not found", "install an OpenOCD that has this adapter"},
      {"Can't find", "correct options in the pin file"},
      {"not halted", "check the wire to RST"},
      {"protected", "remove the flash's protection"},
      {"Error", "check the board's power and the JTAG and RST wires"}}},
    {"dfu-util ",
     {0, 10},
     "reports success on a GD32VF103 that it has not written",
     2s,
     {{"Cannot open DFU device", "add a udev rule that lets you use the USB device 28e9:0189"},
      {"No DFU capable", "check the USB cable, and the wires to BOOT0 and RST"},
      {"More than one DFU", "pick one with options = [\"--path\", \"BUS-PORT\"]"},
      {"unable to initialize libusb", "run this on a machine with USB"}}},
    {"",
     {0, 0},
     "",
     200ms,
     {{"Failed to set terminal flags", "use a port that can do even parity, as a Pi's PL011 can"},
      {"Failed to open port", "check serial in the pin file"},
      {"Failed to init device", "check the power, and the wires to PA9, PA10, BOOT0 and RST"},
      {"Unknown/unsupported device", "check that the board is a Longan Nano"},
      {"Failed to read memory", "remove the flash's protection with stm32flash -k"},
      {"Failed to erase memory", "remove the flash's protection with stm32flash -u"},
      {"Failed to", "check the power, and the wires to PA9 and PA10"}}},
}};

// The programs run in a folder of their own, so that no path has to be quoted for Tcl.
std::string image_in(const Scratch& scratch) {
  return scratch.path() + "/image.bin";
}

std::string failure_text(const Tool& tool, const io::Finished& finished) {
  if (!finished.status) return fmt::format("did not end in {} minutes", time_limit.count());
  std::string output = finished.output;
  std::ranges::replace(output, '\r', '\n');
  const std::vector<std::string_view> lines = sim::split_lines(sim::trimmed(output));
  for (const Symptom& symptom : tool.symptoms) {
    for (const std::string_view line : lines) {
      if (!sim::contains(line, symptom.text)) continue;
      return fmt::format("failed ({}); {}", sim::printable(sim::trimmed(line)), symptom.fix);
    }
  }
  return fmt::format("failed with status {} ({})", *finished.status,
                     lines.empty() ? "no message" : sim::printable(lines.back().substr(0, 200)));
}

class ProgramFlasher final : public Flasher {
 public:
  ProgramFlasher(PinFile file, std::string program, std::shared_ptr<BootLines> lines,
                 std::shared_ptr<Clock> clock)
      : file_(std::move(file)),
        program_(std::move(program)),
        lines_(std::move(lines)),
        clock_(std::move(clock)) {}

  // All is erased, so that nothing of one student's firmware is left for the next.
  void write(const std::string& bytes) override {
    const Scratch scratch;
    io::write_file_atomically(image_in(scratch), bytes);
    switch (file_.flash.tool) {
      case FlashTool::openocd:
        return run(
            openocd("flash erase_sector 0 0 last; flash write_image image.bin 0x08000000 bin"),
            scratch);
      case FlashTool::dfu_util:
        return run(dfu_util({"-s", "0x08000000:mass-erase:force", "-D", "image.bin"}), scratch);
      case FlashTool::stm32flash:
        run(stm32flash({"-o"}), scratch);
        return run(stm32flash({"-f", "-e", "0", "-w", "image.bin"}), scratch);
    }
  }

  std::string read(std::size_t size) override {
    const Scratch scratch;
    const std::string range = fmt::format("0x08000000:{}", size);
    const FlashTool tool = file_.flash.tool;
    run(tool == FlashTool::openocd
            ? openocd(fmt::format("dump_image image.bin 0x08000000 {}", size))
        : tool == FlashTool::dfu_util ? dfu_util({"-s", range, "-U", "image.bin"})
                                      : stm32flash({"-S", range, "-r", "image.bin"}),
        scratch);
    if (!io::file_exists(image_in(scratch)))
      throw RigError(file_.flash.program + " read nothing back; check program in the pin file");
    return io::read_file(image_in(scratch), 2 * sim::nano::flash_size);
  }

 private:
  Words openocd(const std::string& commands) const {
    Words words = file_.flash.options;
    if (file_.flash.jtag) {
      // The chip's debug module cannot reset it.
      words.insert(words.end(),
                   {"-c", fmt::format("adapter driver remote_bitbang; remote_bitbang host {}; "
                                      "reset_config srst_only srst_open_drain",
                                      JtagBridge::socket_name)});
    }
    words.insert(words.end(),
                 {"-c", "gdb_port disabled; tcl_port disabled; telnet_port disabled", "-f",
                  "target/gd32vf103.cfg", "-c", "init; reset init; " + commands + "; shutdown"});
    return words;
  }

  Words dfu_util(const Words& action) const {
    Words words{"-d", "28e9:0189", "-a", "0"};
    words.insert(words.end(), file_.flash.options.begin(), file_.flash.options.end());
    words.insert(words.end(), action.begin(), action.end());
    return words;
  }

  Words stm32flash(const Words& action) const {
    Words words = file_.flash.options;
    words.insert(words.end(), action.begin(), action.end());
    words.push_back(fs::absolute(file_.serial));
    return words;
  }

  // BOOT0 is read as the chip leaves reset.
  void enter_bootloader(Time start_up) {
    lines_->set_boot0(true);
    lines_->hold_reset(true);
    clock_->sleep_until(clock_->now() + 50ms);
    lines_->hold_reset(false);
    clock_->sleep_until(clock_->now() + start_up);
    lines_->set_boot0(false);
  }

  void run(Words words, const Scratch& scratch) {
    const Tool& tool = tools.at(static_cast<std::size_t>(file_.flash.tool));
    const bool by_jtag = file_.flash.tool == FlashTool::openocd;
    if (!by_jtag) enter_bootloader(tool.bootloader_start);
    words.insert(words.begin(), program_);
    std::unique_ptr<JtagLines> jtag;
    std::optional<JtagBridge> bridge;
    if (by_jtag && file_.flash.jtag) {
      jtag = lines_->take_jtag(*file_.flash.jtag);
      bridge.emplace(*jtag, scratch.path());
    }
    const io::Finished finished = io::run_program(words, scratch.path(), time_limit);
    if (bridge) bridge->finish();
    if (finished.status != 0)
      throw RigError(fmt::format("{} {}", file_.flash.program, failure_text(tool, finished)));
  }

  PinFile file_;
  std::string program_;
  std::shared_ptr<BootLines> lines_;
  std::shared_ptr<Clock> clock_;
};

std::optional<Version> version_of(const std::string& program, const Tool& tool) {
  if (tool.before_version.empty()) return std::nullopt;
  const std::string output = io::run_program({program, "--version"}, "/", 1min).output;
  const std::size_t at = output.find(tool.before_version);
  Version version;
  if (at == std::string::npos || std::sscanf(&output[at + tool.before_version.size()], "%4d.%4d",
                                             &version.first, &version.second) != 2) {
    return std::nullopt;
  }
  return version;
}

}  // namespace

ReadyFlasher make_flasher(const PinFile& file, std::shared_ptr<BootLines> lines,
                          std::shared_ptr<Clock> clock) {
  const auto index = static_cast<std::size_t>(file.flash.tool);
  const Tool& tool = tools.at(index);
  const std::optional<std::string> program = io::find_program(file.flash.program);
  if (!program) {
    throw RigError(fmt::format("{} was not found; install it with 'sudo apt install {}'",
                               file.flash.program, flash_tool_names.at(index)));
  }
  std::string description = *program;
  if (const std::optional<Version> version = version_of(*program, tool)) {
    description += fmt::format(" {}.{}", version->first, version->second);
    if (*version < tool.oldest) {
      throw RigError(fmt::format("{} {}; install {}.{} or later", description, tool.why_no_older,
                                 tool.oldest.first, tool.oldest.second));
    }
  }
  return {std::make_shared<ProgramFlasher>(file, *program, std::move(lines), std::move(clock)),
          description};
}

}  // namespace hil
