#include "squads/march/lane_layout.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "base/slope_limit.hpp"

namespace maniple {
namespace {

constexpr float kInFile = 2.5F;         // radii from one soldier to the next in a lane
constexpr float kMerging = 3;           // m in which files that have closed up begin to merge
constexpr float kFastestInFunnel = 11;  // radii a second; any faster, and soldiers swing wide of their lanes
constexpr float kHangingBack =
    0.35F;  // of the pace, that a soldier gives up to let its neighbour go first ...
constexpr float kCatchingUp = 0.25F;  // ... and adds to draw level again
constexpr float kStretching = 0.5F;   // of the stretch, for each metre
constexpr std::size_t kBlur = 2;      // sections to each side
constexpr float kStraight = 0.015F;   // m

class LaneLayer {
 public:
  LaneLayer(const FormationCorridor& avenue, float radius, March& march)
      : sections_(avenue.sections),
        count_(sections_.size()),
        pitch_(avenue.spacing),
        block_(march.block),
        strands_(lane_count(block_)),
        close_(std::min(block_.spacing, kCloseOrder * radius)),
        in_file_(std::min(block_.spacing, kInFile * radius)),
        hurry_(std::max(march.speed / (kFastestInFunnel * radius), 1.0F)),
        march_(march) {}

  std::vector<float> lay() && {
    for (const CorridorSection& section : sections_) halves_.push_back(section.half_width);
    choose_files();
    stretch();
    march_.lanes.resize(count_ * strands_);
    for (std::uint32_t strand = 0; strand < strands_; ++strand) lay_lane(strand);
    march_.points.clear();
    for (std::size_t i = 0; i < count_; ++i)
      march_.points.push_back({sections_[i].centre, sections_[i].forward, along_[i], rate_about(i)});
    drop_needless_marks();
    return std::move(along_);
  }

 private:
  /// m to each side in which all the files go abreast, with room to begin merging.
  float roomy_half() const {
    return close_ * static_cast<float>(block_.files - 1) / 2 + kCorridorTaper * kMerging;
  }

  /// A gap's number of files holds from where its funnel starts to where it ends, so it cannot flicker.
  void choose_files() {
    files_.assign(count_, block_.files);
    for (std::size_t gap = 0; gap < count_; ++gap) {
      std::uint32_t abreast = 1 + static_cast<std::uint32_t>(2 * halves_[gap] / close_ + 0.01F);
      if (abreast >= block_.files) continue;
      // One file fewer is as quick if it makes no more rows, and they are then full.
      if (abreast > 2 && rows_for(abreast - 1) == rows_for(abreast)) --abreast;
      const auto funnel = static_cast<std::size_t>((roomy_half() - halves_[gap]) / (kCorridorTaper * pitch_));
      for (std::size_t i = gap - std::min(gap, funnel); i < std::min(count_, gap + funnel + 1); ++i)
        files_[i] = std::min(files_[i], abreast);
    }
    lower_to_slope(halves_, kCorridorTaper * pitch_);
    for (std::size_t i = 0; i < count_; ++i) openness_.push_back(openness(i));
  }

  float merged_half(std::size_t i) const { return close_ * static_cast<float>(files_[i]) / 2; }

  /// From 0 where the files have merged to 1 where they have not begun to.
  float openness(std::size_t i) const {
    if (files_[i] == block_.files) return 1;
    const float merged = merged_half(i);
    return std::clamp((halves_[i] - merged) / (roomy_half() - merged), 0.0F, 1.0F);
  }

  /// That one ply of ranks becomes.
  std::uint32_t rows_for(std::uint32_t files) const { return (strands_ + files - 1) / files; }

  /// Ranks draw apart until there is room between them for those who merge, on the inside of a bend too.
  void stretch() {
    std::vector<float> stretches(count_, 1);
    for (std::size_t i = 1; i < count_; ++i) {
      const float bend = std::abs(angle_between(sections_[i - 1].forward, sections_[i].forward)) / pitch_;
      const float in_lane =
          1 + (static_cast<float>(rows_for(files_[i])) / static_cast<float>(block_.ranks_per_group) - 1) *
                  (1 - square(openness_[i]));
      stretches[i] =
          std::max(1.0F, in_lane * in_file_ / block_.spacing / std::max(1 - halves_[i] * bend, 0.5F));
    }
    raise_to_slope(stretches, kStretching * pitch_);
    along_ = {0};
    for (std::size_t i = 1; i < count_; ++i)
      along_.push_back(along_.back() + 2 * pitch_ / (stretches[i - 1] + stretches[i]));
  }

  std::uint32_t lane_of(std::uint32_t strand, std::uint32_t lanes) const {
    return static_cast<std::uint32_t>((2 * std::uint64_t{strand} + 1) * lanes /
                                      (2 * std::uint64_t{strands_}));
  }

