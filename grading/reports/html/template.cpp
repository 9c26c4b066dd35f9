#include "grading/reports/html/template.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <kainjow/mustache.hpp>
#include <stdexcept>

#include "embedded/player_script.hpp"
#include "embedded/player_style.hpp"
#include "embedded/report_class_page.hpp"
#include "embedded/report_class_row.hpp"
#include "embedded/report_script.hpp"
#include "embedded/report_student_page.hpp"
#include "embedded/report_style.hpp"
#include "sim/core/text.hpp"

namespace grading::html {
namespace {

namespace mustache = kainjow::mustache;

// In the order of Template.
constexpr std::array sources{embedded::report_class_page, embedded::report_class_row,
                             embedded::report_student_page};

// Lines and indents are kept. Other control characters, and bytes that are not UTF-8, show as they
// do on the terminal.
std::string escaped(const std::string& text) {
  std::string shown;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of("\n\t", start), text.size());
    shown += sim::printable(std::string_view(text).substr(start, end - start));
    if (end < text.size()) shown += text[end];
    start = end + 1;
  }
  return mustache::html_escape(shown);
}

mustache::data data_of(const Values& values) {
  mustache::data object;
  for (const auto& [name, text] : values.texts) {
    object[std::string(name)] = text.empty() ? mustache::data(false) : mustache::data(text);
  }
  for (const auto& [name, items] : values.lists) {
    mustache::data list(mustache::data::type::list);
    for (const Values& item : items) list.push_back(data_of(item));
    object[std::string(name)] = std::move(list);
    object[fmt::format("has_{}", name)] = true;
  }
  return object;
}

mustache::mustache parsed(std::string_view source) {
  mustache::mustache result{std::string(source)};
  if (!result.is_valid()) throw std::logic_error("a report's template: " + result.error_message());
  result.set_custom_escape(escaped);
  return result;
}

}  // namespace

Values& Values::set(std::string_view name, std::string_view text) {
  texts.emplace_back(name, text);
  return *this;
}

Values& Values::set(std::string_view name, std::size_t number) {
  return set(name, std::to_string(number));
}

Values& Values::flag(std::string_view name, bool is_set) {
  return set(name, is_set ? "yes" : "");
}

Values& Values::add(std::string_view list) {
  auto found = std::ranges::find_if(lists, [&](const auto& entry) { return entry.first == list; });
  if (found == lists.end()) found = lists.insert(found, {list, {}});
  return found->second.emplace_back();
}

void Values::hash(sim::Hasher& hasher) const {
  hasher.add(texts.size(), lists.size());
  for (const auto& [name, text] : texts) hasher.add(name, text);
  for (const auto& [name, items] : lists) {
    hasher.add(name);
    hasher.add_each(items);
  }
}

std::string fill(Template which, const Values& values) {
  thread_local std::array templates{parsed(sources[0]), parsed(sources[1]), parsed(sources[2])};
  mustache::data data = data_of(values);
  if (which != Template::class_row) {
    data["style"] = std::string(embedded::report_style);
    data["script"] = std::string(embedded::report_script);
  }
  if (which == Template::feedback_page) {
    data["player_style"] = std::string(embedded::player_style);
    data["player"] = std::string(embedded::player_script);
    which = Template::student_page;
  }
  return templates.at(static_cast<std::size_t>(which)).render(data);
}

std::uint64_t templates_hash() {
  sim::Hasher hasher;
  hasher.add_each(sources);
  hasher.add(embedded::report_style, embedded::report_script);
  return hasher.value();
}

std::string url_part(std::string_view name) {
  std::string part;
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain =
        (byte < 0x80 && std::isalnum(byte)) || letter == '-' || letter == '.' || letter == '_';
    part += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return part;
}

}  // namespace grading::html
