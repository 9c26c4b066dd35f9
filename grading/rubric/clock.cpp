#include "grading/rubric/clock.hpp"

#include <date/tz.h>
#include <fmt/core.h>

#include <array>
#include <charconv>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

struct Unit {
  std::string_view letter;
  std::string_view name;
  std::int64_t length;
};

constexpr std::array units{Unit{"d", "day", seconds_per_day}, Unit{"h", "hour", 3600},
                           Unit{"m", "minute", 60}, Unit{"s", "second", 1}};

// Takes text from the front. Once anything is amiss, it stays failed.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(sim::trimmed(text)) {}

  bool take(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  void expect(std::string_view word) { failed_ |= !take(word); }

  int number(int lowest, int highest) {
    int value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    rest_.remove_prefix(end - rest_.data());
    failed_ |= error != std::errc() || value < lowest || value > highest;
    return failed_ ? lowest : value;
  }

  std::string_view word() {
    const auto letters = rest_.substr(0, rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    rest_.remove_prefix(letters.size());
    return letters;
  }

  void skip_spaces() { rest_ = sim::trimmed(rest_); }
  bool at_end() const { return rest_.empty(); }
  bool failed() const { return failed_; }

 private:
  std::string_view rest_;
  bool failed_ = false;
};

std::int64_t time_of_day(Scanner& in, bool to_the_end) {
  if (in.at_end()) return to_the_end ? seconds_per_day - 1 : 0;
  if (!in.take("t")) in.skip_spaces();
  const std::int64_t hour = in.number(0, 23);
  in.expect(":");
  const std::int64_t minutes = hour * 60 + in.number(0, 59);
  if (!in.take(":")) return minutes * 60 + (to_the_end ? 59 : 0);
  const int second = in.number(0, 59);
  if (in.take(".")) in.number(0, 999'999'999);
  return minutes * 60 + second;
}

std::optional<std::int64_t> offset_from_utc(Scanner& in) {
  in.skip_spaces();
  if (in.take("z") || in.take("utc")) return 0;
  const bool is_west = in.take("-");
  if (!is_west && !in.take("+")) return std::nullopt;
  const std::int64_t hours = in.number(0, 23);
  in.expect(":");
  return (hours * 60 + in.number(0, 59)) * (is_west ? -60 : 60);
}

const date::time_zone* find_zone(const std::string& name) {
  std::vector<std::string_view> names;
  for (const date::time_zone& zone : date::get_tzdb().zones) names.push_back(zone.name());
  if (names.empty()) throw sim::InputError("this machine knows no time zones; install tzdata");
  const std::optional<int> index = sim::index_of(names, name);
  // EST and its like are zones too, but with no summer time, which nobody who types them means.
  if (index && (name.find('/') != std::string::npos || sim::lower_case(name) == "utc")) {
    return &date::get_tzdb().zones[*index];
  }
  throw sim::InputError(fmt::format(
      "unknown time zone {}; give UTC or a name such as Asia/Shanghai or America/New_York",
      sim::excerpt(name)));
}

}  // namespace

WallClock::WallClock(const std::string& zone) : zone_(find_zone(zone)) {}

std::int64_t WallClock::reading_at(std::int64_t instant) const {
  return zone_->to_local(date::sys_seconds(std::chrono::seconds(instant)))
      .time_since_epoch()
      .count();
}

std::int64_t WallClock::instant_of(std::int64_t reading, Prefer prefer) const {
  const date::choose choice =
      prefer == Prefer::later ? date::choose::latest : date::choose::earliest;
  return zone_->to_sys(date::local_seconds(std::chrono::seconds(reading)), choice)
      .time_since_epoch()
      .count();
}

std::optional<std::int64_t> WallClock::parse(std::string_view text, Prefer prefer) const {
  const std::string lowered = sim::lower_case(text);
  Scanner in(lowered);
  const date::year year(in.number(1970, 9999));
  in.expect("-");
  const int month = in.number(1, 12);
  in.expect("-");
  const date::year_month_day day = year / month / in.number(1, 31);
  const std::int64_t reading = date::sys_days(day).time_since_epoch().count() * seconds_per_day +
                               time_of_day(in, prefer == Prefer::later);
  const std::optional<std::int64_t> offset = offset_from_utc(in);
  if (in.failed() || !in.at_end() || !day.ok()) return std::nullopt;
  return offset ? reading - *offset : instant_of(reading, prefer);
}

std::string WallClock::text(std::int64_t instant) const {
  return date::format("%F %T %Z",
                      date::make_zoned(zone_, date::sys_seconds(std::chrono::seconds(instant))));
}

std::optional<std::int64_t> parse_length(std::string_view text) {
  const std::string lowered = sim::lower_case(text);
  Scanner in(lowered);
  std::int64_t length = 0;
  do {
    const int count = in.number(0, 1'000'000);
    in.skip_spaces();
    const std::string word(in.word());
    const auto* unit = std::ranges::find_if(units, [&](const Unit& tried) {
      return word == tried.letter || word == tried.name || word == std::string(tried.name) + 's';
    });
    if (in.failed() || unit == units.end()) return std::nullopt;
    length += count * unit->length;
    in.skip_spaces();
  } while (!in.at_end());
  return length;
}

std::string length_text(std::int64_t seconds) {
  std::string text;
  for (const Unit& unit : units) {
    if (seconds < unit.length) continue;
    text += fmt::format("{}{}{}", text.empty() ? "" : " ", seconds / unit.length, unit.letter);
    seconds %= unit.length;
  }
  return text;
}

}  // namespace grading
