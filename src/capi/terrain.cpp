// A terrain that is the host's own. Its answers are checked before a world uses them.
#include <algorithm>
#include <deque>

#include "base/space.hpp"
#include "base/vec.hpp"
#include "capi/terrain_handle.hpp"
#include "capi/terrain_mappings.hpp"

namespace maniple::capi {
namespace {

constexpr std::size_t kFirstRoom = 64;
constexpr std::size_t kLongestAnswer = std::size_t{1} << 20U;
constexpr float kSlowestLink = 0.05F;  // m/s, as in `LinkDef`
constexpr float kFastestLink = 1000;

Answer answer_in(maniple_answer answer) {
  return answer == MANIPLE_ANSWER_NO || answer == MANIPLE_ANSWER_YES ? static_cast<Answer>(answer)
                                                                     : Answer::unknown;
}

Vec3 unchecked(maniple_vec3 point) { return {point.x, point.y, point.z}; }
bool is_height(float metres) { return std::abs(metres) <= kWorldExtent; }
float as_reach(float metres) { return std::clamp(metres, 0.0F, 2 * kWorldExtent); }

/// Has the host fill a vector, and asks once more if it was too short. False if that will not do either.
template <class Foreign, class Own, class Ask>
bool gather(std::vector<Own>& elements, const Ask& ask) {
  static_assert(sizeof(Foreign) == sizeof(Own));
  std::size_t room = kFirstRoom;
  for (int time = 0; time < 2 && room <= kLongestAnswer; ++time) {
    elements.assign(room, {});
    const std::size_t count = ask(reinterpret_cast<Foreign*>(elements.data()), room);
    if (count <= room) {
      elements.resize(count);
      return true;
    }
    room = count;
  }
  elements.clear();
  return false;
}

class CalledSurface final : public Surface {
 public:
  CalledSurface(const maniple_terrain_def& host, void* context, const Space& space)
      : host_(host), context_(context), space_(space) {}

  bool speaks_for(const void* context) const { return context == context_; }

  Place locate(Vec3 point, float reach) const override {
    maniple_place place = {};
    host_.locate(context_, to_c(point), reach, &place);
    return place_in(place);
  }

  Place way_out(Vec3 point) const override {
    if (host_.way_out == nullptr) return Surface::way_out(point);
    maniple_place place = {};
    host_.way_out(context_, to_c(point), &place);
    return place_in(place);
  }

  Ground ground(Vec3 point) const override {
    maniple_ground ground = {};
    host_.ground(context_, to_c(point), &ground);
    if (!is_height(ground.height) || !std::isfinite(ground.flat) || !std::isfinite(ground.open))
      return {Answer::unknown};
    return {answer_in(ground.found), ground.height, as_reach(ground.flat), as_reach(ground.open)};
  }

  void edges_near(Vec3 point, float reach, std::vector<Edge>& edges) const override {
    gather<maniple_edge>(edges, [&](maniple_edge* room, std::size_t capacity) {
      return host_.edges_near(context_, to_c(point), reach, room, capacity);
    });
    std::erase_if(edges, [this](const Edge& edge) { return !holds(edge.from) || !holds(edge.to); });
  }

  Trace trace(Vec3 from, Vec3 to) const override {
    maniple_trace trace = {.cheapest = true};
    host_.trace(context_, to_c(from), to_c(to), &trace);
    if (!std::isfinite(trace.fraction) || !is_height(trace.height)) return {Answer::unknown};
    return {answer_in(trace.clear), std::clamp(trace.fraction, 0.0F, 1.0F), trace.height,
            read_bool(trace.cheapest)};
  }

