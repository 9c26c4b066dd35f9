#include "grading/intake/archive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include "grading/intake/archive_reader.hpp"
#include "grading/intake/charset.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;
using Kind = ArchiveEntry::Kind;

constexpr std::size_t longest_name = 255;
constexpr std::size_t longest_path = 700;
constexpr std::size_t most_listed = 200'000;  // With the clutter.
constexpr std::size_t most_in_a_download = 1'000'000;
constexpr std::int64_t largest_download = std::int64_t{256} << 30;
// Its size shows only as it is unpacked, so it gets no more than the longest trace or replay.
constexpr std::int64_t largest_lone_file = std::int64_t{128} << 20;
constexpr std::size_t bytes_of_a_name = 128;  // On average, for as many entries as are allowed.
constexpr std::ptrdiff_t most_slashes = 1000;

// Some GBK is valid UTF-8 as well, but then hardly ever with a character of three bytes.
bool is_surely_utf8(std::string_view name) {
  return sim::is_utf8(name) && std::ranges::any_of(name, [](char c) { return (c & 0xE0) == 0xE0; });
}

// All at once, as one name is too little to tell a charset by.
void decode_names(std::vector<ArchiveEntry>& entries) {
  std::string sample;
  for (const ArchiveEntry& entry : entries) {
    if (!sim::is_utf8(entry.name) && sample.size() < (1 << 16)) sample += entry.name + '\n';
  }
  const std::string charset = sample.empty() ? "" : guess_charset(sample, "CP850");
  const bool is_chinese = charset == "GB18030" || charset == "CP950";
  for (ArchiveEntry& entry : entries) {
    for (std::string* name : {&entry.name, &entry.target}) {
      if (is_chinese ? !is_surely_utf8(*name) : !sim::is_utf8(*name)) {
        *name = converted(*name, charset).value_or(sim::as_utf8(*name));
      }
      // Only now: before, this byte could be the second half of a character.
      std::ranges::replace(*name, '\\', '/');
    }
  }
}

// Keeps the start, which names the student in a download, and the extension.
std::string shortened(const std::string& name) {
  if (name.size() <= longest_name) return name;
  std::size_t end = longest_name - 40;
  while ((name[end] & 0xC0) == 0x80) --end;
  const std::string extension = fs::path(name).extension().string();
  return name.substr(0, end) + '~' + sim::hash_text(sim::hash_bytes(name)) +
         (extension.size() < 20 ? extension : "");
}

bool is_absolute(std::string_view name) {
  return name.starts_with('/') || (name.size() > 2 && name.substr(1, 2) == ":/");
}

struct Place {
  fs::path inside;  // Up to where the name goes astray, if it does.
  std::string fault;
};

Place place_of(const std::string& name) {
  if (is_absolute(name)) return {{}, "climbs out of its folder"};
  if (std::ranges::count(name, '/') > most_slashes) {
    return {place_of(name.substr(0, most_slashes)).inside, "has too long a path"};
  }
  Place place;
  for (const fs::path& part : fs::path(name)) {
    if (part == "..") return {place.inside, "climbs out of its folder"};
    if (place.inside.native().size() > longest_path) return {place.inside, "has too long a path"};
    if (part != "." && !part.empty()) place.inside /= shortened(part.string());
  }
  return place;
}

std::int64_t measured_size(ArchiveReader& reader) {
  std::array<char, 1 << 16> block;
  std::int64_t size = 0;
  for (std::size_t count = 0; (count = reader.read(block)) > 0;) {
    size += static_cast<std::int64_t>(count);
    if (size > largest_lone_file) {
      throw sim::InputError(fmt::format("passes the limit of {} MiB for one compressed file",
                                        largest_lone_file >> 20));
    }
  }
  return size;
}

void add_to_download(std::int64_t& bytes, std::int64_t more) {
  if (more > largest_download - bytes) {
    throw sim::InputError(
        fmt::format("passes the limit of {} GiB, unpacked", largest_download >> 30));
  }
  bytes += more;
}

class Unpacker {
 public:
  // With `rejected`, a bad entry is listed there and the rest are still unpacked.
  Unpacker(std::string archive, fs::path folder, Allowance& allowance,
           std::vector<RejectedEntry>* rejected)
      : archive_(std::move(archive)),
        folder_(std::move(folder)),
        allowance_(allowance),
        rejected_(rejected) {}

