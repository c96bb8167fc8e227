# shellcheck shell=bash disable=SC2154
# The benchmarks' command of cmake/run.

# run_benchmarks [PATTERN]
run_benchmarks() {
  need "${toolchain[@]}" "${ntl[@]}" libbenchmark-dev python3-matplotlib
  local pattern=${1:-.} presets=(bench) compilers=(g++) results=() preset program
  if command -v clang++-19 >/dev/null; then presets+=(bench-clang) compilers+=(clang++-19); fi
  if [[ compiling =~ $pattern ]]; then
    "$(system_python)" -B "$root/bench/compile_time.py" "${compilers[@]}"
    [[ $pattern != compil* ]] || return 0
  fi
  if command -v cargo >/dev/null; then
    need clang-19 libclang-19-dev make # for the crates that hold C
  else
    echo "cargo was not found, so of the peers only NTL and an installed liboqs take part." >&2
  fi
  for preset in "${presets[@]}"; do
    configure "$preset" "-DRINGFENCE_BENCH_PATTERN=$pattern" "-DRINGFENCE_WIDTHS=${RINGFENCE_WIDTHS:-}"
    compile "$preset" all
  done
  for preset in "${presets[@]}"; do
    for program in $(<"$root/build/$preset/programs.txt"); do
      results+=("$root/build/$preset/$program.json")
      "$root/build/$preset/bench/$program" "--benchmark_filter=$pattern" \
        "--benchmark_out=$root/build/$preset/$program.json"
    done
  done
  "$(system_python)" -B "$root/bench/report.py" --plots "$root/build/bench" "${results[@]}"
}
