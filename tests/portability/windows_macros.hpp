// Comes before the library. Microsoft's windows.h defines min and max in C++ too, and MinGW's does
// not. The standard library would undefine them, so it is first.
#pragma once

#include <bits/stdc++.h>
#include <windows.h>

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
