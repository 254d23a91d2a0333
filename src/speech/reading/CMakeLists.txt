kept_layer(reading
  SOURCES classifier.cpp interpreter.cpp lexicon.cpp quantities.cpp slots.cpp tokens.cpp
  USES kept_core)
