// A run's cover under random orders of events, judged by a model that is written out afresh here.
#include <fmt/format.h>

#include <map>
#include <random>
#include <set>

#include "gtest/gtest.h"
#include "week/engine/duties.h"

namespace kept::week {
namespace {

constexpr Minute kStart = 30'000'000;
constexpr int kOrders = 10'000;
constexpr int kEventsInAnOrder = 40;
const Texts kHelpers = {"ann", "bea", "cal"};
const Texts kAdults = {"mum", "dad"};

// What one person has been told and has said, as they would put it.
struct Mind {
  std::optional<Terms> asked_for;  // in the last question that reached them
  std::optional<Terms> yes_to;     // if their latest word is yes
  bool told_not_to_go = false;
};

struct Reply {
  std::string person;
  std::string action_id;
  Happened word;
  Terms about;
};

// The household, its helpers and its services, with Kept in the middle.
class World {
 public:
  explicit World(unsigned seed) : random_(seed) {}

  void Play() {
    for (int i = 0; i < kEventsInAnOrder && !::testing::Test::HasFailure(); ++i) {
      Happen();
      CheckCovered();
      if (Chance(60)) FollowUp();
    }
    FollowUp();
  }

  std::string Story() const { return fmt::format("{}", fmt::join(story_, "; ")); }

  std::map<std::string, int> seen;  // so that the test can show that it reached each case

 private:
  int Below(std::size_t count) { return static_cast<int>(random_() % count); }
  bool Chance(int percent) { return Below(100) < percent; }
  const std::string& AnyOf(const Texts& some) { return some[Below(some.size())]; }
  Cover Now() const { return CoverOf(facts_, terms_); }

  void Add(CoverFact fact) {
    fact.run = "run";
    fact.at = now_;
    fact.number = std::ssize(facts_) + 1;
    story_.push_back(fmt::format("{} {} {}", NameOf(fact.what), fact.person, fact.action_id));
    facts_.push_back(std::move(fact));
  }

  void Happen() {
    const int what = Below(100);
    if (what < 18) return Put(AnyOf(kHelpers));
    if (what < 48) return Answer();
    if (what < 52) return Assign(AnyOf(kAdults));
    if (what < 55) return Refuse(AnyOf(Chance(50) ? kAdults : kHelpers));
    if (what < 70) return Approve();
    if (what < 77) return Move();
    if (what < 82) can_send_ = !can_send_;
    if (what >= 82 && what < 87) can_hear_ = !can_hear_;
    if (what >= 87 && what < 90) is_needed_ = !is_needed_;
    if (what >= 90 && what < 96) now_ += Below(1200) - 300;
    if (what >= 96) Restart();
  }

  void Put(const std::string& helper) {
    const Cover cover = Now();
    const Ask* open = cover.Current(helper);
    if (!terms_ || cover.on == helper || (open != nullptr && cover.Awaits(*open))) return;
    const std::string id = fmt::format("ask{}", facts_.size());
    Add({.person = helper,
         .action_id = id,
         .terms = terms_,
         .asking = Asking{.lapses_at = terms_->due}});
    if (!can_send_) return Add({.what = Happened::kNotSent, .person = helper, .action_id = id});
    minds_[helper] = {terms_};
    received_.push_back({helper, id, Happened::kAsked, *terms_});
  }

  // Any question that reached them may be answered, however old.
  void Answer() {
    if (received_.empty()) return;
    Reply reply = received_[Chance(70) ? received_.size() - 1 -
                                             Below(std::min<std::size_t>(2, received_.size()))
                                       : Below(received_.size())];
    reply.word = Chance(60) ? Happened::kYes : Chance(80) ? Happened::kNo : Happened::kUnclear;
    unheard_.push_back(reply);
    if (Chance(60)) Listen();
  }

  void Listen() {
    for (const Ask& ask : Now().asks) {
      if (ask.was_sent && !ask.is_assignment && can_hear_ != (ask.deaf == 0))
        Add({.what = can_hear_ ? Happened::kHearing : Happened::kDeaf,
             .person = ask.person,
             .action_id = ask.action_id});
    }
    if (!can_hear_) return;
    NoteMove();
    for (const Reply& reply : std::exchange(unheard_, {})) {
      Mind& mind = minds_[reply.person];
      if (reply.word == Happened::kNo) mind.yes_to.reset();
      if (reply.word == Happened::kYes && reply.about == mind.asked_for) {
        mind.yes_to = reply.about;
        mind.told_not_to_go &= !Now().on.empty() || reply.about != terms_;
      }
      Add({.what = reply.word, .person = reply.person, .action_id = reply.action_id});
    }
  }

  void Assign(const std::string& adult) {
    if (!terms_) return;
    Add({.what = Happened::kAssigned,
         .person = adult,
         .action_id = fmt::format("assign{}", facts_.size()),
         .terms = terms_,
         .asking = Asking{.lapses_at = terms_->due}});
    minds_[adult] = {terms_, terms_};
  }

  void Refuse(const std::string& person) {
    Add({.what = Happened::kNo, .person = person});
    minds_[person].yes_to.reset();
  }

  void Move() {
    const int where = Below(4);
    terms_ = where == 3 ? std::nullopt
                        : std::optional(Terms{kStart + 3000 - (where == 1 ? 20 : 0),
                                              where == 2 ? "pool" : "school"});
    story_.push_back(fmt::format("the event changes to {}", where));
  }

