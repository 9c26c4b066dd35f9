#include "grading/intake/identity.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <memory>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

// Folds the case and composes the accents, which macOS writes apart from their letters.
std::string case_folded(const std::string& text) {
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> folded(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return folded ? reinterpret_cast<const char*>(folded.get()) : text;
}

// Canvas writes "Lee, Ann".
std::string given_name_first(const std::string& name) {
  const std::size_t comma = name.find(',');
  return comma == std::string::npos ? name : name.substr(comma + 1) + ' ' + name.substr(0, comma);
}

}  // namespace

std::string id_key(std::string_view id) {
  const auto is_number = [](std::string_view text) {
    return text.find_first_not_of("0123456789") == std::string::npos;
  };
  id = sim::trimmed(id);
  if (id.size() > 2 && id.starts_with("=\"") && id.ends_with('"')) id = id.substr(2, id.size() - 3);
  if (id.starts_with('\'')) id.remove_prefix(1);
  if (id.ends_with(".0") && is_number(id.substr(0, id.size() - 2))) id.remove_suffix(2);
  if (is_number(id)) {
    while (id.size() > 1 && id[0] == '0') id.remove_prefix(1);
  }
  std::string key = case_folded(std::string(id));
  const auto are_spaces = [](char left, char right) { return left == ' ' && right == ' '; };
  key.erase(std::unique(key.begin(), key.end(), are_spaces), key.end());
  return key;
}

std::string file_key(std::string_view name) {
  constexpr std::string_view dropped = " _&<>\"`|':\\/*?";
  std::string key = id_key(name);
  std::erase_if(key, [&](char letter) { return dropped.find(letter) != std::string::npos; });
  return key;
}

std::vector<std::string> student_ids(const std::string& id, const Origin& origin) {
  std::vector<std::string> ids;
  ids.reserve(origin.members.size());
  for (const Member& member : origin.members) ids.push_back(member.id);
  return ids.empty() ? std::vector{id} : ids;
}

void Directory::add(const std::string& id, const Origin& origin) {
  entries_.push_back({id, origin.name});
  const auto note_student = [&](const Member& student) {
    note(spelling, student.id);
    note(key, student.id);
    note(name, student.name);
    note(name, given_name_first(student.name));
  };
  note_student(entries_.back());
  std::ranges::for_each(origin.members, note_student);
  for (const std::string& other : origin.aliases) note(alias, other);
}

void Directory::note(Fit fit, const std::string& text) {
  if (text.empty()) return;
  std::vector<std::size_t>& places = places_.at(fit)[fit == spelling ? text : id_key(text)];
  const std::size_t place = entries_.size() - 1;
  if (places.empty() || places.back() != place) places.push_back(place);
}

std::vector<std::size_t> Directory::find(std::string_view text) const {
  const std::string text_key = id_key(text);
  for (const Fit fit : {spelling, key, alias, name}) {
    const auto found = places_.at(fit).find(fit == spelling ? std::string(text) : text_key);
    if (found != places_.at(fit).end()) return found->second;
  }
  return {};
}

std::size_t Directory::only(std::string_view text) const {
  constexpr std::size_t most_suggested = 12;
  const std::vector<std::size_t> places = find(text);
  if (places.size() == 1) return places[0];
  if (!places.empty()) {
    throw sim::InputError(fmt::format("{} {}; give an id or a name that only one of them has",
                                      sim::excerpt(text), why_not_one(places)));
  }
  const std::vector<std::string_view> ids = sim::names_of(entries_, &Member::id);
  std::string message = sim::unknown_name("student", text, ids);
  if (ids.size() > most_suggested) {
    message = message.substr(0, message.rfind("; choose from")) + "; grades.csv has the ids";
  }
  throw sim::InputError(message);
}

std::string Directory::why_not_one(const std::vector<std::size_t>& places) const {
  constexpr std::size_t most_named = 5;
  if (places.empty()) return "is nobody in the class";
  std::string text = "could be";
  for (std::size_t i = 0; i < std::min(places.size(), most_named); ++i) {
    const auto& [id, known_as] = entries_.at(places[i]);
    text += fmt::format("{} {}{}", i > 0 ? " or" : "", id,
                        known_as.empty() ? "" : " (" + known_as + ')');
  }
  return places.size() > most_named ? text + " or another" : text;
}

void GroupNames::add(std::string_view name) {
  by_key_[id_key(name)].push_back(count_);
  by_file_key_[file_key(name)].push_back(count_++);
}

std::vector<std::size_t> GroupNames::find(std::string_view text) const {
  if (const auto found = by_key_.find(id_key(text)); found != by_key_.end()) return found->second;
  const auto found = by_file_key_.find(file_key(text));
  return found == by_file_key_.end() ? std::vector<std::size_t>() : found->second;
}

}  // namespace grading
