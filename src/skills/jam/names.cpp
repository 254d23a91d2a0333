#include "jam/names.h"

#include "core/error.h"
#include "core/text.h"

namespace kept::jam {
namespace {

constexpr auto kNoteNames =
    Names("C", "C sharp", "D", "E flat", "E", "F", "F sharp", "G", "A flat", "A", "B flat", "B");

// Each is spelt as its key is, with the fewer sharps or flats.
std::string RootName(int root, bool is_minor) {
  if (root == 1 && !is_minor) return "D flat";
  return root == 8 && is_minor ? "G sharp" : NoteName(root);
}

bool TakeOff(std::string_view& text, std::initializer_list<std::string_view> words) {
  const auto* word =
      std::ranges::find_if(words, [&](std::string_view one) { return text.starts_with(one); });
  if (word != words.end()) text.remove_prefix(word->size());
  return word != words.end();
}

}  // namespace

std::string NoteName(int note) { return std::string(kNoteNames.at(note % 12)); }

std::string KeyName(const Key& key) {
  return RootName(key.tonic, key.is_minor) + (key.is_minor ? " minor" : " major");
}

std::string ChordName(const Chord& chord) {
  return fmt::format("{} {}", RootName(chord.root, chord.quality->IsMinor()), chord.quality->name);
}

AskedKey ParseKey(std::string_view text, const std::string& place) {
  std::string folded = FoldCase(text);
  std::erase_if(folded, [](char c) { return c == ' ' || c == '-'; });
  std::string_view rest = folded;
  const std::size_t natural = std::string_view("c d ef g a b").find(rest.empty() ? '?' : rest[0]);
  rest.remove_prefix(std::min<std::size_t>(1, rest.size()));
  const int raised = TakeOff(rest, {"sharp", "#", "♯"})  ? 1
                     : TakeOff(rest, {"flat", "b", "♭"}) ? -1
                                                         : 0;
  AskedKey key{(static_cast<int>(natural) + raised + 12) % 12};
  if (TakeOff(rest, {"major", "maj"})) {
    key.is_minor = false;
  } else if (TakeOff(rest, {"minor", "min", "m"})) {
    key.is_minor = true;
  }
  if (natural == std::string_view::npos || !rest.empty())
    throw Error::In(place, "not_a_key", "must be a key, such as D minor, B flat or F# major.");
  return key;
}

}  // namespace kept::jam
