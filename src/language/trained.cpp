#include "language/trained.h"

asm(".pushsection .rodata\n"
    "kept_speech_model: .incbin \"" KEPT_SPEECH_MODEL
    "\"\n"
    "kept_speech_model_end: .popsection");
extern "C" const char kept_speech_model[], kept_speech_model_end[];

namespace kept::language {

const Classifier& Trained() {
  static const Classifier kClassifier =
      Classifier::Load({kept_speech_model, kept_speech_model_end});
  return kClassifier;
}

}  // namespace kept::language
