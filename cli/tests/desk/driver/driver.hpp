#pragma once

#include <string>
#include <vector>

#include "cli/tests/browser.hpp"
#include "cli/tests/playgrade.hpp"

namespace cli {

// `playgrade review results --no-browser`, running in the folder of a Playgrade.
class ServedDesk {
 public:
  explicit ServedDesk(const Playgrade& playgrade, const std::vector<std::string>& options = {},
                      const std::string& program = PLAYGRADE_BUILD_DIR "/bin/playgrade");
  ServedDesk(const ServedDesk&) = delete;
  ServedDesk& operator=(const ServedDesk&) = delete;
  ~ServedDesk();

  // Gives its exit status. Signal 0 only waits.
  int end(int signal);

  std::string address;
  std::string origin;  // The address up to its port,
  std::string secret;  // and the rest, with both slashes.

 private:
  pid_t process_ = 0;
  io::Descriptor output_;
};

// The desk in Chromium, worked by real key and mouse events. Whatever waits throws if it is in
// vain.
class DeskPage : public Browser {
 public:
  explicit DeskPage(const std::string& address);

  void visit(const std::string& address);
  // Each word is a key's name, as in "g 7 Enter", and is pressed once the page is done with the
  // last.
  void press(const std::string& keys);
  // As fast as they can be sent. A newline is Enter, and a tab is Tab.
  void type(const std::string& letters);
  void hold_key(const std::string& key);
  // Presses Tab until the keyboard is on a button with this text, and then Enter.
  void tab_to_and_press(const std::string& text);
  void click(const std::string& selector, double across = 0.5, double down = 0.5);

  std::string text(const std::string& selector);  // Of all that match, one on each line.
  std::string title();                            // Without the program's name.
  void wait_until(const std::string& condition);
  void wait_for(const std::string& selector, const std::string& part);
  void wait_until_idle();

 private:
  void send_key(const std::string& key, bool is_repeat = false);
};

// A class of sokoban runs, which take no time to grade. `style` and `report` wait for a person.
void write_puzzle_rubric(const io::TemporaryFolder& folder, const std::string& more = {});

}  // namespace cli
