"""The smallest changes that flip a verdict."""
