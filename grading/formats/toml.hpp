#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/error.hpp"
#include "sim/core/observation.hpp"

namespace grading {

constexpr std::size_t most_toml_bytes = 1 << 20;

// A value in a TOML file, which knows where it stands. Asking it for what it is not throws
// InputError with the file and the line.
struct Toml {
  enum class Kind { table, array, scalar, decimal, date };

  Kind kind = Kind::table;
  std::shared_ptr<const std::string> file;
  int line = 1;
  std::string key;    // An array's items have the array's.
  sim::Value scalar;  // A date's is its text.
  double decimal = 0;
  std::vector<Toml> children;  // In the order of the file.

  [[noreturn]] void fail(std::string_view message) const;

  // Gives what `read` gives, and adds this place to any InputError that it throws.
  template <class Read>
  auto located(Read read) const {
    try {
      return read();
    } catch (const sim::InputError& error) {
      fail(error.what());
    }
  }

  const std::vector<Toml>& entries() const;
  const Toml* find(std::string_view name) const;
  void allow_only(const std::vector<std::string_view>& keys) const;
  // The entries of the table `name`; none if it is missing.
  const std::vector<Toml>& entries_of(std::string_view name) const;
  bool is_set(std::string_view flag_name) const;

  // A lone value is a list of one.
  std::vector<const Toml*> list() const;
  const std::string& text() const;
  std::int64_t integer(std::int64_t lowest, std::int64_t highest) const;
  // A number from 0 to `highest` with at most that many decimals, times ten to their power.
  std::int64_t fixed_point(int decimals, std::int64_t highest) const;
};

// Takes the bytes as editors save them. Throws InputError.
Toml parse_toml(std::string_view bytes, const std::string& file);

}  // namespace grading
