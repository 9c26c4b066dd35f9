// Saved captures and the live analyser, against the real sigrok-cli wherever it can show the case.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "hil/capture/spi_decoder.hpp"
#include "hil/capture/tests/captures.hpp"
#include "io/tests/temporary_folder.hpp"
#include "sim/core/error.hpp"

namespace hil::capture {
namespace {

using sim::InputError;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;
using Capture = std::vector<Sample>;

const Channels all_wires{.rst = "3"};

Capture read_all(Source& source, std::size_t most = SIZE_MAX) {
  Capture capture;
  for (Samples samples; capture.size() < most && !(samples = source.read()).empty();) {
    capture.insert(capture.end(), samples.begin(), samples.end());
  }
  capture.resize(std::min(most, capture.size()));
  return capture;
}

class Sources : public testing::Test {
 protected:
  std::string sigrok(const std::string& arguments) const {
    const std::string command =
        fmt::format("cd '{}' && sigrok-cli {} >out", folder.path(), arguments);
    EXPECT_EQ(std::system(command.c_str()), 0) << command;
    return folder.read("out");
  }

  void save(const std::string& name, Samples capture) const {
    write_session(folder / name, capture);
  }

  Capture load(const std::string& name, const Channels& channels = all_wires,
               Hertz rate = 0) const {
    return read_all(*open_capture(folder / name, channels, rate));
  }

  std::string why_not(const std::string& name, const Channels& channels = all_wires) const {
    const std::string message = refusal<InputError>([&] { load(name, channels); });
    EXPECT_THAT(message, StartsWith(folder / name + ": "));
    return message.substr(message.find(": ") + 2);
  }

  // The real program, but for what it does in place of the continuous capture.
  AnalyserOptions analyser_that(const std::string& script) const {
    const std::string program = folder.write(
        "analyser", "#!/bin/sh\ncase $* in *--continuous*) ;; *) exec sigrok-cli \"$@\" ;; esac\n" +
                        script + "\n");
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    return {.program = program, .driver = "demo"};
  }

