#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>

#include "sim/nano/board.hpp"
#include "sim/nano/idle/range.hpp"
#include "sim/nano/tests/random_code.hpp"

namespace sim::nano {
namespace {

// A program that runs alike on the chip and on Linux. It works in the first part of RAM, logs
// every result to the rest, and ends by writing all of RAM to its standard output.
class Sequence {
 public:
  explicit Sequence(std::uint64_t seed) : rng_(seed) {
    code_.set(1, flash_base + 12);
    code_.immediate(0x67, 0, 0, 1, 0);
    for (Word index = 1; index < log_register; ++index) code_.set(index, awkward_word(rng_));
    code_.set(log_register, ram_base + work_size);
    while (code_.size() < flash_size - 20000 && logged_ < (ram_size - work_size) / 4 - 40)
      add_one();
    for (Word index = 1; index < log_register; ++index) log(index);
    call_linux(64, 1);
    call_linux(93, 0);
  }

  const std::string& bytes() const { return code_.bytes; }

 private:
  static constexpr Word log_register = 31;
  static constexpr Word work_size = 1024;

  Word any() { return rng_.below(log_register); }
  Word any_but_zero() { return rng_.between(1, log_register - 1); }
  Word any_short() { return rng_.between(8, 15); }
  Word noise(Word mask) { return static_cast<Word>(rng_.next()) & mask; }
  Word work_address(Word size) { return ram_base + rng_.below(256) / size * size; }

  void log(Word source) {
    code_.store(2, source, log_register, 0);
    code_.add(log_register, log_register, 4);
    ++logged_;
  }

  void call_linux(Word call, Word first_argument) {
    code_.set(10, first_argument);
    code_.set(11, ram_base);
    code_.set(12, ram_size);
    code_.set(17, call);
    code_.emit(0x73);
  }

  void add_one() {
    const Word rd = any();
    const Word rs1 = any_but_zero();
    const Word rs2 = any();
    if (rng_.percent(50)) code_.set(rs1, awkward_word(rng_));
    const int kind = rng_.below(20);
    if (kind < 7) {
      code_.arithmetic(rng_, rd, rs1, rs2);
    } else if (kind == 7) {
      const Word opcode = rng_.percent(50) ? 0x37 : 0x17;
      code_.emit(noise(0xFFFFF000) | rd << 7 | opcode);
    } else if (kind < 11) {
      access_memory(rd, rs1, rs2);
    } else if (kind < 13) {
      atomic(rd, rs1, rs2);
    } else if (kind < 18) {
      return log(rng_.percent(70) ? compressed_arithmetic(rs1) : compressed_access(rs1));
    } else {
      jump(rd, rs1, rs2);
      log(1);
    }
    log(rd);
  }

  void access_memory(Word rd, Word base, Word source) {
    const Word width = rng_.below(3);
    const Word offset = rng_.between(-2048, 2047);
    const bool stores = rng_.percent(50);
    const Word from_flash = !stores && rng_.percent(20) ? ram_base - flash_base : 0;
    code_.set(base, work_address(bit(width)) - from_flash - offset);
    if (stores) return code_.store(width, source, base, offset);
    code_.load(width < 2 && rng_.percent(50) ? width + 4 : width, rd, base, offset);
  }

  void atomic(Word rd, Word base, Word source) {
    const Word function = std::array{0, 1, 3, 4, 8, 12, 16, 20, 24, 28}[rng_.below(10)];
    code_.set(base, work_address(4));
    if (function == 3 && rd != base && rng_.percent(70)) {
      code_.immediate(0x2F, 2, rd, base, 2 << 7);
      log(rd);
    }
    code_.immediate(0x2F, 2, rd, base, function << 7 | noise(0x60) | source);
  }

