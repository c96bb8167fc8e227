void use_freivalds() {}
