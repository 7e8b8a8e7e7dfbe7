#include "squads/march/lane_layout.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "base/rate_limit.hpp"

namespace maniple {
namespace {

constexpr float kInFile = 2.5F;        // radii from one soldier to the next in a merged file
constexpr float kMerging = 3;          // m in which closed-up files begin to merge
constexpr float kMaxFunnelSpeed = 11;  // radii a second; any faster, and soldiers swing out of lane
constexpr float kHangingBack = 0.35F;  // of the pace, given up to let a neighbour go first
constexpr float kCatchingUp = 0.25F;   // of the pace, added to draw level again
constexpr float kStretching = 0.5F;    // the limit on the change of stretch for each metre
constexpr std::size_t kBlur = 2;       // sections to each side
constexpr float kStraight = 0.015F;    // m

class LaneLayout {
 public:
  LaneLayout(const MarchCorridor& corridor, float radius, March& march)
      : sections_(corridor.sections),
        count_(sections_.size()),
        section_spacing_(corridor.spacing),
        block_(march.block),
        lane_count_(lane_count(block_)),
        close_spacing_(std::min(block_.spacing, kCloseOrder * radius)),
        file_gap_(std::min(block_.spacing, kInFile * radius)),
        overspeed_(std::max(march.speed / (kMaxFunnelSpeed * radius), 1.0F)),
        march_(march) {}

  std::vector<float> build() && {
    for (const CorridorSection& section : sections_) half_widths_.push_back(section.half_width);
    choose_files();
    stretch();
    march_.lanes.resize(count_ * lane_count_);
    places_.resize(march_.lanes.size());
    for (std::uint32_t lane = 0; lane < lane_count_; ++lane) lay_out_lane(lane);
    march_.points.clear();
    for (std::size_t i = 0; i < count_; ++i)
      march_.points.push_back({sections_[i].centre, sections_[i].forward, along_[i], rate_around(i)});
    simplify();
    return std::move(along_);
  }

 private:
  /// The half-width at which all files go abreast, with room to begin merging.
  float full_half_width() const {
    return close_spacing_ * static_cast<float>(block_.files - 1) / 2 + kCorridorTaper * kMerging;
  }

  /// A gap's number of files applies from the start of its funnel to the end, so the number cannot flicker.
  void choose_files() {
    files_.assign(count_, block_.files);
    for (std::size_t gap = 0; gap < count_; ++gap) {
      std::uint32_t abreast = 1 + static_cast<std::uint32_t>(2 * half_widths_[gap] / close_spacing_ + 0.01F);
      if (abreast >= block_.files) continue;
      // One file fewer is just as quick if it needs no more rows, and the rows are then full.
      if (abreast > 2 && rows_for(abreast - 1) == rows_for(abreast)) --abreast;
      const auto funnel = static_cast<std::size_t>((full_half_width() - half_widths_[gap]) /
                                                   (kCorridorTaper * section_spacing_));
      for (std::size_t i = gap - std::min(gap, funnel); i < std::min(count_, gap + funnel + 1); ++i)
        files_[i] = std::min(files_[i], abreast);
    }
    lower_to_slope(half_widths_, kCorridorTaper * section_spacing_);
    for (std::size_t i = 0; i < count_; ++i) openness_.push_back(openness(i));
  }

  float merged_half_width(std::size_t i) const { return close_spacing_ * static_cast<float>(files_[i]) / 2; }

  /// From 0 where the files have merged to 1 where they have not begun to.
  float openness(std::size_t i) const {
    if (files_[i] == block_.files) return 1;
    const float merged = merged_half_width(i);
    return std::clamp((half_widths_[i] - merged) / (full_half_width() - merged), 0.0F, 1.0F);
  }

  /// The number of rows that one group of ranks becomes.
  std::uint32_t rows_for(std::uint32_t files) const { return (lane_count_ + files - 1) / files; }

  /// Draws the ranks apart until merging soldiers fit between them, even on the inside of a bend.
  void stretch() {
    std::vector<float> stretches(count_, 1);
    for (std::size_t i = 1; i < count_; ++i) {
      const float bend =
          std::abs(angle_between(sections_[i - 1].forward, sections_[i].forward)) / section_spacing_;
      const float in_file =
          1 + (static_cast<float>(rows_for(files_[i])) / static_cast<float>(block_.ranks_per_group) - 1) *
                  (1 - square(openness_[i]));
      stretches[i] =
          std::max(1.0F, in_file * file_gap_ / block_.spacing / std::max(1 - half_widths_[i] * bend, 0.5F));
    }
    raise_to_slope(stretches, kStretching * section_spacing_);
    along_ = {0};
    for (std::size_t i = 1; i < count_; ++i)
      along_.push_back(along_.back() + 2 * section_spacing_ / (stretches[i - 1] + stretches[i]));
  }

  std::uint32_t merged_file(std::uint32_t lane, std::uint32_t files) const {
    return static_cast<std::uint32_t>((2 * std::uint64_t{lane} + 1) * files /
                                      (2 * std::uint64_t{lane_count_}));
  }

  /// The `along` from a lane's own rank back to its row among `files` merged files. In a merged file the
  /// earlier rank goes first, and then the original file that is nearer the middle.
  float delay_for(std::uint32_t lane, std::uint32_t files) const {
    const auto precedence = [&](std::uint32_t one) {
      const int off_centre =
          4 * static_cast<int>(one / block_.ranks_per_group) + 3 - 2 * static_cast<int>(block_.files);
      return std::pair(one % block_.ranks_per_group, std::abs(off_centre));
    };
    std::uint32_t row = 0;
    for (std::uint32_t other = 0; other < lane_count_; ++other)
      row += merged_file(other, files) == merged_file(lane, files) && precedence(other) < precedence(lane)
                 ? 1
                 : 0;
    const float ranks =
        static_cast<float>(row * block_.ranks_per_group) / static_cast<float>(rows_for(files));
    return (ranks - static_cast<float>(lane % block_.ranks_per_group)) * block_.spacing;
  }

