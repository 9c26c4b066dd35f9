#include "grading/intake/archive_reader.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <utility>

#include "io/bytes.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr auto cut_short = "is cut short";
constexpr auto no_archive = "is not a zip, tar, 7z or rar archive";

std::string bytes_at(std::ifstream& file, std::int64_t offset, std::int64_t count) {
  std::string bytes(count, '\0');
  file.seekg(offset).read(bytes.data(), count);
  return bytes;
}

std::int64_t little_endian(std::string_view bytes) {
  return static_cast<std::int64_t>(io::ByteReader(bytes).little_endian(std::ssize(bytes)));
}

// A zip ends with a record that points at its directory. In one that was cut short, libarchive
// would settle for that of a zip stored inside it, whose offsets start elsewhere.
bool is_cut_zip(const std::string& path) {
  constexpr std::int64_t record_size = 22;
  constexpr std::int64_t longest_comment = 0xFFFF;
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category(), path + ": cannot read");
  if (bytes_at(file, 0, 4) != "PK\3\4"sv) return false;
  const auto size = static_cast<std::int64_t>(fs::file_size(path));
  const std::int64_t start = std::max<std::int64_t>(0, size - record_size - longest_comment);
  const std::string tail = bytes_at(file, start, size - start);
  const std::size_t record = tail.rfind("PK\5\6"sv);
  if (record == std::string::npos || record + record_size > tail.size()) return true;
  if (record >= 20 && tail.substr(record - 20, 4) == "PK\6\7"sv) {
    return bytes_at(file, little_endian(tail.substr(record - 12, 7)), 4) != "PK\6\6"sv;
  }
  return little_endian(tail.substr(record + 12, 4)) + little_endian(tail.substr(record + 16, 4)) !=
         start + static_cast<std::int64_t>(record);
}

ArchiveEntry::Kind kind_of(archive_entry* entry) {
  using enum ArchiveEntry::Kind;
  if (archive_entry_hardlink(entry)) return hard_link;
  const auto type = archive_entry_filetype(entry);
  if (type == AE_IFLNK) return symbolic_link;
  if (type == AE_IFDIR) return folder;
  return type == AE_IFREG ? file : other;
}

std::string or_empty(const char* text) {
  return text ? text : "";
}

}  // namespace

ArchiveReader::ArchiveReader(std::string path)
    : path_(std::move(path)), archive_(archive_read_new(), archive_read_free) {
  if (is_cut_zip(path_)) throw sim::InputError(cut_short);
  // Not every filter that there is: some would start another program.
  for (const auto support :
       {archive_read_support_filter_bzip2, archive_read_support_filter_gzip,
        archive_read_support_filter_xz, archive_read_support_filter_zstd,
        archive_read_support_format_7zip, archive_read_support_format_rar,
        archive_read_support_format_rar5, archive_read_support_format_tar,
        archive_read_support_format_zip_seekable, archive_read_support_format_raw}) {
    support(archive_.get());
  }
  if (archive_read_open_filename(archive_.get(), path_.c_str(), 1 << 16) != ARCHIVE_OK) fail();
}

std::optional<ArchiveEntry> ArchiveReader::next() {
  if (std::exchange(started_, true) && format() == ARCHIVE_FORMAT_RAW) return std::nullopt;
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(archive_.get(), &entry);
  if (status == ARCHIVE_EOF) {
    const bool has_end_mark =
        archive_filter_bytes(archive_.get(), 0) > archive_read_header_position(archive_.get());
    if (format() == ARCHIVE_FORMAT_TAR && !has_end_mark) throw sim::InputError(cut_short);
    return std::nullopt;
  }
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
  if (format() == ARCHIVE_FORMAT_RAW) {  // One compressed file, such as run.txt.gz.
    if (archive_filter_count(archive_.get()) == 1) throw sim::InputError(no_archive);
    return ArchiveEntry{fs::path(path_).stem().string(), ArchiveEntry::Kind::file};
  }
  if (!archive_entry_pathname(entry)) throw sim::InputError("has a name that cannot be read");
  return ArchiveEntry{
      .name = archive_entry_pathname(entry),
      .kind = kind_of(entry),
      .target = or_empty(archive_entry_hardlink(entry)) + or_empty(archive_entry_symlink(entry)),
      .size = std::max<std::int64_t>(0, archive_entry_size(entry)),
      .executable = (archive_entry_perm(entry) & 0100) != 0,
      .encrypted = archive_entry_is_encrypted(entry) != 0};
}

std::size_t ArchiveReader::read(std::span<char> buffer) {
  const la_ssize_t count = archive_read_data(archive_.get(), buffer.data(), buffer.size());
  if (count < 0) fail();
  return count;
}

bool ArchiveReader::skips_freely() const {
  return format() == ARCHIVE_FORMAT_ZIP && archive_filter_count(archive_.get()) == 1;
}

bool ArchiveReader::states_sizes() const {
  return format() != ARCHIVE_FORMAT_RAW;
}

int ArchiveReader::format() const {
  return archive_format(archive_.get()) & ARCHIVE_FORMAT_BASE_MASK;
}

void ArchiveReader::fail() const {
  const std::string message = or_empty(archive_error_string(archive_.get()));
  if (archive_errno(archive_.get()) == EIO) throw std::runtime_error(path_ + ": " + message);
  const auto says = [lower = sim::lower_case(message)](std::string_view word) {
    return lower.find(word) != std::string::npos;
  };
  if (says("encrypt") || says("passphrase")) throw sim::InputError("is encrypted");
  if (says("truncated")) throw sim::InputError(cut_short);
  if (says("unrecognized archive")) throw sim::InputError(no_archive);
  if (says("support")) throw sim::InputError("cannot be read: " + sim::printable(message));
  throw sim::InputError("is damaged or cut short");
}

}  // namespace grading
