#include "grading/intake/archive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include "grading/intake/archive_reader.hpp"
#include "grading/intake/fingerprint.hpp"
#include "io/charset.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_entry_name = 255;
constexpr std::size_t longest_path = 700;
constexpr std::size_t most_listed = 200'000;  // With the clutter.
constexpr std::size_t most_in_a_download = 1'000'000;
constexpr std::int64_t largest_download = std::int64_t{256} << 30;
// Its size shows only as it is unpacked, so it gets no more than the longest trace or replay.
constexpr std::int64_t largest_lone_file = std::int64_t{128} << 20;
constexpr std::int64_t most_inflated_video = std::int64_t{4} << 30;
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
  const std::string charset = io::charset_of(sample, "CP850");
  const bool is_chinese = charset == "GB18030" || charset == "CP950";
  for (ArchiveEntry& entry : entries) {
    for (std::string* name : {&entry.name, &entry.target}) {
      if (is_chinese ? !is_surely_utf8(*name) : !sim::is_utf8(*name)) {
        *name = io::converted(*name, charset).value_or(sim::as_utf8(*name));
      }
      // Only now: before, this byte could be the second half of a character.
      std::ranges::replace(*name, '\\', '/');
    }
  }
}

// Keeps the start, which names the student in a download, and the extension.
std::string shortened(const std::string& name) {
  if (name.size() <= longest_entry_name) return name;
  const std::string extension = fs::path(name).extension().string();
  return fmt::format("{}~{}{}", sim::cut_to(name, longest_entry_name - 40),
                     sim::hash_text(sim::hash_bytes(name)), extension.size() < 20 ? extension : "");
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
  using Kind = ArchiveEntry::Kind;
  using Why = Omission::Why;

 public:
  // All that the headers give away is refused here, before a byte is written. In a download, a bad
  // entry is an omission, and the rest are still unpacked.
  Unpacker(std::string archive, Allowance& allowance, bool is_download)
      : archive_(std::move(archive)), allowance_(allowance), is_download_(is_download) {
    entries_ = list();
    decode_names(entries_);
    find_unity_projects();
    places_.reserve(entries_.size());
    Allowance claimed = allowance_;
    for (const ArchiveEntry& entry : entries_) {
      places_.push_back(plan(entry));
      if (places_.back() && !is_download_ && !is_video(entry.name)) claimed.spend(entry.size, 0);
    }
  }

  std::vector<std::string> names() const { return {files_.begin(), files_.end()}; }

  std::vector<Omission> unpack_into(const fs::path& folder) && {
    folder_ = folder;
    fs::create_directories(folder_);
    for (const std::string& inner : folders_) fs::create_directories(folder_ / inner);
    ArchiveReader reader(archive_);
    std::set<std::string_view> written;
    for (std::size_t i = 0; i < entries_.size() && reader.next(); ++i) {
      const std::optional<std::string>& place = places_[i];
      if (!place) continue;
      const bool is_again = repeated_.contains(*place) && !written.insert(*place).second;
      const std::uint64_t before = is_again ? hash_of_file(folder_ / *place) : 0;
      extract(reader, entries_[i], *place);
      if (is_again && hash_of_file(folder_ / *place) != before) omit(*place, Why::duplicate);
    }
    copy_link_targets();
    make_folders_of_omissions();
    return std::move(omissions_);
  }

 private:
  std::vector<ArchiveEntry> list() {
    const std::size_t most = is_download_ ? most_in_a_download : most_listed;
    std::vector<ArchiveEntry> entries;
    Allowance inflated = allowance_;
    std::int64_t claimed_bytes = 0;
    std::size_t name_bytes = 0;
    for (ArchiveReader reader(archive_); std::optional<ArchiveEntry> entry = reader.next();) {
      if (entries.size() == most) throw sim::InputError(fmt::format("has over {} entries", most));
      if (!reader.states_sizes()) entry->size = measured_size(reader);
      if (!is_download_ && !reader.skips_freely()) {
        is_video(entry->name) ? inflate_video(entry->size) : inflated.spend(entry->size, 0);
      }
      // What is too large for its owner is passed over, if that can be done without unpacking it.
      if (is_download_ && (!reader.skips_freely() || entry->size <= Allowance::most_bytes)) {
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

  void inflate_video(std::int64_t bytes) {
    if (bytes > most_inflated_video - allowance_.inflated_video_bytes) {
      throw sim::InputError(
          fmt::format("passes the limit of {} GiB of videos", most_inflated_video >> 30));
    }
    allowance_.inflated_video_bytes += bytes;
  }

  void find_unity_projects() {
    for (const ArchiveEntry& entry : entries_) {
      if (entry.name.find(mark_of_unity_project) == std::string::npos) continue;
      fs::path above;
      for (const fs::path& part : place_of(entry.name).inside) {
        if (part == mark_of_unity_project) {
          unity_projects_.insert(above);
          break;
        }
        above /= part;
      }
    }
  }

  bool lies_in_clutter(const fs::path& path) const {
    std::string above;
    std::string_view parent;
    for (const fs::path& part : path) {
      if (is_clutter(parent, part.native(), unity_projects_.contains(above))) return true;
      above += (above.empty() ? "" : "/") + part.native();
      parent = part.native();
    }
    return false;
  }

  // Gives the place of a file that is to be extracted.
  std::optional<fs::path> plan(const ArchiveEntry& entry) {
    const auto [path, fault] = place_of(entry.name);
    const std::string quoted = sim::excerpt(entry.name);
    if (!fault.empty()) return reject(path, fmt::format("{}, with {}", fault, quoted));
    if (path.empty() || lies_in_clutter(path) || entry.kind == Kind::other) return std::nullopt;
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
    VideoRoom of_this_file;
    VideoRoom& room = is_download_ ? of_this_file : allowance_.videos;
    if (is_video(path) && !room.take(entry.size)) return omit(path, Why::video);
    if (!files_.insert(path).second) repeated_.insert(path);
    return path;
  }

  static std::string both_kinds(const fs::path& path) {
    return fmt::format("has {} as both a file and a folder", sim::excerpt(path.string()));
  }

  std::nullopt_t plan_link(const ArchiveEntry& entry, const fs::path& path) {
    const fs::path from = entry.kind == Kind::hard_link ? fs::path() : path.parent_path();
    const auto [target, fault] = place_of((from / entry.target).lexically_normal().string());
    // In a download it could lead to a classmate's file.
    const bool is_unsafe = is_download_ && entry.kind == Kind::symbolic_link;
    if (is_absolute(entry.target) || !fault.empty() || is_unsafe) return omit(path, Why::link);
    links_[path] = target;
    return std::nullopt;
  }

  std::nullopt_t omit(const fs::path& path, Why why) {
    omissions_.push_back({path.string(), why});
    return std::nullopt;
  }

  std::nullopt_t reject(const fs::path& path, const std::string& cause) {
    if (!is_download_) throw sim::InputError(cause);
    omissions_.push_back({path.string(), Why::fault, cause});
    return std::nullopt;
  }

  void extract(ArchiveReader& reader, const ArchiveEntry& entry, const fs::path& path) {
    const fs::path whole = folder_ / path;
    std::ofstream file(whole, std::ios::binary);
    Allowance of_this_file;
    Allowance& allowance = is_download_ || is_video(path) ? of_this_file : allowance_;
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
      if (path == target && files_.contains(path)) continue;  // tar was given it twice.
      if (!files_.contains(target) || files_.contains(path) || folders_.contains(path)) {
        omit(path, files_.contains(path) ? Why::duplicate : Why::link);
        continue;
      }
      const auto size = static_cast<std::int64_t>(fs::file_size(folder_ / target));
      allowance_.spend(is_download_ ? 0 : size, 1);
      add_to_download(written_bytes_, size);
      fs::copy_file(folder_ / target, folder_ / path);
    }
  }

  // So that their owners are still found.
  void make_folders_of_omissions() const {
    if (!is_download_) return;
    for (const Omission& omission : omissions_) {
      std::error_code taken;
      fs::create_directories((folder_ / omission.name).parent_path(), taken);
    }
  }

  std::string archive_;
  Allowance& allowance_;
  bool is_download_;
  fs::path folder_;
  std::vector<ArchiveEntry> entries_;
  std::vector<std::optional<std::string>> places_;  // Of the entries that are to be extracted.
  std::vector<Omission> omissions_;
  std::set<std::string> unity_projects_;
  std::set<std::string> repeated_;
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

std::vector<Omission> unpack(const std::string& archive, const std::string& folder,
                             Allowance& allowance) {
  return Unpacker(archive, allowance, false).unpack_into(folder);
}

std::vector<Omission> unpack_download(const std::string& archive, const std::string& folder) {
  Allowance unlimited{.entries = INT64_MAX};
  return Unpacker(archive, unlimited, true).unpack_into(folder);
}

std::vector<std::string> names_in_archive(const std::string& archive) {
  Allowance allowance;
  return Unpacker(archive, allowance, false).names();
}

}  // namespace grading
