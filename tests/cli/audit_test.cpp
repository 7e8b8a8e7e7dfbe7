// maniple audit: what it finds, what it writes, and its shards.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <string>

#include "cli/program.hpp"

namespace maniple {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// A yard with open edges, and a deck over a part of it.
constexpr std::string_view kDeckedYard = R"(
level = { cell = 0.1, boxes = [{ min = [-5, -1, -5], max = [5, 0, 5] }, { min = [-5, 2.8, -5], max = [1, 3, 5] }] }
zone = [{ name = "middle", at = [0, 0, 0], length = 2, width = 2 }]
[profile.slim]
radius = 0.3
)";

class Audit : public testing::Test {
 protected:
  Audit() { folder.write("yard.toml", kDeckedYard); }

  RunResult audit(const std::string& flags) const { return folder.maniple("audit yard.toml " + flags); }
  Json report(const std::string& name = "audit") const {
    return Json::parse(folder.read(name + "/audit.json"));
  }

  /// The trial of a ring in the middle of the yard.
  Json only_trial(const std::string& more_scene, const std::string& flags) const {
    folder.write("yard.toml", std::string(kDeckedYard) + more_scene);
    EXPECT_EQ(audit("--patterns ring --zone middle " + flags).status, 0);
    return report().at("trials").at(0);
  }

  void expect_refusal(const std::string& flags, const std::string& words) const {
    const RunResult result = audit(flags);
    EXPECT_EQ(result.status, 2) << flags;
    EXPECT_THAT(result.err, HasSubstr(words)) << flags;
  }

  Folder folder;
};

TEST_F(Audit, MapsWhereAFleeingPlayerGetsAwayAndItsSceneRepeatsThat) {
  folder.write("yard.toml", R"(
level = { boxes = [{ min = [-70, -1, -70], max = [70, 0, 70] }] }
zone = [{ name = "middle", at = [0, 0, 0], length = 2, width = 2 }]
)");
  const std::string flags =
      "--patterns ring --zone middle --scatter 6,20 --spare 2 --subject flees --subject-speed ";
  ASSERT_EQ(audit(flags + "4").status, 0);
  EXPECT_EQ(report().at("trials").at(0).at("result"), "sealed");
  EXPECT_EQ(report().at("trials").at(0).at("units").size(), 10);

  ASSERT_EQ(audit(flags + "20").status, 0);
  const Json lost = report().at("trials").at(0);
  EXPECT_EQ(lost.at("result"), "failed");
  EXPECT_GT(lost.at("flight").size(), 10);
  EXPECT_THAT(folder.maniple("run audit/" + lost.at("scene").get<std::string>()).out,
              HasSubstr(lost.at("reason").get<std::string>()));
}

TEST_F(Audit, RandomPointsLieOffTheMiddlesAndAreTheSameEachTime) {
  ASSERT_EQ(audit("--patterns wall --random").status, 0);
  const Json points = report().at("points");
  EXPECT_TRUE(
      std::ranges::any_of(points, [](const Json& at) { return std::fmod(at.at(0).get<double>(), 4) != 0; }));
  ASSERT_EQ(audit("--patterns wall --random --threads 1").status, 0);
  EXPECT_EQ(report().at("points"), points);
}

TEST_F(Audit, RefusesAChaseThatMakesNoSense) {
  expect_refusal("--subject runs", "stands");
  expect_refusal("--scatter 6", "6,20");
  expect_refusal("--scatter 9,3", "NEAR");
  expect_refusal("--subject walks --assembly ceremonial", "ceremonial");
}

TEST_F(Audit, TriesEachStoreyAndFindsTheDrops) {
  const RunResult result = audit("--patterns ring,wall --json");
  ASSERT_EQ(result.status, 0) << result.err;
  const Json found = report();
  EXPECT_EQ(Json::parse(result.out).at("totals"), found.at("totals"));
  const auto ring_at = [&](double x, double y) {
    for (const Json& trial : found.at("trials")) {
      if (found.at("points").at(trial.at("point").get<int>()) == Json{x, y, 0.0}) return trial;
    }
    return Json();
  };
  EXPECT_EQ(ring_at(0, 0).at("result"), "sealed");
  EXPECT_EQ(ring_at(0, 3).at("reason"), "drop");
  EXPECT_THAT(folder.read("audit/audit.json"), HasSubstr("The player reached a drop."));
  EXPECT_EQ(found.at("totals").at("points"), 9 + 6);
  EXPECT_THAT(folder.read("audit/map.html"),
              AllOf(HasSubstr(found.at("fingerprint")), Not(HasSubstr("src="))));
}

