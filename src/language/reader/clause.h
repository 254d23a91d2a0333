#pragma once

// One request of a sentence while its slots are filled. Whatever a slot uses is taken, so that what
// is left over can be asked about.

#include <map>

#include "language/patterns.h"
#include "language/reading.h"
#include "language/times.h"

namespace kept::language {

using Readings = std::vector<Reading>;

// The setting's calendars, each stretch of them fetched once.
class Diary {
 public:
  explicit Diary(const Setting& setting) : setting_(setting) {}

  const std::vector<Event>& Events(Date first, Date last);
  const std::vector<Run>& Runs(Date first, Date last);
  const Texts& WordsOfTitle(const std::string& title);

 private:
  const Setting& setting_;
  std::map<std::pair<Date, Date>, std::vector<Event>> events_;
  std::map<std::pair<Date, Date>, std::vector<Run>> runs_;
  std::map<std::string, Texts> titles_;
};

// People who are spoken of together: "Mia, Leo and I".
struct Party {
  bool IsNamed() const { return refers == Refers::kNamed || refers == Refers::kKids; }

  int begin = 0;
  int end = 0;
  Refers refers = Refers::kNobody;
  Texts people;  // none where the words do not settle who
};

// How well the household bears a reading out, beside the 1 of one that it has no bearing on.
inline constexpr float kPoorFit = 0.2F;
inline constexpr float kGoodFit = 3;

class Clause {
 public:
  Clause(const Setting& the_setting, Diary& the_diary, std::string_view text, Tokens before,
         Tokens tokens, const Readings& the_earlier);

  // Adds what was said to a question about it.
  void Hear(Lack lack, std::string_view answer, std::vector<Token> tokens);
  // Where the answer to that begins; -1 if there was none.
  int AnswerTo(Lack lack) const;

  int size() const { return static_cast<int>(tokens_.size()); }
  Tokens tokens() const { return tokens_; }
  // Empty beyond either end.
  const Token& operator[](int at) const;
  // As MatchAt.
  int Is(int at, std::string_view pattern) const;
  int Is(int at, std::initializer_list<std::string_view> patterns) const;
  // -1 for nowhere.
  int Find(std::string_view pattern, int from = 0) const;
  bool Has(std::string_view pattern) const { return Find(pattern) >= 0; }
  // Whether one of the words comes before it, looking past "about", "the" and the like.
  bool Follows(int at, std::string_view words) const;
  // As it was typed.
  std::string Typed(int begin, int end) const;
  // With the signs and pictures among and after the words, which are no tokens.
  std::string TypedWithSigns(int begin, int end) const;
  bool EndsInApostropheS(int at) const;
  std::string TypedFrom(int begin) const;
  std::string TypedBefore(int end) const;

  bool IsTaken(int at) const { return taken_.contains(at); }
  void Take(int at) { taken_.insert(at); }
  void Take(int begin, int end);
  void Take(const Party& party) { Take(party.begin, party.end); }
  void TakeAll(std::string_view words);

  // Without those who are ruled out, and those who only own something else: "Mia's teacher".
  std::vector<Party> Parties() const;
  // Those that were named in answer to "who?".
  Texts ToldWho() const;
  // It begins with someone whom the household does not have.
  bool IsOfAStranger() const;
  // Whom it is about when it has no subject at all: those of the report before it, or else the
  // speaker.
  Texts Understood() const;

  // A length in minutes, or a bare number that stands as one.
  std::optional<int> TakeMinutes();
  // A time after one of the cues or, with no cues, any. "At eight" needs its cue.
  std::optional<ClockTime> TakeTime(std::string_view cues = "");
  // Both ends of "from 8 to 8:10".
  std::optional<std::pair<ClockTime, ClockTime>> TakeTimes();
  // Times and numbers that only name something: "the 8:15 train", "flight 212".
  void TakeLabels();
  DayPart PartOfDay() const;
  // With the part of the day that was said, or else the one that is nearer to `usual`.
  int Settle(ClockTime time, int usual) const;
  // Each stretch of days: "Thursday and Friday", "from the 2nd for a week", "until Monday".
  std::vector<Days> TakeDays();

  const Setting& setting;
  Diary& diary;
  const Readings& earlier;  // of the same sentence
  Reading blank;            // what each of its readings starts from
  float fit = 1;
  bool is_confirmed = false;

 private:
  Party PartyAt(int at) const;
  Texts NamedBefore(int at, bool is_one) const;
  bool IsLength(int at) const;
  void Extend(std::vector<Days>& stretches, int at) const;

  std::string text_;
  std::size_t own_length_ = text_.size();
  const Tokens before_;
  std::vector<Token> tokens_;
  std::set<int> taken_;
  std::map<Lack, int> answers_;
};

Readings Doubting(Reading reading, Lack lack, Texts options = {}, std::string words = "");
void AddOnce(Texts& ids, const Texts& more);
Texts Common(Texts some, const Texts& others);

}  // namespace kept::language
