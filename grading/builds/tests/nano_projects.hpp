#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <map>

#include "grading/builds/firmware.hpp"
#include "io/tests/temporary_folder.hpp"
#include "sim/nano/nano.hpp"

namespace grading {

// Builds PlatformIO projects against our own small library, and runs them on the emulator.
class NanoProjects : public testing::Test {
 protected:
  using ProjectFiles = std::map<std::string, std::string>;

  static constexpr const char* small_library =
      PLAYGRADE_SOURCE_DIR "/grading/builds/tests/small_library";
  inline static const std::string usual_ini =
      "[env:nano]\nplatform = gd32v\nboard = sipeed-longan-nano\nframework = gd32vf103-sdk\n";

  NanoProjects() {
    setenv("PLAYGRADE_CACHE", (folder_ / "cache").c_str(), 1);
    setenv("PLATFORMIO_CORE_DIR", (folder_ / "pio").c_str(), 1);
    setenv("PATH", "/usr/bin:/bin", 1);
    unsetenv("PLAYGRADE_GD32V_SDK");
  }

  FirmwareSearch build_files(const ProjectFiles& files) {
    const std::string name = "student-" + std::to_string(++count_);
    for (const auto& [file, text] : files)
      folder_.write((std::filesystem::path(name) / file).string(), text);
    return find_firmware({"ann", {folder_ / name}}, "", settings_);
  }

  // `more` may replace the usual platformio.ini.
  FirmwareSearch build(const std::string& main, ProjectFiles more = {}) {
    more.insert({{"platformio.ini", usual_ini}, {"src/main.c", main}});
    return build_files(more);
  }

  // What it prints on USART0, or else why it was not built.
  static std::string printed(const FirmwareSearch& search) {
    if (search.image.empty()) return search.outcome.message;
    sim::Setup setup = sim::nano::info().setup();
    setup.firmware = search.image;
    sim::Game board = sim::nano::info().make(setup);
    board.advance({}, 100);
    const sim::Observation seen = board.observe();
    return seen.text + std::string(seen.fields.text("fault_detail")) +
           std::string(seen.fields.text("warning"));
  }

  static std::string printing(const std::string& arguments, const std::string& before = "") {
    return "#include <stdio.h>\n" + before + "\nint main(void) { printf(" + arguments + "); }\n";
  }

  std::string copy_of_library(const std::string& name) const {
    std::filesystem::create_directories(folder_ / name);
    std::filesystem::copy(small_library, folder_ / name, std::filesystem::copy_options::recursive);
    return folder_ / name;
  }

  io::TemporaryFolder folder_;
  BuildSettings settings_{.sdk = small_library};
  int count_ = 0;
};

}  // namespace grading
