// What a file says that it holds, added up before any of it is unpacked: a few bytes can claim billions.
#pragma once

#include <cstdint>
#include <string>

#include "level/import/common/bad_file.hpp"
#include "level/limits.hpp"

namespace maniple::importer {

class Tally {
 public:
  /// `things` completes "it has over 1,000 ...".
  Tally(std::uint64_t most, const char* things) : most_(most), things_(things) {}

  static Tally of_triangles() { return {kMostTriangles, "triangles"}; }
  static Tally of_vertices() { return {kMostVertices, "vertices"}; }

  /// Throws if that makes too many.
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
