"""The smallest changes to the facts that flip a verdict.

`finder` is the way in. There is one `space` of edits, one `oracle` that judges them, one
`minimiser` and one `search`. Each method in `proposers` only suggests candidates.
"""
