// From what a user calls a function or a variable, to where it is.
#pragma once

#include "options.hpp"

namespace campaign {

/// A C++ name may lack its namespaces, template arguments and parameters, while only one fits.
/// Each of these also takes an address, and throws with the cause if the text names nothing.
Region function_named(const Image& image, const std::string& text);
/// SYMBOL[+OFFSET][:SIZE] or ADDRESS:SIZE, in flash or RAM. `size` is for a text that tells none.
Region place_named(const Image& image, const std::string& text, u32 size = 0);
/// A number, or the address of SYMBOL[+OFFSET].
u32 value_named(const Image& image, const std::string& text);

}  // namespace campaign
