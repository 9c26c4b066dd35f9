#include "grading/checks/wording.hpp"

#include "sim/core/replaced.hpp"

namespace grading {

std::string with_parameters(std::string rule, const sim::Settings& parameters) {
  for (const auto& [name, value] : parameters.values()) {
    const std::string mention = '{' + std::string(name) + '}';
    rule = sim::replaced(rule, mention, sim::to_text(value));
  }
  return rule;
}

std::string with_rule(std::string message, std::string_view rule) {
  if (!message.ends_with(rule_placeholder)) return message;
  message.resize(message.size() - rule_placeholder.size());
  return message.append(rule);
}

void add_sentence(std::string& message, const std::string& sentence) {
  if (message.find(sentence) != std::string::npos) return;
  // The rule is filled in only at a message's end.
  if (message.ends_with(rule_placeholder)) {
    message.insert(0, sentence + ' ');
  } else {
    message += (message.empty() ? "" : " ") + sentence;
  }
}

}  // namespace grading
