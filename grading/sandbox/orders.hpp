#pragma once

#include <cstdint>

#include "grading/sandbox/job.hpp"

// What Playgrade and the warden say to each other. The warden is a small program of ours that
// starts the untrusted one, watches it from inside the sandbox, and ends all that it started.
namespace grading::warden {

constexpr int control_descriptor = 3;  // A packet socket. When it closes, the program is ended.
constexpr int image_descriptor = 4;    // The warden's own executable.

// The first packet. Names go as the warden's arguments, each after a letter that says what it is.
struct Orders {
  Tier tier = Tier::bubblewrap;
  Limits limits;
  std::uint32_t user = 0;  // The uid and gid to run the program as; 0 keeps Playgrade's own.
  bool terminal = false;
};

enum class Argument : char {
  word = 'c',
  variable = 'e',
  directory = 'd',
  system = 's',
  readable = 'r',
  writable = 'w',
};

enum class Request : char { look, stop };

struct Report {
  enum class Kind { busy, asleep, reading_input, ended, fault };

  Kind kind = Kind::busy;
  Ending::Kind ending = Ending::Kind::stopped;
  int code = 0;
  char fault[256] = {};
};

}  // namespace grading::warden