  /// Of `along`, from its own rank back to its row. In a lane the earlier rank goes first, and then the file
  /// that is nearer the middle.
  float delay_for(std::uint32_t strand, std::uint32_t lanes) const {
    const auto precedence = [&](std::uint32_t one) {
      const int off_centre =
          4 * static_cast<int>(one / block_.ranks_per_group) + 3 - 2 * static_cast<int>(block_.files);
      return std::pair(one % block_.ranks_per_group, std::abs(off_centre));
    };
    std::uint32_t row = 0;
    for (std::uint32_t other = 0; other < strands_; ++other)
      row +=
          lane_of(other, lanes) == lane_of(strand, lanes) && precedence(other) < precedence(strand) ? 1 : 0;
    const float ranks =
        static_cast<float>(row * block_.ranks_per_group) / static_cast<float>(rows_for(lanes));
    return (ranks - static_cast<float>(strand % block_.ranks_per_group)) * block_.spacing;
  }

  /// Begins each in good time, and ends it at leisure.
  void ease(std::vector<float>& shifts, float growing, float shrinking) const {
    for (std::size_t i = 1; i < count_; ++i)
      shifts[i] = std::max(shifts[i], shifts[i - 1] - shrinking * (along_[i] - along_[i - 1]));
    for (std::size_t i = count_; i-- > 1;)
      shifts[i - 1] = std::max(shifts[i - 1], shifts[i] - growing * (along_[i] - along_[i - 1]));
  }

  /// From -1 on the left to 1 on the right.
  static float across(std::uint32_t one, std::uint32_t of) {
    return of == 1 ? 0 : 2 * static_cast<float>(one) / static_cast<float>(of - 1) - 1;
  }

  void lay_lane(std::uint32_t strand) {
    for (std::vector<float>* series : {&shares_, &delays_, &leads_}) series->resize(count_);
    const float own = across(strand / block_.ranks_per_group, block_.files);
    float merged = 0;
    float delay = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      if (i == 0 || files_[i] != files_[i - 1]) {
        merged = across(lane_of(strand, files_[i]), files_[i]);
        delay = delay_for(strand, files_[i]);
      }
      // Its lane is as far out as it will be in the gap, and no further.
      const float in_lane = merged * std::min(merged_half(i) / std::max(halves_[i], kTiny), 1.0F);
      shares_[i] = in_lane + (own - in_lane) * openness_[i];
      delays_[i] = std::max(delay, 0.0F);
      leads_[i] = std::max(-delay, 0.0F);
    }
    ease(delays_, kHangingBack, kCatchingUp);
    ease(leads_, kCatchingUp, kHangingBack);
    for (std::size_t i = 0; i < count_; ++i) {
      float total = 0;
      for (std::size_t other = before(i); other <= after(i); ++other) total += shares_[other];
      lane(i, strand) = {halves_[i] * total / static_cast<float>(after(i) - before(i) + 1),
                         along_[i] + delays_[i] - leads_[i]};
    }
  }

  static std::size_t before(std::size_t i) { return i - std::min(i, kBlur); }
  std::size_t after(std::size_t i) const { return std::min(i + kBlur, count_ - 1); }
  LanePoint& lane(std::size_t i, std::uint32_t strand) { return march_.lanes[i * strands_ + strand]; }
  Vec2 point(std::size_t i, std::uint32_t strand) {
    return flat(sections_[i].centre) + right_of(sections_[i].forward) * lane(i, strand).right;
  }

  /// Over a few sections, since a soldier makes up a short lag without the block's slowing.
  float rate_about(std::size_t i) {
    float rate = 1;
    for (std::uint32_t strand = 0; strand < strands_; ++strand) {
      rate = std::max(rate, length(point(after(i), strand) - point(before(i), strand)) /
                                (lane(after(i), strand).along - lane(before(i), strand).along));
    }
    return halves_[i] < block_.half_width - kStraight ? rate * hurry_ : rate;
  }

  bool is_on_the_line(std::size_t from, std::size_t i, std::size_t to) {
    for (std::uint32_t strand = 0; strand < strands_; ++strand) {
      const float start = lane(from, strand).along;
      const float share = (lane(i, strand).along - start) / (lane(to, strand).along - start);
      const Vec2 expected = point(from, strand) + (point(to, strand) - point(from, strand)) * share;
      if (length_squared(point(i, strand) - expected) > square(kStraight)) return false;
    }
    return std::abs(march_.points[i].rate - march_.points[from].rate) < 0.05F;
  }

  void drop_needless_marks() {
    std::vector<MarchPoint> marks;
    std::vector<LanePoint> lanes;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      if (i > 0 && i + 1 < count_ && is_on_the_line(kept, i, i + 1)) continue;
      kept = i;
      marks.push_back(march_.points[i]);
      lanes.insert(lanes.end(), &lane(i, 0), &lane(i, 0) + strands_);
    }
    march_.points = std::move(marks);
    march_.lanes = std::move(lanes);
  }

  std::span<const CorridorSection> sections_;
  std::size_t count_;
  float pitch_;
  BlockShape block_;
  std::uint32_t strands_;
  float close_;
  float in_file_;
  float hurry_;  ///< How many times too fast it would be for a funnel.
  March& march_;
  std::vector<float> halves_;
  std::vector<std::uint32_t> files_;
  std::vector<float> openness_;
  std::vector<float> along_;
  std::vector<float> shares_;
  std::vector<float> delays_;
  std::vector<float> leads_;
};

}  // namespace

std::vector<float> lay_out_lanes(const FormationCorridor& avenue, float radius, March& march) {
  return LaneLayer(avenue, radius, march).lay();
}

}  // namespace maniple
