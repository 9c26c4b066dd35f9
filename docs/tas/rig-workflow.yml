# Copy this to .github/workflows/rig.yml in a repository of firmware. docs/tas/rig.md sets up the runner.
name: Longan Nano

# Not pull_request: that would run a stranger's code on the Pi.
on: [push, workflow_dispatch]

# A second job that found the rig taken would end in an error, so it waits here.
concurrency:
  group: longan-nano
  cancel-in-progress: false

permissions:
  contents: read

jobs:
  board:
    runs-on: [self-hosted, linux, ARM64]
    timeout-minutes: 45
    env:
      PLAYGRADE_RIG: pi5-2023-v0
      # Your copy of the GD32VF103 firmware library, on the Pi. docs/tas/nano-builds.md has the rest.
      PLAYGRADE_GD32V_SDK: /opt/gd32vf103-library
    steps:
      - run: rm -rf results
      # As the one submission of a class, which Playgrade builds from its platformio.ini.
      - uses: actions/checkout@v4
        with:
          path: handins/firmware
      - name: Check the rig
        run: playgrade hil doctor
      # It fails unless every check that it was to play has passed; results/junit.xml says which.
      - name: Build, and grade on the board
        run: playgrade hil grade sokoban handins --bounce -o results
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results
          path: results
