#include "grading/builds/build.hpp"

#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "grading/builds/blame.hpp"
#include "grading/builds/cache.hpp"
#include "grading/builds/kept_objects.hpp"
#include "grading/builds/platformio/nano_build.hpp"
#include "grading/builds/qt.hpp"
#include "grading/builds/rescues.hpp"
#include "grading/builds/unity.hpp"
#include "grading/builds/wpf.hpp"
#include "grading/intake/file_kinds.hpp"
#include "grading/intake/fingerprint.hpp"
#include "grading/sandbox/process.hpp"
#include "grading/sandbox/tiers.hpp"
#include "io/descriptor.hpp"
#include "io/shell.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;
using namespace builds;
using enum Build::Result;
using Product = BuildTarget::Product;

// Raise it when the same sources would be built differently.
constexpr int recipes_version = 9;
constexpr int most_attempts = 8;

void append(Names& names, const Names& more) {
  names.insert(names.end(), more.begin(), more.end());
}

std::string cache_key(const std::vector<HandedInFile>& files, const BuildSettings& settings,
                      const BuildTarget& target) {
  sim::Hasher key;
  key.add(recipes_version, toolchain_stamp(), sandbox_tier(), target.product, settings.command,
          settings.run);
  const Limits& limits = settings.build_limits;
  key.add(limits.cpu_ms, limits.idle_ms, limits.memory_bytes, limits.processes, limits.disk_bytes,
          limits.output_bytes);
  key.add_each(settings.environment);
  if (target.product == Product::firmware) key.add(nano_build_stamp(settings));
  for (const std::string& path : settings.read_only) key.add(folder_stamp(path));
  for (const auto& file : target.supplied) key.add(file.name, file.text, file.used_as);
  if (std::ranges::any_of(files, [](auto& file) { return has_extension(file.name, {".cs"}); })) {
    key.add(wpf_stamp(), unity_stamp());
  }
  for (const HandedInFile& file : files)
    key.add(file.name, is_folder(file) ? 0 : hash_of_file(file.path));
  return sim::hash_text(key.value());
}

bool is_elf_program(const std::string& path) {
  const std::string start = io::file_start(path, sizeof(Elf32_Ehdr));
  return start.size() > EI_NIDENT && start.starts_with(ELFMAG) &&
         (start[EI_NIDENT] == ET_EXEC || start[EI_NIDENT] == ET_DYN);
}

bool is_image_name(const std::string& name) {
  return kind_of_file(name) == FileKind::firmware;
}

class Builder {
 public:
  Builder(const std::vector<HandedInFile>& files, const BuildSettings& settings,
          const BuildTarget& target)
      : files_(files), sources_(files), settings_(settings), target_(target) {}

  Build build(KeptObjects& objects) && {
    objects.lend_to(sources_);
    Build outcome = build_somehow();
    objects.take_back(sources_);
    return outcome;
  }

 private:
  Build build_somehow() {
    rescue_before_building(sources_);
    if (std::optional<Build> lack = settle_absent_resources(sources_)) return std::move(*lack);
    for (const BuildTarget::SuppliedFile& file : target_.supplied) supply(file);
    Recipes recipes = find_recipes(sources_, settings_, target_.product);
    if (recipes.ways.empty()) return std::move(recipes.otherwise);
    if (recipes.ways[0].system == "PlatformIO") return build_platformio(recipes.ways[0]);

    std::optional<Build> whole;
    if (recipes.whole) {
      whole = follow(*recipes.whole);
      whole->system = recipes.whole->system;
      whole->rescues = sources_.rescues();
      if (whole->result == failed) return std::move(*whole);
    }
    Build outcome = follow_the_best_of(recipes.ways);
    if (whole && whole->result == built && outcome.result != built) return std::move(*whole);
    return outcome;
  }

