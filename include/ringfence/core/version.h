/* The release that these headers belong to. This header is C and C++. */
#pragma once

/* The top CMakeLists.txt reads the project's version from these three lines. */
#define RINGFENCE_VERSION_MAJOR 0
#define RINGFENCE_VERSION_MINOR 2
#define RINGFENCE_VERSION_PATCH 0

/* A number that grows with each release, also in #if: 1.2.3 is 10203. */
#define RINGFENCE_VERSION \
  (RINGFENCE_VERSION_MAJOR * 10000 + RINGFENCE_VERSION_MINOR * 100 + RINGFENCE_VERSION_PATCH)

/* A string literal, such as "1.2.3". */
#define RINGFENCE_VERSION_STRING \
  RINGFENCE_DETAIL_DOTTED(RINGFENCE_VERSION_MAJOR, RINGFENCE_VERSION_MINOR, RINGFENCE_VERSION_PATCH)

#define RINGFENCE_DETAIL_DOTTED(x, y, z) RINGFENCE_DETAIL_QUOTED(x, y, z) /* expands them first */
#define RINGFENCE_DETAIL_QUOTED(x, y, z) #x "." #y "." #z
