// Looking back over every jam.

#include "jam/tools/search_tool.h"

#include <ranges>

#include "jam/memory/search.h"
#include "jam/names.h"
#include "language/dates.h"

namespace kept::jam {
namespace {

constexpr double kTempoShare = 0.08;
constexpr std::size_t kMostPlayings = 10;
// Of a call's time, for jams that have no digest yet.
constexpr std::chrono::milliseconds kTimeToDigest = kDefaultWait / 2;

Filter FilterOf(const Household& household, const SearchArgs& args) {
  Filter filter{.zone = household.zone, .slowest = *args.min_tempo, .fastest = *args.max_tempo};
  if (*args.from) filter.from = language::ParseDay(**args.from, household.Today(), "from");
  if (*args.to) filter.to = language::ParseDay(**args.to, household.Today(), "to");
  if (filter.from && filter.to && filter.to < filter.from)
    throw Error::In("to", "before_from", "is before the first day.");
  if (filter.slowest && filter.fastest && filter.fastest < filter.slowest)
    throw Error::In("max_tempo", "below_min", "is below the slowest tempo.");
  if (*args.key) {
    const AskedKey key = ParseKey(**args.key, "key");
    filter.tonic = key.tonic;
    filter.is_minor = key.is_minor;
  }
  if (*args.tempo) {
    filter.slowest = std::max(filter.slowest.value_or(0), **args.tempo * (1 - kTempoShare));
    filter.fastest = std::min(filter.fastest.value_or(1e9), **args.tempo * (1 + kTempoShare));
  }
  return filter;
}

struct Phrase {
  std::string jam_id;
  Span span;
  std::vector<Tone> tones;
};

Phrase PhraseToFind(Studio& studio, const mcp::Call& call, const SearchArgs& args) {
  // With no idea in hand, "this" is what has just been played.
  const bool is_named = *args.near_miss_id && *args.near_miss_id != kLastPlayedId;
  const Focus focus =
      studio.FocusOf(call, *args.jam_id, is_named ? About::kTheSelection : About::kNewPlaying);
  const Jam jam = studio.JamOf(call.caller, focus.jam_id);
  if (jam.material == Material::kAudio || jam.material == Material::kFrames)
    throw Error(Fault::kConflict, "I can only match a tune that was played as MIDI notes.");
  // An old jam's digest spares reading it all.
  auto span = SpanNamedBy(args.near_miss_id->value_or(focus.near_miss_id));
  auto digest = span && span->from < jam.duration && !studio.library.IsRecording(jam)
                    ? ReadDigest(studio.library.FilesOf(call.caller.household, jam.id).digest, jam,
                                 Depth::kMelody)
                    : std::nullopt;
  if (!digest) {
    const Hearing tape = RequireHeard(studio, call.caller, jam);
    const bool is_just_played = !is_named && focus.near_miss_id.empty() && *jam.is_from_keyboard;
    span = Select(jam, tape->OffersIn(jam), focus.near_miss_id,
                  is_just_played ? kLastPlayedId : *args.near_miss_id, false)
               .span();
    digest = Digest{.melody = MelodyOf(tape->performance().value())};
  }
  const Melody tones = Between(digest->melody, *span);
  if (tones.size() < kFewestTonesToFind) {
    throw Error(Fault::kConflict, "That has too little tune to match. Drums don't count.");
  }
  return {jam.id, *span, {tones.begin(), tones.end()}};
}

PlayingView PlayingOf(const Hit& hit, const TimeZone& zone) {
  return {hit.in->jam.id, IdOf(hit.span), Rounded(hit.span.from), Rounded(hit.span.to),
          FormatDate(hit.in->DayOf(hit.span.from, zone))};
}

const Take* TakeOf(const Hit& hit) { return TakeAt(hit.in->digest.takes, hit.span.from); }

HitView ViewOf(const Hit& hit, const TimeZone& zone) {
  const Jam& jam = hit.in->jam;
  HitView view{PlayingOf(hit, zone), CharacterOf(TakeOf(hit)), jam.name,
               ClipUri(jam, CueOf(jam, Idea::Over(hit.span, IdeaKind::kPassage)))};
  if (jam.is_simulated) view.simulated = true;
  if (hit.alike) {
    view.likeness = Rounded(hit.alike->likeness);
    view.transposed = hit.alike->transposed;
  }
  if (hit.playings.empty()) return view;
  view.days = static_cast<int>(hit.playings.size());
  view.playings->emplace();
  for (const Hit& playing : hit.playings | std::views::take(kMostPlayings))
    (*view.playings)->push_back(PlayingOf(playing, zone));
  return view;
}

mcp::Speech SpeechOf(const Household& household, Sought sought, const std::vector<Hit>& hits,
                     int pending) {
  const std::string unread =
      pending > 0 ? fmt::format("I'm still going through {}, so ask again.", Count(pending, "jam"))
                  : "";
  if (hits.empty()) {
    constexpr auto kNone = Names("I found no playing that fits", "I found that tune nowhere else",
                                 "I found no tune that comes back on different days");
    return mcp::Speech::Of(fmt::format("{}{}.", kNone.at(static_cast<std::size_t>(sought)),
                                       pending > 0 ? " so far" : ""),
                           unread);
  }
  const Hit& best = hits.front();
  const Date day = best.in->DayOf(best.span.from, household.zone);
  const std::string when = day == household.Today() ? "today" : "on " + household.locale.Day(day);
  const std::string facts = when + KeyAndTempo(TakeOf(best));
  const auto count = std::ssize(hits);
  const std::string found =
      sought == Sought::kRecurring
          ? fmt::format("you've played this on {} days.", best.playings.size())
          : fmt::format("I found {}.", sought == Sought::kTakes ? Count(count, "take")
                                                                : "it in " + Count(count, "jam"));
  const char* which = sought == Sought::kRecurring ? "The last time"
                      : count == 1                 ? "That"
                      : sought == Sought::kTakes   ? "The latest"
                                                   : "The closest";
  return Said(best.in->jam,
              found + " " + (pending > 0 ? unread : fmt::format("{} was {}.", which, facts)));
}

}  // namespace

Searched SearchJams(Studio& studio, mcp::Call& call, const SearchArgs& args) {
  const Caller& caller = call.caller;
  const Household household = studio.households.Get(caller.household);
  const Filter filter = FilterOf(household, args);
  const Sought sought = *args.find;
  const Phrase phrase = sought == Sought::kSimilar ? PhraseToFind(studio, call, args) : Phrase();
  std::vector<Jam> jams = *args.jam_id && sought != Sought::kSimilar
                              ? std::vector{studio.JamOf(caller, **args.jam_id)}
                              : studio.JamsOf(caller);
  if (*args.player) {
    const std::string& id = AtPlace("player", [&]() -> const Person& {
                              return household.people.Get(**args.player);
                            }).id;
    std::erase_if(jams, [&](const Jam& jam) { return jam.maker_id != id; });
  }
  const Recollection memory =
      Recollect(studio.library, household.id, std::move(jams),
                sought == Sought::kTakes ? Depth::kTakes : Depth::kMelody,
                std::chrono::steady_clock::now() +
                    (caller.channel == Channel::kShell ? std::chrono::hours(1) : kTimeToDigest));
  const std::vector<Hit> hits =
      sought == Sought::kTakes ? SearchTakes(memory, filter)
      : sought == Sought::kSimilar
          ? SearchAlike(memory, filter, phrase.tones, phrase.jam_id, phrase.span)
          : SearchRecurring(memory, filter);

  Searched result{.total = static_cast<int>(hits.size()),
                  .speech = SpeechOf(household, sought, hits, memory.pending)};
  if (memory.pending > 0) result.pending = memory.pending;
  std::vector<IdeaIn> found;
  for (const Hit& hit : hits | std::views::take(*args.limit)) {
    const HitView& view = result.results->emplace_back(ViewOf(hit, household.zone));
    found.push_back({*view.jam_id, *view.id});
  }
  if (*args.select && !found.empty()) studio.attention.Visit(call, found);
  return result;
}

void AddSearchTool(mcp::Catalog& catalog, Studio& studio) {
  AddTool(catalog,
          {.name = "search_jams",
           .title = "What have I played?",
           .description = "Search past playing by date, key and tempo, for more like one idea, or "
                          "for the ideas that keep coming back, in any key and at any tempo.",
           .skill = kSkill,
           .any_of = {Scope::kRead},
           .long_list = "results"},
          studio, SearchJams);
}

}  // namespace kept::jam
