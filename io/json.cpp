#include "io/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "sim/core/encoding.hpp"

namespace io {

struct Json::Tree {
  Tree() : value(nlohmann::ordered_json::value_t::null) {}

  nlohmann::ordered_json value;
};

Json::Json() : tree_(std::make_unique<Tree>()) {}

Json::Json(bool value) : Json() {
  tree_->value = value;
}

Json::Json(std::int64_t value) : Json() {
  tree_->value = value;
}

Json::Json(std::uint64_t value) : Json() {
  tree_->value = value;
}

Json::Json(double value) : Json() {
  constexpr double largest_exact = 9007199254740992.0;
  tree_->value = value;
  if (std::abs(value) <= largest_exact && value == std::trunc(value)) {
    tree_->value = static_cast<std::int64_t>(value);
  }
}

Json::Json(std::string_view text) : Json() {
  tree_->value = sim::as_utf8(text);
}

Json::Json(const sim::Value& value)
    : Json(std::visit([](const auto& held) { return Json(held); }, value)) {}

Json::Json(const sim::Fields& fields) : Json(object()) {
  for (const sim::Field& field : fields) set(field.name, field.value);
}

Json::Json(const Json& other) : tree_(std::make_unique<Tree>(*other.tree_)) {}
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

Json& Json::operator=(Json other) noexcept {
  tree_.swap(other.tree_);
  return *this;
}

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
  Json result;
  result.tree_->value = nlohmann::ordered_json::object();
  for (const auto& [name, value] : members) result.set(name, value);
  return result;
}

Json Json::array(std::initializer_list<Json> items) {
  Json result;
  result.tree_->value = nlohmann::ordered_json::array();
  for (const Json& item : items) result.push(item);
  return result;
}

void Json::set(std::string_view name, Json value) {
  tree_->value[sim::as_utf8(name)] = std::move(value.tree_->value);
}

void Json::push(Json item) {
  tree_->value.push_back(std::move(item.tree_->value));
}

std::string Json::dump() const {
  return tree_->value.dump(2) + '\n';
}

std::string Json::dump_line() const {
  return tree_->value.dump() + '\n';
}

}  // namespace io
