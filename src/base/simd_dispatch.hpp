// The choice of the vector instruction set.
#pragma once

namespace maniple {

/// Has Highway ask the processor now. Otherwise the first step would, which is slow on a virtual machine.
void choose_simd_target();

}  // namespace maniple
