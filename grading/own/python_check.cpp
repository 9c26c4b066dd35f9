#include "grading/own/python_check.hpp"

#include <fmt/core.h>

#include <map>
#include <span>

#include "grading/checks/wording.hpp"
#include "grading/own/scripts.hpp"
#include "grading/screen/numbers.hpp"
#include "io/json.hpp"
#include "sim/core/error.hpp"
#include "sim/core/one_line.hpp"
#include "sim/core/script_player.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using io::Json;
using Arguments = std::span<const std::string>;

constexpr std::size_t most_runs = 64;
constexpr int most_hours = 2;

// A request that ends in an exception in Python: fail, review or error.
struct Refusal {
  std::string_view outcome;
  std::string message;
};

// A message may quote several rows of the screen.
std::string in_one_line(std::string_view text) {
  return sim::one_line(sim::split_lines(text), " / ");
}

std::string as_sentence(std::string text) {
  if (!text.empty() && std::string_view(".!?:>").find(text.back()) == std::string::npos &&
      (text.back() & 0x80) == 0) {
    text += '.';
  }
  return text;
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 32);
  return text;
}

int whole_number_in(const std::string& word) {
  const std::optional<std::int64_t> number = sim::parse_integer(word);
  if (number && std::abs(*number) < 1 << 30) return static_cast<int>(*number);
  throw sim::InputError(fmt::format("expected a whole number, not {}", sim::excerpt(word)));
}

Json as_json(const screen::Thing& thing) {
  return Json::array({thing.kind, thing.x, thing.y, thing.width, thing.height,
                      thing.colour ? screen::colour_name(*thing.colour) : "",
                      thing.colour ? Json(std::int64_t{*thing.colour}) : Json(), thing.text,
                      thing.name, thing.attributes});
}

Json as_json(const sim::Picture& picture) {
  std::string digits;
  digits.reserve(6 * picture.pixels.size());
  for (const sim::Colour colour : picture.pixels) {
    for (int shift = 20; shift >= 0; shift -= 4) digits += "0123456789abcdef"[colour >> shift & 15];
  }
  return Json::array({picture.width, picture.height, digits});
}

// One of the runs that a check has.
struct PythonRun {
  WatchedPlay play;
  // About what the check was told at that tick. A verdict that is reached then may rest on it.
  std::string doubt;
  sim::Tick doubt_tick = -1;

  sim::Tick tick() const { return play.play().now().tick; }
  void set_doubt(std::string why) {
    doubt = std::move(why);
    doubt_tick = tick();
  }
};

// Answers the requests of python/playgrade.py.
class PythonServer {
 public:
  PythonServer(Lab& lab, const OwnContext& context)
      : lab_(lab), context_(context), optics_(context.optics(lab)) {
    add({WatchedPlay(lab, optics_, context.setup())});
  }

  // Gives the line to reply with.
  std::string answer(const std::vector<std::string>& words) {
    if (words[0] == "drop") {
      runs_.erase(whole_number_in(words.at(1)));
      return {};
    }
    try {
      return Json::array({"done", serve(words[0], run(words.at(1)), Arguments(words).subspan(2))})
          .dump_line();
    } catch (const Refusal& refusal) {
      return Json::array({refusal.outcome, refusal.message}).dump_line();
    } catch (const sim::InputError& error) {
      return Json::array({"error", error.what()}).dump_line();
    }
  }

  PythonRun& run(const std::string& number) { return runs_.at(whole_number_in(number)); }

