#include "grading/assignments/rpg/reader/menu.hpp"

#include <algorithm>
#include <set>

#include "sim/core/replaced.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

using Options = std::vector<Option>;

bool is_among(char byte, std::string_view bytes) {
  return bytes.find(byte) != std::string_view::npos;
}

char byte_at(std::string_view text, std::size_t at) {
  return at < text.size() ? text[at] : '\n';
}

std::size_t end_of(std::string_view text, std::size_t at, bool (*belongs)(char)) {
  while (belongs(byte_at(text, at))) ++at;
  return at;
}

Option option_of(std::string_view key, std::string_view text) {
  std::size_t end = text.size();
  text = sim::trimmed(text.substr(bare(text).data() - text.data()));
  for (const std::string_view lead : {"if you want to ", "to ", "for "}) {
    if (text.starts_with(lead)) text.remove_prefix(lead.size());
  }
  for (const std::string_view mark : {" -", ":", "(", "[", "|", "  ", ","}) {
    end = std::min({end, text.size(), text.find(mark)});
  }
  return {std::string(key), std::string(bare(text.substr(0, end))), std::string(text.substr(end))};
}

// Such as 1) 1. [1] a) (a) or 1 -
struct Marker {
  std::size_t start = 0;
  std::size_t end = 0;
  std::string_view key;
  char closer = 0;
  bool is_opened = false;
};

std::optional<Marker> marker_at(std::string_view text, std::size_t at) {
  if (at > 0 && (is_latin(text[at - 1]) || is_digit(text[at - 1]) || text[at - 1] == '\''))
    return {};
  const bool is_opened = is_among(text[at], "[(<{");
  const std::size_t key = at + (is_opened ? 1 : 0) + (is_opened && byte_at(text, at + 1) == ' ');
  const bool is_number = is_digit(byte_at(text, key));
  const std::size_t key_end = end_of(text, key, is_number ? is_digit : is_latin);
  if (key_end == key || key_end - key > (is_number ? 2 : 1)) return {};
  const std::size_t closer = key_end + (byte_at(text, key_end) == ' ' ? 1 : 0);
  Marker marker{at, closer + 1, text.substr(key, key_end - key), byte_at(text, closer), is_opened};
  if (!is_among(marker.closer, is_opened ? "])>}" : ").:-=>]|")) {
    if (is_opened || !is_number || closer == key_end) return {};
    marker = {at, closer, marker.key, ' '};
  }
  if (is_digit(byte_at(text, marker.end)) && marker.closer != ')') return {};
  return marker;
}

bool follows(std::string_view text, const Marker& later, const Marker& earlier) {
  const std::string_view label = text.substr(earlier.end, later.start - earlier.end);
  const bool ends_a_remark = later.closer == ')' && label.rfind('(') + 1 > label.rfind(')') + 1;
  if (later.closer != earlier.closer || later.is_opened != earlier.is_opened || ends_a_remark) {
    return false;
  }
  const auto number = sim::parse_integer(later.key);
  const auto last = sim::parse_integer(earlier.key);
  if (!number || !last) return is_among(later.closer, "])>") && later.key != earlier.key;
  const bool stands_apart = label.ends_with("  ") || label.ends_with("| ");
  return (stands_apart && (*number == 0 || *number > *last)) ||
         (*number == *last + 1 && later.closer != ' ') ||
         (*number == 0 && is_among(later.closer, "])"));
}

// "1) Attack  2) Flee", "[A]ttack", and "Attack (1), Flee (2)".
Options marked_options(std::string_view text) {
  std::vector<Marker> markers;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::optional<Marker> marker = marker_at(text, at);
    if (!marker) continue;
    const bool is_first = bare(text.substr(0, at)).empty();
    const bool may_open =
        marker->closer != ' ' && (marker->key == "1" || is_among(text[at], "[(") ||
                                  (marker->key == "a" && marker->closer == ')'));
    if (markers.empty() ? is_first || may_open : follows(text, *marker, markers.back())) {
      markers.push_back(*marker);
      at = marker->end - 1;
    }
  }
  if (markers.empty()) return {};
  const bool opens_the_line = bare(text.substr(0, markers[0].start)).empty();
  const bool ends_the_line = bare(text.substr(markers.back().end)).empty();
  const bool keys_come_last = !opens_the_line && ends_the_line && markers[0].is_opened;
  if (!opens_the_line && !keys_come_last && markers.size() < 2) return {};
  Options options;
  for (std::size_t index = 0; index < markers.size(); ++index) {
    const Marker& marker = markers[index];
    const std::size_t end = index + 1 < markers.size() ? markers[index + 1].start : text.size();
    std::string label(text.substr(marker.end, end - marker.end));
    if (keys_come_last) {
      const std::size_t start = index > 0 ? markers[index - 1].end : 0;
      label = text.substr(start, marker.start - start);
      label.erase(0, label.find_last_of(":?") + 1);
    } else if (is_latin(marker.key[0]) && is_among(marker.closer, "])") &&
               is_latin(byte_at(label, 0)) && label[0] != marker.key[0]) {
      label.insert(0, marker.key);
    }
    options.push_back(option_of(marker.key, label));
    if (options.back().label.size() < 2 && markers.size() < 2) return {};
  }
  return options;
}

