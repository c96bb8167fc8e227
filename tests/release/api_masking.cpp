void use_masking() {}
