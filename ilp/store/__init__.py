"""A single table, kept in columns: learning from it and classifying it with no Prolog."""
