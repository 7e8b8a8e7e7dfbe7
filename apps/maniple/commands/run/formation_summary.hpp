// The part of a run's account that tells of formations.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::cli {

class FormationAccount {
 public:
  /// Any other event than a formation's is passed over.
  void count(const SceneEvent& event, int tick_rate);
  /// The totals, and then the story of each of the first few. Empty if there were none.
  std::vector<std::string> lines() const;
  /// By event.
  const std::map<std::string, std::size_t, std::less<>>& counts() const { return counts_; }

 private:
  struct Story {
    std::string name;
    std::string title;
    std::vector<std::string> turns;  ///< The first few, and the last.
    bool is_over = false;
  };

  std::map<std::string, std::size_t, std::less<>> counts_;
  std::vector<Story> stories_;
  bool is_cut_short_ = false;
};

}  // namespace maniple::cli
