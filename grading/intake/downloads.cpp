#include "grading/intake/downloads.hpp"

#include <date/date.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include "grading/intake/charset.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;
constexpr auto npos = std::string::npos;

// A name, taken apart at its underscores.
class Words {
 public:
  explicit Words(std::string_view name) {
    for (std::size_t end = 0; end != npos; name.remove_prefix(end + 1)) {
      end = name.find('_');
      words_.emplace_back(name.substr(0, end));
    }
  }

  std::size_t size() const { return words_.size(); }
  std::string operator[](std::size_t i) const { return i < size() ? words_[i] : ""; }

  // As a database counts, so not the 01 of a date.
  std::optional<std::int64_t> number(std::size_t i) const {
    const std::string word = (*this)[i];
    return word[0] >= '1' && word[0] <= '9' ? sim::parse_integer(word) : std::nullopt;
  }

  std::string between(std::size_t first, std::size_t end = npos) const {
    end = std::min(end, size());
    return sim::joined({words_.begin() + std::min(first, end), words_.begin() + end}, "_");
  }

 private:
  std::vector<std::string> words_;
};

// An unzip that knew nothing of the names' charset can leave any bytes in them.
std::string name_of(const fs::path& entry) {
  std::string name = entry.filename().string();
  return sim::is_utf8(name) ? name : converted(name, guess_charset(name, "CP850")).value_or("");
}

// Seconds since 1970, if the whole text has that format of strftime's. It must not have %S, %T or
// %z: where the text lacks their digits, the library's arithmetic is undefined.
std::optional<std::int64_t> time_in_format(const std::string& text, const std::string& format) {
  std::istringstream stream(text);
  date::sys_seconds time;
  if (!date::from_stream(stream, format.c_str(), time) || stream.peek() != EOF) return std::nullopt;
  const std::int64_t seconds = time.time_since_epoch().count();
  return seconds >= 0 ? std::optional(seconds) : std::nullopt;  // Not a year of two digits.
}

std::optional<std::int64_t> below_sixty(std::string_view digits) {
  const auto number = sim::parse_unsigned(digits);
  return number && *number < 60 ? number : std::nullopt;
}

// Takes them out of a time such as 23:59:12, with any fraction: Gradescope gives nanoseconds.
std::int64_t take_seconds(std::string& text) {
  const auto after_digits = [&](std::size_t at) {
    return std::min(text.find_first_not_of("0123456789", at + 1), text.size());
  };
  const std::size_t colon = after_digits(text.find(':'));
  if (text[colon] != ':') return 0;
  const std::size_t end = after_digits(colon);
  const auto seconds = below_sixty(text.substr(colon + 1, end - colon - 1));
  if (seconds) text.erase(colon, (text[end] == '.' ? after_digits(end) : end) - colon);
  return seconds.value_or(0);
}

// Takes +08:00, +0800 or +8 from the end of a time, and gives it in seconds.
std::optional<std::int64_t> take_offset(std::string& text) {
  const std::size_t sign = text.find_first_of("+-", text.find(':'));
  if (sign == npos || text.find_first_not_of("0123456789:", sign + 1) != npos) return std::nullopt;
  std::string digits = text.substr(sign + 1);
  if (digits.size() <= 2) digits += ":00";
  if (digits.size() == 4 && digits.find(':') == npos) digits.insert(2, ":");
  if (digits.size() < 4 || digits[digits.size() - 3] != ':') return std::nullopt;
  const auto hours = below_sixty(digits.substr(0, digits.size() - 3));
  const auto minutes = below_sixty(digits.substr(digits.size() - 2));
  if (!hours || !minutes) return std::nullopt;
  const std::int64_t offset = (*hours * 60 + *minutes) * (text[sign] == '-' ? -60 : 60);
  text = std::string(sim::trimmed(text.substr(0, sign)));
  return offset;
}

// NAME[_LATE]_USER_ATTACHMENT_FILE, or [LATE_]anon_ID_ATTACHMENT_FILE
std::optional<Claim> canvas_claim(const fs::path& entry) {
  const Words words(name_of(entry));
  for (std::size_t user = 1; user + 1 < words.size(); ++user) {
    const bool is_anonymous =
        words.between(0, user) == "anon" || words.between(0, user) == "LATE_anon";
    const std::string rest = words.between(user + 1);
    const bool is_entry = rest == "text.html" || rest == "link.html";
    const bool is_upload = words.number(user + 1) && user + 2 < words.size();
    if (!(is_anonymous || words.number(user)) || !(is_entry || is_upload)) continue;
    const bool is_late = words[is_anonymous ? 0 : user - 1] == "LATE";
    return Claim{.id = (is_anonymous ? "anon_" : "") + words[user],
                 .part = {entry.string(), words.between(user + 2)},
                 .origin = {.name = is_anonymous ? "" : words.between(0, user - is_late),
                            .flagged_late = is_late},
                 .is_work = is_upload};
  }
  return std::nullopt;
}

