// Collects all the mistakes in one scene, so that they can be reported together.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "maniple/result.hpp"

namespace maniple::scene {

class Diagnostics {
 public:
  explicit Diagnostics(std::string path) : path_(std::move(path)) {}

  /// `subject` is as in `Error::Detail`.
  void add(int line, std::string message, std::string subject = {});
  /// Ignores further mistakes on a line, where they would only follow from the first.
  void close(int line) { closed_.insert(line); }
  const std::string& path() const { return path_; }
  bool empty() const { return kept_.empty(); }
  bool has(int line) const { return kept_.contains(line); }
  /// There are so many mistakes that a guess at what was meant is no longer worth its search.
  bool are_many() const { return kept_.size() >= kMostAdvised; }
  /// By line, which is 0 for the file as a whole.
  const std::multimap<int, Error::Detail>& kept() const { return kept_; }
  /// How many more were only counted.
  std::size_t left_out() const { return left_out_; }
  /// A line for each mistake, in the order of the file.
  Error error(ErrorCode code = ErrorCode::bad_file) const;

 private:
  static constexpr std::size_t kMostAdvised = 50;
  static constexpr std::size_t kMostShown = 1000;

  std::string path_;
  std::multimap<int, Error::Detail> kept_;
  std::set<int> closed_;
  std::size_t left_out_ = 0;
};

}  // namespace maniple::scene
