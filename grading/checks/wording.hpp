#pragma once

#include <string>
#include <string_view>

#include "sim/core/settings.hpp"

namespace grading {

// A check's rule names its parameters in braces: "A bomb goes off after {ms} ms." This gives it
// with their values.
std::string with_parameters(std::string rule, const sim::Settings& parameters);

// A stored message ends in this where it quotes its check's rule, so that it follows a rubric that
// rewords the rule without being judged again.
constexpr std::string_view rule_placeholder = "{rule}";
std::string with_rule(std::string message, std::string_view rule);

// Unless the message has it already.
void add_sentence(std::string& message, const std::string& sentence);

}  // namespace grading
