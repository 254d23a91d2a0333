#include "language/locale.h"

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

#include "core/error.h"
#include "core/text.h"
#include "unicode/dtptngen.h"
#include "unicode/smpdtfmt.h"

namespace kept {
namespace {

bool HasData(const icu::Locale& locale) {
  int count = 0;
  const icu::Locale* first = icu::Locale::getAvailableLocales(count);
  return std::any_of(first, first + count, [&](const icu::Locale& known) {
    return std::string_view(known.getLanguage()) == locale.getLanguage();
  });
}

std::unique_ptr<icu::SimpleDateFormat> FormatFor(const std::string& tag, const char* skeleton) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Locale locale = icu::Locale::forLanguageTag(tag, status);
  const std::unique_ptr<icu::DateTimePatternGenerator> patterns(
      icu::DateTimePatternGenerator::createInstance(locale, status));
  if (U_FAILURE(status) != 0) throw Error(Fault::kFailed, "The formats of {} cannot be read.", tag);
  icu::UnicodeString pattern = patterns->getBestPattern(skeleton, status);
  // A speaker would read the zero of "08:05" aloud, and a text message may mangle a narrow space.
  pattern.findAndReplace(u"HH", u"H").findAndReplace(u"\u202F", u" ");
  auto format = std::make_unique<icu::SimpleDateFormat>(pattern, locale, status);
  format->setTimeZone(*icu::TimeZone::getGMT());
  return format;
}

// `skeleton` is a literal.
std::string Written(const std::string& tag, const char* skeleton, Instant wall_time) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, const char*>, std::unique_ptr<icu::SimpleDateFormat>>
      formats;
  const std::scoped_lock lock(mutex);
  auto& format = formats[{tag, skeleton}];
  if (!format) format = FormatFor(tag, skeleton);
  icu::UnicodeString written;
  std::string text;
  format->format(static_cast<UDate>(ToMillis(wall_time)), written);
  // At the end of a sentence, "p.m." would give it two full stops.
  return written.findAndReplace(u".m.", u"m").toUTF8String(text);
}

}  // namespace

Locale Locale::Named(std::string_view tag) {
  std::string typed(Trim(tag));
  std::ranges::replace(typed, '_', '-');
  UErrorCode status = U_ZERO_ERROR;
  const icu::Locale found = icu::Locale::forLanguageTag(typed, status);
  Locale locale;
  locale.name_ = found.toLanguageTag<std::string>(status);
  if (U_FAILURE(status) != 0 || !HasData(found))
    throw Error(Fault::kInvalid, "There is no locale \"{}\". Give one such as en-GB or en-US.",
                Shorten(tag, 40));
  return locale;
}

Locale Locale::OfThisProcess() {
  static const Locale kOwn = [] {
    const icu::Locale& own = icu::Locale::getDefault();
    return HasData(own) ? Named(icu::Locale(own.getLanguage(), own.getCountry()).getName())
                        : Locale();
  }();
  return kOwn;
}

std::string Locale::Time(int time_of_day) const {
  return Written(name_, "jmm", InstantOf(time_of_day));
}

std::string Locale::Day(Date date) const { return Written(name_, "EEEdMMM", date); }

bool Locale::WritesMonthFirst() const {
  // Of 2 January.
  const std::string written = Written(name_, "dM", Date(std::chrono::days(1)));
  return written.find('1') < written.find('2');
}

std::string Locale::Weekday(std::chrono::weekday day) const {
  // It stands in English sentences, so only its spelling follows the locale.
  return Written(name_.starts_with("en") ? name_ : "en", "EEEE",
                 Date() + (day - std::chrono::weekday(Date())));
}

}  // namespace kept
