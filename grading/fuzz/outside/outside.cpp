#include "grading/fuzz/outside/outside.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "io/program.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/rng.hpp"
#include "sim/core/text.hpp"
#include "sim/fuzz/harness/harness.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the linker names the ends of libFuzzer's counters.
extern "C" char __start___sancov_cntrs[], __stop___sancov_cntrs[];

namespace fuzz {
namespace {

// libFuzzer reads this section after each input, as it does its own counters.
__attribute__((used, section("__libfuzzer_extra_counters"))) std::array<char, 1024> outcomes;

constexpr std::string_view odd_words =
    "0 -1 1 2.5 1e-30 1e39 NaN Infinity 99999 2147483648 9223372036854775807 -9223372036854775808 "
    "null true [] {} \"\" \\u0000 \\ud800 \\n .. ../.. / \\ * ** ; %00 %2f $( é";

bool is_in_word(char letter) {
  return std::isalnum(letter & 0xFF) != 0 || letter == '_' || letter == '-' || letter == '.';
}

// The run of such letters at a place, which may be empty.
template <class Fits>
std::string_view run_at(std::string_view text, std::size_t place, Fits fits) {
  std::size_t start = place;
  while (start > 0 && fits(text[start - 1])) --start;
  while (place < text.size() && fits(text[place])) ++place;
  return text.substr(start, place - start);
}

std::string with_one_change(std::string_view text, sim::Rng& rng) {
  const auto any = [&](std::string_view from, auto fits) {
    return run_at(from, rng.below(from.size()), fits);
  };
  const auto replacing = [&](std::string_view old, std::string_view with) {
    return std::string(text).replace(old.data() - text.data(), old.size(), with);
  };
  const auto is_in_line = [](char letter) { return letter != '\n'; };
  const std::string_view word = any(text, is_in_word);
  const std::string_view line = any(text, is_in_line);
  switch (rng.below(6)) {
    case 0:
      return replacing(line, "");
    case 1:
      return replacing(line, std::string(any(text, is_in_line)) + '\n' + std::string(line));
    case 2:
    case 3:
      return replacing(word, any(text, is_in_word));
    default:
      return replacing(word, any(odd_words, [](char letter) { return letter != ' '; }));
  }
}

}  // namespace

void note_outcome(std::string_view outcome) {
  std::string words(outcome);
  std::erase_if(words, [](char letter) { return letter >= '0' && letter <= '9'; });
  outcomes.at(sim::hash_bytes(words) % outcomes.size()) = 1;
}

void forget_own_coverage() {
  std::fill(__start___sancov_cntrs, __stop___sancov_cntrs, 0);
}

Child::Child(const std::vector<std::string>& words, const std::string& folder) {
  auto [its_input, our_output] = io::open_pipe();
  const auto [our_input, its_output] = io::open_pipe();
  id_ = io::start_program({words, folder, {its_input.get(), its_output.get(), STDERR_FILENO}});
  input_ = std::move(our_output);
  output_ = fdopen(dup(our_input.get()), "r");
}

Child::~Child() {
  kill(id_, SIGKILL);
  io::wait_for_program(id_);
  std::fclose(output_);
}

void Child::write(std::string_view text) {
  write_all(input_, text, "write to the program");
}

std::string Child::read_line() {
  std::string line;
  for (int letter = 0; (letter = std::fgetc(output_)) != '\n';) {
    // libFuzzer's own alarm interrupts a read.
    if (letter == EOF) {
      check(!std::feof(output_) && errno == EINTR, "the program does not end");
      std::clearerr(output_);
    } else {
      line += static_cast<char>(letter);
    }
  }
  return line;
}

std::string release_path(const std::string& path) {
  return built_path("../" + path);
}

}  // namespace fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
  sim::Rng rng(seed);
  if (size == 0 || rng.below(2) == 0) return LLVMFuzzerMutate(data, size, room);
  return fuzz::with_one_change({data, size}, rng).copy(data, room);
}
// NOLINTEND(readability-identifier-naming)
