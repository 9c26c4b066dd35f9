#include "grading/intake/charset.hpp"

#include <iconv.h>
#include <uchardet/uchardet.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>

namespace grading {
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
  if (bytes.size() > longest_sample) {
    bytes = bytes.substr(std::ranges::find_if(bytes, is_high) - bytes.begin(), longest_sample);
  }
  if (std::ranges::count_if(bytes, is_high) < enough_for_statistics) return {};
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(),
                                                                       uchardet_delete);
  uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
  uchardet_data_end(detector.get());
  const auto found = trusted.find(uchardet_get_charset(detector.get()));
  return found == trusted.end() ? "" : found->second;
}

// How the bytes read as characters of two bytes each.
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

}  // namespace

std::optional<std::string> converted(std::string_view bytes, const std::string& from,
                                     const std::string& to) {
  iconv_t opened = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
  std::string text(bytes.size() * 4, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter.get(), &in, &in_left, &out, &out_left);
  if (in_left > 0) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

std::string guess_charset(std::string_view bytes, const std::string& western) {
  std::string charset = by_statistics(bytes);
  if (!charset.empty() && converted(bytes, charset)) return charset;
  const Pairs pairs = count_pairs(bytes);
  if (pairs.inside_a_word * 2 <= pairs.all) {
    if (pairs.everyday_big5 > pairs.everyday_gbk && converted(bytes, "CP950")) return "CP950";
    if (converted(bytes, "GB18030")) return "GB18030";
  }
  return converted(bytes, western) ? western : "ISO-8859-1";
}

}  // namespace grading
