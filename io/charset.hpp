#pragma once

#include <optional>
#include <string>
#include <string_view>

// The one place where bytes become text. Charsets go by iconv's names.
namespace io {

// Nothing unless every character converts.
std::optional<std::string> converted(std::string_view bytes, const std::string& from,
                                     const std::string& to = "UTF-8");

// As UTF-8, with U+FFFD for what does not convert.
std::string decoded(std::string_view bytes, const std::string& charset);

// For what a spreadsheet or an archiver wrote, in whatever language. `western`
// is the code page that it would use for a European one.
std::string charset_of(std::string_view bytes, const std::string& western);

// A file that an editor saved as UTF-8, UTF-16 or Windows-1252, as sim::plain_text gives it.
std::string decode_text(std::string_view bytes, std::string_view file);

// The text of a file on disk, in UTF-8, UTF-16 or Windows-1252. Throws InputError, naming it.
std::string read_text(const std::string& path, std::size_t most_bytes);

// Takes a console program's output, piece by piece. One that shows no charset is read as the last.
class ConsoleDecoder {
 public:
  std::string decode(std::string_view bytes);

 private:
  std::string charset_ = "CP437";
};

}  // namespace io
