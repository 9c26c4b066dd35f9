#include "grading/goals/solutions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grading/goals/unclear.hpp"
#include "sim/core/error.hpp"
#include "sim/core/lurd.hpp"
#include "sim/core/script_player.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::string_view move_letters = "lurdLURD";
constexpr std::string_view notation_letters = "lurdLURD0123456789() \t";
constexpr std::size_t most_solutions = 2'000;
constexpr std::size_t most_moves_tried = 500'000;

struct Line {
  int number = 0;
  std::string_view text;
};

// Lines of moves with nothing but comments between them.
using Block = std::vector<Line>;

struct Page {
  std::vector<Block> blocks;
  std::optional<Line> prose;  // The first line that is no move, heading or comment.
  bool has_headings = false;
  bool has_commands = false;  // Of a script.
};

bool is_letter(char letter) {
  return std::isalpha(static_cast<unsigned char>(letter)) != 0;
}

bool is_move(char letter) {
  return move_letters.find(letter) != std::string_view::npos;
}

// Digits alone are a student's or a level's number.
bool is_notation(std::string_view text) {
  return text.find_first_not_of(notation_letters) == text.npos &&
         std::ranges::any_of(text, is_move);
}

// One word, two thirds of whose letters are moves.
bool is_notation_with_a_slip(std::string_view text) {
  const auto moves = std::ranges::count_if(text, is_move);
  return std::ranges::all_of(text, is_letter) && moves > 0 && 3 * moves >= 2 * std::ssize(text);
}

std::string_view without_comment(std::string_view line) {
  return sim::trimmed(line.substr(0, line.find_first_of("#;")));
}

bool is_heading(std::string_view text) {
  const std::string lower = sim::lower_case(text.substr(0, 16));
  return std::ranges::any_of(std::array{"solution", "answer", "lurd:", "moves:"},
                             [&](const char* word) { return lower.starts_with(word); });
}

// "tap left" or "moves rRR", but not "Moves 12", which counts them.
bool gives_input(std::string_view text) {
  const std::size_t gap = std::min(text.find(' '), text.size());
  return sim::index_of({"tap", "hold", "press", "moves"}, text.substr(0, gap)) &&
         std::ranges::any_of(text.substr(gap), is_letter);
}

Page read_page(std::string_view text) {
  Page page;
  bool is_in_block = false;
  int number = 0;
  for (const std::string_view whole : sim::split_lines(text)) {
    Line line{++number, without_comment(whole)};
    if (is_heading(line.text)) {
      // What stands above the first heading is the level and its title.
      if (page.blocks.empty()) page.prose.reset();
      page.has_headings = true;
      is_in_block = false;
      line.text = sim::trimmed(line.text.substr(line.text.rfind(':') + 1));
      if (!is_notation(line.text)) {
        if (!page.prose && mentions_moves(line.text)) page.prose = line;
        continue;
      }
    }
    if (is_notation(line.text) || is_notation_with_a_slip(line.text)) {
      if (!std::exchange(is_in_block, true)) page.blocks.emplace_back();
      page.blocks.back().push_back(line);
    } else if (!line.text.empty() || sim::trimmed(whole).empty()) {
      is_in_block = false;
      if (!line.text.empty() && !page.prose) page.prose = line;
      page.has_commands |= gives_input(line.text);
    }
  }
  return page;
}

// A slip at either end of several lines may be a name, and so is not certainly an error.
std::string moves_in(const Block& block, const std::string& file, bool is_alone) {
  std::string notation;
  std::ptrdiff_t open_brackets = 0;
  // Stopping at a line that is plainly wrong makes it the one that the message names.
  const auto wrong = std::ranges::find_if(block, [&](const Line& line) {
    notation += line.text;
    open_brackets += std::ranges::count(line.text, '(') - std::ranges::count(line.text, ')');
    return open_brackets < 0 || !is_notation(line.text);
  });
  try {
    return sim::expand_lurd(notation);
  } catch (const sim::InputError& cause) {
    const Line& line = wrong == block.end() ? block.back() : *wrong;
    const bool is_certain = block.size() == 1 ? !is_notation(line.text)
                                              : &line != &block.front() && &line != &block.back();
    if (is_alone && is_certain) throw sim::InputError(file, line.number, cause.what());
    throw UnclearRun(fmt::format("{}:{}: {}", file, line.number, cause.what()));
  }
}

