// What a platformio.ini asks for, and where the vendor's library is found.

#include "grading/builds/tests/nano_projects.hpp"
#include "io/charset.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;
using enum Build::Result;
using testing::HasSubstr;

TEST_F(NanoProjects, AreBuiltWithThePlatformsFlagsAndStartUp) {
  const FirmwareSearch search =
      build(printing(R"("%lu %d %d", crystal_hz, (char)255, twice(21))",
                     "#include \"gd32vf103.h\"\n#include \"game.h\""),
            {{"include/game.h", "int twice(int);\n"},
             {"src/asm/twice.S", "#define OUT a0\n.globl twice\ntwice: add OUT, a0, a0\n ret\n"},
             {"src/asm/plain.s", "# if this were preprocessed, it would not build\nunused: ret\n"},
             {"Makefile", "all:\n\tpython3 -m platformio run\n"},
             {"tools/convert.c", "this is for the laptop"}});
  EXPECT_EQ(printed(search), "8000000 -1 42");
  EXPECT_EQ(search.outcome.system, "RISC-V GCC");
}

TEST_F(NanoProjects, FollowSectionsReferencesAndFilters) {
  const std::string ini = R"(; A comment.
[platformio]
default_envs = game
src_dir = Code
extra_configs = more/*.ini
[env]
platform = gd32v
framework = gd32vf103-sdk
[env:first]
board = sipeed-longan-nano
[base]
  board: sipeed-longan-nano
  build_flags = -Wall -Werror --specs=nano.specs -lm ; -DA=9
      ${extra.flags}

      # -DA=9
      -D B=2 '-DNAME="${this.__env__} on"' -I $PROJECT_DIR\Other\inc -DGONE=1
[env:game]
extends = base
Build_Unflags = -DGONE
src_build_flags = -DC=3
board_build.hxtal_value = 25000000
src_filter = +<*> -<old/> -<**/*_pc.c>
  +<old/keep.c>
)";
  const std::string main = printing(R"("%d%d%d%d%d %s %lu", A, B, C, D, kept, NAME, crystal_hz)",
                                    "#include <gd32vf103.h>\n#include <d.h>\nextern int kept;\n"
                                    "#ifdef GONE\n#error\n#endif\nstatic int unused;");
  EXPECT_EQ(printed(build_files({{"course/p [4]/platformio.ini", ini},
                                 {"course/p [4]/more/flags.ini", "[extra]\nflags = -DA=1\n"},
                                 {"course/p [4]/code/main.c", main},
                                 {"course/p [4]/code/old/main.c", "broken"},
                                 {"course/p [4]/code/old/keep.c", "int kept = 5;"},
                                 {"course/p [4]/code/a/b/draw_pc.c", "broken"},
                                 {"course/p [4]/code/draw_pc.c", "broken"},
                                 {"course/p [4]/other/inc/d.h", "#define D 4\n"},
                                 {"esp/platformio.ini", "[env:e]\nplatform = espressif32\n"}})),
            "12345 game on 25000000");
}

TEST_F(NanoProjects, ReadTheirIniHoweverItWasSaved) {
  std::string windows;
  for (const char letter : usual_ini + "build_flags\u00A0=\n\t-DA=7 \n; \xC3\xA9") {
    windows += letter == '\n' ? "\r\n" : std::string(1, letter);
  }
  for (const std::string& ini :
       {"\xEF\xBB\xBF" + windows, io::converted(windows, "UTF-8", "UTF-16").value(),
        io::converted(windows, "UTF-8", "CP1252").value()}) {
    EXPECT_EQ(printed(build(printing(R"("%d", A)"), {{"platformio.ini", ini}})), "7");
  }
}

TEST_F(NanoProjects, LeaveAnIniThatIsEmptyOrPastALimitToAPerson) {
  const auto chain_of = [](int sections) {
    std::string ini = usual_ini;
    for (int i = 1; i < sections; ++i)
      ini += "[env:" + std::to_string(i) + "]\nextends = env:" + std::to_string(i - 1) + '\n';
    return ini;
  };
  const auto repeated = [](const std::string& line, int count) {
    std::string lines;
    while (count-- > 0) lines += line;
    return lines;
  };
  for (const auto& [ini, result, cause] :
       {std::tuple{usual_ini + "build_flags = ${this.build_flags}", undecided,
                   "refer to each other"},
        {usual_ini + "build_flags = " + std::string((64 << 10) + 1, 'x'), undecided,
         "longer than 64 KiB"},
        {usual_ini + std::string(256 << 10, '\n'), undecided, "larger than 256 KiB"},
        {chain_of(501), undecided, "over 500 sections"},
        {chain_of(500), undecided, "too often"},
        {usual_ini + "lib_deps =" + repeated(" a\n", 501), undecided, "over 500 items"},
        {usual_ini + "[platformio]\nextra_configs =" + repeated(" *.ini\n", 21), undecided,
         "over 20 extra_configs"},
        {"", unsupported, "an [env:NAME] section"}}) {
    const Build outcome = build("", {{"platformio.ini", ini}}).outcome;
    EXPECT_EQ(outcome.result, result) << cause;
    EXPECT_THAT(outcome.message, HasSubstr(cause));
  }
}

