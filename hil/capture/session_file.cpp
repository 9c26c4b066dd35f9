#include "hil/capture/session_file.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <map>
#include <set>

#include "hil/capture/channel_map.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace hil::capture {
namespace {

constexpr std::size_t session_read_size = 1 << 18;
constexpr std::uint64_t widest_sample = 32;
constexpr std::size_t most_entries = 100'000;

using Archive = std::unique_ptr<archive, int (*)(archive*)>;

class Zip {
 public:
  explicit Zip(std::filesystem::path file) : file_(std::move(file)) { rewind(); }

  std::string name() const { return sim::printable(file_.string()); }
  [[noreturn]] void refuse(std::string_view why) const {
    throw sim::InputError(fmt::format("{}: {}", name(), why));
  }

  std::set<std::string> entries() {
    std::set<std::string> names;
    rewind();
    for (std::size_t count = 0; const auto entry = next_entry(); ++count) {
      if (count == most_entries) refuse(fmt::format("it has more than {} pieces", most_entries));
      names.insert(*entry);
    }
    rewind();
    return names;
  }

  // The pieces are in order, unless another program has packed them again.
  void go_to(const std::string& wanted) {
    for (int pass = 0; pass < 2; ++pass) {
      while (const auto entry = next_entry()) {
        if (*entry == wanted) return;
      }
      rewind();
    }
    refuse(fmt::format("not a whole sigrok session: it has no {}", sim::excerpt(wanted)));
  }

  // Empty at the entry's end. It lasts until the next call.
  std::span<const std::uint8_t> read() {
    const la_ssize_t count = archive_read_data(zip_.get(), buffer_.data(), buffer_.size());
    if (count < 0) refuse_damage();
    return std::span(buffer_).first(count);
  }

  std::string read_text(const std::string& entry) {
    go_to(entry);
    std::string text;
    for (auto bytes = read(); !bytes.empty(); bytes = read()) {
      text.append(bytes.begin(), bytes.end());
      if (text.size() > session_read_size)
        refuse(fmt::format("damaged: its {} is too long", entry));
    }
    return text;
  }

 private:
  // Only the reader that starts from the zip's directory notices that the file was cut short.
  void rewind() {
    zip_.reset(archive_read_new());
    archive_read_support_format_zip_seekable(zip_.get());
    if (archive_read_open_filename(zip_.get(), file_.c_str(), session_read_size) != ARCHIVE_OK) {
      refuse("cut short, or not a sigrok session");
    }
  }

  std::optional<std::string> next_entry() {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(zip_.get(), &entry);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (status < ARCHIVE_WARN) refuse_damage();
    const char* path = archive_entry_pathname(entry);
    return path != nullptr ? path : "";
  }

  [[noreturn]] void refuse_damage() const {
    const char* why = archive_error_string(zip_.get());
    refuse("damaged: " + sim::printable(sim::trimmed(why != nullptr ? why : "it cannot be read")));
  }

  std::filesystem::path file_;
  Archive zip_{nullptr, archive_read_free};
  std::vector<std::uint8_t> buffer_ = std::vector<std::uint8_t>(session_read_size);
};

// "48 MHz", "12.5 kHz" or "1000". Gives 0 for anything else.
Hertz parse_rate(std::string_view text) {
  static const std::map<std::string, double> units{
      {"", 1}, {"hz", 1}, {"khz", 1e3}, {"mhz", 1e6}, {"ghz", 1e9}};
  double number = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  const auto unit = units.find(sim::lower_case(sim::trimmed(text.substr(end - text.data()))));
  const double rate = unit == units.end() ? 0 : number * unit->second;
  return rate >= 1 && rate <= 1e18 ? std::llround(rate) : 0;
}

std::map<std::string, std::string> first_device(std::string_view metadata) {
  std::map<std::string, std::string> values;
  bool inside = false;
  for (const std::string_view raw_line : sim::split_lines(metadata)) {
    const std::string_view line = sim::trimmed(raw_line);
    if (line.starts_with('[')) inside = line == "[device 1]";
    const std::size_t equals = line.find('=');
    if (!inside || equals == std::string_view::npos) continue;
    values[std::string(sim::trimmed(line.substr(0, equals)))] =
        sim::trimmed(line.substr(equals + 1));
  }
  return values;
}

SessionHeader read_header(Zip& zip) {
  const std::set<std::string> entries = zip.entries();
  const std::string version(sim::trimmed(zip.read_text("version")));
  if (version != "1" && version != "2") {
    zip.refuse(fmt::format("a sigrok session of version {}; only 1 and 2 are known",
                           sim::excerpt(version)));
  }
  auto values = first_device(zip.read_text("metadata"));
  SessionHeader header{.rate = parse_rate(values["samplerate"]),
                       .width = sim::parse_unsigned(values["unitsize"]).value_or(0),
                       .stem = values["capturefile"]};
  if (header.stem.empty()) zip.refuse("it has no logic channels");
  const auto require = [&](bool good, const std::string& key) {
    if (!good) zip.refuse(fmt::format("its {} is {}", key, sim::excerpt(values[key])));
  };
  require(header.rate > 0, "samplerate");
  if (header.rate > fastest_saved_rate) zip.refuse(too_fast);
  require(header.width > 0 && header.width <= widest_sample, "unitsize");
  for (std::size_t number = 1; number <= header.width * 8; ++number) {
    header.names.push_back(values[fmt::format("probe{}", number)]);
  }
  for (const std::string& entry : entries) {
    if (!entry.starts_with(header.stem + "-")) continue;
    const auto number = sim::parse_unsigned(entry.substr(header.stem.size() + 1));
    header.pieces = std::max<std::size_t>(header.pieces, number.value_or(0));
  }
  if (header.pieces == 0 && !entries.contains(header.stem)) zip.refuse("it has no samples");
  return header;
}

class Session : public Source {
 public:
  Session(const std::filesystem::path& file, const Channels& channels)
      : zip_(file),
        header_(read_header(zip_)),
        map_(channels, header_.names, zip_.name(), header_.width) {
    zip_.go_to(header_.pieces == 0 ? header_.stem : header_.stem + "-1");
  }

  Hertz rate() const override { return header_.rate; }

  Samples read() override {
    while (true) {
      const auto bytes = zip_.read();
      if (const Samples samples = map_.convert(bytes); !samples.empty()) return samples;
      if (!bytes.empty()) continue;
      if (piece_ >= header_.pieces) break;
      zip_.go_to(fmt::format("{}-{}", header_.stem, ++piece_));
    }
    if (map_.has_partial_sample()) zip_.refuse("damaged: it ends in the middle of a sample");
    return {};
  }

 private:
  Zip zip_;
  SessionHeader header_;
  ChannelMap map_;
  std::size_t piece_ = 1;
};

}  // namespace

SessionHeader read_session_header(const std::filesystem::path& file) {
  Zip zip(file);
  return read_header(zip);
}

std::unique_ptr<Source> open_session(const std::filesystem::path& file, const Channels& channels) {
  return std::make_unique<Session>(file, channels);
}

}  // namespace hil::capture
