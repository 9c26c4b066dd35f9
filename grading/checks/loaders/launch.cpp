#include <fmt/core.h>

#include "grading/checks/loaders/program.hpp"
#include "grading/sandbox/process.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::size_t longest_quote = 200;

// The rest of what a dying program prints holds addresses, which differ from run to run.
std::string last_words(const std::string& errors) {
  for (const std::string_view line : sim::split_lines(errors)) {
    for (const std::string_view sign : {"Exception: ", "Error: ", "what(): ", "Assertion "}) {
      if (line.find(sign) == std::string_view::npos) continue;
      return " It said: " + sim::printable(sim::trimmed(line).substr(0, longest_quote));
    }
  }
  return {};
}

class SandboxedChannel final : public protocol::Channel {
 public:
  explicit SandboxedChannel(const Job& job) : process_(job) {}

  void send(std::string_view line) override { process_.write(line); }

  std::string receive() override {
    if (std::optional<std::string> line = process_.read_line()) return std::move(*line);
    const Ending& ending = process_.stop();
    if (ending.succeeded()) {
      throw Fault::exited("The program ended when it should have answered.");
    }
    const bool died = ending.kind == Ending::Kind::exited || ending.kind == Ending::Kind::crashed;
    throw Fault{Fault::Kind::breakdown, died ? "crashed" : ending.name(),
                fmt::format("The program {}.{}", ending.description,
                            died ? last_words(process_.errors()) : "")};
  }

 private:
  Process process_;
};

}  // namespace

protocol::Launcher sandboxed(Job job) {
  job.environment.emplace_back("PLAYGRADE=1");
  return [job = std::move(job)]() -> std::unique_ptr<protocol::Channel> {
    return std::make_unique<SandboxedChannel>(job);
  };
}

Prepared prepare(const Submission& submission, const BuildSettings& settings) {
  const auto supplied = [](Kit kit, std::string used_as) {
    const StarterFile file = kit_file(kit);
    return BuildTarget::SuppliedFile{std::string(file.name), std::string(file.text),
                                     std::move(used_as)};
  };
  Prepared prepared{build_submission(
      submission, settings,
      {.supplied = {supplied(Kit::csharp, "Kit.Serve"), supplied(Kit::cpp, "playgrade.hpp")}})};
  if (prepared.build.result == Build::Result::built)
    prepared.launch = sandboxed(prepared.build.job);
  return prepared;
}

}  // namespace grading
