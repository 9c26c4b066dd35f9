#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "grading/source/tokens.hpp"
#include "sim/core/rng.hpp"
#include "sim/core/text.hpp"

// Hides a copy as a student might. What comes out reads as code, but need not compile.
namespace grading::similar {

// Each does what those before it do as well.
enum class Disguise {
  reformatted,  // With no comments.
  renamed,      // With other texts and numbers too.
  reordered,    // Its functions and classes, and all in one file.
  edited,       // One statement in five is swapped with the next or has a useless one before it.
  rewritten,    // Every other is, and its conditions and counters are written in other ways.
};

class Disguiser {
 public:
  Disguiser(Disguise disguise, std::uint64_t seed) : disguise_(disguise), rng_(seed) {}

  std::string of(std::string_view text) {
    std::vector<std::string> parts{""};
    int depth = 0;
    for (const std::string& statement : edited(statements_of(text))) {
      parts.back() += statement + (rng_.percent(20) ? " " : "\n");
      depth += statement.ends_with('{') - statement.ends_with('}');
      if (depth <= 1 && statement.ends_with('}')) parts.emplace_back();
    }
    if (disguise_ >= Disguise::reordered) rng_.shuffle(parts);
    return sim::joined({parts.begin(), parts.end()}, "\n");
  }

 private:
  std::string spelt(const source::Token& token) {
    using Kind = source::Token::Kind;
    static const std::string keywords =
        " auto bool break case catch char class const continue default define delete do double else"
        " endif endl enum false float for foreach goto if ifdef ifndef include inline int long"
        " namespace new null NULL nullptr override pragma private protected public readonly return"
        " short size_t sizeof static struct switch this throw true try u8 u16 u32 uint8_t uint16_t"
        " uint32_t unsigned using var virtual void volatile while ";
    std::string text(token.text);
    if (disguise_ < Disguise::renamed || token.kind == Kind::symbol) return text;
    if (token.kind == Kind::number) return std::to_string(rng_.below(500));
    if (token.kind == Kind::literal) return fmt::format("\"text {}\"", rng_.below(500));
    if (keywords.find(' ' + text + ' ') != std::string::npos) return text;
    return names_.try_emplace(text, fmt::format("v{:x}", rng_.below(1 << 30))).first->second;
  }

  // Each ends in a semicolon or a brace, or is a directive.
  std::vector<std::string> statements_of(std::string_view text) {
    std::vector<std::string> statements{""};
    int brackets = 0;
    source::Token last;
    for (const source::Token& token : source::code_tokens(text)) {
      if (token.line != last.line && (last.is_in_directive || token.is_in_directive)) {
        statements.back() += '\n';
        statements.emplace_back();
      }
      const bool is_joined = token.text.data() == last.text.data() + last.text.size();
      statements.back() += (is_joined || statements.back().empty() ? "" : " ") + spelt(token);
      brackets += (token == "(") - (token == ")");
      if (brackets <= 0 && (token == ";" || token == "{" || token == "}"))
        statements.emplace_back();
      last = token;
    }
    return statements;
  }

  std::string useless_statement() {
    const std::vector<std::string> statements{"int spare = 0;", "count += 1;",
                                              "log_step(\"here\");", "if (verbose) trace(count);",
                                              "total = total * 1;"};
    return statements[rng_.below(static_cast<int>(statements.size()))];
  }

  static void rewrite(std::string& statement) {
    const auto replace = [&](std::string_view from, std::string_view to) {
      const std::size_t at = statement.find(from);
      if (at != std::string::npos) statement.replace(at, from.size(), to);
    };
    replace("++)", " += 1)");
    replace("++;", " += 1;");
    replace("--;", " -= 1;");
    replace("<=", "< 1 +");
    if (statement.starts_with("if") && statement.ends_with('{')) {
      statement.insert(statement.rfind(')'), " && true");
    }
  }

  std::vector<std::string> edited(std::vector<std::string> statements) {
    if (disguise_ < Disguise::edited) return statements;
    for (std::size_t i = 0; i + 1 < statements.size(); ++i) {
      if (disguise_ == Disguise::rewritten) rewrite(statements[i]);
      if (!statements[i].ends_with(';') || !rng_.percent(disguise_ == Disguise::edited ? 20 : 50))
        continue;
      if (statements[i + 1].ends_with(';') && rng_.percent(50)) {
        std::swap(statements[i], statements[i + 1]);
      } else {
        statements[i].insert(0, useless_statement() + '\n');
      }
    }
    return statements;
  }

  Disguise disguise_;
  sim::Rng rng_;
  std::map<std::string, std::string> names_;
};

}  // namespace grading::similar
