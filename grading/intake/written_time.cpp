#include "grading/intake/written_time.hpp"

#include <date/date.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "sim/core/replaced.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::int64_t seconds_in_a_day = 86'400;
constexpr int first_year = 1970;
constexpr int last_year = 2199;
// A lower year of two digits is likelier to be the day of a date that starts with its year.
constexpr int first_short_year = 20;
constexpr std::size_t longest_time = 200;

// In English, German, French, Spanish, Portuguese, Italian and Dutch.
constexpr std::array<std::string_view, 12> month_names{
    "january januar jänner janvier enero janeiro gennaio januari",
    "february februar février febrero fevereiro febbraio februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maio maggio mei",
    "june juni juin junio junho giugno",
    "july juli juillet julio julho luglio",
    "august août agosto augustus",
    "september septembre septiembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dezembro dicembre"};

// From the whole name, or from its first three or more letters if they fit one month alone.
std::optional<int> month_named(const std::string& word) {
  std::optional<int> found;
  for (int month = 1; month <= 12 && word.size() >= 3; ++month) {
    if ((' ' + std::string(month_names[month - 1])).find(' ' + word) == std::string::npos) continue;
    if (found) return std::nullopt;
    found = month;
  }
  return found;
}

// In lower case, and with what Chinese, Japanese and Korean write in its Western form.
std::string in_plain_signs(std::string_view written) {
  static const std::vector<std::pair<std::string_view, std::string_view>> signs{
      {"\u202F", " "},  {"：", ":"},      {"，", ","},      {"（", "("},      {"）", ")"},
      {"a.m.", "am"},   {"p.m.", "pm"},   {"a. m.", "am"},  {"p. m.", "pm"},  {"上午", " am "},
      {"下午", " pm "}, {"午前", " am "}, {"午後", " pm "}, {"오전", " am "}, {"오후", " pm "},
      {"時", ":"},      {"时", ":"},      {"点", ":"},      {"分", ""}};
  std::string text = sim::lower_case(sim::trimmed(written));
  for (const auto& [sign, plain_sign] : signs) text = sim::replaced(text, sign, plain_sign);
  return text;
}

bool is_digit_at(std::string_view text, std::size_t at) {
  return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

// Takes from `least` to `most` digits from the start of the text, if no more follow.
std::optional<int> take_number(std::string_view& text, std::size_t least, std::size_t most) {
  const std::size_t size = std::min(text.find_first_not_of(decimal_digits), text.size());
  if (size < least || size > most) return std::nullopt;
  const auto number = static_cast<int>(sim::parse_unsigned(text.substr(0, size)).value_or(0));
  text.remove_prefix(size);
  return number;
}

bool take_word(std::string_view& text, std::string_view word) {
  const std::string_view rest = sim::trimmed(text);
  if (!rest.starts_with(word)) return false;
  text = rest.substr(word.size());
  return true;
}

// +08:00, +0800 or +8, in seconds.
std::optional<int> take_utc_offset(std::string_view& text) {
  const int sign = take_word(text, "-") ? -1 : 1;
  if (sign == 1 && !take_word(text, "+")) return std::nullopt;
  std::optional<int> hhmm = take_number(text, 4, 4);
  if (const auto hours = hhmm ? std::nullopt : take_number(text, 1, 2)) {
    const std::optional<int> minutes = take_word(text, ":") ? take_number(text, 2, 2) : 0;
    if (minutes) hhmm = *hours * 100 + *minutes;
  }
  if (!hhmm || *hhmm > 1500 || *hhmm % 100 > 59) return std::nullopt;
  return sign * (*hhmm / 100 * 60 + *hhmm % 100) * 60;
}

// `text` runs from the hour to the end. `half` is an am or pm that stood before the hour. Gives the
// seconds since the day's midnight.
std::optional<HandInTime> read_clock(std::string_view text, std::string_view half) {
  std::optional<int> hour = take_number(text, 1, 2);
  if (!hour || text.empty()) return std::nullopt;
  text.remove_prefix(1);
  const std::optional<int> minute = take_number(text, 2, 2);
  const bool has_seconds = take_word(text, ":");
  const std::optional<int> second = has_seconds ? take_number(text, 2, 2) : 0;
  if (has_seconds && take_word(text, ".")) {  // Gradescope gives nanoseconds.
    text.remove_prefix(std::min(text.find_first_not_of(decimal_digits), text.size()));
  }
  if (!minute || !second || *hour > 23 || *minute > 59 || *second > 59) return std::nullopt;
  for (const std::string_view word : {"am", "pm"}) {
    if (take_word(text, word)) half = word;
  }
  // Some of Moodle's languages write 22:00 PM.
  if (half == "am" && *hour > 12) return std::nullopt;
  if (!half.empty()) hour = *hour % 12 + (half == "pm" ? 12 : 0);

  take_word(text, "uhr");
  bool is_utc = take_word(text, "z") || take_word(text, "utc") || take_word(text, "gmt");
  std::optional<int> offset = 0;
  if (!sim::trimmed(text).empty()) {
    offset = take_utc_offset(text);
    is_utc = true;
  }
  if (!offset || !sim::trimmed(text).empty()) return std::nullopt;
  return HandInTime{(*hour * 60 + *minute) * 60 + *second - *offset, is_utc};
}

// Where the hour of 22:00 or of 22h00 starts, or the end of the text.
std::size_t start_of_clock(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    if ((text[at] == ':' || text[at] == 'h') && is_digit_at(text, at - 1)) {
      return text.find_last_not_of(decimal_digits, at - 1) + 1;
    }
  }
  return text.size();
}

