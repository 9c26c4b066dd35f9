#pragma once

#include <memory>
#include <vector>

#include "grading/hosts/protocol/channel.hpp"
#include "grading/hosts/protocol/messages.hpp"
#include "grading/subjects/subject.hpp"

namespace grading::protocol {

// A program that speaks the protocol. A fork costs nothing until both sides of it have moved on:
// the first to do so keeps the process, and the other is played again from its start. Subjects
// must not outlive this.
class ProtocolProgram final : public Program {
 public:
  // Waits for the greeting, and throws Fault if none comes.
  ProtocolProgram(const sim::GameInfo& game, Launcher launch);
  ~ProtocolProgram() override;

  const sim::GameInfo& game() const override { return game_; }
  std::unique_ptr<Subject> start(const sim::Setup& setup) const override;
  bool takes(std::string_view name) const override;

 private:
  class Connection;
  class Run;

  std::shared_ptr<Connection> connect() const;

  const sim::GameInfo& game_;
  Launcher launch_;
  Greeting greeting_;
  mutable std::vector<std::shared_ptr<Connection>> connections_;  // The last used is last.
};

}  // namespace grading::protocol
