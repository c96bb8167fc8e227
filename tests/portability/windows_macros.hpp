// The standard library undefines min and max, so it comes first here, and they are put back.
#pragma once

#ifdef _WIN32
#include <bits/stdc++.h>
#undef NOMINMAX
#include <windows.h>
#ifndef min
#error "windows.h was expected to define min"
#endif
#endif
