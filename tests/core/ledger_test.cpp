#include "ownership/ledger.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <map>

namespace maniple::test {
namespace {

std::size_t pick_below(std::size_t limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, limit));
}

/// A ledger beside a simple model of what it should hold. The model keeps ended leases and tickets, so that
/// the test can use them again when they are stale.
class LedgerModel {
 public:
  void make_random_call() {
    switch (leases_.empty() ? 0 : pick_below(8)) {
      case 0:
      case 1: acquire(); break;
      case 2:
      case 3: issue(pick_below(leases_.size())); break;
      case 4: answer(); break;
      case 5: release(pick_below(leases_.size())); break;
      case 6: move_deadline(leases_[pick_below(leases_.size())]); break;
      default: advance(pick_below(4));
    }
  }

  void advance(Tick ticks) {
    now_ += ticks;
    ledger_.expire(now_);
    for (Held& held : leases_) {
      if (held.terms.deadline <= now_) end(held, Outcome::timed_out);
    }
  }

  void compare() const {
    std::map<Serial, Outcome> ended;
    for (const EndedTicket& ending : ledger_.ended_tickets)
      RC_ASSERT(ended.emplace(ending.serial, ending.reason).second);
    RC_ASSERT(ended == ended_);
    for (const Ticket& ticket : tickets_)
      RC_ASSERT(ledger_.is_open(ticket) != ended_.contains(ticket.serial));
    for (const Held& held : leases_) {
      if (held.live) RC_ASSERT(static_cast<bool>(ledger_.holder(held.terms.resource)));
    }
  }

  bool all_ended() const { return ledger_.ended_tickets.size() == tickets_.size(); }

 private:
  struct Held {
    Id id;
    LeaseTerms terms;
    bool live = true;
    Serial open = 0;
  };

  void acquire() {
    LeaseTerms terms{.resource = static_cast<std::uint32_t>(pick_below(6)),
                     .access = pick_below(3) == 0 ? Access::exclusive : Access::shared,
                     .deadline = now_ + 1 + pick_below(30)};
    if (!leases_.empty() && pick_below(2) == 0) terms.parent = leases_[pick_below(leases_.size())].id;
    const bool is_barred = std::ranges::any_of(leases_, [&](const Held& held) {
      if (!held.live) return held.id == terms.parent;
      return held.terms.resource == terms.resource &&
             (held.terms.access == Access::exclusive || terms.access == Access::exclusive);
    });
    const std::optional<Id> lease = ledger_.acquire(terms);
    RC_ASSERT(lease.has_value() != is_barred);
    if (lease) leases_.push_back({*lease, terms});
  }

  void issue(std::size_t index) {
    Held& held = leases_[index];
    const std::optional<Ticket> ticket = ledger_.issue(held.id);
    RC_ASSERT(ticket.has_value() == held.live);
    if (!ticket) return;
    RC_ASSERT(ticket->serial > (tickets_.empty() ? 0 : tickets_.back().serial));
    if (held.open != 0) ended_.emplace(held.open, Outcome::superseded);
    held.open = ticket->serial;
    tickets_.push_back(*ticket);
  }

  void answer() {
    if (tickets_.empty()) return;
    const Ticket ticket = tickets_[pick_below(tickets_.size())];
    const bool is_first = ended_.emplace(ticket.serial, Outcome::arrived).second;
    RC_ASSERT(ledger_.answer(ticket, Outcome::arrived) == is_first);
  }

  void release(std::size_t index) {
    ledger_.release(leases_[index].id, Outcome::cancelled);
    end(leases_[index], Outcome::cancelled);
  }

  void move_deadline(Held& held) {
    held.terms.deadline = now_ + pick_below(30);
    ledger_.set_deadline(held.id, held.terms.deadline);
  }

  void end(Held& held, Outcome why) {
    held.live = false;
    if (held.open != 0) ended_.emplace(held.open, why);
    for (Held& other : leases_) {
      if (other.terms.parent == held.id) end(other, why);
    }
  }

  Ledger ledger_;
  Tick now_ = 0;
  std::vector<Held> leases_;
  std::vector<Ticket> tickets_;
  std::map<Serial, Outcome> ended_;
};

TEST(Ledger, EveryTicketEndsOnceWhetherItsAnswerIsLateDoubledOrLost) {
  EXPECT_TRUE(rc::check([] {
    LedgerModel audit;
    for (std::size_t left = pick_below(150); left > 0; --left) {
      audit.make_random_call();
      audit.compare();
    }
    audit.advance(100);
    audit.compare();
    RC_ASSERT(audit.all_ended());
  }));
}

TEST(Ledger, ChildrenEndBeforeTheirParent) {
  Ledger ledger;
  const Id parent = *ledger.acquire({.resource = 0});
  const Id child = *ledger.acquire({.resource = 1, .parent = parent});
  ASSERT_TRUE(ledger.issue(parent) && ledger.issue(child));
  ledger.release(parent, Outcome::cancelled);
  ASSERT_EQ(ledger.ended_tickets.size(), 2U);
  EXPECT_EQ(ledger.ended_tickets.front().resource, 1U);
  EXPECT_FALSE(ledger.holder(1));
}

TEST(Ledger, AnAnswerFromAnAbandonedTimelineIsStale) {
  Ledger ledger;
  const Id lease = *ledger.acquire({});
  Ledger rewound = ledger;
  ++rewound.epoch.value;
  const Ticket abandoned = *ledger.issue(lease);
  const Ticket fresh = *rewound.issue(lease);
  ASSERT_EQ(abandoned.serial, fresh.serial);
  EXPECT_FALSE(rewound.answer(abandoned, Outcome::arrived));
  EXPECT_TRUE(rewound.answer(fresh, Outcome::arrived));
}

}  // namespace
}  // namespace maniple::test
