// What an LMS's download says about who handed in what: Blackboard's receipts, every LMS's file
// names, Gradescope's index, times of handing in, and the roster.
#include <algorithm>

#include "grading/intake/canvas_renames.hpp"
#include "grading/intake/downloads.hpp"
#include "grading/intake/roster.hpp"
#include "grading/intake/timing.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"
#include "sim/fuzz/harness/harness.hpp"

namespace fuzz {
namespace {

using namespace grading;
namespace fs = std::filesystem;

enum Reader { receipt, file_names, gradescope, roster, readers };

void read_download(const Listing& entries) {
  if (!accepts([&] { recognise_lms(entries); })) return;
  for (const std::string_view lms : lms_names) {
    for (const Claim& claim : claims_of(lms, entries)) {
      check(!claim.id.empty() && sim::is_utf8(claim.id), "an id is UTF-8");
      check(std::ranges::count(entries, fs::path(claim.part.path)) > 0, "a part is an entry");
      const std::string& name = claim.part.name;
      check(name != ".." && name.find('/') == name.npos, "a part stays in its student's folder");
      const std::string before = before_canvas_rename(name).value_or("file");
      check(before.find_first_not_of('.') != before.npos, "so does one that Canvas renamed");
    }
  }
}

void read_receipt(std::string_view bytes) {
  const std::string stem = "Lab_1_a_b_attempt_2025-03-09-23-59-00";
  const fs::path path = scratch_file(stem + ".txt", bytes);
  const Listing entries{path, path.parent_path() / (stem + "_game.zip")};
  read_download(entries);
  const std::vector<Claim> claims = claims_of("blackboard", entries);
  check(claims.size() == 2 && claims[0].id == claims[1].id, "no receipt loses a student's work");
}

void read_names(std::string_view lines) {
  static const fs::path folder = scratch_path("download");
  Listing entries;
  for (const std::string_view name : sim::split_lines(lines)) {
    if (entries.size() == 8) break;
    if (name.find_first_of({"/\0", 2}) == name.npos) entries.push_back(folder / name);
  }
  read_download(entries);
}

void read_index(std::string_view bytes) {
  const fs::path path = scratch_file(std::string(gradescope_index), bytes);
  read_download({path, path.parent_path() / "submission_1", path.parent_path() / "submission_2"});
}

void read_sheet(std::string_view bytes, const std::string& lms) {
  std::optional<Sheet> sheet;
  if (!accepts([&] { sheet = read_roster(scratch_file("roster.csv", bytes)); }) || !sheet) return;
  Intake intake{{{.id = "1", .origin = {.name = "Red", .lms = lms}}, {.id = "ann"}}};
  if (accepts([&] { apply_roster(*sheet, intake); })) {
    check(std::ranges::adjacent_find(intake.submissions, {}, &Submission::id) ==
              intake.submissions.end(),
          "no two submissions have one id");
  }

  check(timings_of(*sheet).size() == sheet->rows().size(), "each row has a timing");

  if (sheet->rows().empty() || bytes.starts_with("PK\3\4")) return;
  std::vector<Sheet::Row> rows = sheet->rows();
  const std::size_t column = sheet->header().cells.size() - 1;
  sheet->set(0, column, "12.5");
  rows[0].cells.resize(std::max(rows[0].cells.size(), column + 1));
  rows[0].cells[column] = "12.5";
  const auto same_header = [&](const std::vector<Sheet::Row>& all) -> std::optional<std::size_t> {
    const auto found = std::ranges::find_if(all, [&](const Sheet::Row& row) {
      return row.line == sheet->header().line && row.cells == sheet->header().cells;
    });
    if (found == all.end()) return std::nullopt;
    return found - all.begin();
  };
  if (sheet->charset() != "UTF-8") return void(sheet->bytes());  // The next guess may differ.
  const Sheet marked(scratch_file("marked.csv", sheet->bytes()), same_header, "no header");
  check(std::ranges::equal(marked.rows(), rows, {}, &Sheet::Row::cells, &Sheet::Row::cells),
        "a mark changes its own cell alone");
}

}  // namespace

std::vector<std::string> seeds() {
  return {
      with_choice(receipt, "Name: Ann Lee (a_b)\r\nAssignment: Lab_1\r\n"),
      with_choice(receipt, "\uFEFF姓名：李 (b)\n"),
      with_choice(file_names, "leeann_LATE_11_21_game.zip\nanon_x1_22_a.c\nbo_12_text.html\n"),
      with_choice(file_names, "Ann Lee_11_assignsubmission_file_a.c\nRed_assignsubmission_file\n"),
      with_choice(file_names, "ann@x.edu_2_handin.tar\n3_my_bo@x.edu_hand_in.c\n"),
      with_choice(file_names,
                  "L_ann_attempt_2025-03-09-23-59-00_\xE9.c\n"
                  "L_bo_attempt_2025-03-09-23-59-00.txt\n"),
      with_choice(gradescope,
                  "submission_1:\n  :submitters:\n  - :name: &n Ann\n    :sid: '1'\n"
                  "  - {:name: *n, :email: !binary Ym8=}\n"
                  "  :created_at: 2025-03-01 23:59:12.000000000 -08:00\n  :history: [{a: b}]\n"),
      with_choice(roster, "id,handed in\n1,2025-03-09 23:59-x\nann,2025-03-09 23:59:\n"),
      with_choice(roster,
                  "id,handed in,due date\n1,3/11/25 10:00 PM,45727.9166\nann,11-Mar-25 22h00\n"),
      with_choice(roster,
                  "ID,Name,Status,Note,Max,Abgabe\nTeilnehmer/in1,A,Entwurf - bis: 2025年3月14日 "
                  "23:59,,100,11. März 2025 22:00\n"),
      with_choice(roster, source_file("cli/tests/frozen/0.1.0/roster.csv")),
      with_choice(roster,
                  "Title\nid;name;group;submitted\n01;\"Lee; \"\"A\"\"\";Red;"
                  "2025-03-09T23:59 +01:00\r\nbo;Bo;Red\n"),
      with_choice(roster,
                  "Identifier,Full name,Last modified (submission),Grade\n"
                  "Participant 1,Ann,\"Sunday, 9 March 2025, 11:59 PM\",\n"),
      with_choice(roster, std::string_view("\xFF\xFEi\0d\0\t\0x\0\n\0001\0\n\0", 16)),
  };
}

void run(std::string_view input) {
  const std::size_t reader = take_choice(input, readers);
  if (reader == receipt) read_receipt(input);
  if (reader == file_names) read_names(input);
  if (reader == gradescope) read_index(input);
  if (reader == roster) read_sheet(input, input.size() % 2 == 0 ? "moodle" : "canvas");
}

}  // namespace fuzz
