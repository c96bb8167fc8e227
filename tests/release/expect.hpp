// The assertions of the programs here, which need no framework, so that any target can run them.
#pragma once

#include <cstdio>
#include <cstdlib>

#include <ringfence/core/status.hpp>

namespace rf = ringfence;

inline void expect(bool condition, const char* text, const char* file, int line) {
  if (condition) return;
  std::printf("%s:%d: FAILED: %s\n", file, line, text);
  std::exit(1);
}

#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define EXPECT_OK(...) EXPECT((__VA_ARGS__) == rf::Status::ok)
