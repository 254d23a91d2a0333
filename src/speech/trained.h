#pragma once

#include "reading/classifier.h"

namespace kept::speech {

// The one that was trained with this build. It is read on first use.
const Classifier& Trained();

}  // namespace kept::speech