  Build follow_the_best_of(const std::vector<Recipe>& ways) {
    // The first way's failure is the one to report, unless a later way found real errors.
    std::optional<Build> outcome;
    bool found_errors = false;
    for (const Recipe& recipe : ways) {
      // Another way of building cannot mend the code, though another compiler may accept it.
      if (found_errors && recipe.system != "dotnet" && !contains(recipe.script, "qmake6")) continue;
      Build build = follow(recipe);
      build.system = recipe.system;
      if (outcome && build.result == built) {
        sources_.log_rescue(fmt::format("It was built another way ({}), as {} failed. {}",
                                        recipe.system, outcome->system, outcome->message));
      }
      // Another compiler may get past a header that this one stops in.
      const bool is_final =
          build.result == built || (build.result == undecided && !stopped_outside());
      if (!outcome || is_final || (!log_.errors.empty() && outcome->result != missing_toolchain)) {
        outcome = std::move(build);
      }
      if (is_final) break;
      found_errors = !log_.errors.empty();
    }
    outcome->rescues = sources_.rescues();
    return std::move(*outcome);
  }

  // An installed PlatformIO has the last word on a project that does not build without it.
  Build build_platformio(const Recipe& recipe) {
    Build build = build_nano_project(sources_, recipe.project_file, settings_);
    build.system = "RISC-V GCC";
    if (build.result != built && is_installed(Tool::platformio)) {
      if (Build second = follow(recipe); second.result == built || second.result == failed) {
        build = std::move(second);
        build.system = recipe.system;
      }
    }
    build.rescues = sources_.rescues();
    return build;
  }

  bool stopped_outside() const {
    return !log_.errors.empty() && is_outside_the_hand_in(log_.errors.front(), sources_);
  }

  void supply(const BuildTarget::SuppliedFile& file) {
    const Names users = sources_.where([&](const std::string& name) {
      const bool same_language = has_extension(file.name, {".cs"})
                                     ? has_extension(name, {".cs"})
                                     : is_c_source(name) || is_c_header(name);
      return same_language && contains(sources_.text(name), file.used_as);
    });
    const Names copies =
        sources_.where([&](const auto& name) { return is_named(name, {file.name}); });
    if (users.empty() || !copies.empty()) return;
    sources_.write(fs::path(folder_of(users[0])) / file.name, file.text);
    sources_.log_rescue(fmt::format("{} was not handed in, so it was supplied.", file.name));
  }

  Build follow(Recipe recipe) {
    log_ = {};
    Job tools;
    for (const Tool tool : recipe.tools) {
      const Toolchain toolchain = find_toolchain(tool);
      if (toolchain.program.empty()) return lacking(toolchain);
      append(tools.read_only, toolchain.read_only);
      append(tools.environment, toolchain.environment);
    }
    qt_header_ = precompiled_qt_header(recipe, sources_);
    flags_.qt_header = qt_header_.flags;
    if (!recipe.rescue.empty()) sources_.log_rescue(recipe.rescue);
    for (int attempt = 1;; ++attempt) {
      const Ending ending = run(recipe, tools);
      for (const std::string& rescue : log_.told("rescue")) sources_.log_rescue(rescue);
      if (ending.succeeded()) return collect(recipe, std::move(tools));
      require_free_disk(sources_);
      if (ending.kind == Ending::Kind::exited && attempt < most_attempts &&
          rescue_after_failure(log_, sources_, flags_)) {
        continue;
      }
      if (!flags_.goes_without.empty()) recipe.needs = flags_.goes_without;
      Build failure = diagnose(log_, ending, recipe, sources_);
      // A firmware's build may well go on to flash a board that is not there.
      const bool is_unproven = target_.product == Product::firmware && log_.errors.empty();
      if (failure.result == failed && is_unproven) failure.result = undecided;
      if (failure.result == failed && target_.product == Product::firmware) {
        // A course gives out a starter, whose files a student need not hand back.
        if (const auto header = missing_header(log_.errors.front())) {
          return needing(
              fmt::format("{}, which may be in the course's starter", sim::printable(*header)), "");
        }
      }
      return failure;
    }
  }

