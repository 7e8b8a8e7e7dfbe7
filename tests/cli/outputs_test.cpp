// Whatever ends a command early, each output is the old file or a whole new one, and nothing else is left.
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <map>
#include <string>
#include <thread>

#include "cli/program.hpp"

namespace maniple {
namespace {

namespace fs = std::filesystem;

class Outputs : public testing::Test {
 protected:
  Outputs() {
    std::string units;
    for (int i = 0; i < 40; ++i) {
      units += "[[unit]]\nname = 'u" + std::to_string(i) + "'\noperation = 'roaming'\nat = [" +
               std::to_string(i % 8) + ", 0, " + std::to_string(i / 8) + "]\n";
    }
    folder.write("s.toml", "duration = 5\nlevel.boxes = [{ min = [-9, -1, -9], max = [9, 0, 9] }]\n" + units);
    folder.write("old", "earlier");
  }

  std::map<std::string, std::string> contents() const {
    std::map<std::string, std::string> found;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.path())) {
      const std::string name = entry.path().filename().string();
      if (name != "stdout" && name != "stderr") found[name] = folder.read(name);
    }
    return found;
  }

  bool has_drafts(int count) const {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.path()))
      count -= entry.path().extension() == ".part" ? 1 : 0;
    return count <= 0;
  }

  /// Sends the signal once the program has so many files in hand, and gives the one that it died of.
  int interrupt(const std::string& arguments, int drafts, int signal) const {
    const std::string command =
        "cd '" + folder.path().string() + "' && exec '" MANIPLE_PROGRAM "' " + arguments;
    const pid_t child = fork();
    if (child == 0) {
      std::signal(signal, SIG_DFL);
      execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
      _exit(1);
    }
    int status = 0;
    while (!has_drafts(drafts)) {
      if (waitpid(child, &status, WNOHANG) != 0) return 0;
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    kill(child, signal);
    waitpid(child, &status, 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  }

  Folder folder;
};

TEST_F(Outputs, AFullDiskLeavesEveryFileAsItWas) {
  ASSERT_EQ(folder.maniple("run s.toml --save game --duration 0").status, 0);
  const auto before = contents();
  for (const std::string command :
       {"run s.toml --save game", "run s.toml --save fresh", "run s.toml --snapshot old --snapshot-at 1",
        "run s.toml --trace old", "run s.toml --events old", "run s.toml --html old",
        "run s.toml --audio old", "bake s.toml -o old", "say 'a line of some length' -o old",
        "new fresh.toml"}) {
    const RunResult result = folder.maniple(command, "ulimit -f 1");
    EXPECT_EQ(result.status, 2) << command;
    EXPECT_THAT(result.err, testing::Not(testing::HasSubstr(".part"))) << command;
    EXPECT_TRUE(contents() == before) << command;
  }
}

TEST_F(Outputs, WhenOneFailsNoneIsReplaced) {
  if (!fs::exists("/dev/full")) GTEST_SKIP();
  const auto before = contents();
  EXPECT_EQ(folder.maniple("run s.toml --trace old --events /dev/full --save game").status, 2);
  EXPECT_TRUE(contents() == before);
}

TEST_F(Outputs, ASignalLeavesEveryFileAsItWas) {
  ASSERT_EQ(folder.maniple("run s.toml --save game --duration 0").status, 0);
  folder.write("wide.toml", "level = { cell = 0.05, boxes = [{ min = [0, -1, 0], max = [300, 0, 300] }] }");
  const auto before = contents();
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    EXPECT_EQ(interrupt("run s.toml --duration 1e6 --trace old --events fresh --save game", 2, signal),
              signal);
    EXPECT_TRUE(contents() == before) << signal;
  }
  EXPECT_EQ(interrupt("bake wide.toml -o old", 1, SIGINT), SIGINT);
  EXPECT_TRUE(contents() == before);
}

TEST_F(Outputs, AReplacedFileKeepsItsLinkAndItsPermissions) {
  constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder.path() / "old", kPrivate);
  fs::create_symlink("old", folder.path() / "link");
  ASSERT_EQ(folder.maniple("run s.toml --duration 0 --trace link").status, 0);
  EXPECT_TRUE(fs::is_symlink(folder.path() / "link"));
  EXPECT_THAT(folder.read("old"), testing::StartsWith("tick,name"));
  EXPECT_EQ(fs::status(folder.path() / "old").permissions(), kPrivate);
}

}  // namespace
}  // namespace maniple
