#pragma once

#include <clocale>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

struct archive;

namespace grading {

// libarchive reads and writes names in the thread's locale, and gives none where they do not fit
// it. This makes that UTF-8 for as long as it lasts.
class Utf8Locale {
 public:
  Utf8Locale() {
    static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(before_); }

 private:
  locale_t before_;
};

struct ArchiveEntry {
  enum class Kind { file, folder, symbolic_link, hard_link, other };

  std::string name;  // The archive's own bytes, as is the target.
  Kind kind = Kind::other;
  std::string target;
  std::int64_t size = 0;  // What the archive claims.
  bool executable = false;
  bool encrypted = false;
};

// One pass over an archive, through libarchive. Throws InputError with a cause that reads on from
// the archive's name.
class ArchiveReader {
 public:
  explicit ArchiveReader(std::string path);

  std::optional<ArchiveEntry> next();
  // From the current entry; 0 at its end.
  std::size_t read(std::span<char> buffer);

  // Whether an entry can be passed over without inflating it.
  bool skips_freely() const;

  // Not so for one compressed file, whose entry has the size 0.
  bool states_sizes() const;

 private:
  [[noreturn]] void fail() const;
  int format() const;

  Utf8Locale locale_;
  std::string path_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  bool started_ = false;
};

}  // namespace grading
