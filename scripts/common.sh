# shellcheck shell=bash
# What the other scripts share. Sourcing it moves to the root of the project.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# build_preset PRESET [ARGUMENT...]: configures build/PRESET and builds it; the arguments go to `cmake --build`.
build_preset() {
  local preset=$1 launcher
  shift
  launcher=$(command -v ccache || true)
  # With paths relative to the root, every checkout hits the same cache entries.
  export CCACHE_BASEDIR=${CCACHE_BASEDIR:-$PWD}
  # Ninja's own default starts more compilers than there are cores.
  export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(cores)}
  local configure=(cmake --preset "$preset" --log-level=WARNING -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher")
  "${configure[@]}" >/dev/null
  # When a folder's compiler changes, CMake starts afresh and forgets the rest of the preset, sanitizers too.
  grep -q '^CMAKE_BUILD_TYPE:STRING=.' "build/$preset/CMakeCache.txt" || "${configure[@]}" >/dev/null
  # Away from a terminal, Ninja would print a line for each file.
  if [[ -t 1 ]]; then
    cmake --build --preset "$preset" "$@"
  else
    cmake --build --preset "$preset" "$@" | sed -u -E '/^\[[0-9]+\/[0-9]+\] /d'
  fi
}

# test_preset PRESET [ARGUMENT...]: runs CTest, and prints only the failures and the summary.
test_preset() {
  local ctest=(ctest --preset "$1" --parallel "$(cores)" --no-label-summary "${@:2}")
  if [[ -t 1 ]]; then
    "${ctest[@]}" --progress
  else
    "${ctest[@]}" | sed -u -E '/^ +Start +[0-9]+: /d; /^ *[0-9]+\/[0-9]+ Test +#[0-9]+: .*(Passed|Skipped|\(Disabled\)) +[0-9.]+ sec$/d'
  fi
}

cores() {
  getconf _NPROCESSORS_ONLN
}
