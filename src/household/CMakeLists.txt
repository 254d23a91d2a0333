kept_layer(household USES kept_store kept_language)
