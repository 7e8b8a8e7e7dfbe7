// Each file is made by the test, and then read in a child process with little memory and time to spare.
#if __has_include(<sys/resource.h>)
#include <sys/resource.h>

#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "import/gltf_files.hpp"
#include "import/grandstands.hpp"
#include "maniple/level.hpp"
#include "maniple/world.hpp"

// Sanitizers reserve terabytes of addresses, and are several times slower.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define MANIPLE_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define MANIPLE_SANITIZED
#endif
#endif

namespace maniple {
namespace {

[[noreturn]] void print_under_limits(const std::function<std::string()>& outcome) {
#if defined(MANIPLE_SANITIZED) || !defined(NDEBUG)
  const rlimit seconds = {120, 120};
#else
  const rlimit seconds = {20, 20};
#endif
#ifndef MANIPLE_SANITIZED
  const rlimit bytes = {rlim_t{768} << 20, rlim_t{768} << 20};
  setrlimit(RLIMIT_AS, &bytes);
#endif
  setrlimit(RLIMIT_CPU, &seconds);
  std::cerr << outcome();
  std::_Exit(0);
}

std::string repeated(const std::string& part, std::size_t times) {
  std::string whole;
  whole.reserve(part.size() * times);
  for (std::size_t i = 0; i < times; ++i) whole += part;
  return whole;
}

std::string plane_of(int half) {
  const std::string high = std::to_string(half);
  const std::string low = "-" + high;
  return "v " + low + " 0 " + low + "\nv " + low + " 0 " + high + "\nv " + high + " 0 " + high + "\nv " +
         high + " 0 " + low + "\nf 1 2 3 4\n";
}

/// Of a mesh of version 2.2.
std::string draco_header(char method, char flags = 0) {
  return std::string("DRACO\2\2\1") + method + '\0' + flags;
}

class Limits : public GltfFiles {
 protected:
  // NOLINTNEXTLINE(readability-function-cognitive-complexity): it is all in the macro.
  static void expect_outcome(const std::function<std::string()>& outcome, const std::string& words) {
    EXPECT_EXIT(print_under_limits(outcome), testing::ExitedWithCode(0), testing::HasSubstr(words));
  }

  static void expect_mesh(const std::string& path, const std::string& words) {
    expect_outcome(
        [&] {
          const Result<Mesh> mesh = load_mesh(path);
          return mesh ? std::to_string(mesh->triangles.size()) + " triangles were read"
                      : mesh.error().message;
        },
        words);
  }

  void expect_draco(const std::string& stream, const std::string& words) {
    primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", add_view(std::vector<char>(stream.begin(), stream.end()))},
        {"attributes", {{"POSITION", 0}}}};
    expect_mesh(write_glb(), words);
  }

  static void expect_bake(const std::string& path, const LevelDef& def, const std::string& words) {
    expect_outcome(
        [&]() -> std::string {
          Result<Level> level = load_level(path, def);
          if (!level) return level.error().message;
          const Result<const Surface*> surface = level->surface({});
          return surface ? "it baked" : surface.error().message;
        },
        words);
  }

  /// Makes the floor's mesh a fan of this many triangles, from as many bytes.
  void make_fan(std::size_t triangles) {
    json()["accessors"][1] = {{"bufferView", add_view(std::vector<std::uint8_t>(triangles + 2))},
                              {"componentType", 5121},
                              {"count", triangles + 2},
                              {"type", "SCALAR"}};
    primitive()["mode"] = 6;
  }

