#pragma once

#include "grading/builds/build.hpp"
#include "grading/checks/examiner.hpp"
#include "grading/hosts/protocol/channel.hpp"

// How a program's sources become something to play. Only tests need more than make_assignment.
namespace grading {

struct Prepared {
  Build build;
  protocol::Launcher launch;  // Only for one that is built.
};
using Prepare = std::function<Prepared(const Submission&, const BuildSettings&)>;

// Builds it, with a kit if it uses one and has left it out, and launches it in the sandbox.
Prepared prepare(const Submission& submission, const BuildSettings& settings);
protocol::Launcher sandboxed(Job job);

// With another way to come by the program, such as one build for many variants of it.
Assignment make_assignment(const Definition& definition, Prepare prepare);

}  // namespace grading
