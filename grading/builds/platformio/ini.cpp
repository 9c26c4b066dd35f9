#include "grading/builds/platformio/ini.hpp"

#include <algorithm>
#include <set>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

constexpr int most_ini_references = 500;
constexpr std::size_t most_ini_sections = 500;
constexpr std::size_t most_ini_items = 500;
constexpr std::size_t most_ini_bytes_searched = 16 << 20;
constexpr std::size_t longest_ini_value = 64 << 10;

bool is_ini_space(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

std::string_view without_ini_comment(std::string_view line) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    if ((line[at] == ';' || line[at] == '#') && (at == 0 || is_ini_space(line[at - 1]))) {
      return line.substr(0, at);
    }
  }
  return line;
}

std::string current_option_name(std::string name) {
  // Python counts a no-break space as a space, and text that is pasted from the web has them.
  while (name.ends_with("\u00A0"))
    name.resize(sim::trimmed(name.substr(0, name.size() - 2)).size());
  if (name == "src_filter") return "build_src_filter";
  if (name == "src_build_flags") return "build_src_flags";
  return name == "env_default" ? "default_envs" : name;
}

Names ini_items(std::string text) {
  if (!contains(text, "\n")) std::ranges::replace(text, ',', '\n');
  Names items;
  for (const std::string_view line : sim::split_lines(text)) {
    if (!sim::trimmed(line).empty()) items.emplace_back(sim::trimmed(line));
  }
  if (items.size() > most_ini_items) throw sim::InputError("a list in it has over 500 items");
  return items;
}

}  // namespace

void ProjectIni::read(std::string_view text) {
  std::map<std::string, std::string>* section = nullptr;
  std::string* value = nullptr;
  std::size_t option_indent = 0;
  for (const std::string_view whole : sim::split_lines(text)) {
    const std::string_view line = sim::trimmed(without_ini_comment(whole));
    if (line.empty()) continue;
    const std::size_t indent = whole.find_first_not_of(" \t");
    if (value && indent > option_indent) {
      (*value += '\n') += line;
    } else if (line.starts_with('[')) {
      const std::string name(line.substr(1, line.rfind(']') - 1));
      if (!sections_.contains(name)) order_.push_back(name);
      if (order_.size() > most_ini_sections) throw sim::InputError("it has over 500 sections");
      section = &sections_[name];
      value = nullptr;
    } else if (const std::size_t sign = line.find_first_of("=:");
               section && sign != std::string::npos) {
      value = &(*section)[current_option_name(sim::lower_case(sim::trimmed(line.substr(0, sign))))];
      *value = sim::trimmed(line.substr(sign + 1));
      option_indent = indent;
    }
  }
}

Names ProjectIni::environments() const {
  Names names = order_;
  std::erase_if(names, [](const std::string& name) { return !name.starts_with("env:"); });
  return names;
}

// Sections, `extends` and references are each limited, but their costs multiply.
void ProjectIni::count_search(std::string_view text) const {
  constexpr std::size_t least_bytes = 64;
  bytes_searched_ += std::max(least_bytes, text.size());
  if (bytes_searched_ > most_ini_bytes_searched)
    throw sim::InputError("its sections extend and refer to each other too often");
}

// The section's own, else that of the last section that it extends, else that of [env].
std::optional<std::string> ProjectIni::written(const std::string& section,
                                               const std::string& option) const {
  Names waiting = section.starts_with("env:") ? Names{"env", section} : Names{section};
  std::set<std::string> seen;
  while (!waiting.empty()) {
    count_search(waiting.back());
    const auto found = sections_.find(waiting.back());
    waiting.pop_back();
    if (found == sections_.end() || !seen.insert(found->first).second) continue;
    const auto& options = found->second;
    if (options.contains(option)) {
      count_search(options.at(option));
      return options.at(option);
    }
    if (!options.contains("extends")) continue;
    count_search(options.at("extends"));
    for (const std::string& parent : ini_items(options.at("extends"))) waiting.push_back(parent);
  }
  return std::nullopt;
}

std::string ProjectIni::expanded(const std::string& section, const std::string& text,
                                 int& steps) const {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = 0, end = 0; (at = text.find("${", done)) != std::string::npos &&
                                    (end = text.find('}', at)) != std::string::npos;
       done = end + 1) {
    if (++steps > most_ini_references || result.size() > longest_ini_value) {
      throw sim::InputError("its ${...} values refer to each other without end");
    }
    result += text.substr(done, at - done);
    const std::string name = text.substr(at + 2, end - at - 2);
    const std::size_t dot = name.find('.');
    const std::string from = name.starts_with("this.") ? section : name.substr(0, dot);
    const std::string option = current_option_name(sim::lower_case(name.substr(dot + 1)));
    if (dot == std::string::npos) {
      result += '$' + name;  // A variable of the build's, such as $PROJECT_DIR.
    } else if (option == "__env__") {
      result += section.substr(section.find(':') + 1);
    } else if (const auto value = written(from, option)) {
      result += expanded(from, *value, steps);
    } else if (from == "platformio" && option.ends_with("_dir")) {
      result += option.substr(0, option.size() - 4);  // By default, src_dir is src, and so on.
    }
  }
  return result + text.substr(done);
}

std::string ProjectIni::value(const std::string& section, const std::string& option,
                              const std::string& otherwise) const {
  int steps = 0;
  const std::string text = expanded(section, written(section, option).value_or(otherwise), steps);
  if (text.size() > longest_ini_value) throw sim::InputError(option + " is longer than 64 KiB");
  return std::string(sim::trimmed(text));
}

Names ProjectIni::list(const std::string& section, const std::string& option) const {
  return ini_items(value(section, option));
}

Names split_flags(std::string_view line) {
  Names words(1);
  char quote = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (letter == '\\' && quote != '\'' && at + 1 < line.size() &&
        contains("\"' \\()<>", line.substr(at + 1, 1))) {
      words.back() += line[++at];
    } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else if (quote == 0 && is_ini_space(letter)) {
      words.emplace_back();
    } else if (letter != '\0') {
      words.back() += letter;
    }
  }
  std::erase(words, "");
  return words;
}

}  // namespace grading::builds