// "Option 1: Knight", and "Enter 3 flee".
Options introduced_option(std::string_view text, const Words& words) {
  const std::size_t at = text.find_first_of("0123456789");
  if (at == std::string_view::npos || length_in_words(text.substr(0, at)) != 1) return {};
  const std::optional<Marker> marker = marker_at(text, at);
  if (!marker || (marker->closer == ' ' && !words.has(text.substr(0, at), "verb"))) return {};
  const std::string_view lead = text.substr(0, at);
  for (const char* figure : {"health", "energy", "level", "xp", "heading", "hero"}) {
    if (words.has(lead, figure) && !words.has(lead, "file")) return {};
  }
  const Option option = option_of(marker->key, text.substr(marker->end));
  return lead.find(':') != std::string_view::npos || words_in(option.label).empty()
             ? Options{}
             : Options{option};
}

// "Press 1 to attack, 2 for magic", and "To rest, enter r."
Options told_options(std::string_view text, const Words& words) {
  if (!words.has(text, "verb")) return {};
  Options options;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto belongs = is_digit(text[at]) ? is_digit : is_latin;
    const std::size_t end = end_of(text, at, belongs);
    if (end == at) continue;
    const std::string_view key = text.substr(at, end - at);
    const std::string_view before = bare(text.substr(0, at));
    const std::optional<Span> verb = words.find(before, "verb");
    const bool is_after_verb = verb && verb->end == before.size();
    const bool is_quoted =
        at > 0 && is_among(text[at - 1], "'\"[") && is_among(byte_at(text, end), "'\"]");
    const std::string_view after = bare(text.substr(end));
    const bool is_explained =
        after.starts_with("to ") || after.starts_with("for ") || after.starts_with("if ") ||
        (key.size() == 1 && !after.empty() && !is_latin(after[0]) && is_letter(after[0]));
    const std::string_view lead = is_after_verb ? bare(before.substr(0, verb->start)) : "";
    const bool has_purpose =
        lead.starts_with("to ") || lead.starts_with("for ") || lead.starts_with("if ");
    if (is_explained && key != "enter" && key != "key" &&
        (is_after_verb || is_quoted || (!options.empty() && key.size() == 1))) {
      if (!options.empty())
        options.back() = option_of(options.back().key, text.substr(start, at - start));
      options.push_back(option_of(key, after));
      start = end;
    } else if (has_purpose && after.empty() && options.empty()) {
      return {option_of(key, lead)};
    }
    at = end - 1;
  }
  return options;
}

// Words that are typed whole: "(attack/flee)", "[attack] [flee]", "attack, rest or flee?".
Options listed_options(std::string_view text, const Words& words) {
  text = up_to_last_word(text);
  if (const std::size_t close = text.rfind(']'); close != std::string_view::npos &&
                                                 text.find('[') != text.rfind('[') &&
                                                 text.find('[', close) == std::string_view::npos) {
    text = text.substr(0, close);
  }
  const bool is_bracketed = sim::contains(text, "] [");
  const std::size_t opener = is_bracketed ? text.find('[') : text.find_last_of(":?([");
  std::string list(text.substr(opener == std::string_view::npos ? 0 : opener + 1));
  for (const std::string_view mark : {" or ", "] [", "或"}) {
    list = sim::replaced(list, mark, "/");
  }
  Options options;
  for (std::size_t at = 0; at < list.size();) {
    const std::size_t end = std::min(list.find_first_of("/,|", at), list.size());
    std::string_view word = bare(std::string_view(list).substr(at, end - at));
    if (at == 0 && (opener == std::string_view::npos || words.has(word, "verb")))
      word = bare(word.substr(word.rfind(' ') + 1));
    if (length_in_words(word) > 2 || std::ranges::any_of(word, is_digit)) return {};
    if (!word.empty()) options.push_back({std::string(word), std::string(word)});
    at = end + 1;
  }
  const auto known = std::ranges::count_if(
      options, [&](const Option& option) { return !words.meaning_of(option.label).empty(); });
  const bool is_slashed = opener != std::string_view::npos && options.size() >= 2 &&
                          text.find('/', opener) != std::string_view::npos;
  return known >= 2 || is_slashed ? options : Options{};
}

// "- attack", or "attack - hit the enemy".
Options bulleted_option(std::string_view text) {
  const std::string_view start = sim::trimmed(text);
  const bool has_bullet = start.size() > 2 && is_among(start[0], "-*>#") && start[1] == ' ';
  Option option = option_of("", text);
  const bool is_described = sim::trimmed(option.detail).starts_with("- ");
  if (length_in_words(option.label) != 1 || option.label.size() < 2 ||
      !(has_bullet || is_described) || std::ranges::any_of(option.label, is_digit) ||
      option.detail.starts_with(':')) {
    return {};
  }
  option.key = option.label;
  return {option};
}

