#include "crowd/contact_solver.hpp"

#include "base/prefetch.hpp"
#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/contact_solver.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "crowd/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace maniple::HWY_NAMESPACE {

constexpr float kRelaxation = 0.6F;

/// Adds what each of the chunk's pairs asks of its body to `push_x` and `push_z`. The steps of the chunk's
/// own bodies are read from the half of the packed steps that starts at `own_half`.
template <class Numbers>
HWY_INLINE void sum_pushes(const SortedCrowd& crowd, const Chunk& chunk, Numbers rows, std::uint32_t own_half,
                           ChunkColumn<float>& push_x, ChunkColumn<float>& push_z) {
  // A vector store may alias anything, so without spans the arrays would be reloaded after each store.
  const std::span<const float> step_x = crowd.step_x;
  const std::span<const float> step_z = crowd.step_z;
  const std::span<const std::int32_t> packed_steps = crowd.packed_steps;
  const Floats zero = hn::Zero(kFloats);
  const Floats quantum = all(crowd.quantum);
  const std::uint32_t begin = chunk.begin;
  const Ints first = hn::Set(kInts, static_cast<std::int32_t>(begin));
  const Ints own = hn::Set(kInts, static_cast<std::int32_t>(own_half));
  const Ints foreign = hn::Set(kInts, static_cast<std::int32_t>(crowd.current));
  for_each_row(crowd.chunks[chunk.number], rows,
               [&](const PairRow& row, std::uint32_t at, std::uint32_t lane) HWY_ATTR {
                 const Floats normal_x = load(row.normal_x, lane);
                 const Floats normal_z = load(row.normal_z, lane);
                 const Ints other = load(row.other, lane);
                 const auto is_own =
                     hn::And(other, hn::Set(kInts, -static_cast<std::int32_t>(kChunkSize))) == first;
                 const Ints packed = hn::GatherIndex(kInts, packed_steps.data(),
                                                     other + hn::IfThenElse(is_own, own, foreign));
                 const Floats theirs =
                     hn::ConvertTo(kFloats, hn::ShiftRight<16>(packed)) * normal_x +
                     hn::ConvertTo(kFloats, hn::ShiftRight<16>(hn::ShiftLeft<16>(packed))) * normal_z;
                 const Floats share = load(row.share, lane);
                 const Floats closing = hn::IfThenZeroElse(share < zero, theirs * quantum) -
                                        (load(step_x, at) * normal_x + load(step_z, at) * normal_z);
                 const Floats push = hn::Max(closing - load(row.soft_gap, lane), zero) * hn::Abs(share);
                 store(load(push_x, at - begin) + push * normal_x, push_x, at - begin);
                 store(load(push_z, at - begin) + push * normal_z, push_z, at - begin);
               });
}

template <class Numbers, class Blocks>
HWY_INLINE void relax(SortedCrowd& crowd, const Chunk& chunk, Numbers rows, Blocks blocks,
                      std::uint32_t own_half) {
  alignas(32) ChunkColumn<float> push_x{};
  alignas(32) ChunkColumn<float> push_z{};
  sum_pushes(crowd, chunk, rows, own_half, push_x, push_z);

  std::span<float> step_x = crowd.step_x;
  std::span<float> step_z = crowd.step_z;
  std::span<std::int32_t> packed_steps = std::span(crowd.packed_steps).subspan(crowd.next);
  const std::span<const float> walls_x = crowd.wall_x;
  const std::span<const float> walls_z = crowd.wall_z;
  const std::span<const float> wall_gaps = crowd.wall_gap;
  const std::span<const float> max_steps = crowd.max_step;
  const Floats quanta_per_metre = all(1 / crowd.quantum);
  for (const std::uint32_t block : blocks) {
    for (std::uint32_t at = block; at < block + kBlock; at += lanes()) {
      const std::uint32_t local = at % kChunkSize;
      Floats x = load(step_x, at) + load(push_x, local) * all(kRelaxation);
      Floats z = load(step_z, at) + load(push_z, local) * all(kRelaxation);
      const Floats wall_x = load(walls_x, at);
      const Floats wall_z = load(walls_z, at);
      const Floats into_wall =
          hn::Max(hn::Neg(x * wall_x + z * wall_z) - load(wall_gaps, at), hn::Zero(kFloats));
      x = x + wall_x * into_wall;
      z = z + wall_z * into_wall;
      const Floats scale = scale_within(x, z, load(max_steps, at));
      store(x * scale, step_x, at);
      store(z * scale, step_z, at);
      store(pack_step(x * scale, z * scale, quanta_per_metre), packed_steps, at);
    }
  }
}