  Ending run(const Recipe& recipe, Job job) {
    job.command = {"sh", "-c",
                   fmt::format("exec 2>&1\n{}{}cd {} || exit\n{}",
                               install_compilers(sources_, flags_), qt_header_.preparation,
                               io::shell_word("./" + recipe.directory), recipe.script)};
    job.folder = sources_.folder();
    job.limits = settings_.build_limits;
    append(job.read_only, recipe.read_only);
    if (qt_header_.folder) job.read_only.push_back(qt_header_.folder->path());
    append(job.read_only, settings_.read_only);
    append(job.environment, settings_.environment);
    Process process(job);
    // A Makefile may go on to run the game, which then waits for its player.
    const bool may_play = recipe.system == "Make" && target_.product == Product::program;
    std::string printed = may_play ? process.read_until_waiting() : "";
    const bool is_playing = may_play && !process.ending() && has_made_a_program();
    if (!is_playing) {
      process.close_input();
      printed += process.read_to_end();
    }
    log_ = read_log(process.without_folder(printed), recipe.directory, sources_);
    Ending ending = process.stop();
    if (!is_playing) return ending;
    if (!log_.errors.empty()) return {Ending::Kind::exited, 2};
    sources_.log_rescue("The Makefile also runs the program, so it was stopped there.");
    return {Ending::Kind::exited, 0};
  }

  bool has_made_a_program() const {
    return std::ranges::any_of(
        fs::recursive_directory_iterator(sources_.folder(),
                                         fs::directory_options::skip_permission_denied),
        [](const fs::directory_entry& entry) {
          return fs::is_regular_file(entry.symlink_status()) && is_elf_program(entry.path());
        });
  }

  bool is_remade_image(const std::string& name, const std::string& path) const {
    if (!is_image_name(name) || !fs::is_regular_file(path)) return false;
    const auto shipped = std::ranges::find(files_, name, &HandedInFile::name);
    return shipped != files_.end() && hash_of_file(shipped->path) != hash_of_file(path);
  }

  // Copies out what running needs, and gives the files among those that the build made.
  Names copy_out(const std::string& folder) const {
    copy_folder(sources_.folder(), folder);
    Names made;
    Names by_products;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      const std::string name = entry.path().lexically_relative(folder);
      if (sources_.has(name) && !is_remade_image(name, entry.path())) continue;
      if (has_extension(name, {".a", ".d", ".o"}) ||
          is_named(name, {".playgrade", ".qt5", ".qt6", "CMakeFiles"})) {
        by_products.push_back(entry.path());
      } else if (entry.is_regular_file()) {
        made.push_back(name);
      }
    }
    std::ranges::for_each(by_products, remove_folder);
    std::erase_if(made,
                  [&](const std::string& name) { return !fs::exists(fs::path(folder) / name); });
    std::ranges::sort(made);
    return made;
  }

  Build collect(const Recipe& recipe, Job job) const {
    Build build{.result = built,
                .message = recipe.system == "rubric"    ? "It builds with the rubric's command."
                           : recipe.system == "sources" ? "Its sources compile."
                           : recipe.system == "script"
                               ? "Its script compiles."
                               : fmt::format("It builds with {}.", recipe.system),
                .folder = std::make_shared<Scratch>(),
                .job = std::move(job)};
    if (const Names errors = log_.told("unproven"); !errors.empty()) {
      build.needs = "Unity";
      build.message = fmt::format(
          "It was played without what the stand-in could not compile. Only Unity can say whether "
          "that is a slip: {}",
          errors.front());
    }
    const fs::path folder = build.folder->path();
    const Names made = copy_out(folder);
    if (target_.product == Product::firmware) return keep_images(std::move(build), made);
    build.job.directory = recipe.directory;
    if (!fs::is_directory(folder / recipe.directory))
      return {failed, "The build removed its own folder."};
    if (!settings_.run.empty()) {
      build.job.command = {"sh", "-c", settings_.run};
    } else if (!recipe.run.empty()) {
      build.job.command = recipe.run;
      build.product = fs::path(recipe.directory) / recipe.product;
    } else {
      return choose_program(std::move(build), made);
    }
    return build;
  }

  static Build keep_images(Build build, const Names& made) {
    const fs::path whole = build.folder->path();
    const auto images = std::make_shared<Scratch>();
    for (const std::string& name : made) {
      const bool is_named_so = is_image_name(name);
      if (!is_named_so && !is_elf_program(whole / name)) continue;
      const fs::path copy = fs::path(images->path()) / (is_named_so ? name : name + ".elf");
      fs::create_directories(copy.parent_path());
      fs::rename(whole / name, copy);
    }
    build.folder = images;
    return build;
  }

  static Build choose_program(Build build, const Names& made) {
    const fs::path folder = build.folder->path();
    const auto from_start = [&](const std::string& name) {
      return "./" + fs::path(name).lexically_relative(build.job.directory).string();
    };
    Names programs;
    std::string libraries;
    for (const std::string& name : made) {
      if (!is_elf_program(folder / name)) continue;
      if (name.ends_with(".so") || contains(name, ".so.")) {
        libraries += (libraries.empty() ? "" : ":") + folder_of(from_start(name));
      } else {
        programs.push_back(name);
      }
    }
    const auto is_test = [](const std::string& name) {
      return looks_like_test(fs::path(name).filename());
    };
    if (!std::ranges::all_of(programs, is_test)) std::erase_if(programs, is_test);
    if (programs.empty()) return {failed, "The build ends without making a program."};
    const std::uint64_t first = hash_of_file(folder / programs[0]);
    for (const std::string& other : programs) {
      if (hash_of_file(folder / other) == first) continue;
      return {
          undecided,
          fmt::format("The build makes several programs, such as {} and {}; pick one "
                      "with the hint `build.run`.",
                      sim::printable(from_start(programs[0])), sim::printable(from_start(other)))};
    }
    build.product = programs[0];
    build.job.command = {from_start(programs[0])};
    if (!libraries.empty()) build.job.environment.push_back("LD_LIBRARY_PATH=" + libraries);
    return build;
  }

  const std::vector<HandedInFile>& files_;
  Sources sources_;
  const BuildSettings& settings_;
  const BuildTarget& target_;
  CompilerFlags flags_;
  QtHeader qt_header_;
  BuildLog log_;  // Of the last attempt.
};

}  // namespace

