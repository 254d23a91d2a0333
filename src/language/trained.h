#pragma once

#include "language/classifier.h"

namespace kept::language {

// The one that was trained with this build. It is read on first use.
const Classifier& Trained();

}  // namespace kept::language