// A game may take only the very letters that it shows.
std::string as_shown(const std::string& key, const Line& line) {
  const std::string lower = sim::lower_case(line.shown);
  std::optional<Span> found = key.size() > 1 ? find_phrase(line.shown, key) : std::nullopt;
  for (const char* closer : {"]", ")", "'", "\"", ""}) {
    if (!found) found = find_phrase(lower, key + closer);
  }
  return found ? line.shown.substr(found->start, key.size()) : key;
}

Options options_in(const Line& line, const Words& words) {
  Options options = marked_options(line.text);
  if (options.empty()) options = told_options(line.text, words);
  if (options.empty()) options = introduced_option(line.text, words);
  if (options.empty()) options = listed_options(line.text, words);
  if (options.empty()) options = bulleted_option(line.text);
  for (Option& option : options) option.key = as_shown(option.key, line);
  return options;
}

std::set<std::int64_t> numbers_of(const Options& options) {
  std::set<std::int64_t> numbers;
  for (const Option& option : options) {
    if (const auto number = sim::parse_integer(option.key)) numbers.insert(*number);
  }
  return numbers;
}

bool is_yes_or_no(const Options& options, const Words& words) {
  return options.size() == 2 && words.meaning_of(options[0].label) == "yes" &&
         words.meaning_of(options[1].label) == "no";
}

// To say yes to "Rest? (y/n)" is to rest.
void label_yes_by_its_question(Menu& menu, std::string_view line, const Words& words) {
  const std::size_t mark = line.find('?');
  if (mark == std::string_view::npos || !is_yes_or_no(menu.options, words)) return;
  std::string_view question = line.substr(0, mark);
  question.remove_prefix(question.find_last_of(".!,") + 1);
  for (const char* meaning : {"attack", "defend", "flee", "rest", "item", "type"}) {
    const std::optional<Span> word =
        words.meaning_of(question) == meaning ? words.find(question, meaning) : std::nullopt;
    if (word) menu.options[0].label = question.substr(word->start, word->end - word->start);
  }
}

// From the line before `end` upwards, for as long as the lines go together.
Menu menu_ending_at(const std::vector<Line>& lines, std::size_t end, const Words& words) {
  constexpr std::size_t longest_description = 30;
  Menu menu{.first = end, .end = end};
  for (std::size_t index = end; index-- > 0;) {
    const std::set<std::int64_t> numbers = numbers_of(menu.options);
    const bool awaits_more = !numbers.empty() && !numbers.contains(1);
    if (menu.first - index > (awaits_more ? longest_description : numbers.empty() ? 2 : 1)) break;
    const Options options = options_in(lines[index], words);
    if (options.empty() && index + 1 == end) break;
    if (options.empty() || (awaits_more && options[0].key.size() > 2)) continue;
    const bool repeats = std::ranges::any_of(options, [&](const Option& option) {
      return std::ranges::count(menu.options, option.key, &Option::key) > 0;
    });
    if (repeats || (numbers.contains(1) && options[0].key != "0")) break;
    menu.options.insert(menu.options.begin(), options.begin(), options.end());
    menu.first = index;
    if (is_yes_or_no(menu.options, words)) break;
  }
  return menu;
}

}  // namespace

std::vector<Line> new_lines(const scene::Scene& page) {
  std::vector<Line> lines;
  for (std::size_t row = page.first_new; row < page.nodes.size(); ++row) {
    std::string text = plain(page.nodes[row].look->text);
    if (std::ranges::count_if(text, is_letter) < 2 && std::ranges::none_of(text, is_digit))
      continue;
    lines.push_back({std::string(sim::trimmed(page.nodes[row].look->text)), std::move(text),
                     static_cast<int>(row)});
  }
  return lines;
}

bool is_an_item_of_a_list(std::string_view text) {
  const std::optional<Marker> marker =
      marker_at(text, std::min(text.find_first_not_of(" |*#"), text.size() - 1));
  return marker && marker->closer != ' ';
}

Menu find_menu(const std::vector<Line>& lines, const Words& words) {
  constexpr std::size_t most_lines_after = 12;
  for (std::size_t end = lines.size(); end > 0 && lines.size() - end <= most_lines_after; --end) {
    Menu menu = menu_ending_at(lines, end, words);
    const std::set<std::int64_t> numbers = numbers_of(menu.options);
    if (menu.options.size() < 2 && !(numbers.contains(1) && lines.size() - end <= 1)) continue;
    if (menu.end - menu.first == 1) label_yes_by_its_question(menu, lines[menu.first].text, words);
    // A last line may only list the keys of the menu over it.
    if (Menu above = menu.end - menu.first == 1 && menu.first > 0
                         ? menu_ending_at(lines, menu.first, words)
                         : Menu{};
        std::ranges::all_of(menu.options, [&](const Option& option) {
          return std::ranges::count(above.options, option.key, &Option::key) > 0;
        })) {
      above.end = menu.end;
      return above;
    }
    return menu;
  }
  return {.first = lines.size(), .end = lines.size()};
}

}  // namespace grading::rpg