// The part of a time that comes before its clock.
struct DateWords {
  explicit DateWords(std::string_view text) {
    constexpr std::string_view gaps = " \t,./-()'0123456789";
    while (!text.empty()) {
      const bool is_number = is_digit_at(text, 0);
      const std::size_t end =
          is_number ? text.find_first_not_of(decimal_digits) : text.find_first_of(gaps);
      const std::string word(text.substr(0, std::max<std::size_t>(end, 1)));
      text.remove_prefix(word.size());
      if (is_number) {
        numbers.push_back(word);
      } else if (end > 0) {
        add(word);
      } else if (numbers.size() == 1 && separator == ' ') {
        separator = word[0];
      }
    }
  }

  void add(const std::string& word) {
    const std::optional<int> named = month_named(word);
    if (word == "am" || word == "pm") {
      half = word;
    } else if (word.starts_with("年") || word.starts_with("년")) {
      has_units = true;
    } else if (named && numbers.size() < 2) {
      month = named;  // The last counts, as "mar" before it is a Tuesday.
    } else if (numbers.empty()) {
      ++leading_words;
    } else if (!sim::index_of(
                   {"t", "at", "de", "of", "st", "nd", "rd", "th", "er", "um", "à", "às"}, word)) {
      has_other_words = true;
    }
  }

  std::vector<std::string> numbers;
  std::optional<int> month;  // If it is named.
  std::string half;
  char separator = ' ';    // After the first number.
  bool has_units = false;  // As in 2025年3月11日, which the day of the week may follow.
  int leading_words = 0;   // The day of the week, in any language.
  bool has_other_words = false;
};

// In seconds since 1970.
std::optional<std::int64_t> midnight_of(std::string_view year_text, std::optional<int> month,
                                        std::string_view day_text) {
  const bool is_short = year_text.size() == 2;
  const std::optional<int> written = take_number(year_text, 2, 4);
  const std::optional<int> day = take_number(day_text, 1, 2);
  if (!written || !month || !day || (is_short && *written < first_short_year)) return std::nullopt;
  const int year = *written + (is_short ? 2000 : 0);
  const date::year_month_day date = date::year(year) / *month / *day;
  if (year < first_year || year > last_year || !date.ok()) return std::nullopt;
  return date::sys_days(date).time_since_epoch().count() * seconds_in_a_day;
}

// What a text means if the day comes before the month, and if it comes after.
struct WrittenTime {
  std::optional<std::int64_t> day_first;
  std::optional<std::int64_t> month_first;
  bool is_dotted = false;
  bool has_clock = false;
  std::optional<HandInTime> clock;
};