  // These two give the register that they change.
  Word compressed_arithmetic(Word rd) {
    const Word small = any_short();
    const Word imm = noise(0x107C);
    const Word shift = rng_.between(1, 31) << 2;
    const Word source = any_but_zero() << 2;
    const std::array<std::pair<Word, Word>, 12> choices{{
        {rng_.between(1, 255) << 5 | (small - 8) << 2, small},  // c.addi4spn
        {0x0001 | rd << 7 | imm, rd},                           // c.addi
        {0x4001 | rd << 7 | imm, rd},                           // c.li
        {0x6001 | rd << 7 | (imm != 0 ? imm : 4), rd},          // c.lui
        {0x6101 | (imm != 0 ? imm : 4), 2},                     // c.addi16sp
        {0x8001 | (small - 8) << 7 | shift, small},             // c.srli
        {0x8401 | (small - 8) << 7 | shift, small},             // c.srai
        {0x8801 | (small - 8) << 7 | imm, small},               // c.andi
        {0x8C01 | (small - 8) << 7 | (imm & 0x7C), small},      // c.sub, c.xor, c.or, c.and
        {0x0002 | rd << 7 | shift, rd},                         // c.slli
        {0x8002 | rd << 7 | source, rd},                        // c.mv
        {0x9002 | rd << 7 | source, rd},                        // c.add
    }};
    const auto [encoding, changed] = choices[rng_.below(choices.size())];
    code_.emit(encoding);
    return changed;
  }

  Word compressed_access(Word rd) {
    const bool on_stack = rng_.percent(50);
    const Word base = on_stack ? 2 : any_short();
    const Word stores = rng_.percent(50) ? 0x8000 : 0;
    code_.set(base, work_address(4));
    if (on_stack) {
      code_.emit(stores != 0 ? 0xC002 | noise(0x1FFC) : 0x4002 | rd << 7 | noise(0x107C));
      return rd;
    }
    const Word small = any_short();
    code_.emit(0x4000 | stores | (base - 8) << 7 | (small - 8) << 2 | noise(0x1C60));
    return small;
  }

  // Forwards or backwards over a gap. Where it is not taken, it leaves a mark in the log.
  void jump(Word rd, Word rs1, Word rs2) {
    const int kind = rng_.below(6);
    const Word reach = std::array{4000, 16000, 4000, 220, 2000, 100}[kind];
    const Word gap = rng_.below(static_cast<int>(rng_.percent(4) ? reach : 40)) / 2 * 2;
    const bool compressed = kind >= 3;
    const Word length = compressed ? 2 : 4;
    const bool backwards = rng_.percent(50);
    const Word offset = backwards ? -(gap + 4) : length + 12 + gap;
    const Word imm = kind == 2 ? rng_.between(-2048, 2047) : 0;
    if (kind == 2 || kind == 5) {
      const Word from = code_.size() + 8 + (backwards ? 8 + gap : 0);
      code_.set(rs1, flash_base + from + offset - imm + noise(1));
    }
    if (backwards) {
      code_.emit(Code::jump(0, 8 + gap));
      code_.emit(Code::jump(0, 4 + gap + length + 8));
      code_.bytes.append(gap, '\0');
    }
    const Word either = noise(1);
    const Word small = noise(7);
    code_.emit(
        std::array{Code::branch(rng_, rs1, rng_.percent(20) ? rs1 : rs2, offset),
                   Code::jump(rd, offset), imm << 20 | rs1 << 15 | rd << 7 | 0x67,
                   0xC001 | either << 13 | small << 7 |
                       scatter(offset, 12, {8, 4, 3, -1, -1, -1, 7, 6, 2, 1, 5}),
                   0x2001 | either << 15 | scatter(offset, 12, {11, 4, 9, 8, 10, 6, 7, 3, 2, 1, 5}),
                   0x8002 | either << 12 | rs1 << 7}[kind]);
    log(log_register);
    if (backwards) return;
    code_.emit(Code::jump(0, 4 + gap));
    code_.bytes.append(gap, '\0');
  }

