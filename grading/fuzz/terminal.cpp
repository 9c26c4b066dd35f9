// What a console game prints: the terminal, and the reader that makes out menus and figures in it.
#include <set>

#include "grading/assignments/rpg/reader/reader.hpp"
#include "grading/hosts/console/terminal.hpp"
#include "replays/observation_track.hpp"
#include "sim/core/text.hpp"
#include "sim/fuzz/harness/harness.hpp"

namespace fuzz {
namespace {

// In an input, this marks where the game waits. The next byte says what is typed.
constexpr char waits = '\f';
constexpr int most_pages = 12;

std::string answer_to(const sim::Observation& seen, std::size_t choice) {
  const auto buttons = seen.all("button");
  if (choice >= buttons.size()) return choice % 2 == 0 ? "Ann" : "";
  return std::string(buttons[choice]->attributes.text("key"));
}

void check_shape(const sim::Observation& seen) {
  std::set<int> ids;
  for (const sim::Entity& entity : seen.entities) {
    check(ids.insert(entity.id).second, "each entity has an id of its own");
  }
}

}  // namespace

std::vector<std::string> seeds() {
  return {
      "\033[2J\033[1;1H=== Duel ===\n1. New game\n2. Load game\n3. Quit\n> \f0"
      "Enter your name: \f6Choose a class:\n[W] Warrior - strong\n[M] Mage (magic)\nChoice: \f0"
      "Ann the warrior, level 1, XP 0/10\n1) Fight 2) Status 3) Save and quit\n? \f0"
      "A goblin appears!\nAnn HP: 20/20 | Mana: 5\nGoblin HP: 9/9\n1. Attack\n2. Heal\n3. Flee\n\f0"
      "You hit the goblin for 9 damage. You win! Level up!\nPress Enter to continue\f0",
      "1. Fight\n2. Save\n3. Load\n> \f1File name: \f6Saved.\n\f0Invalid. Again (y/n)? \f1",
      ("1.新游戏\n2.读取存档\n3.退出\n请选择：\f0请输入名字：\f6"
       "你的生命：１００　敌人生命：80\n┌──┐\n1、攻击 2、防御 "
       "3、逃跑\n\f0造成了12点伤害，你赢了\n"),
      "\xC7\xEB\xD1\xA1\xD4\xF1\r\n\f0\xBD\xD0\xBF\xEF\xBE\xDC\f0\xC9\xCD\xBB\n",
      "a\tb\bc\r\033[3B\033[2A\033[9C\033[D\033[4G\033[K\033[J\033]0;title\a\033(B\033c\033[?25l",
  };
}

void run(std::string_view input) {
  using Event = grading::scene::Event;
  static const grading::rpg::GameReader first({}, {});
  const auto reader = first.fork();
  grading::console::Terminal terminal;
  Event cause{Event::Kind::start};
  replays::ObservationTrack track;
  for (int page = 0; page < most_pages; ++page) {
    const std::size_t end = input.find(waits);
    terminal.print(input.substr(0, end));
    grading::scene::Scene shown = terminal.page();
    shown.files = {{grading::scene::FileUse::Kind::written, "Ann.txt"}};
    if (end == input.npos && input.size() % 2 == 0) shown.end = grading::Fault::exited("It ended.");
    check(shown.first_new <= shown.nodes.size(), "what is new is on the page");
    for (const grading::scene::Node& row : shown.nodes) check_printable(row.look->text);
    const sim::Observation seen = reader->read(shown, {{cause}}).seen;
    check_shape(seen);
    track.append(seen);
    if (end == input.npos) return;

    input.remove_prefix(end + 1);
    cause = {Event::Kind::line, answer_to(seen, take_choice(input, 8))};
    terminal.enter(cause.text);
  }
}

}  // namespace fuzz
