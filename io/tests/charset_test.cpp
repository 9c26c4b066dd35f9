#include "io/charset.hpp"

#include <gmock/gmock.h>

#include "sim/core/error.hpp"

namespace io {
namespace {

using namespace std::string_view_literals;

std::string saved_as(const std::string& charset, std::string_view text) {
  return converted(text, "UTF-8", charset).value_or("not converted");
}

TEST(Charset, AFileIsTheSameHoweverAnEditorSavedIt) {
  for (const std::string_view saved :
       {"\xEF\xBB\xBFtap left\r\ntype é"sv, "tap left\ntype \xE9"sv,
        "\xFF\xFEt\0a\0p\0 \0l\0e\0f\0t\0\n\0t\0y\0p\0e\0 \0\xE9\0"sv,
        "\0t\0a\0p\0 \0l\0e\0f\0t\0\n\0t\0y\0p\0e\0 \0\xE9"sv}) {
    EXPECT_EQ(decode_text(saved, "a"), "tap left\ntype é") << saved;
  }
  for (const char* charset : {"UTF-16LE", "UTF-16BE"}) {
    for (const std::string text : {"#@$.#\n", "上一 😀\n"}) {
      EXPECT_EQ(decode_text(saved_as(charset, text), "a"), text);
      EXPECT_EQ(decode_text(saved_as(charset, "\uFEFF" + text), "a"), text);
    }
  }
  // These two bytes are a character of GBK too.
  EXPECT_EQ(decode_text(saved_as("CP1252", "type Ça €"), "a"), "type Ça €");
}

TEST(Charset, WhatDoesNotConvertIsMarkedAndTheRestIsKept) {
  EXPECT_EQ(decode_text("\xFF\xFEx\0\0\xD8y\0z"sv, "a"), "x\uFFFDy\uFFFD");
  EXPECT_EQ(decode_text("x\x81y", "a"), "x\uFFFDy");
  EXPECT_EQ(decoded(std::string(5000, '\xE9'), "CP1252").size(), 10'000);
  EXPECT_EQ(converted("x\x81y", "CP1252"), std::nullopt);
  EXPECT_THROW(decode_text("tap\0left"sv, "a"), sim::InputError);
}

TEST(Charset, AConsolesOutputIsReadInItsOwnCharset) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> programs{
      {"GBK", {"请选择\r\n", "1.攻击 2.防御", "┌────┐\n│退出│\n└────┘"}},
      {"GBK", {"┌────┐\n│开始│\n└────┘"}},
      {"BIG5", {"請選擇", "1.攻擊 2.防禦 3.逃跑", "請"}},
      {"CP437", {"╔════════╗", "║HP ████░░░░║", "║ 1. Fight ║", "Pokémon"}},
      {"UTF-8", {"请选择", "é"}}};
  for (const auto& [charset, pieces] : programs) {
    ConsoleDecoder decoder;
    for (const std::string& piece : pieces) {
      EXPECT_EQ(decoder.decode(saved_as(charset, piece)), piece) << charset;
    }
  }
  EXPECT_EQ(ConsoleDecoder().decode("生命 \xE5 法力"), "生命 \uFFFD 法力");
}

}  // namespace
}  // namespace io
