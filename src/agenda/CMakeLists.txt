kept_layer(agenda USES kept_connectors)
target_link_libraries(kept_agenda PRIVATE PkgConfig::Ical ICU::i18n ICU::uc)