  Rng rng_;
  Code code_;
  Word logged_ = 0;
};

std::string linux_executable(const std::string& code) {
  constexpr Word page = 4096;
  const auto size = static_cast<Word>(code.size());
  Code file;
  const auto words = [&file](std::initializer_list<Word> values) {
    for (const Word value : values) file.data(value, 4);
  };
  words({0x464C457F, 0x010101, 0, 0, 243 << 16 | 2, 1, flash_base, 52, 0, 1, 32 << 16 | 52, 2, 0});
  words({1, page, flash_base, flash_base, size, size, 5, page});
  words({1, 0, ram_base, ram_base, 0, ram_size, 6, page});
  file.bytes.resize(page);
  return file.bytes + code;
}

std::vector<Word> ram_under_qemu(const std::string& code) {
  const std::string path = testing::TempDir() + "nano_sequence_" + std::to_string(getpid());
  std::ofstream(path, std::ios::binary) << linux_executable(code);
  chmod(path.c_str(), S_IRWXU);
  setenv("NANO_SEQUENCE", path.c_str(), 1);
  std::vector<Word> ram(ram_size / 4);
  FILE* output = popen("qemu-riscv32 \"$NANO_SEQUENCE\"", "r");
  ram.resize(output != nullptr ? std::fread(ram.data(), 4, ram.size(), output) : 0);
  if (output != nullptr) pclose(output);
  std::remove(path.c_str());
  return ram;
}

TEST(NanoCpu, AgreesWithQemuOnRandomSequences) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    const Sequence sequence(seed);
    const std::vector<Word> expected = ram_under_qemu(sequence.bytes());
    ASSERT_EQ(expected.size(), ram_size / 4) << "qemu-riscv32 (Debian's qemu-user) did not finish";
    const Program program(Image{sequence.bytes()}, {.translation = seed % 2 == 0});
    Machine fast(program);
    Machine plain(program);
    for (int count = 0; count < 100000 && !fast.halted(); ++count) {
      fast.attend();
      run(fast, never);
    }
    for (int count = 0; count < 100000 && !plain.halted(); ++count) plain.step();
    EXPECT_EQ(fast.fault.name, "system-call");
    EXPECT_GT(fast.elapsed.instructions, 10000);
    EXPECT_EQ(fast.elapsed.instructions, plain.elapsed.instructions);
    EXPECT_EQ(fast.elapsed.cycles, plain.elapsed.cycles);
    for (Word index = 0; index < expected.size(); ++index) {
      ASSERT_EQ(fast.bus.read_ram(ram_base + 4 * index, 4), expected[index])
          << seed << " " << index;
      ASSERT_EQ(plain.bus.read_ram(ram_base + 4 * index, 4), expected[index])
          << seed << " " << index;
    }
  }
}

TEST(NanoCpu, RefusesWhatRv32imacLacks) {
  // Zeros, c.fld, c.addi16sp 0, c.lwsp x0, c.jr x0, c.slli 32, ld, addw, slli 32, amoadd.d, sret.
  for (const Word encoding : {0x0000U, 0x2000U, 0x6101U, 0x4002U, 0x8002U, 0x1082U, 0x00003083U,
                              0x000000BBU, 0x02009093U, 0x0000302FU, 0x10200073U, 0xFFFFFFFFU}) {
    EXPECT_EQ(decode(encoding).op, Op::illegal) << std::hex << encoding;
  }
}

TEST(NanoRanges, HoldEveryResult) {
  Rng rng(4);
  const auto any_range = [&rng] {
    const Word low = awkward_word(rng);
    const Word width = rng.percent(35) ? 0 : static_cast<Word>(rng.next()) >> rng.below(32);
    return Range{low, low + std::min(width, ~low)};
  };
  const auto within = [&rng](Range range) {
    const Word inside = range.low + rng.next() % (std::uint64_t{range.high} - range.low + 1);
    return std::array{range.low, range.high, inside}[rng.below(3)];
  };
  for (int round = 0; round < 500000; ++round) {
    const auto op = static_cast<Op>(rng.below(static_cast<int>(Op::bgeu) + 1));
    const Range a = any_range();
    const Range b = any_range();
    const Range all = bound(op, a, b);
    const Word x = within(a);
    const Word y = within(b);
    const Word result = compute(op, x, y);
    ASSERT_TRUE(all.low <= result && result <= all.high) << round;
  }
}

std::uint64_t hash_of(const Machine& machine) {
  Hasher hasher;
  hasher.add(machine);
  return hasher.value();
}