// NAME_ID_assignsubmission_PLUGIN[_][FILE]. The team of those who are in none has no id.
std::optional<Claim> moodle_claim(const fs::path& entry) {
  const Words words(name_of(entry));
  for (std::size_t mark = 1; mark + 1 < words.size(); ++mark) {
    if (words[mark] != "assignsubmission") continue;
    const bool has_id = mark > 1 && words.number(mark - 1);
    const std::string name = words.between(0, mark - has_id);
    return Claim{.id = has_id ? words[mark - 1] : name,
                 .part = {entry.string(), words.between(mark + 2)},
                 .origin = {.name = name},
                 .is_work = words[mark + 1] == "file"};
  }
  return std::nullopt;
}

// EMAIL_VERSION_HANDIN. Autolab puts the address before the last two words of VERSION_HANDIN, so
// it comes later where the hand-in's name has underscores.
std::optional<Claim> autolab_claim(const fs::path& entry) {
  const Words words(name_of(entry));
  for (std::size_t at = 0; at + 2 < words.size(); ++at) {
    if (words[at].find('@') == npos) continue;
    if (const auto version = words.number(at + 1)) {
      return Claim{words.between(0, at + 1), {entry.string(), words.between(at + 2)}, {}, *version};
    }
    if (const auto version = words.number(0)) {
      return Claim{words.between(1, at + 1), {entry.string(), words.between(at + 1)}, {}, *version};
    }
  }
  return std::nullopt;
}

// The first line of a receipt is "Name: FULL NAME (USERNAME)", with its label in any language.
Member read_receipt(const fs::path& path) {
  if (std::error_code unreadable; !fs::is_regular_file(path, unreadable)) return {};
  std::string start(1024, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  std::string line = sim::as_utf8(start.substr(0, start.find_first_of({"\r\n\0", 3})));
  constexpr std::string_view wide_colon = "\uFF1A";
  if (const auto at = line.find(wide_colon); at != npos) line.replace(at, wide_colon.size(), ":");
  line.erase(0, line.find(':') + 1);
  const std::size_t open = line.rfind('(');
  const std::size_t close = line.rfind(')');
  if (open == npos || close == npos || close < open) return {};
  return {line.substr(open + 1, close - open - 1), std::string(sim::trimmed(line.substr(0, open)))};
}

// ASSIGNMENT_USERNAME_attempt_TIME_FILE, or ..._TIME.txt for the receipt. The id that this gives
// still starts with the assignment.
std::optional<Claim> blackboard_claim(const fs::path& entry) {
  constexpr std::size_t time_size = sizeof "2000-01-01-00-00-00" - 1;
  const Words words(name_of(entry));
  for (std::size_t at = 3; at < words.size(); ++at) {
    const bool is_receipt = at + 1 == words.size();
    if (words[at].size() < time_size || words[at].substr(time_size) != (is_receipt ? ".txt" : "")) {
      continue;
    }
    const std::string time_text = words[at].substr(0, time_size);
    const auto minute = time_in_format(time_text.substr(0, time_size - 2), "%Y-%m-%d-%H-%M-");
    const auto seconds = below_sixty(time_text.substr(time_size - 2));
    if (!minute || !seconds) continue;
    const std::int64_t time = *minute + *seconds;
    const std::string owner = words.between(0, at - 1);
    Member member =
        read_receipt(entry.parent_path() / (words.between(0, at) + '_' + time_text + ".txt"));
    if (!owner.ends_with('_' + member.id)) member = {};
    // The word is translated too, but without it only a receipt shows that this is Blackboard.
    if (words[at - 1] != "attempt" && member.id.empty()) continue;
    return Claim{
        .id = owner,
        .part = {entry.string(), words.between(at + 1)},
        .origin = {.name = member.name, .members = {member}, .handed_in = HandInTime{time, false}},
        .order = time,
        .is_work = !is_receipt};
  }
  return std::nullopt;
}

// Both the assignment and a username can have underscores. Any receipt shows where one ends and the
// other starts; failing that, the assignment is what all the names start with.
void drop_blackboard_assignment(std::vector<Claim>& claims) {
  if (claims.empty()) return;
  std::string shared = claims[0].id;
  for (const Claim& claim : claims) {
    const std::string& username = claim.origin.members[0].id;
    const std::string_view start(claim.id.data(), claim.id.size() - username.size());
    shared.erase(std::ranges::mismatch(shared, start).in1, shared.end());
  }
  const std::size_t shared_size = shared.rfind('_') + 1;
  for (Claim& claim : claims) {
    const std::string username = std::exchange(claim.origin.members, {})[0].id;
    claim.id = username.empty() ? claim.id.substr(shared_size) : username;
  }
}

std::vector<Claim> claims_by(std::optional<Claim> (*claim_of)(const fs::path&),
                             const Listing& entries) {
  std::vector<Claim> claims;
  for (const fs::path& entry : entries) {
    if (std::optional<Claim> claim = claim_of(entry)) claims.push_back(std::move(*claim));
  }
  return claims;
}

// lab_2024_1_ann.zip and lab_2024_1_bo.zip fit Canvas's pattern too, but there no two files share
// an attachment's id, and a class is more than one student.
bool could_be_canvas(const std::vector<Claim>& claims) {
  std::set<std::string> owners;
  std::set<std::string> attachments;
  for (const Claim& claim : claims) {
    owners.insert(claim.id);
    const std::string& path = claim.part.path;
    if (!attachments.insert(path.substr(0, path.size() - claim.part.name.size())).second) {
      return false;
    }
  }
  return owners.size() > 1 || claims.size() <= 3;
}

}  // namespace

