#include "sim/core/script_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace sim {
namespace {

// Text that is pasted from a web page has it for a space.
constexpr std::string_view no_break_space = "\u00A0";

using QuoteMarks = std::pair<std::string_view, std::string_view>;
constexpr std::array<QuoteMarks, 3> other_quotes{{{"'", "'"}, {"“", "”"}, {"‘", "’"}}};

// Decodes the escape that follows a backslash at the start of `rest`, and steps over it.
char take_escape(std::string_view& rest) {
  constexpr std::string_view letters = "\"\\nt";
  constexpr std::string_view meanings = "\"\\\n\t";
  if (const auto at = rest.empty() ? letters.npos : letters.find(rest[0]); at != letters.npos) {
    rest.remove_prefix(1);
    return meanings[at];
  }
  unsigned char byte = 0;
  if (rest.size() < 3 || rest[0] != 'x' ||
      std::from_chars(rest.data() + 1, rest.data() + 3, byte, 16).ptr != rest.data() + 3) {
    throw InputError(R"(unknown escape in quoted text; use \", \\, \n, \t or \xHH)");
  }
  rest.remove_prefix(3);
  return static_cast<char>(byte);
}

}  // namespace

void ScriptWords::skip_blanks() {
  rest_ = trimmed(rest_);
  while (rest_.starts_with(no_break_space)) rest_ = trimmed(rest_.substr(no_break_space.size()));
  if (rest_.starts_with('#')) rest_ = {};
}

void ScriptWords::require(std::string_view wanted) const {
  if (done()) throw InputError(fmt::format("expected {}", wanted));
}

std::string_view ScriptWords::take(std::size_t length) {
  const std::string_view taken = rest_.substr(0, length);
  rest_.remove_prefix(taken.size());
  skip_blanks();
  return taken;
}

std::string_view ScriptWords::word(std::string_view wanted) {
  require(wanted);
  return take(std::min(rest_.find_first_of(" \t#"), rest_.find(no_break_space)));
}

std::string_view ScriptWords::run_of(std::string_view characters) {
  return take(rest_.find_first_not_of(characters));
}

std::string ScriptWords::text(std::string_view wanted) {
  require(wanted);
  if (rest_.starts_with('"')) return quoted_text();
  return std::string(trimmed(take(std::min(rest_.find(" #"), rest_.find("\t#")))));
}

std::string ScriptWords::quoted_text() {
  std::string result;
  rest_.remove_prefix(1);
  while (!rest_.starts_with('"')) {
    if (rest_.empty()) throw InputError("the quoted text has no closing \"");
    const char letter = rest_[0];
    rest_.remove_prefix(1);
    result += letter == '\\' ? take_escape(rest_) : letter;
  }
  take(1);
  return result;
}

bool ScriptWords::is_at_quote() const {
  return rest_.starts_with('"') || std::ranges::any_of(other_quotes, [&](const QuoteMarks& marks) {
           return rest_.starts_with(marks.first);
         });
}

std::string ScriptWords::quoted() {
  for (const auto& [open, close] : other_quotes) {
    if (!rest_.starts_with(open)) continue;
    const std::size_t end = rest_.find(close, open.size());
    if (end == rest_.npos)
      throw InputError(fmt::format("the quoted text has no closing {}", close));
    return std::string(take(end + close.size()).substr(open.size(), end - open.size()));
  }
  return quoted_text();
}

bool ScriptWords::skip(std::string_view keyword) {
  const std::size_t end = std::min(rest_.find_first_of(" \t#\"'"), peek().find(no_break_space));
  if (lower_case(rest_.substr(0, end)) != keyword) return false;
  take(end);
  return true;
}

std::optional<ScriptWords> ScriptWords::split_off_time(std::string_view keyword) {
  for (ScriptWords ahead = *this; !ahead.done();) {
    const std::string_view before = rest_.substr(0, rest_.size() - ahead.rest_.size());
    if (ahead.skip(keyword)) {
      ScriptWords time = ahead;
      const bool has_number = !time.run_of("0123456789.").empty();
      if (has_number && !time.done()) time.word("a unit");
      if (!has_number || !time.done()) continue;
      rest_ = trimmed(before);
      return ahead;
    }
    if (ahead.rest_.starts_with('"')) {
      ahead.quoted_text();
    } else {
      // A # within a word starts no comment.
      ahead.take(std::min(ahead.peek().size(), ahead.peek().find(no_break_space)));
    }
  }
  return std::nullopt;
}

void ScriptWords::finish() const {
  if (!done())
    throw InputError(fmt::format("unexpected {} at the end of the line", excerpt(rest_)));
}

}  // namespace sim