  io::TemporaryFolder folder;
};

TEST_F(Sources, OurDecoderAgreesWithSigroks) {
  // The LCD's settings and the first pixels, then a piece of the title.
  sim::nano::Board board = board_with(reference_firmware);
  for (sim::nano::Board ahead = board; ahead.machine().bus.lcd().pixels_written() == 0;) {
    board = ahead;
    ahead.step({});
  }
  Capture capture = record(board, 1);
  while (board.machine().bus.lcd().flat()) board.step({});
  Capture title = record(board, 10);
  // Theirs counts bits from the first sample, so each part is cut where a command begins.
  const auto is_command = [](Sample sample) { return (sample & dc) == 0; };
  capture.erase(std::find_if(capture.rbegin(), capture.rend(), is_command).base(), capture.end());
  title.erase(title.begin(), std::ranges::find_if(title, is_command));
  title.resize(std::min<std::size_t>(title.size(), 48'000));
  capture.insert(capture.end(), title.begin(), title.end());
  save("a.sr", capture);

  std::vector<Signal> signals;
  SpiDecoder(usual_rate).feed(capture, signals);
  std::string bytes;
  std::string kinds;
  for (const Signal signal : signals) {
    bytes += static_cast<char>(signal.byte);
    kinds += signal.kind == Signal::data ? '\xFF' : '\0';
  }
  EXPECT_GT(bytes.size(), 200U);
  // DC stands in for MISO, so that it is compared too.
  const std::string decode = "-i a.sr -P spi:clk=SCK:mosi=MOSI:miso=DC:cpol=1:cpha=1 -B spi=";
  EXPECT_EQ(sigrok(decode + "mosi"), bytes);
  EXPECT_EQ(sigrok(decode + "miso"), kinds);
}

TEST_F(Sources, ACaptureSurvivesOurFilesAndSigroks) {
  sim::nano::Board board = drawing_board();
  const Capture capture = record(board, 100);  // More than one piece.
  save("ours.sr", capture);
  sigrok("-i ours.sr -o theirs.sr");
  folder.write("raw.bin", sigrok("-i ours.sr -O binary"));
  EXPECT_TRUE(load("ours.sr") == capture);
  EXPECT_TRUE(load("theirs.sr", {"sck", "MOSI", "DC", "RST"}) == capture);
  EXPECT_TRUE(load("raw.bin", {"D0", "d1", "2", "3"}, usual_rate) == capture);
  EXPECT_EQ(open_capture(folder / "theirs.sr", {})->rate(), usual_rate);
}

TEST_F(Sources, PicksChannelsFromWideSamples) {
  folder.write("wide.bin", std::string("\x00\x10\x20\x00\x00\x01\xDF\xEE", 8));
  sigrok("-i wide.bin -I binary:numchannels=16:samplerate=12500000 -o wide.sr");
  const auto source = open_capture(folder / "wide.sr", {"12", "5", "8"});
  EXPECT_EQ(source->rate(), 12'500'000);
  EXPECT_EQ(read_all(*source), (Capture{sck | rst, mosi | rst, dc | rst, rst}));
}

TEST_F(Sources, TakesTheRateThatSigrokPutsBeforeRawSamples) {
  folder.write("in.bin", "\x01\x02\x04");
  folder.write("out.bin", sigrok("-i in.bin -I binary:samplerate=50000000 -O binary"));
  const auto source = open_capture(folder / "out.bin", all_wires);
  EXPECT_EQ(source->rate(), 50'000'000);
  EXPECT_EQ(read_all(*source), (Capture{sck, mosi, dc}));
}

TEST_F(Sources, ReadsPiecesInAnyOrderAndNamesWhatIsWrong) {
  const auto session = [this](const std::string& lines, Entries entries) {
    entries.emplace_back("version", "2");
    entries.emplace_back(
        "metadata",
        "[device 1]\r\ncapturefile = logic-1\r\nsamplerate = 48 MHz\r\nunitsize=1\n"
        "probe1=A\nprobe2=B\nprobe3=C\nprobe4=D\n" +
            lines);
    write_zip(folder / "a.sr", entries);
    return "a.sr";
  };
  const Entries one{{"logic-1", "\7"}};
  EXPECT_EQ(load(session("", {{"logic-1-2", "\2"}, {"logic-1-1", "\1"}})), (Capture{1, 2}));
  EXPECT_EQ(load(session("", one)), Capture{7});
  EXPECT_EQ(why_not(session("", {{"logic-1-1", "\1"}, {"logic-1-3", "\3"}})),
            "not a whole sigrok session: it has no 'logic-1-2'");
  EXPECT_EQ(why_not(session("", {})), "it has no samples");
  EXPECT_EQ(why_not(session("samplerate=fast", one)), "its samplerate is 'fast'");
  EXPECT_THAT(why_not(session("samplerate=10 GHz", one)), EndsWith("-I vcd:downsample=50"));
  EXPECT_EQ(why_not(session("unitsize=0", one)), "its unitsize is '0'");
  EXPECT_EQ(why_not(session("unitsize=2", one)), "damaged: it ends in the middle of a sample");
  EXPECT_EQ(why_not(session("", one), {.dc = "5"}),
            "no channel '5' for DC; choose from A, B, C, D");
  EXPECT_EQ(why_not(session("", one), {.dc = "b"}), "MOSI and DC are both given the channel 'B'");
}

TEST_F(Sources, ADamagedSessionIsRefusedOrReadRightly) {
  sim::nano::Board board = drawing_board();
  Capture capture = record(board, 1);
  capture.resize(600);
  save("a.sr", capture);
  const std::string whole = folder.read("a.sr");
  const auto check = [&](const std::string& bytes, std::size_t place) {
    std::ofstream(folder / "b.sr", std::ios::binary) << bytes;
    try {
      EXPECT_TRUE(load("b.sr") == capture) << place;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), AllOf(StartsWith(folder / "b.sr"), testing::Not(HasSubstr("\n"))));
    }
  };
  for (std::size_t place = 0; place < whole.size(); ++place) {
    std::string flipped = whole;
    flipped[place] ^= 4;
    check(flipped, place);
    if (place % 16 == 0) check(whole.substr(0, place), place);
  }
}

TEST_F(Sources, SaysWhatAFileIsInstead) {
  folder.write("empty", "");
  folder.write("raw", "\1\2");
  folder.write("raw.sr", "\1\2");
  folder.write("vcd", "$timescale 1 ns $end\n$var wire 1 ! D0 $end\n#0 1!\n");
  EXPECT_EQ(why_not("missing"), "No such file or directory");
  EXPECT_EQ(why_not("."), "Is a directory");
  EXPECT_EQ(why_not("empty"), "it is empty");
  EXPECT_THAT(why_not("raw"), HasSubstr("sample rate"));
  EXPECT_EQ(why_not("raw.sr"), "cut short, or not a sigrok session");
  EXPECT_THAT(why_not("vcd"), StartsWith("text, not samples"));
}

TEST_F(Sources, ALiveAnalyserGivesWhatSigrokWouldSave) {
  for (const std::string driver : {"demo", "demo:logic_channels=16"}) {
    const Channels channels{"D6", "1", "D4"};
    sigrok(fmt::format("-d {} -C D0,D1,D2,D3,D4,D5,D6 --samples 2000 -o a.sr", driver));
    const auto source = open_analyser({.driver = driver, .rate = 100'000, .channels = channels});
    EXPECT_EQ(read_all(*source, 2000), load("a.sr", channels)) << driver;
  }
}

TEST_F(Sources, AnAnalyserThatCannotStartGetsOneLineWithTheFix) {
  const auto why = [](const AnalyserOptions& options) {
    return refusal<CaptureError>([&] { open_analyser(options); });
  };
  EXPECT_THAT(why({.program = folder / "missing"}), HasSubstr("install the packages sigrok-cli"));
  EXPECT_EQ(
      why({.driver = "nothing"}),
      "the logic analyser 'nothing' cannot be used (Driver nothing not found.); sigrok-cli -L "
      "lists the drivers");
  EXPECT_THAT(why({.driver = "fx2lafw:conn=0000.0000"}), EndsWith("and sigrok-cli --scan"));
  EXPECT_THAT(refusal<InputError>([] { open_analyser({.driver = "demo", .channels = {"CLK"}}); }),
              HasSubstr("no channel 'CLK' for SCK; choose from D0, D1"));
}

TEST_F(Sources, AnAnalyserThatStopsIsAnErrorThoughSigrokEndsWithSuccess) {
  const AnalyserOptions options =
      analyser_that("printf abc; echo 'Device only sent 3 samples.' >&2");
  EXPECT_EQ(refusal<CaptureError>([&] { read_all(*open_analyser(options)); }),
            "the logic analyser 'demo' stopped (Device only sent 3 samples.); give it a USB "
            "controller of its own");
}

TEST_F(Sources, AnAnalyserThatFallsSilentIsAnError) {
  const AnalyserOptions options = analyser_that("printf abc; read key");
  EXPECT_THAT(refusal<CaptureError>([&] { read_all(*open_analyser(options)); }),
              EndsWith("is sending fewer samples than its rate makes"));
}

}  // namespace
}  // namespace hil::capture
