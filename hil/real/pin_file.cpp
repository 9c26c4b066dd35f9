#include "hil/real/pin_file.hpp"

#include <fmt/core.h>

#include <map>

#include "embedded/pi4_2023_v0.hpp"
#include "embedded/pi4_2023_v1.hpp"
#include "embedded/pi4_2024.hpp"
#include "embedded/pi5_2023_v0.hpp"
#include "embedded/pi5_2023_v1.hpp"
#include "embedded/pi5_2024.hpp"
#include "grading/formats/toml.hpp"
#include "hil/real/serial_port.hpp"
#include "io/files.hpp"
#include "sim/core/text.hpp"
#include "sim/nano/nano.hpp"

namespace hil {
namespace {

using grading::Toml;

const std::map<std::string_view, std::string_view> ready_made{
    {"pi4-2023-v0", embedded::pi4_2023_v0}, {"pi4-2023-v1", embedded::pi4_2023_v1},
    {"pi4-2024", embedded::pi4_2024},       {"pi5-2023-v0", embedded::pi5_2023_v0},
    {"pi5-2023-v1", embedded::pi5_2023_v1}, {"pi5-2024", embedded::pi5_2024}};

const Toml& required(const Toml& table, std::string_view key, std::string_view example) {
  const Toml* value = table.find(key);
  if (!value) table.fail(fmt::format("{} is missing; add {}", key, example));
  return *value;
}

const std::string& word(const Toml& value) {
  const std::string& text = value.text();
  if (text.empty() || sim::printable(text) != text)
    value.fail(fmt::format("{} must be one line of text, and not empty", sim::excerpt(value.key)));
  return text;
}

capture::Hertz megahertz(const Toml& value) {
  const capture::Hertz hertz = value.fixed_point(3, 2000) * 1000;
  if (hertz == 0) value.fail(fmt::format("{} must be above 0", value.key));
  return hertz;
}

class Reader {
 public:
  PinFile read(const Toml& root) && {
    root.allow_only(
        {"chip", "board", "serial", "baud", "late_ms", "buttons", "lines", "flash", "analyser"});
    file_.name = *root.file;
    file_.chip = word(required(root, "chip", "chip = \"LABEL\", as gpiodetect prints it"));
    file_.serial = word(required(root, "serial", "serial = \"/dev/serial0\""));
    if (const Toml* board = root.find("board")) {
      file_.carrier = board->text();
      board->located([&] { sim::nano::info().setup().settings.set("board", file_.carrier); });
    }
    if (const Toml* baud = root.find("baud")) {
      file_.baud = static_cast<int>(baud->integer(1, 4'000'000));
      baud->located([&] { require_known_baud(file_.baud); });
    }
    if (const Toml* late = root.find("late_ms"))
      file_.late_limit = milliseconds(late->integer(1, 50));
    read_buttons(required(root, "buttons", "a table [buttons], with such lines as PA0 = 17"));
    read_lines(required(root, "lines", "a table [lines], with reset = 5"));
    read_flash(required(root, "flash", "a table [flash], with tool = \"openocd\""));
    if (const Toml* analyser = root.find("analyser")) read_analyser(*analyser);
    return std::move(file_);
  }

 private:
  Offset offset(const Toml& value) {
    const auto line = static_cast<Offset>(value.integer(0, 1023));
    if (const auto [user, is_new] = users_.emplace(line, value.key); !is_new)
      value.fail(fmt::format("line {} is already {}'s; give each its own", line, user->second));
    file_.highest_offset = std::max(file_.highest_offset, line);
    return line;
  }

  void read_buttons(const Toml& table) {
    const std::vector<std::string_view> names = sim::names_of(button_pins, &ButtonPin::name);
    if (table.entries().empty()) table.fail("[buttons] is empty; add such lines as PA0 = 17");
    for (const Toml& entry : table.entries()) {
      const auto pin = sim::index_of(names, entry.key);
      if (!pin) entry.fail(sim::unknown_name("pin", entry.key, names));
      if (file_.buttons[*pin]) entry.fail(fmt::format("{} is given twice", names[*pin]));
      file_.buttons[*pin] = offset(entry);
    }
  }

