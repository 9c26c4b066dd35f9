#include <gmock/gmock.h>

#include "sim/core/error.hpp"
#include "sim/nano/board.hpp"
#include "sim/nano/tests/programs.hpp"

namespace sim::nano {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::MatchesRegex;

Observation after(Tick ticks, const std::string& file) {
  Game game = boot(program_file(file));
  game.advance({}, ticks);
  return game.observe();
}

std::string field(const Observation& seen, std::string_view name) {
  return std::string(seen.fields.text(name, "missing"));
}

TEST(NanoFaults, AreNamedWithThePcAndFunction) {
  const std::vector<std::array<std::string, 3>> cases{
      {"illegal", "illegal-instruction", "illegal instruction 0x00002007 at pc 0x080.* in illegal"},
      {"misaligned", "misaligned-access", "address 0x20000002 at pc 0x080.* in misaligned"},
      {"bad_jump", "bad-jump", "jumped to 0x12345678, .* at pc 0x080.* in bad_jump"},
      {"endless_stack", "stack-overflow", "out of RAM, .* in descend"},
      {"crash_after_overflow", "stack-overflow", "into the variables, .* in crash_after_overflow"},
      {"retried_trap", "illegal-instruction", "in trap_into"},
      {"abandoned_trap", "illegal-instruction", "in trap_into"},
  };
  for (const auto& [program, fault, detail] : cases) {
    SCOPED_TRACE(program);
    const Observation elf = after(300, program + ".elf");
    EXPECT_EQ(field(elf, "fault"), fault);
    EXPECT_THAT(field(elf, "fault_detail"), MatchesRegex(".*" + detail));
    EXPECT_EQ(elf.status, Status::lost);
    const Observation bin = after(300, program + ".bin");
    EXPECT_EQ(field(bin, "fault"), fault);
    EXPECT_THAT(field(bin, "fault_detail"), MatchesRegex(".* at pc 0x080[0-9a-f]{5}"));
  }
}

TEST(NanoFaults, AreNotClaimedOfAProgramThatGoesOn) {
  for (const std::string program :
       {"handled_trap", "deep_stack", "switched_stack", "stack_in_variables", "wild"}) {
    const Observation seen = after(300, program + ".elf");
    EXPECT_EQ(field(seen, "fault"), "") << program;
    EXPECT_THAT(field(seen, "location"), EndsWith(" in finished")) << program;
    EXPECT_EQ(seen.status, Status::playing);
  }
}

TEST(NanoStack, WarnsOnlyOnceItGrowsIntoTheVariables) {
  const Observation deep = after(10, "deep_stack.bin");
  EXPECT_EQ(field(deep, "warning"), "");
  EXPECT_NEAR(deep.fields.number("stack_bytes"), 101 * 256, 32);
  EXPECT_EQ(field(after(10, "switched_stack.bin"), "warning"), "");
  EXPECT_THAT(field(after(10, "stack_in_variables.bin"), "warning"), HasSubstr("the variables"));
}

TEST(NanoBoard, NamesTheFirstWildAccessAndThePeripheralThatIsNotEmulated) {
  const Observation wild = after(5, "wild.elf");
  EXPECT_THAT(field(wild, "warning"), MatchesRegex("read from 0x20008000, .* in wild"));
  EXPECT_EQ(field(wild, "unemulated"), "");
  EXPECT_THAT(field(after(5, "real_time_clock.elf"), "unemulated"),
              MatchesRegex("RTC at pc .* in real_time_clock"));
}

TEST(NanoBoard, WarnsOfAForbiddenSpiModeBesideAnyOtherWarning) {
  EXPECT_THAT(field(after(50, "wrong_spi_mode.elf"), "warning"),
              MatchesRegex("read from 0x20008000, .*; sent to the LCD in SPI mode 2, .* at pc .*"));
}

TEST(NanoBoard, RunsCodeInRamAsItIsRewritten) {
  EXPECT_EQ(after(5, "code_in_ram.elf").text, "abc");
}

TEST(NanoBoard, ResetsWhenTheProgramAsks) {
  EXPECT_EQ(after(5, "software_reset.elf").text, "pr");
}

TEST(NanoBoard, HasTheCoresOwnControlRegisters) {
  EXPECT_EQ(after(5, "inhibited_counter.elf").text, "03v");
}

TEST(NanoBoard, LightsTheLedFromItsLowPins) {
  EXPECT_EQ(field(after(5, "wild.elf"), "led"), "off");
  EXPECT_EQ(field(after(5, "magenta.elf"), "led"), "magenta");
}

TEST(NanoInterrupts, WakeASleepingCoreOnTime) {
  EXPECT_EQ(after(50, "sleeper.elf").text, "tttt");
  const Observation seen = after(51, "sleeper.elf");
  EXPECT_EQ(seen.text, "ttttt");
  EXPECT_LT(seen.fields.number("instructions"), 3000);
}

TEST(NanoInterrupts, PreemptOnlyALowerLevelAndThenChain) {
  Game game = boot(program_file("nested_interrupts.elf"));
  for (const KeySet keys : {KeySet{0}, info().key("down"), KeySet{0}, info().key("down")}) {
    game.advance({.keys = keys}, 3);
  }
  EXPECT_EQ(game.observe().text, "(2-)0(2-)0");
}

TEST(NanoBoard, SaysWhyTheScreenIsBlankAndHasEveryField) {
  const Observation dark = after(5, "wild.elf");
  EXPECT_EQ(field(dark, "screen"), "SPI disabled");
  EXPECT_EQ(field(after(5, "deep_stack.elf"), "screen"), "SPI clock off");
  EXPECT_EQ(field(after(5, "draw_by_bytes.elf"), "screen"), "on");
  std::vector<std::string_view> names;
  for (const Field& one : dark.fields) names.push_back(one.name);
  EXPECT_EQ(names, info().fields);
}

TEST(NanoBoard, ACopyGoesOnAsTheOriginalWouldAndOutlivesIt) {
  for (const std::string program : {"buttons.elf", "draw_by_dma.elf", "floating_delay.elf"}) {
    auto original = std::make_unique<Game>(boot(program_file(program)));
    original->advance({}, 20);
    Game copy = *original;
    Game pressed = *original;
    pressed.advance({.keys = info().key("left")}, 30);
    original->advance({}, 30);
    const Observation expected = original->observe();
    const std::uint64_t hash = original->hash();
    original.reset();
    copy.advance({}, 30);
    EXPECT_EQ(copy.hash(), hash) << program;
    EXPECT_TRUE(copy.observe() == expected) << program;
    EXPECT_NE(pressed.hash(), hash) << program;
  }
}

// The share of its instructions that were skipped, while keys come and go.
double skipped_share_of_identical_run(const std::string& program, bool garbles_lcd = false) {
  Game skipping = boot(program_file(program));
  Game plain = boot(program_file(program), no_fast_paths);
  Rng rng(1);
  Input input;
  for (int tick = 0; tick < 150; ++tick) {
    if (rng.percent(4)) input.keys = rng.percent(50) ? 0 : key_bit(rng.below(6));
    skipping.step(input);
    plain.step(input);
    if (skipping.hash() != plain.hash()) {
      ADD_FAILURE() << program << " differs at tick " << tick;
      return 0;
    }
  }
  const Observation seen = skipping.observe();
  EXPECT_NE(seen.text, "") << program;
  EXPECT_EQ(field(seen, "fault"), "") << program;
  const std::string notes = field(seen, "warning") + field(seen, "unemulated");
  EXPECT_EQ(!notes.empty(), garbles_lcd) << program << ": " << notes;
  EXPECT_EQ(plain.as<Board>()->skipped_instructions(), 0);
  return static_cast<double>(skipping.as<Board>()->skipped_instructions()) /
         static_cast<double>(seen.fields.number("instructions"));
}

TEST(NanoSkipping, SkipsEachWayOfWaitingAndChangesNothing) {
  for (const std::string program : {"floating_delay", "buttons", "lockout", "counted",
                                    "cycle_delay", "interrupt_flag", "timer_flag", "draw_by_dma"}) {
    EXPECT_GT(skipped_share_of_identical_run(program + ".elf"), 0.85) << program;
    EXPECT_GT(skipped_share_of_identical_run(program + "_unoptimised.elf"), 0.85) << program;
  }
}

TEST(NanoSkipping, SkipsLoopsThatAreOftenBrokenOffAndChangesNothing) {
  for (const std::string program : {"short_delays", "long_laps"}) {
    EXPECT_GT(skipped_share_of_identical_run(program + ".elf"), 0.5) << program;
    skipped_share_of_identical_run(program + "_unoptimised.elf");
  }
}

TEST(NanoSkipping, ChangesNothingWhileADriverWaitsForEachByte) {
  for (const std::string ending : {".elf", "_unoptimised.elf"}) {
    skipped_share_of_identical_run("draw_by_bytes" + ending);
    skipped_share_of_identical_run("draw_by_points" + ending);
    skipped_share_of_identical_run("draw_restlessly" + ending, true);
  }
  EXPECT_GE(Program(load_image(program_file("draw_by_bytes.elf")), {}).code.waits.size(), 2);
}

TEST(NanoSkipping, FindsTheRoutineThatSendsAWholePoint) {
  for (const std::string file : {"draw_by_points.elf", "draw_by_points_unoptimised.elf"}) {
    const auto program = std::make_unique<Program>(load_image(program_file(file)), FastPaths{});
    std::size_t most_bytes = 0;
    for (const Slots::Send& send : program->code.sends) {
      for (const Routine& routine : send.routines) {
        most_bytes = std::max(most_bytes, routine.bytes.size());
      }
    }
    EXPECT_EQ(most_bytes, 9) << file;
  }
}

TEST(NanoSkipping, ManyTicksAtOnceAreTheSameAsOneByOne) {
  for (const std::string program :
       {"floating_delay", "buttons", "counted", "interrupt_flag", "timer_flag", "draw_by_dma",
        "short_delays", "long_laps", "draw_by_points", "sleeper", "abandoned_trap",
        "software_reset"}) {
    Game leaping = boot(program_file(program + ".elf"));
    Game stepping = leaping;
    Rng rng(5);
    while (leaping.tick() < 400) {
      const Input input{.keys = rng.percent(50) ? 0 : key_bit(rng.below(6))};
      leaping.advance(input, rng.between(1, 60));
      while (stepping.tick() < leaping.tick()) stepping.step(input);
      ASSERT_EQ(leaping.hash(), stepping.hash()) << program << " at tick " << leaping.tick();
      ASSERT_EQ(*leaping.observe().picture, *stepping.observe().picture) << program;
    }
  }
}

TEST(NanoSkipping, IsTurnedOffByItsSetting) {
  for (const int skip_idle : {0, 1}) {
    sim::Setup setup = info().setup();
    setup.firmware = program_file("buttons.elf");
    setup.settings.set("skip_idle", skip_idle);
    Game game = info().make(setup);
    game.advance({}, 10);
    EXPECT_EQ(game.as<Board>()->skipped_instructions() > 0, skip_idle == 1);
  }
}

// What had been printed after each few milliseconds, and the board at the end.
std::pair<std::vector<std::string>, Board> printing_of(const std::string& file, bool dozes) {
  Board board(load_image(program_file(file)), {.dozes = dozes});
  std::vector<std::string> printed;
  for (int ms = 0; ms < 1000; ms += 7) {
    board.advance({}, 7);
    printed.emplace_back(board.machine().bus.printed());
  }
  return {printed, board};
}

TEST(NanoDozing, JumpsOverALoopThatCannotBeProvedAndKeepsItsTiming) {
  const auto [exactly, awake] = printing_of("divided_time.elf", false);
  const auto [nearly, dozing] = printing_of("divided_time.elf", true);
  EXPECT_EQ(exactly.back(), "...");
  EXPECT_EQ(nearly, exactly);
  const std::int64_t instructions = awake.machine().elapsed.instructions;
  EXPECT_LT(awake.skipped_instructions(), instructions / 10);
  EXPECT_GT(dozing.skipped_instructions(), instructions / 2);
}

TEST(NanoDozing, LeavesALoopThatCountsItsLaps) {
  const auto [exactly, awake] = printing_of("divided_time_with_count.elf", false);
  const auto [nearly, dozing] = printing_of("divided_time_with_count.elf", true);
  EXPECT_EQ(nearly, exactly);
  EXPECT_EQ(dozing.machine().elapsed.instructions, awake.machine().elapsed.instructions);
}

TEST(NanoSkipping, LeavesADelayItsLength) {
  EXPECT_EQ(after(1000, "floating_delay.elf").text.size(), 9);
  EXPECT_EQ(after(1001, "floating_delay.elf").text.size(), 10);
  EXPECT_EQ(after(1001, "timer_flag.elf").text.size(), 40);
}

std::string refusal(const std::string& file) {
  try {
    boot(file);
  } catch (const InputError& error) {
    EXPECT_THAT(error.what(), testing::Not(HasSubstr("\n")));
    return error.what();
  }
  return "accepted";
}

std::string patched(std::string file, std::size_t offset, std::string_view bytes) {
  return file.replace(offset, bytes.size(), bytes);
}

TEST(NanoImages, EveryFormOfOneProgramIsTheSame) {
  const std::string bin = program_file("lockout.bin");
  const std::string hex = program_file("lockout.hex");
  std::string wide = "\xFF\xFE";
  for (const char character : hex) wide += {character, '\0'};
  const std::string dfu_suffix = "\xFF\xFF\x89\x01\xE9\x28\x1A\x01UFD\x10sums";
  const std::string padded = bin + std::string(flash_size - bin.size(), '\xFF');
  for (const std::string& file :
       {program_file("lockout.elf"), hex, "\xEF\xBB\xBF\n" + hex, wide, padded, bin + dfu_suffix}) {
    EXPECT_EQ(flash_contents(file), bin);
  }
  EXPECT_NE(flash_contents(program_file("counted.elf")), bin);
}

TEST(NanoImages, SayWhatAFileIsInstead) {
  using namespace std::string_literals;
  const std::string elf = program_file("lockout.elf");
  const std::string bin = program_file("lockout.bin");
  const std::string hex = program_file("lockout.hex");
  const std::size_t first_load_address = 52 + 32 + 12;  // After the attributes' segment.
  const std::size_t data_address = elf.rfind("\3\0\0\0\0\0\0\x20"s) + 4;  // Past .data's flags.
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {"int main() {}\n", "is text"},
      {"PK\x03\x04 and so on", "zip archive"},
      {"%PDF-1.7\n", "PDF"},
      {std::string(4096, '\0'), "does not start like"},
      {std::string(4096, '\xFF'), "erased"},
      {"\x00\x50\x00\x20\x01\x01\x00\x08"s, "(ARM)"},
      {"\x37\x01\x01\x80\x41\x11\x06\xC6\x00\x00"s, "does not start like"},  // sp = 0x80010000
      {bin + std::string(flash_size, 'x'), "too large"},
      {std::string(largest_image_file + 1, 'x'), "too large"},
      {patched(elf, 18, "\x28"), "(ARM)"},
      {patched(elf, 18, "\x3E"), "(x86-64)"},
      {patched(elf, 4, "\x02"), "(64-bit RISC-V)"},
      {patched(elf, 16, "\x01"), "object file"},
      {patched(elf, 36, "\x03"), "floating point"},
      {patched(elf, first_load_address, "\0\0\0\x80"s), "loads at 0x80000000"},
      {patched(elf, first_load_address, "\xF0\xFF\x01\x08"), "too large"},
      {patched(elf, data_address, "\0\x80\0\x20"s), "RAM at 0x20008000"},
      {":020000040800F2\n:0220000001A03D\n:00000001FF\n", "begins at 0x08002000"},
      {":020000040800F2\n:0200000001A05E\n:00000001FF\n",
       "line 2 of the HEX file has a bad checksum"},
      {":020000040800F2\n:02000000G1A05D\n", "line 2 of the HEX file has a character"},
      {hex.substr(0, 100), "truncated"},
      {hex.substr(0, hex.rfind(':')), "no end record"},
      {":00000001FF\n", "no code"},
      {"\x01\xA0", "accepted"},  // j .
  };
  for (const auto& [file, cause] : cases) EXPECT_THAT(refusal(file), HasSubstr(cause));
  for (std::size_t size = 4; size < elf.size(); size += 97) {
    EXPECT_THAT(refusal(elf.substr(0, size)), HasSubstr("truncated")) << size;
  }
}

