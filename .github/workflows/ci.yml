name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install --yes git ca-certificates bzip2
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run

  # The compilers that Debian cannot run: they must build the product and give the pinned hash.
  native:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: MSVC x64, os: windows-latest, flags: -A x64}
          - {name: MSVC x86, os: windows-latest, flags: -A Win32}
          - {name: macOS, os: macos-latest, flags: -DCMAKE_BUILD_TYPE=Release}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: microsoft/vcpkg
          path: build/vcpkg
      - run: >
          cmake -S . -B build/native ${{ matrix.flags }}
          -DCMAKE_TOOLCHAIN_FILE=build/vcpkg/scripts/buildsystems/vcpkg.cmake
          "-DVCPKG_MANIFEST_FEATURES=command;tests" -DABUT_BUILD_COMMAND=ON -DABUT_BUILD_TESTS=ON
      - run: cmake --build build/native --config Release --parallel 4 --target portability_replay
      - run: ctest --test-dir build/native -C Release -L portability --output-on-failure --no-tests=error
      - if: runner.os == 'Windows'
        run: cmake --build build/native --config Release --target portability_headers
      - run: cmake --build build/native --config Release --parallel 4 --target abut_command
      - run: cmake --install build/native --config Release --prefix build/installed
