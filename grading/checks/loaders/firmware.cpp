#include "grading/builds/firmware.hpp"

#include "grading/checks/examiner.hpp"
#include "grading/hosts/nano/simulated.hpp"

namespace grading {
namespace {

class FirmwareLoader final : public Loader {
 public:
  FirmwareLoader(const sim::GameInfo& board, StudentWork& work) : board_(board), work_(work) {}

  Evidence build() override { return build_evidence(search().outcome); }

  Loaded load() override {
    if (search().image.empty()) return {.why_not = search().outcome.message};
    return {simulated_program(board_, search().image)};
  }

 private:
  const FirmwareSearch& search() {
    const sim::Value* image = work_.hints.values.find("image");
    if (!search_) {
      search_ =
          find_firmware(work_.submission, image ? sim::to_text(*image) : "", work_.hints.build);
    }
    return *search_;
  }

  const sim::GameInfo& board_;
  StudentWork& work_;
  std::optional<FirmwareSearch> search_;
};

}  // namespace

Assignment make_firmware_assignment(std::string name, Definition definition) {
  const sim::GameInfo* board = definition.game;
  definition.hints.push_back({"image"});
  add_route_hints(definition.hints);
  Assignment assignment = assemble(
      std::move(name), builds_check(), std::move(definition),
      [board](StudentWork& work) { return std::make_unique<FirmwareLoader>(*board, work); });
  assignment.is_firmware = true;
  return assignment;
}

}  // namespace grading
