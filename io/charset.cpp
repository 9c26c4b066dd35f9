#include "io/charset.hpp"

#include <iconv.h>
#include <uchardet/uchardet.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <map>
#include <memory>
#include <stdexcept>

#include "io/files.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"

namespace io {
namespace {

// With less to go on than this, uchardet takes Chinese for Cyrillic or Thai.
constexpr int enough_for_statistics = 60;
constexpr std::size_t longest_sample = 256 << 10;

bool is_high(char byte) {
  return (byte & 0x80) != 0;
}

bool is_letter(char byte) {
  return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

// Windows' own superset of what uchardet names. Empty for the Latin charsets, which it confuses.
std::string by_statistics(std::string_view bytes) {
  static const std::map<std::string_view, std::string> trusted{
      {"BIG5", "CP950"},      {"EUC-JP", "EUC-JP"},      {"EUC-KR", "CP949"},
      {"GB18030", "GB18030"}, {"IBM866", "IBM866"},      {"SHIFT_JIS", "CP932"},
      {"UHC", "CP949"},       {"WINDOWS-1251", "CP1251"}};
  if (std::ranges::count_if(bytes, is_high) < enough_for_statistics) return {};
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(),
                                                                       uchardet_delete);
  uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
  uchardet_data_end(detector.get());
  const auto found = trusted.find(uchardet_get_charset(detector.get()));
  return found == trusted.end() ? "" : found->second;
}

// How the bytes read as characters of two bytes each. Neither uchardet nor ICU can tell the charset
// of a name or two, which is often all that a roster or an archive has beyond ASCII.
struct Pairs {
  int all = 0;
  int everyday_gbk = 0;  // Both standards keep their commonest characters in one block.
  int everyday_big5 = 0;
  int inside_a_word = 0;  // As an accented letter and the plain one after it would be.
};

Pairs count_pairs(std::string_view bytes) {
  Pairs pairs;
  for (std::size_t i = 0; i + 1 < bytes.size(); ++i) {
    if (!is_high(bytes[i])) continue;
    const auto lead = static_cast<unsigned char>(bytes[i]);
    const auto trail = static_cast<unsigned char>(bytes[i + 1]);
    ++pairs.all;
    pairs.everyday_gbk += lead >= 0xB0 && lead <= 0xD7 && trail >= 0xA1;
    pairs.everyday_big5 += lead >= 0xA4 && lead <= 0xC6;
    const bool after_letter = i > 0 && is_letter(bytes[i - 1]) && (i < 2 || !is_high(bytes[i - 2]));
    const bool before_letter = i + 2 < bytes.size() && is_letter(bytes[i + 2]);
    pairs.inside_a_word += is_letter(bytes[i + 1]) && (after_letter || before_letter);
    ++i;
  }
  return pairs;
}

// Empty if it is not Unicode. With no mark, UTF-16 shows by the zero half of its first character or
// of a line end.
std::string unicode_charset(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  for (std::size_t at = 0; bytes.size() % 2 == 0 && at < bytes.size(); at += 2) {
    if ((bytes[at] == 0) == (bytes[at + 1] == 0)) continue;
    const int code = bytes[at] | bytes[at + 1];
    if (at == 0 || code == '\n' || code == '\r') return bytes[at] == 0 ? "UTF-16BE" : "UTF-16LE";
  }
  return bytes.starts_with(sim::byte_order_mark) || sim::is_utf8(bytes) ? "UTF-8" : "";
}

// A console's lines and bars convert from GBK and Big5 as well as its words do, but only the right
// charset gives characters that a game would print.
int everyday_characters_in(std::string_view text) {
  constexpr std::string_view everyday =
      "的你了请請选選择擇输輸入攻击擊生命角色游遊戏戲退出名字战戰斗鬥开開始存防御逃跑法力按";
  int count = 0;
  while (!text.empty()) {
    const std::string_view character = sim::take_character(text);
    count += character.size() > 1 && sim::contains(everyday, character) ? 1 : 0;
  }
  return count;
}

// Gives how many bytes did not convert.
std::size_t convert(std::string_view bytes, const std::string& from, const std::string& to,
                    std::string& text) {
  iconv_t opened = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw std::runtime_error("the C library cannot convert " + from + " to " + to);
  }
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
  std::size_t skipped = 0;
  char* in = const_cast<char*>(bytes.data());
  for (std::size_t in_left = bytes.size(); in_left > 0;) {
    std::array<char, 4096> part;
    char* out = part.data();
    std::size_t out_left = part.size();
    const bool is_stuck =
        iconv(opened, &in, &in_left, &out, &out_left) == SIZE_MAX && errno != E2BIG;
    text.append(part.data(), out);
    if (!is_stuck) continue;
    const std::size_t unit = std::min<std::size_t>(from.starts_with("UTF-16") ? 2 : 1, in_left);
    text += "\uFFFD";
    in += unit;
    in_left -= unit;
    skipped += unit;
  }
  return skipped;
}

// By its characters of three bytes, which no other charset makes in such numbers by chance.
bool is_mostly_utf8(std::string_view bytes) {
  std::size_t long_characters = 0, stray_bytes = 0;
  while (!bytes.empty()) {
    const sim::Character character = sim::first_character(bytes);
    long_characters += character.length >= 3 ? 1 : 0;
    stray_bytes += character.valid ? 0 : 1;
    bytes.remove_prefix(character.length);
  }
  return long_characters >= 4 && long_characters > 2 * stray_bytes;
}

}  // namespace