std::optional<HandInTime> parse_hand_in_time(std::string text) {
  const std::int64_t seconds = take_seconds(text);
  const std::optional<std::int64_t> offset = take_offset(text);
  for (const std::string clock : {"%F %R", "%FT%R", "%Y/%m/%d %R"}) {
    if (const auto time = time_in_format(text, clock)) {
      return HandInTime{*time + seconds - offset.value_or(0), offset.has_value()};
    }
    for (const char* zone : {" Z", " UTC"}) {
      const auto time = time_in_format(text, clock + zone);
      if (time && !offset) return HandInTime{*time + seconds, true};
    }
  }
  if (offset) return std::nullopt;
  // The library's %p takes PM for AM under GCC 12.
  constexpr std::int64_t half_day = std::int64_t{12} * 3600;
  const bool is_pm = text.ends_with("PM");
  for (const std::string day : {"%A, %d %B %Y", "%A, %B %d, %Y"}) {
    if (const auto time = time_in_format(text, day + (is_pm ? ", %R PM" : ", %R AM"))) {
      const std::int64_t midnight = *time - *time % (2 * half_day);
      return HandInTime{midnight + *time % half_day + (is_pm ? half_day : 0) + seconds, false};
    }
  }
  return std::nullopt;
}

std::vector<Claim> claims_of(std::string_view lms, const Listing& entries) {
  std::vector<Claim> claims;
  if (lms == "autolab") claims = claims_by(autolab_claim, entries);
  if (lms == "canvas") claims = claims_by(canvas_claim, entries);
  if (lms == "gradescope") claims = gradescope_claims(entries);
  if (lms == "moodle") claims = claims_by(moodle_claim, entries);
  if (lms == "blackboard") {
    claims = claims_by(blackboard_claim, entries);
    drop_blackboard_assignment(claims);
  }
  std::erase_if(claims, [](const Claim& claim) { return claim.id.empty(); });
  for (Claim& claim : claims) {
    claim.origin.lms = lms;
    std::string& name = claim.part.name;
    const bool is_nameless = name.find_first_not_of('.') == npos;
    if (is_nameless) name = fs::is_directory(claim.part.path) ? "" : "file";
  }
  return claims;
}

std::optional<std::string_view> recognise_lms(const Listing& entries) {
  std::optional<std::string_view> best;
  std::size_t most = 0;
  for (const std::string_view lms : lms_names) {
    const std::vector<Claim> claims = claims_of(lms, entries);
    if (claims.size() <= most || claims.size() * 3 < entries.size()) continue;
    if (lms == "canvas" && !could_be_canvas(claims)) continue;
    best = lms;
    most = claims.size();
  }
  return best;
}

}  // namespace grading
