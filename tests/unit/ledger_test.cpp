// The spine's rules, shown on a kind of action that only counts what it is asked to do.

#include "ledger/execution.h"
#include "support.h"

namespace kept::testing {
namespace {

using namespace std::chrono_literals;

struct Counter final : ActionKind {
  std::string Revision(const Action& /*action*/) override { return revision; }
  Outcome Execute(const Action& /*action*/, const Work& /*work*/) override {
    ++executions;
    return {.summary = "Counted.", .speech = "Counted.", .evidence = {{"verdict", "proven"}}};
  }
  Finding Verify(const Action& /*action*/, Look /*look*/, const Work& /*work*/) override {
    return {.proof = proof};
  }

  std::string revision;
  Proof proof = Proof::kProven;
  std::atomic<int> executions = 0;
};

class Spine : public KeptTest {
 protected:
  Spine() { ledger().AddKind("count", counter_); }
  Ledger& ledger() { return app_->ledger(); }

  Decision Propose(std::int64_t cost_cents = 0) {
    const Draft draft{.kind = "count", .summary = "Count.", .cost_cents = cost_cents};
    const std::string plan_id = ledger().Propose(Owner(), "count", {draft}).plan_id;
    return {plan_id, ledger().GetPlan("home", plan_id).actions[0].id, true};
  }

  Verdict Settled(const std::string& receipt_id) {
    ledger().runner().WaitUntilIdle({});
    return *ledger().receipts().Get("home", receipt_id).verdict;
  }

  Caller Assistant(const TokenRequest& request) {
    Credentials& credentials = app_->credentials();
    const std::string token = credentials.CreateToken("home", request).secret;
    return credentials.Authenticate(token, CredentialKind::kToken).value();
  }

