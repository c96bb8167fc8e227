// What a call takes of the heap and of the stack. memory.cpp replaces `operator new` to count it.
#pragma once

#include <cstddef>
#include <functional>

#include <ringfence/core/status.hpp>

namespace test {

struct Use {
  ringfence::Status status;
  std::size_t allocations;
  std::size_t heap;
  std::size_t stack;  ///< with the thread's own bookkeeping, which the system puts there
};

/// Runs `work` in a thread whose stack was painted, and sees how much paint is gone.
Use measure(const std::function<ringfence::Status()>& work);

/// Whether `work` succeeds with no allocation and in so much stack. It prints what it took.
bool fits(const char* name, std::size_t kilobytes, const std::function<ringfence::Status()>& work);

}  // namespace test
