// The day at a glance, the calendar, and what Kept has done.

#include "chores/kinds.h"
#include "conversation/turn.h"
#include "core/text.h"
#include "language/dates.h"
#include "language/trained.h"
#include "recovery/demo.h"

namespace kept::conversation {
namespace {

// Of the first event that the question names. Its title is not said, as it may be private.
std::optional<std::string> WhenAndWho(const Reading& reading, const Json& events) {
  for (const Json& event : events) {
    const std::vector<Token> title = ReadSentence(TextMember(event, "title"));
    const bool is_named = std::ranges::any_of(reading.tokens, [&](const Token& token) {
      return token.word.size() > 3 && !Contains({"what", "when", "time", "today"}, token.word) &&
             std::ranges::count(title, token.word, &Token::word) > 0;
    });
    if (!is_named) continue;
    const Texts people = event.at("people");
    return fmt::format("That's {}{}.", TextMember(event, "when"),
                       people.empty() ? "" : ", for " + JoinWords(people, 4));
  }
  return std::nullopt;
}

}  // namespace

std::pair<Date, Date> DaysMeant(Turn& turn, const Reading& reading) {
  recovery::Desk& desk = turn.conversations.home.desk;
  const std::string& household = turn.call->caller.household;
  recovery::PrepareDemo(desk, household);
  const Date today = desk.Zone(household).DateOf(desk.Now(household));
  const auto meant = DaysIn(reading.text, today, Tense::kComing).value_or(Days{today, today});
  return {meant.first, meant.last};
}

std::string TellToday(Turn& turn, const Reading& reading) {
  return turn.Speech("get_today",
                     {{"view", reading.Detail("day") == "tomorrow" ? "tomorrow" : "today"}});
}

std::string TellAgenda(Turn& turn, const Reading& reading) {
  const std::string day = reading.Detail("day");
  Json range = {{"days", day.empty() ? 2 : 1}};
  if (!day.empty() && day != "today") {
    const auto [first, last] = DaysMeant(turn, reading);
    range = {{"date", FormatDate(first)}, {"days", (last - first).count() + 1}};
  }
  const Json calendar = turn.Use("get_calendar_events", range);
  const auto answer = reading.Says({"who", "when", "time"})
                          ? WhenAndWho(reading, calendar.at("events"))
                          : std::nullopt;
  return answer ? Announced(turn.call->caller.household, *answer) : TextMember(calendar, "speech");
}

std::string TellLastReceipt(Turn& turn, const Reading& reading) {
  const std::string kind = reading.Says({"backup", "backups", "backed"}) ? chores::kFileBackup
                           : reading.Says({"tidy", "tidied"})            ? chores::kFileOrganize
                                                                         : "";
  const Json list = turn.Use("list_receipts", {{"limit", kind.empty() ? 1 : 50}});
  for (const Json& receipt : list.at("receipts")) {
    const auto is_of_kind = [&](const Json& step) { return TextMember(step, "action") == kind; };
    if (!kind.empty() && std::ranges::none_of(Member(receipt, "steps"), is_of_kind)) continue;
    turn.reply.receipt_id = TextMember(receipt, "receipt_id");
    return TextMember(receipt, "speech");
  }
  return kind.empty() ? "I haven't done anything yet." : "I have no recent receipt for that.";
}

std::string TellReceipts(Turn& turn, const Reading& reading) {
  const bool of_receipts = reading.Says({"receipts", "receipt"});
  turn.reply.page = of_receipts ? "receipts" : "today";
  return of_receipts ? turn.Speech("list_receipts") : turn.Speech("get_today", {{"view", "week"}});
}

}  // namespace kept::conversation
