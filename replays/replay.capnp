@0x9ca747f2efb92c82;

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("replays::schema");

# What a replay file holds. docs/reference/replays.md describes the checksummed container around it.
# Fields may be added; one that older readers must not ignore raises the format version.
struct Replay {
  formatVersion @0 :UInt32;
  game @1 :Text;
  rulesVersion @2 :UInt32;
  tickMs @3 :UInt32;
  keys @4 :List(Text);        # Bit n of a key set stands for keys[n].
  seed @5 :UInt64;
  settings @6 :List(Setting); # All of them, so that a changed default cannot alter an old run.
  level @7 :Level;            # Absent for the game's own.
  inputs @8 :Inputs;
  markers @9 :List(Marker);
  status @10 :Status;

  union {
    simulated @11 :StateHashes;
    observed @12 :List(Chunk);
  }
}

enum Status {
  playing @0;
  won @1;
  lost @2;
  quit @3;
}

struct Setting {
  name @0 :Text;
  union {
    number @1 :Int64;
    flag @2 :Bool;
    text @3 :Text;
  }
}

struct Level {
  title @0 :Text;
  text @1 :Text;
}

# The changes of input as columns of varints, a struct apiece being several times the size.
struct Inputs {
  ticks @0 :UInt64;
  gaps @1 :Data;    # Ticks since the change before.
  keys @2 :Data;    # The key set << 3, plus 1 for a click, 2 for text and 4 for data.
  events @3 :Data;  # A click's x and y (zigzag); text and data as a length and bytes.
}

struct Marker {
  tick @0 :UInt64;
  text @1 :Text;
}

struct StateHashes {
  interval @0 :UInt32;
  checkpoints @1 :List(UInt16);  # The low bits of the hash at ticks 0, interval, 2 * interval...
  last @2 :UInt64;
}

# A keyframe and the deltas that follow it (observation_delta.cpp), as one zstd frame.
struct Chunk {
  firstTick @0 :UInt64;
  lastTick @1 :UInt64;
  frames @2 :Data;
}
