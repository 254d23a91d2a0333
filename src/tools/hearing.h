#pragma once

#include "language/setting.h"
#include "store/documents.h"
#include "tools/spine.h"

namespace kept {

struct Skill;

// Something that was said and not understood.
struct Miss {
  std::string text;
  std::string who;
  std::string at;
};
BOOST_DESCRIBE_STRUCT(Miss, (), (text, who, at))

struct Wordings {
  std::vector<language::Wording> taught;
  std::vector<Miss> missed;  // the newest first
};
BOOST_DESCRIBE_STRUCT(Wordings, (), (taught, missed))

// What a household's sentences are read against: all that its skills know, and the wordings that it
// has taught. Safe to share between threads.
class Hearing {
 public:
  Hearing(Database& database, const Households& households, const std::vector<Skill>& skills)
      : database_(database),
        households_(households),
        skills_(skills),
        wordings_(database, "wordings") {}

  // It stores nothing, so a dry run may ask. Call it within no transaction.
  language::Setting SettingOf(const Household& household, const Caller& speaker) const;
  language::Setting SettingOf(const Caller& speaker) const {
    return SettingOf(households_.Get(speaker.household), speaker);
  }

  Wordings List(const std::string& household) const;
  void NoteMiss(const Caller& speaker, const std::string& text);
  // Throws Error(kInvalid) for one that Kept would not understand, or that would make it unsafe.
  void Teach(const Caller& adult, const language::Wording& wording);
  // A wording, or a miss.
  void Forget(const std::string& household, const std::string& said);

 private:
  void Change(const std::string& household, const std::function<void(Wordings&)>& change);

  Database& database_;
  const Households& households_;
  const std::vector<Skill>& skills_;
  Documents<Wordings> wordings_;
};

}  // namespace kept