WrittenTime read_date(const DateWords& words) {
  const std::vector<std::string>& numbers = words.numbers;
  if (numbers.size() != (words.month ? 2 : 3) || words.leading_words > 2 ||
      (words.has_other_words && !words.has_units)) {
    return {};
  }
  const auto month_at = [&](int i) {
    std::string_view digits = numbers[i];
    return take_number(digits, 1, 2);
  };
  const auto sure = [](std::optional<std::int64_t> day) { return WrittenTime{day, day}; };
  if (numbers[0].size() == 4) {
    return sure(midnight_of(numbers[0], words.month ? words.month : month_at(1), numbers.back()));
  }
  if (words.month) return sure(midnight_of(numbers[1], words.month, numbers[0]));
  // 25-03-08 starts with its year as often as it ends with it.
  if (words.has_units || (numbers[2].size() == 2 && words.separator == '-')) return {};
  return {.day_first = midnight_of(numbers[2], month_at(1), numbers[0]),
          .month_first = midnight_of(numbers[2], month_at(0), numbers[1]),
          .is_dotted = words.separator == '.'};
}

// A cell that has lost its format shows a count of days, whose fraction is the time of day.
std::string without_serial(std::string text) {
  std::string number = text;
  std::ranges::replace(number, ',', '.');
  double days = 0;
  const char* end = number.data() + number.size();
  if (std::from_chars(number.data(), end, days).ptr != end) return text;
  const std::optional<std::string> time = text_of_serial_time(days);
  // With fewer decimals than these it is rounded by over a minute.
  const bool is_exact = number.size() - std::min(number.find('.'), number.size()) > 4 ||
                        (days != std::floor(days) && days * 8 == std::floor(days * 8));
  return time ? time->substr(0, is_exact ? std::string::npos : time->find(' ')) : text;
}

WrittenTime read_written_time(std::string_view written) {
  if (written.size() > longest_time) return {};
  const std::string text = without_serial(in_plain_signs(written));
  const std::size_t clock = start_of_clock(text);
  const DateWords words(std::string_view(text).substr(0, clock));
  WrittenTime time = read_date(words);
  time.has_clock = clock < text.size();
  time.clock = read_clock(std::string_view(text).substr(clock), words.half);
  return time;
}

}  // namespace

std::vector<TimeReading> read_times(const std::vector<std::string>& texts) {
  std::vector<WrittenTime> times;
  bool has_day_first = false;
  bool has_month_first = false;
  for (const std::string& text : texts) {
    const WrittenTime& time = times.emplace_back(read_written_time(text));
    has_day_first |= time.day_first && !time.month_first;
    has_month_first |= time.month_first && !time.day_first;
  }
  std::vector<TimeReading> readings(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const WrittenTime& time = times[i];
    // Those who write dots put the day first.
    const bool is_day_first = (has_day_first || time.is_dotted) && !has_month_first;
    const bool is_month_first = has_month_first && !has_day_first;
    const std::optional<std::int64_t> day =
        time.day_first && (is_day_first || !time.month_first) ? time.day_first : time.month_first;
    const bool is_sure = is_day_first || is_month_first || day == time.day_first || !time.day_first;
    std::string_view fault;
    if (!day || (time.has_clock && !time.clock)) {
      fault = "is not a time that can be read";
    } else if (!time.clock) {
      fault = "has no time of day";
    } else if (!is_sure) {
      fault = "could have the day or the month first";
    } else {
      readings[i].time = HandInTime{*day + time.clock->seconds, time.clock->is_utc};
      continue;
    }
    readings[i].fault =
        fmt::format("{} {}; write it as 2025-03-09 23:59", sim::excerpt(texts[i]), fault);
  }
  return readings;
}

std::optional<HandInTime> parse_hand_in_time(const std::string& text) {
  return read_times({text})[0].time;
}

std::optional<std::string> text_of_serial_time(double days) {
  constexpr double day_of_1970 = 25'569;
  constexpr double day_of_2000 = 36'526;
  constexpr double day_of_2100 = 73'051;
  if (std::isnan(days) || days < day_of_2000 || days >= day_of_2100) return std::nullopt;
  const std::chrono::seconds seconds(std::llround((days - day_of_1970) * seconds_in_a_day));
  return date::format("%F %T", date::sys_seconds(seconds));
}

}  // namespace grading
