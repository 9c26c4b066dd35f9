#include "grading/builds/firmware.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "grading/builds/sources.hpp"
#include "grading/intake/file_names.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"
#include "sim/nano/nano.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;
using enum Build::Result;

// An ELF with debugging information is some hundreds of kilobytes.
constexpr std::size_t largest_image = std::size_t{32} << 20;
constexpr std::size_t most_images = 64;

// An ELF comes first because it can name the function in which a program crashed.
constexpr int no_image = 4;
int image_rank(const HandedInFile& file) {
  const std::string extension = fs::path(file.name).extension();
  return sim::index_of({".elf", ".bin", ".hex", ".ihex"}, extension).value_or(no_image);
}

bool needs_a_person(const HandedInFile& file) {
  return is_archive(file.name) || has_extension(file.name, {".c", ".cpp", ".s", ".ini"});
}

// A file that is handed in by itself is tried whatever its name.
bool may_be_image(const HandedInFile& file) {
  const bool in_folder = file.name.find('/') != std::string::npos;
  return in_folder ? image_rank(file) != no_image : !needs_a_person(file);
}

struct Image {
  std::string name;
  std::string bytes;
  std::string flash;
};

// Loads each different program, and says in `problem` why the first file that does not load fails.
std::vector<Image> load_images(std::vector<HandedInFile> files, std::string& problem) {
  std::ranges::stable_sort(files, {}, image_rank);
  std::vector<Image> images;
  for (const HandedInFile& file : files) {
    try {
      if (fs::is_regular_file(file.path) && fs::file_size(file.path) > largest_image) {
        throw sim::InputError(fmt::format("it is larger than {} MiB", largest_image >> 20));
      }
      Image image{file.name, io::read_file(file.path, largest_image)};
      image.flash = sim::nano::flash_contents(image.bytes);
      if (std::ranges::find(images, image.flash, &Image::flash) == images.end())
        images.push_back(std::move(image));
      if (images.size() == most_images) break;
    } catch (const sim::InputError& error) {
      if (problem.empty()) problem = fmt::format("{}: {}", sim::printable(file.name), error.what());
    }
  }
  return images;
}

FirmwareSearch choose(const std::vector<HandedInFile>& files, std::string_view wanted) {
  std::vector<HandedInFile> likely = files;
  std::erase_if(likely, [&](const HandedInFile& file) {
    return wanted.empty() ? !may_be_image(file) : !ends_in(file.name, wanted);
  });
  if (likely.empty() && !wanted.empty()) {
    return {{undecided,
             fmt::format("The hinted image {} is not in the submission.", sim::excerpt(wanted))}};
  }
  std::string problem;
  std::vector<Image> images = load_images(std::move(likely), problem);
  if (images.size() == 1) {
    return {{built, fmt::format("{} loads.", sim::printable(images[0].name))},
            std::move(images[0].bytes)};
  }
  if (images.size() > 1) {
    return {{undecided,
             fmt::format("There are {} different programs, such as {} and {}; pick one with the "
                         "hint `image`.",
                         images.size(), sim::printable(images[0].name),
                         sim::printable(images[1].name))}};
  }
  if (const auto archive = std::ranges::find_if(files, is_archive, &HandedInFile::name);
      archive != files.end()) {
    return {{undecided, fmt::format("There is no firmware image, only an archive ({}); unpack it.",
                                    sim::printable(archive->name))}};
  }
  return {{failed, problem.empty() ? "There is no .elf, .bin or .hex file." : problem}};
}

bool has_image(const std::vector<HandedInFile>& files) {
  return std::ranges::any_of(files, [](const auto& file) { return image_rank(file) != no_image; });
}

FirmwareSearch build_firmware(const Submission& submission, std::string_view wanted,
                              const BuildSettings& settings) {
  Build build = build_submission(submission, settings, {BuildTarget::Product::firmware});
  if (build.result != built) return {std::move(build)};
  std::vector<HandedInFile> images;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(build.folder->path())) {
    if (entry.is_directory()) continue;
    images.push_back({entry.path().lexically_relative(build.folder->path()), entry.path()});
  }
  std::ranges::sort(images, {}, &HandedInFile::name);
  FirmwareSearch search = choose(images, wanted);
  // Sources that compile have met the rule, though what came of them may be for another machine.
  return {{.result = search.image.empty() ? undecided : built,
           .message = build.message + ' ' + search.outcome.message,
           .system = build.system,
           .rescues = build.rescues},
          std::move(search.image)};
}

}  // namespace

bool is_firmware_source(const std::string& name) {
  return builds::is_c_source(name) || has_extension(name, {".s"});
}

FirmwareSearch find_firmware(const Submission& submission, std::string_view wanted,
                             const BuildSettings& settings) {
  try {
    const std::vector<HandedInFile> files = files_of(submission);
    if (std::ranges::none_of(files, is_firmware_source, &HandedInFile::name)) {
      return choose(files, wanted);
    }
    FirmwareSearch from_source = build_firmware(submission, wanted, settings);
    if (from_source.outcome.result == built || from_source.outcome.result == failed)
      return from_source;
    FirmwareSearch shipped = choose(files, wanted);
    if (shipped.outcome.result == failed ||
        (shipped.outcome.result == undecided && !has_image(files))) {
      return from_source;
    }
    shipped.outcome.is_shipped_image = shipped.outcome.result == built;
    shipped.outcome.rescues = {
        "The sources were not built, so the image that came with them is "
        "used, and it may be stale. " +
        from_source.outcome.message};
    return shipped;
  } catch (const sim::InputError& error) {
    return {{undecided, fmt::format("The submission was not searched: {}.", error.what())}};
  }
}

}  // namespace grading
