// Several markers at one desk.
#include <fmt/core.h>

#include <csignal>
#include <random>
#include <thread>

#include "cli/tests/desk/desk_fixture.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

TEST_F(Desk, AnothersMarkShowsLiveAndIsNeverReplacedUnseen) {
  grade();
  const ServedDesk desk(playgrade, {"--by", "kim"});
  DeskPage kim(desk.address);
  kim.press("s b");
  DeskPage lee(desk.address);
  EXPECT_THAT(lee.text("dialog"), HasSubstr("Who is marking"));
  lee.type("lee\n");
  kim.wait_for(".student", "lee is here too");
  lee.press("g 4 Enter f");
  kim.wait_for(".standing", "4 / 10by lee");
  kim.press("p");
  EXPECT_THAT(kim.text("#toast"), HasSubstr("lee has just marked this"));
  EXPECT_EQ(mark("ann", "style"), "4 by lee: ");
  kim.press("p");
  EXPECT_EQ(mark("ann", "style"), "pass by kim: ");
  EXPECT_EQ(kim.title(), "style: cy, 4 left");

  lee.press("u u");
  EXPECT_THAT(lee.text("#toast"), HasSubstr("Not undone"));
  EXPECT_EQ(mark("ann", "style"), "pass by kim: ");
  EXPECT_EQ(mark("bo", "style"), "none");
}

constexpr const char* log_news = R"(window.news = [];
  new MutationObserver(changes => news.push(...changes.map(one => one.addedNodes[0].data)))
      .observe(document.getElementById('toast'), {childList: true}); '')";

TEST_F(Desk, NoAcknowledgedMarkIsLostToAKillDuringARegrade) {
  constexpr int kills = 5;
  for (int i = 0; i < 200; ++i) folder.write(fmt::format("in/s{:03}.txt", i), "rRR");
  playgrade.shell(
      "cp \"$(command -v playgrade)\" .");  // With no viewer beside it, it draws nothing.
  const std::string regrade = "PATH=/nowhere ./playgrade grade r.toml in --force -j1";
  ASSERT_EQ(playgrade.shell(regrade).status, 0);
  std::jthread regrades([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) EXPECT_EQ(playgrade.shell(regrade).status, 0);
  });
  std::optional<ServedDesk> desk(std::in_place, playgrade);
  std::map<std::string, DeskPage> pages;
  for (const std::string name : {"kim", "lee"}) {
    DeskPage& page = pages.try_emplace(name, desk->address).first->second;
    if (page.text("dialog").empty()) page.press("i");
    page.type(name + (name == "kim" ? "\tkim, lee\n" : "\n"));
    page.wait_until_idle();
  }
  const std::string port = "--port=" + desk->origin.substr(desk->origin.rfind(':') + 1);

  std::mt19937 random(1);
  std::vector<std::array<std::string, 3>> acknowledged;  // The student, the check and the mark.
  for (int round = 0; round < kills; ++round) {
    for (auto& [name, page] : pages) {
      page.visit(desk->address);
      page.evaluate(log_news);
    }
    for (auto& [name, page] : pages) page.press("p");
    for (int key = 0, count = 4 + static_cast<int>(random() % 12); key < count; ++key) {
      for (auto& [name, page] : pages) page.type(random() % 2 == 0 ? "p" : "f");
    }
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 20'000));
    desk->end(SIGKILL);
    for (auto& [name, page] : pages) {
      page.wait_until("!document.getElementById('offline').hidden");
      page.wait_until_idle();
      const std::string news =
          page.evaluate("news.filter(one => /^(Passed|Failed) /.test(one)).join('\\n')");
      for (const std::string_view line : sim::split_lines(news)) {
        const std::size_t colon = line.find(':');
        acknowledged.push_back(
            {std::string(line.substr(colon + 2)), std::string(line.substr(7, colon - 7)),
             (line.starts_with("Passed") ? "pass by " : "fail by ") + name + ": "});
      }
    }
    desk.emplace(playgrade, std::vector{port});
  }
  regrades = {};
  EXPECT_GE(acknowledged.size(), 2 * kills);
  RecordProperty("acknowledged", static_cast<int>(acknowledged.size()));
  for (const auto& [student, check, made] : acknowledged)
    EXPECT_EQ(mark(student, check), made) << student;
}

}  // namespace
}  // namespace cli
