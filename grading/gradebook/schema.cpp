#include "grading/gradebook/tables.hpp"

namespace grading {
namespace {

// Points and per cents are in hundredths, and times in seconds since 1970 unless they say
// otherwise.
constexpr std::string_view first_version = R"(
CREATE TABLE assignment (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  name TEXT NOT NULL,
  game TEXT NOT NULL,
  rubric TEXT NOT NULL DEFAULT ''
);
-- Everyone whom `grade` has found, with a result or not. Empty if only `check` has been here.
CREATE TABLE class (id TEXT PRIMARY KEY NOT NULL) WITHOUT ROWID;
-- A rubric's checks, then its groups. Lists are separated by spaces.
CREATE TABLE items (
  rubric TEXT NOT NULL,
  position INTEGER NOT NULL,
  check_id TEXT,
  rule TEXT NOT NULL,
  needed_checks TEXT NOT NULL,
  manual INTEGER NOT NULL,
  points INTEGER NOT NULL,
  account INTEGER NOT NULL,
  veto INTEGER NOT NULL,
  members TEXT NOT NULL,
  count INTEGER NOT NULL,
  pools INTEGER NOT NULL,
  needs TEXT NOT NULL,
  runs_behind_review INTEGER NOT NULL,
  hidden INTEGER NOT NULL,
  group_id TEXT NOT NULL,
  PRIMARY KEY (rubric, position)
);
CREATE TABLE submissions (
  id TEXT PRIMARY KEY NOT NULL,
  rubric TEXT NOT NULL,
  outdated INTEGER NOT NULL,
  fingerprint TEXT NOT NULL,
  hints TEXT NOT NULL,
  playgrade TEXT NOT NULL,
  setup TEXT NOT NULL,
  refusal TEXT NOT NULL,
  name TEXT NOT NULL,
  lms TEXT NOT NULL,
  attempt INTEGER NOT NULL,
  attempts INTEGER NOT NULL,
  handed_in INTEGER,
  handed_in_is_utc INTEGER NOT NULL,
  flagged_late INTEGER NOT NULL,
  missing INTEGER NOT NULL,
  late_seconds INTEGER NOT NULL,
  late_penalty INTEGER NOT NULL,
  late_of_maximum INTEGER NOT NULL,
  late_undecided INTEGER NOT NULL,
  late_message TEXT NOT NULL
);
CREATE TABLE members (
  submission TEXT NOT NULL REFERENCES submissions ON DELETE CASCADE,
  position INTEGER NOT NULL,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  PRIMARY KEY (submission, position)
) WITHOUT ROWID;
CREATE TABLE judgements (
  submission TEXT NOT NULL REFERENCES submissions ON DELETE CASCADE,
  position INTEGER NOT NULL,
  check_id TEXT NOT NULL,
  verdict TEXT NOT NULL CHECK (verdict IN ('pass', 'fail', 'review', 'error')),
  waives_veto INTEGER NOT NULL,
  message TEXT NOT NULL,
  replay TEXT,
  tick INTEGER,
  scenario TEXT NOT NULL,
  judge TEXT NOT NULL,
  replay_hash TEXT NOT NULL,
  PRIMARY KEY (submission, position)
) WITHOUT ROWID;
CREATE TABLE measurements (
  submission TEXT NOT NULL REFERENCES submissions ON DELETE CASCADE,
  judgement INTEGER NOT NULL,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  value NOT NULL,
  is_boolean INTEGER NOT NULL,
  PRIMARY KEY (submission, judgement, position)
) WITHOUT ROWID;
CREATE TABLE notes (
  submission TEXT NOT NULL REFERENCES submissions ON DELETE CASCADE,
  judgement INTEGER NOT NULL,
  position INTEGER NOT NULL,
  text TEXT NOT NULL,
  PRIMARY KEY (submission, judgement, position)
) WITHOUT ROWID;
-- What is needed to judge a submission again. It outlives a replaced row of `submissions`.
CREATE TABLE evidence (submission TEXT PRIMARY KEY NOT NULL, bytes BLOB NOT NULL);
-- Only ever added to, even when a submission goes. The latest row for a check stands, and one whose
-- `passes` is null clears the mark.
CREATE TABLE marks (
  submission TEXT NOT NULL,
  check_id TEXT NOT NULL,
  at_microseconds INTEGER NOT NULL,
  marker TEXT NOT NULL,
  passes INTEGER,
  points INTEGER,
  note TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  out_of INTEGER NOT NULL,
  PRIMARY KEY (submission, check_id, at_microseconds)
) WITHOUT ROWID;
-- What regrades have changed and not yet reported, so that one that is killed loses none of it.
CREATE TABLE changes (
  submission TEXT NOT NULL,
  score_before INTEGER NOT NULL,
  pending_before INTEGER NOT NULL,
  score_after INTEGER NOT NULL,
  pending_after INTEGER NOT NULL,
  why TEXT NOT NULL
);
)";

constexpr std::string_view second_version = R"(
-- A number of grading::Grounds.
ALTER TABLE judgements RENAME COLUMN waives_veto TO grounds;
UPDATE judgements SET grounds = 2 WHERE (submission, position) IN
  (SELECT submission, judgement FROM notes WHERE text LIKE 'The sources were not built, so the %');
UPDATE judgements SET grounds = 3 WHERE (submission, position) IN
  (SELECT submission, judgement FROM measurements WHERE name = 'self_reported');

-- What a check asks of the work, as SETUP/OWN. Of older rows only the setup is known.
ALTER TABLE items ADD COLUMN terms TEXT NOT NULL DEFAULT '';
UPDATE items SET terms = coalesce(
    (SELECT setup || '/' FROM submissions WHERE submissions.rubric = items.rubric), '')
  WHERE NOT manual OR (SELECT game FROM assignment) != '';

-- A mark is replaced only by one whose maker could see it, so after a merge several may be left.
ALTER TABLE marks ADD COLUMN terms TEXT NOT NULL DEFAULT '';
ALTER TABLE marks ADD COLUMN of_missing INTEGER NOT NULL DEFAULT 0;
ALTER TABLE marks ADD COLUMN replaced INTEGER NOT NULL DEFAULT 0;
UPDATE marks SET
  terms = coalesce((SELECT items.terms FROM items JOIN submissions USING (rubric)
    WHERE submissions.id = marks.submission AND items.check_id = marks.check_id), ''),
  of_missing = fingerprint IN (SELECT fingerprint FROM submissions WHERE missing),
  replaced = at_microseconds < (SELECT max(at_microseconds) FROM marks AS later
    WHERE later.submission = marks.submission AND later.check_id = marks.check_id);

-- The ids of a mark's comments, with a space after each. `points` is what it has before theirs.
ALTER TABLE marks ADD COLUMN comments TEXT NOT NULL DEFAULT '';
-- A Mark::Start.
ALTER TABLE marks ADD COLUMN start INTEGER NOT NULL DEFAULT 0;
-- Ids are random, so that copies can be merged, and sort in the order of their making.
CREATE TABLE comments (
  id TEXT PRIMARY KEY NOT NULL,
  check_id TEXT NOT NULL,
  text TEXT NOT NULL,
  points INTEGER NOT NULL,
  removed INTEGER NOT NULL,
  marker TEXT NOT NULL,
  at_microseconds INTEGER NOT NULL
) WITHOUT ROWID;
-- Who is to mark each submission, where the class has been split.
CREATE TABLE shares (
  submission TEXT PRIMARY KEY NOT NULL,
  marker TEXT NOT NULL,
  at_microseconds INTEGER NOT NULL
) WITHOUT ROWID;
-- When each result last changed, so that an open desk reads only those. '' stands for them all.
CREATE TABLE revisions (revision INTEGER PRIMARY KEY AUTOINCREMENT, submission TEXT NOT NULL UNIQUE);

CREATE TABLE aliases (
  submission TEXT NOT NULL REFERENCES submissions ON DELETE CASCADE,
  position INTEGER NOT NULL,
  alias TEXT NOT NULL,
  PRIMARY KEY (submission, position)
) WITHOUT ROWID;
-- What `grade` found that could make a grade wrong. Those of marks and verdicts are worked out.
CREATE TABLE holdups (
  submission TEXT NOT NULL REFERENCES submissions ON DELETE CASCADE,
  position INTEGER NOT NULL,
  cause TEXT NOT NULL,
  detail TEXT NOT NULL,
  PRIMARY KEY (submission, position)
) WITHOUT ROWID;
CREATE TABLE class_holdups (cause TEXT NOT NULL, detail TEXT NOT NULL, PRIMARY KEY (cause, detail));
-- Holdups that a person has accepted, or has opened again. The whole class is the submission ''.
CREATE TABLE settlements (
  submission TEXT NOT NULL,
  subject TEXT NOT NULL,
  cause TEXT NOT NULL,
  detail TEXT NOT NULL,
  accepted INTEGER NOT NULL,
  marker TEXT NOT NULL,
  at_microseconds INTEGER NOT NULL,
  PRIMARY KEY (submission, subject)
) WITHOUT ROWID;

-- The work, and for goals the level, on which a submission's hints or time was first used.
CREATE TABLE first_uses (
  submission TEXT NOT NULL,
  given TEXT NOT NULL,
  work TEXT NOT NULL,
  PRIMARY KEY (submission, given)
) WITHOUT ROWID;
INSERT INTO first_uses SELECT id, hints,
    fingerprint || iif((SELECT game FROM assignment) != '', setup, '')
  FROM submissions;

-- The submission that each student last had, so that marks can follow them to another.
CREATE TABLE owners (
  student TEXT NOT NULL,
  submission TEXT NOT NULL,
  had_work INTEGER NOT NULL,
  PRIMARY KEY (student, submission)
) WITHOUT ROWID;
INSERT INTO owners SELECT DISTINCT coalesce(members.id, submissions.id), submissions.id, NOT missing
  FROM submissions LEFT JOIN members ON members.submission = submissions.id
  WHERE submissions.id IN (SELECT id FROM class);

-- What the last `grade` was told, and what it read.
ALTER TABLE assignment ADD COLUMN built_in TEXT NOT NULL DEFAULT '';
ALTER TABLE assignment ADD COLUMN lms TEXT NOT NULL DEFAULT '';
ALTER TABLE assignment ADD COLUMN attempt INTEGER NOT NULL DEFAULT 0;
ALTER TABLE assignment ADD COLUMN roster_groups INTEGER NOT NULL DEFAULT 0;
ALTER TABLE assignment ADD COLUMN graded_at_microseconds INTEGER NOT NULL DEFAULT 0;
CREATE TABLE own_attempts (student TEXT PRIMARY KEY NOT NULL, attempt INTEGER NOT NULL);
CREATE TABLE inputs (
  role INTEGER NOT NULL,
  path TEXT NOT NULL,
  nearby TEXT NOT NULL,
  stamp TEXT NOT NULL,
  content TEXT NOT NULL
);
)";

constexpr std::string_view third_version = R"(
-- The course's time zone, and the deadline of a student who has an extension.
ALTER TABLE submissions ADD COLUMN late_zone TEXT NOT NULL DEFAULT '';
ALTER TABLE submissions ADD COLUMN late_extension INTEGER;
)";

}  // namespace

const io::Schema& gradebook_schema() {
  static const io::Schema schema{
      "gradebook", 0x5047424B, {first_version, second_version, third_version}};
  return schema;
}

}  // namespace grading