  void read_lines(const Toml& table) {
    table.allow_only({"reset", "dc", "boot0"});
    file_.reset = offset(required(table, "reset", "the line that is wired to RST"));
    if (const Toml* dc = table.find("dc")) file_.dc = offset(*dc);
    if (const Toml* boot0 = table.find("boot0")) file_.boot0 = offset(*boot0);
  }

  void read_flash(const Toml& table) {
    table.allow_only({"tool", "program", "options", "jtag"});
    PinFile::Flash& flash = file_.flash;
    const Toml& tool = required(table, "tool", "tool = \"openocd\"");
    const std::vector<std::string_view> names(flash_tool_names.begin(), flash_tool_names.end());
    const auto index = sim::index_of(names, tool.text());
    if (!index) tool.fail(sim::unknown_name("tool", tool.text(), names));
    flash.tool = static_cast<FlashTool>(*index);
    flash.program = table.find("program") ? word(*table.find("program")) : names[*index];
    if (const Toml* options = table.find("options")) {
      for (const Toml* option : options->list()) flash.options.push_back(word(*option));
    }
    if (const Toml* jtag = table.find("jtag")) {
      jtag->allow_only({"tck", "tms", "tdi", "tdo"});
      const auto line = [&](std::string_view key) {
        return offset(required(*jtag, key, "it to jtag"));
      };
      flash.jtag = {line("tck"), line("tms"), line("tdi"), line("tdo")};
    }
    if (flash.tool != FlashTool::openocd && !file_.boot0)
      tool.fail(fmt::format("{} needs BOOT0; wire it, and add boot0 to [lines]", names[*index]));
    if (flash.tool == FlashTool::openocd && !flash.jtag && flash.options.empty())
      tool.fail("openocd needs jtag = { tck, tms, tdi, tdo }, or options that name an adapter");
  }

  void read_analyser(const Toml& table) {
    table.allow_only({"program", "driver", "rate_mhz", "spi_mhz", "sck", "mosi", "dc", "rst"});
    PinFile::Capture& settings = file_.capture.emplace(PinFile::Capture{});
    capture::AnalyserOptions& options = settings.analyser;
    for (auto [key, text] : {std::pair{"program", &options.program},
                             {"driver", &options.driver},
                             {"sck", &options.channels.sck},
                             {"mosi", &options.channels.mosi},
                             {"dc", &options.channels.dc},
                             {"rst", &options.channels.rst}}) {
      const Toml* value = table.find(key);
      if (!value) continue;
      const bool is_number =
          value->kind == Toml::Kind::scalar && std::holds_alternative<std::int64_t>(value->scalar);
      *text = is_number ? std::to_string(value->integer(0, 63)) : word(*value);
    }
    if (const Toml* rate = table.find("rate_mhz")) options.rate = megahertz(*rate);
    if (const Toml* clock = table.find("spi_mhz")) settings.spi_clock = megahertz(*clock);
    try {
      const capture::Decoder trial({.rate = options.rate, .spi_clock = settings.spi_clock});
    } catch (const capture::CaptureError& too_slow) {
      table.fail(too_slow.what());
    }
  }

  PinFile file_;
  std::map<Offset, std::string> users_;
};

}  // namespace

PinFile parse_pin_file(std::string_view bytes, const std::string& name) {
  return Reader().read(grading::parse_toml(bytes, name));
}

PinFile load_pin_file(const std::string& name) {
  if (const auto found = ready_made.find(name); found != ready_made.end())
    return parse_pin_file(found->second, name);
  if (!io::file_exists(name) && name.find_first_of("./") == std::string::npos) {
    std::vector<std::string_view> choices = ready_pin_files();
    choices.emplace_back("emulated");
    throw sim::InputError(sim::unknown_name("rig", name, choices) + ", or give a pin file");
  }
  return parse_pin_file(io::read_file(name, grading::most_toml_bytes), name);
}

std::vector<std::string_view> ready_pin_files() {
  return sim::names_of(ready_made, [](const auto& file) { return file.first; });
}

}  // namespace hil