  const std::shared_ptr<Counter> counter_ = std::make_shared<Counter>();
};

TEST_F(Spine, RacingApprovalsRunTheActionOnce) {
  const Decision yes = Propose();
  const Caller owner = Owner();
  std::atomic<int> accepted = 0;
  {
    std::vector<std::jthread> racers(16);
    for (std::jthread& racer : racers) {
      racer = std::jthread(
          [&] { accepted += ErrorOf([&] { ledger().Decide(owner, yes); }).empty() ? 1 : 0; });
    }
  }
  ledger().runner().WaitUntilIdle({});
  EXPECT_EQ(accepted, 1);
  EXPECT_EQ(counter_->executions, 1);
}

TEST_F(Spine, OnlyVerifyCanSayProvenAndItNeverRunsTheActionAgain) {
  counter_->proof = Proof::kUnproven;
  const std::string receipt_id = ledger().Decide(Owner(), Propose());
  EXPECT_EQ(Settled(receipt_id), Verdict::kDoneUnverified);
  counter_->proof = Proof::kProven;
  ledger().Check("home", receipt_id);
  EXPECT_EQ(Settled(receipt_id), Verdict::kDoneAndProven);
  EXPECT_EQ(counter_->executions, 1);
}

TEST_F(Spine, KeptsOwnPlanBecomesThePersonsWhoAsksForItToo) {
  const Draft draft{.kind = "count", .summary = "Count."};
  const std::string offered = ledger().Propose(KeptItself("home"), "offer", {draft}).plan_id;
  ASSERT_EQ(Propose().plan_id, offered);
  EXPECT_EQ(ledger().GetPlan("home", offered).person_id, Owner().member_id);

  ASSERT_EQ(ledger().Propose(KeptItself("home"), "offer", {draft}).plan_id, offered);
  EXPECT_EQ(ledger().GetPlan("home", offered).person_id, Owner().member_id);
}

TEST_F(Spine, AProposalExpiresAfterADay) {
  const Decision yes = Propose();
  clock_.Advance(24h);
  EXPECT_THAT(ErrorOf([&] { ledger().Decide(Owner(), yes); }), HasSubstr("expired"));
  EXPECT_TRUE(ledger().PendingPlans("home").empty());
  EXPECT_EQ(counter_->executions, 0);
}

TEST_F(Spine, AStaleActionStaysStaleWhenTheWorldChangesBack) {
  const Decision yes = Propose();
  for (const char* revision : {"changed", ""}) {
    counter_->revision = revision;
    EXPECT_THAT(ErrorOf([&] { ledger().Decide(Owner(), yes); }), HasSubstr("stale"));
  }
  EXPECT_EQ(counter_->executions, 0);
}

TEST_F(Spine, AnAssistantApprovesOnlyUpToItsCostCap) {
  const Caller speaker =
      Assistant({.name = "Speaker", .scopes = {Scope::kApprove}, .cost_cap_cents = 500});
  EXPECT_THAT(ErrorOf([&] { ledger().Decide(speaker, Propose(501)); }), HasSubstr("costs more"));
  EXPECT_EQ(Settled(ledger().Decide(speaker, Propose(500))), Verdict::kDoneAndProven);
}

TEST_F(Spine, APinLockoutEndsAfterAQuarterOfAnHour) {
  const Caller speaker = Assistant({.name = "Speaker", .scopes = {Scope::kApprove}, .pin = "2468"});
  Decision yes = Propose();
  yes.pin = "0000";
  const auto refusal = [&] { return ErrorOf([&] { ledger().Decide(speaker, yes); }); };
  for (int i = 0; i < 5; ++i) EXPECT_THAT(refusal(), HasSubstr("wrong"));
  yes.pin = "2468";
  EXPECT_THAT(refusal(), HasSubstr("locked"));
  clock_.Advance(15min);
  EXPECT_EQ(refusal(), "");
}

TEST_F(Spine, ASignInLinkExpiresAfterAnHour) {
  Credentials& credentials = app_->credentials();
  const std::string secret = credentials.CreateSignInSecret("home", std::nullopt);
  clock_.Advance(61min);
  EXPECT_FALSE(credentials.SignIn(secret, "Browser", {}));
}

TEST(Execution, NothingRunsUnlessItsIntentWasStored) {
  Counter counter;
  Action action{.state = State::kApproved};
  const SaveAction full_disk = [](const Action&) { throw SystemError("save", ENOSPC); };
  EXPECT_THROW(RunAction(counter, action, {}, full_disk), SystemError);
  EXPECT_EQ(counter.executions, 0);
}

TEST(Execution, RecoveryFromEveryStoredStateNeverExecutes) {
  Counter counter;
  Action action{.state = State::kApproved};
  std::vector<Action> stored = {action};
  RunAction(counter, action, {}, [&](const Action& saved) { stored.push_back(saved); });
  std::vector<State> settled;
  for (Action& left : stored) {
    RecoverAction(counter, left, {});
    settled.push_back(left.state);
  }
  EXPECT_EQ(settled, (std::vector{State::kInterrupted, State::kInterrupted, State::kVerified}));
  EXPECT_EQ(counter.executions, 1);
}

TEST_F(KeptTest, ADatabaseFromANewerKeptIsRefusedAndAnOlderOneMigrated) {
  const fs::path file = root_ / "other.db";
  const std::vector<Schema> older = {
      {"notes", {"CREATE TABLE notes (a); INSERT INTO notes VALUES (7)"}}};
  std::vector<Schema> newer = older;
  newer[0].migrations.emplace_back("ALTER TABLE notes ADD b DEFAULT 8");
  { const Database created(file, older); }
  {
    Database migrated(file, newer);
    auto db = migrated.Read();
    Rows rows = db->Query("SELECT a + b FROM notes");
    ASSERT_TRUE(rows.Next());
    EXPECT_EQ(rows.Integer(0), 15);
  }
  EXPECT_THAT(ErrorOf([&] { const Database refused(file, older); }), HasSubstr("newer"));
}

}  // namespace
}  // namespace kept::testing
