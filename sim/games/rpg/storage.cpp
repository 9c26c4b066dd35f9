#include "sim/games/rpg/storage.hpp"

#include <algorithm>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"
#include "sim/games/rpg/save.hpp"

namespace sim::rpg {
namespace {

constexpr std::size_t most_answer_bytes = 256 * most_listed_saves;
constexpr std::size_t most_summary_bytes = 60;

std::vector<std::string_view> request_names() {
  return {"none", "list", "load", "save"};
}

std::vector<std::string_view> answer_names() {
  return {"list", "loaded", "saved", "taken", "error"};
}

std::vector<Listing> decode_listings(std::string_view text) {
  std::vector<Listing> listings;
  for (std::string_view about : split_lines(text)) {
    const std::string_view name = take_until(about, '\t');
    if (listings.size() == most_listed_saves || !name_fault(name).empty() ||
        about.size() > most_summary_bytes || printable(about) != about) {
      throw InputError("the list of saves is damaged");
    }
    listings.push_back({std::string(name), std::string(about)});
  }
  return listings;
}

}  // namespace

Request Request::shown_in(const Fields& fields) {
  return {static_cast<Kind>(index_of(request_names(), fields.text("request")).value_or(0)),
          std::string(fields.text("request_name")), std::string(fields.text("request_save")),
          std::string(fields.text("request_replaces"))};
}

void Request::show(Fields& fields) const {
  fields.set("request", std::string(request_names().at(static_cast<std::size_t>(kind))));
  fields.set("request_name", name);
  fields.set("request_save", save);
  fields.set("request_replaces", replaces);
}

Answer Answer::decode(std::string_view data) {
  if (data.size() > most_answer_bytes) throw InputError("the answer is too long");
  const std::string_view word = take_until(data, '\n');
  const auto index = index_of(answer_names(), word);
  if (!index) throw InputError(unknown_name("answer", word, answer_names()));
  const auto found = static_cast<Kind>(*index);
  if (found == Kind::list) return {.kind = found, .listings = decode_listings(data)};
  return {.kind = found, .text = std::string(data)};
}

std::string Answer::encode() const {
  std::string data(answer_names().at(static_cast<std::size_t>(kind)));
  data += '\n' + text;
  for (const Listing& listing : listings) data += listing.name + '\t' + listing.summary + '\n';
  return data;
}

}  // namespace sim::rpg
