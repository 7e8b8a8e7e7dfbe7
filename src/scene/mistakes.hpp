// Gathers all that is wrong with one scene, so that it can be mended in one sitting.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "maniple/result.hpp"

namespace maniple::scene {

class Mistakes {
 public:
  explicit Mistakes(std::string path) : path_(std::move(path)) {}

  void add(int line, std::string message);
  const std::string& path() const { return path_; }
  bool empty() const { return kept_.empty(); }
  /// Further mistakes are only counted, so a costly message need not be worked out.
  bool full() const { return kept_.size() >= kMostShown; }
  /// A line for each mistake, in the order of the file.
  Error error(ErrorCode code = ErrorCode::bad_file) const;

 private:
  static constexpr std::size_t kMostShown = 30;

  std::string path_;
  std::vector<std::pair<int, std::string>> kept_;
  std::size_t left_out_ = 0;
};

}  // namespace maniple::scene
