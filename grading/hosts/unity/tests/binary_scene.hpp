#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace grading::unity {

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
inline std::string binary_scene() {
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

}  // namespace grading::unity