  /// A sparse file, which takes no room on most disks.
  std::string write_sparse(const std::string& name, std::uintmax_t size) const {
    std::string path = write(name, "");
    std::filesystem::resize_file(path, size);
    return path;
  }
};

TEST_F(Limits, FileIsRefusedByItsSizeUnread) {
  expect_mesh(write_sparse("a.obj", (std::uintmax_t{2} << 30) + 1), "over 2 GiB");
  expect_mesh(write_sparse("a.fbx", std::uintmax_t{1} << 30), "FBX cannot be read");
}

TEST_F(Limits, BuffersCountTogetherAndOnlyForWhatTheyTake) {
  std::filesystem::resize_file(write("level/floor.bin", binary()), 1'000'000'000);
  expect_mesh(write_gltf("floor.bin"), "2 triangles were read");
  for (int i = 0; i < 3; ++i)
    json()["buffers"].push_back({{"uri", "floor.bin"}, {"byteLength", 1'000'000'000}});
  expect_mesh(write_gltf("floor.bin"), "bytes in its buffers");
}

TEST_F(Limits, TrianglesOfAnObjAreCountedBeforeTheyAreMade) {
  expect_mesh(write("a.obj", "v 0 0 0\nf" + repeated(" 1", 20'000'003)), "over 20,000,000 triangles");
}

TEST_F(Limits, CopiesByNodesAreCountedBeforeTheyAreMade) {
  make_fan(100'000);
  json().erase("scenes");
  json()["nodes"] = std::vector<Json>(201, Json{{"mesh", 0}});
  expect_mesh(write_glb(), "over 20,000,000 triangles");
}

TEST_F(Limits, InstancesAreCountedBeforeTheyAreMade) {
  make_fan(100'000);
  json()["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
      add_floats(std::vector<float>(30'000), 3);
  expect_mesh(write_glb(), "over 20,000,000 triangles");
}

TEST_F(Limits, VerticesThatAccessorsReadOverAndOverAreCounted) {
  const Json accessor = json()["accessors"][add_floats(std::vector<float>(300'000), 3)];
  for (int i = 3; i < 604; ++i) {
    json()["accessors"].push_back(accessor);
    json()["meshes"][0]["primitives"].push_back({{"attributes", {{"POSITION", i}}}, {"indices", 1}});
  }
  expect_mesh(write_glb(), "over 60,000,000 vertices");
}

TEST_F(Limits, VerticesThatPrimitivesShareArePaidForOnce) {
  primitive()["attributes"]["POSITION"] = add_floats(std::vector<float>(300'000, 1), 3);
  json()["meshes"][0]["primitives"] = std::vector<Json>(5000, primitive());
  expect_mesh(write_glb(), "10000 triangles were read");
}

TEST_F(Limits, AccessorWithNoDataCannotClaimMuch) {
  patch("/accessors/0", R"({"bufferView": null, "count": 59000000})");
  expect_mesh(write_glb(), "over 1,000,000 elements in accessors that have no data");
}

TEST_F(Limits, MeshoptCannotClaimMoreThanItsBytesCouldHold) {
  patch("/bufferViews/0/extensions/EXT_meshopt_compression",
        R"({"buffer": 0, "byteLength": 48, "mode": "ATTRIBUTES", "count": 8000000, "byteStride": 256})");
  expect_mesh(write_glb(), "claims 8000000 elements");
}

TEST_F(Limits, MeshoptCannotUnpackPastTheLimit) {
  json()["bufferViews"][0]["extensions"]["EXT_meshopt_compression"] = {{"buffer", 1},
                                                                       {"byteLength", 40'000'000},
                                                                       {"mode", "ATTRIBUTES"},
                                                                       {"count", 9'000'000},
                                                                       {"byteStride", 256}};
  json()["buffers"].push_back({{"uri", "packed.bin"}, {"byteLength", 40'000'000}});
  write_sparse("packed.bin", 40'000'000);
  expect_mesh(write_glb(), "once unpacked");
}

TEST_F(Limits, DracoIsRefusedByWhatItsHeaderClaims) {
  // 2^25 vertices and 2^28 faces.
  expect_draco(draco_header(1) + std::string("\0\x80\x80\x80\x10\x80\x80\x80\x80\1\0", 11),
               "over 20,000,000 triangles");
}

TEST_F(Limits, DracoSeamsAreCountedBeforeTheFacesAreDecoded) {
  // 2^20 vertices and faces, and 255 attributes with seams.
  expect_draco(draco_header(1) + std::string("\0\x80\x80\x40\x80\x80\x40\xFF", 8),
               "bytes that Draco would unpack");
}

TEST_F(Limits, DracoAttributesAreCountedBeforeAnyIsDecoded) {
  // 2^14 faces and points, with plain indices; then one group of 128 attributes, of 255 doubles each.
  const std::string faces = "\x80\x80\1\x80\x80\1\1" + std::string(6 << 14, '\0');
  const std::string attributes = repeated(std::string("\4\12\xFF\0\0", 5), 128) + std::string(128, '\0');
  expect_draco(draco_header(0) + faces + "\1\x80\1" + attributes, "bytes that Draco would unpack");
}

TEST_F(Limits, DracoMetadataTakesNoMemory) {
  // At each depth there is no entry, and the first of 2^20 children has no name.
  const std::string tree = repeated(std::string("\0\x80\x80\x40\0", 5), 1000);
  expect_draco(draco_header(1, '\x80') + '\0' + tree + std::string(1 << 20, '\0'),
               "Draco data does not decode");
}

TEST_F(Limits, RequiredExtensionsAreNotEachSoughtInTheWholeFile) {
  const Json accessor = json()["accessors"][0];
  for (int i = 0; i < 100'000; ++i) {
    json()["extensionsRequired"].push_back("EXT_" + std::to_string(i));
    json()["accessors"].push_back(accessor);
  }
  expect_mesh(write_glb(), "2 triangles were read");
}

TEST_F(Limits, JsonIsMeasuredBeforeItIsParsed) {
  const std::string start = R"({"asset": {"version": "2.0"}, "nodes": )";
  expect_mesh(write("a.gltf", start + repeated("[", 20'000'000)), "nested over 100 deep");
  expect_mesh(write("a.gltf", start + "[" + repeated("{},", 4'000'000) + "{}]}"),
              "over 4,000,000 JSON objects");
  expect_mesh(write("a.gltf", start + "[" + repeated("0,", 30'000'000) + "0]}"),
              "over 30,000,000 JSON values");
}

TEST_F(Limits, NodesMayBeNestedToAnyDepth) {
  constexpr int kDepth = 100'000;
  for (int node = 0; node < kDepth; ++node) json()["nodes"][node] = {{"children", Json::array({node + 1})}};
  json()["nodes"][kDepth] = {{"mesh", 0}};
  expect_mesh(write_glb(), "2 triangles were read");
}

TEST_F(Limits, ALineMayBeContinuedWithoutEnd) {
  expect_mesh(write("a.obj", plane_of(1) + "f 1 2 " + repeated("\\\n", 3'000'000) + "3\n"),
              "3 triangles were read");
}

TEST_F(Limits, ConcaveFaceOfTooManyCornersIsRefusedAtItsLine) {
  const auto saw = [&](int corners) {
    std::string vertices = "v 0 0 -1\n";
    std::string face = "f 1";
    for (int i = 2; i <= corners; ++i) {
      vertices += "v " + std::to_string(i) + " 0 " + std::to_string(10 + i % 2) + "\n";
      face += " " + std::to_string(i);
    }
    return write("a.obj", face + "\n" + vertices);
  };
  expect_mesh(saw(3000), "2998 triangles were read");
  expect_mesh(saw(10'001), "a.obj:1: a concave face may have 10,000 corners");
}

TEST_F(Limits, TilesAreCountedBeforeTheyAreMade) {
  expect_bake(write("a.obj", plane_of(31'000)), {}, "over 1,000,000 tiles");
  expect_bake(write("a.obj", plane_of(7'000) + repeated("f 1 2 3 4\n", 70)), {}, "over 50,000,000 times");
}

TEST_F(Limits, AddedGeometryIsHeldToTheTilesToo) {
  const Result<Mesh> plain = load_mesh(write("plain.obj", plane_of(31'000)));
  Result<Level> level = load_level(write("a.obj", plane_of(2)));
  ASSERT_TRUE(plain && level);
  expect_outcome(
      [&] {
        World world({.terrain = &*level});
        const Result<Id> added = world.add_geometry(*plain);
        return added ? "it was added" : added.error().message;
      },
      "over 1,000,000 tiles");
}

TEST_F(Limits, ABakeOfHoursIsNotBegun) {
  expect_bake(write("a.obj", test::grandstands()), {.cell = 0.01F},
              "the limit is 10,000,000,000; set a larger cell");
}

}  // namespace
}  // namespace maniple
#endif