TEST_F(NanoProjects, OptimiseForSizeUnlessThatFlagIsTakenAway) {
  const std::string main = printing("HOW",
                                    "#ifdef __OPTIMIZE_SIZE__\n#define HOW \"size\"\n#else\n"
                                    "#define HOW \"speed\"\n#endif");
  const std::string ini = usual_ini + "build_flags = -O2\n";
  EXPECT_EQ(printed(build(main, {{"platformio.ini", ini}})), "size");
  EXPECT_EQ(printed(build(main, {{"platformio.ini", ini + "build_unflags = -Os"}})), "speed");
}

TEST_F(NanoProjects, GetOnlyTheLibrariesThatTheyInclude) {
  EXPECT_EQ(printed(build(
                printing(R"("%d", width())", "#include <screen.h>"),
                {{"lib/screen/screen.h", "int width(void);\n"},
                 {"lib/screen/screen.c", "#include \"font.h\"\nint width(void){return 20*em();}"},
                 {"lib/screen/examples/demo.c", "broken"},
                 {"lib/screen/examples/platformio.ini", usual_ini},
                 {"lib/font/library.json", R"({"build": {"flags": ["-DEM=8"], "srcDir": "c"}})"},
                 {"lib/font/include/font.h", "int em(void);\n"},
                 {"lib/font/c/font.c", "int em(void) { return EM; }"},
                 {"lib/unused/unused.c", "broken"},
                 {"lib/README", "Private libraries go here."}})),
            "160");
}

TEST_F(NanoProjects, NeedNoLibraryWithoutAFramework) {
  settings_.sdk.clear();
  const std::string ini =
      "[env:bare]\nplatform = gd32v\nbuild_flags = -Wl,-Tlink.ld -nostdlib -lgcc\n";
  const FirmwareSearch search =
      build_files({{"platformio.ini", ini},
                   {"link.ld", "ENTRY(_start) SECTIONS { .text 0x08000000 : { *(.text*) } }"},
                   {"src/start.S", ".globl _start\n_start: nop\n unimp\n"}});
  EXPECT_THAT(printed(search), HasSubstr("illegal instruction"));
}

TEST_F(NanoProjects, AreNotChosenAmongByDepth) {
  const Build several = build_files({{"lab/platformio.ini", usual_ini},
                                     {"lab/src/main.c", printing("\"lab\"")},
                                     {"projects/4/platformio.ini", usual_ini},
                                     {"projects/4/src/main.c", printing("\"game\"")}})
                            .outcome;
  EXPECT_EQ(several.result, undecided);
  EXPECT_THAT(several.message, HasSubstr("build.folder"));
}

TEST_F(NanoProjects, FindTheLibraryInAnyLayout) {
  const std::string main =
      printing(R"("%lu", crystal_hz)", "#include <stdbool.h>\n#include \"gd32vf103_usart.h\"");
  settings_.sdk.clear();
  const Build without = build(main).outcome;
  EXPECT_EQ(without.result, missing_toolchain);
  EXPECT_THAT(without.message, HasSubstr("PLAYGRADE_GD32V_SDK"));

  const std::string package = copy_of_library("pio/packages/framework-gd32vf103-sdk");
  EXPECT_EQ(printed(build(main)), "8000000");
  fs::remove_all(package);

  copy_of_library("down loads/v1/Firmware");
  setenv("PLAYGRADE_GD32V_SDK", (folder_ / "down loads").c_str(), 1);
  EXPECT_EQ(printed(build(main)), "8000000");

  settings_.sdk = folder_ / "flat";
  fs::create_directory(settings_.sdk);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(small_library)) {
    if (entry.is_regular_file() && entry.path().parent_path().filename() != "blink") {
      fs::copy(entry.path(), settings_.sdk);
    }
  }
  EXPECT_EQ(printed(build(main)), "8000000");

  fs::remove(folder_ / "flat/start.S");
  const Build partial = build(main).outcome;
  EXPECT_EQ(partial.result, missing_toolchain);
  EXPECT_THAT(partial.message, HasSubstr("there is no start-up code"));
}

TEST_F(NanoProjects, ShareOneBuildOfTheLibraryUntilItChanges) {
  settings_.sdk = copy_of_library("library");
  const std::string main = printing(R"("%lu", crystal_hz)", "#include <gd32vf103.h>");
  const auto library_builds = [&] {
    return std::ranges::count_if(fs::directory_iterator(folder_ / "cache"), [](const auto& entry) {
      return entry.path().filename().string().starts_with("build-support-");
    });
  };
  EXPECT_EQ(printed(build(main)), "8000000");
  EXPECT_EQ(printed(build(main, {{"platformio.ini", usual_ini + "build_flags = -DMINE -Ix -lm"}})),
            "8000000");
  EXPECT_EQ(library_builds(), 1);
  folder_.write("library/core/system.c",
                "#include <gd32vf103.h>\nuint32_t crystal_hz = 5;\n"
                "int _write(int f, char* p, int n) { usart_start(); usart_send(*p); return 1; }");
  EXPECT_EQ(printed(build(main)), "5");
  folder_.write("library/core/start.S", "_start: no such instruction");
  EXPECT_EQ(build(main).outcome.result, missing_toolchain);
}

}  // namespace
}  // namespace grading
