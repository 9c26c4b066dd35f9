#include "grading/desk/disguise.hpp"

#include <algorithm>
#include <span>

#include "grading/desk/documents.hpp"
#include "grading/desk/letters.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading::desk {
namespace {

using Term = Disguise::Term;
using Letters = std::span<const Letter>;

constexpr std::size_t shortest_part = 3;    // Of a longer word, as Lee is of LeeGame.
constexpr std::size_t shortest_joined = 4;  // Two words of two letters.
constexpr std::size_t shortest_number = 5;
constexpr std::size_t shortest_anywhere = 6;  // So many letters are seldom in a word by chance.

std::u32string spelling_of(Letters letters) {
  std::u32string spelling;
  for (const Letter& letter : letters) {
    if (!spelling.empty() && letter.before != Break::none) spelling += ' ';
    spelling += letter.plain;
  }
  return spelling;
}

std::vector<Letters> split(Letters letters, Break weakest) {
  std::vector<Letters> words;
  for (std::size_t start = 0, at = 1; at <= letters.size(); ++at) {
    if (at < letters.size() && letters[at].before < weakest) continue;
    words.push_back(letters.subspan(start, at - start));
    start = at;
  }
  return words;
}

// To blank an initial, or an id such as 12, would spoil the work, and it gives nobody away.
void add_word(Letters word, std::vector<Term>& terms) {
  if (word.empty()) return;
  const std::size_t shortest = std::ranges::all_of(word, &Letter::is_digit) ? shortest_number : 2;
  if (word.size() >= shortest || word[0].is_caseless) terms.push_back({spelling_of(word)});
}

// Nothing says where leeann's first word ends, so every place is tried.
void add_joined(Letters word, std::vector<Term>& terms) {
  const std::u32string whole = spelling_of(word);
  const bool is_caseless = word[0].is_caseless;
  if (whole.size() < shortest_joined && !is_caseless) return;
  terms.push_back({whole, Term::Kind::joined});
  const std::size_t least = is_caseless ? 1 : 2;
  for (std::size_t cut = least; cut + least <= whole.size(); ++cut) {
    terms.push_back({whole.substr(cut) + whole.substr(0, cut), Term::Kind::joined});
    for (const std::u32string& half : {whole.substr(0, cut), whole.substr(cut)}) {
      if (half.size() >= shortest_part) terms.push_back({half, Term::Kind::fragment});
    }
  }
}

void add_name_or_id(std::string_view text, std::vector<Term>& terms) {
  add_word(letters_of(text), terms);
  const std::vector<Letter> letters = letters_of(text.substr(0, text.find('@')));
  add_word(letters, terms);
  for (const Letters word : split(letters, Break::space)) add_word(word, terms);
  std::vector<Letters> parts = split(letters, Break::hump);
  std::erase_if(parts, [](Letters part) { return part[0].is_digit; });
  if (parts.size() == 1) add_joined(parts[0], terms);
  for (const Letters& part : parts) {
    const std::u32string word = spelling_of(part);
    if (word.size() >= shortest_part) terms.push_back({word});
    for (const Letters& other : parts) {
      if (&other == &part || part.size() + other.size() < shortest_joined) continue;
      terms.push_back({spelling_of(other) + U' ' + word});
      if (word.size() > shortest_part) terms.push_back({other[0].plain + word});  // As in jsmith.
    }
  }
}

// How many letters spell the term from `start`; 0 if they do not.
std::size_t length_spelled(const Term& term, Letters letters, std::size_t start) {
  std::size_t at = start;
  bool may_break = true;
  for (const char32_t wanted : term.letters) {
    if (wanted == ' ') {
      may_break = true;
      continue;
    }
    if (at == letters.size() || letters[at].plain != wanted) return 0;
    if (at > start && letters[at].before > (may_break ? Break::space : Break::hump)) return 0;
    may_break = term.kind == Term::Kind::joined;
    ++at;
  }
  return at - start;
}

bool is_edge(Letters letters, std::size_t at, Break weakest) {
  if (at == letters.size() || letters[at].before >= weakest) return true;
  const Letter& last = letters[at - 1];
  return last.begin != letters[at].begin && (last.is_caseless || letters[at].is_caseless);
}

// Whether letters that spell a term are the name, and not some of another word.
bool reads_as_name(const Term& term, Letters letters, std::size_t start, std::size_t length,
                   bool is_file_name) {
  const Break weakest = length >= shortest_part ? Break::hump : Break::space;
  const bool begins = is_edge(letters, start, weakest);
  const bool ends = is_edge(letters, start + length, weakest);
  if (term.kind == Term::Kind::fragment) {
    return begins && ends && (is_file_name || letters[start].is_capital);
  }
  if (begins && ends) return true;
  if (split(letters.subspan(start, length), Break::space).size() > 1) return false;
  return length >= shortest_anywhere || (is_file_name && term.kind == Term::Kind::given &&
                                         length >= shortest_part && (begins || ends));
}

}  // namespace