 private:
  Json serve(std::string_view verb, PythonRun& run, Arguments words) {
    WatchedPlay& play = run.play;
    const sim::GameInfo& game = lab_.game();
    const auto word = [&](std::size_t index) -> const std::string& {
      return index < words.size() ? words[index] : throw sim::InputError("a request lacks a word");
    };
    if (verb == "wait") pass(play, {}, game.ticks_in(whole_number_in(word(0))));
    if (verb == "wait" || verb == "ms") return play.play().elapsed_ms();
    if (verb == "script") return perform(play, word(0));
    if (verb == "find") return find(run, word(0));
    if (verb == "text") return play.screen().text;
    if (verb == "reply") return play.screen().reply;
    if (verb == "size") return Json::array({play.screen().size.x, play.screen().size.y});
    if (verb == "ended") return play.play().has_exited() || play.play().now().fields.flag("ended");
    if (verb == "shows") return shows(run, word(0));
    if (verb == "replies") return sim::find_text(play.screen().reply, word(0)).has_value();
    if (verb == "number") return number(play, word(0));
    if (verb == "field") return field(run, word(0));
    if (verb == "has_field") return play.play().now().fields.find(word(0)) != nullptr;
    if (verb == "picture") return picture(play);
    if (verb == "press") return press(play, words);
    if (verb == "click") return click(play, word(0), word(1), word(2));
    if (verb == "fork") return add(run);
    if (verb == "fresh") return fresh(word(0), words.subspan(1));
    if (verb == "takes") return lab_.takes(word(0));
    throw sim::InputError(fmt::format("unknown request {}", sim::excerpt(verb)));
  }

  int add(PythonRun run) {
    if (runs_.size() == most_runs) {
      throw sim::InputError(fmt::format("a check may keep {} runs at once, at most", most_runs));
    }
    runs_.emplace(next_run_, std::move(run));
    return next_run_++;
  }

  void spend(sim::Tick ticks) {
    ticks_spent_ += ticks;
    if (ticks_spent_ <= lab_.game().ticks_in(most_hours * 3'600'000)) return;
    throw sim::InputError(
        fmt::format("a check may play for {} hours of the game's time, at most", most_hours));
  }

  void pass(WatchedPlay& play, const sim::Input& input, sim::Tick ticks) {
    spend(ticks);
    play.advance(input, ticks);
  }

  Json perform(WatchedPlay& play, const std::string& lines) {
    const sim::Settings settings = play.play().recording().setup().settings;
    const sim::Script script = sim::parse_script(lines, "script", lab_.game());
    require_known_things(script, context_);
    const sim::Tick longest = sim::script_length(script, lab_.game(), settings);
    const sim::Tick start = play.play().now().tick;
    spend(longest);
    const auto unmet = sim::play_script(script, lab_.game(), settings, play, play);
    ticks_spent_ += play.play().now().tick - start - longest;
    if (unmet.empty()) return {};
    throw Refusal{unmet[0].is_unknown ? "review" : "fail", capitalised(unmet[0].message)};
  }

  Json find(PythonRun& run, const std::string& what) {
    Json found = Json::array();
    const bool is_all = sim::trimmed(what).empty();
    const auto description = is_all ? screen::Description() : sim::parse_description(what);
    require_known_things(description, context_);
    for (const std::string& word : description.words) heed(run, word);
    for (const auto& thing : is_all ? run.play.screen().things : run.play.find(description)) {
      found.push(as_json(thing));
    }
    return found;
  }

  static void heed(PythonRun& run, const std::string& topic) {
    if (run.play.is_in_doubt(topic)) run.set_doubt(fmt::format("`{}` could not be read.", topic));
  }

  static Json shows(PythonRun& run, const std::string& text) {
    const bool is_shown = sim::find_text(run.play.screen().text, text).has_value();
    run.set_doubt(is_shown ? "" : run.play.why_text_may_be_missed());
    return is_shown;
  }

  static Json number(WatchedPlay& play, const std::string& label) {
    const auto [value, why_not] = screen::number_after(play.screen(), label);
    if (!value) throw Refusal{"review", capitalised(why_not)};
    return *value;
  }