std::optional<std::string> converted(std::string_view bytes, const std::string& from,
                                     const std::string& to) {
  std::string text;
  return convert(bytes, from, to, text) == 0 ? std::optional(std::move(text)) : std::nullopt;
}

std::string decoded(std::string_view bytes, const std::string& charset) {
  if (charset == "UTF-8") return sim::is_utf8(bytes) ? std::string(bytes) : sim::as_utf8(bytes);
  std::string text;
  convert(bytes, charset, "UTF-8", text);
  return text;
}

std::string charset_of(std::string_view bytes, const std::string& western) {
  if (std::string unicode = unicode_charset(bytes); !unicode.empty()) return unicode;
  const std::size_t first = std::ranges::find_if(bytes, is_high) - bytes.begin();
  const std::string_view sample =
      bytes.substr(bytes.size() > longest_sample ? first : 0, longest_sample);
  const Pairs pairs = count_pairs(sample);
  std::string charset = by_statistics(sample);
  if (!charset.empty() && converted(bytes, charset)) return charset;
  if (pairs.inside_a_word * 2 <= pairs.all) {
    if (pairs.everyday_big5 > pairs.everyday_gbk && converted(bytes, "CP950")) return "CP950";
    if (converted(bytes, "GB18030")) return "GB18030";
  }
  return converted(bytes, western) ? western : "ISO-8859-1";
}

std::string decode_text(std::string_view bytes, std::string_view file) {
  const std::string unicode = unicode_charset(bytes);
  return sim::plain_text(decoded(bytes, unicode.empty() ? "CP1252" : unicode), file);
}

std::string read_text(const std::string& path, std::size_t most_bytes) {
  return decode_text(read_file(path, most_bytes), path);
}

std::string ConsoleDecoder::decode(std::string_view bytes) {
  if (sim::is_utf8(bytes)) return std::string(bytes);
  // UTF-8 may have a stray byte, as when a name is cut in the middle of a character.
  if (is_mostly_utf8(bytes)) return decoded(bytes, charset_ = "UTF-8");
  int best = everyday_characters_in(bytes);
  if (best > 0) charset_ = "UTF-8";
  for (const char* charset : {"GB18030", "BIG5"}) {
    const int count = everyday_characters_in(converted(bytes, charset).value_or(""));
    if (count > best) charset_ = charset;
    best = std::max(best, count);
  }
  return decoded(bytes, charset_);
}

}  // namespace io