TEST_F(Audit, ALeaksSceneWalksThePlayerOutAndFails) {
  const Json trial = only_trial("", "--radius 2.5");
  ASSERT_EQ(trial.at("reason"), "gap");
  const RunResult run =
      folder.maniple("run audit/" + trial.at("scene").get<std::string>() + " --trace t.csv");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("containment_confirmed"));
  const std::string row = trial.at("player").at("tick").dump() + ",player,";
  const std::string trace = folder.read("t.csv");
  EXPECT_NEAR(std::stod(trace.substr(trace.find('\n' + row) + row.size() + 1)),
              trial.at("player").at("at").at(0), 0.006);
}

TEST_F(Audit, AFailuresSceneFailsForTheSameReasonAndGoesOnceItIsMended) {
  const Json trial = only_trial("", "--radius 0.5");
  ASSERT_EQ(trial.at("reason"), "no_room");
  const std::string scene = "audit/" + trial.at("scene").get<std::string>();
  EXPECT_EQ(folder.maniple("run " + scene + " --events e.jsonl").status, 1);
  EXPECT_THAT(folder.read("e.jsonl"), HasSubstr("no_room"));

  folder.write("audit/trials/mine.toml", "kept");
  EXPECT_EQ(only_trial("", "").at("result"), "sealed");
  EXPECT_EQ(folder.read(scene), "");
  EXPECT_EQ(folder.read("audit/trials/mine.toml"), "kept");
}

TEST_F(Audit, TakesTheScenesUnitsAndPlayers) {
  const std::string bearer = "[[unit]]\nname = \"a\"\nat = [3, 0, 3]\nshield = 1.6\n";
  EXPECT_EQ(only_trial(bearer, "--radius 2.4").at("result"), "sealed");
  EXPECT_EQ(only_trial(bearer, "--radius 2.4 --profile slim").at("result"), "leaks");
  EXPECT_EQ(only_trial("[[player]]\nname = \"p\"\nat = [3, 0, 3]\nradius = 0.5\n", "").at("subject_radius"),
            0.5);
}

TEST_F(Audit, AddedGeometryHasPoints) {
  // A shelf with a spire, and a box.
  folder.write("shelf.obj", "v 20 0 -4\nv 20 0 4\nv 28 0 4\nv 28 0 -4\nf 1 2 3 4\nv 20 1500 -4\nf 1 4 5\n");
  folder.write("yard.toml", std::string(kDeckedYard) +
                                "[[geometry]]\nname = 'shelf'\nfile = 'shelf.obj'\nboxes = [{ min = [40, -1, "
                                "-4], max = [48, 0, 4] }]\n");
  const RunResult result = audit("--patterns ring --spacing 12");
  ASSERT_EQ(result.status, 0) << result.err;
  const Json points = report().at("points");
  for (const double west : {20, 40}) {
    EXPECT_TRUE(std::ranges::any_of(points, [&](const Json& at) {
      return at.at(0) > west && at.at(0) < west + 8;
    })) << west;
  }
}

TEST_F(Audit, AShutDoorIsAWallAndAnOpenOneIsNone) {
  const std::string door =
      "[[door]]\nname = \"player\"\nat = [0.8, 0, 0]\nlength = 0.2\nwidth = 10\nheight = 2.5\n";
  const auto stays_west = [&](const std::string& more) {
    const Json trial = only_trial(door + more, "");
    EXPECT_EQ(trial.at("result"), "sealed");
    return std::ranges::all_of(trial.at("units"), [](const Json& unit) { return unit.at(0) < 0.8; });
  };
  EXPECT_TRUE(stays_west(""));
  EXPECT_FALSE(stays_west("open = true\n"));
}

