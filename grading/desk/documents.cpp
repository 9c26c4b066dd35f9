#include "grading/desk/documents.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <semaphore>
#include <sstream>

#include "grading/desk/http.hpp"
#include "grading/intake/file_kinds.hpp"
#include "grading/sandbox/process.hpp"
#include "io/charset.hpp"
#include "io/descriptor.hpp"
#include "io/files.hpp"
#include "io/program.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::desk {
namespace {

constexpr std::size_t most_text_bytes = 2 << 20;
constexpr std::size_t most_document_bytes = 128 << 20;
constexpr int most_pages = 300;

struct Tool {
  std::string program;
  std::string_view package;
};

std::string extension_of(const std::string& name) {
  return sim::lower_case(std::filesystem::path(name).extension().string());
}

// `script` is for sh, with the program as $0.
std::string convert(const Tool& tool, const std::string& script, std::string_view input,
                    const std::string& readable = {}) {
  const auto program = io::find_program(tool.program, {"/usr/local/bin", "/usr/bin"});
  if (!program) {
    throw sim::InputError(
        fmt::format("It takes {}. Install Debian's package {} where playgrade review runs.",
                    tool.program, tool.package));
  }
  Job job{.command = {"/bin/sh", "-c", script, *program, readable},
          .limits = {.cpu_ms = readable.empty() ? 60'000 : 1'200'000,
                     .idle_ms = 30'000,
                     .memory_bytes = std::int64_t{2} << 30,
                     .processes = 256,
                     .disk_bytes = 512 << 20,
                     .output_bytes = 512 << 20}};
  if (!readable.empty()) job.read_only.push_back(readable);
  for (const char* settings : {"/etc/fonts", "/etc/libreoffice", "/var/cache/fontconfig",
                               "/var/lib/libreoffice", "/var/spool/libreoffice"}) {
    if (io::file_exists(settings)) job.read_only.emplace_back(settings);
  }
  // A long document asks for many pages at once.
  static std::counting_semaphore<> turns(4);
  turns.acquire();
  const std::shared_ptr<void> turn(nullptr, [](void*) { turns.release(); });
  Completed done = run_sandboxed(job, input);
  if (done.ending.succeeded()) return std::move(done.output);
  throw sim::InputError(fmt::format("This file could not be converted: {} {}. It may be damaged.",
                                    tool.program, done.ending.description));
}

}  // namespace

std::string_view way_to_show(const std::string& name) {
  const std::string extension = extension_of(name);
  const FileKind kind = kind_of_file(name);
  if (kind == FileKind::by_product || is_in_tools_folder(name)) return "other";
  if (extension == ".md" || extension == ".markdown") return "markdown";
  if (media_type_of(name).starts_with("image/")) return "picture";
  if (kind == FileKind::video) return "video";
  if (kind == FileKind::document)
    return extension.empty() || extension == ".txt" ? "text" : "document";
  if (kind == FileKind::source || kind == FileKind::header) return "source";
  return sim::index_of({".xaml", ".ui", ".inl", ".tpp", ".shader"}, extension) ? "source" : "other";
}

std::string media_type_of(const std::string& name) {
  static const std::map<std::string, std::string> types{
      {".bmp", "image/bmp"},   {".gif", "image/gif"},  {".jpeg", "image/jpeg"},
      {".jpg", "image/jpeg"},  {".png", "image/png"},  {".svg", "image/svg+xml"},
      {".webp", "image/webp"}, {".m4v", "video/mp4"},  {".mov", "video/mp4"},
      {".mp4", "video/mp4"},   {".mkv", "video/webm"}, {".webm", "video/webm"}};
  const auto found = types.find(extension_of(name));
  return found == types.end() ? "application/octet-stream" : found->second;
}

std::string text_of_file(const std::string& path) {
  const std::string bytes = io::file_start(
      path, std::min<std::size_t>(std::filesystem::file_size(path), most_text_bytes + 1));
  if (bytes.size() > most_text_bytes) throw sim::InputError("This file is too long to show here.");
  std::string text = io::decoded(bytes, io::charset_of(bytes, "CP1252"));
  if (text.find('\0') != std::string::npos) throw sim::InputError("This file is not text.");
  return text;
}

std::string Converter::pdf_of(const std::string& document) {
  return memo_.recall_or("pdf " + version_of_file(document), [=] {
    if (std::filesystem::file_size(document) > most_document_bytes) {
      throw sim::InputError("This file is too large to show here.");
    }
    std::string bytes = io::read_file(document, most_document_bytes);
    if (bytes.starts_with("%PDF") || extension_of(document) == ".pdf") return bytes;
    const bool is_slides = extension_of(document).starts_with(".ppt");
    // LibreOffice knows a format by its content.
    return convert(
        {"soffice", is_slides ? "libreoffice-impress-nogui" : "libreoffice-writer-nogui"},
        R"(cat > work && "$0" "-env:UserInstallation=file://$PWD/profile" --headless )"
        R"(--convert-to pdf work >&2 && cat work.pdf)",
        bytes);
  });
}

std::vector<std::string> Converter::page_texts(const std::string& document) {
  std::istringstream text(memo_.recall_or("text " + version_of_file(document), [=, this] {
    return convert({"pdftotext", "poppler-utils"}, fmt::format(R"("$0" -l {} - -)", most_pages),
                   pdf_of(document));
  }));
  std::vector<std::string> pages;
  for (std::string page; std::getline(text, page, '\f');) pages.push_back(page);
  return pages;
}

std::string Converter::page_jpeg(const std::string& document, int number) {
  return memo_.recall_or(fmt::format("page {} {}", number, version_of_file(document)), [=, this] {
    return convert(
        {"pdftoppm", "poppler-utils"},
        fmt::format(R"("$0" -f {0} -l {0} -scale-to 1700 -jpeg -jpegopt quality=88 -)", number),
        pdf_of(document));
  });
}

std::string Converter::markdown_html(const std::string& text) {
  return memo_.recall_or("markdown " + text, [=] {
    return convert({"cmark-gfm", "cmark-gfm"},
                   R"("$0" --unsafe -e table -e autolink -e strikethrough)", text);
  });
}

std::string Converter::playable_video(const std::string& video) {
  return memo_.recall_or("video " + version_of_file(video), [=, this] {
    std::string copy = videos_.path() + '/' + random_name();
    io::write_file_atomically(
        copy,
        convert(
            {"ffmpeg", "ffmpeg"},
            R"sh("$0" -nostdin -v error -i "$1" -vf "scale=-2:'min(720,ih)'" -c:v libvpx )sh"
            R"(-deadline realtime -cpu-used 8 -b:v 1500k -c:a libopus -ac 2 out.webm && cat out.webm)",
            "", video));
    return copy;
  });
}

}  // namespace grading::desk
