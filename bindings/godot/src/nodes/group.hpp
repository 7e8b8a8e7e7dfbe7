// ManipleGroup: it has members, and reserves units.
#pragma once

#include "nodes/member.hpp"

namespace binding {

class Group : public Member {
 public:
  static void register_class();

  maniple_kind kind() const override { return MANIPLE_KIND_GROUP; }

 protected:
  bool add(maniple_id& id) override;

 private:
  gd::Variant reserve(int count, gd::Vec3 nearest_to, const gd::Variant& zone, const gd::Variant& group);
  gd::Variant nodes_of(maniple_id_list units) const;
};

}  // namespace binding
