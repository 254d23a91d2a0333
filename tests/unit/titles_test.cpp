// Titles as families and schools write them, and what each must be read as.
#include "gtest/gtest.h"
#include "week/engine/reader.h"

namespace kept::week {
namespace {

enum class In { kFamily, kSchool, kWork };

struct Case {
  const char* title;
  const char* reading;  // the sense, its people, and who takes and fetches
  In calendar = In::kFamily;
  int days = 0;  // none for an hour in the afternoon
};

Household TheHousehold() {
  Household household;
  household.people = People({{.id = "Sarah", .name = "Sarah", .owner = true, .also = {"Mom"}},
                             {.id = "Mike", .name = "Mike"},
                             {.id = "Maya", .name = "Maya", .role = Role::kChild, .age = 9},
                             {.id = "Eli", .name = "Eli", .role = Role::kChild, .age = 6},
                             {.id = "Jen", .name = "Jen", .role = Role::kHelper}});
  return household;
}

void Expect(const std::vector<Case>& cases) {
  const Reader reader(
      TheHousehold(),
      {{"0", "Family"}, {"1", "Elm School", {"Maya", "Eli"}, true}, {"2", "Work", {"Sarah"}}}, {},
      {});
  const Minute monday = MinuteOf(ParseDate("2027-01-11", ""));
  for (const Case& each : cases) {
    const Entry entry =
        reader.Read({.calendar_id = std::to_string(static_cast<int>(each.calendar)),
                     .start = monday + (each.days > 0 ? 0 : 16 * 60),
                     .end = monday + (each.days > 0 ? each.days * kMinutesPerDay : 17 * 60),
                     .all_day = each.days > 0,
                     .title = each.title});
    std::string reading(NameOf(entry.sense));
    for (const std::string& person : entry.people) reading += " " + person;
    if (!entry.taker.empty() || !entry.fetcher.empty())
      reading += fmt::format(" by {}/{}", entry.taker, entry.fetcher);
    if (entry.time) reading += " at " + FormatTimeOfDay(*entry.time);
    EXPECT_EQ(reading + (entry.is_unsure ? "?" : ""), each.reading) << each.title;
  }
}

TEST(Titles, RunsAndWhoIsOnThem) {
  Expect({{"P/U kids", "pickup Maya Eli"},
          {"P/U kids - Jen", "pickup Maya Eli by Jen/Jen"},
          {"School pickup - Jen's got it", "pickup Maya Eli by Jen/Jen"},
          {"School pickup", "pickup Maya Eli"},
          {"OSHC p/up", "pickup Maya Eli"},
          {"Pick up kids from Jen's", "pickup Maya Eli"},
          {"Drop Eli at Grandma's", "drop_off Eli"},
          {"Jen's on pick-ups", "pickup Maya Eli by Jen/Jen"},
          {"Get the weans", "pickup Maya Eli"},
          {"Crèche run (Eli)", "pickup Eli"},
          {"Eli judo (Mike drops, Sarah collects)", "activity Eli by Mike/Sarah"},
          {"Eli to Jen's after school", "care Eli by Jen/Jen"},
          {"Drop Eli at daycare", "drop_off Eli"},
          {"Pick up Effie", "pickup Maya Eli?"},
          {"Pick up dry cleaning", "busy"},
          {"Pick up Eli and Gran", "pickup Eli"},
          {"Pickup basketball", "busy"},
          {"Canceled: Pick up Eli", "cancelled Eli"},
          {"Soccer - Eli WASHED OUT", "cancelled Eli"},
          {"E violin", "activity Eli"},
          {"Maya dance (Jen driving)", "activity Maya by Jen/Jen"},
          {"Maya dance (Jen can't)", "activity Maya"},
          {"Maya dance - Mike drops, Grandma collects", "activity Maya by Mike/Grandma"},
          {"Maya swim (Sofia's mom driving)", "activity Maya by mom/mom"},
          {"Maya piano on Zoom", "busy Maya"},
          {"Girls night!!", "busy"},
          {"Call about Eli", "busy Sarah", In::kWork},
          {"Eli dentist", "activity Eli by Sarah/Sarah", In::kWork},
          {"UA 588 DEN-ORD", "flight Sarah", In::kWork}});
}

TEST(Titles, WhatASchoolAnnounces) {
  const auto school = [](const char* title, const char* reading) {
    return Case{title, reading, In::kSchool, 1};
  };
  Expect({school("MLK Day - No Classes", "no_school Maya Eli"),
          school("INSET day", "no_school Maya Eli"),
          school("No school - aftercare open as usual", "no_school Maya Eli"),
          school("No school for kindergarten", "no_school Eli"),
          school("Early Release 1:30pm", "early_end Maya Eli at 13:30"),
          school("Students finish 12:30", "early_end Maya Eli at 12:30"),
          school("Strike - school starts 11am", "late_start Maya Eli at 11:00"),
          school("Stop work meeting - school starts 11am, no supervision before",
                 "late_start Maya Eli at 11:00"),
          school("Union meeting - please collect children at 1pm", "early_end Maya Eli at 13:00"),
          school("Uniform order pickup 12:30", "nothing"),
          school("World Teachers' Day", "nothing"),
          school("Breakfast club closed", "nothing"),
          school("Midterms", "nothing"),
          school("Royal Show holiday", "no_school Maya Eli"),
          school("Nursery class closed (P1-P7 as normal)", "nothing"),
          school("Holiday food drive ends", "nothing"),
          school("Election Day - school IS in session, gym closed", "nothing"),
          school("Pupils in at 10.00", "late_start Maya Eli at 10:00"),
          school("Indoor recess - wind chill", "nothing"),
          school("4th grade half day", "early_end Maya"),
          school("2 Hrs Late - no AM PreK", "late_start Maya Eli"),
          school("Term starts 8:45", "nothing"),
          school("No school uniform day", "nothing"),
          school("Library closed for inventory", "nothing"),
          school("Media Center Closed", "nothing"),
          school("Centre OPEN on PA Day", "nothing"),
          school("Thanksgiving potluck", "nothing"),
          school("Last day before spring break", "nothing"),
          school("Nursery closed - main school open as usual", "nothing")});
}

TEST(Titles, OnlyWholeWordsMakeOneSubject) {
  const auto share = [](const char* a, const char* b) {
    return Title(a, {}).SharesASubject(Title(b, {}));
  };
  EXPECT_TRUE(share("Eli swim", "Swimming"));
  EXPECT_TRUE(share("Maya ortho", "Orthodontist"));
  EXPECT_FALSE(share("Pick up Eli", "Pickleball"));
  EXPECT_FALSE(share("Pick up Eli", "Pick up Grandma from the airport"));
  EXPECT_FALSE(share("Football", "Foot surgery"));
  EXPECT_FALSE(share("Interview", "Internal audit"));
}

TEST(Titles, WhoIsAway) {
  const auto days = [](const char* title, const char* reading) {
    return Case{title, reading, In::kFamily, 3};
  };
  Expect({days("Mike Denver", "away Mike"),
          days("Mike Poughkeepsie", "away Mike?"),
          days("Mike on call", "nothing"),
          days("Aunt Carol in Florida", "nothing"),
          days("Jen away", "away Jen"),
          days("Maya at Dad's", "away Maya by Dad/Dad"),
          days("Fall break - kids w/ Dad", "away Maya Eli by Dad/Dad"),
          days("Eli soccer camp", "care Eli by camp/camp"),
          days("Maya residential", "away Maya"),
          days("Eli home sick", "sick Eli"),
          {"Mother's Day", "nothing", In::kFamily, 1},
          {"Priya OOO - Banff", "nothing", In::kWork, 3},
          {"PTO", "off_work Sarah", In::kWork, 3}});
}

}  // namespace

}  // namespace kept::week
