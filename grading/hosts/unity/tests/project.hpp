#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>

#include "grading/builds/tests/needs_unity.hpp"
#include "grading/hosts/host.hpp"
#include "grading/scene/world.hpp"
#include "io/tests/temporary_folder.hpp"

namespace grading::unity {

using Files = std::map<std::string, std::string>;

constexpr const char* start_of_a_file = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

// A scene with one object, on which the class Game is.
inline Files game_with(const std::string& members, const std::string& usings = "") {
  return {{"Assets/Game.cs",
           "using UnityEngine;\n" + usings + "\nclass Game : MonoBehaviour {\n" + members + "\n}"},
          {"Assets/Game.cs.meta", "guid: aaaa\n"},
          {"Assets/Main.unity", std::string(start_of_a_file) + R"(--- !u!1 &1
GameObject:
  m_Name: Thing
--- !u!4 &2
Transform:
  m_GameObject: {fileID: 1}
--- !u!114 &3
MonoBehaviour:
  m_GameObject: {fileID: 1}
  m_Script: {fileID: 11500000, guid: aaaa, type: 3}
)"}};
}

inline Build built(const Files& files, const BuildSettings& settings = {}) {
  const io::TemporaryFolder folder;
  for (const auto& [name, bytes] : files) folder.write("project/" + name, bytes);
  return build_submission({.paths = {folder / "project"}}, settings);
}

// The build must outlast it.
inline scene::Launch launcher_of(const Build& build) {
  if (build.result != Build::Result::built) throw std::runtime_error(build.message);
  return open_in_a_host(build, scene::Medium::world);
}

inline std::vector<std::string> texts_of(const scene::Stage& stage) {
  std::vector<std::string> texts;
  for (const scene::Node& node : stage.scene().nodes) {
    if (!node.is_art()) texts.push_back(node.look->text);
  }
  return texts;
}

}  // namespace grading::unity
