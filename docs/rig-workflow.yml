# Copy this to .github/workflows/rig.yml in a repository of firmware. docs/rig.md sets up the runner.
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
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: pipx run platformio run
      - uses: actions/upload-artifact@v4
        with:
          name: firmware
          path: .pio/build/sipeed-longan-nano/firmware.elf
          if-no-files-found: error

  board:
    needs: build
    runs-on: [self-hosted, linux, ARM64]
    timeout-minutes: 45
    env:
      PLAYGRADE_RIG: pi5-2023-v0
    steps:
      - run: rm -rf firmware.elf results
      - uses: actions/download-artifact@v4
        with:
          name: firmware
      - name: Check the rig
        run: playgrade hil doctor
      # It fails unless every check that it was to play has passed; results/junit.xml says which.
      - name: Grade on the board
        run: playgrade hil grade sokoban firmware.elf --bounce -o results
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results
          path: results
