#pragma once

#include <memory>

#include "grading/assignments/rpg/reader/words.hpp"
#include "grading/reading/terminal_reader.hpp"

namespace grading::rpg {

// Shows a console game's terminal, with the choices and figures that can be read from each page
// alone. Verdicts come from the explorer, which starts from its `launch`.
class GameReader final : public TerminalReader {
 public:
  GameReader(scene::Launch launch, const sim::Fields& hints);

  std::unique_ptr<Reader> fork() const override { return std::make_unique<GameReader>(*this); }

  const scene::Launch& launch() const { return launch_; }
  const Words& words() const { return *words_; }

 private:
  Reading read_page(const scene::Scene& page, const scene::Event& cause) override;
  bool invites(std::string_view line) const override;

  scene::Launch launch_;
  std::shared_ptr<const Words> words_;
  std::vector<std::string> keys_;  // Of the last page's menu.
};

}  // namespace grading::rpg
