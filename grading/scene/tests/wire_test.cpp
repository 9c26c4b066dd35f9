#include "grading/scene/wire.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <sstream>

#include "grading/scene/world_wire.hpp"

namespace grading::scene {
namespace {

World world_of(const std::string& text) {
  std::istringstream lines(text + "end\n");
  return read_world({}, [&] {
    std::string line;
    std::getline(lines, line);
    return line;
  });
}

std::string body(int id, int parent) {
  std::string line = fmt::format("b\t{}\t{}\t0\tCube", id, parent);
  for (int number = 0; number < 17; ++number) line += "\t0";
  return line + '\n';
}

TEST(WorldWire, NoBodyIsItsOwnAncestor) {
  const std::string family = body(1, 0) + body(2, 1);
  EXPECT_EQ(world_of(family + body(2, 0) + body(1, 2)).find(1)->parent, 2);
  EXPECT_THROW(world_of(family + body(1, 1)), Fault);
  EXPECT_THROW(world_of(family + body(1, 2)), Fault);
  EXPECT_THROW(world_of(family + "x\t1\n" + body(1, 2)), Fault);
}

TEST(WorldWire, BodiesAreLimitedInDepthAndNumber) {
  std::string chain;
  for (int id = 1; id <= 1'000; ++id) chain += body(id, id - 1);
  EXPECT_EQ(world_of(chain).bodies.size(), 1'000);
  EXPECT_THROW(world_of(chain + body(1'001, 1'000)), Fault);

  std::string crowd;
  for (int id = 1; id <= 10'001; ++id) crowd += body(id, 0);
  EXPECT_THROW(world_of(crowd), Fault);
}

TEST(Wire, ALookHasAKnownRole) {
  EXPECT_EQ(read_scenes("l\tt\t\t\tHi\t0\t\nend\n").size(), 1);
  EXPECT_THROW(read_scenes("l\tx\t\t\tHi\t0\t\nend\n"), Fault);
}

TEST(Wire, NodesAreLimitedInNumber) {
  std::string nodes = "l\tt\t\t\tHi\t0\t\n";
  for (int id = 1; id <= 4'000; ++id) nodes += fmt::format("p\t{}\t0\t0\t0\t9\t9\t100\n", id);
  EXPECT_EQ(read_scenes(nodes + "end\n").at(0).nodes.size(), 4'000);
  EXPECT_THROW(read_scenes(nodes + "end\nk\t0\t4000\nk\t0\t1\nend\n"), Fault);
}

}  // namespace
}  // namespace grading::scene
