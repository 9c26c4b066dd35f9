#include "cli/tests/desk/driver/driver.hpp"

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "io/program.hpp"

namespace cli {
namespace {

std::string as_literal(const std::string& text) {
  return nlohmann::json(text).dump();
}

std::string text_expression(const std::string& selector) {
  return fmt::format("[...document.querySelectorAll({})].map(one => one.textContent).join('\\n')",
                     as_literal(selector));
}

}  // namespace

ServedDesk::ServedDesk(const Playgrade& playgrade, const std::vector<std::string>& options,
                       const std::string& program) {
  auto [ours, theirs] = io::open_pipe();
  output_ = std::move(ours);
  std::vector<std::string> words{program, "review", "results", "--no-browser"};
  words.insert(words.end(), options.begin(), options.end());
  process_ = io::start_program({words, playgrade.folder.path(), {-1, theirs.get(), -1}});
  theirs = {};
  for (char letter = 0; read(output_.get(), &letter, 1) == 1 && letter != '\n';) address += letter;
  if (!address.starts_with("http://")) throw std::runtime_error("review printed no address");
  origin = address.substr(0, address.find('/', std::size("http://")));
  secret = address.substr(origin.size());
}

ServedDesk::~ServedDesk() {
  if (process_ != 0) end(SIGKILL);
}

int ServedDesk::end(int signal) {
  kill(process_, signal);
  return io::wait_for_program(std::exchange(process_, 0));
}

DeskPage::DeskPage(const std::string& address) {
  open("about:blank");
  call("Emulation.setDeviceMetricsOverride",
       {{"width", 1280}, {"height", 720}, {"deviceScaleFactor", 1}, {"mobile", false}});
  visit(address);
}

void DeskPage::visit(const std::string& address) {
  open("about:blank");  // A change of fragment alone would load nothing.
  open(address);
  wait_until_idle();
}

void DeskPage::send_key(const std::string& key, bool is_repeat) {
  static const std::map<std::string, int> codes{{"Tab", 9}, {"Enter", 13}, {"Escape", 27}};
  nlohmann::json event{{"type", "keyDown"}, {"key", key}, {"autoRepeat", is_repeat}};
  if (codes.contains(key)) event["windowsVirtualKeyCode"] = codes.at(key);
  if (key.size() == 1 || key == "Enter") event["text"] = key == "Enter" ? "\r" : key;
  call("Input.dispatchKeyEvent", event);
}

void DeskPage::press(const std::string& keys) {
  std::istringstream words(keys);
  for (std::string key; words >> key;) {
    send_key(key);
    wait_until_idle();
  }
}

void DeskPage::type(const std::string& letters) {
  for (const char letter : letters) {
    send_key(letter == '\n' ? "Enter" : (letter == '\t' ? "Tab" : std::string(1, letter)));
  }
}

void DeskPage::hold_key(const std::string& key) {
  for (const bool is_repeat : {false, true, true}) send_key(key, is_repeat);
  wait_until_idle();
}

void DeskPage::tab_to_and_press(const std::string& text) {
  const std::string is_there = fmt::format(
      "String(document.activeElement.matches('button') && "
      "document.activeElement.textContent.startsWith({}))",
      as_literal(text));
  for (int count = 0; count < 80; ++count) {
    send_key("Tab");
    if (evaluate(is_there) == "true") return press("Enter");
  }
  throw std::runtime_error("Tab does not get to " + text);
}

void DeskPage::click(const std::string& selector, double across, double down) {
  const std::string element = fmt::format("document.querySelector({})", as_literal(selector));
  wait_until(element);
  const auto box =
      nlohmann::json::parse(evaluate("JSON.stringify(" + element + ".getBoundingClientRect())"));
  for (const char* type : {"mousePressed", "mouseReleased"}) {
    call("Input.dispatchMouseEvent",
         {{"type", type},
          {"x", box["x"].get<double>() + across * box["width"].get<double>()},
          {"y", box["y"].get<double>() + down * box["height"].get<double>()},
          {"button", "left"},
          {"clickCount", 1}});
  }
  wait_until_idle();
}

std::string DeskPage::text(const std::string& selector) {
  return evaluate(text_expression(selector));
}

std::string DeskPage::title() {
  return evaluate("document.title.replace(' - Playgrade', '')");
}

void DeskPage::wait_until(const std::string& condition) {
  const std::string page = evaluate(
      fmt::format("(async () => {{ for (const end = Date.now() + 100000; Date.now() < end;) {{"
                  "  if ({}) return ''; await new Promise(go => setTimeout(go, 5)); }}"
                  "  return 'The page has: ' + document.body.innerText; }})()",
                  condition));
  if (!page.empty()) throw std::runtime_error("Waited in vain for " + condition + '\n' + page);
}

void DeskPage::wait_for(const std::string& selector, const std::string& part) {
  wait_until(fmt::format("{}.includes({})", text_expression(selector), as_literal(part)));
}

void DeskPage::wait_until_idle() {
  wait_until("document.body.getAttribute('aria-busy') === 'false'");
}

void write_puzzle_rubric(const io::TemporaryFolder& folder, const std::string& more) {
  folder.write("level.xsb", "#######\n#@ $ .#\n#     #\n#######\n");
  folder.write("r.toml", R"(assignment = 'puzzle'
game = 'sokoban'
level = 'level.xsb'
[checks]
style = { manual = 'The code is <tidy>.', points = 10 }
report = { manual = 'The final report explains the design.', points = 20 }
solved = { win = true, points = 70 }
)" + more);
}

}  // namespace cli
