"""Data as a task. `readers.py` lists the readers, and each has a folder of its own."""
