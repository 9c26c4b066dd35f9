#include "grading/intake/canvas_renames.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "grading/intake/file_kinds.hpp"
#include "io/descriptor.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::size_t longest_searched_file = std::size_t{1} << 20;
constexpr std::size_t most_searched_bytes = std::size_t{8} << 20;
constexpr std::size_t most_renamed_parts = 1000;

// Of the -7 or the -UUID that ends a stem, or 0.
std::size_t size_of_addition(std::string_view stem) {
  constexpr std::string_view uuid = "-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  const auto fits = [](char shape, unsigned char sign) {
    return shape == '-' ? sign == '-' : std::isxdigit(sign) != 0;
  };
  if (stem.size() > uuid.size() &&
      std::ranges::equal(uuid, stem.substr(stem.size() - uuid.size()), fits)) {
    return uuid.size();
  }
  const std::size_t dash = stem.find_last_not_of("0123456789");
  if (dash == std::string_view::npos || stem[dash] != '-') return 0;
  const std::size_t size = stem.size() - dash;
  return (size == 2 || size == 3) && stem[dash + 1] != '0' ? size : 0;
}

// The name as it came, and then with one addition less each time.
std::vector<std::string> earlier_names(const std::string& name) {
  std::vector<std::string> names{name};
  while (const auto before = before_canvas_rename(names.back())) names.push_back(*before);
  return names;
}

// What a student's sources and build files say, which shows the names that they expect.
class Mentions {
 public:
  explicit Mentions(const std::vector<Part>& parts) {
    for (const Part& part : parts) {
      if (text_.size() > most_searched_bytes) break;
      if (kind_of_file(earlier_names(part.name).back()) == FileKind::document) continue;
      const std::string start = io::file_start(part.path, longest_searched_file);
      if (start.find('\0') == std::string::npos) text_ += '\n' + sim::lower_case(start);
    }
  }

  // A makefile may name only the object, part-1.o, and a program only the stem, "level-1".
  bool has_file(const std::string& name) const {
    const std::string stem = name.substr(0, name.find('.'));
    return has_words(name) ||
           (before_canvas_rename(name) && (has_words(stem + ".o") || has_words('"' + stem + '"')));
  }

  // As in "level-" + number, or "level-%d.txt".
  bool numbers_files_like(const std::string& plain_name) const {
    const std::string stem = plain_name.substr(0, plain_name.find('.'));
    return std::ranges::any_of(std::string_view("\"'%{$*"),
                               [&](char next) { return has_words(stem + '-' + next); });
  }

 private:
  bool has_words(const std::string& words) const {
    const auto is_in_word = [](unsigned char sign) { return std::isalnum(sign) || sign == '_'; };
    const std::string wanted = sim::lower_case(words);
    for (std::size_t at = 0; (at = text_.find(wanted, at + 1)) != std::string::npos;) {
      const bool runs_on = is_in_word(wanted.back()) && is_in_word(text_[at + wanted.size()]);
      if (!is_in_word(text_[at - 1]) && !runs_on) return true;
    }
    return false;
  }

  std::string text_;
};

// `family` is the parts whose names are `plain_name` but for additions.
void rename_family(const std::string& plain_name, const std::vector<Part*>& family,
                   const Mentions& mentions) {
  const FileKind kind = kind_of_file(plain_name);
  const bool may_be_twins = kind != FileKind::picture && kind != FileKind::document &&
                            kind != FileKind::video &&
                            std::ranges::count(family, plain_name, &Part::name) > 0;
  const bool is_series =
      mentions.numbers_files_like(plain_name) || (family.size() > 1 && !may_be_twins);
  std::vector<std::string> chosen;
  for (const Part* part : family) {
    const std::vector<std::string> names = earlier_names(part->name);
    const auto mentioned = std::ranges::find_if(
        names, [&](const std::string& name) { return mentions.has_file(name); });
    // One of a series, such as level-1.txt and level-2.txt, keeps a number.
    const std::size_t numbers_kept = is_series && names.size() > 1 ? 1 : 0;
    const bool is_named = mentioned != names.end() &&
                          (*mentioned != plain_name || !mentions.numbers_files_like(plain_name));
    chosen.push_back(is_named ? *mentioned : names[names.size() - 1 - numbers_kept]);
  }
  // So world-1-1.txt and world-1-2.txt stay. Two that get the plain name are a duplicate.
  const std::multiset<std::string> taken(chosen.begin(), chosen.end());
  const auto clashes = [&](const std::string& name) {
    return name != plain_name && taken.count(name) > 1;
  };
  if (std::ranges::any_of(chosen, clashes)) return;
  for (std::size_t i = 0; i < family.size(); ++i) family[i]->name = chosen[i];
}

}  // namespace

std::optional<std::string> before_canvas_rename(const std::string& name) {
  // It goes before the last extension, or before all of several: game.tar-1.gz or game-1.tar.gz.
  for (std::size_t end = std::min(name.rfind('.'), name.size()); end > 0;) {
    const std::size_t size = size_of_addition(std::string_view(name).substr(0, end));
    if (size > 0 && name.find_first_not_of('.') < end - size) {
      return std::string(name).erase(end - size, size);
    }
    end = name.rfind('.', end - 1);
    if (end == std::string::npos || !std::isalpha(static_cast<unsigned char>(name[end + 1]))) break;
  }
  return std::nullopt;
}

void undo_canvas_renames(std::vector<Part>& parts) {
  const auto has_addition = [](const Part& part) {
    return before_canvas_rename(part.name).has_value();
  };
  if (parts.size() > most_renamed_parts || std::ranges::none_of(parts, has_addition)) return;
  const Mentions mentions(parts);
  std::map<std::string, std::vector<Part*>> families;
  for (Part& part : parts) families[earlier_names(part.name).back()].push_back(&part);
  for (const auto& [plain_name, family] : families) rename_family(plain_name, family, mentions);
}

}  // namespace grading
