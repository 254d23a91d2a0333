#pragma once

// What the jam tools and routes show.

#include "jam/studio.h"
#include "jam/tools/idea_views.h"
#include "jam/wording.h"

namespace kept::jam {

using JamId = Field<std::optional<std::string>, "The active jam by default.", 1, 100>;
using OptionalSeconds = Field<std::optional<double>, "Seconds from the start.", 0, 28'800>;
using NearMissId = Field<std::optional<std::string>, "The selected one by default.", 1, 100>;

enum class Phase { kRecording, kStopped, kExpired, kDeleted };
constexpr auto NamesOf(Phase) { return Names("recording", "stopped", "expired", "deleted"); }

struct JamView {
  Field<std::string, "For the other jam tools."> jam_id;
  Field<std::string, "What it is called."> name;
  Field<Material, "What it holds."> kind;
  Field<Phase, "An expired or deleted one has only its kept moments."> state;
  Field<double, "In seconds, as all times here are."> duration;
  Field<std::string, "When it began."> created_at;
  Field<std::string, "Who began it."> made_by;
  Field<bool, "Synthesised for the demo; nobody played it."> simulated;
  Field<std::optional<std::string>, "What was wrong with the file."> warning;
  Field<std::optional<std::string>, "When its sound is removed."> expires_at;
  Field<std::optional<bool>, "That is near, and has been warned of."> expiring;
  Field<std::optional<bool>, "Its sound is kept for good."> saved;
  Field<std::optional<bool>, "A sitting that the keyboard began by itself."> from_keyboard;
  Field<std::optional<bool>, "Only the day of created_at is known."> dated;
};
BOOST_DESCRIBE_STRUCT(JamView, (),
                      (jam_id, name, kind, state, duration, created_at, made_by, simulated, warning,
                       expires_at, expiring, saved, from_keyboard, dated))

JamView ViewOf(const Studio& studio, const Caller& caller, const Jam& jam);
std::vector<JamView> ViewsOf(const Studio& studio, const Caller& caller,
                             const std::vector<Jam>& jams);

struct ListeningView {
  Field<bool, "Whatever is played on a keyboard at Kept's computer is recorded."> on;
  Field<std::optional<std::string>, "Whose sittings they are."> player;
  Field<std::optional<std::string>, "When the consent was given."> since;
  Field<std::optional<std::string>, "Who gave it."> given_by;
  Field<Texts, "What is plugged in."> keyboards;
  Field<std::optional<std::string>, "Why nothing is being recorded."> problem;
  Field<std::optional<std::string>, "The sitting that is under way."> jam_id;
};
BOOST_DESCRIBE_STRUCT(ListeningView, (), (on, player, since, given_by, keyboards, problem, jam_id))

ListeningView ListeningOf(const Studio& studio, const Caller& caller);

struct MomentView {
  Field<std::string, "Its file's name."> name;
  Field<std::optional<std::string>, "On the computer that runs Kept; for an adult."> path;
  Field<std::string, "For whoever is signed in."> download_url;
  Field<double, "Where it starts in the jam."> from;
  Field<double, "Where it ends."> to;
  Field<std::optional<bool>, "It is no longer in the folder of kept moments."> missing;
};
BOOST_DESCRIBE_STRUCT(MomentView, (), (name, path, download_url, from, to, missing))

// What came of an action that was proposed alone.
struct Acted {
  // Gives what to say.
  mcp::Speech Propose(Studio& studio, mcp::Call& call, const Draft& draft);

  Merged<PlanView> plan;
  Field<std::optional<std::string>, "Of what ran at once."> receipt_id;
  Field<std::optional<Verdict>, "The receipt's."> verdict;
};
BOOST_DESCRIBE_STRUCT(Acted, (), (plan, receipt_id, verdict))

// As it is where it was put.
MomentView ViewOf(const Studio& studio, const Caller& caller, const Jam& jam, const Moment& moment);

struct Summary : JamView, OffersView {
  Field<std::vector<TakeView>, "The playing between its pauses."> takes;
  Field<std::vector<Marker>, "What was kept or exported."> markers;
  Field<int, "Marks that no exported file holds yet."> unexported_marks;
  Field<std::vector<MomentView>, "The exported files."> moments;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Summary, (JamView, OffersView),
                      (takes, markers, unexported_marks, moments, speech))

// `tape` is null for a jam that is expired, or still being read.
Summary SummaryOf(const Studio& studio, const Caller& caller, const Jam& jam, Tape* tape);

// The summary, with the curves, levels and notes that a page draws.
Json OverviewOf(Studio& studio, const Caller& caller, const std::string& jam_id);

}  // namespace kept::jam
