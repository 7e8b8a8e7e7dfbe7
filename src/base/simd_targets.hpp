// The instruction sets that Highway is not to compile for. It must come before any header of Highway's.
#pragma once

// The vector code uses operators and arrays of vectors, which vectors of no fixed size do not have.
// Highway 1.0.3 does not compile where AVX3_DL is the baseline, as `-march=native` makes it on Ice Lake or
// Zen 4.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_AVX3_DL)
#endif