// Code with no plan: it jumps anywhere, and reaches for both edges of the RAM, the flash, its alias
// and the timer. The trap handler steps over whatever goes wrong.
std::string tangle(Rng& rng) {
  constexpr Word base = 20;
  constexpr Word handler = 64;
  constexpr Word start = 96;
  constexpr Word size = 1024;
  constexpr std::array<Word, 7> edges{ram_base,   ram_base + ram_size,    flash_base, 0xD1000000, 0,
                                      flash_size, flash_base + flash_size};
  const auto any = [&rng]() -> Word { return rng.percent(10) ? 0 : rng.between(5, 10); };
  Code code;
  code.set(2, ram_base + ram_size / 2);
  code.set(base, handler);
  code.immediate(0x73, 1, 0, base, 0x305);  // mtvec
  code.emit(Code::jump(0, start - code.size()));
  code.bytes.resize(handler);
  code.immediate(0x73, 2, base, 0, 0x341);  // mepc
  code.add(base, base, 4);
  code.immediate(0x13, 7, base, base, size - 1);
  code.immediate(0x73, 1, 0, base, 0x341);
  code.emit(0x30200073);  // mret
  code.bytes.resize(start);
  while (code.size() < size) {
    const Word rd = any();
    const Word rs1 = any();
    const Word rs2 = any();
    const Word target = rng.between(start / 2, size / 2) * 2;
    const Word width = rng.below(3);
    const Word offset = rng.between(-2, 2) * (rng.percent(95) ? bit(width) : 1);
    const int kind = rng.below(32);
    if (kind < 10) code.arithmetic(rng, rd, rs1, rs2);
    if (kind >= 10 && kind < 15) code.set(rd, awkward_word(rng));
    if (kind >= 15 && kind < 21) code.set(base, edges[rng.below(rng.percent(50) ? 2 : 7)]);
    if (kind >= 15 && kind < 18) code.store(width, rs2, base, offset);
    if (kind >= 18 && kind < 21) code.load(width < 2 ? width + kind % 2 * 4 : 2, rd, base, offset);
    if (kind >= 21 && kind < 25) code.emit(Code::branch(rng, rs1, rs2, target - code.size()));
    if (kind == 25) code.emit(Code::jump(rd, target - code.size()));
    if (kind == 26) {
      code.set(base, (rng.percent(50) ? flash_base : 0) + target + rng.below(2) - offset);
      code.immediate(0x67, 0, rng.percent(30) ? base : rd, base, offset);
    }
    if (kind == 27) code.add(2, 2, 4 * offset);
    if (kind == 28) code.emit(awkward_word(rng) << 12 | rd << 7 | 0x17);  // auipc
    if (kind > 28) code.emit(0x0005 | (5 + kind % 6) << 7);               // c.addi
  }
  code.emit(Code::jump(0, start - code.size()));
  return code.bytes;
}

// Runs the image in short bursts, translated and not. Adds to the count of instructions compared.
void expect_as_interpreted(const Image& image, Rng& rng, std::int64_t& instructions) {
  const Program fast_program(image, {.skipping = false});
  const Program plain_program(image, no_fast_paths);
  Machine fast(fast_program);
  Machine plain(plain_program);
  for (int round = 0; round < 300 && !plain.halted(); ++round) {
    const Cycle deadline = plain.elapsed.cycles + rng.below(200);
    for (Machine* machine : {&fast, &plain}) {
      machine->attend();
      run(*machine, deadline);
    }
    ASSERT_EQ(fast.pc, plain.pc);
    ASSERT_EQ(fast.elapsed.cycles, plain.elapsed.cycles);
    ASSERT_TRUE(std::equal(plain.x.begin(), plain.x.end() - 1, fast.x.begin()));
  }
  ASSERT_EQ(hash_of(fast), hash_of(plain));
  instructions += plain.elapsed.instructions;
}

class NanoTranslation : public testing::Test {
  void SetUp() override {
    if (!Program({}, {}).translation) GTEST_SKIP() << "this machine runs no translations";
  }
};

