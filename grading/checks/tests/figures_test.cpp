#include "grading/reading/figures.hpp"
#include "grading/reading/numerals.hpp"

#include <gtest/gtest.h>

namespace grading::reading {
namespace {

scene::Node text_node(int id, std::string text, int y, std::string name = {}) {
  scene::Node node{.id = id,
                   .look = std::make_shared<scene::Look>(
                       scene::Look{.role = scene::Look::Role::text, .text = std::move(text)}),
                   .y = y,
                   .width = 100,
                   .height = 20};
  node.name = std::move(name);
  return node;
}

std::optional<std::int64_t> read_after(const std::string& first, std::vector<scene::Node> later) {
  return Readout(text_node(1, first, 0), 0)
      .read({.size = {400, 300}, .nodes = std::move(later)},
            [](std::string_view label) { return label.ends_with("total"); });
}

TEST(Numerals, OnlyTheNotationsMarksStandInsideOne) {
  const auto read = [](std::string_view text, const Notation& notation) {
    std::string said;
    for (const Numeral& one : numerals_in(text, notation)) {
      said += std::string(one.before) + '<' + std::to_string(one.magnitude) +
              (one.is_exact ? ">" : "~>");
    }
    return said;
  };
  EXPECT_EQ(read("a 1,500.25 b 7.0", {}), "a <1>,<500>.<25> b <7>.<0>");
  EXPECT_EQ(read("a 1,500.25 b 7.0", {",", "."}), "a <1500~> b <7>");
  EXPECT_EQ(read("3,40 0,100 1234,567 8.", {",", "."}), "<3>,<40> <0>,<100> <1234>,<567> <8>");
  EXPECT_TRUE(numerals_in(std::string(18, '9')).at(0).is_exact);
  EXPECT_FALSE(numerals_in(std::string(300, '9')).at(0).is_exact);
}

TEST(Figures, AreReadHoweverMoneyIsWritten) {
  for (const auto& [text, value] :
       std::vector<std::pair<std::string, std::int64_t>>{{"1000", 1000},
                                                         {"$1,000.00", 1000},
                                                         {"1.000,50 €", 1000},
                                                         {"1 000 kr", 1000},
                                                         {"¤12,345", 12345},
                                                         {"-$500", -500},
                                                         {"$-500", -500},
                                                         {"Cash: -HK$500", -500},
                                                         {"−500", -500},
                                                         {"Money: - $20", -20},
                                                         {"Money - $20", 20},
                                                         {"餘額：１０００元", 1000},
                                                         {"￥-30", -30},
                                                         {"+$10", 10},
                                                         {"1000.5", 1000}}) {
    const std::vector<Figure> figures = figures_in(text);
    ASSERT_EQ(figures.size(), 1U) << text;
    EXPECT_EQ(figures[0].value, value) << text;
  }
  EXPECT_TRUE(figures_in("No number, $").empty());
  EXPECT_GT(figures_in(std::string(300, '9')).at(0).value, 0);
}

TEST(Figures, EachHasTheWordsBeforeIt) {
  const std::vector<Figure> figures = figures_in("Score: 1200 Lives: 3/5 left");
  ASSERT_EQ(figures.size(), 3U);
  EXPECT_EQ(figures[1].label, "lives");
  EXPECT_EQ(figures[1].value, 3);
  EXPECT_EQ(figures[2].unit, "left");
}

TEST(Readout, TakesBracketsForADebtUnlessTheyWereAlwaysThere) {
  EXPECT_EQ(read_after("Cash $10.00", {text_node(1, "Cash ($490.00)", 0)}), -490);
  EXPECT_EQ(read_after("Cash ($10)", {text_node(1, "Cash ($490)", 0)}), 490);
}

TEST(Readout, FollowsItsNumberAndNoOther) {
  EXPECT_EQ(read_after("Cash: 5", {text_node(1, "You won 100! Total: 105", 0)}), 105);
  EXPECT_EQ(read_after("Cash: 5", {text_node(7, "Cash: 6", 200)}), 6);
  EXPECT_EQ(read_after("Cash: 5", {text_node(1, "Game over after 12 spins", 0)}), std::nullopt);
  EXPECT_EQ(read_after("5", {text_node(1, "15", 0), text_node(9, "+10", 4)}), 15);
  EXPECT_EQ(read_after("5", {text_node(9, "10", 200)}), std::nullopt);
}

}  // namespace
}  // namespace grading::reading
