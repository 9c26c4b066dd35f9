#include "grading/formats/toml.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

#include "io/charset.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr int deepest = 32;
constexpr std::size_t longest_key = 256;

// Of the string or comment at the start of `text`; otherwise 1.
std::size_t token_length(std::string_view text) {
  if (text[0] == '#') return std::min(text.find('\n'), text.size());
  if (text[0] != '"' && text[0] != '\'') return 1;
  const bool is_long = text.starts_with(R"(""")") || text.starts_with("'''");
  const std::string_view quotes = text.substr(0, is_long ? 3 : 1);
  for (std::size_t at = quotes.size(); at < text.size(); ++at) {
    if (text[at] == '\\' && text[0] == '"') {
      ++at;
    } else if (text.substr(at).starts_with(quotes)) {
      // A long string may itself end in quotes.
      return is_long ? std::min(text.find_first_not_of(text[0], at), text.size()) : at + 1;
    }
  }
  return text.size();
}

// toml++ recurses once for each part of a dotted key, with no limit of its own.
void refuse_deep_nesting(std::string_view text, const std::string& file) {
  int brackets = 0;
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); at += token_length(text.substr(at))) {
    const char sign = text[at];
    if (sign == '[' || sign == '{') ++brackets;
    if (sign == ']' || sign == '}') --brackets;
    if (sign == '.') ++dots;
    if (sign == '=' || sign == ',' || sign == '\n') dots = 0;
    if (brackets > deepest || dots > deepest) {
      const auto line = static_cast<int>(std::ranges::count(text.substr(0, at), '\n')) + 1;
      throw sim::InputError(file, line, fmt::format("nested more than {} deep", deepest));
    }
  }
}

// What a value takes from the tables that it is in.
struct Place {
  int depth = 0;
  std::size_t key_bytes = 0;
  bool keeps_case = false;
};

// Their keys are students' ids or the names of variables or pins. All others ignore case.
bool lists_names(std::string_view key) {
  return sim::index_of({"extensions", "handed_in", "environment", "buttons"}, key).has_value();
}

Toml convert(const toml::node& node, std::string_view key, const Toml& parent, Place place) {
  Toml value{.kind = Toml::Kind::scalar,
             .file = parent.file,
             .line = std::max(1, static_cast<int>(node.source().begin.line)),
             .key = std::string(key)};
  if (place.depth > deepest) value.fail(fmt::format("nested more than {} deep", deepest));
  if (place.key_bytes > longest_key) {
    value.fail(fmt::format("the key {} is longer than {} bytes, with those of its tables",
                           sim::excerpt(key), longest_key));
  }
  ++place.depth;
  if (const auto* table = node.as_table()) {
    value.kind = Toml::Kind::table;
    place.keeps_case |= lists_names(key);
    std::vector<std::pair<std::string_view, const toml::node*>> entries;
    for (const auto& [name, entry] : *table) entries.emplace_back(name.str(), &entry);
    std::ranges::sort(entries, [](const auto& left, const auto& right) {
      return left.second->source().begin < right.second->source().begin;
    });
    std::set<std::string> names;
    for (const auto& [written, entry] : entries) {
      const std::string name = place.keeps_case ? std::string(written) : sim::lower_case(written);
      const Toml& child = value.children.emplace_back(convert(
          *entry, name, value, {place.depth, place.key_bytes + name.size(), place.keeps_case}));
      if (!names.insert(name).second) {
        child.fail(sim::excerpt(written) + " is given twice, in different letter cases");
      }
    }
  } else if (const auto* array = node.as_array()) {
    value.kind = Toml::Kind::array;
    for (const auto& item : *array) value.children.push_back(convert(item, key, value, place));
  } else if (const auto* text = node.as_string()) {
    value.scalar = text->get();
  } else if (const auto* integer = node.as_integer()) {
    value.scalar = integer->get();
  } else if (const auto* flag = node.as_boolean()) {
    value.scalar = flag->get();
  } else if (const auto* decimal = node.as_floating_point()) {
    value.kind = Toml::Kind::decimal;
    value.decimal = decimal->get();
  } else {
    value.kind = Toml::Kind::date;
    std::ostringstream written;
    if (const auto* moment = node.as_date_time()) written << moment->get();
    if (const auto* day = node.as_date()) written << day->get();
    value.scalar = written.str();
  }
  return value;
}

template <class T>
const T* scalar_of(const Toml& value) {
  return value.kind == Toml::Kind::scalar ? std::get_if<T>(&value.scalar) : nullptr;
}

[[noreturn]] void must_be(const Toml& value, std::string_view wanted) {
  value.fail(fmt::format("{} must be {}", sim::excerpt(value.key), wanted));
}

}  // namespace

void Toml::fail(std::string_view message) const {
  throw sim::InputError(*file, line, message);
}

const std::vector<Toml>& Toml::entries() const {
  if (kind != Kind::table) must_be(*this, "a table, such as { name = value }");
  return children;
}

const Toml* Toml::find(std::string_view name) const {
  const auto found = std::ranges::find(entries(), name, &Toml::key);
  return found == children.end() ? nullptr : &*found;
}

void Toml::allow_only(const std::vector<std::string_view>& keys) const {
  for (const Toml& entry : entries()) {
    if (std::ranges::find(keys, entry.key) == keys.end()) {
      entry.fail(sim::unknown_name("key", entry.key, keys));
    }
  }
}

const std::vector<Toml>& Toml::entries_of(std::string_view name) const {
  static const std::vector<Toml> none;
  const Toml* table = find(name);
  return table ? table->entries() : none;
}

bool Toml::is_set(std::string_view flag_name) const {
  const Toml* entry = find(flag_name);
  if (!entry) return false;
  const bool* flag = scalar_of<bool>(*entry);
  if (!flag) must_be(*entry, "true or false");
  return *flag;
}

std::vector<const Toml*> Toml::list() const {
  if (kind != Kind::array) return {this};
  std::vector<const Toml*> items;
  items.reserve(children.size());
  for (const Toml& item : children) items.push_back(&item);
  return items;
}

const std::string& Toml::text() const {
  const auto* held = scalar_of<std::string>(*this);
  if (!held) must_be(*this, "text in quotes");
  return *held;
}

std::int64_t Toml::integer(std::int64_t lowest, std::int64_t highest) const {
  const auto* held = scalar_of<std::int64_t>(*this);
  if (!held || *held < lowest || *held > highest) {
    must_be(*this, fmt::format("a whole number from {} to {}", lowest, highest));
  }
  return *held;
}

std::int64_t Toml::fixed_point(int decimals, std::int64_t highest) const {
  const auto* whole = scalar_of<std::int64_t>(*this);
  const double number = whole ? static_cast<double>(*whole) : decimal;
  const double scale = std::pow(10, decimals);
  const double scaled = std::round(number * scale);
  // Division rounds to the nearest double, as reading the decimal did, so the test is exact.
  if ((!whole && kind != Kind::decimal) || scaled / scale != number || number < 0 ||
      number > static_cast<double>(highest)) {
    must_be(*this,
            fmt::format("a number from 0 to {} with at most {} decimals", highest, decimals));
  }
  return static_cast<std::int64_t>(scaled);
}

Toml parse_toml(std::string_view bytes, const std::string& file) {
  const std::string text = io::decode_text(bytes, file);
  refuse_deep_nesting(text, file);
  try {
    return convert(toml::parse(text), "", {.file = std::make_shared<const std::string>(file)}, {});
  } catch (const toml::parse_error& error) {
    throw sim::InputError(file, static_cast<int>(error.source().begin.line),
                          fmt::format("not valid TOML: {}", error.description()));
  }
}

}  // namespace grading
