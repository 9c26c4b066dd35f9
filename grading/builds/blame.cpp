#include "grading/builds/blame.hpp"

#include <algorithm>

#include "grading/builds/other_platforms.hpp"
#include "grading/source/tokens.hpp"

namespace grading::builds {
namespace {

using source::Token;

constexpr std::size_t nowhere = std::string::npos;
constexpr std::string_view undefined_reference = "undefined reference to `";

// Whether `fits` is true of the word anywhere in the student's code, outside comments and strings.
// It may look at the two tokens before the word and at the one after, which may be blank.
template <class Fits>
bool is_written(const std::string& word, const Sources& sources, Fits fits) {
  return !word.empty() && std::ranges::any_of(sources.names(), [&](const std::string& name) {
    if ((!is_c_source(name) && !is_c_header(name)) || !contains(sources.text(name), word))
      return false;
    std::vector<Token> tokens = source::code_tokens(sources.text(name));
    tokens.insert(tokens.begin(), 2, {});
    tokens.emplace_back();
    return std::ranges::any_of(tokens, [&](const Token& one) { return one == word && fits(&one); });
  });
}

// The compiler suggests a name of the student's own, or one with the same letters in another order.
bool is_misspelt(const std::string& name, const Diagnostic& error, const BuildLog& log,
                 const Sources& sources) {
  // In C the suggestion comes with a warning, long before the linker's error.
  const std::string lead = "'" + name + "'; did you mean ";
  const std::size_t warning = log.text.find(lead);
  const std::size_t own = error.message.find("did you mean ");
  const std::string meant = own != nowhere ? quoted_name(error.message.substr(own))
                            : warning != nowhere
                                ? quoted_name(log.text.substr(warning + lead.size(), 200))
                                : "";
  return is_declared(meant, sources) || std::ranges::is_permutation(name, meant);
}

// Such as "#ifdef _WIN32" round an #include, whose functions are then used on every platform.
bool picks_headers_by_platform(const Sources& sources) {
  return std::ranges::any_of(std::array{"_WIN32", "_WIN64", "_MSC_VER", "__APPLE__"},
                             [&](const char* macro) {
                               return is_written(macro, sources, [](const Token*) { return true; });
                             });
}

// A header that was not handed in declares it, and this machine does not link what defines it.
bool is_unlinked(const std::string& name, const Diagnostic& error, const BuildLog& log) {
  return error.message.starts_with(undefined_reference) && name != "main" &&
         !contains(log.text, "implicit declaration of function '" + name + "'");
}

// The members of the C library's structs differ between platforms, as with stat's st_mtimespec.
std::string member_of_system_struct(const Diagnostic& error, const Sources& sources) {
  constexpr std::string_view lead = "struct ";
  const std::string type = quoted_name(error.message);
  const std::size_t at = error.message.find(" has no member named ");
  if (at == nowhere || !type.starts_with(lead) || contains(type, "::")) return {};
  const auto opens_a_body = [](const Token* word) { return word[1] == "{" || word[1] == ":"; };
  const bool is_own = is_written(type.substr(lead.size()), sources, opens_a_body);
  return is_own ? "" : quoted_name(error.message.substr(at));
}

bool looks_like_macro(const std::string& name) {
  return name.size() > 3 &&
         name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == nowhere;
}

// Our stand-in need not take every form of call that the real one does.
std::string stand_in_on(const Diagnostic& error, const Sources& sources) {
  const std::string line = source_line(error, sources);
  for (const Token& token : source::code_tokens(line)) {
    std::string word(token.text);
    if (!stand_in_switch(word).empty() && !is_declared(word, sources)) return word;
  }
  return {};
}

}  // namespace

// A name is declared where a type stands before it on its line.
bool is_declared(const std::string& name, const Sources& sources) {
  return is_written(name, sources, [](const Token* word) {
    const auto touches_next = [](const Token* one) {
      return one->text.end() == one[1].text.begin();
    };
    const Token* type = word - 1;
    // `char* name` or `char *name`, but not `hp * name`.
    if ((*type == "*" || *type == "&") && touches_next(type - 1) != touches_next(type)) {
      do --type;
      while (*type == "*");
    }
    return type->is_word() && type->line == word->line &&
           !sim::index_of({"return", "else", "case", "do", "new", "throw", "not", "and", "or"},
                          type->text);
  });
}

std::string unknown_name_in(const Diagnostic& error) {
  std::string name;
  if (error.message.starts_with(undefined_reference)) {
    // "vtable for Hero", "void sort<int>(int)", "sf::Clock::restart()"
    name = error.message.substr(undefined_reference.size());
    name.resize(std::min(name.find_first_of("(<[:'"), name.size()));
    return name.substr(name.rfind(' ') + 1);
  }
  const bool is_unknown = contains_any(
      error.message,
      {"not declared", "not been declared", "' undeclared", "does not name a", "unknown type name",
       "is not a member of 'std'", "implicit declaration of", "depend on a template parameter"});
  if (is_unknown) name = quoted_name(error.message);
  return name.substr(name.rfind(':') + 1);
}

std::string library_behind(const Diagnostic& error, const BuildLog& log, const Sources& sources) {
  if (const auto header = missing_header(error)) return platform_with_header(*header);
  if (std::string platform = platform_with_form(error.message); !platform.empty()) return platform;
  if (const std::string member = member_of_system_struct(error, sources); !member.empty()) {
    return "a library with " + sim::printable(member);
  }
  const std::string name = unknown_name_in(error);
  if (name.empty()) return platform_with_name(stand_in_on(error, sources));
  const bool has_stand_in = !stand_in_switch(name).empty();
  const bool is_standard = contains(error.message, "is not a member of 'std'");
  if (!is_standard && is_declared(name, sources)) return {};
  if (!has_stand_in && is_misspelt(name, error, log, sources)) return {};
  if (std::string platform = platform_with_name(name); !platform.empty()) return platform;
  // Other standard libraries have std::sqrtf and its like.
  const bool is_called = error.line == 0 || contains(source_line(error, sources), name + '(');
  const bool is_foreign =
      is_unlinked(name, error, log) || looks_like_macro(name) || !error.suggested_header.empty() ||
      (is_called && (looks_like_c_library(name) || (is_standard && name.ends_with('f')) ||
                     picks_headers_by_platform(sources)));
  return is_foreign ? "a library with " + sim::printable(name) : "";
}

bool is_outside_the_hand_in(const Diagnostic& error, const Sources& sources) {
  if (error.clashes) return true;
  return error.line > 0 && !error.is_asked_for && !sources.was_handed_in(error.file);
}

}  // namespace grading::builds