  void NoteMove() {
    if (!facts_.empty() && CoverOf(facts_).terms != terms_)
      Add({.what = Happened::kMoved, .terms = terms_});
  }

  // Nothing but the stored facts, and the plans that wait, outlives it.
  void Restart() {
    const std::string before = Now().on;
    for (CoverFact& fact : facts_) {
      const std::int64_t number = fact.number;
      fact = FromJson<CoverFact>(ToJson(fact));
      fact.number = number;
    }
    EXPECT_EQ(Now().on, before);
  }

  // An adult approves one of the plans that wait, in any order and however late.
  void Approve() {
    if (waiting_.empty()) return;
    const auto chosen = waiting_.begin() + Below(waiting_.size());
    const auto [task, person] = *chosen;
    waiting_.erase(chosen);
    if (task != Task::kStandDown && task != Task::kRelease) return Put(person);
    if (!MayStandDown(Now(), person, is_needed_)) return static_cast<void>(++seen["a stale note"]);
    const Texts yeses = Yeses();
    EXPECT_FALSE(terms_ && is_needed_ && yeses == Texts{person})
        << person << " was stood down as the only yes";
    const std::string id = fmt::format("note{}", facts_.size());
    Add({.what = Happened::kStoodDown, .person = person, .action_id = id});
    if (!can_send_) return Add({.what = Happened::kNotSent, .person = person, .action_id = id});
    minds_[person].told_not_to_go = true;
    ++seen["a stand-down"];
  }

  Texts Yeses() const {
    Texts people;
    for (const auto& [person, mind] : minds_) {
      if (terms_ && mind.yes_to == terms_ && !mind.told_not_to_go) people.push_back(person);
    }
    return people;
  }

  void CheckCovered() {
    const std::string on = Now().on;
    const Texts yeses = Yeses();
    EXPECT_TRUE(on.empty() || Contains(yeses, on)) << on << " is counted on without a standing yes";
    // An adult is let off when another takes over, so only a helper's yes must always count.
    const bool a_helper_will = std::ranges::find_first_of(yeses, kHelpers) != yeses.end();
    EXPECT_FALSE(on.empty() && a_helper_will) << "a yes was not counted";
    seen[on.empty() ? "uncovered" : "covered"] += 1;
  }

  void FollowUp() {
    Listen();
    NoteMove();
    const Cover cover = Now();
    if (cover.asks.empty()) return;
    bool has_told_of_loss = false;
    for (const Duty& duty : DutiesOf(
             cover,
             {.now = now_, .is_needed = is_needed_, .answer_minutes = 7, .furthest_helper = 20})) {
      has_told_of_loss |= duty.task == Task::kTellLost;
      if (duty.task >= Task::kStandDown && duty.task <= Task::kSendAgain)
        waiting_.emplace_back(duty.task, duty.ask->person);
      if (duty.task == Task::kAskNext) waiting_.emplace_back(duty.task, AnyOf(kHelpers));
      Add({.what = Happened::kFollowedUp, .key = duty.key});
    }
    if (was_covered_ && cover.on.empty()) {
      EXPECT_TRUE(has_told_of_loss) << "cover was lost, and no adult was told";
      ++seen["a loss"];
    }
    was_covered_ = !cover.on.empty();
    for (const Ask& ask : cover.asks) {
      if (can_hear_ || !cover.Awaits(ask)) continue;
      EXPECT_NE(SilenceOf(ask), Silence::kNoAnswer) << "\"no answer\" while Kept cannot hear";
      ++seen["deafness"];
    }
    EXPECT_TRUE(
        DutiesOf(Now(),
                 {.now = now_, .is_needed = is_needed_, .answer_minutes = 7, .furthest_helper = 20})
            .empty())
        << "a duty came up twice";
  }

  std::mt19937 random_;
  Minute now_ = kStart;
  std::optional<Terms> terms_ = Terms{kStart + 3000, "school"};
  bool can_send_ = true;
  bool can_hear_ = true;
  bool is_needed_ = true;
  std::map<std::string, Mind> minds_;
  std::vector<Reply> received_;
  std::vector<Reply> unheard_;

  std::vector<CoverFact> facts_;
  std::vector<std::pair<Task, std::string>> waiting_;
  bool was_covered_ = false;  // as the adults last knew it
  Texts story_;
};

TEST(Cover, HoldsInTenThousandRandomOrders) {
  std::map<std::string, int> seen;
  for (unsigned seed = 1; seed <= kOrders; ++seed) {
    World world(seed);
    world.Play();
    ASSERT_FALSE(HasFailure()) << "seed " << seed << ": " << world.Story();
    for (const auto& [what, count] : world.seen) seen[what] += count;
  }
  for (const char* what :
       {"covered", "uncovered", "a loss", "a stand-down", "a stale note", "deafness"})
    EXPECT_GT(seen[what], 500) << what;
}

TEST(Cover, PatienceFitsHowFarOffTheRunIs) {
  const auto patience = [](int minutes_ahead) {
    return PatienceFor({.terms = {kStart + minutes_ahead}, .at = kStart}, 7);
  };
  EXPECT_EQ(patience(35), 7);
  EXPECT_EQ(patience(6 * 60), 60);
  EXPECT_EQ(patience(10 * kMinutesPerDay), 12 * 60);
}

}  // namespace

}  // namespace kept::week