sim::Script script_of(std::string_view moves, const std::string& file, const sim::GameInfo& game) {
  sim::Script::Taps taps;
  for (const char move : moves) taps.inputs.push_back({.keys = game.key(sim::lurd_key(move))});
  return {.file = file, .commands = {{1, std::move(taps)}}};
}

struct Win {
  std::string moves;
  sim::Tick tick = 0;
  std::int64_t steps = 0;
  std::int64_t pushes = 0;

  bool is_as_good_as(const Win& other) const {
    return tick <= other.tick && steps <= other.steps && pushes <= other.pushes;
  }
};

// Plays a game until it is first won.
class Trial final : public sim::Playable {
 public:
  explicit Trial(const Course& course) : game_(course.game->make(course.setup)) {}

  void advance(const sim::Input& input, sim::Tick ticks) override {
    for (; ticks > 0 && !is_won(); --ticks) game_.step(input);
  }
  sim::Observation observe() override { return game_.observe(); }
  void mark(std::string_view /*text*/) override {}

  bool is_won() const { return game_.progress().status == sim::Status::won; }

 private:
  sim::Game game_;
};

std::vector<Win> wins_among(const std::set<std::string>& solutions, const std::string& file,
                            const Course& course) {
  std::vector<Win> wins;
  for (const std::string& moves : solutions) {
    Trial trial(course);
    play_script(script_of(moves, file, *course.game), *course.game, course.setup.settings, trial);
    if (!trial.is_won()) continue;
    const sim::Observation end = trial.observe();
    wins.push_back({moves, end.tick, end.fields.number("moves"), end.fields.number("pushes")});
  }
  return wins;
}

Block joined(const std::vector<Block>& blocks) {
  Block all;
  for (const Block& block : blocks) all.insert(all.end(), block.begin(), block.end());
  return all;
}

// Each block may be a solution. Unless headings part them, so may all of them together, as when
// one solution is double-spaced or in paragraphs.
std::set<std::string> solutions_on(const Page& page, const std::string& file) {
  std::set<std::string> solutions;
  std::size_t tried = 0;
  std::vector<Block> blocks = page.blocks;
  if (!page.has_headings || !page.prose) blocks.push_back(joined(page.blocks));
  for (const Block& block : blocks) {
    tried += solutions.insert(moves_in(block, file, false)).first->size();
    if (tried > most_moves_tried || solutions.size() > most_solutions) {
      throw UnclearRun(fmt::format("{}: holds over {} solutions, or over {} moves", file,
                                   most_solutions, most_moves_tried));
    }
  }
  return solutions;
}

std::string winning_solution(const Page& page, const std::string& file, const Course& course) {
  const std::vector<Win> wins = wins_among(solutions_on(page, file), file, course);
  if (wins.empty() && page.prose) {
    throw UnclearRun(fmt::format("{}:{}: {} is not moves, and the moves without it do not win",
                                 file, page.prose->number, sim::excerpt(page.prose->text)));
  }
  if (wins.empty()) {
    throw UnclearRun(fmt::format("{}: holds {} lists of moves, and none wins the rubric's level",
                                 file, page.blocks.size()));
  }
  const auto best = std::ranges::find_if(wins, [&](const Win& win) {
    return std::ranges::all_of(wins, [&](const Win& other) { return win.is_as_good_as(other); });
  });
  if (best != wins.end()) return best->moves;
  throw UnclearRun(
      file +
      ": holds several solutions, and the one with the fewest moves has not the fewest pushes");
}

}  // namespace

std::optional<sim::Script> read_solution(std::string_view text, const std::string& file,
                                         const Course& course) {
  const Page page = read_page(text);
  if (page.blocks.empty() || page.has_commands) return std::nullopt;
  const bool is_alone = page.blocks.size() == 1 && !page.prose;
  return script_of(
      is_alone ? moves_in(page.blocks.front(), file, true) : winning_solution(page, file, course),
      file, *course.game);
}

bool mentions_moves(std::string_view text) {
  for (auto at = text.begin(); (at = std::find_if(at, text.end(), is_letter)) != text.end();) {
    const auto start = std::exchange(at, std::find_if_not(at, text.end(), is_letter));
    if (std::all_of(start, at, is_move)) return true;
  }
  return false;
}

}  // namespace grading