TEST_F(Audit, ThreadsAndShardsChangeNoByte) {
  const std::string flags = "--patterns cross4,ring --subject-radii 0.3,0.5 ";
  ASSERT_EQ(audit(flags + "--threads 1 -o one").status, 0);
  ASSERT_EQ(audit(flags + "--threads 4 -o four").status, 0);
  for (const char* shard : {"--shard 1/3 -o s1", "--shard 2/3 -o s2", "--shard 3/3 -o s3"})
    ASSERT_EQ(audit(flags + shard).status, 0);
  ASSERT_EQ(audit("-o merged --merge s3 s1/audit.json s2").status, 0);
  std::vector<std::string> files = {"audit.json", "map.html"};
  const Json whole = report("one");
  for (const Json& trial : whole.at("trials")) {
    if (trial.contains("scene")) files.push_back(trial.at("scene"));
  }
  ASSERT_GT(files.size(), 5U);
  for (const std::string& file : files) {
    EXPECT_NE(folder.read("one/" + file), "") << file;
    EXPECT_TRUE(folder.read("four/" + file) == folder.read("one/" + file)) << file;
    EXPECT_TRUE(folder.read("merged/" + file) == folder.read("one/" + file)) << file;
  }
}

TEST_F(Audit, RefusesShardsThatDoNotMakeOneAudit) {
  audit("--patterns cross4 --shard 1/2 -o a");
  audit("--patterns cross4 --shard 2/2 -o b");
  audit("--patterns cross4 --shard 2/3 -o third");
  audit("--patterns cross4 --shard 2/2 --jump 1 -o jumping");
  const std::string text = folder.read("b/audit.json");
  folder.write("cut.json", text.substr(0, text.size() / 2));
  Json thin = report("b");
  thin.at("trials").erase(0);
  folder.write("thin.json", thin.dump());
  expect_refusal("--merge a", "lacks shard 2/2");
  expect_refusal("--merge a b a", "shard 1/2 is there twice");
  expect_refusal("--merge a third", "one of 3 shards");
  expect_refusal("--merge a jumping", "--jump differs");
  expect_refusal("--merge a cut.json", "cut.json: not the whole of a report");
  expect_refusal("--merge a thin.json", "thin.json: its trials are not those of its shard");
  expect_refusal("--merge a nowhere", "nowhere");
  expect_refusal("--merge a b -o b", "would write over b");
  expect_refusal("--merge a b --spacing 2", "leave out --spacing");

  folder.write("yard.toml", std::string(kDeckedYard) + "shield = 1\n");
  audit("--patterns cross4 --shard 2/2 -o shielded");
  expect_refusal("--merge a shielded", "the bodies differ");
  expect_refusal("--merge a b", "not those that a was made from");
}

TEST_F(Audit, AFalseClaimExitsWithOneAndHasAScene) {
  only_trial("", "");
  Json shard = report();
  shard.at("trials").at(0)["false_claim"] = "escaped";
  folder.write("shard.json", shard.dump());
  const RunResult result = audit("--merge shard.json");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("audit/trials/0-ring-0.35.toml: false claim"));
  EXPECT_EQ(folder.maniple("run audit/trials/0-ring-0.35.toml").status, 1);
}

TEST_F(Audit, BadInputIsNamed) {
  expect_refusal("--patterns ring,rnig", "--patterns cannot be \"rnig\"; use cross4, ring");
  expect_refusal("--subject-radii 0.3,nan", "--subject-radii must be a number from 0.05 to 10");
  expect_refusal("--subject-radii 6", "can stand at no point");
  expect_refusal("--spacing 0", "--spacing must be");
  expect_refusal("--shard 3/2", "from 1 to 2");
  expect_refusal("--shard 3", "like 2/8");
  expect_refusal("--profile fat", "no profile of this scene; it has slim");
  expect_refusal("--zone attic", "no zone of this scene; it has middle");
  expect_refusal("--patterns airlock --count 3", "--count");
  expect_refusal("--patterns cinematic", "only chooses among others");
  expect_refusal("-o yard.toml", "cannot make this folder");
  folder.write("old/trials/yard.toml", kDeckedYard);
  EXPECT_THAT(folder.maniple("audit old/trials/yard.toml -o old").err, HasSubstr("would write over"));
  EXPECT_EQ(folder.maniple("audit none.toml").status, 2);
}

}  // namespace
}  // namespace maniple