Build build_submission(const Submission& submission, const BuildSettings& settings,
                       const BuildTarget& target) {
  std::vector<HandedInFile> files;
  try {
    files = source_files(submission, settings.folder);
    drop_unitys_own_files(files);
  } catch (const sim::InputError& error) {
    return {undecided, fmt::format("The submission was not built: {}.", error.what())};
  }
  std::uintmax_t bytes = 0;
  for (const HandedInFile& file : files) bytes += is_folder(file) ? 0 : fs::file_size(file.path);
  if (std::cmp_greater(bytes, settings.build_limits.disk_bytes)) {
    return {undecided,
            "The submission was not built, as it is larger than the build's disk limit."};
  }

  KeptObjects objects(submission);
  const CacheEntry entry(cache_key(files, settings, target) + objects.key());
  std::optional<Build> cached = entry.load();
  Build build = cached ? std::move(*cached) : Builder(files, settings, target).build(objects);
  if (build.result != built) return build;
  if (!cached) entry.store(build);
  build.job.copy_of = build.folder->path();
  build.job.limits = settings.run_limits;
  append(build.job.read_only, settings.read_only);
  append(build.job.environment, settings.environment);
  return build;
}

Check builds_check() {
  return {"builds", "The submission builds.", {}, {}, as_found};
}

Evidence build_evidence(const Build& build) {
  if (build.result == missing_toolchain) throw std::runtime_error(build.message);
  using Outcome = Finding::Outcome;
  Finding finding{.outcome = build.result == built && build.needs.empty() ? Outcome::pass
                             : build.result == failed                     ? Outcome::fail
                                                                          : Outcome::review,
                  .message = build.message,
                  .notes = build.rescues,
                  .grounds = build.is_shipped_image ? Grounds::shipped_image : Grounds::own_work};
  if (!build.needs.empty()) finding.measured.set("needs", build.needs);
  if (!build.system.empty()) {
    finding.measured.set("system", build.system);
    finding.measured.set("sandbox", std::string(to_text(sandbox_tier())));
  }
  return {.finding = std::move(finding)};
}

}  // namespace grading
