// The part of a run's summary that is about formations.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::cli {

class FormationSummary {
 public:
  /// Ignores events that are not about a formation.
  void count(const SceneEvent& event, int tick_rate);
  /// The totals, and then the timelines of the first few formations. Empty if there were no formations.
  std::vector<std::string> lines() const;
  /// By event.
  const std::map<std::string, std::size_t, std::less<>>& counts() const { return counts_; }

 private:
  struct Timeline {
    std::string name;
    std::string title;
    std::vector<std::string> milestones;  ///< The first few, and the last.
    bool is_over = false;
  };

  std::map<std::string, std::size_t, std::less<>> counts_;
  std::vector<Timeline> timelines_;
  bool is_cut_short_ = false;
};

}  // namespace maniple::cli
