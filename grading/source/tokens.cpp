#include "grading/source/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"

namespace grading::source {
namespace {

using Kind = Token::Kind;
using sim::starts_with_any;

constexpr std::size_t longest_raw_delimiter = 16;

bool is_letter(unsigned char byte) {
  return std::isalpha(byte) != 0 || byte >= 0x80;
}

bool is_in_a_word(unsigned char byte) {
  return is_letter(byte) || std::isdigit(byte) != 0 || byte == '_';
}

// The length of the text up to and with `ending`, or all of it if that never comes.
std::size_t through(std::string_view text, std::string_view ending, std::size_t from) {
  const std::size_t found = text.find(ending, from);
  return found == std::string_view::npos ? text.size() : found + ending.size();
}

// One that is left open ends with its line.
std::size_t quoted_length(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n') {
    end += text.substr(end).starts_with("\\\r\n") ? 3 : text[end] == '\\' ? 2 : 1;
  }
  return end < text.size() && text[end] == '\n' ? end : std::min(end + 1, text.size());
}

// Of the string or character that the text starts with, or 0.
std::size_t literal_length(std::string_view text) {
  if (starts_with_any(text, {"R\"", "LR\"", "uR\"", "UR\"", "u8R\""})) {  // C++: R"x(...)x"
    const std::size_t start = text.find('"') + 1;
    const std::size_t size = text.substr(start, longest_raw_delimiter + 1).find('(');
    if (size == std::string_view::npos) return 0;
    return through(text, ')' + std::string(text.substr(start, size)) + '"', start + size);
  }
  if (starts_with_any(text, {"@\"", "@$\""})) {  // C#, where "" is a quote and \ is itself.
    std::size_t end = text.find('"');
    while (text.substr(end).starts_with('"')) end = through(text, "\"", end + 1);
    return end;
  }
  if (text.starts_with(R"(""")")) {  // C#'s raw string, or in C an empty string before another.
    const std::size_t closing = text.find(R"(""")", 3);
    if (closing != std::string_view::npos) return closing + 3;
  }
  return text[0] == '"' || text[0] == '\'' ? quoted_length(text) : 0;
}

}  // namespace

Lexer::Lexer(std::string_view text, Syntax syntax)
    : rest_(sim::without_byte_order_mark(text)), syntax_(syntax) {}

void Lexer::skip_blanks() {
  for (; !rest_.empty() && std::isspace(static_cast<unsigned char>(rest_[0])) != 0;
       rest_.remove_prefix(1)) {
    if (rest_[0] != '\n') continue;
    ++line_;
    const bool is_continued = previous_ == "\\";
    previous_ = {.is_in_directive = is_continued && previous_.is_in_directive};
  }
}

Token Lexer::token_ahead() const {
  const auto first = [&](std::size_t length, Kind kind) {
    return Token{rest_.substr(0, length), line_, kind, previous_.is_in_directive};
  };
  if (rest_[0] == '#' && previous_.text.empty() &&
      (syntax_ == Syntax::c_family ||
       starts_with_any(rest_, {"#include", "#define", "#if", "#el", "#endif", "#undef"}))) {
    return {rest_.substr(0, 1), line_, Kind::symbol, true};
  }
  if (rest_.starts_with("//") ||
      (rest_[0] == '#' && syntax_ == Syntax::assembly && !previous_.is_in_directive)) {
    return first(rest_.find('\n'), Kind::comment);
  }
  if (rest_.starts_with("/*")) return first(through(rest_, "*/", 2), Kind::comment);
  if (rest_[0] == '<' && previous_.is_in_directive && previous_ == "include") {
    const std::size_t end = std::min(rest_.find_first_of(">\n"), rest_.size() - 1);
    return first(rest_[end] == '\n' ? end : end + 1, Kind::literal);
  }
  if (const std::size_t length = literal_length(rest_)) return first(length, Kind::literal);
  if (!is_in_a_word(rest_[0])) {
    return first(starts_with_any(rest_, {"::", "->", "=>"}) ? 2 : 1, Kind::symbol);
  }
  const bool is_number = std::isdigit(static_cast<unsigned char>(rest_[0])) != 0;
  const auto* end = std::ranges::find_if_not(
      rest_, [&](char byte) { return is_in_a_word(byte) || (is_number && byte == '\''); });
  return first(end - rest_.begin(), is_number ? Kind::number : Kind::word);
}

std::optional<Token> Lexer::next() {
  skip_blanks();
  if (rest_.empty()) return std::nullopt;
  const Token token = token_ahead();
  rest_.remove_prefix(token.text.size());
  line_ += static_cast<int>(std::ranges::count(token.text, '\n'));
  if (token.kind != Kind::comment) previous_ = token;
  return token;
}

std::vector<Token> code_tokens(std::string_view text) {
  std::vector<Token> tokens;
  for (Lexer lexer(text); const std::optional<Token> token = lexer.next();) {
    if (token->kind != Kind::comment) tokens.push_back(*token);
  }
  return tokens;
}

void LineCounts::add(std::string_view text, Syntax syntax) {
  int last_code = 0, last_comment = 0, last_words = 0, last_comment_words = 0;
  for (Lexer lexer(text, syntax); const std::optional<Token> token = lexer.next();) {
    const bool is_comment = token->kind == Kind::comment;
    int line = token->line;
    const auto count = [&](std::int64_t& lines, int& last_counted) {
      lines += std::exchange(last_counted, line) != line ? 1 : 0;
    };
    for (const std::string_view part : sim::split_lines(token->text)) {
      const bool has_words = token->kind != Kind::number && std::ranges::any_of(part, is_letter);
      if (!is_comment) count(with_code, last_code);
      if (is_comment && !sim::trimmed(part).empty()) count(with_comment, last_comment);
      if (has_words) count(with_words, last_words);
      if (has_words && is_comment) count(with_words_in_comment, last_comment_words);
      ++line;
    }
  }
}

}  // namespace grading::source
