#include "hil/core/event_log.hpp"

#include <algorithm>
#include <cctype>

#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"

namespace hil {
namespace {

constexpr std::size_t longest_line = 200;
constexpr std::size_t shown_bytes = 2048;
const std::vector<std::string_view> event_names{"boot", "key", "scene", "move", "win"};
const std::vector<std::string_view> number_names{"room", "x", "y", "moves", "pushes"};

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  while (!(line = sim::trimmed(line)).empty()) words.push_back(sim::take_until(line, ' '));
  return words;
}

}  // namespace

EventLog::EventLog() {
  fields_.set("scene", std::string());
  fields_.set("key", std::string());
  fields_.set("triggers", 0);
  for (const std::string_view name : number_names) fields_.set(name, 0);
  fields_.set("wins", 0);
}

void EventLog::feed(std::string_view bytes) {
  recent_ += bytes;
  if (recent_.size() > shown_bytes) recent_.erase(0, recent_.size() - shown_bytes);
  for (const char byte : bytes) {
    if (byte == '\n' || byte == '\r') {
      if (line_.size() < longest_line) take_line();
      line_.clear();
    } else if (line_.size() < longest_line && (byte == '\t' || (byte >= ' ' && byte <= '~'))) {
      line_ += byte == '\t' ? ' ' : byte;
    }
  }
}

void EventLog::take_line() {
  const std::string line = sim::lower_case(line_);
  std::vector<std::string_view> words = words_of(line);
  // The pin floats during a reset, so the first line's time may have noise in front of it.
  const bool timed = !words.empty() && std::isdigit(static_cast<unsigned char>(words[0].back()));
  if (!timed || words.size() < 2 || !sim::index_of(event_names, words[1])) return;
  words.erase(words.begin());
  events_.push_back(sim::joined(words, " "));

  const auto count = [&](std::string_view name) { fields_.set(name, fields_.number(name) + 1); };
  if (words[0] == "win") count("wins");
  if (words[0] == "key") count("triggers");
  if (words.size() > 1 && (words[0] == "key" || words[0] == "scene")) {
    fields_.set(words[0], std::string(words[1]));
  }
  if (events_.back() == "scene play") {
    fields_.set("moves", 0);
    fields_.set("pushes", 0);
  }
  for (const std::string_view word : words) {
    const std::size_t sign = word.find('=');
    if (sign == std::string_view::npos || !sim::index_of(number_names, word.substr(0, sign)))
      continue;
    if (const auto value = sim::parse_integer(word.substr(sign + 1)))
      fields_.set(word.substr(0, sign), *value);
  }
}

int EventLog::triggers(std::string_view key, std::size_t first) const {
  return static_cast<int>(
      std::count(events_.begin() + first, events_.end(), "key " + std::string(key)));
}

std::string EventLog::text() const {
  return sim::as_utf8(recent_);
}

}  // namespace hil
