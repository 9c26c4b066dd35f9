#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grading/desk/memo.hpp"
#include "grading/sandbox/scratch.hpp"

// Turns a student's file into something that is safe to show. Converters run in the sandbox.
namespace grading::desk {

// By its name: source, text, markdown, document, picture, video or other.
std::string_view way_to_show(const std::string& name);

// What a browser may take the file's own bytes for.
std::string media_type_of(const std::string& name);

// In UTF-8. Throws InputError if it is no text, or is too long to show.
std::string text_of_file(const std::string& path);

// Any number of threads may use it. All throw InputError, saying what to install if that would
// help.
class Converter {
 public:
  std::vector<std::string> page_texts(const std::string& document);
  std::string page_jpeg(const std::string& document, int number);  // From 1.
  // Not to be trusted: the page keeps only the elements that it knows.
  std::string markdown_html(const std::string& text);
  // The path of a copy that any browser plays.
  std::string playable_video(const std::string& video);

 private:
  std::string pdf_of(const std::string& document);

  Memo memo_;
  Scratch videos_;
};

}  // namespace grading::desk
