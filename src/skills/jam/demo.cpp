#include "jam/demo.h"

#include <random>

#include "core/posix.h"
#include "core/text.h"
#include "jam/formats/midi_file.h"
#include "jam/formats/synth.h"
#include "jam/formats/wav_writer.h"
#include "kDemoJams.h"

namespace kept::jam {
namespace {

// A line is steps of an eighth note: a MIDI number, several joined by "+", "-" to hold or "." to
// rest. "|" only marks the bars. A line shorter than its section's longest starts again.
struct Line {
  int channel = 0;
  int velocity = 0;
  std::string steps;
};
BOOST_DESCRIBE_STRUCT(Line, (), (channel, velocity, steps))

const Json& ScoreOf(Fixture fixture) {
  static const Json kScores = ParseJson(embedded::kDemoJams);
  return kScores.at(NameOf(fixture));
}

std::vector<std::string> StepsOf(const Line& line) {
  std::vector<std::string> steps = Split(line.steps, ' ');
  std::erase(steps, "|");
  return steps;
}

// Plays a little unevenly, and the same way every time.
class Player {
 public:
  explicit Player(double step_seconds) : step_(step_seconds) {}

  void Play(const std::vector<Line>& section) {
    std::size_t length = 0;
    for (const Line& line : section) length = std::max(length, StepsOf(line).size());
    for (const Line& line : section) PlayLine(line, length);
    now += static_cast<double>(length) * step_;
  }

  std::vector<Note> notes;
  double now = 0;

 private:
  void PlayLine(const Line& line, std::size_t length) {
    const std::vector<std::string> steps = StepsOf(line);
    std::size_t struck = notes.size();
    for (std::size_t i = 0; i < length; ++i) {
      const std::string& step = steps[i % steps.size()];
      const double at = now + static_cast<double>(i) * step_;
      if (step != "-") struck = notes.size();
      for (const std::string& pitch : Split(step == "-" || step == "." ? "" : step, '+')) {
        notes.push_back({.start = at + static_cast<double>(dice_() % 12) / 1000,
                         .pitch = static_cast<std::uint8_t>(std::stoi(pitch)),
                         .velocity = static_cast<std::uint8_t>(line.velocity + dice_() % 12),
                         .channel = static_cast<std::uint8_t>(line.channel)});
      }
      for (Note& note : std::span(notes).subspan(struck)) note.end = at + 0.92 * step_;
    }
  }

  const double step_;
  std::minstd_rand dice_;
};

}  // namespace

Json ListFixtures() {
  Json fixtures = Json::array();
  for (const std::string_view name : NamesOf(Fixture{}))
    fixtures.push_back(
        {{"fixture", name}, {"title", ScoreOf(*FromName<Fixture>(name)).at("title")}});
  return fixtures;
}

Performance Perform(Fixture fixture) {
  const Json& score = ScoreOf(fixture);
  const double beat = 60 / score.at("tempo").get<double>();
  Player player(beat / 2);
  for (const std::string& name : Split(TextMember(score, "form"), ' '))
    player.Play(FromJson<std::vector<Line>>(score.at("sections").at(name)));
  std::vector<Control> programs;
  for (const Json& program : score.at("programs")) {
    programs.push_back(
        {.status = static_cast<std::uint8_t>(kProgramChange + programs.size()), .first = program});
  }
  Performance performance{.has_grid = true, .duration = player.now};
  performance.tempo.Set(0, beat);
  performance.Add(player.notes, programs);
  return performance;
}

Jam BeginFixture(Library& library, const Caller& caller, Fixture fixture) {
  const bool as_sound = ScoreOf(fixture).at("as_sound");
  return library.Begin(caller,
                       {.name = TextMember(ScoreOf(fixture), "title"),
                        .material = as_sound ? Material::kAudio : Material::kMidi,
                        .file = as_sound ? "recording.wav" : "recording.mid",
                        .is_simulated = true},
                       [=](const std::filesystem::path& to) {
                         const Performance played = Perform(fixture);
                         SaveFile(OpenFolder(to.parent_path()).get(), to.filename(),
                                  as_sound ? WriteWav(Synthesise(played)) : WriteMidi(played));
                       });
}

}  // namespace kept::jam
