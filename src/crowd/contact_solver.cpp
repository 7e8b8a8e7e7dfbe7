#include "crowd/contact_solver.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/contact_solver.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "crowd/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace maniple::HWY_NAMESPACE {

constexpr float kRelaxation = 0.6F;

HWY_INLINE std::span<const PairRow> rows_of(const SortedCrowd& crowd, const Chunk& chunk,
                                            std::uint32_t index) {
  const ChunkPairs& pairs = crowd.chunks[chunk.number];
  const std::uint32_t block = (index - chunk.begin) / kBlock;
  return {pairs.rows.data() + pairs.first_row[block], pairs.rows.data() + pairs.first_row[block + 1]};
}

void relax_contacts_simd(SortedCrowd& crowd, const Chunk& chunk) {
  const Floats zero = hn::Zero(kFloats);
  const Floats quantum = all(crowd.quantum);
  for (std::uint32_t at = chunk.begin; at < chunk.end; at += lanes()) {
    const std::uint32_t lane = at % kBlock;
    Floats x = load(crowd.step_x, at);
    Floats z = load(crowd.step_z, at);
    Floats push_x = zero;
    Floats push_z = zero;
    for (const PairRow& row : rows_of(crowd, chunk, at)) {
      const Ints other = load(row.other, lane);
      const Floats normal_x = load(row.normal_x, lane);
      const Floats normal_z = load(row.normal_z, lane);
      const Ints packed = gather(crowd.packed_steps, other);
      const Floats theirs = hn::ConvertTo(kFloats, hn::ShiftRight<16>(packed)) * normal_x +
                            hn::ConvertTo(kFloats, hn::ShiftRight<16>(hn::ShiftLeft<16>(packed))) * normal_z;
      const Floats share = load(row.share, lane);
      const Floats closing =
          hn::IfThenZeroElse(share < zero, theirs * quantum) - (x * normal_x + z * normal_z);
      const Floats push = hn::Max(closing - load(row.soft_gap, lane), zero) * hn::Abs(share);
      push_x = push_x + push * normal_x;
      push_z = push_z + push * normal_z;
    }
    x = x + push_x * all(kRelaxation);
    z = z + push_z * all(kRelaxation);

    const Floats wall_x = load(crowd.wall_x, at);
    const Floats wall_z = load(crowd.wall_z, at);
    const Floats into_wall = hn::Max(hn::Neg(x * wall_x + z * wall_z) - load(crowd.wall_gap, at), zero);
    x = x + wall_x * into_wall;
    z = z + wall_z * into_wall;

    const Floats scale = scale_within(x, z, load(crowd.max_step, at));
    store(x * scale, crowd.step_x, at);
    store(z * scale, crowd.step_z, at);
    store(pack_step(crowd, x * scale, z * scale), crowd.next_packed_steps, at);
  }
}

void slide_past_bodies_simd(SortedCrowd& crowd, const Chunk& chunk) {
  for (std::uint32_t at = chunk.begin; at < chunk.end; at += lanes()) {
    const std::uint32_t lane = at % kBlock;
    Floats x = load(crowd.step_x, at);
    Floats z = load(crowd.step_z, at);
    for (const PairRow& row : rows_of(crowd, chunk, at)) {
      const Ints other = load(row.other, lane);
      const Floats normal_x = load(row.normal_x, lane);
      const Floats normal_z = load(row.normal_z, lane);
      const Floats hard_gap = load(row.hard_gap, lane);
      const Floats theirs = gather(crowd.step_x, other) * normal_x + gather(crowd.step_z, other) * normal_z;
      const Floats allowed = hn::Max(hard_gap - theirs, hard_gap * all(0.5F));
      const Floats excess = hn::Max(hn::Neg(x * normal_x + z * normal_z) - allowed, hn::Zero(kFloats));
      x = x + excess * normal_x;
      z = z + excess * normal_z;
    }
    const Mask moves = x * x + z * z >= all(square(crowd.min_step));
    store(hn::IfThenElseZero(moves, x), crowd.velocity_x, at);
    store(hn::IfThenElseZero(moves, z), crowd.velocity_z, at);
  }
}

void find_crowded_simd(SortedCrowd& crowd, const Chunk& chunk) {
  std::vector<std::uint32_t>& crowded = crowd.chunks[chunk.number].crowded;
  crowded.clear();
  for (std::uint32_t at = chunk.begin; at < chunk.end; at += lanes()) {
    const std::uint32_t lane = at % kBlock;
    Floats excess = hn::Zero(kFloats);
    for (const PairRow& row : rows_of(crowd, chunk, at)) {
      const Ints other = load(row.other, lane);
      const Floats closing =
          (gather(crowd.step_x, other) - load(crowd.step_x, at)) * load(row.normal_x, lane) +
          (gather(crowd.step_z, other) - load(crowd.step_z, at)) * load(row.normal_z, lane);
      excess = hn::Max(excess, closing - load(row.hard_gap, lane));
    }
    const std::uint8_t bits = bits_of(excess > hn::Zero(kFloats));
    for (std::uint32_t i = 0; bits >> i != 0; ++i) {
      if ((bits >> i & 1) != 0) crowded.push_back(at + i);
    }
  }
}

}  // namespace maniple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maniple {

HWY_EXPORT(relax_contacts_simd);
HWY_EXPORT(slide_past_bodies_simd);
HWY_EXPORT(find_crowded_simd);

void relax_contacts(SortedCrowd& crowd, const Chunk& chunk) {
  HWY_DYNAMIC_DISPATCH(relax_contacts_simd)(crowd, chunk);
}
void slide_past_bodies(SortedCrowd& crowd, const Chunk& chunk) {
  HWY_DYNAMIC_DISPATCH(slide_past_bodies_simd)(crowd, chunk);
}
void find_crowded(SortedCrowd& crowd, const Chunk& chunk) {
  HWY_DYNAMIC_DISPATCH(find_crowded_simd)(crowd, chunk);
}

}  // namespace maniple
#endif
