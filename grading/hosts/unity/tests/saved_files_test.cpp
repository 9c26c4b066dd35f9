// Scenes and prefabs, in the forms in which Unity and people's tools leave them.

#include <bit>
#include <regex>

#include "grading/hosts/unity/tests/project.hpp"
#include "sim/core/rng.hpp"

namespace grading::unity {
namespace {

using scene::Stage;
using testing::ElementsAre;
using testing::HasSubstr;

// The binary form of Unity 5.5.
class BinaryScene {
 public:
  struct Field {
    int depth = 0;
    std::string type;
    std::string name;
    int size = -1;
  };

  template <class Number>
  static std::string bytes(Number number) {
    const auto raw = std::bit_cast<std::array<char, sizeof number>>(number);
    return {raw.begin(), raw.end()};
  }

  void add(std::int64_t id, const std::vector<Field>& fields, const std::string& values) {
    std::string nodes, names;
    const auto place_of = [&](const std::string& name) {
      return bytes(static_cast<int>(std::exchange(names, names + name + '\0').size()));
    };
    for (const Field& field : fields) {
      nodes += std::string(2, '\0') + static_cast<char>(field.depth) +
               static_cast<char>(field.type == "Array");
      nodes += place_of(field.type);
      nodes += place_of(field.name) + bytes(field.size) + std::string(8, '\0');
    }
    layouts_ += bytes(1) + std::string(19, '\0') + bytes(static_cast<int>(fields.size())) +
                bytes(static_cast<int>(names.size())) + nodes + names;
    places_ += bytes(id) + bytes(static_cast<int>(values_.size())) + bytes(0) + bytes(count_++);
    values_ += values;
  }

  std::string whole() const {
    std::string index =
        std::string("5.5.1f1\0\0\0\0\0\1", 13) + bytes(count_) + layouts_ + bytes(count_);
    index += std::string(-index.size() & 3, '\0') + places_ + bytes(0) + bytes(0);
    return std::string(8, '\0') + bytes(__builtin_bswap32(17)) +
           bytes(__builtin_bswap32(20 + index.size())) + bytes(0) + index + values_;
  }

 private:
  int count_ = 0;
  std::string layouts_, places_, values_;
};

// One object, named Box, at a height of 2.5 m.
std::string binary_scene() {
  using B = BinaryScene;
  // It takes more digits than a double has.
  constexpr std::int64_t id = 114'217'572'517'397'095;
  B scene;
  scene.add(id,
            {{0, "GameObject", "Base"},
             {1, "string", "m_Name"},
             {2, "Array", "Array"},
             {3, "int", "size", 4},
             {3, "char", "data", 1}},
            B::bytes(3) + "Box");
  scene.add(2,
            {{0, "Transform", "Base"},
             {1, "PPtr<GameObject>", "m_GameObject"},
             {2, "int", "m_FileID", 4},
             {2, "SInt64", "m_PathID", 8},
             {1, "Vector3f", "m_LocalPosition"},
             {2, "float", "y", 4}},
            B::bytes(0) + B::bytes(id) + B::bytes(2.5F));
  return scene.whole();
}

std::string text_scene() {
  return std::string(start_of_a_file) + R"(--- !u!1 &1
GameObject:
  m_Name: "B\x6Fx"
--- !u!4 &2
Transform:
  m_GameObject: {fileID: 1}
  m_LocalPosition: {x: 0, y: 25e-1,
    z: 0}
)";
}

std::string instance_of(const std::string& guid, const std::string& overrides) {
  return std::string(start_of_a_file) +
         "--- !u!1001 &9\nPrefabInstance:\n  m_SourcePrefab: {fileID: 1, guid: " + guid +
         "}\n  m_Modification:\n    m_Modifications: [" + overrides + "]\n";
}

Stage opened(const scene::Launch& launch, const std::string& level) {
  Stage stage = launch(1);
  stage.step({scene::opening_level(level)}, 20);
  return stage;
}

TEST(UnityFiles, AreReadOrRaiseADoubtThatNamesThem) {
  NEEDS_UNITY();
  const std::string text = text_scene();
  const Files readable{
      {"text", text},
      {"windows", "\xEF\xBB\xBF" + std::regex_replace(text, std::regex("\n"), "\r\n")},
      {"binary", binary_scene()},
      {"with a prefab",
       instance_of("bbbb", "{target: {fileID: 2}, propertyPath: m_LocalPosition.y, value: 2.5}")}};
  Files damaged{{"merged", text + "<<<<<<< HEAD\n"},
                {"pointer", "version https://git-lfs.github.com/spec/v1\n"},
                {"empty", ""},
                {"cut", binary_scene().substr(0, 200)}};
  Files files = game_with("");
  files["Assets/Box.prefab"] = std::regex_replace(text, std::regex("25e-1"), "7");
  files["Assets/Box.prefab.meta"] = "guid: bbbb\n";
  files["Assets/Loop.prefab"] = files["Assets/loop.unity"] = instance_of("cccc", "");
  files["Assets/Loop.prefab.meta"] = "guid: cccc\n";
  for (const Files& group : {readable, damaged}) {
    for (const auto& [name, bytes] : group) files["Assets/" + name + ".unity"] = bytes;
  }
  constexpr int mangled = 60;
  sim::Rng rng(1);
  for (int number = 0; number < mangled; ++number) {
    std::string bytes = number % 2 == 0 ? text : binary_scene();
    for (int changes = 0; changes < 3; ++changes)
      bytes[rng.below(bytes.size())] = static_cast<char>(rng.below(256));
    files["Assets/mangled" + std::to_string(number) + ".unity"] = bytes;
  }
  const Build build = built(files);
  const scene::Launch launch = launcher_of(build);
  for (const auto& [name, bytes] : readable) {
    const Stage stage = opened(launch, name);
    ASSERT_EQ(stage.scene().world->bodies.size(), 1) << name;
    const scene::Body& box = *stage.scene().world->bodies.begin()->second;
    EXPECT_EQ(box.name + ' ' + std::to_string(box.position.y), "Box 2500") << name;
    EXPECT_THAT(stage.scene().doubts, testing::IsEmpty());
  }
  for (const auto& [name, bytes] : damaged) {
    EXPECT_THAT(opened(launch, name).scene().doubts,
                ElementsAre(HasSubstr(name + ".unity could not be read")));
  }
  EXPECT_THAT(opened(launch, "loop").scene().world->bodies.begin()->second->doubt,
              HasSubstr("prefab"));
  for (int number = 0; number < mangled; ++number) {
    EXPECT_NO_THROW(opened(launch, "mangled" + std::to_string(number))) << number;
  }
}

}  // namespace
}  // namespace grading::unity