  Json field(PythonRun& run, const std::string& name) const {
    const sim::Observation& now = run.play.play().now();
    if (name == "status") return sim::to_text(now.status);
    heed(run, name);
    if (const sim::Value* value = now.fields.find(name)) return *value;
    const std::vector<std::string_view>& known = lab_.game().fields;
    if (std::ranges::count(known, name) == 0) {
      throw sim::InputError(sim::unknown_name("field", name, known));
    }
    throw Refusal{"review", fmt::format("The program does not show `{}`", name)};
  }

  static Json picture(WatchedPlay& play) {
    if (const auto shown = play.picture()) return as_json(*shown);
    throw Refusal{"review", "The program shows no pixels"};
  }

  Json press(WatchedPlay& play, Arguments keys) const {
    play.pressed = 0;
    for (const std::string& key : keys) play.pressed |= lab_.game().key(key);
    return {};
  }

  Json click(WatchedPlay& play, const std::string& kind, const std::string& x,
             const std::string& y) {
    const sim::GameInfo& game = lab_.game();
    if (!game.takes_clicks) throw sim::InputError(fmt::format("{} takes no clicks", game.name));
    const sim::Point at = play.aim_at({kind, whole_number_in(x), whole_number_in(y)});
    pass(play, {.click = at},
         game.ticks_in(play.play().recording().setup().settings["tap_period_ms"]));
    return {};
  }

  Json fresh(const std::string& seed, Arguments settings) {
    sim::Setup setup = context_.setup();
    const std::optional<std::uint64_t> number = sim::parse_unsigned(seed);
    if (!number) throw sim::InputError("a seed is a whole number from 0 to 2^64 - 1");
    setup.seed = *number;
    for (; settings.size() >= 2; settings = settings.subspan(2)) {
      setup.settings.set(settings[0], settings[1]);
    }
    return add({WatchedPlay(lab_, optics_, setup)});
  }

  Lab& lab_;
  const OwnContext& context_;
  std::shared_ptr<const Optics> optics_;
  std::map<int, PythonRun> runs_;
  int next_run_ = 0;
  sim::Tick ticks_spent_ = 0;
};

// From the words OUTCOME RUN LINE MESSAGE NOTE...
Conclusion conclusion_of(const std::vector<std::string>& words, const PythonRun& run) {
  using Outcome = Finding::Outcome;
  Finding finding{words[0] == "pass"   ? Outcome::pass
                  : words[0] == "fail" ? Outcome::fail
                                       : Outcome::not_exercised,
                  as_sentence(in_one_line(words.at(3)))};
  if (finding.outcome == Outcome::pass)
    finding.message = fmt::format("This holds: {}", rule_placeholder);
  if (finding.outcome == Outcome::fail && finding.message.empty()) {
    finding.message = fmt::format("This does not hold: {}", rule_placeholder);
  }
  for (const std::string& note : Arguments(words).subspan(4)) {
    finding.notes.push_back(sim::printable(note));
  }
  return {std::move(finding), run.tick(), whole_number_in(words[2]),
          run.doubt_tick == run.tick() ? run.doubt : ""};
}

}  // namespace

Recordings play_python_check(Lab& lab, const OwnContext& context, const PythonFile& file,
                             const std::string& function) {
  Process python = start_python(file, function);
  PythonServer server(lab, context);
  while (const std::optional<std::string> line = python.read_line()) {
    const std::vector<std::string> words = python_words(*line);
    if (words.empty()) continue;
    if (words[0] == "error") throw std::runtime_error(in_one_line(words.at(3)));
    if (words[0] != "pass" && words[0] != "fail" && words[0] != "review") {
      if (const std::string reply = server.answer(words); !reply.empty()) python.write(reply);
      continue;
    }
    PythonRun& last = server.run(words.at(1));
    last.play.keep_moment("verdict");
    return concluded(lab, last.play, conclusion_of(words, last));
  }
  throw std::runtime_error(fmt::format("{} did not finish: {}", function, python_ending(python)));
}

}  // namespace grading
