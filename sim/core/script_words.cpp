#include "sim/core/script_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace sim {
namespace {

// Text that is pasted from a web page has it for a space.
constexpr std::string_view no_break_space = "\u00A0";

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

void ScriptWords::finish() const {
  if (!done())
    throw InputError(fmt::format("unexpected {} at the end of the line", excerpt(rest_)));
}

}  // namespace sim
