kept_layer(week USES kept_agenda)
kept_embed_text(week ${CMAKE_CURRENT_SOURCE_DIR}/words/titles.txt kTitleWords)
kept_embed_text(week ${CMAKE_CURRENT_SOURCE_DIR}/words/places.txt kPlaceWords)
