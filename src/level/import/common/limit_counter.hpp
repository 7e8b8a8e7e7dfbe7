// Adds up the sizes that a file declares, before anything is unpacked: a few bytes can declare billions.
#pragma once

#include <cstdint>
#include <string>

#include "level/import/common/bad_file.hpp"
#include "level/limits.hpp"

namespace maniple::importer {

class LimitCounter {
 public:
  /// `things` completes "it has over 1,000 ...".
  LimitCounter(std::uint64_t most, const char* things) : most_(most), things_(things) {}

  static LimitCounter of_triangles() { return {kMostTriangles, "triangles"}; }
  static LimitCounter of_vertices() { return {kMostVertices, "vertices"}; }

  /// Throws if the total would pass the limit.
  void add(std::uint64_t count, std::uint64_t times = 1) {
    if (times != 0 && count > (most_ - total_) / times) {
      throw BadFile("it has over " + with_commas(most_) + " " + things_ +
                    ", which is the limit; export only the level's collision geometry");
    }
    total_ += count * times;
  }

  std::uint64_t total() const { return total_; }

 private:
  std::uint64_t most_;
  const char* things_;
  std::uint64_t total_ = 0;
};

}  // namespace maniple::importer
