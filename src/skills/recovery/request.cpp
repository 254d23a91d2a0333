#include "recovery/request.h"

#include "core/text.h"
#include "language/times.h"

namespace kept::recovery {
namespace {

bool IsLateFor(const Words& said) { return said.HasAny({"late for", "late to"}); }

// The next of their commitments that is named after "late for".
std::optional<std::string> LateForIn(const Words& said, const Day& day, const std::string& who) {
  const std::string_view text = said.text();
  const std::size_t at = std::min(text.find("late for "), text.find("late to "));
  if (at == text.npos) return std::nullopt;
  std::vector<std::string> named = Split(text.substr(at + 8), ' ');
  named.resize(std::min<std::size_t>(named.size(), 4));
  std::erase_if(named, [](const std::string& word) {
    return word.size() < 3 || Contains({"the", "our", "and", "for", "with"}, word);
  });
  for (const Commitment& commitment : day.commitments) {
    // A child is still waiting when the pickup's slot has ended.
    const int lasts = commitment.nature == Nature::kPickup ? kListenAfterDueMinutes : 0;
    if (commitment.end + lasts < day.now || !Contains(commitment.people, who)) continue;
    const Words title(commitment.title +
                      (commitment.nature == Nature::kPickup ? " pickup pick" : ""));
    if (std::ranges::any_of(named, [&](const std::string& word) { return title.Has(word); }))
      return commitment.id;
  }
  return std::nullopt;
}

bool IsOverNow(const Words& said) {
  return said.HasAny({"on time now", "on time after all", "back on track", "back on time",
                      "not late any more", "not late anymore", "no longer late", "delay is over"});
}

bool SaysCannot(const Words& said) {
  return said.HasAny({"can t make", "cannot make", "cant make", "won t make", "wont make",
                      "not going to make", "not gonna make", "can t do", "cannot do", "cant do",
                      "won t be able to", "can t get to", "going to miss"});
}

// Of "until four" and "till 5:15".
std::optional<std::string> UntilIn(language::Tokens said, const Scene& scene) {
  const auto time = TimeAfter(said, {"until", "till", "til"});
  return time ? std::optional(scene.zone.Format(time->FirstFrom(scene.now - 60, scene.zone)))
              : std::nullopt;
}

// The next of their commitments that the words name, or that they are on the way to.
std::optional<std::string> GoalIn(const Words& said, const Day& day, const std::string& who,
                                  bool takes_any) {
  const week::Title words(said.text(), {});
  std::optional<std::string> next;
  for (const Commitment& commitment : day.commitments) {
    if (commitment.start < day.now - 15 || !Contains(commitment.people, who)) continue;
    const bool is_the_pickup = commitment.nature == Nature::kPickup &&
                               words.Has({week::Tag::kFetch, week::Tag::kTake}) && !said.Has("get");
    if (is_the_pickup || words.SharesASubject(week::Title(commitment.title, {})))
      return commitment.id;
    if (takes_any && !next) next = commitment.id;
  }
  return next;
}

std::optional<DisruptionKind> KindIn(const Words& said, bool has_minutes) {
  using enum DisruptionKind;
  if (IsLateFor(said)) return kCommuteDelay;
  if (said.HasAny({"flight", "plane"})) {
    const bool cancelled =
        said.HasAny({"cancelled", "canceled", "scrapped"}) &&
        !said.HasAny({"not cancelled", "not canceled", "t cancelled", "t canceled"});
    return cancelled ? kFlightCancelled : kFlightDelayed;
  }
  if (said.HasAny({"delivery", "groceries", "grocery", "parcel", "package", "food shop", "order"}))
    return kDeliveryLate;
  if (said.HasAny({"traffic", "train", "bus", "tube", "commute", "motorway", "highway", "road"}))
    return kCommuteDelay;
  if (said.HasAny(
          {"overrun", "overrunning", "overran", "running over", "minutes over", "running long"}))
    return kMeetingOverrun;
  if (said.HasAny({"meeting", "call"})) return kMeetingOverrun;
  if (has_minutes && said.HasAny({"late", "stuck", "delayed", "behind", "held up"}))
    return kCommuteDelay;
  return std::nullopt;
}

// A name counts only as the one who is late: in "late for Milo's pickup" that is the speaker.
std::optional<std::string> WhoIn(const Words& said, const People& people) {
  if (said.HasAny({"i m", "i am", "i ll", "my"})) return std::nullopt;
  for (const Person& person : people) {
    Texts names = person.also;
    names.push_back(person.name);
    for (const std::string& name : names) {
      for (const char* verb : {"is", "will be", "s flight", "s plane", "s train", "s bus",
                               "s meeting", "s call", "s running", "s stuck", "s going to be"}) {
        if (person.LivesHere() && said.Has(fmt::format("{} {}", name, verb))) return person.id;
      }
    }
  }
  return std::nullopt;
}

// "My husband" is the other adult, where there is just one.
std::optional<std::string> PartnerIn(const Words& said, const Scene& scene) {
  if (!said.HasAny({"my husband", "my wife", "my partner"}) || said.HasAny({"i m", "i am", "i ll"}))
    return std::nullopt;
  Texts others;
  for (const Person& person : scene.household.people) {
    if (person.role == Role::kAdult && person.id != scene.viewer.member_id)
      others.push_back(person.id);
  }
  if (others.size() == 1) return others.front();
  throw Error(Fault::kInvalid, "Say who is late, by name.")
      .Spoken("Tell me again, with their name.");
}

std::optional<std::string> DeadlineIn(language::Tokens said, const Scene& scene) {
  const auto time = TimeAfter(said, {"by", "before"});
  return time ? std::optional(scene.zone.Format(time->FirstFrom(scene.now, scene.zone)))
              : std::nullopt;
}

std::optional<Priority> PriorityIn(const Words& said) {
  if (said.HasAny({"cheap", "cheapest", "cheaper", "lower cost", "low cost", "cost down"}))
    return Priority::kLowerCost;
  if (said.HasAny({"fastest", "quickest", "soonest", "safest", "more time", "buffer"}))
    return Priority::kLargerBuffer;
  return std::nullopt;
}

// Who is held up, and on their way to what.
void ReadWhoAndGoal(const Scene& scene, const Words& words, bool says_arrival, Report& report) {
  if (!*report.who) report.who = WhoIn(words, scene.household.people);
  if (!*report.who) report.who = PartnerIn(words, scene);
  const std::string who = report.who->value_or("").empty()
                              ? scene.viewer.member_id
                              : scene.household.people.Get(**report.who).id;
  if (!*report.event && *report.kind == DisruptionKind::kCommuteDelay)
    report.event = LateForIn(words, scene.day, who);
  if (!*report.event && (*report.kind == DisruptionKind::kCannotMake ||
                         (says_arrival && *report.kind == DisruptionKind::kCommuteDelay)))
    report.event = GoalIn(words, scene.day, who, says_arrival && !words.HasAny({"home", "back"}));
}

}  // namespace

void ReadRequest(const Scene& scene, Report& report) {
  const Situation* current = CurrentOf(scene);
  const std::string& speaker = scene.viewer.member_id;
  const Words words(**report.request);
  const std::vector<language::Token> spoken = language::ReadSentence(**report.request);
  if (!*report.delay_minutes) report.delay_minutes = MinutesIn(spoken);
  report.clear = !*report.delay_minutes && IsOverNow(words);
  if (*report.clear) {
    if (!*report.who) report.who = speaker;
    return;
  }
  if (!*report.delay_minutes && !*report.until) report.until = UntilIn(spoken, scene);
  const bool has_a_time = *report.delay_minutes || *report.until;
  if (!has_a_time && SaysCannot(words) &&
      report.kind->value_or(DisruptionKind::kCommuteDelay) != DisruptionKind::kFlightCancelled)
    report.kind = DisruptionKind::kCannotMake;
  const bool adds = current != nullptr && *report.delay_minutes && current->who == speaker &&
                    current->disruption.kind != DisruptionKind::kFlightCancelled &&
                    words.HasAny({"another", "a further", "more minutes", "minutes more"});
  if (!*report.kind) report.kind = KindIn(words, has_a_time && !adds);
  const bool says_arrival =
      *report.until && words.HasAny({"there", "home", "back", "arrive", "make it"});
  if (!*report.kind && *report.until)
    report.kind = says_arrival ? DisruptionKind::kCommuteDelay : DisruptionKind::kMeetingOverrun;
  if (adds && report.kind->value_or(current->disruption.kind) == current->disruption.kind)
    **report.delay_minutes += current->disruption.minutes;
  ReadWhoAndGoal(scene, words, says_arrival, report);
  if (!*report.deadline) report.deadline = DeadlineIn(spoken, scene);
  if (!*report.budget) report.budget = MoneyIn(spoken);
  if (!*report.priority) report.priority = PriorityIn(words);
  if (report.delay_minutes->value_or(0) > DelayMinutes::kBounds.max)
    throw Error(Fault::kInvalid, "Kept plans for delays of up to two days.");
  if (*report.kind || *report.delay_minutes || *report.deadline || *report.budget ||
      *report.priority)
    return;
  throw Error(Fault::kInvalid,
              "Say what is late and by how much, such as \"I'm stuck, forty minutes late\".")
      .Spoken("What's late, and by how much?");
}

}  // namespace kept::recovery