void relax_contacts_simd(SortedCrowd& crowd, const Chunk& chunk) {
  const auto rows = std::views::iota(0U, crowd.chunks[chunk.number].first_row.back());
  const auto blocks = std::views::iota(chunk.begin / kBlock, (chunk.end + kBlock - 1) / kBlock) |
                      std::views::transform([](std::uint32_t block) { return block * kBlock; });
  prefetch(std::span(crowd.packed_steps).subspan(crowd.current + chunk.begin, chunk.end - chunk.begin));
  for (int iteration = 0; iteration < kLocalIterations; ++iteration)
    relax(crowd, chunk, rows, blocks, iteration == 0 ? crowd.current : crowd.next);
}

void relax_tight_contacts_simd(SortedCrowd& crowd, const Chunk& chunk) {
  const ChunkPairs& pairs = crowd.chunks[chunk.number];
  std::copy_n(&crowd.packed_steps[crowd.current + chunk.begin], chunk.end - chunk.begin,
              &crowd.packed_steps[crowd.next + chunk.begin]);
  if (!pairs.tight_blocks.empty())
    relax(crowd, chunk, std::span(pairs.tight_rows), std::span(pairs.tight_blocks), crowd.current);
}

void slide_past_bodies_simd(SortedCrowd& crowd, const Chunk& chunk) {
  const std::span<const float> step_x = crowd.step_x;
  const std::span<const float> step_z = crowd.step_z;
  std::span<float> slid_x = crowd.velocity_x;
  std::span<float> slid_z = crowd.velocity_z;
  std::copy(&step_x[chunk.begin], &step_x[chunk.end], &slid_x[chunk.begin]);
  std::copy(&step_z[chunk.begin], &step_z[chunk.end], &slid_z[chunk.begin]);
  for_each_row(
      crowd.chunks[chunk.number], [&](const PairRow& row, std::uint32_t at, std::uint32_t lane) HWY_ATTR {
        const Floats x = load(slid_x, at);
        const Floats z = load(slid_z, at);
        const Floats normal_x = load(row.normal_x, lane);
        const Floats normal_z = load(row.normal_z, lane);
        const Floats hard_gap = load(row.hard_gap, lane);
        const Floats theirs =
            gather(step_x, &row.other[lane]) * normal_x + gather(step_z, &row.other[lane]) * normal_z;
        const Floats allowed = hn::Max(hard_gap - theirs, hard_gap * all(0.5F));
        const Floats excess = hn::Max(hn::Neg(x * normal_x + z * normal_z) - allowed, hn::Zero(kFloats));
        store(x + excess * normal_x, slid_x, at);
        store(z + excess * normal_z, slid_z, at);
      });
  const Floats shortest = all(square(crowd.min_step));
  for (std::uint32_t at = chunk.begin, end = chunk.end; at < end; at += lanes()) {
    const Floats x = load(slid_x, at);
    const Floats z = load(slid_z, at);
    const Mask moves = x * x + z * z >= shortest;
    store(hn::IfThenElseZero(moves, x), slid_x, at);
    store(hn::IfThenElseZero(moves, z), slid_z, at);
  }
}

void find_crowded_simd(SortedCrowd& crowd, const Chunk& chunk) {
  const std::span<const float> step_x = crowd.step_x;
  const std::span<const float> step_z = crowd.step_z;
  ChunkBits crowded;
  ChunkPairs& pairs = crowd.chunks[chunk.number];
  for_each_row(pairs, [&](const PairRow& row, std::uint32_t at, std::uint32_t lane) HWY_ATTR {
    const Floats closing = (gather(step_x, &row.other[lane]) - load(step_x, at)) * load(row.normal_x, lane) +
                           (gather(step_z, &row.other[lane]) - load(step_z, at)) * load(row.normal_z, lane);
    crowded.add(at, bits_of(closing > load(row.hard_gap, lane)));
  });
  pairs.crowded.clear();
  crowded.for_each(chunk, [&](std::uint32_t index) { pairs.crowded.push_back(index); });
}

}  // namespace maniple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maniple {

HWY_EXPORT(relax_contacts_simd);
HWY_EXPORT(relax_tight_contacts_simd);
HWY_EXPORT(slide_past_bodies_simd);
HWY_EXPORT(find_crowded_simd);

void relax_contacts(SortedCrowd& crowd, const Chunk& chunk) {
  HWY_DYNAMIC_DISPATCH(relax_contacts_simd)(crowd, chunk);
}
void relax_tight_contacts(SortedCrowd& crowd, const Chunk& chunk) {
  HWY_DYNAMIC_DISPATCH(relax_tight_contacts_simd)(crowd, chunk);
}

void slide_past_bodies(SortedCrowd& crowd, const Chunk& chunk) {
  HWY_DYNAMIC_DISPATCH(slide_past_bodies_simd)(crowd, chunk);
}
void find_crowded(SortedCrowd& crowd, const Chunk& chunk) {
  HWY_DYNAMIC_DISPATCH(find_crowded_simd)(crowd, chunk);
}

}  // namespace maniple
#endif
