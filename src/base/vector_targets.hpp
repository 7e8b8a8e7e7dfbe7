// The instruction sets that Highway is not to compile for. It must come before any header of Highway's.
#pragma once

// The vector code uses operators and arrays of vectors, which vectors of no fixed size do not have.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
