// Captures for the tests and the benchmark.
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <fstream>
#include <iterator>
#include <utility>

#include "hil/capture/capture.hpp"
#include "sim/nano/board.hpp"

namespace hil::capture {

constexpr const char* reference_firmware = "firmware/sokoban.elf";

inline sim::nano::Board board_with(const std::string& built_file) {
  std::ifstream file(PLAYGRADE_BUILD_DIR "/" + built_file, std::ios::binary);
  return {sim::nano::load_image(std::string(std::istreambuf_iterator<char>(file), {})), {}};
}

inline std::vector<Sample> record(sim::nano::Board& board, int milliseconds,
                                  const SynthesiserOptions& options = {}) {
  Synthesiser synthesiser(options);
  std::vector<Sample> capture;
  while (milliseconds-- > 0) {
    const Samples samples = synthesiser.step(board, {});
    capture.insert(capture.end(), samples.begin(), samples.end());
  }
  return capture;
}

// The reference firmware, once its LCD is awake and its first pixel has been sent.
inline sim::nano::Board drawing_board() {
  sim::nano::Board board = board_with(reference_firmware);
  while (board.machine().bus.lcd().pixels_written() == 0) board.step({});
  return board;
}

class Recorded : public Source {
 public:
  explicit Recorded(Samples samples) : left_(samples) {}

  Hertz rate() const override { return usual_rate; }
  Samples read() override {
    const Samples next = left_.first(std::min<std::size_t>(left_.size(), 100'003));
    left_ = left_.subspan(next.size());
    return next;
  }

 private:
  Samples left_;
};

using Entries = std::vector<std::pair<std::string, std::string>>;

inline void write_zip(const std::string& file, const Entries& entries) {
  archive* zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_set_options(zip, "zip:compression-level=1");
  archive_write_open_filename(zip, file.c_str());
  for (const auto& [path, bytes] : entries) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, path.c_str());
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, std::ssize(bytes));
    archive_write_header(zip, entry);
    archive_write_data(zip, bytes.data(), bytes.size());
    archive_entry_free(entry);
  }
  archive_write_free(zip);
}

// A sigrok session with the channels SCK, MOSI, DC and RST, in that order.
inline void write_session(const std::string& file, Samples samples) {
  constexpr std::size_t piece_size = 4 << 20;
  Entries entries{
      {"version", "2"},
      {"metadata",
       "[device 1]\ncapturefile=logic-1\ntotal probes=4\nsamplerate=" + std::to_string(usual_rate) +
           " Hz\nprobe1=SCK\nprobe2=MOSI\nprobe3=DC\nprobe4=RST\nunitsize=1\n"}};
  for (int number = 1; !samples.empty(); ++number) {
    const Samples piece = samples.first(std::min(samples.size(), piece_size));
    entries.emplace_back("logic-1-" + std::to_string(number),
                         std::string(piece.begin(), piece.end()));
    samples = samples.subspan(piece.size());
  }
  write_zip(file, entries);
}

// The message of the Error that `action` throws.
template <class Error, class Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace hil::capture
