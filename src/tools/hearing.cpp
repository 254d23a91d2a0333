#include "tools/hearing.h"

#include "language/reader/reader.h"
#include "language/words.h"
#include "tools/skill.h"

namespace kept {
namespace {

constexpr std::size_t kMaxMisses = 30;
constexpr std::chrono::days kMissLife{14};
constexpr std::size_t kMaxWordings = 200;

bool AreTheSame(std::string_view a, std::string_view b) {
  return Words(a).text() == Words(b).text();
}

void DropMisses(Wordings& wordings, std::string_view text) {
  std::erase_if(wordings.missed, [&](const Miss& miss) { return AreTheSame(miss.text, text); });
}

void DropWording(Wordings& wordings, std::string_view said) {
  std::erase_if(wordings.taught,
                [&](const language::Wording& one) { return AreTheSame(one.said, said); });
}

}  // namespace

language::Setting Hearing::SettingOf(const Household& household, const Caller& speaker) const {
  language::Setting setting{.now = household.Now(),
                            .zone = household.zone,
                            .writes_month_first = household.locale.WritesMonthFirst(),
                            .speaker = speaker.role == Role::kScreen ? "" : speaker.member_id,
                            .wordings = wordings_.Get(household.id).value_or(Wordings()).taught};
  for (const Person& person : household.people) {
    if (person.role == Role::kScreen || person.is_everyone) continue;
    Texts& names =
        setting.people
            .emplace_back(language::Someone{person.id, {person.name}, person.role, person.age})
            .names;
    names.insert(names.end(), person.also.begin(), person.also.end());
    std::ranges::copy_if(person.former, std::back_inserter(names), [&](const std::string& name) {
      return household.people.Find(name) == nullptr;
    });
  }
  for (const Skill& skill : skills_) {
    for (const Deed& deed : skill.deeds) setting.kinds.push_back({deed.kind, deed.words});
    if (skill.add_to_setting) skill.add_to_setting(household, speaker, setting);
  }
  return setting;
}

Wordings Hearing::List(const std::string& household) const {
  Wordings wordings = wordings_.Get(household).value_or(Wordings());
  const Instant oldest = households_.Get(household).clock - kMissLife;
  std::erase_if(wordings.missed, [&](const Miss& miss) { return ParseInstant(miss.at) < oldest; });
  return wordings;
}

void Hearing::Change(const std::string& household, const std::function<void(Wordings&)>& change) {
  auto transaction = database_.Write();
  Wordings wordings = List(household);
  change(wordings);
  wordings_.Put(household, "", wordings);
  transaction.Commit();
}

void Hearing::NoteMiss(const Caller& speaker, const std::string& text) {
  // A PIN may come late, or unasked.
  if (Words(text).text().empty() || language::MayHoldAPin(text)) return;
  const Miss miss{Shorten(Trim(text), 280), speaker.member_name,
                  FormatInstant(households_.Get(speaker.household).clock)};
  Change(speaker.household, [&](Wordings& wordings) {
    DropMisses(wordings, miss.text);
    wordings.missed.insert(wordings.missed.begin(), miss);
    wordings.missed.resize(std::min(wordings.missed.size(), kMaxMisses));
  });
}

void Hearing::Teach(const Caller& adult, const language::Wording& wording) {
  const language::Wording trimmed{std::string(Trim(wording.said)),
                                  std::string(Trim(wording.means))};
  language::RequireTeachable(trimmed, SettingOf(adult));
  Change(adult.household, [&](Wordings& wordings) {
    DropWording(wordings, trimmed.said);
    DropMisses(wordings, trimmed.said);
    if (wordings.taught.size() == kMaxWordings)
      throw Error(Fault::kInvalid, "Kept holds at most {} wordings. Remove one first.",
                  kMaxWordings)
          .Plain();
    wordings.taught.push_back(trimmed);
  });
}

void Hearing::Forget(const std::string& household, const std::string& said) {
  Change(household, [&](Wordings& wordings) {
    const std::size_t missed = wordings.missed.size();
    DropMisses(wordings, said);
    if (wordings.missed.size() == missed) DropWording(wordings, said);
  });
}

}  // namespace kept
