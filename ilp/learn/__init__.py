"""The `auto` strategy: the best short theory, with no tuning."""