  // All that the headers give away is refused before a byte is written.
  void run() {
    std::vector<ArchiveEntry> entries = list();
    decode_names(entries);
    std::vector<std::optional<std::string>> places;
    places.reserve(entries.size());
    Allowance claimed = allowance_;
    for (const ArchiveEntry& entry : entries) {
      places.push_back(plan(entry));
      if (places.back() && !rejected_) claimed.spend(entry.size, 0);
    }
    fs::create_directories(folder_);
    for (const std::string& folder : folders_) fs::create_directories(folder_ / folder);
    ArchiveReader reader(archive_);
    for (std::size_t i = 0; i < entries.size() && reader.next(); ++i) {
      if (const auto& place = places[i]) extract(reader, entries[i], *place);
    }
    copy_link_targets();
    mark_rejected();
  }

 private:
  std::vector<ArchiveEntry> list() const {
    const std::size_t most = rejected_ ? most_in_a_download : most_listed;
    std::vector<ArchiveEntry> entries;
    Allowance inflated = allowance_;
    std::int64_t claimed_bytes = 0;
    std::size_t name_bytes = 0;
    for (ArchiveReader reader(archive_); std::optional<ArchiveEntry> entry = reader.next();) {
      if (entries.size() == most) throw sim::InputError(fmt::format("has over {} entries", most));
      if (!reader.states_sizes()) entry->size = measured_size(reader);
      if (!rejected_ && !reader.skips_freely()) inflated.spend(entry->size, 0);
      // What is too large for its owner is passed over, if that can be done without unpacking it.
      if (rejected_ && (!reader.skips_freely() || entry->size <= Allowance::most_bytes)) {
        add_to_download(claimed_bytes, entry->size);
      }
      name_bytes += entry->name.size() + entry->target.size();
      if (name_bytes > most * bytes_of_a_name) {
        throw sim::InputError(fmt::format("has over {} bytes of names", most * bytes_of_a_name));
      }
      entries.push_back(std::move(*entry));
    }
    return entries;
  }

  // Gives the place of a file that is to be extracted.
  std::optional<fs::path> plan(const ArchiveEntry& entry) {
    const auto [path, fault] = place_of(entry.name);
    const std::string quoted = sim::excerpt(entry.name);
    if (!fault.empty()) return reject(path, fmt::format("{}, with {}", fault, quoted));
    if (path.empty() || is_clutter(path.string()) || entry.kind == Kind::other) return std::nullopt;
    if (entry.encrypted) return reject(path, "is encrypted");
    // Old Windows archivers mark a folder only by the end of its name.
    const bool is_folder = entry.kind == Kind::folder || entry.name.ends_with('/');
    for (fs::path above = is_folder ? path : path.parent_path();
         !above.empty() && !folders_.contains(above); above = above.parent_path()) {
      if (files_.contains(above)) return reject(above, both_kinds(above));
      allowance_.spend(0, 1);
      folders_.insert(above);
    }
    if (is_folder) return std::nullopt;
    if (entry.kind != Kind::file) return plan_link(entry, path);
    if (folders_.contains(path)) return reject(path, both_kinds(path));
    allowance_.spend(0, 1);
    files_.insert(path);
    return path;
  }

  static std::string both_kinds(const fs::path& path) {
    return fmt::format("has {} as both a file and a folder", sim::excerpt(path.string()));
  }

  std::nullopt_t plan_link(const ArchiveEntry& entry, const fs::path& path) {
    const fs::path from = entry.kind == Kind::hard_link ? fs::path() : path.parent_path();
    const auto [target, fault] = place_of((from / entry.target).lexically_normal().string());
    if (is_absolute(entry.target) || !fault.empty()) {
      return reject(path, fmt::format("links out of its folder, from {} to {}",
                                      sim::excerpt(entry.name), sim::excerpt(entry.target)));
    }
    // In a download it could lead to a classmate's file.
    if (!rejected_ || entry.kind == Kind::hard_link) links_[path] = target;
    return std::nullopt;
  }

