#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/core/hasher.hpp"

namespace grading::html {

// What a template is filled with. An empty text skips its section, and a list NAME also sets
// has_NAME. A name that an item of a list lacks is looked for in what holds the list.
class Values {
 public:
  Values& set(std::string_view name, std::string_view text);
  Values& set(std::string_view name, std::size_t number);
  Values& flag(std::string_view name, bool is_set);
  // A new item of a list. The reference lasts until the next is added.
  Values& add(std::string_view list);

  void hash(sim::Hasher& hasher) const;

  std::vector<std::pair<std::string_view, std::string>> texts;
  std::vector<std::pair<std::string_view, std::vector<Values>>> lists;
};

// A feedback page is a student's page with the player in it.
enum class Template { class_page, class_row, student_page, feedback_page };

// Every {{name}} stays text, whatever bytes it has.
std::string fill(Template which, const Values& values);

// Changes with any template, and with the style.
std::uint64_t templates_hash();

// One part of a relative URL.
std::string url_part(std::string_view name);

}  // namespace grading::html
