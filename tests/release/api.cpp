// A program written against the first release, which uses every public call. Its files may not
// change: a new call gets a new file.
#include <cstdio>

void use_arithmetic();
void use_schemes();
void use_masking();
void use_key_files();
void use_research();
void use_freivalds();

int main() {
  use_arithmetic();
  use_schemes();
  use_masking();
  use_key_files();
  use_research();
  use_freivalds();
  std::puts("Every public call works.");
}