std::string pseudonym(const std::string& assignment, const std::string& id,
                      const std::set<std::string>& taken) {
  constexpr std::string_view letters = "23456789BCDFGHJKMNPQRSTVWXZ";
  for (sim::Hasher hasher;;) {
    hasher.add(assignment, id);
    std::string name;
    for (std::uint64_t rest = hasher.value(); name.size() < 5; rest /= letters.size()) {
      name += letters[rest % letters.size()];
    }
    if (!taken.contains(name)) return name;
  }
}

Disguise::Disguise(const std::string& id, const Origin& origin) : id_(id) {
  std::vector<Member> people = origin.members;
  people.push_back({id, origin.name});
  for (const auto& [person, name] : people) {
    add_name_or_id(person, terms_);
    add_name_or_id(name, terms_);
  }
  for (const std::string& alias : origin.aliases) add_name_or_id(alias, terms_);
  std::ranges::sort(terms_, {}, &Term::letters);
}

std::string Disguise::text(std::string_view text) const {
  return blanked(text, false);
}

std::string Disguise::file_name(std::string_view name) const {
  if (const std::size_t slash = name.rfind('/'); slash != std::string_view::npos) {
    return file_name(name.substr(0, slash)) + '/' + file_name(name.substr(slash + 1));
  }
  // A known extension stays, even for a student called Md: the page goes by it.
  std::string whole = sim::printable(name);
  const std::size_t dot = way_to_show(whole) == "other" ? whole.size() : whole.rfind('.');
  const std::string stem = whole.substr(0, dot);
  std::string shown = blanked(stem, true);
  if (shown == stem) return whole;
  shown.insert(shown.rfind(blanked_name) + blanked_name.size(), pseudonym(id_, whole, {}));
  return shown + whole.substr(stem.size());
}

std::string Disguise::blanked(std::string_view text, bool is_file_name) const {
  if (terms_.empty()) return std::string(text);
  const std::vector<Letter> letters = letters_of(text);
  const auto initial = [](const Term& term) { return term.letters[0]; };
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < letters.size(); ++at) {
    const auto [first, last] = std::equal_range(
        terms_.begin(), terms_.end(), Term{{letters[at].plain}},
        [&](const Term& left, const Term& right) { return initial(left) < initial(right); });
    for (const Term& term : std::span(first, last)) {
      const std::size_t length = length_spelled(term, letters, at);
      if (length == 0 || !reads_as_name(term, letters, at, length, is_file_name)) continue;
      // Names that overlap share one blank.
      if (letters[at].begin >= copied) {
        result.append(text.substr(copied, letters[at].begin - copied)).append(blanked_name);
      }
      copied = std::max(copied, letters[at + length - 1].end);
    }
  }
  return result.append(text.substr(copied));
}

}  // namespace grading::desk
