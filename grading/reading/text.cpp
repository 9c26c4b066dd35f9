#include "grading/reading/text.hpp"

#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"

namespace grading::reading {
namespace {

std::string_view ascii_for(char32_t code) {
  if (code == U'、' || code == U'。') return ".";
  if (code == U'【' || code == U'「') return "[";
  if (code == U'】' || code == U'」') return "]";
  if (code == U'‘' || code == U'’' || code == U'“' || code == U'”') return "'";
  if (code == U'–' || code == U'—' || code == U'─' || code == U'═') return "-";
  if (code == U'│' || code == U'║' || code == U'┃') return "|";
  if (code == U'→') return "->";
  if (code == U'　' || code == 0xA0) return " ";
  const bool is_symbol = (code >= 0x2000 && code < 0x3040) || (code >= 0xFE00 && code <= 0xFFFF) ||
                         code >= 0x1F000 || (code > 0xA0 && code < 0xC0);
  return is_symbol ? "#" : "";
}

// Of Western Europe's accented letters, or of Russian. The small one comes 32 later.
bool is_a_capital(char32_t code) {
  return (code >= U'À' && code <= U'Þ' && code != U'×') || (code >= U'А' && code <= U'Я');
}

}  // namespace

std::string plain(std::string_view text) {
  constexpr char32_t full_width_offset = U'！' - U'!';
  std::string result;
  while (!text.empty()) {
    const auto [code, length, valid] = sim::first_character(text);
    if (code >= U'！' && code <= U'～') {
      result += static_cast<char>(code - full_width_offset);
    } else if (is_a_capital(code)) {
      sim::append_utf8(result, code + 0x20);
    } else {
      result += ascii_for(code).empty() ? text.substr(0, length) : ascii_for(code);
    }
    text.remove_prefix(length);
  }
  return sim::lower_case(result);
}

std::string spaced(std::string_view text) {
  const auto is_upper = [](char byte) { return byte >= 'A' && byte <= 'Z'; };
  const auto is_wide = [](char byte) { return (byte & 0x80) != 0; };
  std::string words;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (!is_upper(byte) && !is_letter(byte)) continue;
    const char before = at > 0 ? text[at - 1] : ' ';
    const bool goes_on = is_wide(byte) == is_wide(before) &&
                         (is_upper(before) || (is_letter(before) && !is_upper(byte)));
    if (!goes_on && !words.empty()) words += ' ';
    words += byte;
  }
  return sim::lower_case(words);
}

std::string without_digits(std::string text) {
  std::erase_if(text, is_digit);
  return text;
}

std::string_view stem_of(std::string_view path) {
  const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
  return name.substr(0, name.rfind('.'));
}

bool is_latin(char byte) {
  return byte >= 'a' && byte <= 'z';
}

bool is_letter(char byte) {
  return is_latin(byte) || static_cast<unsigned char>(byte) >= 0x80;
}

bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

std::string_view bare(std::string_view text) {
  const auto is_mark = [](char byte) { return !is_letter(byte) && !is_digit(byte); };
  while (!text.empty() && is_mark(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_mark(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view up_to_last_word(std::string_view text) {
  const std::string_view words = bare(text);
  return text.substr(0, words.data() - text.data() + words.size());
}

std::optional<Span> find_phrase(std::string_view text, std::string_view phrase) {
  const bool is_stem = phrase.ends_with('*');
  if (is_stem) phrase.remove_suffix(1);
  if (phrase.empty()) return std::nullopt;
  std::optional<Span> last;
  for (std::size_t at = 0; (at = text.find(phrase, at)) != std::string_view::npos; ++at) {
    if (at > 0 && is_latin(phrase.front()) && is_latin(text[at - 1])) continue;
    std::size_t end = at + phrase.size();
    while (is_stem && end < text.size() && is_latin(text[end])) ++end;
    if (end == text.size() || !is_latin(phrase.back()) || !is_latin(text[end])) last = {at, end};
  }
  return last;
}

}  // namespace grading::reading
