// Dates, times, corrections and written replies, as the reader takes them.

#include "language/reader/reader.h"

#include <gtest/gtest.h>

#include "language/dates.h"
#include "language/reply.h"

namespace kept::language {
namespace {

// A Wednesday.
Date ThatDay() { return ParseDate("2026-10-21", ""); }

Reading Heard(const std::string& text, bool writes_month_first = false) {
  const Setting setting{
      .now = TimeZone().At(ThatDay(), 6 * 60),
      .writes_month_first = writes_month_first,
      .speaker = "tom",
      .people = {
          {"tom", {"Tom"}}, {"will", {"Will"}, Role::kChild}, {"eli", {"Eli"}, Role::kChild}}};
  return Read(text, setting).front();
}

std::string Stretch(const Reading& reading) {
  if (reading.doubt || !reading.days) return "asks";
  return FormatDate(reading.days->first).substr(2) + " " + FormatDate(reading.days->last).substr(5);
}

TEST(Reader, ReadsDates) {
  for (const auto& [said, date] :
       std::map<std::string, std::string>{{"on Friday", "26-10-23"},
                                          {"next Friday", "26-10-30"},
                                          {"a week on Friday", "26-10-30"},
                                          {"the day after tomorrow", "26-10-23"},
                                          {"on 25 June", "27-06-25"},
                                          {"on June the twenty first", "27-06-21"},
                                          {"on the 2nd", "26-11-02"},
                                          {"on the last Friday of next month", "26-11-27"},
                                          {"in three weeks", "26-11-11"},
                                          {"on 3/11", "26-11-03"},
                                          {"on 3 slash 11", "26-11-03"},
                                          {"on 2026-12-22", "26-12-22"},
                                          {"on Friday the 30th", "26-10-30"},
                                          {"tommorow", "26-10-22"},
                                          {"on Monday, no wait, Tuesday", "26-10-27"},
                                          {"on Tuesday, not Monday", "26-10-27"}})
    EXPECT_EQ(Stretch(Heard("remind me " + said + " at 5pm to ring the vet")).substr(0, 8), date)
        << said;
  EXPECT_EQ(Stretch(Heard("remind me on 3/11 at 5pm to ring the vet", true)), "27-03-11 03-11");
  EXPECT_EQ(Stretch(Heard("remind me on Friday the 29th at 5pm to ring the vet")), "asks");
}

TEST(Reader, ReadsStretchesOfDays) {
  for (const auto& [said, days] : std::map<std::string, std::string>{
           {"for two weeks", "26-10-21 11-03"},
           {"Friday through Monday", "26-10-23 10-26"},
           {"Thursday and Friday", "26-10-22 10-23"},
           {"from the second to the fourth of February", "27-02-02 02-04"},
           {"Nov 9-11", "26-11-09 11-11"},
           {"until Friday", "26-10-21 10-23"},
           {"for a week from Monday", "26-10-26 11-01"},
           {"Tuesday to Thursday next week", "26-10-27 10-29"},
           {"from Monday", "asks"}})
    EXPECT_EQ(Stretch(Heard("Eli is away " + said)), days) << said;
}

TEST(Reader, ReadsTimesAndLengths) {
  for (const auto& [said, time] : std::map<std::string, std::string>{{"1/4 past 8", "08:15"},
                                                                     {"8 oh 5", "08:05"},
                                                                     {"10 to 8:00", "07:50"},
                                                                     {"half seven", "07:30"},
                                                                     {"7h45", "07:45"}})
    EXPECT_EQ(FormatTimeOfDay(Heard("we need to leave at " + said).time.value_or(0)), time) << said;
  for (const auto& [said, minutes] : std::map<std::string, int>{{"an hour and three quarters", 105},
                                                                {"an hour and a 1/2", 90},
                                                                {"1/2 an hour", 30},
                                                                {"20 men", 20},
                                                                {"ten or fifteen minutes", 15}})
    EXPECT_EQ(Heard("I'm running " + said + " late").minutes, minutes) << said;
}

TEST(Reader, KnowsANameThatIsAlsoAWordOrIsMisheard) {
  EXPECT_EQ(Heard("Will is sick today").who, Texts{"will"});
  EXPECT_EQ(Heard("Eli will be off sick today").who, Texts{"eli"});
  EXPECT_EQ(Heard("Ellie is sick today").who, Texts{"eli"});
  EXPECT_TRUE(Heard("Eli's teacher is sick today").who.empty());
}

TEST(Reader, AsksAboutADayThatCannotBeMeant) {
  for (const char* text : {"put a party in on 30 February at 3", "Eli is sick for 500 days",
                           "remind me yesterday at eight to call"})
    EXPECT_TRUE(Heard(text).doubt) << text;
}

TEST(Reader, KeepsARemindersOwnWords) {
  EXPECT_EQ(Heard("remind me at 5pm to buy milk, eggs & a cake 🎂").words,
            "Buy milk, eggs & a cake 🎂");
  EXPECT_EQ(Heard("remind me at 5pm to um ring the vet.").words, "Ring the vet");
}

TEST(Reader, RefusesOverlongText) {
  EXPECT_NO_THROW(Heard(std::string(kMaxCharacters, 'a')));
  EXPECT_THROW(Heard(std::string(kMaxCharacters + 1, 'a')), Error);
}

TEST(Reader, PicksOnlyByAnOptionsOwnWords) {
  const Texts ways = {"Quick wash for Mia", "Cereal bar for Leo", "Leave at 8:10"};
  using Places = std::vector<std::size_t>;
  for (const auto& [said, places] : std::map<std::string, Places>{{"the quick wash", {0}},
                                                                  {"the last one", {2}},
                                                                  {"Cereal bar for Leo", {1}},
                                                                  {"number two", {1}},
                                                                  {"all of them", {0, 1, 2}},
                                                                  {"neither", {}}})
    EXPECT_EQ(Pick(said, ways), places) << said;
  for (const char* stray : {"okay thanks", "wait a second", "where is Mia"})
    EXPECT_EQ(Pick(stray, ways), std::nullopt) << stray;
}

TEST(Dates, AFieldTakesADayAsItIsSaid) {
  EXPECT_EQ(FormatDate(ParseDay("next Tuesday", ThatDay(), "date")), "2026-10-27");
  for (const char* unclear : {"next week", "3/11", "2026-02-30", "soon"})
    EXPECT_THROW(ParseDay(unclear, ThatDay(), "date"), Error) << unclear;
}

TEST(Replies, OnlyAClearYesIsOne) {
  const Asked saturday{
      ThatDay(), ThatDay() + std::chrono::days(3), 15 * 60 + 30, {"Milo", "Jordan"}, {"Priya"}};
  for (const char* yes :
       {"Yes, I'll do it", "OK", "Sure, no problem!", "I’ll get him 👍", "No sweat, leaving now",
        "Hi Priya,\nYes, I can pick Milo up.\n\nThanks,\nJordan", "Yes, I can pick him up at 3:30",
        "I'll be there Saturday", "Yes\nJordan Achebe\n07700 900123"})
    EXPECT_EQ(ReadReply(yes, saturday), true) << yes;
  for (const char* unclear :
       {"Hope you're ok. I'm away this week", "OK let me check", "Ok, I'll ask Dave",
        "Sure, I can be there by 5", "Ok. Busy", "Ok\nBusy", "I'll be there Friday",
        "Can't wait to see him!", "Yes, Priya will get him", "Milo can get there",
        "Yes if my meeting ends, but I can't promise", "What time?"})
    EXPECT_EQ(ReadReply(unclear, saturday), std::nullopt) << unclear;
  for (const char* no : {"Sorry, I can't", "I can't after all", "OK\nSorry, I can't today.",
                         "No\nThe car is at the garage"})
    EXPECT_EQ(ReadReply(no, saturday), false) << no;
}

}  // namespace
}  // namespace kept::language
