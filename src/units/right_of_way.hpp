// What a walker does on coming to a narrow place: joins the queue, or stands aside for the other direction.
#pragma once

#include <vector>

#include "units/units.hpp"

namespace maniple {

class RightOfWay {
 public:
  /// Returns whether the walker has just come out of the last narrow place on its course.
  bool attend(Units& units, Row row);

 private:
  float gather_next_passage(const Units& units, Row row);

  std::vector<Narrow> passage_;
};

}  // namespace maniple
