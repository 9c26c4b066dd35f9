#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/charset.hpp"
#include "sim/core/text.hpp"

namespace grading {

// The name of an entry in a download, taken apart at its underscores.
class NameWords {
 public:
  explicit NameWords(const std::filesystem::path& entry) {
    std::string bytes = entry.filename().string();
    // An unzip that knew nothing of the names' charset can leave any bytes in them.
    bytes = io::decoded(bytes, io::charset_of(bytes, "CP850"));
    std::string_view name = bytes;
    for (std::size_t end = 0; end != std::string::npos; name.remove_prefix(end + 1)) {
      end = name.find('_');
      words_.emplace_back(name.substr(0, end));
    }
  }

  std::size_t size() const { return words_.size(); }
  std::string operator[](std::size_t i) const { return i < size() ? words_[i] : ""; }

  // As a database counts, so not the 01 of a date.
  std::optional<std::int64_t> number(std::size_t i) const {
    const std::string word = (*this)[i];
    return word[0] >= '1' && word[0] <= '9' ? sim::parse_integer(word) : std::nullopt;
  }

  std::string between(std::size_t first, std::size_t end = std::string::npos) const {
    end = std::min(end, size());
    return sim::joined({words_.begin() + std::min(first, end), words_.begin() + end}, "_");
  }

 private:
  std::vector<std::string> words_;
};

}  // namespace grading
