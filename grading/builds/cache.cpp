#include "grading/builds/cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <ctime>
#include <filesystem>
#include <mutex>

#include "grading/intake/fingerprint.hpp"
#include "io/environment.hpp"
#include "io/files.hpp"
#include "sim/core/hasher.hpp"

namespace grading::builds {
namespace {

namespace fs = std::filesystem;

constexpr std::time_t kept_seconds = 30 * 24 * 60 * 60;
constexpr std::size_t largest_record = 1 << 20;
constexpr std::string_view entry_prefix = "build-";

// Calls `visit` with a letter for each of a record's fields, and the field.
template <class AnyBuild, class Visit>
void for_each_field(AnyBuild& build, Visit visit) {
  visit('m', build.message);
  visit('s', build.system);
  visit('n', build.needs);
  visit('p', build.product);
  visit('r', build.rescues);
  visit('c', build.job.command);
  visit('d', build.job.directory);
  visit('o', build.job.read_only);
  visit('e', build.job.environment);
}

void write_field(std::string& record, char letter, const std::string& text) {
  (record += letter).append(text).push_back('\0');
}

void write_field(std::string& record, char letter, const std::vector<std::string>& texts) {
  for (const std::string& text : texts) write_field(record, letter, text);
}

void read_field(std::string& field, std::string_view text) {
  field = text;
}
void read_field(std::vector<std::string>& field, std::string_view text) {
  field.emplace_back(text);
}

// Each field is its letter, its text and a zero byte.
std::string record_of(const Build& build) {
  std::string record;
  for_each_field(build,
                 [&](char letter, const auto& field) { write_field(record, letter, field); });
  return record;
}

Build read_record(std::string_view record) {
  Build build{Build::Result::built};
  for (std::size_t end = 0; (end = record.find('\0')) != std::string::npos;
       record.remove_prefix(end + 1)) {
    for_each_field(build, [&](char letter, auto& field) {
      if (letter == record[0]) read_field(field, record.substr(1, end - 1));
    });
  }
  return build;
}

// A damaged entry must be rebuilt, or it would crash in the student's name.
std::string checksum(const std::string& record, const std::string& folder) {
  std::uint64_t sum = sim::hash_bytes(record);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    sim::Hasher file;
    file.add(entry.path().lexically_relative(folder).string(), hash_of_file(entry.path()),
             entry.status().permissions());
    sum += file.value();
  }
  return sim::hash_text(sum);
}

}  // namespace

std::string build_cache_folder() {
  return io::user_path("PLAYGRADE_CACHE", io::UserFolder::cache, "builds");
}

CacheEntry::CacheEntry(const std::string& key) {
  const std::string folder = build_cache_folder();
  if (folder.empty()) return;
  static std::once_flag swept;
  std::call_once(swept, remove_stale_folders, folder, entry_prefix, kept_seconds);
  std::error_code unwritable;
  fs::create_directories(folder, unwritable);
  path_ = (fs::path(folder) / entry_prefix).string() + key;
  mkdir(path_.c_str(), S_IRWXU);  // It holds a student's work.
  lock_ = lock_folder(path_, LOCK_EX);
}

std::optional<Build> CacheEntry::load() const {
  if (!lock_ || !io::file_exists(path_ + "/record")) return std::nullopt;
  try {
    const std::string stored = io::read_file(path_ + "/record", largest_record);
    const std::string record = stored.substr(0, stored.rfind('\0') + 1);
    Build build = read_record(record);
    build.folder = std::make_shared<Scratch>();
    copy_folder(path_ + "/files", build.folder->path());
    if (stored != record + checksum(record, build.folder->path())) return std::nullopt;
    futimens(lock_.get(), nullptr);
    return build;
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

void CacheEntry::store(const Build& build) const {
  if (!lock_) return;
  try {
    remove_folder(path_ + "/files");
    copy_folder(build.folder->path(), path_ + "/files");
    const std::string record = record_of(build);
    io::write_file_atomically(path_ + "/record", record + checksum(record, build.folder->path()));
  } catch (const std::runtime_error&) {
    remove_folder(path_);
  }
}

std::shared_ptr<const Scratch> cached_folder(const std::string& key,
                                             const std::function<bool(const std::string&)>& fill) {
  const CacheEntry entry(key);
  if (const std::optional<Build> cached = entry.load()) return cached->folder;
  const Build made{.result = Build::Result::built, .folder = std::make_shared<Scratch>()};
  if (!fill(made.folder->path())) return nullptr;
  entry.store(made);
  return made.folder;
}

}  // namespace grading::builds
