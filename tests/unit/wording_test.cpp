// Reading what people say and write.

#include <gtest/gtest.h>

#include "connectors/mail.h"
#include "core/spoken.h"
#include "core/text.h"

namespace kept {
namespace {

TEST(SpokenText, ReadsLengths) {
  for (const auto& [text, minutes] :
       std::map<std::string, int>{{"forty minutes late", 40},
                                  {"twenty-five mins", 25},
                                  {"an hour and a half", 90},
                                  {"three quarters of an hour", 45},
                                  {"half an hour", 30},
                                  {"10 minutes, no 20 minutes", 20}}) {
    EXPECT_EQ(SpokenText(text).Minutes(), minutes) << text;
  }
  EXPECT_EQ(SpokenText("the 7:45 train").Minutes(), std::nullopt);
}

TEST(SpokenText, ReadsTimes) {
  for (const auto& [text, minutes] : std::map<std::string, int>{{"by 7:45", 465},
                                                                {"until half seven", 450},
                                                                {"at ten to eight", 470},
                                                                {"quarter past eight", 495},
                                                                {"by 6 pm", 1080}}) {
    const auto times = SpokenText(text).Times();
    ASSERT_EQ(times.size(), 1U) << text;
    EXPECT_EQ(times.front().minutes, minutes) << text;
  }
}

TEST(Sentences, DoNotEndAtATitle) {
  EXPECT_EQ(FirstSentence("That puts Dr. Patel at risk. I'd ask Gran."),
            "That puts Dr. Patel at risk.");
  EXPECT_EQ(AsOneSentence("St. Mary's is shut. We stay home."),
            "St. Mary's is shut; we stay home.");
}

TEST(Answers, OnlyAClearYesIsOne) {
  using connectors::ReadAnswer;
  using enum connectors::Reply;
  for (const char* yes : {"Yes, I'll do it", "OK", "Sure, no problem!", "I’ll get him 👍",
                          "Hi Priya,\nYes, I can pick Milo up.\n\nThanks,\nJordan"})
    EXPECT_EQ(ReadAnswer(yes), kYes) << yes;
  for (const char* unclear : {"Hope you're ok. I'm away this week", "OK let me check",
                              "Ok, I'll ask Dave", "Sure, I can be there by 5", "Ok. Busy"})
    EXPECT_EQ(ReadAnswer(unclear), kUnclear) << unclear;
  EXPECT_EQ(ReadAnswer("Sorry, I can't"), kNo);
  EXPECT_NE(ReadAnswer("Yes if my meeting ends, but I can't promise"), kYes);
  EXPECT_NE(ReadAnswer("What time?\n\n> Reply yes or no"), kYes);
}

}  // namespace
}  // namespace kept