TEST_F(NanoTranslation, StopsWhereTheInterpreterDoesAndInTheSameState) {
  std::int64_t instructions = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    Rng rng(seed);
    ASSERT_NO_FATAL_FAILURE(expect_as_interpreted({tangle(rng)}, rng, instructions)) << seed;
  }
  EXPECT_GT(instructions, 2'000'000);
}

TEST_F(NanoTranslation, LeavesTheImageAsTheInterpreterDoes) {
  constexpr Word size = 20;
  Rng rng(0);
  std::int64_t instructions = 0;
  for (const Word base : {Word{0}, flash_base}) {
    for (Word target = size - 8; target < size + 16; ++target) {
      // The last halfword is a whole c.addi, or half of an addi.
      for (const Word last : {0x0285U, 0x8293U}) {
        Code code;
        code.set(5, base + target);
        code.immediate(0x67, 0, 1, 5, 0);
        while (code.size() < size - 2) code.emit(0x0285);
        code.data(last, 2);
        ASSERT_NO_FATAL_FAILURE(expect_as_interpreted({code.bytes}, rng, instructions)) << target;
      }
    }
  }
}

TEST_F(NanoTranslation, HasRoomForAFlashFullOfTheLongestInstructions) {
  // c.lw, c.sw, c.jalr, c.addi16sp, and a c.bnez to the next, which starts a run at each.
  for (const Word encoding : {0x5C64U, 0xDC64U, 0x9402U, 0x7101U, 0xE009U}) {
    Code code;
    code.set(8, ram_base);
    while (code.size() < flash_size) code.emit(encoding);
    Rng rng(0);
    std::int64_t instructions = 0;
    ASSERT_NO_FATAL_FAILURE(expect_as_interpreted({code.bytes}, rng, instructions)) << encoding;
  }
}

// A loop that stores and counts in any order. It may be no fill, miss its limit, or leave RAM.
std::string random_fill(Rng& rng) {
  constexpr Word base = 5;
  constexpr Word counter = 6;
  constexpr Word limit = 7;
  constexpr Word value = 8;
  const Word width = rng.below(3);
  const int stride = rng.percent(80) ? rng.between(1, 3) << width : rng.between(-4, 5);
  const Word start = ram_base + (rng.percent(70) ? 64 : ram_size - 256);
  const bool counts_apart = rng.percent(50);
  const int step = counts_apart ? rng.between(-3, 3) : stride;
  Code code;
  for (const Word index : {base, counter}) code.set(index, start);
  code.set(limit, start + step * rng.below(300) + (rng.percent(10) ? 1 : 0));
  code.set(value, awkward_word(rng));
  const Word head = code.size();
  std::array order{0, 1, 2};
  rng.shuffle(order);
  for (const int part : order) {
    if (part == 0) code.store(width, rng.percent(90) ? value : base, base, rng.between(-2, 2) * 4);
    if (part == 1) code.add(base, base, stride);
    if (part == 2 && counts_apart) code.add(counter, counter, step);
  }
  const Word back = Code::branch(rng, counts_apart ? counter : base, limit, head - code.size());
  code.emit((back & ~Word{0x7000}) | 0x1000);  // As `bne`.
  code.emit(Code::jump(0, 0));
  return code.bytes;
}

TEST(NanoFills, StopWhereTheirLapsWouldAndInTheSameState) {
  std::size_t fills = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Rng rng(seed);
    const Image image{random_fill(rng)};
    std::int64_t instructions = 0;
    ASSERT_NO_FATAL_FAILURE(expect_as_interpreted(image, rng, instructions)) << seed;
    fills += Program(image, {}).code.clears.size();
  }
  EXPECT_GT(fills, 200);
}

