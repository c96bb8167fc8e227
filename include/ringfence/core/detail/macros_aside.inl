// Standard headers cannot follow these macros, which Arduino defines. macros_back.inl restores
// them.
#pragma push_macro("min")
#pragma push_macro("max")
#pragma push_macro("abs")
#pragma push_macro("round")
#undef min
#undef max
#undef abs
#undef round
