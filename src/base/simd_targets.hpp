// The instruction sets that Highway must not compile for. Include this before any Highway header. The SIMD
// code uses operators and arrays of vectors, which scalable vectors lack. Highway 1.0.3 does not compile
// where AVX3_DL is the baseline, as it is with `-march=native` on Ice Lake or Zen 4.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_AVX3_DL)
#endif
