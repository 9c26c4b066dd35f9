// Tells the kinds of saved capture apart, and reads the raw one.
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>

#include "hil/capture/capture.hpp"
#include "hil/capture/channel_map.hpp"
#include "hil/capture/session_file.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace hil::capture {
namespace {

constexpr std::size_t read_size = 1 << 18;

class RawFile : public Source {
 public:
  RawFile(const std::filesystem::path& file, Hertz rate)
      : name_(sim::printable(file.string())),
        file_(std::fopen(file.c_str(), "rbe"), std::fclose),
        rate_(rate) {  // NOLINT(clang-analyzer-unix.Stream): the pointer closes it.
    if (!file_) refuse(std::strerror(errno));
    fill();
    if (unread_.empty()) refuse("it is empty");
  }

  // What has been read and not yet given out.
  std::string_view start() const {
    return {reinterpret_cast<const char*>(unread_.data()), unread_.size()};
  }

  void prepare(const Channels& channels) {
    take_rate_line();
    if (start().starts_with("<SALEAE>"))
      refuse("a Saleae export; only .sr and raw binary are read");
    if (looks_like_text()) {
      refuse("text, not samples; save it as a sigrok session (.sr), with sigrok-cli or PulseView");
    }
    if (rate_ <= 0) refuse("raw binary does not say its sample rate, so that must be given");
    if (rate_ > fastest_saved_rate) refuse(too_fast);
    map_ = std::make_unique<ChannelMap>(
        channels, std::vector<std::string>{"D0", "D1", "D2", "D3", "D4", "D5", "D6", "D7"}, name_);
  }

  Hertz rate() const override { return rate_; }

  Samples read() override {
    if (unread_.empty()) fill();
    return map_->convert(std::exchange(unread_, {}));
  }

 private:
  [[noreturn]] void refuse(std::string_view why) const {
    throw sim::InputError(fmt::format("{}: {}", name_, why));
  }

  void fill() {
    unread_ = std::span(buffer_).first(std::fread(buffer_.data(), 1, buffer_.size(), file_.get()));
    if (std::ferror(file_.get()) != 0) refuse(std::strerror(errno));
  }

  // sigrok-cli puts this line before the samples when it converts some formats to binary.
  void take_rate_line() {
    constexpr std::string_view label = "META samplerate: ";
    const std::size_t end = start().find('\n');
    if (!start().starts_with(label) || end == std::string_view::npos) return;
    rate_ = sim::parse_integer(start().substr(label.size(), end - label.size())).value_or(rate_);
    unread_ = unread_.subspan(end + 1);
  }

  // Samples can be printable too, but four wires make no more than sixteen different bytes.
  bool looks_like_text() const {
    std::array<bool, 256> seen{};
    for (const std::uint8_t byte : unread_) {
      if (byte < ' ' && byte != '\n' && byte != '\r' && byte != '\t') return false;
      seen[byte] = true;
    }
    return seen['\n'] && std::ranges::count(seen, true) > 16;
  }

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  Hertz rate_;
  std::unique_ptr<ChannelMap> map_;
  std::vector<std::uint8_t> buffer_ = std::vector<std::uint8_t>(read_size);
  std::span<const std::uint8_t> unread_;
};

}  // namespace

std::unique_ptr<Source> open_capture(const std::filesystem::path& file, const Channels& channels,
                                     Hertz raw_rate) {
  auto raw = std::make_unique<RawFile>(file, raw_rate);
  if (raw->start().starts_with("PK\3\4") || sim::lower_case(file.extension().string()) == ".sr") {
    return open_session(file, channels);
  }
  raw->prepare(channels);
  return raw;
}

}  // namespace hil::capture
