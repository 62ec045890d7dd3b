"""A task's facts and examples, in Prolog or in columns, behind one `FactStore`."""
