"""Opens what earlier releases stored. Nothing else here knows how they differed."""