  /// Limits how fast the shifts grow and shrink, so that each starts early and ends gradually.
  void ease(std::vector<float>& shifts, float growing, float shrinking) const {
    if (std::ranges::all_of(shifts, [](float shift) { return shift == 0; })) return;
    for (std::size_t i = 1; i < count_; ++i)
      shifts[i] = std::max(shifts[i], shifts[i - 1] - shrinking * (along_[i] - along_[i - 1]));
    for (std::size_t i = count_; i-- > 1;)
      shifts[i - 1] = std::max(shifts[i - 1], shifts[i] - growing * (along_[i] - along_[i - 1]));
  }

  /// From -1 on the left to 1 on the right.
  static float across(std::uint32_t one, std::uint32_t of) {
    return of == 1 ? 0 : 2 * static_cast<float>(one) / static_cast<float>(of - 1) - 1;
  }

  void lay_out_lane(std::uint32_t lane) {
    for (std::vector<float>* series : {&shares_, &delays_, &leads_}) series->resize(count_);
    const float own = across(lane / block_.ranks_per_group, block_.files);
    float merged = 0;
    float delay = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      if (i == 0 || files_[i] != files_[i - 1]) {
        merged = across(merged_file(lane, files_[i]), files_[i]);
        delay = delay_for(lane, files_[i]);
      }
      // The merged file is as far out as it will be in the gap, and no further.
      const float in_file = merged * std::min(merged_half_width(i) / std::max(half_widths_[i], kTiny), 1.0F);
      shares_[i] = in_file + (own - in_file) * openness_[i];
      delays_[i] = std::max(delay, 0.0F);
      leads_[i] = std::max(-delay, 0.0F);
    }
    ease(delays_, kHangingBack, kCatchingUp);
    ease(leads_, kCatchingUp, kHangingBack);
    for (std::size_t i = 0; i < count_; ++i) {
      float total = 0;
      for (std::size_t other = before(i); other <= after(i); ++other) total += shares_[other];
      lane_point(i, lane) = {half_widths_[i] * total / static_cast<float>(after(i) - before(i) + 1),
                             along_[i] + delays_[i] - leads_[i]};
      places_[i * lane_count_ + lane] =
          flat(sections_[i].centre) + right_of(sections_[i].forward) * lane_point(i, lane).right;
    }
  }

  static std::size_t before(std::size_t i) { return i - std::min(i, kBlur); }
  std::size_t after(std::size_t i) const { return std::min(i + kBlur, count_ - 1); }
  LanePoint& lane_point(std::size_t i, std::uint32_t lane) { return march_.lanes[i * lane_count_ + lane]; }
  Vec2 point(std::size_t i, std::uint32_t lane) const { return places_[i * lane_count_ + lane]; }

  /// Averaged over a few sections, since a soldier makes up a short lag without the block slowing down.
  float rate_around(std::size_t i) {
    float rate = 1;
    for (std::uint32_t lane = 0; lane < lane_count_; ++lane) {
      rate = std::max(rate, length(point(after(i), lane) - point(before(i), lane)) /
                                (lane_point(after(i), lane).along - lane_point(before(i), lane).along));
    }
    return half_widths_[i] < block_.half_width - kStraight ? rate * overspeed_ : rate;
  }

  bool is_on_the_line(std::size_t from, std::size_t i, std::size_t to) {
    for (std::uint32_t lane = 0; lane < lane_count_; ++lane) {
      const float start = lane_point(from, lane).along;
      const float share = (lane_point(i, lane).along - start) / (lane_point(to, lane).along - start);
      const Vec2 expected = point(from, lane) + (point(to, lane) - point(from, lane)) * share;
      if (length_squared(point(i, lane) - expected) > square(kStraight)) return false;
    }
    return std::abs(march_.points[i].rate - march_.points[from].rate) < 0.05F;
  }

  void simplify() {
    std::vector<MarchPoint> points;
    std::vector<LanePoint> lane_points;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      if (i > 0 && i + 1 < count_ && is_on_the_line(kept, i, i + 1)) continue;
      kept = i;
      points.push_back(march_.points[i]);
      lane_points.insert(lane_points.end(), &lane_point(i, 0), &lane_point(i, 0) + lane_count_);
    }
    march_.points = std::move(points);
    march_.lanes = std::move(lane_points);
  }

  std::span<const CorridorSection> sections_;
  std::size_t count_;
  float section_spacing_;
  BlockShape block_;
  std::uint32_t lane_count_;
  float close_spacing_;
  float file_gap_;
  float overspeed_;  ///< How many times too fast the block would be for a funnel.
  March& march_;
  std::vector<float> half_widths_;
  std::vector<std::uint32_t> files_;
  std::vector<float> openness_;
  std::vector<float> along_;
  std::vector<Vec2> places_;  ///< Of the lanes' points, on the ground.
  std::vector<float> shares_;
  std::vector<float> delays_;
  std::vector<float> leads_;
};

}  // namespace

std::vector<float> lay_out_lanes(const MarchCorridor& corridor, float radius, March& march) {
  return LaneLayout(corridor, radius, march).build();
}

}  // namespace maniple
