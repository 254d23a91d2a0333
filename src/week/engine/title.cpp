#include "week/engine/title.h"

#include <algorithm>
#include <unordered_map>

#include "core/text.h"
#include "core/time_zone.h"
#include "kPlaceWords.h"
#include "kTitleWords.h"
#include "language/quantities.h"
#include "language/tokeniser.h"
#include "language/words.h"

namespace kept::week {
namespace {

// The pictures that stand for a word.
constexpr auto kSigns =
    Names("✈", "🛫", "🛬", "🧳", "⛺", "🏖", "🌴", "🏝", "🚢", "🚗", "❌", "🚫");

std::string KeyOf(std::string_view word) {
  std::string key = WithoutAccents(FoldCase(word));
  if (key.size() > 3 && key.ends_with('s') && !key.ends_with("ss")) key.pop_back();
  return key;
}

bool BeginsAClause(std::string_view gap) {
  return gap.find_first_of(",;()[]|!") != gap.npos ||
         (gap.size() > 1 && gap.find_first_of("-/") != gap.npos) || gap.find("–") != gap.npos ||
         gap.find("—") != gap.npos;
}

void AddSigns(std::string_view gap, int clause, std::vector<Term>& words) {
  for (const std::string_view sign : kSigns) {
    if (gap.find(sign) != gap.npos)
      words.push_back({.text = std::string(sign), .key = std::string(sign), .clause = clause});
  }
}

std::vector<Term> WordsOf(std::string_view typed) {
  const std::string composed = Composed(typed);
  const std::string_view text = composed;
  std::vector<Term> words;
  std::size_t end = 0;
  int clause = 0;
  for (const std::string_view part : language::PartsOf(text)) {
    const auto at = static_cast<std::size_t>(part.data() - text.data());
    const std::string_view gap = text.substr(end, at - end);
    end = at + part.size();
    if (!words.empty() && (gap == "'" || gap == "’")) {
      Term& last = words.back();
      last.is_possessive = part == "s" || part == "S";
      if (!last.is_possessive) last.key = KeyOf(last.text.append(part));
      continue;
    }
    if (!words.empty()) words.back().is_doubted = gap.starts_with('?');
    clause += BeginsAClause(gap) ? 1 : 0;
    AddSigns(gap, clause, words);
    words.push_back(
        {.text = std::string(part), .key = KeyOf(part), .gap = std::string(gap), .clause = clause});
  }
  if (!words.empty()) words.back().is_doubted = text.substr(end).starts_with('?');
  AddSigns(text.substr(end), clause, words);
  return words;
}

struct Phrase {
  Texts keys;
  Tags tags;
};

// By their first word, the longest first.
using Phrases = std::unordered_map<std::string, std::vector<Phrase>>;

void AddPhrase(std::string_view text, Tag tag, Phrases& all) {
  const Texts keys = KnownName(text, "").keys;
  std::vector<Phrase>& alike = all[keys.front()];
  auto found = std::ranges::find_if(
      alike, [&](const Phrase& one) { return one.keys == keys || one.keys.size() < keys.size(); });
  if (found == alike.end() || found->keys != keys) found = alike.insert(found, {keys});
  found->tags.bits |= Tags(tag).bits;
}

const Phrases& ThePhrases() {
  static const Phrases kAll = [] {
    Phrases all;
    Tag tag = Tag::kPlain;
    for (const char* file : {embedded::kTitleWords, embedded::kPlaceWords}) {
      for (const std::string& line : Split(file, '\n')) {
        if (line.starts_with('[')) tag = FromName<Tag>(line.substr(1, line.size() - 2)).value();
        if (line.starts_with('[') || line.starts_with('#')) continue;
        for (const std::string& phrase : Split(line, ',')) AddPhrase(phrase, tag, all);
      }
    }
    return all;
  }();
  return kAll;
}

bool BeginsWith(std::span<const Term> words, const Texts& keys) {
  return !keys.empty() && keys.size() <= words.size() &&
         words[keys.size() - 1].clause == words.front().clause &&
         std::ranges::equal(words.first(keys.size()), keys, {}, &Term::key);
}

// The longest phrase that the words begin with, or else their first alone.
const Phrase& PhraseAt(std::span<const Term> words) {
  static const Phrase kUnknown{Texts(1)};
  const auto alike = ThePhrases().find(words.front().key);
  if (alike == ThePhrases().end()) return kUnknown;
  const auto found = std::ranges::find_if(
      alike->second, [&](const Phrase& one) { return BeginsWith(words, one.keys); });
  return found == alike->second.end() ? kUnknown : *found;
}

// An hour with the "a" or "pm" that may follow it. `at` is left after them.
std::optional<std::pair<int, char>> HourAt(const Title& title, std::ptrdiff_t& at) {
  const Term& number = title.At(at);
  if (!number.IsNumber() || number.key.size() > 5) return std::nullopt;
  std::string digits = number.key;
  std::erase_if(digits, [](char each) { return each == ':' || each == '.'; });
  int time = language::BareClock(std::stoi(digits));
  if (time < 0) return std::nullopt;
  const std::string& half = title.At(++at).key;
  if (!Contains({"a", "am", "p", "pm"}, half)) return std::pair(time, ' ');
  ++at;
  time = time % (kMinutesPerDay / 2) + (half.front() == 'p' ? kMinutesPerDay / 2 : 0);
  return std::pair(time, half.front());
}

}  // namespace

bool Term::IsCapitalised() const { return !text.empty() && FoldCase(text).front() != text.front(); }

KnownName::KnownName(std::string_view name, std::string person_id) : person(std::move(person_id)) {
  for (Term& word : WordsOf(name)) keys.push_back(std::move(word.key));
}

Title::Title(std::string_view text, const std::vector<KnownName>& names) {
  const std::vector<Term> words = WordsOf(text);
  for (std::span<const Term> left = words; !left.empty();) {
    const Phrase& phrase = PhraseAt(left);
    Term term = left.front();
    std::size_t length = phrase.keys.size();
    term.tags = phrase.tags;
    // A child may be called Summer or Will, and "summer holidays" and "will drive" are not theirs.
    const auto name = std::ranges::find_if(names, [&](const KnownName& one) {
      return one.keys.size() >= length && BeginsWith(left, one.keys);
    });
    if (name != names.end() && (!term.Is(Tag::kSmall) || term.IsCapitalised())) {
      term.person = name->person;
      term.tags = term.Is(Tag::kParent) ? Tags(Tag::kParent) : Tags();
      length = name->keys.size();
    }
    for (const Term& word : left.subspan(1, length - 1)) {
      term.text += word.gap + word.text;
      term.key += " " + word.key;
    }
    term.is_possessive = left[length - 1].is_possessive;
    term.is_doubted = left[length - 1].is_doubted;
    tags.bits |= term.tags.bits;
    terms.push_back(std::move(term));
    left = left.subspan(length);
  }
}

const Term* Title::First(Tags any) const {
  const auto found = std::ranges::find_if(terms, [any](const Term& term) { return term.Is(any); });
  return found == terms.end() ? nullptr : &*found;
}

const Term& Title::At(std::ptrdiff_t index) const {
  static const Term kNone{.key = " ", .tags = Tag::kSmall, .clause = -1};
  return index >= 0 && index < std::ssize(terms) ? terms[index] : kNone;
}

bool Title::SharesASubject(const Title& other) const {
  using enum Tag;
  // "Swim" is "swimming" and "ortho" "orthodontist", but "work" is not "workshop".
  const auto are_one = [](const Term& a, const Term& b) {
    const auto& [shorter, longer] =
        std::minmax(a.key, b.key, [](const auto& x, const auto& y) { return x.size() < y.size(); });
    if (a.key == b.key) return true;
    return longer.starts_with(shorter) &&
           ((longer.ends_with("ing") && longer.size() - shorter.size() <= 4) ||
            (a.Is({kAppointment, kPastime, kPlace, kWorkEvent}) && a.tags.Has(b.tags)));
  };
  return std::ranges::any_of(terms, [&](const Term& term) {
    const bool tells =
        term.person.empty() && !term.IsNumber() && term.key.size() > 2 &&
        !term.Is({kSmall, kWith, kKids, kCancelled, kSchool, kNo, kFetch, kTake, kDrive}) &&
        !Contains({"meeting", "practice", "lesson", "class", "training", "review", "call", "appt",
                   "club", "game", "team"},
                  term.key);
    return tells && std::ranges::any_of(other.terms, std::bind_front(are_one, std::cref(term)));
  });
}

std::optional<std::pair<int, int>> Title::Hours() const {
  constexpr int kEarliestHour = 5 * 60;
  for (std::ptrdiff_t first = 0; first < std::ssize(terms); ++first) {
    std::ptrdiff_t at = first;
    auto from = HourAt(*this, at);
    if (!from || At(first - 1).Is(Tag::kGrade)) continue;
    const bool is_joined = At(at).key == "to" || At(at).gap.find('-') != std::string::npos ||
                           At(at).gap.find("–") != std::string::npos;
    at += At(at).key == "to" ? 1 : 0;
    auto to = HourAt(*this, at);
    if (!to || !is_joined) continue;
    if (from->second == ' ' && from->first < kEarliestHour) from->first += kMinutesPerDay / 2;
    while (to->first <= from->first)
      to->first += to->second == ' ' ? kMinutesPerDay / 2 : kMinutesPerDay;
    return std::pair(from->first, to->first);
  }
  return std::nullopt;
}

}  // namespace kept::week
