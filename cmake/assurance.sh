# shellcheck shell=bash disable=SC2154
# The commands of cmake/run that test with other tools or on other machines.

clang=(clang-19 libclang-rt-19-dev llvm-19 lld-19)

run_constant_time() {
  local name compiler level builds=() levels status=0
  for name in {g++,clang,msan,m4}:{O0,O1,O2,O3,Os,LTO}; do
    [[ $name == msan:O0 || $name == m4:LTO ]] || builds+=("$name")
    [[ $name == msan:O0 || $name == m4:* ]] || builds+=("$name-dynamic")
  done
  builds+=({m0,m0-clang,m3,m23}:{O0-short,O1,O2,O3,Os})
  local known=("${builds[@]}" {m0,m0-clang,m3,m23}:{O2,Os}-short)
  for name in "$@"; do
    if [[ " ${known[*]} " != *" $name "* ]]; then
      echo "cmake/run: there is no build '$name'. There are: ${known[*]}" >&2
      exit 2
    fi
  done
  (($# == 0)) || builds=("$@")
  need "${cross[@]}" "${clang[@]}" qemu-system-arm valgrind python3 libunicorn-dev \
    libcapstone-dev libfmt-dev
  for compiler in g++ clang msan m4 m0 m0-clang m3 m23; do
    levels=()
    for name in "${builds[@]}"; do
      [[ $name != "$compiler":* ]] || levels+=("${name#*:}")
    done
    ((${#levels[@]} > 0)) || continue
    printf '\n== %s\n' "$compiler"
    if [[ $compiler =~ ^m(0|3|23) ]]; then
      for level in "${levels[@]}"; do
        if [[ $level == *-short ]]; then name=short; else name=full; fi
        build secrecy-gcc tracer "results_$name"
      done
    fi
    build "secrecy-${compiler/g++/gcc}" "${levels[@]/#/secrecy_}"
    level=$(IFS='|' && echo "${levels[*]}")
    check "secrecy-${compiler/g++/gcc}" -L "^($level)\$" || status=1
  done
  return "$status"
}

run_package_tests() {
  need "${cross[@]}" "${ntl[@]}" libeigen3-dev libfmt-dev libssl-dev clang-19 python3 pkgconf
  build package all
  check package "$@"
}

sanitizers=("${toolchain[@]}" "${clang[@]}" "${ntl[@]}" libfmt-dev catch2 python3 libcli11-dev)
sanitizers+=(libssl-dev)

# run_fuzzers [--sample] [SECONDS]
run_fuzzers() {
  local preset=fuzz
  [[ ${1:-} != --sample ]] || { preset=fuzz-sample && shift; }
  local seconds=${1:-60}
  if [[ ! $seconds =~ ^0*[1-9][0-9]*$ ]]; then
    echo "cmake/run: '$seconds' is not a number of seconds" >&2
    exit 2
  fi
  need "${sanitizers[@]}"
  build "$preset" fuzzers
  python3 -B "$root/tests/fuzz/run.py" "$root/build/$preset" "$seconds"
}

# run_sanitizers [--sample] [CTEST_ARGUMENT...]. The fuzzers' presets are used for the objects that
# they share.
run_sanitizers() {
  local preset=fuzz options=("$@") parts
  if [[ ${1:-} == --sample ]]; then
    preset=fuzz-sample
    options=(-E 'masked .*: every (change of one bit|altered byte)' "${@:2}") # all take one path
  fi
  need "${sanitizers[@]}"
  configure "$preset" "-DRINGFENCE_VECTORS=${RINGFENCE_VECTORS:-}"
  read -ra parts <"$root/build/$preset/parts.txt"
  compile "$preset" "${parts[@]/%/_tests}" fuzzers
  check "$preset" "${options[@]}"
}

run_portability() {
  local preset presets=("$@")
  (($# > 0)) || presets=(aarch64 neon-clang arm s390x no-avx mingw libcxx)
  for preset in "${presets[@]}"; do
    case $preset in
      aarch64) need g++-aarch64-linux-gnu qemu-user catch2 ;;
      neon) need g++-aarch64-linux-gnu qemu-user ;;
      neon-clang) need g++-aarch64-linux-gnu qemu-user clang-19 ;;
      s390x) need g++-s390x-linux-gnu qemu-user ;;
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
    check "$preset"
  done
}

run_arm_count() {
  local preset=neon
  need "${toolchain[@]}" python3 g++-aarch64-linux-gnu qemu-user
  if [[ ${1:-} == clang ]]; then need clang-19 && preset=neon-clang && shift; fi
  build "$preset" count_ml_kem count_ml_dsa
  python3 -B "$root/bench/aarch64/count.py" "$@" \
    "$root/build/$preset/tests/portability/count"/count_ml_{kem,dsa}
}
