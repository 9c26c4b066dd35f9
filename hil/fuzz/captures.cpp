// A logic analyser's files, and the decoder and LCD behind them. Chance seldom makes a zip or a
// well-timed byte, so some inputs stand for what is inside those.
#include <archive.h>
#include <archive_entry.h>

#include <utility>

#include "hil/capture/capture.hpp"
#include "hil/capture/spi_decoder.hpp"
#include "sim/fuzz/harness/harness.hpp"

namespace fuzz {
namespace {

using namespace hil::capture;
using namespace std::string_view_literals;

enum Layer { whole_file, session, spi_bytes, layers };

// Slow, so that a short input lasts several milliseconds.
constexpr Hertz spi_clock = 100'000;
constexpr Hertz raw_rate = 1'000'000;
constexpr std::size_t most_samples = 30'000;

void decode(Source& source, bool already_running) {
  try {
    Decoder decoder({source.rate(), spi_clock, already_running});
    std::chrono::milliseconds time{};
    for (std::size_t count = 0; count < most_samples;) {
      Samples samples = source.read();
      if (samples.empty()) break;
      samples = samples.first(std::min(samples.size(), most_samples));
      count += samples.size();
      for (const Frame& frame : decoder.feed(samples)) {
        check(frame.time > std::exchange(time, frame.time), "frames come in order");
        check(frame.time <= decoder.elapsed() + std::chrono::milliseconds(1), "none comes early");
      }
    }
    decoder.finish();
  } catch (const CaptureError& error) {
    check_printable(error.what());
  }
}

void open(std::string_view bytes) {
  const std::string path = scratch_file("capture", bytes);
  accepts([&] { decode(*open_capture(path, {.rst = "3"}, raw_rate), bytes.size() % 2 == 0); });
}

// From "METADATA\0SAMPLES".
std::string zipped(std::string_view input) {
  std::string zip(input.size() + 4096, '\0');
  std::size_t size = 0;
  archive* writer = archive_write_new();
  archive_write_set_format_zip(writer);
  archive_write_set_options(writer, "zip:compression=store");
  archive_write_set_bytes_per_block(writer, 0);
  archive_write_open_memory(writer, zip.data(), zip.size(), &size);
  const auto add = [&](const char* name, std::string_view bytes) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, std::ssize(bytes));
    check(archive_write_header(writer, entry) == ARCHIVE_OK, "the zip can be written");
    archive_write_data(writer, bytes.data(), bytes.size());
    archive_entry_free(entry);
  };
  const std::string_view metadata = input.substr(0, input.find('\0'));
  const std::string_view samples = input.substr(metadata.size());
  add("version", "2");
  add("metadata", metadata);
  add("logic-1-1", samples.substr(0, samples.size() / 2));
  add("logic-1-2", samples.substr(samples.size() / 2));
  archive_write_free(writer);
  return zip.substr(0, size);
}

// Each byte is data for the LCD, unless a '!' before it makes it a command.
std::vector<Signal> signals_in(std::string_view input) {
  std::vector<Signal> signals{{Signal::reset_begins}, {Signal::reset_ends}};
  for (std::size_t at = 0; at < input.size(); ++at) {
    const bool is_command = input[at] == '!' && at + 1 < input.size();
    at += is_command ? 1 : 0;
    signals.push_back({is_command ? Signal::command : Signal::data, std::uint8_t(input[at])});
  }
  return signals;
}

std::string wires_of(const std::vector<Signal>& signals) {
  std::string samples;
  for (const auto [kind, byte] : signals) {
    if (kind == Signal::reset_begins || kind == Signal::reset_ends) {
      samples += static_cast<char>(kind == Signal::reset_begins ? 0 : rst);
      continue;
    }
    for (int bit = 7; bit >= 0; --bit) {
      const int low = rst | (kind == Signal::data ? dc : 0) | ((byte >> bit & 1) != 0 ? mosi : 0);
      samples.append(1, static_cast<char>(low)).append(2, static_cast<char>(low | sck));
    }
  }
  return samples;
}

void send(std::string_view input) {
  const std::vector<Signal> sent = signals_in(input.substr(0, 400));
  const std::string wires = wires_of(sent);
  SpiDecoder decoder(raw_rate);
  std::vector<Signal> heard;
  decoder.feed(std::vector<Sample>(wires.begin(), wires.end()), heard);
  decoder.finish();
  check(heard == sent, "clean wires are decoded exactly");
  open(wires);
}

}  // namespace

std::vector<std::string> seeds() {
  constexpr std::string_view drawing =
      "!\x11!\x3A\x05!\x36\xA8!\x29!\x2A\0\1\0\2!\x2B\0\x1A\0\x1B!\x2C\xF8\0\x07\xE0"sv;
  const std::string wires = wires_of(signals_in(drawing.substr(0, 5)));
  const std::string contents =
      "[device 1]\ncapturefile=logic-1\nsamplerate=1.5 MHz\nprobe1=SCK\nprobe2=MOSI\nprobe3=DC\n"
      "probe4=RST\nunitsize=1\n" +
      wires;
  return {with_choice(whole_file, "META samplerate: 400000\n" + wires),
          with_choice(whole_file, zipped(contents)), with_choice(session, contents),
          with_choice(spi_bytes, drawing)};
}

void run(std::string_view input) {
  const std::size_t layer = take_choice(input, layers);
  if (layer == whole_file) open(input);
  if (layer == session) open(zipped(input));
  if (layer == spi_bytes) send(input);
}

}  // namespace fuzz
