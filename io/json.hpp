#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "sim/core/observation.hpp"

namespace io {

// A JSON value to be written. It keeps nlohmann-json, which is slow to compile, in one file, keeps
// members in the order given, and takes any bytes as text.
//
//   Json::object({{"game", name}, {"keys", Json::array_of(keys)}}).dump()
class Json {
 public:
  Json();  // null
  Json(bool value);
  Json(std::int64_t value);
  Json(std::uint64_t value);
  Json(int value) : Json(std::int64_t{value}) {}
  Json(double value);  // A whole number is written with no fraction.
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(const sim::Value& value);
  Json(const sim::Fields& fields);
  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(Json other) noexcept;
  ~Json();

  static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});
  static Json array(std::initializer_list<Json> items = {});
  template <class Range>
  static Json array_of(const Range& items) {
    Json result = array();
    for (const auto& item : items) result.push(item);
    return result;
  }

  void set(std::string_view name, Json value);
  void push(Json item);

  // Both end with a newline.
  std::string dump() const;
  std::string dump_line() const;

 private:
  struct Tree;
  std::unique_ptr<Tree> tree_;
};

}  // namespace io
