#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "grading/sandbox/job.hpp"

namespace grading {

// A program that is running in the sandbox. Once it has ended, or this is destroyed, nothing that
// it started is left. Every member throws std::runtime_error where Playgrade or the machine is at
// fault, and never for what the program does. Output is bytes, and need not be UTF-8.
class Process {
 public:
  explicit Process(const Job& job);
  Process(Process&&) noexcept;
  Process& operator=(Process&&) noexcept;
  ~Process();

  // Never blocks. What a program does not read is dropped.
  void write(std::string_view bytes);
  void close_input();

  // The next line of its standard output, without the LF or CRLF. Nothing once it has ended, by
  // itself or at a limit, and its lines have all been read: ending() then says how.
  std::optional<std::string> read_line();

  // All that it prints until it has used up its input and is blocked reading more, or has ended.
  // One that says when it waits is quicker to follow: this also returns once it has printed `sign`.
  std::string read_until_waiting(std::string_view sign = {});

  // Whether it has asked its terminal for each key as it is pressed, and not for lines.
  bool reads_single_keys() const;

  // All that it prints until it ends.
  std::string read_to_end();

  // Ends it now, if it has not ended.
  const Ending& stop();

  // Nothing until one of the calls above has seen it end.
  const std::optional<Ending>& ending() const;

  // Its standard error so far: the first and the last 32 KiB.
  std::string errors() const;

  // Makes the paths in its folder relative, as errors() does, so that text is fit for a result.
  std::string without_folder(std::string text) const;

 private:
  class Running;
  std::unique_ptr<Running> running_;
};

// As Ending::description has it.
std::string describe(const Ending& ending, const Limits& limits);

struct Completed {
  Ending ending;
  std::string output;
  std::string errors;
};

// Runs a job to its end, with `input` and then the end of the file on its standard input.
Completed run_sandboxed(const Job& job, std::string_view input = {});

}  // namespace grading
