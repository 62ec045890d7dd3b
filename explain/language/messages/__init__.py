"""The catalogue of messages: each sentence of an answer or a dialogue, made from plain values."""
