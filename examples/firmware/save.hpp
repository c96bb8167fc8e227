// For the programs that run on the build machine.
#pragma once

#include <fstream>

#include <ringfence/core/bytes.hpp>

inline bool save(const char* name, ringfence::ByteView bytes) {
  std::ofstream file(name, std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()),
             static_cast<std::streamsize>(bytes.size()));
  return file.flush().good();
}
