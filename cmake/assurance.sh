# shellcheck shell=bash disable=SC2154
# The commands of cmake/run that test with other tools or on other machines.

clang=(clang-19 libclang-rt-19-dev llvm-19 lld-19)

run_constant_time() {
  need "${cross[@]}" "${clang[@]}" qemu-system-arm valgrind python3
  python3 -B "$root/tests/secrecy/run.py" "$@"
}

run_package_tests() {
  need "${cross[@]}" "${ntl[@]}" libeigen3-dev libfmt-dev clang-19 python3
  build package all
  ctest --test-dir "$root/build/package" --output-on-failure -j "$(cores)" "$@"
}

run_fuzzers() {
  need "${toolchain[@]}" "${clang[@]}" "${ntl[@]}" libeigen3-dev python3
  python3 -B "$root/tests/fuzz/run.py" "${1:-60}"
}

run_portability() {
  local preset presets=("$@")
  (($# > 0)) || presets=(aarch64 arm s390x no-avx mingw libcxx)
  for preset in "${presets[@]}"; do
    case $preset in
      aarch64 | s390x) need "g++-$preset-linux-gnu" qemu-user ;;
      arm) need g++-arm-linux-gnueabihf qemu-user ;;
      no-avx) need qemu-user ;;
      mingw) need g++-mingw-w64-x86-64-posix ;;
      libcxx) need clang-19 libc++-19-dev libc++abi-19-dev ;;
      *)
        echo "cmake/run: there is no machine '$preset'; see cmake/run help" >&2
        exit 2
        ;;
    esac
    need "${toolchain[@]}" python3
    printf '\n== %s\n' "$preset"
    build "$preset" all
    ctest --test-dir "$root/build/$preset" --output-on-failure --no-tests=error -j "$(cores)"
  done
}