  Search find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const override {
    maniple_search search = {};
    const bool is_whole = gather<maniple_vec3>(corners, [&](maniple_vec3* room, std::size_t capacity) {
      search = {};
      return host_.find_path(context_, to_c(from), to_c(to), &search, room, capacity);
    });
    const maniple_crossing& link = search.crossing;
    const Crossing crossing =
        from_c(link.link)
            ? Crossing{from_c(link.link), unchecked(link.from), unchecked(link.to),
                       std::clamp(link.speed, kSlowestLink, kFastestLink), as_reach(link.beyond)}
            : Crossing{};
    if (is_whole && std::ranges::all_of(corners, [this](Vec3 corner) { return holds(corner); }) &&
        holds(crossing.from) && holds(crossing.to) && std::isfinite(crossing.speed + crossing.beyond))
      return {answer_in(search.found), search.work, crossing};
    corners.clear();
    return {Answer::unknown, search.work};
  }

 private:
  bool holds(Vec3 point) const { return in_world(from_host(space_, point)); }

  Place place_in(const maniple_place& place) const {
    const Vec3 at = unchecked(place.at);
    return holds(at) ? Place{answer_in(place.found), at} : Place{Answer::unknown};
  }

  const maniple_terrain_def& host_;
  void* context_;
  Space space_;
};

class CalledTerrain final : public Terrain {
 public:
  CalledTerrain(const maniple_terrain_def& host, const Space& space) : host_(host), space_(space) {}

  Result<const Surface*> surface(const Build& build) override { return surface_from(host_.surface, build); }
  Result<const Surface*> opener_surface(const Build& build) override {
    return surface_from(host_.opener_surface != nullptr ? host_.opener_surface : host_.surface, build);
  }
  Answer sight(Vec3 from, Vec3 to) const override { return cast(host_.sight, from, to); }
  Answer clearance(Vec3 from, Vec3 to) const override { return cast(host_.clearance, from, to); }
  std::uint64_t identity() const override { return host_.identity; }

 private:
  Result<const Surface*> surface_from(decltype(maniple_terrain_def::surface) ask, const Build& build) {
    void* context = host_.context;
    if (ask != nullptr) {
      const auto theirs = flat_to_c<maniple_build>(build);
      if (const char* why_not = ask(host_.context, &theirs, &context))
        return Error{ErrorCode::bad_level, why_not};
    }
    for (const CalledSurface& known : surfaces_) {
      if (known.speaks_for(context)) return &known;
    }
    return &surfaces_.emplace_back(host_, context, space_);
  }

  Answer cast(decltype(maniple_terrain_def::sight) ray, Vec3 from, Vec3 to) const {
    return ray != nullptr ? answer_in(ray(host_.context, to_c(from), to_c(to))) : Answer::unknown;
  }

  maniple_terrain_def host_;
  Space space_;
  std::deque<CalledSurface> surfaces_;
};

}  // namespace

std::shared_ptr<Terrain> TerrainHandle::for_world(const Space& space) const {
  return level ? level : std::make_shared<CalledTerrain>(host, space);
}

}  // namespace maniple::capi

using namespace maniple::capi;

maniple_status maniple_terrain_def_init(maniple_terrain_def* def, size_t size) {
  return guarded(__func__, [&] { init_struct({}, def, size); });
}

maniple_status maniple_terrain_create(const maniple_terrain_def* def, maniple_terrain** terrain) {
  return guarded(__func__, [&] {
    not_null(terrain, "terrain");
    const maniple_terrain_def host = with_defaults(def, {}, {"def"});
    not_null(host.locate, "def.locate");
    not_null(host.ground, "def.ground");
    not_null(host.edges_near, "def.edges_near");
    not_null(host.trace, "def.trace");
    not_null(host.find_path, "def.find_path");
    const std::shared_ptr<Heap> heap = heap_of(host.allocator);
    const HeapScope scope(heap.get());
    auto handle = std::make_unique<TerrainHandle>();
    handle->heap = heap;
    handle->host = host;
    *terrain = release_to_host<maniple_terrain>(std::move(handle));
  });
}

maniple_status maniple_terrain_destroy(maniple_terrain* terrain) {
  return destroying<TerrainHandle>(__func__, terrain);
}

maniple_status maniple_terrain_identity(maniple_terrain* terrain, uint64_t* identity) {
  return guarded(__func__, [&] {
    set_result(identity, "identity", handle_at<TerrainHandle>(terrain).for_world({})->identity());
  });
}
