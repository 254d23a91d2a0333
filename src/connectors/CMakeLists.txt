kept_layer(connectors
  SOURCES account.cpp caldav.cpp curl_handle.cpp feed.cpp home_assistant.cpp mail.cpp
          mail_reply.cpp mailer.cpp model.cpp ntfy.cpp services.cpp simulation.cpp tracking.cpp
          transfer.cpp trial.cpp
  USES kept_household CURL::libcurl)
target_link_libraries(kept_connectors PRIVATE PkgConfig::GMime pugixml::pugixml)