// A few registers and words of RAM, mixed at random with the time and a counter.
std::string random_loop(Rng& rng) {
  constexpr Word ram = 20;
  constexpr Word timer = 21;
  constexpr Word counter = 22;
  const auto any = [&rng]() -> Word { return rng.between(5, 10); };
  Code code;
  code.set(ram, ram_base);
  code.set(timer, 0xD1000000);
  for (const Word index : {5, 6, 7, 8, 9, 10, 11, 12, 22}) code.set(index, awkward_word(rng));
  code.store(2, 5, timer, 0);
  const Word head = code.size();
  for (int count = rng.between(2, 12); count > 0; --count) {
    const Word rd = any();
    const Word source = rng.percent(20) ? counter : any();
    const Word other = rng.percent(50) ? rng.between(11, 12) : any();
    const Word width = rng.below(3);
    const Word offset = rng.below(8) >> width << width;
    const int kind = rng.below(12);
    if (kind < 4) code.arithmetic(rng, rd, source, other);
    if (kind == 4 || kind == 5) code.load(2, rd, timer, rng.percent(80) ? 0 : 4);
    if (kind == 6) code.add(counter, counter, rng.between(-9, 9));
    if (kind == 7) code.load(width, rd, ram, offset);
    if (kind == 8) code.store(width, source, ram, offset);
    if (kind == 9) {
      code.immediate(0x13, 5, rd, source, rng.between(8, 28));
      code.immediate(0x13, 7, rd, rd, 63);
      code.load(4, rd, rd, 0);
    }
    if (kind >= 10) {
      code.emit(Code::branch(rng, source, other, 8));
      code.add(rd, other, rng.below(3));
    }
  }
  code.emit(Code::jump(0, head - code.size()));
  return code.bytes;
}

TEST(NanoSkipping, ChangesNothingInRandomLoops) {
  int skipped = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    Rng rng(seed);
    const Image image{random_loop(rng)};
    const Program fast_program(image, {.skipping = false});
    const Program plain_program(image, no_fast_paths);
    Machine skipping(fast_program);
    Machine plain(plain_program);
    Skipper skipper(false);
    for (Cycle end = 15000; end <= 60000; end += 15000) {
      for (Machine* machine : {&skipping, &plain}) {
        while (machine->elapsed.cycles < end) {
          if (machine->bus.next_event() == 0) machine->attend();
          machine == &plain ? run(plain, end) : skipper.run(skipping, end, end);
        }
      }
      ASSERT_TRUE(std::equal(plain.x.begin(), plain.x.end() - 1, skipping.x.begin())) << seed;
    }
    ASSERT_EQ(hash_of(skipping), hash_of(plain)) << seed;
    skipped += skipper.skipped_instructions() > 0 ? 1 : 0;
  }
  EXPECT_GT(skipped, 500);
}

// Runs a random_loop up to its next start, which follows its only jal.
void finish_lap(Machine& machine) {
  for (bool jumped = false; !jumped && !machine.halted();) {
    jumped = machine.program->instruction_at(machine.pc)->op == Op::jal;
    machine.step();
  }
}

TEST(NanoSkipping, AKnownLoopIsRecalledOnlyWhereItsTraceStillHolds) {
  int recalled = 0;
  int refused = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    Rng rng(seed);
    const Program program(Image{random_loop(rng)}, no_fast_paths);
    Machine first(program);
    for (int lap = 0; lap < 4; ++lap) finish_lap(first);
    first.attend();
    Machine later = first;
    finish_lap(later);
    auto loop = trace_loop(first, later.elapsed.instructions - first.elapsed.instructions);
    if (!loop) continue;
    KnownLoops known;
    known.remember({std::make_shared<const Loop>(std::move(*loop)), rng.between(2, 400)});
    for (int round = 0; round < 8; ++round) {
      later = first;
      later.elapsed.cycles += rng.below(1 << rng.below(24));
      const Word value = awkward_word(rng);
      if (round < 2) later.bus.write_ram(ram_base + 4 * round, 4, value);
      if (round >= 2) later.x[rng.between(5, 12)] = value;
      const ProvedLoop again = known.recall(later);
      ++(again.loop ? recalled : refused);
      if (!again.loop) continue;
      const std::int64_t laps = std::min<std::int64_t>(again.laps, rng.between(2, 60));
      Machine plain = later;
      for (int lap = 0; lap < laps; ++lap) finish_lap(plain);
      again.loop->finish_laps(laps, later);
      ASSERT_EQ(hash_of(later), hash_of(plain)) << seed << " " << round;
    }
  }
  EXPECT_GT(recalled, 2000);
  EXPECT_GT(refused, 2000);
}

}  // namespace
}  // namespace sim::nano