TEST(NanoImages, RefuseRandomBytes) {
  Rng rng(2);
  for (int round = 0; round < 200; ++round) {
    std::string file(rng.between(64, 2000), '\0');
    for (char& byte : file) byte = static_cast<char>(rng.next());
    EXPECT_THAT(refusal(file), HasSubstr("not firmware")) << round;
  }
}

TEST(NanoImages, RefuseAnElfWhoseTablesAreMisaligned) {
  for (const std::size_t lowest_byte_of_offset : {28, 32}) {
    std::string file = program_file("lockout.elf") + "padding";
    file[lowest_byte_of_offset] |= 1;
    EXPECT_THAT(refusal(file), HasSubstr("damaged")) << lowest_byte_of_offset;
  }
}

TEST(NanoImages, ADamagedOneIsRefusedOrRunsTheSameWithAndWithoutSkipping) {
  Rng rng(3);
  int ran = 0;
  for (int round = 0; round < 80; ++round) {
    std::string file = program_file(std::array{
        "lockout.elf", "draw_by_dma.bin", "interrupt_flag.bin", "draw_by_points.bin"}[round % 4]);
    for (int count = 0; count < 2; ++count) {
      const int size = round % 8 == 0 ? 200 : static_cast<int>(file.size());
      file[rng.below(size)] ^= static_cast<char>(1 << rng.below(8));
    }
    if (refusal(file) != "accepted") continue;
    Game skipping = boot(file);
    Game plain = boot(file, no_fast_paths);
    skipping.advance({}, 6);
    plain.advance({}, 6);
    EXPECT_EQ(skipping.hash(), plain.hash()) << round;
    EXPECT_TRUE(skipping.observe() == plain.observe()) << round;
    ++ran;
  }
  EXPECT_GT(ran, 50);
}

}  // namespace
}  // namespace sim::nano
