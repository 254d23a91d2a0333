kept_layer(agenda
  SOURCES agenda.cpp agenda_store.cpp
          ical/content.cpp ical/edit.cpp ical/expand.cpp ical/rule.cpp ical/values.cpp ical/zones.cpp
  USES kept_connectors)
target_link_libraries(kept_agenda PRIVATE PkgConfig::Ical ICU::i18n ICU::uc)
