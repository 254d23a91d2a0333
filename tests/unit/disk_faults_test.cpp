// Backups onto disks that fail in ways that a real one cannot be made to on demand.

#include "support.h"

namespace kept::testing {
namespace {

class DiskFaults : public KeptTest {
 protected:
  DiskFaults() {
    WriteFiles(photos_, originals_);
    fs::create_directories(root_ / "Backup");
    Call("grant_folder", {{"path", photos_}});
    Call("grant_folder", {{"path", root_ / "Backup"}});
  }

  Json BackUp() { return Call("run_task", {{"task", "back up Photos"}}); }
  static const Json& Evidence(const Json& receipt) { return receipt["steps"][0]["evidence"]; }

  // After a good backup and an edit, a faulty run must fail and leave the good copy alone.
  void ExpectTheGoodCopySurvives(const std::function<void()>& break_the_disk) {
    ASSERT_EQ(BackUp()["verdict"], "done-and-proven");
    WriteFiles(photos_, {{"a.jpg", "edited since"}});
    break_the_disk();
    const Json receipt = BackUp();
    EXPECT_EQ(receipt["verdict"], "failed") << receipt;
    EXPECT_EQ(ReadFiles(copy_), originals_);
    EXPECT_TRUE(fs::is_empty(copy_ / ".kept/partial"));

    disk_ = FaultyDisk();
    EXPECT_EQ(BackUp()["verdict"], "done-and-proven");
    EXPECT_EQ(ReadFiles(copy_), ReadFiles(photos_));
  }

  const Files originals_ = {{"a.jpg", "first"}, {"2024/b.jpg", "second"}};
  const fs::path photos_ = root_ / "Photos";
  const fs::path copy_ = root_ / "Backup/Photos";
};

TEST_F(DiskFaults, AFailedReadBackRemovesOnlyTheTemporaryFile) {
  ExpectTheGoodCopySurvives([this] { disk_.read_back_fails = true; });
}

TEST_F(DiskFaults, ADiskThatStoresZerosIsCaught) {
  ExpectTheGoodCopySurvives([this] { disk_.writes_zeros = true; });
}

TEST_F(DiskFaults, AFailedFlushProvesNothing) {
  ExpectTheGoodCopySurvives([this] { disk_.flush_fails = true; });
}

TEST_F(DiskFaults, AShortWriteLeavesNoPartialFile) {
  ExpectTheGoodCopySurvives([this] { disk_.write_error = EIO; });
}

TEST_F(DiskFaults, AFullDiskIsNamed) {
  disk_.write_error = ENOSPC;
  const Json receipt = BackUp();
  EXPECT_EQ(receipt["verdict"], "failed");
  EXPECT_THAT(receipt["speech"], HasSubstr("disk is full"));
  EXPECT_EQ(ReadFiles(copy_), Files());
}

TEST_F(DiskFaults, AnUnreadableSourceIsNamedAndTheRestIsCopied) {
  disk_.unreadable_name = "a.jpg";
  const Json receipt = BackUp();
  EXPECT_EQ(receipt["verdict"], "failed");
  EXPECT_THAT(receipt["steps"][0]["summary"], HasSubstr("a.jpg"));
  EXPECT_EQ(ReadFiles(copy_), (Files{{"2024/b.jpg", "second"}}));
}

TEST_F(DiskFaults, ACheckThatCannotReadIsUnverifiedAndCanBeRetried) {
  const Json named = {{"receipt_id", BackUp()["receipt_id"]}};
  disk_.read_back_fails = true;
  EXPECT_EQ(Call("check_receipt", named)["verdict"], "done-unverified");
  disk_.read_back_fails = false;
  EXPECT_EQ(Call("check_receipt", named)["verdict"], "done-and-proven");
}

TEST_F(DiskFaults, NamesThatExfatCannotHoldAreMappedAndNeverMerged) {
  disk_.name_rules = {.ignores_case = true, .like_windows = true};
  WriteFiles(photos_, {{"A.jpg", "upper"}, {"10:30.png", "colon"}, {"dot./x", "inside"}});
  ASSERT_EQ(BackUp()["verdict"], "done-and-proven");
  std::multiset<std::string> contents;
  for (const auto& [path, bytes] : ReadFiles(copy_)) {
    EXPECT_EQ(path.find(':'), std::string::npos);
    contents.insert(bytes);
  }
  EXPECT_EQ(contents, (std::multiset<std::string>{"colon", "first", "inside", "second", "upper"}));
  EXPECT_EQ(Evidence(BackUp())["copied"], 0);

  fs::remove(photos_ / "10:30.png");
  const Json plan = Call("run_task", {{"task", "restore 10:30.png"}});
  Call("execute_approved_action", {{"plan_id", plan["plan_id"]},
                                   {"action_id", plan["actions"][0]["action_id"]},
                                   {"approved", true}});
  EXPECT_EQ(ReadFiles(photos_)["10:30.png"], "colon");
}

}  // namespace
}  // namespace kept::testing