  std::nullopt_t reject(const fs::path& path, const std::string& cause) {
    if (!rejected_) throw sim::InputError(cause);
    rejected_->push_back({path.string(), cause});
    return std::nullopt;
  }

  void extract(ArchiveReader& reader, const ArchiveEntry& entry, const fs::path& path) {
    const fs::path whole = folder_ / path;
    std::ofstream file(whole, std::ios::binary);
    Allowance of_this_file;
    Allowance& allowance = rejected_ ? of_this_file : allowance_;
    std::int64_t written = 0;
    try {
      Allowance(allowance).spend(entry.size, 0);
      std::array<char, 1 << 16> block;
      for (std::size_t count = 0; file && (count = reader.read(block)) > 0;) {
        allowance.spend(static_cast<std::int64_t>(count), 0);
        written += static_cast<std::int64_t>(count);
        if (written > entry.size) throw sim::InputError("is damaged: it holds more than it says");
        file.write(block.data(), static_cast<std::streamsize>(count));
      }
    } catch (const sim::InputError& error) {
      reject(path, error.what());
    }
    add_to_download(written_bytes_, written);
    if (file) file.close();
    if (!file) {
      throw std::system_error(errno, std::generic_category(), whole.string() + ": cannot write");
    }
    if (entry.executable) {
      fs::permissions(whole, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                      fs::perm_options::add);
    }
  }

  // A link to a file becomes a copy of it. Any other link is left out.
  void copy_link_targets() {
    for (auto [path, target] : links_) {
      for (int hops = 0; hops < 8 && links_.contains(target); ++hops) target = links_[target];
      if (!files_.contains(target) || files_.contains(path) || folders_.contains(path)) continue;
      const auto size = static_cast<std::int64_t>(fs::file_size(folder_ / target));
      allowance_.spend(rejected_ ? 0 : size, 1);
      add_to_download(written_bytes_, size);
      fs::copy_file(folder_ / target, folder_ / path);
    }
  }

  // So that its owner is still found.
  void mark_rejected() const {
    if (!rejected_) return;
    for (const RejectedEntry& entry : *rejected_) {
      const fs::path path = folder_ / entry.path;
      std::error_code taken;
      fs::create_directories(path.parent_path(), taken);
      if (!fs::exists(path, taken)) std::ofstream(path).flush();
    }
  }

  std::string archive_;
  fs::path folder_;
  Allowance& allowance_;
  std::vector<RejectedEntry>* rejected_;
  std::int64_t written_bytes_ = 0;
  // As text, which takes a fraction of the memory of a path.
  std::set<std::string> folders_;
  std::set<std::string> files_;
  std::map<fs::path, fs::path> links_;
};

}  // namespace

void Allowance::spend(std::int64_t more_bytes, std::int64_t more_entries) {
  if (more_bytes > bytes) {
    throw sim::InputError(fmt::format("passes the limit of {} MiB, unpacked", most_bytes >> 20));
  }
  if (more_entries > entries) {
    throw sim::InputError(fmt::format("passes the limit of {} files and folders", most_entries));
  }
  bytes -= more_bytes;
  entries -= more_entries;
}

bool is_clutter(std::string_view path) {
  const std::string enclosed = fmt::format("/{}/", sim::lower_case(path));
  // Unity keeps its caches, which are tens of thousands of files, in Library.
  static constexpr std::array marks{"/._",
                                    "/.ds_store/",
                                    "/.git/",
                                    "/.svn/",
                                    "/.vs/",
                                    "/__macosx/",
                                    "/desktop.ini/",
                                    "/library/artifacts/",
                                    "/library/bee/",
                                    "/library/packagecache/",
                                    "/library/shadercache/",
                                    "/thumbs.db/"};
  return std::ranges::any_of(
      marks, [&](const char* mark) { return enclosed.find(mark) != std::string::npos; });
}

void unpack(const std::string& archive, const std::string& folder, Allowance& allowance) {
  Unpacker(archive, folder, allowance, nullptr).run();
}

std::vector<RejectedEntry> unpack_download(const std::string& archive, const std::string& folder) {
  std::vector<RejectedEntry> rejected;
  Allowance unlimited{.entries = INT64_MAX};
  Unpacker(archive, folder, unlimited, &rejected).run();
  return rejected;
}

}  // namespace grading
