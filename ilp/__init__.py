"""Tasks and their readers, the learner and the model file."""
