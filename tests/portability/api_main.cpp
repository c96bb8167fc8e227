// The part of ../release/api.cpp that needs only the standard library.
void use_arithmetic();
void use_schemes();
void use_masking();
void use_key_files();

int main() {
  use_arithmetic();
  use_schemes();
  use_masking();
  use_key_files();
}
