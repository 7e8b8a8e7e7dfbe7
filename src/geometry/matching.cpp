#include "geometry/matching.hpp"

#include <limits>
#include <utility>

namespace maniple {
namespace {

constexpr std::size_t kNone = ~std::size_t{0};
constexpr double kEndless = std::numeric_limits<double>::max();

class Matcher {
 public:
  Matcher(std::span<const double> costs, std::size_t columns)
      : costs_(costs), price_(columns), row_of_(columns, kNone), column_of_(costs.size() / columns, kNone) {}

  std::vector<std::size_t> solve() && {
    for (std::size_t row = 0; row < column_of_.size(); ++row) admit(row);
    return std::move(column_of_);
  }

 private:
  double net_cost(std::size_t row, std::size_t column) const {
    return costs_[row * price_.size() + column] + price_[column];
  }

  /// Rows make way for the newcomer along the cheapest chain that ends at a free column.
  void admit(std::size_t newcomer) {
    chain_cost_.assign(price_.size(), kEndless);
    bidder_.assign(price_.size(), kNone);
    is_settled_.assign(price_.size(), false);
    std::size_t column = cheapest_after_bids(newcomer, 0);
    while (row_of_[column] != kNone) {
      is_settled_[column] = true;
      column = cheapest_after_bids(row_of_[column], chain_cost_[column] - net_cost(row_of_[column], column));
    }
    for (std::size_t other = 0; other < price_.size(); ++other) {
      if (is_settled_[other]) price_[other] += chain_cost_[column] - chain_cost_[other];
    }
    while (column != kNone) {
      row_of_[column] = bidder_[column];
      column = std::exchange(column_of_[bidder_[column]], column);
    }
  }

  std::size_t cheapest_after_bids(std::size_t row, double so_far) {
    std::size_t cheapest = kNone;
    for (std::size_t column = 0; column < price_.size(); ++column) {
      if (is_settled_[column]) continue;
      if (const double bid = so_far + net_cost(row, column); bid < chain_cost_[column]) {
        chain_cost_[column] = bid;
        bidder_[column] = row;
      }
      if (cheapest == kNone || chain_cost_[column] < chain_cost_[cheapest]) cheapest = column;
    }
    return cheapest;
  }

  std::span<const double> costs_;
  std::vector<double> price_;
  std::vector<std::size_t> row_of_;
  std::vector<std::size_t> column_of_;
  std::vector<double> chain_cost_;
  std::vector<std::size_t> bidder_;
  std::vector<bool> is_settled_;
};

}  // namespace

std::vector<std::size_t> cheapest_matching(std::span<const double> costs, std::size_t columns) {
  return Matcher(costs, columns).solve();
}

}  // namespace maniple
